"""The steps from a file to a table, in order."""

from collections.abc import Callable, Collection
from os import PathLike
from types import SimpleNamespace

import pandas as pd
from pandas.api.types import is_integer, is_list_like

from helpers.tables.body import read_body
from helpers.tables.columns import convert_columns
from helpers.tables.layout import Layout
from helpers.tables.rows import refuse_second_table
from helpers.tables.shape import find_separator
from helpers.tables.source import open_source
from helpers.tables.totals import find_totals


def read_table(
    path: str | PathLike[str],
    *,
    sep: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    skiprows: int | Collection[int] | Callable[[int], bool] | None = None,
    skipfooter: int | None = None,
    header: bool | None = None,
    fill: bool = False,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    na_values: object = None,
    keep_default_na: bool = True,
    as_text: Collection[str] = (),
) -> pd.DataFrame:
    """Read a text file or a workbook: numbers as numbers, dates as dates, the rest as text.

    What is set aside or assumed is printed, and kept in `table.attrs["notes"]`. An option overrules
    a guess: sep, encoding, skiprows, skipfooter, na_values and keep_default_na as in `pd.read_csv`;

    sheet: the name of the sheet to read, in a workbook with several.
    header: whether the table's first row holds the column names.
    fill: True if short rows lack only their last cells, and a short header its first.
    decimal: "." if 1.500 is one and a half, "," if it is fifteen hundred.
    dayfirst: True if 01/02/2024 is 1 February, False if it is January 2.
    as_text: the columns to keep as they were written, such as postcodes.
    """
    options = SimpleNamespace(**locals(), fixes_top=is_integer(skiprows))
    lines = skiprows if isinstance(skiprows, Collection) else [skiprows]
    switches = ("header", "dayfirst", "keep_default_na", "fill")
    for name, is_valid, expected in [
        ("sep", isinstance(sep, str) and sep not in '"\n', 'text such as ";"'),
        ("skiprows", callable(skiprows) or all(map(is_integer, lines)), "a count or list"),
        ("skipfooter", is_integer(skipfooter), "a count of lines"),
        ("decimal", decimal in (".", ","), '"." or ","'),
        ("as_text", is_list_like(as_text), "a list of column names"),
        *((name, isinstance(getattr(options, name), bool), "True or False") for name in switches),
    ]:
        if getattr(options, name) is not None and not is_valid:
            raise ValueError(f"{name} must be {expected}, not {getattr(options, name)!r}.")

    source = open_source(options)
    source = source.split_at("\t" if source.typed is not None else sep or find_separator(source))
    layout = Layout(source)
    cells, marks = read_body(layout)
    table, notes = convert_columns(cells, marks, source)
    if len(layout.kinds) > 1 and table.select_dtypes(["number", "datetime"]).empty:
        refuse_second_table(layout, source.rows(layout.start, layout.end))  # names make all text
    if totals := find_totals(table, layout):  # without its "Total", a column may hold numbers
        table, notes = convert_columns(cells.drop(index=totals), marks, source)

    table = table.reset_index(drop=True)
    # The row numbers or row names that R and pandas write must not be taken for a feature.
    for name in [name for name in table if any(layout.names) and name not in layout.names]:
        column = table[name]
        if column.dtype == int and column.iat[0] in (0, 1) and column.diff()[1:].eq(1).all():
            table = table.drop(columns=name) if name.startswith("column_") else table
        elif name == "column_1" and column.dtype.kind in "iO" and column.is_unique:
            table = table.set_index(name).rename_axis(None)
    table.attrs["notes"] = source.notes + notes
    for note in table.attrs["notes"]:
        print(note)
    return table
