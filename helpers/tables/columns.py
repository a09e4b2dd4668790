"""Which columns are numbers, dates or labels. No single cell overrules its column."""

from collections import Counter
from dataclasses import replace
from unicodedata import normalize

import numpy as np
import pandas as pd
from pandas import DataFrame

from helpers._written import PRICE, PUNCTUATION, kind_of, which_are_dates, which_are_numbers
from helpers.tables.source import Source
from helpers.tables.values import read_dates, read_labels, read_numbers

SAMPLE_CELLS = 499  # spread evenly down a column, they decide what kind it is
KINDS = {"dayfirst": which_are_dates, "decimal": which_are_numbers}


class Column:
    """A column of text, held as its distinct cells so that each is interpreted only once."""

    def __init__(self, column: pd.Series, source: Source) -> None:
        self.name, self.source = str(column.name), source
        self.codes, distinct = pd.factorize(column)
        cells = pd.Series([normalize("NFC", c.strip()) for c in distinct.to_numpy()], dtype=object)
        self.counts = pd.Series(np.bincount(self.codes))
        self.is_text = self.name in source.options.as_text
        is_gap = cells.isin({""} if self.is_text else source.options.missing(self.name))
        filled = self.codes[~is_gap.to_numpy()[self.codes]]
        spread = cells.iloc[filled[:: len(filled) // SAMPLE_CELLS + 1]]
        sample = [] if self.is_text else list(filter(kind_of, spread))
        # A column of values has two readings, between which an option chooses.
        options = (name for name, test in KINDS.items() if 2 * sum(test(sample)) >= len(sample) > 0)
        self.option, self.votes = next(options, ""), Counter[object]()
        if self.option and source.options.keep_default_na:
            is_gap |= cells.isin(list(filter(PUNCTUATION.fullmatch, cells)))
        note_missing(self.name, self.counts[is_gap].groupby(cells[is_gap]).sum(), source)
        self.cells, counts = cells[~is_gap], self.counts[~is_gap]
        if self.option:
            read = read_numbers if self.option == "decimal" else read_dates
            self.readings = read(self.name, self.cells, counts, source)
            (a, one), (b, two) = ((choice, v.notna()) for choice, v in self.readings.items())
            self.doubtful = self.cells[one & two & (self.readings[a] != self.readings[b])]
            self.votes.update({a: counts[one & ~two].sum(), b: counts[two & ~one].sum()})

    def convert(self, votes: Counter) -> pd.api.extensions.ExtensionArray:
        """The whole column in its proper type, given what the cells of all columns need."""
        values = self._as_values(self._choose(votes)) if self.option else self.cells.astype("str")
        if not (self.option or self.is_text):
            values = read_labels(self.name, values, self.counts, self.source)
        return values.reindex(self.counts.index).array.take(self.codes)

    def _choose(self, votes: Counter) -> object:
        """The caller decides; or else the column, the other columns, and custom, in that order."""
        option, doubts = self.option, self.counts[self.doubtful.index].sum()
        given = getattr(self.source.options, option)
        (usual, needs), (other, against) = self.votes.most_common()
        if given is not None:
            if doubts or against or needs < 2 or given == usual:
                return given
            self.source.notes.append(f"{self.name!r} has just one reading: {option}={usual!r}.")
        if not doubts:
            return usual
        own, others = proven(self.votes, doubts), proven(votes, doubts) & {usual, other}
        i, cell = next(self.doubtful.items())
        if own != {"."} and PRICE.match(cell) and "," in cell:
            own |= others | {"."}  # by custom, the comma of $250,000 marks thousands
        custom = {"."} & {usual, other} if self.source.separator == "," else set()
        if len(choices := own or others or custom) == 1:
            return choices.pop()
        ways = (f"{values[i]} if you pass {option}={c!r}" for c, values in self.readings.items())
        raise ValueError(f"Column {self.name!r} is ambiguous: {cell!r} is {', or '.join(ways)}.")

    def _as_values(self, choice: object) -> pd.Series:
        """Numbers or dates; or, if some cells are odd, text in which the others are respelled."""
        values, are_dates = self.readings[choice], self.option == "dayfirst"
        if odd := list(self.cells[values.isna()]):
            self.source.notes.append(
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
        missing = pd.to_numeric([*self.source.options.missing(self.name)], errors="coerce")
        return values.mask(values.isin(missing))  # -99 also stands for "-99,0 €"


def convert_columns(cells: DataFrame, marks: Counter, source: Source) -> tuple[DataFrame, list]:
    """The table with each column in its proper type and without empty rows, and notes on it."""
    if unknown := set(source.options.as_text) - set(cells):
        raise ValueError(f"as_text has {unknown.pop()!r}, but the columns are {list(cells)}.")
    table, source = cells.copy(deep=False), replace(source, notes=[])
    columns = [Column(table[name], source) for name in table if table[name].dtype.kind == "O"]
    votes = Counter(marks | sum((column.votes for column in columns), Counter[object]()))
    for column in columns:
        table[column.name] = column.convert(votes)
    if all(table[name].hasnans for name in table):
        table = table.dropna(how="all")
    if table.empty:
        raise ValueError(f"{source.name} has no rows of data.")
    for name, numbers in table.select_dtypes(float).items():
        if numbers.iloc[0].is_integer() and ((numbers % 1 == 0) & (numbers.abs() < 2**53)).all():
            table[name] = numbers.astype("int64")
    for name in table.select_dtypes("boolean").dropna(axis="columns"):
        table[name] = table[name].astype(bool)
    return table, source.notes


def proven(votes: Counter, doubtful: int) -> set:
    """The readings that enough cells need, to speak for the doubtful ones. A few may be slips."""
    enough = max(1 if doubtful <= 2 else 2, doubtful / 100)
    return {reading for reading, count in votes.items() if count >= enough}


def note_missing(name: str, counts: pd.Series, source: Source) -> None:
    if cells := ", ".join(f"{n} × {c!r}" for c, n in counts.items() if c and not kind_of(c)):
        source.notes.append(f"In {name!r}, read as missing: {cells}.")
