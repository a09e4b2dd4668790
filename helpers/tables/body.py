"""The rows of data as columns, with pandas reading at full speed the numbers that are plain."""

import io
import re
import warnings
from collections import Counter

import pandas as pd

from helpers.tables.cells import MISSING
from helpers.tables.files import Source
from helpers.tables.layout import Layout

NO_MARK = "\x01"  # as the decimal mark, it leaves 1.500 as text for a closer look


def read_body(source: Source, layout: Layout) -> tuple[pd.DataFrame, list[str]]:
    """Named columns of plain numbers or of cells as they were written, and notes on them."""
    width = max(len(layout.names), *(len(row.cells) for row in layout.sample))
    mark = min(layout.marks) if len(layout.marks) == 1 else NO_MARK
    plain = [] if source.from_workbook else _plain_columns(layout, width, mark)
    content = source.text[layout.start : layout.end].encode()

    def parse(as_text: list[int], only: list[int] | None = None) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(content),
                sep=source.separator,
                decimal=mark,
                names=range(width),
                usecols=only,
                dtype=dict.fromkeys(as_text, object),
                na_values=MISSING,
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
            )

    try:
        cells = parse([i for i in range(width) if i not in plain])
    except pd.errors.ParserError:
        raise _broken_row(source, layout) from None
    if cells.iloc[:, len(layout.names) :].notna().any(axis=None):
        raise _broken_row(source, layout)
    if surprises := [i for i in plain if cells[i].dtype.kind not in "if"]:
        cells[surprises] = parse(surprises, only=surprises)

    has_long_rows = b'"' in content and content.count(b"\n") > len(cells)
    notes = _swallowed_rows(source, layout) if has_long_rows else []
    return _name_columns(cells, layout.names), notes


def _plain_columns(layout: Layout, width: int, mark: str) -> list[int]:
    """The columns that begin with numbers that pandas can read unaided."""
    plain = re.compile(rf"[-+]?[0-9]*([{mark}][0-9]*)?([eE][-+]?[0-9]+)?")
    rows = [row.cells for row in layout.sample]
    columns = ({row[i] for row in rows if i < len(row)} - MISSING for i in range(width))
    return [i for i, cells in enumerate(columns) if cells and all(map(plain.fullmatch, cells))]


def _name_columns(cells: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Drop the columns with no name and no content, and give the rest distinct names."""
    kept = [i for i, name in enumerate(names) if name or _has_content(cells[i])]
    taken = Counter[str]()
    distinct = []
    for position, i in enumerate(kept, start=1):
        stem = name = names[i] or f"column_{position}"
        while taken[name] or (name != names[i] and name in names):
            taken[stem] = max(taken[stem], 1) + 1
            name = f"{stem}_{taken[stem]}"
        taken[name] = 1
        distinct.append(name)
    return cells[kept].set_axis(distinct, axis="columns")


def _has_content(column: pd.Series) -> bool:
    return any(str(cell).strip() for cell in column.dropna())


def _broken_row(source: Source, layout: Layout) -> ValueError:
    expected = len(layout.names)
    rows = source.rows(layout.start, layout.end)
    for row in rows:
        if any(row.cells[expected:]):
            return ValueError(
                f"{source.locate(row.start)} has {len(row.cells)} cells, but the table has "
                f"{expected} columns. Name every column, and put double quotes around any cell "
                f"that holds a {source.separator!r}."
            )
    return ValueError(f'{source.locate(row.start)} opens a " that is never closed.')


def _swallowed_rows(source: Source, layout: Layout) -> list[str]:
    """Two stray quotation marks turn all the rows between them into one cell."""
    for row in source.rows(layout.start, layout.end):
        for cell in row.cells:
            if "\n" in cell and cell.count(source.separator) >= len(layout.names) - 1:
                return [
                    f"{source.locate(row.start)} has a cell that runs over several lines. "
                    'If those are rows of data, remove the stray " there.'
                ]
    return []
