"""What the distinct cells of one column mean, as numbers, as dates or as labels."""

import re
import unicodedata
from collections import Counter
from decimal import Decimal
from operator import itemgetter

import pandas as pd

from helpers._written import DATE, FORMATS, MULTIPLES, PARTS, Numeral, full_years, read_numeral
from helpers.tables.source import Source

MILLI_MEGA = [{f"m{unit}", f"M{unit}"} for unit in "WVAJNPHΩ"]  # where case changes the unit


def read_numbers(name: str, cells: pd.Series, counts: pd.Series, source: Source) -> dict:
    """Their plain spellings under each decimal mark, with None for a cell that is odd."""
    numerals = [read_numeral(cell) or Numeral(None, None) for cell in cells.to_numpy()]
    currencies, units = Counter({"": 0}), Counter({"": 0})
    for numeral, count in zip(numerals, counts.to_list(), strict=True):
        if not numeral.is_zero:
            currencies[numeral.currency.lower()] += count * bool(numeral.currency)
            units[numeral.unit] += count
    currency, unit = currencies.most_common(1)[0][0], units.most_common(1)[0][0]
    if is_scaled := len({MULTIPLES.get(unit) for unit in units} - {None}) > 1:
        source.notes.append(f"In {name!r}, k was read as thousands and M as millions.")
    elif unit and not units[""]:
        source.notes.append(f"The numbers in {name!r} were read without their unit, {unit!r}.")
    alike = {u for u in units if u.lower() == unit.lower() and {u[:2], unit[:2]} not in MILLI_MEGA}
    usual = {"", *MULTIPLES} if is_scaled else alike

    def spell(cell: str, numeral: Numeral, plain: str | None) -> str | None:
        if numeral.unit not in usual or numeral.currency.lower() not in ("", currency):
            return plain if numeral.is_zero else None
        if source.typed is not None and cell not in source.typed:
            return numeral.with_point  # a stored number has no decimal mark to doubt
        if is_scaled:
            return plain and f"{Decimal(plain).scaleb(MULTIPLES.get(numeral.unit, 0)):f}"
        return cell if unit and units[""] else plain  # beside 300000, 250k must not become 250

    spelled = (map(spell, cells.to_numpy(), numerals, map(itemgetter(i), numerals)) for i in (0, 1))
    return {mark: pd.Series(next(spelled), cells.index, object) for mark in ".,"}


def read_dates(name: str, cells: pd.Series, counts: pd.Series, source: Source) -> dict:
    """The cells read day first and read month first, with NaT where a reading is impossible."""
    is_iso = min(map(len, cells)) >= len("2024-01-31") and re.match(r"\d{4}-?\d\d", cells.iloc[0])
    if is_iso and (dates := _parse(cells, "ISO8601")).notna().all():
        return {True: dates, False: dates}

    parts = cells.str.extract(f"^{DATE.pattern}$", flags=re.IGNORECASE).fillna("")
    # A million time stamps have only a few thousand days among them, so read each day once.
    day_codes, days = pd.factorize(parts["day"].map(str.lower))
    time_codes, times = pd.factorize(parts["time"])
    words = list(map(PARTS.findall, days))
    if short := [date for date in words if date and max(map(len, date)) < 4]:
        years = full_years([int(date[-1]) for date in short])
        if min(years) < 1969 or max(years) >= 2030 or len(short[0]) == 2:  # as in Jan-20
            source.notes.append(f"In {name!r}, the years were read as {min(years)}-{max(years)}.")
        for date, year in zip(short, years, strict=True):
            date[-1] = str(year)
    spelled = pd.Series(map(" ".join, words))
    clock = _parse(pd.Series("2000-01-01 " + times), "mixed") - pd.Timestamp("2000-01-01")

    def read(spelling: str) -> pd.Series:
        dates = _parse(spelled, spelling)
        for other in FORMATS:
            dates = dates.fillna(_parse(spelled, other)) if dates.hasnans else dates
        return pd.Series(dates.to_numpy()[day_codes] + clock.to_numpy()[time_codes], cells.index)

    return {True: read("%d %m %Y"), False: read("%m %d %Y")}


def read_labels(name: str, labels: pd.Series, counts: pd.Series, source: Source) -> pd.Series:
    """Booleans, or text with "Normal", "NORMAL" and "normal." respelled as the commonest."""
    if not 0 < len(labels) <= 1000:  # more would be names or free text, not categories
        return labels
    keys = labels.map(_key)
    if set(keys) <= {"true", "false"}:
        return (keys == "true").astype("boolean")
    by_count = labels[counts[labels.index].sort_values(ascending=False, kind="stable").index]
    unified = by_count.groupby(keys).transform("first").sort_index()
    if changes := {f"{a!r} as {b!r}" for a, b in zip(labels, unified, strict=True) if a != b}:
        source.notes.append(f"In {name!r}, spellings were merged: {', '.join(sorted(changes))}.")
    return unified


def _key(label: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", label).removesuffix(".").split())
    is_ordinary = plain in (plain.lower(), plain.upper(), plain.title(), plain.capitalize())
    # Case carries meaning in short codes and in odd mixtures, such as Aa, mW or AaBb.
    return plain.casefold() if is_ordinary and (len(plain) > 2 or plain.lower() == "no") else label


def _parse(cells: pd.Series, spelling: str) -> pd.Series:
    dates = pd.to_datetime(cells, format=spelling, errors="coerce", utc=True, cache=False)
    return dates.dt.tz_localize(None).dt.as_unit("us")
