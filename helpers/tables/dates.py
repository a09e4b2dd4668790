"""Dates in their usual spellings, and whether the day or the month comes first."""

import re

import pandas as pd

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<day>"
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d{4}-(?:0\d|1[012])|\d{8}(?=T)"
    r"|\d\d?[-/]\d\d?[-/](?:\d\d){1,2}|\d\d?\. ?\d\d?\. ?\d{4}|\d\d\.\d\d\.\d\d"
    rf"|{DAY}\.?[- /]?{MONTH},?[- /]?(?:\d\d){{1,2}}|{MONTH}[- ](?:{DAY},?[- ])?\d{{4}})"
    r"(?:,?[ T](?P<time>(?:\d\d?:\d\d|\d{6})[\d:.]*(?: ?[ap]m)?(?: ?(?:Z|UTC|[-+][\d:]+))?))?",
    re.IGNORECASE,
)
CLEAR_FORMATS = ["%Y %m %d", "%Y %m", "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %Y"]
DAY_FIRST_FORMATS = ["%d %m %Y", "%d %m %y"]
MONTH_FIRST_FORMATS = ["%m %d %Y", "%m %d %y"]


def read_dates(cells: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The cells read day first and read month first, with NaT where a reading is impossible."""
    if min(map(len, cells.to_numpy())) >= len("2024-01-31") and re.match(
        r"\d{4}-?\d\d", cells.iloc[0]
    ):
        dates = _parse(cells, "ISO8601")
        if dates.notna().all():
            return dates, dates

    parts = cells.str.extract(f"^{DATE.pattern}$", flags=re.IGNORECASE).fillna("")
    # A million time stamps have only a few thousand days among them, so read each day once.
    day_codes, days = pd.factorize(parts["day"].map(str.lower))
    time_codes, times = pd.factorize(parts["time"])
    words = pd.Series([" ".join(_date_words(day)) for day in days])
    clock = _parse(pd.Series("2000-01-01 " + times), "mixed") - pd.Timestamp("2000-01-01")

    def read(formats: list[str]) -> pd.Series:
        dates = _parse(words, formats[0])
        for spelling in formats[1:] + CLEAR_FORMATS:
            dates = dates.fillna(_parse(words, spelling))
        return pd.Series(dates.to_numpy()[day_codes] + clock.to_numpy()[time_codes], cells.index)

    return read(DAY_FIRST_FORMATS), read(MONTH_FIRST_FORMATS)


def proven_orders(day_first: pd.Series, month_first: pd.Series) -> set[bool]:
    """The values of `dayfirst` that some cell requires, as 31/01/2024 requires True."""
    readings = {True: (day_first, month_first), False: (month_first, day_first)}
    return {order for order, (one, other) in readings.items() if (one.notna() & other.isna()).any()}


def _date_words(day: str) -> list[str]:
    """["3", "sep", "2024"] from "3rd september, 2024"."""
    return re.findall(r"\d{1,4}|(?<![a-z])[a-z]{3}", day)


def _parse(cells: pd.Series, spelling: str) -> pd.Series:
    dates = pd.to_datetime(cells, format=spelling, errors="coerce", utc=True, cache=False)
    return dates.dt.tz_localize(None).dt.as_unit("us")
