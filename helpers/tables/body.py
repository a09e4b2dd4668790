"""The rows of data as columns, with pandas reading at full speed the numbers that are plain."""

import io
import re
from collections import Counter

import pandas as pd

from helpers.tables.cells import MISSING
from helpers.tables.files import Source
from helpers.tables.layout import Layout

NO_MARK = "\x01"  # as the decimal mark, it leaves 1.500 as text for a closer look
# pandas' fast parser keeps 17 digits, leading zeros included. The exact one takes twice as long.
EXACT_BYTES = 10**6
TINY = re.compile(rb"\b0[.,]00000+[1-9]")


def read_body(
    source: Source, layout: Layout, decimal: str | None
) -> tuple[pd.DataFrame, list[str]]:
    """Named columns of plain numbers or of cells as they were written, and notes on them."""
    content = source.text[layout.start : layout.end].encode()
    mark = decimal or (min(layout.marks) if len(layout.marks) == 1 else NO_MARK)
    width = max(len(layout.names), *(len(row.cells) for row in layout.sample))
    try:
        cells = _parse(content, source, layout, mark, width)
    except pd.errors.ParserError:
        cells = _parse(content, source, layout, mark, _checked_width(source, layout))
    if cells.iloc[:, len(layout.names) :].notna().any(axis=None):
        _checked_width(source, layout)

    has_long_rows = b'"' in content and content.count(b"\n") > len(cells)
    notes = _swallowed_rows(source, layout) if has_long_rows else []
    return _name_columns(cells, layout.names), notes


def _parse(content: bytes, source: Source, layout: Layout, mark: str, width: int) -> pd.DataFrame:
    plain = set() if source.from_workbook else _plain_columns(layout, width, mark)
    is_exact = len(content) < EXACT_BYTES or TINY.search(content, 0, EXACT_BYTES)
    cells = pd.read_csv(
        io.BytesIO(content),
        sep=source.separator,
        decimal=mark,
        names=range(width),
        dtype={i: object for i in range(width) if i not in plain},
        na_values=MISSING,
        keep_default_na=False,
        skipinitialspace=True,
        skip_blank_lines=False,
        float_precision="round_trip" if is_exact else None,
        low_memory=False,  # reading in blocks, pandas can overlook a row with too many cells
    )
    # A column that turns out to hold True or an enormous integer goes on as text, like any other.
    for i in plain:
        if cells[i].dtype.kind not in "if":
            cells[i] = cells[i].map(str, na_action="ignore").astype(object)
    return cells


def _plain_columns(layout: Layout, width: int, mark: str) -> set[int]:
    """The columns that begin with numbers that pandas can read unaided."""
    plain = re.compile(rf"[-+]?[0-9]*([{mark}][0-9]*)?([eE][-+]?[0-9]+)?")
    rows = [row.cells for row in layout.sample]
    columns = ({row[i] for row in rows if i < len(row)} - MISSING for i in range(width))
    return {i for i, cells in enumerate(columns) if cells and all(map(plain.fullmatch, cells))}


def _name_columns(cells: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Drop the columns with no name and no content, and give the rest distinct names."""
    kept = [i for i, name in enumerate(names) if name or _has_content(cells[i])]
    written, taken = set(names), Counter[str]()
    distinct = []
    for position, i in enumerate(kept, start=1):
        stem = name = names[i] or f"column_{position}"
        while taken[name] or (name != names[i] and name in written):
            taken[stem] = max(taken[stem], 1) + 1
            name = f"{stem}_{taken[stem]}"
        taken[name] = 1
        distinct.append(name)
    return cells[kept].set_axis(distinct, axis="columns")


def _has_content(column: pd.Series) -> bool:
    return any(str(cell).strip() for cell in column.dropna())


def _checked_width(source: Source, layout: Layout) -> int:
    """The length of the longest row, if nothing but empty cells lies beyond the last column."""
    width = columns = len(layout.names)
    for row in source.rows(layout.start, layout.end):
        if any(row.cells[columns:]):
            raise ValueError(
                f"{source.locate(row.start)} has {len(row.cells)} cells, but the table has "
                f"{columns} columns. Name every column, and put double quotes around any cell "
                f"that holds a {source.separator!r}."
            )
        width = max(width, len(row.cells))
    if source.text.count('"', row.start, row.end) % 2:
        raise ValueError(f'{source.locate(row.start)} opens a " that is never closed.')
    return width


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
