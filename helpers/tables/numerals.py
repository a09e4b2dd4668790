"""What one cell means as a number: $250,000 or 1.234,5 or (12) or 85 m²."""

import re
from typing import NamedTuple

CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫฿₱₦]|USD|EUR|GBP|CHF|INR|R[ps]\.?|kr\.?|zł|Kč)"
# A unit is set off by a space or is well known, so that 2nd, 12B and 1Story remain words.
UNIT = (
    r"(?:%|°[CF]?|[kKM]|[kcm]?m[23²³]?|[km]?g|sqft|ft[2²]?|lbs?|(?<= )[^\W\d][\w/]*|sq\.? ?\w+\.?)"
)
NUMERAL = re.compile(
    rf"(?P<opening>[-+(]?) ?(?P<currency>{CURRENCY})? *(?P<sign>[-+(]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,]|[ '](?=[0-9]))*)(?P<exponent>[eE][-+]?[0-9]+)?"
    rf"(?P<closing>[-)]?) ?(?P<unit>{CURRENCY}|{UNIT})?(?P<last>\)?)"
)
SIGNS = {"": "", "+": "", "-": "-", "()": "-"}
# Thousands come in threes, or in India as 12,34,567.
WITH_POINT = re.compile(
    r"(?:\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?",
)
SWAP_MARKS = str.maketrans(".,", ",.")
TO_ASCII = str.maketrans("０１２３４５６７８９．，－−–’\u00a0\u2009\u202f", "0123456789.,---'   ")
DROP_GROUPING = str.maketrans("", "", ", '")


class Numeral(NamedTuple):
    """A number in plain spelling under each decimal mark; None where that mark makes no sense."""

    with_point: str | None
    with_comma: str | None
    unit: str

    @property
    def mark(self) -> str | None:
        """The decimal mark that this number proves: "," for 1,5 and 1.500.000, none for 1.500."""
        if self.with_point is None:
            return ","
        return "." if self.with_comma is None else None

    @property
    def is_ambiguous(self) -> bool:
        return self.mark is None and self.with_point != self.with_comma

    def plain(self, mark: str | None) -> str:
        """The spelling that `float` reads, taking `mark` as the decimal mark if there is doubt."""
        return str(self.with_comma if (self.mark or mark) == "," else self.with_point)


def read_numeral(cell: str) -> Numeral | None:
    """Take a cell apart, or return None if it is not a number."""
    if not cell.isascii():
        cell = cell.translate(TO_ASCII)
    if cell in ("inf", "-inf", "Inf", "-Inf"):
        return Numeral(cell, cell, "")
    parts = NUMERAL.fullmatch(cell)
    if parts is None:
        return None
    opening, currency, sign, digits, exponent, closing, unit, last = parts.groups("")
    minus = SIGNS.get(opening + sign + closing + last)
    if minus is None:
        return None
    point = _plain(minus, digits, exponent)
    comma = _plain(minus, digits.translate(SWAP_MARKS), exponent)
    if exponent and point:  # nobody groups thousands in 1.500e3
        point, comma = (None, comma) if "," in digits else (point, None)
    if point is None and comma is None:
        return None
    return Numeral(point, comma, currency + unit)


def is_currency(unit: str) -> bool:
    return re.fullmatch(CURRENCY, unit) is not None


def _plain(minus: str, digits: str, exponent: str) -> str | None:
    if WITH_POINT.fullmatch(digits):
        return minus + digits.translate(DROP_GROUPING) + exponent
    return None
