"""Deciding whether one column holds numbers or categories, and refusing it if neither."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from helpers._words import count, joined, listing
from helpers._written import which_are_dates, which_are_numbers

_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}
# The origin is fixed, so that new rows are converted in the same way as the fitted ones.
_IN_DAYS = "(dates - pd.Timestamp('2000-01-01')) / pd.Timedelta(days=1)"


def holds_plain_numbers(dtype: object) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "biuf"


def read_column(values: pd.Series | NDArray, what: str) -> NDArray | pd.Categorical:
    """The column's numbers, not copied if they need no converting, or else its categories."""
    if holds_plain_numbers(values.dtype):
        return refuse_rounding(np.asarray(values), what)
    column = pd.Series(values, copy=False)
    kind = infer_dtype(column, skipna=True)
    if kind == "categorical":
        return column.array
    if kind.startswith(("date", "period")):
        raise ValueError(f"Found dates in {what}. Turn them into days first: {_IN_DAYS}.")
    if kind.startswith("timedelta"):
        raise ValueError(f"Found durations in {what}. Divide them by pd.Timedelta(days=1) first.")
    if kind == "complex":
        raise TypeError(f"Found complex numbers in {what}. Give real numbers.")
    if kind in _NUMBERS or (kind != "string" and all(map(_is_number, column.dropna()))):
        refuse_rounding(column.dropna().to_numpy(), what)
        return column.to_numpy(dtype=float, na_value=np.nan)
    text = pd.Categorical(column.astype("str"))
    _refuse_values_as_text(text, what, column.index)
    return text


def refuse_rounding(values: NDArray, what: str) -> NDArray:
    """The values, unless they include a whole number that float64 cannot hold."""
    if values.dtype.kind in "iuO":
        big = values[(values > 2**53) | (values < -(2**53))].astype(object)
        if len(lost := big[big != big.astype(float).astype(object)]):
            raise ValueError(
                f"Found {lost[0]} in {what}, which has more digits than float64 can hold. "
                "Subtract a starting value first, or accept the rounding with .astype(float)."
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


def _refuse_values_as_text(text: pd.Categorical, what: str, labels: pd.Index) -> None:
    levels, filled = [*text.categories.tolist(), ""], text.codes >= 0  # a missing cell is -1
    readable = pd.notna(pd.to_numeric(levels, errors="coerce"))
    verdicts = np.array([which_are_dates(levels), which_are_numbers(levels), readable], bool)
    dates, numeric, plain = verdicts[:, text.codes]
    if dates.sum() > filled.sum() / 2:
        raise ValueError(
            f"Found dates stored as text in {what}. Convert them with read_table or "
            f"pd.to_datetime, then into days: {_IN_DAYS}."
        )
    if numeric.sum() < max(filled.sum() / 2, 1):
        return
    odd = np.flatnonzero(filled & ~(plain if plain.sum() > filled.sum() / 2 else numeric))
    if len(odd) == 0:
        raise ValueError(
            f"Found numbers stored as text in {what}, such as {text[numeric.argmax()]!r}. Convert "
            "them with read_table or pd.to_numeric, or with .astype('category') if they are labels."
        )
    cells = [f"{listing([text[i]])} at row {listing(labels[[i]])}" for i in odd[:5]]
    raise ValueError(
        f"Found mostly numbers in {what}, but {count(len(odd), 'cell')} of other text: "
        f"{joined(cells, len(odd))}. Correct or drop those, then convert it with pd.to_numeric."
    )
