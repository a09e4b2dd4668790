"""The three kinds of cell: missing, a value (a number or a date), or a word."""

import re

from helpers.tables.dates import DATE
from helpers.tables.numerals import read_numeral

PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")  # the usual case, and quick to test
# "None" is not here: it is an answer, as in a column of garage types.
MISSING = frozenset(
    [
        *("", "?", "-", "--", "---", "–", "—", ".", "..", "...", "…"),
        *("NA", "na", "N/A", "n/a", "N/a", "N.A.", "n.a.", "<NA>"),
        *("NaN", "nan", "NAN", "NULL", "null", "Null"),
        *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
    ]
)


def is_value(cell: str) -> bool:
    return bool(PLAIN_NUMBER.fullmatch(cell) or read_numeral(cell) or DATE.fullmatch(cell))


def is_word(cell: str) -> bool:
    return cell not in MISSING and not is_value(cell)
