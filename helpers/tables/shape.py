"""What a row of data looks like in this file, so that other rows can be told apart."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_high, median_low

from helpers.tables.cells import MISSING, is_value, is_word
from helpers.tables.files import Row, Source

FOOTNOTE = re.compile(r"(data )?(sources?|notes?|fonte|fuente|quelle) ?:|[*#†] |©|```", re.I)


@dataclass(frozen=True)
class Shape:
    """How many cells a typical row fills, and which of them hold numbers or dates."""

    filled: int
    value_columns: list[int]

    def count(self, row: Row) -> tuple[int, int]:
        """How many values, and how many words, a row has where values belong."""
        cells = [row.cells[i] for i in self.value_columns if i < len(row.cells)]
        return sum(map(is_value, cells)), sum(map(is_word, cells))

    def fits(self, row: Row) -> bool:
        values, words = self.count(row)
        return values > words


def typical_shape(rows: list[Row]) -> Shape:
    # Titles and footnotes are narrow, so let only the wider rows vote.
    several = [row.filled for row in rows if row.filled > 1]
    typical = median_high(several) if len(several) > 1 else min(row.filled for row in rows)
    voters = [row for row in rows if 2 * row.filled > typical]
    columns = zip_longest(*(row.cells for row in voters[1:] or voters), fillvalue="")
    value_columns = [
        i for i, cells in enumerate(columns) if sum(map(is_value, cells)) > sum(map(is_word, cells))
    ]
    return Shape(median_low(row.filled for row in voters), value_columns)


def could_be_data(source: Source, row: Row, shape: Shape) -> bool:
    values, words = shape.count(row)
    opening = next(filter(None, row.cells))
    if FOOTNOTE.match(opening) and (values <= max(words, 1) or row.filled < shape.filled):
        return False
    if values or row.filled >= shape.filled or opening in MISSING:
        return True
    # A lone name may be a row whose numbers are missing; a phrase, or a word among numbers, is not.
    return words == 0 and len(opening.split()) < 4 and source.separator in source.line(row)
