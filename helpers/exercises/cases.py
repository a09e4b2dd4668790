"""Inputs and reference answers that the checks of several lessons share."""

from collections.abc import Iterable
from random import Random
from typing import Any

import numpy as np

from helpers._arrays import Matrix, Vector

# Names that a task may rule out.
INVERTING = ("inv", "pinv", "inverse")
SOLVING = ("solve", "lstsq", "solve_triangular", "cho_solve", "lu_solve", "cholesky", "qr", "svd")
FITTING = ("fit", "polyfit")


def floats(*values: Any) -> tuple[Any, ...]:
    """The arguments of one call, with each list as an array of floats."""
    return tuple(np.array(v, dtype=float) if isinstance(v, list) else v for v in values)


def with_ones(*columns: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(columns[0])), *columns])


def best(X: Matrix, y: Vector) -> Vector:
    return np.linalg.lstsq(X, y, rcond=None)[0]


def best_without(X: Matrix, y: Vector, row: int) -> Vector:
    return best(np.delete(X, row, axis=0), np.delete(y, row))


def line_slope(x: Vector, y: Vector) -> Any:
    return best(with_ones(x), y)[1]


def residuals(X: Matrix, y: Vector) -> Vector:
    return y - X @ best(X, y)


def hat_matrix(X: Matrix) -> Matrix:
    return X @ np.linalg.pinv(X)


def leverages(X: Matrix) -> Vector:
    return np.sum(np.linalg.qr(X).Q ** 2, axis=1)


def left_out_misses(X: Matrix, y: Vector) -> Vector:
    return residuals(X, y) / (1 - leverages(X))


def noise_variance(X: Matrix, y: Vector) -> float:
    return squared(residuals(X, y)) / (len(y) - X.shape[1])


def recipe_lengths(X: Matrix) -> Vector:
    """Each coefficient's standard deviation when that of the noise is 1."""
    return np.linalg.norm(np.linalg.pinv(X), axis=1)


def every_dummy(labels: Any) -> Matrix:
    return (labels[:, None] == np.unique(labels)).astype(float)


def rms(misses: Any) -> float:
    return float(np.sqrt(np.mean(np.square(misses))))


def gaps_filled(values: Matrix) -> Matrix:
    """With each column's mean in the place of its missing values."""
    return np.where(np.isnan(values), np.nanmean(values, axis=0), values)


def squared(vector: Vector) -> float:
    return float(np.sum(np.square(vector)))


def dot(u: Iterable[Any], v: Iterable[Any]) -> Any:
    """A dot product that keeps whole numbers and fractions exact."""
    return sum(a * b for a, b in zip(u, v, strict=True))


def noise(*shape: int, seed: int = 0) -> Matrix:
    """Draws from the standard normal distribution. np.random is slow to load in a web page."""
    rng = Random(f"{shape} {seed}")
    return np.reshape([rng.gauss() for _ in range(np.prod(shape))], shape)


def made_up(n: int, p: int) -> tuple[Matrix, Vector]:
    X = with_ones(3 + 2 * noise(n, p - 1))
    return X, X @ (2 + noise(p)) + noise(n)


# The five houses, written out because a web page has no data files.
AREA, BEDROOMS, PRICE = floats(
    [1500, 2000, 1200, 1800, 2500], [3, 4, 2, 3, 4], [300, 450, 250, 400, 550]
)

# (X, y). The first is the one that a learner is shown: its best line is 1 + 1.4x.
SMALL = floats([[1, 1], [1, 2], [1, 3], [1, 4]], [2, 5, 4, 7])
HOUSES = (with_ones(AREA, BEDROOMS), PRICE)
NARROW, WIDE = made_up(8, 2), made_up(12, 4)
PROBLEMS = [SMALL, HOUSES, NARROW, WIDE]
# (X, y, theta), where theta is not the best one
GUESSES = [
    floats(*SMALL, [-1, 2]),
    floats(*HOUSES, [-40, 0.21, 12]),
    floats(*NARROW, [1.3, 0.6]),
    floats(*WIDE, [0.7, 1.9, -0.4, 1.2]),
]
# (x, y) and (x, y, intercept, slope), for a straight line
POINTS = [(X[:, 1], y) for X, y in PROBLEMS]
LINES = [(X[:, 1], y, theta[0], theta[1]) for X, y, theta in GUESSES]
# (features, y), with no ones column
TABLES = [(X[:, 1:], y) for X, y in PROBLEMS]


def fit_from_features(features: Matrix, y: Vector) -> Vector:
    return best(with_ones(features), y)
