"""What the cells mean: numbers, dates or labels. No single cell overrules its column."""

import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from unicodedata import normalize

import numpy as np
import pandas as pd
from pandas import DataFrame

from helpers import _written as written
from helpers.tables.source import Source

SAMPLE_CELLS = 499  # spread evenly down a column, they decide what kind it is
# A column of dates or of numbers has two readings, between which an option chooses.
KINDS = {"dayfirst": written.which_are_dates, "decimal": written.which_are_numbers}


def convert_columns(cells: DataFrame, marks: Counter, source: Source) -> tuple[DataFrame, list]:
    """The table with each column in its proper type and without empty rows, and notes on it."""
    if unknown := set(source.options.as_text) - set(cells):
        raise ValueError(f"as_text has {unknown.pop()!r}, but the columns are {list(cells)}.")
    table, source = cells.copy(deep=False), replace(source, notes=[])
    columns = [Column(column, source) for _, column in table.items() if column.dtype.kind == "O"]
    votes = Counter(marks | sum((column.votes for column in columns), Counter[object]()))
    for text in columns:
        distinct = text.as_values(text.choose(votes)) if text.option else text.as_labels()
        table[text.name] = distinct.reindex(range(text.size)).array.take(text.codes)
    if all(table[name].hasnans for name in table):
        table = table.dropna(how="all")
    if table.empty:
        raise ValueError(f"{source.name} has no rows of data.")
    for name, values in table.items():
        starts_whole = values.dtype == float and values.iat[0].is_integer()
        if starts_whole and (values.round().eq(values) & (abs(values) < 2**53)).all():
            table[name] = values.astype("int64")
        elif values.dtype == "boolean" and not values.hasnans:
            table[name] = values.astype(bool)
    return table, source.notes


class Column:
    """A column of text, held as its distinct cells so that each is interpreted only once."""

    def __init__(self, column: pd.Series, source: Source) -> None:
        self.name, self.source, self.note = str(column.name), source, source.notes.append
        is_unique = column.iloc[:10_000].nunique() == 10_000  # then looking for repeats won't pay
        codes, distinct = (np.arange(len(column)), column) if is_unique else column.factorize()
        cells = np.array([normalize("NFC", cell.strip()) for cell in distinct.to_numpy()], object)
        self.codes, self.size, self.is_text = codes, len(cells), self.name in source.options.as_text
        missing = {""} if self.is_text else source.missing(self.name)
        is_gap = np.fromiter(map(missing.__contains__, cells), bool)
        filled = codes[:0] if self.is_text else codes[~is_gap[codes]]
        sample = list(filter(written.kind_of, cells[filled[:: len(filled) // SAMPLE_CELLS + 1]]))
        options = (name for name, test in KINDS.items() if 2 * sum(test(sample)) >= len(sample) > 0)
        self.option, self.votes = next(options, ""), Counter[object]()
        if self.option and source.options.keep_default_na:
            is_gap |= np.fromiter(map(written.PUNCTUATION.fullmatch, cells), bool)
        counts = np.bincount(codes)
        source.note_missing(self.name, Counter(cells[is_gap].repeat(counts[is_gap])))
        self.cells, self.counts = pd.Series(cells, dtype=object)[~is_gap], counts[~is_gap]
        if self.option:
            self.readings = self._read_numbers() if self.option == "decimal" else self._read_dates()
            (a, one), (b, two) = ((way, v.notna().to_numpy()) for way, v in self.readings.items())
            self.is_doubtful = one & two & (self.readings[a] != self.readings[b]).to_numpy()
            self.votes.update({a: self.counts[one & ~two].sum(), b: self.counts[two & ~one].sum()})

    def _read_numbers(self) -> DataFrame:
        """Their plain spellings under each decimal mark, with None for a cell that is odd."""
        numerals = [written.read_numeral(c) or written.Numeral(None, None) for c in self.cells]
        currencies, units = Counter({"": 0}), Counter({"": 0})
        is_marked = any(numeral.currency or numeral.unit for numeral in numerals)
        for numeral, count in zip(numerals, self.counts.tolist(), strict=True):
            if is_marked and not numeral.is_zero:
                currencies[numeral.currency.lower()] += count * bool(numeral.currency)
                units[numeral.unit] += count
        currency, unit = currencies.most_common(1)[0][0], units.most_common(1)[0][0]
        if is_scaled := len({written.MULTIPLES.get(unit) for unit in units} - {None}) > 1:
            self.note(f"In {self.name!r}, k was read as thousands and M as millions.")
        elif unit and not units[""]:
            self.note(f"The numbers in {self.name!r} were read without their unit, {unit!r}.")
        usual = {"", *written.MULTIPLES} if is_scaled else written.spellings_of(unit, units)

        def spell(cell: str, numeral: written.Numeral) -> tuple | list:
            both, power = numeral[:2], written.MULTIPLES.get(numeral.unit, 0)
            if numeral.unit not in usual or numeral.currency.lower() not in ("", currency):
                return both if numeral.is_zero else (None, None)
            if self.source.typed is not None and cell not in self.source.typed:
                return both[0], both[0]  # a stored number has no decimal mark to doubt
            if is_scaled:
                return [plain and f"{Decimal(plain).scaleb(power):f}" for plain in both]
            return (cell, cell) if unit and units[""] else both  # 250k is not 250 beside 300000

        return DataFrame(map(spell, self.cells, numerals), self.cells.index, [".", ","], object)

    def _read_dates(self) -> dict:
        """The cells read day first and read month first, with NaT where a reading is impossible."""
        is_iso = self.cells.iat[0][:4].isdigit() and min(map(len, self.cells.to_numpy())) >= 10
        if is_iso and (dates := _parse(self.cells, "ISO8601")).notna().all():
            return {True: dates, False: dates}

        parts = self.cells.str.extract(f"^{written.DATE.pattern}$", flags=re.IGNORECASE).fillna("")
        # A million time stamps have only a few thousand days among them, so read each day once.
        day_codes, days = pd.factorize(parts["day"].map(str.lower))
        time_codes, times = pd.factorize(parts["time"])
        words = list(map(written.PARTS.findall, days))
        if short := [date for date in words if date and max(map(len, date)) < 4]:
            years = written.full_years([int(date[-1]) for date in short])
            if min(years) < 1969 or max(years) >= 2030 or len(short[0]) == 2:  # as in Jan-20
                self.note(f"In {self.name!r}, the years were read as {min(years)}-{max(years)}.")
            for date, year in zip(short, years, strict=True):
                date[-1] = str(year)
        spelled = pd.Series(map(" ".join, words))
        clock = _parse(pd.Series("2000-01-01 " + times), "mixed") - pd.Timestamp("2000-01-01")
        clock = clock.iloc[time_codes].set_axis(parts.index)
        clear = pd.concat([_parse(spelled, form) for form in written.FORMATS], axis=1).max(axis=1)
        ways = {True: _parse(spelled, "%d %m %Y"), False: _parse(spelled, "%m %d %Y")}
        return {way: clock + dates.fillna(clear).array[day_codes] for way, dates in ways.items()}

    def choose(self, votes: Counter) -> object:
        """The caller decides; or else the column, the other columns, and custom, in that order."""
        option, doubts = self.option, self.counts[self.is_doubtful].sum()
        (usual, needs), (other, against) = self.votes.most_common()
        if (given := getattr(self.source.options, option)) is not None:
            if doubts or against or needs < 2 or given == usual:
                return given
            self.note(f"{self.name!r} has just one reading: {option}={usual!r}.")
        if not doubts:
            return usual
        own, others = proven(self.votes, doubts), proven(votes, doubts) & {usual, other}
        i, cell = next(self.cells[self.is_doubtful].items())
        if own != {"."} and written.PRICE.match(cell) and "," in cell:
            own |= others | {"."}  # by custom, the comma of $250,000 marks thousands
        custom = {"."} & {usual, other} if self.source.separator == "," else set()
        if len(choices := own or others or custom) == 1:
            return choices.pop()
        ways = (f"{values[i]} if you pass {option}={c!r}" for c, values in self.readings.items())
        raise ValueError(f"Column {self.name!r} is ambiguous: {cell!r} is {', or '.join(ways)}.")

    def as_values(self, choice: object) -> pd.Series:
        """Numbers or dates; or, if some cells are odd, text in which the others are respelled."""
        values, are_dates = self.readings[choice], self.option == "dayfirst"
        if odd := list(self.cells[values.isna()].unique()):
            self.note(
                f"{self.name!r} was left as text: among its {'dates' if are_dates else 'numbers'} "
                f"it has {', '.join(map(repr, odd[:3]))}{' and more' if odd[3:] else ''}."
            )
            if 2 * len(odd) > len(values) or (are_dates and not self.votes[not choice]):
                return self.cells.astype("str")
            return values.astype("str").fillna(self.cells)
        if are_dates:
            return values
        # Above 2**53 a float would round away the last digits of, say, an account number.
        values = values.astype(int if all(v.isdigit() and len(v) < 19 for v in values) else float)
        missing = pd.to_numeric([*self.source.missing(self.name)], errors="coerce")
        return values.mask(values.isin(missing))  # -99 also stands for "-99,0 €"

    def as_labels(self) -> pd.Series:
        """Booleans, or text with "Normal", "NORMAL" and "normal." respelled as the commonest."""
        if self.is_text or not 0 < len(self.cells) <= 1000:  # more would be names or free text
            return self.cells.astype("str")
        by_count = self.cells.to_numpy()[np.argsort(-self.counts, kind="stable")]
        commonest = {_key(label): label for label in reversed(by_count)}
        if set(commonest) <= {"true", "false"}:
            return (self.cells.map(_key) == "true").astype("boolean")
        merged = {label: commonest[_key(label)] for label in by_count}
        if changes := sorted(f"{a!r} as {b!r}" for a, b in merged.items() if a != b):
            self.note(f"In {self.name!r}, spellings were merged: {', '.join(changes)}.")
        return self.cells.map(merged).astype("str")


def proven(votes: Counter, doubtful: int) -> set:
    """The readings that enough cells need, to speak for the doubtful ones. A few may be slips."""
    enough = max(1 if doubtful <= 2 else 2, doubtful / 100)
    return {reading for reading, count in votes.items() if count >= enough}


def _key(label: str) -> str:
    plain = " ".join(normalize("NFKC", label).removesuffix(".").split())
    is_ordinary = plain in (plain.lower(), plain.upper(), plain.title(), plain.capitalize())
    # Case carries meaning in short codes and in odd mixtures, such as Aa, mW or AaBb.
    return plain.casefold() if is_ordinary and (len(plain) > 2 or plain.lower() == "no") else label


def _parse(cells: pd.Series, spelling: str) -> pd.Series:
    dates = pd.to_datetime(cells, format=spelling, errors="coerce", utc=True, cache=False)
    return dates.dt.tz_localize(None).dt.as_unit("us")
