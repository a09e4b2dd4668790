"""Deciding whether one column holds numbers or categories, and refusing it if neither."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

_UNIT = r"(?:[A-Z]{0,3}[$€£¥₹₩₽¢%]|USD|EUR|GBP|CHF)?"
_DIGITS = r"[.,]?\d(?:[\d.,'’\s]*\d)?\.?(?:[eE][-+]?\d+)?"
_NUMBER = re.compile(rf"[-+−(]?{_UNIT}\s*[-+−]?{_DIGITS}\s*{_UNIT}\)?")
_DATE = re.compile(r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2})(?:[ T]\d.*)?")

# What pandas' infer_dtype calls them.
_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}
_DATES = {"datetime64", "datetime", "date", "period"}
_DURATIONS = {"timedelta64", "timedelta"}

# The origin is fixed, so that new rows are converted in the same way as the fitted ones.
_IN_DAYS = "(dates - pd.Timestamp('2000-01-01')) / pd.Timedelta(days=1)"


def holds_plain_numbers(dtype: object) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "biuf"


def read_column(column: pd.Series, what: str) -> NDArray | pd.Categorical:
    """The column's numbers, not copied if they need no converting, or else its categories."""
    if holds_plain_numbers(column.dtype):
        return column.to_numpy()
    kind = infer_dtype(column, skipna=True)
    if kind == "categorical":
        return column.array
    if kind in _DATES:
        raise ValueError(f"Found dates in {what}. Turn them into days first: {_IN_DAYS}.")
    if kind in _DURATIONS:
        raise ValueError(
            f"Found durations in {what}. Turn them into days first: "
            "durations / pd.Timedelta(days=1)."
        )
    if kind == "complex":
        raise TypeError(f"Found complex numbers in {what}. Give real numbers.")
    if kind in _NUMBERS or (kind != "string" and all(map(_is_number, column.dropna()))):
        return column.to_numpy(dtype=float, na_value=np.nan)
    text = pd.Categorical(column.astype("str"))
    _refuse_numbers_as_text(text, what, column.index)
    return text


def as_numbers(column: pd.Series, what: str) -> NDArray:
    """The numbers in a column that must not hold categories."""
    values = read_column(column, what)
    if isinstance(values, pd.Categorical):
        raise ValueError(
            f"Found text or categories in {what} ({listing(values.categories)}), "
            "where numbers are needed. Choose another column, or convert this one with .map()."
        )
    return values


def refuse_gaps(is_gap: NDArray, what: str, labels: pd.Index) -> None:
    if is_gap.any():
        raise ValueError(
            f"Found {count(is_gap.sum(), 'missing or infinite value')} in {what}, "
            f"at row {listing(labels[is_gap])}. Drop those rows on purpose, or fill them in."
        )


def _is_number(cell: object) -> bool:
    return hasattr(cell, "__float__") and not isinstance(cell, str | np.ndarray)


def _refuse_numbers_as_text(text: pd.Categorical, what: str, labels: pd.Index) -> None:
    levels = [level.strip() for level in text.categories.tolist()]
    filled = text.codes >= 0

    def cells_like(pattern: re.Pattern[str]) -> NDArray:
        matches = [pattern.fullmatch(level) is not None for level in levels]
        return np.array([*matches, False])[text.codes]  # the code of a missing cell is -1

    if cells_like(_DATE).sum() > filled.sum() / 2:
        raise ValueError(
            f"Found dates stored as text in {what}. Convert them with dates = pd.to_datetime(...), "
            f"then into days: {_IN_DAYS}."
        )
    numeric = cells_like(_NUMBER)
    if numeric.sum() < max(filled.sum() / 2, 1):
        return
    plain = np.append(pd.notna(pd.to_numeric(levels, errors="coerce")), False)[text.codes]
    if plain.sum() > filled.sum() / 2:  # then a cell such as 12..5 is the one to blame
        numeric = plain
    odd = np.flatnonzero(filled & ~numeric)
    if len(odd) == 0:
        raise ValueError(
            f"Found numbers stored as text in {what}, such as {text[numeric.argmax()]!r}. "
            "Convert them with pd.to_numeric, or with .astype('category') if they are labels."
        )
    cells = [
        f"{_shown(text[i])} at row {_shown(label)}"
        for i, label in zip(odd[:5], labels[odd[:5]].tolist(), strict=True)
    ]
    raise ValueError(
        f"Found mostly numbers in {what}, but {count(len(odd), 'cell')} of other text: "
        f"{joined(cells, len(odd))}. Correct or drop those, then convert it with pd.to_numeric."
    )


def count(n: int, noun: str) -> str:
    """'1 row', '2 rows'."""
    return f"{n} {noun}{'' if n == 1 else 's'}"


def listing(values: Sequence | pd.Index, most: int = 5) -> str:
    """The first few values as a phrase: 'a', 'b' and 3 more."""
    return joined([_shown(value) for value in list(values[:most])], len(values))


def _shown(value: object) -> str:
    if isinstance(value, str):
        return repr(value if len(value) <= 60 else f"{value[:57]}...")
    return str(value)


def joined(words: list[str], total: int) -> str:
    """The words as a phrase, which counts the rest if there are `total` in all."""
    if total > len(words):
        words = [*words, f"{total - len(words)} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
