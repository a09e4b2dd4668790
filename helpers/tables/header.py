"""Which row names the columns, if any does."""

import re
from itertools import pairwise, takewhile

from helpers.tables.cells import MISSING, is_value, is_word
from helpers.tables.files import Row, Source
from helpers.tables.shape import Shape, could_be_data

UNIT = re.compile(
    r"\(.*\)|\[.*\]|[$€£%-]|°[CF]|[kcm]?m[23²³]?|[km]?g|s|h|ft|sq\.? ?(ft|m)|lbs?|usd|eur|gbp"
    r"|units?|years?|days?|dollars|count",
    re.I,
)


def find_top(
    source: Source, rows: list[Row], shape: Shape, has_header: bool | None
) -> tuple[Row | None, int]:
    """The header, if any, and the position in `rows` of the first row of data."""
    position = None if has_header is False else _find_header(source, rows, shape)
    if position is None:
        first = next(i for i, row in enumerate(rows) if row.filled >= shape.filled)
        if not has_header:
            while first and could_be_data(source, rows[first - 1], shape):
                first -= 1
            return None, first
        position = first
    below = [cell for row in rows[position + 1 : position + 2] for cell in row.cells if cell]
    has_units = (
        bool(shape.value_columns)
        and any(map(is_word, below))
        and all(UNIT.fullmatch(cell) and not is_value(cell) for cell in below)
    )
    return rows[position], position + 1 + has_units


def is_one_short(source: Source, names: list[str], sample: list[Row]) -> bool:
    """Whether each row starts with a label that the header skips, as R's write.table has it."""
    if any(len(row.cells) != len(names) + 1 for row in sample):
        return False
    if not any(row.cells[-1] for row in sample):  # only a separator at the end of each row
        return False
    labels = [row.cells[0] for row in sample]
    if source.separator != "," or source.line(sample[0]).startswith('"'):
        return len(set(labels)) == len(labels)
    # An unquoted 250,000 also makes a row one cell too long, and must not shift the names.
    is_split = any(re.match(r"0\d\d\b", cell) for row in sample for cell in row.cells)
    return labels == [str(i + 1) for i in range(len(labels))] and not is_split


def _find_header(source: Source, rows: list[Row], shape: Shape) -> int | None:
    """The position of the best row of names above the data."""
    scores: dict[int, tuple[bool, int, int]] = {}
    data_rows = 0
    for i, row in enumerate(rows):
        values, _ = shape.count(row)
        # Details such as "Rows,120" look like data, but an empty row parts them from the table.
        is_on_top = data_rows == 0 or (rows[i - 1].end < row.start and values == 0)
        is_repeat = any(row.cells == rows[earlier].cells for earlier in scores)
        if is_on_top and not is_repeat and _could_be_names(rows[i : i + 2], shape):
            names = len(set(row.cells) - MISSING) + (row.cells[0] == "")
            scores[i] = (
                not _is_prose(source, row, rows[len(rows) // 2]),
                min(names, shape.filled),
                _rows_of_data_below(rows[i:], shape),
            )
        elif values and row.filled >= shape.filled:
            data_rows += 1
        # With no values to go by, the first full row has to be the header.
        if data_rows > 3 or (not shape.value_columns and row.filled >= shape.filled):
            break
    return max(scores, key=scores.__getitem__, default=None)  # the earliest, among equals


def _could_be_names(row_and_next: list[Row], shape: Shape) -> bool:
    row = row_and_next[0]
    has_corner = len(row.cells) == 2 and not row.cells[0]  # the empty name above row numbers
    if 2 * (row.filled + has_corner) <= shape.filled:
        return False
    values, words = shape.count(row)
    has_years = list(map(_has_years, row_and_next)) == [True, False]
    return words >= max(values, 1) or has_years or not shape.value_columns


def _rows_of_data_below(rows: list[Row], shape: Shape) -> int:
    """How many rows of data follow the first of these rows before an empty row does."""
    block = takewhile(lambda pair: pair[0].end == pair[1].start, pairwise(rows))
    return sum(shape.fits(row) for _, row in block)


def _is_prose(source: Source, row: Row, other: Row) -> bool:
    """Whether a row is a sentence that its own commas have split, or a label with its value."""
    spaced = [", " in re.sub('".*"', "", source.line(r)) for r in (row, other)]
    return row.cells[0].endswith(":") or (source.separator == "," and spaced == [True, False])


def _has_years(row: Row) -> bool:
    """Whether the numbers in a row are years in order, as in country,2019,2020."""
    values = list(filter(is_value, row.cells))
    if len(values) < 2 or not all(re.fullmatch(r"(19|20)\d\d", value) for value in values):
        return False
    steps = {int(later) - int(earlier) for earlier, later in pairwise(values)}
    return steps in ({1}, {-1}, {5}, {10})
