"""Where the table is: which row names the columns, and what is only a title or a footnote."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile, zip_longest
from statistics import median_high, median_low

from helpers.tables.cells import MISSING, is_value, is_word
from helpers.tables.files import Row, Source
from helpers.tables.numerals import read_numeral

SAMPLE_ROWS = 200
TAIL_CHARACTERS = 20_000
FOOTNOTE = re.compile(r"(data )?(sources?|notes?|fonte|fuente|quelle) ?:|[*#†] |©|```", re.I)
UNIT = re.compile(
    r"\(.*\)|\[.*\]|[$€£%-]|°[CF]|[kcm]?m[23²³]?|[km]?g|s|h|ft|sq\.? ?(ft|m)|lbs?|usd|eur|gbp"
    r"|units?|years?|days?|dollars|count",
    re.I,
)


@dataclass(frozen=True)
class Layout:
    """What the first and last rows say about a table."""

    names: list[str]  # empty where a column has none
    first_is_unnamed: bool
    start: int  # the rows of data are text[start:end]
    end: int
    sample: list[Row]  # the first rows of data
    marks: set[str]  # the decimal marks that those rows prove
    notes: list[str]


@dataclass(frozen=True)
class Shape:
    """What a typical row of data looks like."""

    filled: int
    value_columns: list[int]

    def count(self, row: Row) -> tuple[int, int]:
        """How many values, and how many words, a row has where values belong."""
        cells = [row.cells[i] for i in self.value_columns if i < len(row.cells)]
        return sum(map(is_value, cells)), sum(map(is_word, cells))

    def fits(self, row: Row) -> bool:
        values, words = self.count(row)
        return values > words


def find_layout(source: Source, has_header: bool | None) -> Layout:
    """Find the table from the two ends of the text, however long its middle is."""
    rows = list(islice((row for row in source.rows() if any(row.cells)), SAMPLE_ROWS))
    if not rows:
        raise ValueError(f"{source.name} is empty.")
    shape = _typical_shape(rows)
    header, first = _find_top(source, rows, shape, has_header)
    if first == len(rows):
        raise ValueError(f"{source.name} has one line of text and no rows of data below it.")
    footnotes = _find_footnotes(source, rows[first], shape)
    end = footnotes[0].start if footnotes else len(source.text)
    sample = [row for row in rows[first:] if row.start < end]

    aside = [row for row in rows[:first] if row is not header] + footnotes
    notes = [f"{source.locate(row.start)} was set aside: {_quote(source, row)}" for row in aside]
    if header is None:
        names = [""] * max(len(row.cells) for row in sample)
        if has_header is None:
            notes.append(
                f"{source.name} seems to have no header, so its columns are column_1, column_2 and "
                "so on. If the first row holds names, pass header=True."
            )
    else:
        names = [unicodedata.normalize("NFC", " ".join(cell.split())) for cell in header.cells]
        if _is_one_short(source, names, sample):
            names.insert(0, "")
            notes.append("The header is one name short, so each row's first cell is its label.")
        if has_header is None and any(map(is_value, names)):
            notes.append(
                f"{source.locate(header.start)} was taken for the column names. "
                "If it is data, pass header=False."
            )
    numerals = filter(None, (read_numeral(cell) for row in sample for cell in row.cells))
    marks = {numeral.mark for numeral in numerals if numeral.mark}
    leading = next(i for i in range(max(map(_width, sample))) if _any_filled(sample, i))
    unnamed = header is not None and leading < len(names) and not names[leading]
    return Layout(names, unnamed, sample[0].start, end, sample, marks, notes)


def _typical_shape(rows: list[Row]) -> Shape:
    # Titles and footnotes are narrow, so let only the wider rows vote.
    several = [filled for filled in map(_filled, rows) if filled > 1]
    typical = median_high(several) if len(several) > 1 else min(map(_filled, rows))
    voters = [row for row in rows if 2 * _filled(row) > typical]
    columns = zip_longest(*(row.cells for row in voters[1:] or voters), fillvalue="")
    value_columns = [
        i for i, cells in enumerate(columns) if sum(map(is_value, cells)) > sum(map(is_word, cells))
    ]
    return Shape(median_low(map(_filled, voters)), value_columns)


def _find_top(
    source: Source, rows: list[Row], shape: Shape, has_header: bool | None
) -> tuple[Row | None, int]:
    """The header, if any, and the position in `rows` of the first row of data."""
    position = None if has_header is False else _find_header(source, rows, shape)
    if position is None:
        first = next(i for i, row in enumerate(rows) if _filled(row) >= shape.filled)
        if not has_header:
            while first and _could_be_data(source, rows[first - 1], shape):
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


def _find_header(source: Source, rows: list[Row], shape: Shape) -> int | None:
    """The position of the best row of names above the data."""
    scores = {}
    data_rows = 0
    for i, row in enumerate(rows):
        values, _ = shape.count(row)
        # Details such as "Rows,120" look like data, but an empty row parts them from the table.
        is_on_top = data_rows == 0 or (rows[i - 1].end < row.start and values == 0)
        if is_on_top and _could_be_names(rows[i : i + 2], shape):
            names = len(set(row.cells) - MISSING) + (row.cells[0] == "")
            scores[i] = (
                not _is_prose(source, row, rows[len(rows) // 2]),
                min(names, shape.filled),
                _rows_of_data_below(rows[i:], shape),
            )
        elif values and _filled(row) >= shape.filled:
            data_rows += 1
        # With no values to go by, the first full row has to be the header.
        if data_rows > 3 or (not shape.value_columns and _filled(row) >= shape.filled):
            break
    return max(scores, key=scores.__getitem__, default=None)  # the earliest, among equals


def _could_be_names(row_and_next: list[Row], shape: Shape) -> bool:
    row = row_and_next[0]
    has_corner = _width(row) == 2 and not row.cells[0]  # the empty name above row numbers
    if 2 * (_filled(row) + has_corner) <= shape.filled:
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
    spaced = [", " in re.sub('".*"', "", _text(source, r)) for r in (row, other)]
    return row.cells[0].endswith(":") or (source.separator == "," and spaced == [True, False])


def _has_years(row: Row) -> bool:
    """Whether the numbers in a row are years in order, as in country,2019,2020."""
    values = list(filter(is_value, row.cells))
    if len(values) < 2 or not all(re.fullmatch(r"(19|20)\d\d", value) for value in values):
        return False
    steps = {int(later) - int(earlier) for earlier, later in pairwise(values)}
    return steps in ({1}, {-1}, {5}, {10})


def _is_one_short(source: Source, names: list[str], sample: list[Row]) -> bool:
    """Whether each row starts with a label that the header skips, as R's write.table has it."""
    if any(_width(row) != len(names) + 1 for row in sample) or not _any_filled(sample, len(names)):
        return False
    labels = [row.cells[0] for row in sample]
    if source.separator != "," or _text(source, sample[0]).startswith('"'):
        return len(set(labels)) == len(labels)
    # An unquoted 250,000 also makes a row one cell too long, and must not shift the names.
    is_split = any(re.match(r"0\d\d\b", cell) for row in sample for cell in row.cells)
    return labels == [str(i + 1) for i in range(len(labels))] and not is_split


def _find_footnotes(source: Source, first: Row, shape: Shape) -> list[Row]:
    """The rows after the last one that could be data."""
    start = source.text.rfind("\n", 0, max(len(source.text) - TAIL_CHARACTERS, 0)) + 1
    rows = [row for row in source.rows(max(start, first.start)) if any(row.cells)]
    last = len(rows) - 1
    while last > 0 and not _could_be_data(source, rows[last], shape):
        last -= 1
    return rows[last + 1 :]


def _could_be_data(source: Source, row: Row, shape: Shape) -> bool:
    values, words = shape.count(row)
    opening = next(filter(None, row.cells))
    if FOOTNOTE.match(opening) and (values <= max(words, 1) or _filled(row) < shape.filled):
        return False
    if values or _filled(row) >= shape.filled or opening in MISSING:
        return True
    # A lone name may be a row whose numbers are missing; a phrase, or a word among numbers, is not.
    return words == 0 and len(opening.split()) < 4 and source.separator in _text(source, row)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _width(row: Row) -> int:
    return len(row.cells)


def _any_filled(rows: list[Row], column: int) -> bool:
    return any(any(row.cells[column : column + 1]) for row in rows)


def _text(source: Source, row: Row) -> str:
    return source.text[row.start : row.end]


def _quote(source: Source, row: Row) -> str:
    return repr(_text(source, row).strip(source.separator + " \n"))
