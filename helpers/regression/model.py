"""The fitted model. It keeps p x p summaries, never the data."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.linalg import norm
from scipy.special import fdtrc, stdtr, stdtrit

from helpers._arrays import Matrix, Vector
from helpers._words import count, listing
from helpers.regression.encoding import Encoding
from helpers.regression.inputs import Features, as_vector, as_weights, check_new_rows
from helpers.regression.kinds import refuse_gaps
from helpers.regression.numerics.solution import OutOfRange, Solution
from helpers.regression.refusals import failures_explained
from helpers.regression.summary import Summary, rounded

NEARLY_REDUNDANT = 1000  # times the variance that a coefficient would have with unrelated columns


class Model:
    """What `fit` and `fit_chunks` return."""

    def __init__(
        self, encoding: Encoding, solution: Solution, *, weighted: bool, robust: tuple | None = None
    ) -> None:
        self._encoding, self._solution = encoding, solution
        self._theta = solution.in_original_units(solution.theta)
        kept = solution.theta != 0
        if not np.isfinite(self._theta).all() or (abs(self._theta[kept]) < 1e-308).any():
            raise OutOfRange
        # θ = TQᵀy, so its covariance is s²TMTᵀ, where s²M is the covariance of Qᵀy.
        self._M, self._n_alone = robust or (np.eye(len(kept)), 0)
        self._spreads = norm(solution.R[int(encoding.intercept) :], axis=0)  # centred lengths
        self.errors = "robust" if robust else "classical"
        self.intercept, self.weighted = encoding.intercept, weighted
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
        return float(self._solution.noise * self._solution.units[-1])

    @property
    def r_squared(self) -> float:
        """The share of the target's variation explained: about its mean, or 0 with no intercept."""
        total = self._spreads[-1]
        return float(max(1 - (self._solution.residual_length / total) ** 2, 0) if total else np.nan)

    @property
    def covariance(self) -> pd.DataFrame:
        """The covariance of the coefficients: s²(XᵀX)⁻¹, or HC3 if the errors are robust."""
        G = self._solution.in_original_units(self._solution.noise * self._solution.T.T)
        V = G.T @ self._M @ G
        return pd.DataFrame((V + V.T) / 2, self._encoding.names, self._encoding.names)

    @property
    def standard_errors(self) -> pd.Series:
        """The square roots of the diagonal of `covariance` (lesson 11)."""
        T = self._solution.T
        errors = self._solution.noise * np.sqrt(np.maximum(np.vecdot(T @ self._M, T), 0))
        return self._by_name(self._solution.in_original_units(errors), "standard error")

    @property
    def t_values(self) -> pd.Series:
        """How many standard errors each coefficient lies from 0; NaN if the fit is exact."""
        errors = self.standard_errors.to_numpy()
        return self._by_name(self._theta / np.where(errors > 0, errors, np.nan), "t")

    @property
    def p_values(self) -> pd.Series:
        """The chance of a t at least this far from 0, either way, if the coefficient were 0."""
        return self._by_name(2 * stdtr(self.degrees_of_freedom, -abs(self.t_values)), "p")

    @property
    def nearly_redundant(self) -> list[str]:
        """The columns of which the others explain more than 99.9%."""
        inflation = (self._spreads[:-1] * norm(self._solution.T, axis=1)) ** 2
        return [self._encoding.names[j] for j in np.flatnonzero(inflation > NEARLY_REDUNDANT)]

    def predict(self, features: Any) -> pd.Series | Vector:
        """Xθ for a table, or for a dict of one row's values. Columns are matched by name."""
        table = check_new_rows(features, self._encoding.schema)
        return _like(table, self._predict(table), "prediction")

    def residuals(self, features: Any, target: Any) -> pd.Series | Vector:
        """y - Xθ in the units of the target, whatever the weights were."""
        table = check_new_rows(features, self._encoding.schema)
        y = as_vector(target, "the target", len(table.labels), table.own_labels)
        refuse_gaps(~np.isfinite(y), "the target", table.labels)
        r = (y - self._solution.triangle.shift[-1]) - self._fitted_above_shift(table)
        return _like(table, r, "residual")

    def leverage(self, features: Any, *, weights: Any = None) -> pd.Series | Vector:
        """w xᵀ(XᵀWX)⁻¹x for each row: on the fitted rows, the diagonal of the hat matrix."""
        table = check_new_rows(features, self._encoding.schema)
        return _like(table, self._weights(weights, table) * self._doubt(table, None), "leverage")

    def confidence_intervals(self, *, level: float = 0.95) -> pd.DataFrame:
        """The `lower` and `upper` limit of each coefficient."""
        return self._intervals(self._theta, self.standard_errors, level, self._encoding.names)

    def prediction_intervals(
        self, features: Any, *, level: float = 0.95, weights: Any = None
    ) -> pd.DataFrame:
        """The `lower` and `upper` limit of a new observation, whose noise is the usual size."""
        table = check_new_rows(features, self._encoding.schema)
        doubt = self._doubt(table, self._M if self.errors == "robust" else None)
        with np.errstate(divide="ignore"):  # a weight of 0 means unlimited noise
            errors = self.residual_std * np.sqrt(1 / self._weights(weights, table) + doubt)
        return self._intervals(self._predict(table), errors, level, table.own_labels)

    def f_test(self, features: str | Iterable[str]) -> tuple[float, float]:
        """F and its p value, for the claim that these features' coefficients are all zero.

        A category's name stands for all its dummy columns. Both are NaN if the fit is exact.
        """
        asked = [features] if isinstance(features, str) else [str(name) for name in features]
        names, keys = self._encoding.names, self._encoding.keys
        known = dict.fromkeys([*self._encoding.schema.names, *names])
        if (unknown := [name for name in asked if name not in known]) or not asked:
            found = f"The model has no {listing(unknown)}" if asked else "There is nothing to test"
            raise ValueError(f"{found}. Choose from {listing(list(known), 20)}.")
        if not self._solution.noise > 0:
            return np.nan, np.nan
        chosen = [j for j, name in enumerate(names) if {name, *keys[j][:1]} & set(asked)]
        # Inverting the covariance itself would square the condition number.
        U, R = np.linalg.qr(self._solution.T[chosen].T)
        variances, axes = np.linalg.eigh(U.T @ self._M @ U)
        z = axes.T @ np.linalg.solve(R.T, self._solution.theta[chosen]) / self._solution.noise
        with np.errstate(divide="ignore", invalid="ignore"):
            f_value = float(np.mean(z**2 / np.maximum(variances, 0)))
        return f_value, float(fdtrc(len(z), self.degrees_of_freedom, f_value))

    def summary(self) -> Summary:
        """A report to display in a notebook, or to print."""
        columns = [self.coefficients, self.standard_errors, self.t_values, self.p_values]
        numbers = pd.concat([*columns, self.confidence_intervals()], axis=1)
        method = "Weighted least squares" if self.weighted else "Least squares"
        title = f"{method}: {count(self.n_rows, 'row')}, {count(len(numbers), 'coefficient')}"
        return Summary(title, numbers, [*self._notes()])

    def _notes(self) -> Iterator[str]:
        share = f"{self.r_squared:.4f}".replace("nan", "none, as the target does not vary")
        yield f"R²{'' if self.intercept else ' (uncentred, as there is no intercept)'}: {share}"
        if self.degrees_of_freedom == 0:
            yield "With as many coefficients as rows, nothing is left to measure the noise."
        elif self.residual_std == 0:
            yield "The fit is exact, so there are no t or p values."
        else:
            s, spare = rounded(self.residual_std, 4), count(self.degrees_of_freedom, "degree")
            where = " at weight 1" if self.weighted else ""
            yield f"Residual standard deviation{where}: {s} on {spare} of freedom"
            rows, noise = "independent rows", "correct weights" if self.weighted else "equal noise"
            if self.errors == "robust":
                yield f"Standard errors: robust (HC3). They assume {rows}, but not {noise}."
            else:
                yield f"Standard errors: classical. They assume {rows} with {noise}."
        if self._n_alone:
            yield (
                f"Leverage is 1 in {count(self._n_alone, 'row')}, whose own noise cannot be "
                "measured. The residual standard deviation stands in for it."
            )
        columns = "centred and scaled" if self.intercept else "scaled"
        yield f"Condition number ({columns}): {rounded(self.condition_number, 2)}"
        for name, levels in self._encoding.schema.levels.items():
            if self._encoding.dummies(name) != levels:
                yield f"Baseline of {name!r}: {listing(levels[:1])}"
        if names := self.nearly_redundant:
            yield (
                f"Nearly redundant: {listing(names, len(names))}. The other columns explain over "
                "99.9% of each, so their separate coefficients are hard to pin down (lesson 17)."
            )

    def _by_name(self, values: Vector, name: str) -> pd.Series:
        return pd.Series(values, index=self._encoding.names, name=name, copy=True)

    def _predict(self, table: Features) -> Vector:
        """A plain product if that is safe, or else one of shifted columns."""
        X, *others = [*table.columns.values()] or [None]
        cancels = self._solution.size > 100 * self._solution.lengths[-1]
        if isinstance(X, np.ndarray) and X.dtype == float and not others and not cancels:
            with np.errstate(all="ignore"):
                predictions = X @ self._theta[int(self.intercept) :]
                predictions += self.intercept * self._theta[0]
                if self._theta.all() and np.isfinite(predictions.sum()):  # so nothing is missing
                    return predictions
        return self._solution.triangle.shift[-1] + self._fitted_above_shift(table)

    def _fitted_above_shift(self, table: Features) -> Vector:
        """Xθ minus the shift of y. Shifted columns keep large terms from cancelling."""
        theta = self._solution.in_original_units(self._solution.theta_shifted)
        return self._for_each_row(table, lambda block: block @ theta)

    def _doubt(self, table: Features, M: Matrix | None) -> Vector:
        """The variance of each fitted value over s². With no M, that is xᵀ(XᵀX)⁻¹x."""
        T = self._solution.T_shifted / self._solution.units[:-1, None]
        return self._for_each_row(
            table, lambda block: np.einsum("ij,ij->i", Q := block @ T, Q if M is None else Q @ M)
        )

    def _for_each_row(self, table: Features, work: Callable[[Matrix], Vector]) -> Vector:
        X, results = self._encoding.encode(table), np.empty(len(table.labels))

        def fill(place: slice, block: Matrix) -> float:
            results[place] = work(block)
            return 0 * block.sum()  # NaN if a value is missing or infinite

        with X.on_every_core() as X, failures_explained(self._encoding, X, table.labels):
            if len(results) and X.total(fill, self._solution.triangle.shift[:-1]) != 0:
                raise OutOfRange
        return results

    def _weights(self, weights: Any, table: Features) -> Vector:
        if weights is None and self.weighted:
            raise ValueError(
                "The model was fitted with weights, so the answer depends on each row's weight. "
                "Pass weights=..., on the same scale as in the fit (lesson 12)."
            )
        return as_weights(1.0 if weights is None else weights, len(table.labels), table.own_labels)

    def _intervals(self, centre: Vector, errors: Any, level: float, index: Any) -> pd.DataFrame:
        if not 0 < level < 1:
            raise ValueError(f"Found level={level}. Give a number between 0 and 1, such as 0.95.")
        margin = -stdtrit(self.degrees_of_freedom, (1 - level) / 2) * errors
        return pd.DataFrame({"lower": centre - margin, "upper": centre + margin}, index=index)


def _like(table: Features, values: Vector, name: str) -> pd.Series | Vector:
    index = table.own_labels
    return values if index is None else pd.Series(values, index, name=name, copy=False)
