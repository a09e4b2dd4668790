"""Checking the input: taking it in whatever form it comes, and lining up its rows."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers._arrays import Vector
from helpers._words import count, listing
from helpers.regression.kinds import holds_plain_numbers, read_column, refuse_gaps, refuse_rounding


class Schema(NamedTuple):
    """What a model remembers about its features."""

    names: list[str]
    named: bool  # False if the names are our own: x1, x2, ...
    levels: dict[str, list]  # of each categorical feature: as declared, or else sorted


class Features(NamedTuple):
    """The features once checked. An array of numbers stays whole, under its first name."""

    schema: Schema
    columns: dict[str, NDArray | pd.Categorical]
    labels: pd.Index  # what to call the rows
    own_labels: pd.Index | None  # the same, if they came from pandas


def check_sample(
    features: Any, target: Any, weights: Any = None, *, like: Schema | None = None
) -> tuple[Features, NDArray, Vector | None]:
    """Features, target and weights, row for row, without the rows whose weight is zero."""
    values, names, index = _as_table(features)
    by_target = index is None and isinstance(target, pd.Series | pd.DataFrame)
    by_label = target.index if by_target else index
    y = as_vector(target, "the target", len(values), by_label)
    w = None if weights is None else as_weights(weights, len(values), by_label)
    if w is not None and not w.all():
        values, y, w = pd.DataFrame(values)[w > 0], y[w > 0], w[w > 0]
        index = values.index
    if like and like.named and (extra := [name for name in names or [] if name not in like.names]):
        raise ValueError(
            f"Found {listing(extra)}, which the first chunk lacks. Give every chunk the same "
            "columns, and leave categories as text: fit_chunks makes the dummy columns itself."
        )
    if like:
        values, names = _select(values, names, like), like.names
    return _read(values, names, index, categorical={}), y, w


def check_new_rows(features: Any, like: Schema) -> Features:
    """A model's features, from a table that may hold more, or from the values of one row."""
    by_name = isinstance(features, pd.Series) and features.index.dtype.kind == "O"
    if by_name and features.index.isin(like.names).any():
        features = pd.DataFrame([features.to_dict()], index=[features.name or 0])
    values, names, index = _as_table(features)
    if names is None and len(values) == len(like.names) > 1 and np.ndim(features) == 1:
        values, names, index = _as_table([features])
    return _read(_select(values, names, like), like.names, index, categorical=like.levels)


def as_vector(values: Any, what: str, n: int, index: pd.Index | None) -> NDArray:
    """One number for each of n rows, matched by label if both sides have labels."""
    if not isinstance(values, pd.Series | pd.DataFrame):
        values = np.atleast_1d(_as_array(values, what))
    if values.ndim == 2 and values.shape[1] == 1:
        values = values.iloc[:, 0] if isinstance(values, pd.DataFrame) else values[:, 0]
    if values.ndim != 1:
        raise ValueError(f"Found shape {values.shape} for {what}. Give a single column.")
    if len(values) != n:
        raise ValueError(
            f"Found {count(len(values), 'value')} in {what} but {count(n, 'row')} in the features. "
            "Take both from the same rows."
        )
    if isinstance(values, pd.Series) and index is not None and not values.index.equals(index):
        values = _align(values, what, index)
    numbers = read_column(values, what)
    if isinstance(numbers, pd.Categorical):
        raise ValueError(
            f"Found text or categories in {what} ({listing(numbers.categories)}), "
            "where numbers are needed. Choose another column, or convert this one with .map()."
        )
    return numbers


def as_weights(weights: Any, n: int, index: pd.Index | None) -> Vector:
    """One weight per row, finite and not negative. A single number serves for every row."""
    weights = np.full(n, weights) if isinstance(weights, Real) else weights
    w = as_vector(weights, "the weights", n, index).astype(float, copy=False)
    labels = pd.RangeIndex(n) if index is None else index
    refuse_gaps(~np.isfinite(w), "the weights", labels)
    if (w < 0).any():
        raise ValueError(
            f"Found {count((w < 0).sum(), 'negative weight')}, at row {listing(labels[w < 0])}. "
            "A weight is 1 / variance, so it must be positive, or 0 to leave a row out (lesson 12)."
        )
    return w


def refuse_repeats(names: list[str]) -> None:
    if repeated := [name for name, times in Counter(names).items() if times > 1]:
        raise ValueError(f"More than one column is called {listing(repeated)}. Rename or drop one.")


def _as_table(features: Any) -> tuple[pd.DataFrame | NDArray, list[str] | None, pd.Index | None]:
    """The values, with their column names and pandas row labels if they have any."""
    labelled = isinstance(features, pd.Series | pd.DataFrame)
    if isinstance(features, pd.Series | pd.Categorical | pd.Index):  # NumPy would forget categories
        names = [str(features.name)] if labelled and features.name is not None else None
        return pd.Series(features).to_frame(), names, features.index if labelled else None
    if not isinstance(features, pd.DataFrame | np.ndarray | list | Mapping):
        features = _from_another_library(features)
    if isinstance(features, Mapping):
        labelled = any(isinstance(value, pd.Series) for value in features.values())
        one_row = all(np.ndim(value) == 0 for value in features.values())
        features = pd.DataFrame([dict(features)] if one_row else dict(features), copy=False)
    elif (isinstance(features, list | tuple) and features and isinstance(features[0], Mapping)) or (
        isinstance(features, np.ndarray) and features.dtype.names
    ):
        features = pd.DataFrame(features)
    if isinstance(features, pd.DataFrame):
        names = [str(label) for label in features.columns.tolist()]
        return features, names, features.index if labelled else None

    array = _as_array(features, "the features")
    if array.ndim > 2:
        raise ValueError(f"The features have shape {array.shape}. Give a table of rows.")
    return array if array.ndim == 2 else array.reshape(-1, 1), None, None


def _from_another_library(features: Any) -> Any:
    """A polars or Arrow table as a dict of columns. Anything else comes back as it is."""
    import narwhals as nw  # pandas and NumPy do not need it

    if type(features).__name__ == "RecordBatch":  # one chunk of an Arrow table
        features = nw.from_arrow(features, backend="pyarrow")
    table = nw.from_native(features, pass_through=True, allow_series=True)
    if isinstance(table, nw.Series) and table.name:
        table = table.to_frame()
    if not isinstance(table, nw.DataFrame):
        return features
    columns = {column.name: column.to_numpy() for column in table.iter_columns()}
    for name, kind in table.schema.items():
        if kind in (nw.Categorical, nw.Enum):
            columns[name] = pd.Categorical(table[name].to_list(), getattr(kind, "categories", None))
    return columns


def _as_array(values: Any, what: str) -> NDArray:
    if np.ma.isMaskedArray(values):  # np.asarray would uncover the hidden values
        return np.where(np.ma.getmaskarray(values), np.nan, values.data)
    if isinstance(values, str):
        raise ValueError(
            f"Found the text {listing([values])} for {what}. Give the values themselves, "
            "such as table['area'], not a column's name."
        )
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {what} differ in length. Make them equal.") from None
    if array.ndim == 0 and not holds_plain_numbers(array.dtype):
        raise TypeError(f"Found a {type(values).__name__} for {what}. Give a list, array or table.")
    # NumPy turns every number in a list into text if any one entry is text.
    return np.array(values, dtype=object) if array.dtype.kind in "US" else array


def _align(values: pd.Series, what: str, index: pd.Index) -> pd.Series:
    if not (index.is_unique and values.index.is_unique):
        raise ValueError(
            f"The row labels of {what} differ from those of the features, and some repeat, so the "
            "rows cannot be matched. Take both from one table, after reset_index(drop=True)."
        )
    positions = values.index.get_indexer(index)
    if (positions < 0).any():
        raise ValueError(
            f"Row {listing(index[positions < 0])} of the features cannot be found in {what}. "
            "Take both from one table, or use .to_numpy() to match rows by position."
        )
    return values.iloc[positions]


def _select(values: Any, names: list[str] | None, like: Schema) -> pd.DataFrame | NDArray:
    """The model's features, in the model's order."""
    wanted = like.names
    if names is not None and (like.named or set(wanted) <= set(names)):
        if absent := [name for name in wanted if name not in names]:
            raise ValueError(
                f"The model needs {listing(absent)}, but was given {listing(names)}. "
                "Give every feature that it was fitted on."
            )
        refuse_repeats([name for name in names if name in wanted])
        return values if names == wanted else values.take([*map(names.index, wanted)], axis=1)
    if like.named and len(wanted) > 1:
        raise ValueError(
            f"The model knows its features by name ({listing(wanted)}), but these have no names, "
            "so a swap would go unnoticed. Give a DataFrame or a dict."
        )
    if values.shape[1] != len(wanted):
        raise ValueError(
            f"The model has {count(len(wanted), 'feature')} but was given "
            f"{count(values.shape[1], 'column')}. Give the columns it was fitted on, in order."
        )
    return values


def _read(values: Any, names: list[str] | None, index: Any, *, categorical: Mapping) -> Features:
    """Each column as numbers or as categories, whichever it holds."""
    named, names = names is not None, names or [f"x{j + 1}" for j in range(values.shape[1])]
    refuse_repeats(names)
    columns: dict[str, Any] = {}
    dtypes = values.dtypes.tolist() if isinstance(values, pd.DataFrame) else [values.dtype]
    if names and not categorical and all(map(holds_plain_numbers, dtypes)):
        with suppress(ValueError):  # unless it is one sound array, go column by column
            columns = {names[0]: refuse_rounding(np.asarray(values, copy=False), "")}
    if not columns:
        for name, (_, column) in zip(names, pd.DataFrame(values, copy=False).items(), strict=True):
            known = name in categorical  # however much its cells look like numbers
            read = pd.Categorical(column) if known else read_column(column, repr(name))
            columns[name] = read[:, None] if isinstance(read, np.ndarray) else read
    levels = {
        name: column.categories[np.unique(column.codes[column.codes >= 0])].tolist()
        for name, column in columns.items()
        if isinstance(column, pd.Categorical)
    }
    labels = pd.RangeIndex(len(values)) if index is None else index
    return Features(Schema(names, named, levels), columns, labels, index)
