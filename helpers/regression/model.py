"""The fitted model. It keeps p x p summaries, never the data."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.linalg import norm
from scipy.special import stdtr, stdtrit

from helpers._arrays import Vector
from helpers.regression.columns import count
from helpers.regression.encoding import Encoding, read_columns
from helpers.regression.inputs import Table, as_vector, as_weights
from helpers.regression.numerics.rows import Rows
from helpers.regression.numerics.solution import OutOfRange, Solution
from helpers.regression.refusals import refuse_missing
from helpers.regression.summary import Summary, summarise

NEARLY_REDUNDANT = 1000  # times the variance that a coefficient would have with unrelated columns


class Model:
    """What `fit` and `fit_chunks` return."""

    def __init__(self, encoding: Encoding, solution: Solution, *, weighted: bool) -> None:
        self._encoding, self._solution = encoding, solution
        self._theta = solution.in_original_units(solution.theta)
        kept = solution.theta != 0
        if not np.isfinite(self._theta).all() or (abs(self._theta[kept]) < 1e-308).any():
            raise OutOfRange
        self.intercept = encoding.intercept
        self.weighted = weighted
        self.n_rows = solution.triangle.n_rows
        self.degrees_of_freedom = self.n_rows - len(self._theta)
        self.condition_number = solution.condition_number  # of the centred, scaled columns

    def __repr__(self) -> str:
        return f"<Model: {count(len(self._theta), 'coefficient')}, {count(self.n_rows, 'row')}>"

    @property
    def coefficients(self) -> pd.Series:
        """θ by name, with "intercept" first."""
        return self._by_name(self._theta, "coefficient")

    @property
    def residual_std(self) -> float:
        """The estimated standard deviation of the noise, in a row of weight 1."""
        return float(self._noise * self._solution.units[-1])

    @property
    def r_squared(self) -> float:
        """The share of the target's variation explained: about its mean, or 0 with no intercept."""
        total = self._solution.spreads[-1]
        return float(max(1 - (self._solution.residual_length / total) ** 2, 0) if total else np.nan)

    @property
    def standard_errors(self) -> pd.Series:
        """The noise times the square roots of the diagonal of (XᵀX)⁻¹ (lesson 09)."""
        errors = self._solution.in_original_units(self._noise * norm(self._solution.T, axis=1))
        return self._by_name(errors, "standard error")

    @property
    def t_values(self) -> pd.Series:
        """How many standard errors each coefficient lies from 0; NaN if the fit is exact."""
        errors = self.standard_errors
        return (self.coefficients / errors.where(errors > 0)).rename("t")

    @property
    def p_values(self) -> pd.Series:
        """The chance of a t at least this far from 0, either way, if the coefficient were 0."""
        t = self.t_values.to_numpy()
        return self._by_name(2 * stdtr(self.degrees_of_freedom, -abs(t)), "p")

    @property
    def nearly_redundant(self) -> list[str]:
        """The columns of which the others explain more than 99.9%."""
        inflation = (self._solution.spreads[:-1] * norm(self._solution.T, axis=1)) ** 2
        return [self._encoding.names[j] for j in np.flatnonzero(inflation > NEARLY_REDUNDANT)]

    def predict(self, features: Any) -> pd.Series | Vector:
        """Xθ for a table, or for a dict of one row's values. Columns are matched by name."""
        table, X = self._design(features)
        return _like(table, self._predict(X), "prediction")

    def residuals(self, features: Any, target: Any) -> pd.Series | Vector:
        """y - Xθ in the units of the target, whatever the weights were."""
        table, X = self._design(features)
        y = as_vector(target, "the target", len(table), table.index)
        refuse_missing(Rows([*X.parts, y[:, None]], X.intercept), self._encoding, table)
        r = (y - self._solution.triangle.shift[-1]) - self._solution.fitted_above_shift(X)
        return _like(table, r, "residual")

    def leverage(self, features: Any, *, weights: Any = None) -> pd.Series | Vector:
        """w xᵀ(XᵀWX)⁻¹x for each row: on the fitted rows, the diagonal of the hat matrix."""
        table, X = self._design(features)
        w = self._weights(weights, table)
        return _like(table, w * self._solution.variance_factors(X), "leverage")

    def confidence_intervals(self, *, level: float = 0.95) -> pd.DataFrame:
        """The `lower` and `upper` limit of each coefficient."""
        margin = self._critical_t(level) * self.standard_errors.to_numpy()
        return _intervals(self._theta, margin, self._encoding.names)

    def prediction_intervals(
        self, features: Any, *, level: float = 0.95, weights: Any = None
    ) -> pd.DataFrame:
        """The `lower` and `upper` limit of a new observation at each row."""
        table, X = self._design(features)
        with np.errstate(divide="ignore"):  # a weight of 0 means unlimited noise
            variance = 1 / self._weights(weights, table) + self._solution.variance_factors(X)
        margin = self._critical_t(level) * self.residual_std * np.sqrt(variance)
        return _intervals(self._predict(X), margin, table.index)

    def summary(self) -> Summary:
        """A report to display in a notebook, or to print."""
        return summarise(self, self._encoding.baseline_levels)

    @property
    def _noise(self) -> float:
        spare = self.degrees_of_freedom
        return self._solution.residual_length / spare**0.5 if spare else np.nan

    def _by_name(self, values: Vector, name: str) -> pd.Series:
        return pd.Series(values, index=self._encoding.names, name=name, copy=True)

    def _design(self, features: Any) -> tuple[Table, Rows]:
        table = self._encoding.select(self._encoding.as_table(features))
        parts = self._encoding.encode(read_columns(table, self._encoding), table.labels)
        X = Rows(parts, self.intercept)
        refuse_missing(X, self._encoding, table)
        return table, X

    def _predict(self, X: Rows) -> Vector:
        return self._solution.triangle.shift[-1] + self._solution.fitted_above_shift(X)

    def _weights(self, weights: Any, table: Table) -> Vector:
        if weights is None and self.weighted:
            raise ValueError(
                "The model was fitted with weights, so the answer depends on each row's weight. "
                "Pass weights=..., on the same scale as in the fit (lesson 13)."
            )
        return as_weights(1.0 if weights is None else weights, len(table), table.index)

    def _critical_t(self, level: float) -> float:
        if not 0 < level < 1:
            raise ValueError(f"Found level={level}. Give a number between 0 and 1, such as 0.95.")
        return -stdtrit(self.degrees_of_freedom, (1 - level) / 2)


def _like(table: Table, values: Vector, name: str) -> pd.Series | Vector:
    return values if table.index is None else pd.Series(values, table.index, name=name, copy=False)


def _intervals(centre: Vector, margin: Vector, index: pd.Index | list[str] | None) -> pd.DataFrame:
    return pd.DataFrame({"lower": centre - margin, "upper": centre + margin}, index=index)
