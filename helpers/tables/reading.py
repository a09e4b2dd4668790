"""The steps from a file to a table, in order."""

from os import PathLike
from pathlib import Path

import pandas as pd

from helpers.tables.body import read_body
from helpers.tables.columns import convert_columns
from helpers.tables.files import open_source
from helpers.tables.layout import find_layout
from helpers.tables.totals import find_totals


def read_table(
    path: str | PathLike[str],
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    header: bool | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file: numbers as numbers, dates as dates, the rest as text.

    The options settle what the file itself leaves open, and a message says when one is needed.

    decimal: "." if 1.500 is one and a half, "," if it is fifteen hundred.
    dayfirst: True if 01/02/2024 is 1 February, False if it is January 2.
    header: whether the table's first row holds the column names.
    sheet: the name of the sheet to read, in a workbook with several.

    Whatever was set aside, such as a title or a row of totals, is printed and is also listed in
    `table.attrs["notes"]`.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    for option, value in (("dayfirst", dayfirst), ("header", header)):
        if not isinstance(value, bool | None):
            raise ValueError(f"{option} must be True or False, not {value!r}.")

    source = open_source(Path(path).expanduser(), sheet)
    layout = find_layout(source, header)
    cells, body_notes = read_body(source, layout, decimal)
    table, column_notes = convert_columns(cells, source, layout.marks, decimal, dayfirst)
    totals, total_notes = find_totals(table)
    if totals:  # without the word "Total" in it, a column may turn out to hold numbers
        cells = cells.drop(index=totals)
        table, column_notes = convert_columns(cells, source, layout.marks, decimal, dayfirst)

    table = _label_rows(table, set(layout.names))
    table.attrs["notes"] = source.notes + layout.notes + body_notes + total_notes + column_notes
    for note in table.attrs["notes"]:
        print(note)
    return table


def _label_rows(table: pd.DataFrame, header: set[str]) -> pd.DataFrame:
    """Keep the row numbers or row names that R and pandas write from being taken for a feature."""
    table = table.reset_index(drop=True)
    unnamed = [name for name in table if name not in header] if any(header) else []
    for name in unnamed:
        column = table[name]
        if not name.startswith("column_") or column.dtype.kind not in "iO":
            continue
        if (
            column.dtype.kind == "i"
            and column.iloc[0] in (0, 1)
            and column.diff().iloc[1:].eq(1).all()
        ):
            table = table.drop(columns=name)
        elif name == "column_1" and column.is_unique:
            table = table.set_index(name).rename_axis(None)
    return table
