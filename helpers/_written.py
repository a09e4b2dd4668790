"""What a written number or date looks like, for `read_table` and `fit` alike."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from sys import intern
from typing import NamedTuple

# "None" is not here: it is an answer, as in a column of garage types.
MISSING = {
    *("", "?", "-", "--", "---", "–", "—", ".", "..", "...", "…"),
    *("NA", "na", "N/A", "n/a", "N/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NAN", "NULL", "null"),
    *("Null", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
}
PUNCTUATION = re.compile(r"[-–—=_.…?*:#,;]+|[-+]*--[-+]*")  # among values, it too means missing

CURRENCY = r"(?:[A-Z]{0,3}\$|[€£¥₹₩₽₺₪₫฿₱₦¢]|(?i:USD|EUR|GBP|CHF|INR|R[ps]\.?|kr\.?|zł|Kč))"
# A unit is set off by a space or is well known, so that 2nd, 12B and 1Story remain words.
UNIT = (
    r"(?:%|°[CF]?|[kKM]|bn|[kcm]?m[23²³]?|[km]?g|sqft|ft[2²]?|lbs?"
    r"|(?<= )[^\W\d][\w/]*|(?i:sq\.? ?\w+\.?))"
)
MULTIPLES = {"k": 3, "K": 3, "M": 6, "bn": 9}  # as powers of ten
CASE_MATTERS = [{"mm", "mM"}, *({f"m{rest}", f"M{rest}"} for rest in ("", *"gWVAJNPHΩ"))]
NUMERAL = re.compile(
    rf"(?P<opening>[-+(]?) ?(?P<currency>{CURRENCY})? *(?P<sign>[-+(]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,]|[ '](?=[0-9]))*)(?P<exponent>[eE][-+]?[0-9]+)?"
    rf"(?P<closing>[-)]?) ?(?:(?P<currency_after>{CURRENCY})|(?P<unit>{UNIT}))?(?P<last>\)?)"
)
PRICE = re.compile(rf"[-+(]?{CURRENCY}")
ACCOUNTANTS_ZERO = re.compile(rf"({CURRENCY}) *-|- *({CURRENCY})")
PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")  # the usual case, and quick to test
SIGNS = {"": "", "+": "", "-": "-", "()": "-"}
# Thousands come in threes, or in India as 12,34,567.
WITH_POINT = re.compile(rb"(?:\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?")
SWAP_MARKS = bytes.maketrans(b".,", b",.")
LOOK_ALIKES = "０１２３４５６７８９．，－−–’\u00a0\u2009\u202f"
LOOK_ALIKE = re.compile(f"[{LOOK_ALIKES}]")
TO_ASCII = str.maketrans(LOOK_ALIKES, "0123456789.,---'   ")

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
DAY = r"\d\d?(?:st|nd|rd|th)?"
YEAR = r"(?:\d\d){1,2}"
DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<day>"
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d{4}-(?:0[1-9]|1[012])|\d{8}(?=T)"
    rf"|\d\d?[-/]\d\d?[-/]{YEAR}|\d\d?\. ?\d\d?\. ?\d{{4}}|\d\d\.\d\d\.\d\d"
    rf"|{DAY}\.?[- /]?{MONTH},?[- /]?{YEAR}|{MONTH}[- ]{DAY},?[- ]{YEAR}"
    rf"|{MONTH}[- ]\d{{4}}|{MONTH}-\d\d|\d{{4}}[- ]{MONTH}[- ]\d\d?)"
    r"(?:,?[ T](?P<time>(?:\d\d?:\d\d|\d{6})[\d:.]*(?: ?[ap]m)?(?: ?(?:Z|UTC|[-+][\d:]+))?))?",
    re.IGNORECASE,
)
YEAR_SPAN = re.compile(r"\d\d(\d\d)-(\d\d)")
PARTS = re.compile(r"\d{1,4}|(?<![a-z])[a-z]{3}")  # 3, sep, 2024 in "3rd september, 2024"
# How those parts are ordered in each spelling of DATE, apart from the doubtful 01/02/2024.
FORMATS = ["%Y %m %d", "%Y %m", "%d %b %Y", "%b %d %Y", "%b %Y", "%Y %b %d"]


def spellings_of(unit: str, found: Iterable[str]) -> set[str]:
    """Those that are the same unit in any case: KG is kg, but Mg is not mg."""
    alike = (other for other in found if other.lower() == unit.lower())
    return {other for other in alike if {other[:2], unit[:2]} not in CASE_MATTERS}


class Numeral(NamedTuple):
    """A number as `float` reads it, under each decimal mark; None where that mark cannot be."""

    with_point: str | None
    with_comma: str | None
    currency: str = ""
    unit: str = ""

    @property
    def mark(self) -> str | None:
        """The decimal mark that this number needs: "," for 1,5 and 1.500.000, none for 1.500."""
        if self.with_point is None:
            return ","
        return "." if self.with_comma is None else None

    @property
    def is_zero(self) -> bool:
        """Zero is the same in every unit."""
        return not (self.with_point or self.with_comma or "").strip("0.")


def read_numeral(cell: str) -> Numeral | None:
    """Take apart $250,000 or 1.234,5 or (12) or 85 m², or return None if it is not a number."""
    if (plain := PLAIN_NUMBER.fullmatch(cell)) and cell[-4:-3] != ".":  # unlike 1.500
        return Numeral(cell, None if plain[1] else cell)
    if LOOK_ALIKE.search(cell):
        cell = cell.translate(TO_ASCII)
    parts = NUMERAL.fullmatch(cell)
    if parts is None:
        if zero := ACCOUNTANTS_ZERO.fullmatch(cell):
            return Numeral("0", "0", zero[1] or zero[2])
        return Numeral(cell, cell) if cell.lower() in ("inf", "-inf") else None
    opening, currency, sign, digits, exponent, closing, after, unit, last = parts.groups("")
    minus = SIGNS.get(opening + sign + closing + last)
    if minus is None:
        return None
    point = _plain(minus, digits.encode(), exponent)
    comma = _plain(minus, digits.encode().translate(SWAP_MARKS), exponent)
    if exponent and point and point != comma:  # nobody groups thousands in 1.500e3
        point, comma = (None, comma) if "," in digits else (point, None)
    if point is None and comma is None:
        return None
    currency, unit = (currency, unit or after) if currency else (after, unit)
    return Numeral(point, comma, intern(currency), intern(unit))  # one copy for a million cells


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> str:
    """One of "word", "date", "number", "number in kg" and so on; "" if the cell says nothing."""
    if PLAIN_NUMBER.fullmatch(cell):
        return "number"
    if cell in MISSING or PUNCTUATION.fullmatch(cell):
        return ""
    if numeral := read_numeral(cell):
        return "number" if numeral.unit in ("", *MULTIPLES) else f"number in {numeral.unit.lower()}"
    return "date" if DATE.fullmatch(cell) else "word"


def which_are_numbers(cells: Sequence[str]) -> list[bool]:
    """For each cell of one column, whether it is a number.

    Numbers share their unit, so "1 poor", "2 fair" and "3 good" are labels.
    """
    numerals = [read_numeral(cell.strip()) for cell in cells]
    units = Counter(numeral.unit.lower() for numeral in numerals if numeral and numeral.unit)
    shared = {unit for unit in units if 2 * units[unit] > units.total()}
    always = {"", *MULTIPLES}
    return [bool(n and (n.unit in always or n.unit.lower() in shared)) for n in numerals]


def which_are_dates(cells: Sequence[str]) -> list[bool]:
    """For each cell of one column, whether it is a date.

    2004-05 is a month, unless the others too run from one year to the next, as 2005-06 does.
    """
    spans = [span for cell in cells if (span := YEAR_SPAN.fullmatch(cell.strip()))]
    fiscal = [span[0] for span in spans if (int(span[1]) + 1) % 100 == int(span[2])]
    labels = set(fiscal) if 2 * len(fiscal) > len(spans) else set()
    return [cell not in labels and bool(DATE.fullmatch(cell)) for cell in map(str.strip, cells)]


def full_years(short: list[int]) -> list[int]:
    """Two-digit years, in the century from 1969 or that from 1930, whichever keeps them closer."""
    late, early = ([first + (year - first) % 100 for year in short] for first in (1969, 1930))
    return min(late, early, key=lambda years: (max(years) - min(years), min(years) > 2039))


def _plain(minus: str, digits: bytes, exponent: str) -> str | None:
    if WITH_POINT.fullmatch(digits):
        return minus + digits.translate(None, b", '").decode() + exponent
    return None
