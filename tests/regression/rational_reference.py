"""Least squares in exact arithmetic, and awkward problems to compare `fit` with it on."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np


@dataclass
class Exact:
    theta: list[Fraction]
    inverse_diagonal: list[Fraction]
    squared_lengths: list[Fraction]  # of the columns of [X y]
    loss: Fraction
    n: int

    def error(self, coefficients) -> float:
        """|D(error)| / max(|Dθ|, |y|)."""
        *D2, y2 = self.squared_lengths
        pairs = zip(D2, self.theta, coefficients, strict=True)
        wrong = sum(d * (Fraction(found) - right) ** 2 for d, right, found in pairs)
        size = max(sum(d * t**2 for d, t in zip(D2, self.theta, strict=True)), y2)
        return root(wrong / size) if wrong else 0.0

    @property
    def standard_errors(self):
        variance = self.loss / (self.n - len(self.theta))
        return np.array([root(variance * entry) for entry in self.inverse_diagonal])


def root(value: Fraction) -> float:
    return float((Decimal(value.numerator) / value.denominator).sqrt())


def as_integers(column):
    """Python integers and their common denominator, which multiply much faster than fractions."""
    ratios = [value.as_integer_ratio() for value in np.asarray(column, float).tolist()]
    common = max(below for _, below in ratios)
    return np.array([above * (common // below) for above, below in ratios], object), common


def solve_exactly(features, y, *, intercept=True, weights=None) -> Exact | None:
    """The exact answer for these float64 numbers, or None if it is not unique."""
    n = len(y)
    columns = [
        as_integers(c) for c in np.column_stack([np.ones((n, intercept + 0)), features, y]).T
    ]
    w, w_below = as_integers(np.ones(n) if weights is None else weights)
    gram = [
        [Fraction(wa @ b, a_below * b_below * w_below) for b, b_below in columns]
        for wa, a_below in [(w * a, below) for a, below in columns]
    ]
    p = len(columns) - 1
    rows = [gram[i] + [Fraction(i == j) for j in range(p)] for i in range(p)]
    for j in range(p):
        if rows[j][j] == 0:
            return None
        rows[j] = [entry / rows[j][j] for entry in rows[j]]
        for i in set(range(p)) - {j}:
            rows[i] = [a - rows[i][j] * b for a, b in zip(rows[i], rows[j], strict=True)]
    theta = [row[p] for row in rows]
    return Exact(
        theta,
        inverse_diagonal=[rows[j][p + 1 + j] for j in range(p)],
        squared_lengths=[gram[j][j] for j in range(p + 1)],
        loss=gram[p][p] - sum(t * gram[j][p] for j, t in enumerate(theta)),
        n=n,
    )


def awkward_problem(seed, n, p, *, closeness, offset, units, noise, spread, layout, intercept):
    """Features, target and weights. `closeness` to `spread` count powers of ten."""
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(n, p))
    if layout == "dummies":
        Z = (Z > 1) + 0.1 * (np.arange(n)[:, None] % (p + 1) == np.arange(p))
    if p > 1:
        Z[:, -1] = Z[:, :-1] @ rng.normal(size=p - 1) + 10.0**-closeness * Z[:, -1]
    if layout == "sorted":
        Z = Z[Z[:, 0].argsort()]
    if layout == "outlier":
        Z[0] *= 10.0 ** rng.integers(2, 7)
    weights = 10.0 ** rng.uniform(-spread, spread, n) if spread else None
    errors = rng.normal(size=n)
    if layout == "twins":  # residuals that no column can explain, the hardest case for rounding
        half = n // 2
        Z[half : 2 * half], errors[half : 2 * half], errors[2 * half :] = (
            Z[:half],
            -errors[:half],
            0,
        )
        if weights is not None:
            weights[half : 2 * half] = weights[:half]
    X = Z + 10.0**offset * rng.choice([0, 1, -1], p) * rng.uniform(0.5, 1, p)
    theta = rng.normal(size=p) * rng.choice([0, 1, 1], p)
    y = (X if seed % 2 or not intercept else Z) @ theta + 10.0**noise * errors
    scales = 10.0 ** rng.uniform(-units, units, p + 1)
    return X * scales[:-1], y * scales[-1], weights
