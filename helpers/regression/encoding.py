"""Turning features into the columns of the design matrix, the same way every time (lesson 08)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import psutil
from numpy.typing import NDArray

from helpers._arrays import Vector
from helpers._words import count, listing
from helpers.regression.inputs import Features, Schema, refuse_repeats
from helpers.regression.kinds import refuse_gaps
from helpers.regression.numerics.blocks import Rows


@dataclass(frozen=True)
class Encoding:
    """Which columns of X each feature becomes."""

    schema: Schema
    intercept: bool
    baselines: bool = True  # whether first levels go without a dummy column

    def dummies(self, feature: str) -> list:
        """The levels that get a column. With no intercept, the first feature's all do."""
        levels = self.schema.levels
        has_baseline = self.baselines and (self.intercept or feature != next(iter(levels)))
        return levels[feature][int(has_baseline) :]

    @cached_property
    def keys(self) -> list[tuple]:
        """What each column of X stands for: (), (feature,) or (feature, level)."""
        keys: list[tuple] = [()] if self.intercept else []
        for name in self.schema.names:
            is_category = name in self.schema.levels
            keys += [(name, level) for level in self.dummies(name)] if is_category else [(name,)]
        return keys

    @cached_property
    def names(self) -> list[str]:
        return [("intercept", "{}", "{}[{}]")[len(key)].format(*key) for key in self.keys]

    def check_solvable(self, n_rows: int) -> None:
        """Refuse what is wrong whatever the numbers are."""
        if not isinstance(self.intercept, bool | np.bool_):
            raise TypeError(f"Found intercept={self.intercept!r}. Give True or False.")
        if n_rows == 0:
            raise ValueError("There are no rows to fit. Check any filter, and any weights of 0.")
        for name, levels in self.schema.levels.items():
            if is_identifier(len(levels), n_rows):
                raise ValueError(
                    f"{name!r} has {len(levels)} different values in {n_rows} rows, so it looks "
                    "like an identifier. Leave it out, or group its values (lesson 08)."
                )
            if len(levels) == 1 and not self.dummies(name):
                raise ValueError(f"{name!r} is {listing(levels)} in every row. Drop it.")
        refuse_repeats(self.names)
        if not self.names:
            raise ValueError("There are no features and no intercept. Give at least one of them.")
        if n_rows < len(self.names):
            raise ValueError(
                f"Found {count(n_rows, 'row')} for {len(self.names)} coefficients, too few to "
                "settle them all. Use more rows or fewer features (lesson 17)."
            )

    def encode(self, table: Features, y: NDArray | None = None, w: Vector | None = None) -> Rows:
        """The design matrix, with y beside it if given."""
        n, p = len(table.labels), len(self.keys)
        if self.schema.levels and exceeds_memory(8 * n * p):
            raise ValueError(
                f"With its dummy columns the design matrix has {n:,} rows and {p:,} columns, and "
                f"its {8 * n * p / 1e9:,.1f} GB would not fit in memory. Pass the rows to "
                "fit_chunks a few at a time (lesson 18), or group the rare categories."
            )
        parts = [np.broadcast_to(1.0, (n, 1))] if self.intercept else []
        for name, column in table.columns.items():
            is_category = isinstance(column, pd.Categorical)
            parts.append(self._dummy_columns(name, column, table.labels) if is_category else column)
        return Rows(parts if y is None else [*parts, y[:, None]], self.intercept, w)

    def _dummy_columns(self, name: str, column: pd.Categorical, labels: pd.Index) -> NDArray:
        if name not in self.schema.levels:
            raise ValueError(
                f"{name!r} held numbers before, but now holds text or categories "
                f"({listing(column.categories)}). Convert it to numbers."
            )
        refuse_gaps(column.codes < 0, repr(name), labels)
        levels = self.schema.levels[name]
        position = {level: code for code, level in enumerate(levels)}
        # A number among text was fitted as text.
        found = [position.get(v, position.get(str(v), -1)) for v in column.categories.tolist()]
        codes = np.array(found, np.int32)[column.codes]
        if (codes < 0).any():
            raise ValueError(
                f"{name!r} holds {listing(column[codes < 0].unique())}, which the model never saw; "
                f"it knows {listing(levels)}. Drop those rows, or refit with them (lesson 08)."
            )
        first = len(levels) - len(self.dummies(name))
        return (np.arange(first, len(levels), dtype=np.int32)[:, None] == codes).T


def is_identifier(n_levels: int, n_rows: int) -> bool:
    """Whether every row differs, or there are many levels and under two rows for each."""
    return n_levels == n_rows > 2 or n_levels > max(20, n_rows / 2)


def exceeds_memory(n_bytes: int) -> bool:
    return n_bytes > 1e8 and n_bytes > psutil.virtual_memory().available
