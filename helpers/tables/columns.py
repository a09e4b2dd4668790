"""Which columns are numbers, which are dates and which are text.

A cell such as 1.500 or 01/02/2024 can be read in two ways. The rest of its column decides, or
else the caller's option, or else the other columns. If none of them does, we stop and ask.
"""

import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import pandas as pd

from helpers.tables.cells import MISSING
from helpers.tables.dates import DATE, proven_orders, read_dates
from helpers.tables.files import Source
from helpers.tables.labels import unify_spellings
from helpers.tables.numerals import Numeral, is_currency, read_numeral

SAMPLE_CELLS = 997  # spread evenly down a column, they decide what kind it is
Choice = TypeVar("Choice")


class Column:
    """A column of text, held as its distinct cells so that each is interpreted only once."""

    def __init__(self, column: pd.Series) -> None:
        self.name = str(column.name)
        if column.iloc[:: len(column) // SAMPLE_CELLS + 1].is_unique and not column.hasnans:
            # With so few repeats, looking for them would cost more than it saves.
            self.codes, distinct = np.arange(len(column)), column.to_numpy()
        else:
            self.codes, distinct = pd.factorize(column.to_numpy())
        tidy = [unicodedata.normalize("NFC", cell.strip()) for cell in distinct]
        self.size = len(tidy)
        self.cells = pd.Series(tidy, dtype=object)
        if not MISSING.isdisjoint(tidy):
            self.cells = self.cells[~self.cells.isin(MISSING)]
        present = self.codes[self.codes >= 0]
        spread = (tidy[code] for code in present[:: len(present) // SAMPLE_CELLS + 1])
        self.sample = [cell for cell in spread if cell not in MISSING]

    def is_mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.sample) >= len(self.sample)

    def expand(self, values: pd.Series) -> pd.api.extensions.ExtensionArray:
        """The whole column, given a value for each distinct cell."""
        return values.reindex(range(self.size)).array.take(self.codes, allow_fill=True)


def convert_columns(
    cells: pd.DataFrame, source: Source, marks: set[str], decimal: str | None, dayfirst: bool | None
) -> tuple[pd.DataFrame, list[str]]:
    """The table with each column in its proper type and without empty rows, and notes on it."""
    columns = [Column(cells[name]) for name in cells if cells[name].dtype.kind not in "if"]
    numbers = {c: _numerals(c) for c in columns if c.is_mostly(read_numeral)}
    dates = {
        c: read_dates(c.cells) for c in columns if c not in numbers and c.is_mostly(DATE.fullmatch)
    }
    # A workbook's stored numbers have no decimal mark, so they say nothing about its text.
    marks = set() if source.from_workbook else marks.union(*map(_proven_marks, numbers.values()))
    orders = set().union(*(proven_orders(*readings) for readings in dates.values()))

    table = cells.copy(deep=False)
    notes: list[str] = []
    for column in columns:
        if column in numbers:
            values = _as_numbers(column, numbers[column], decimal, marks, source.separator, notes)
        elif column in dates:
            values = _as_dates(column, *dates[column], dayfirst, orders, notes)
        else:
            values = unify_spellings(column.name, column.cells, column.codes, notes).astype("str")
        table[column.name] = column.expand(values)

    if all(table[name].hasnans for name in table):
        table = table.dropna(how="all")
    if table.empty:
        raise ValueError(f"{source.name} has no rows of data.")
    for name in table:
        if _holds_whole_numbers(table[name]):
            table[name] = table[name].astype("int64")
    return table, notes


def _numerals(column: Column) -> dict[str, Numeral]:
    return {cell: numeral for cell in column.cells if (numeral := read_numeral(cell))}


def _proven_marks(numerals: dict[str, Numeral]) -> set[str]:
    return {mark for numeral in numerals.values() if (mark := numeral.mark)}


def _as_numbers(
    column: Column,
    numerals: dict[str, Numeral],
    decimal: str | None,
    other_marks: set[str],
    separator: str,
    notes: list[str],
) -> pd.Series:
    """Floats; or, if some cells are not numbers, text in which the numbers are spelled plainly."""
    unit = _shared_unit(column, numerals)
    numerals = {cell: numeral for cell, numeral in numerals.items() if numeral.unit in ("", unit)}
    if not numerals and not column.cells.empty:
        return column.cells.astype("str")
    if unit and not is_currency(unit):
        notes.append(f"The numbers in {column.name!r} were read without their unit, {unit!r}.")

    mark = None
    if doubtful := next((cell for cell, n in numerals.items() if n.is_ambiguous), None):
        # By custom, the comma of $250,000 marks thousands, as does one in a comma-separated file.
        is_priced = is_currency(unit) and doubtful.lstrip("-+(").startswith(unit)
        if "," in doubtful and (is_priced or (separator == "," and not other_marks)):
            other_marks = other_marks | {"."}
        mark = _settle(_proven_marks(numerals), decimal, other_marks)
        if mark is None:
            numeral = numerals[doubtful]
            raise ValueError(
                f"Column {column.name!r} is ambiguous: {doubtful!r} is "
                f'{float(numeral.plain(".")):g} with decimal="." and '
                f'{float(numeral.plain(",")):g} with decimal=",". Pass one of them to read_table.'
            )

    plain = [numerals[cell].plain(mark) if cell in numerals else cell for cell in column.cells]
    values = pd.Series(plain, index=column.cells.index, dtype=object)
    if words := [cell for cell in column.cells if cell not in numerals]:
        notes.append(_left_as_text(column, words, "numbers"))
        return values.astype("str")
    # Above 2**53 a float would round away the last digits of, say, an account number.
    if all(cell.isdigit() and len(cell) < 19 for cell in plain) and plain:
        return values.astype("int64")
    return values.astype(float)


def _shared_unit(column: Column, numerals: dict[str, Numeral]) -> str:
    """The unit that can be left off. Numbers in any other unit stay text."""
    units = Counter(numeral.unit for numeral in numerals.values() if numeral.unit)
    unit = max(units, key=units.__getitem__, default="")
    if is_currency(unit):
        return unit
    # Beside a bare 300000, dropping the k of 250k would change its meaning.
    has_bare = any(not n.unit and float(n.plain(".")) != 0 for n in numerals.values())
    is_usual = column.is_mostly(lambda cell: cell in numerals and numerals[cell].unit in ("", unit))
    return unit if is_usual and not has_bare else ""


def _as_dates(
    column: Column,
    day_first: pd.Series,
    month_first: pd.Series,
    dayfirst: bool | None,
    other_orders: set[bool],
    notes: list[str],
) -> pd.Series:
    """Dates; or, if some cells are not dates, the text as it was written."""
    words = column.cells[day_first.isna() & month_first.isna()]
    if not words.empty:
        notes.append(_left_as_text(column, list(words), "dates"))
        return column.cells.astype("str")
    order = _settle(proven_orders(day_first, month_first), dayfirst, other_orders)
    doubtful = column.cells[day_first.notna() & month_first.notna() & (day_first != month_first)]
    if order is None and not doubtful.empty:
        raise ValueError(
            f"Column {column.name!r} is ambiguous: {doubtful.iloc[0]!r} may start with the day or "
            "with the month. Pass dayfirst=True or dayfirst=False to read_table."
        )
    return day_first.fillna(month_first) if order else month_first.fillna(day_first)


def _settle(own: set[Choice], option: Choice | None, others: set[Choice]) -> Choice | None:
    """The first of the three that allows exactly one reading."""
    for choices in (own, set() if option is None else {option}, own | others):
        if len(choices) == 1:
            return next(iter(choices))
    return None


def _left_as_text(column: Column, words: list[str], kind: str) -> str:
    shown = ", ".join(map(repr, words[:3])) + (" and more" if len(words) > 3 else "")
    return f"{column.name!r} was left as text: among its {kind} it has {shown}."


def _holds_whole_numbers(column: pd.Series) -> bool:
    if column.dtype.kind != "f" or not column.iloc[0].is_integer():
        return False
    values = column.to_numpy()
    return bool(np.all((values == np.floor(values)) & (np.abs(values) < 2**53)))
