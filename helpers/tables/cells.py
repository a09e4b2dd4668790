"""The three kinds of cell: missing, a value (a number or a date), or a word."""

from helpers.tables.dates import DATE
from helpers.tables.numerals import read_numeral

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
    return read_numeral(cell) is not None or DATE.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    return cell not in MISSING and not is_value(cell)
