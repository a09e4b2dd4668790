"""Where the table is, and what is only a title or a footnote."""

import unicodedata
from dataclasses import dataclass
from itertools import islice

from helpers.tables.cells import is_value
from helpers.tables.files import Row, Source
from helpers.tables.header import find_top, is_one_short
from helpers.tables.numerals import read_numeral
from helpers.tables.shape import Shape, could_be_data, typical_shape

SAMPLE_ROWS = 200
TAIL_CHARACTERS = 20_000


@dataclass(frozen=True)
class Layout:
    """What the first and last rows say about a table."""

    names: list[str]  # empty where a column has none
    start: int  # the rows of data are text[start:end]
    end: int
    sample: list[Row]  # the first rows of data
    marks: set[str]  # the decimal marks that those rows prove
    notes: list[str]


def find_layout(source: Source, has_header: bool | None) -> Layout:
    """Find the table from the two ends of the text, however long its middle is."""
    rows = list(islice((row for row in source.rows() if any(row.cells)), SAMPLE_ROWS))
    if not rows:
        raise ValueError(f"{source.name} is empty.")
    shape = typical_shape(rows)
    header, first = find_top(source, rows, shape, has_header)
    if first == len(rows):
        raise ValueError(f"{source.name} has a header but no rows of data.")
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
        if is_one_short(source, names, sample):
            names.insert(0, "")
            notes.append("The header is one name short, so each row's first cell is its label.")
        if has_header is None and any(map(is_value, names)):
            notes.append(
                f"{source.locate(header.start)} was taken for the column names. "
                "If it is data, pass header=False."
            )
    numerals = filter(None, (read_numeral(cell) for row in sample for cell in row.cells))
    marks = {numeral.mark for numeral in numerals if numeral.mark}
    return Layout(names, sample[0].start, end, sample, marks, notes)


def _find_footnotes(source: Source, first: Row, shape: Shape) -> list[Row]:
    """The rows after the last one that could be data."""
    start = source.text.rfind("\n", 0, max(len(source.text) - TAIL_CHARACTERS, 0)) + 1
    rows = [row for row in source.rows(max(start, first.start)) if any(row.cells)]
    last = len(rows) - 1
    while last > 0 and not could_be_data(source, rows[last], shape):
        last -= 1
    return rows[last + 1 :]


def _quote(source: Source, row: Row) -> str:
    return repr(source.line(row).strip(source.separator + " \n"))
