"""Inputs and reference answers that the checks of several lessons share."""

import numpy as np

from helpers import datasets
from helpers._arrays import Matrix, Vector
from helpers.exercises.marking import Exercise


def with_ones(*columns: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(columns[0])), *columns])


def best(X: Matrix, y: Vector) -> Vector:
    return np.linalg.lstsq(X, y, rcond=None)[0]


def residuals(X: Matrix, y: Vector) -> Vector:
    return y - X @ best(X, y)


def squared(vector: Vector) -> float:
    return float(np.sum(np.square(vector)))


def _made_up(n: int, p: int) -> tuple[Matrix, Vector]:
    rng = np.random.default_rng([n, p])
    X = with_ones(rng.normal(3, 2, size=(n, p - 1)))
    return X, X @ rng.normal(2, 1, size=p) + rng.normal(size=n)


def _guess(p: int) -> Vector:
    return np.random.default_rng(p).normal(1, 0.5, size=p)


AREA, BEDROOMS, PRICE = datasets.five_houses().to_numpy(dtype=float).T

# (X, y), with 3, 2 and 4 columns
PROBLEMS = [(with_ones(AREA, BEDROOMS), PRICE), _made_up(8, 2), _made_up(12, 4)]
# (X, y, theta), where theta is not the best one
GUESSES = [(X, y, _guess(X.shape[1])) for X, y in PROBLEMS]
# (x, y) and (x, y, intercept, slope), for a straight line
POINTS = [(X[:, 1], y) for X, y in PROBLEMS]
LINES = [(x, y, 20.0 - 9 * k, 0.2 + k) for k, (x, y) in enumerate(POINTS)]
# (features, y), with no ones column
TABLES = [(X[:, 1:], y) for X, y in PROBLEMS]

# Two lessons ask for this same result, each by its own method.
FIT_FROM_FEATURES = Exercise(
    TABLES,
    lambda features, y: best(with_ones(features), y),
    {
        "This is what you get without the ones column.": best,
        "The intercept is last; it should be first.": lambda F, y: np.roll(
            best(with_ones(F), y), -1
        ),
    },
)
