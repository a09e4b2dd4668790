"""Checks for lesson 04, The geometry of least squares."""

from typing import Any

import numpy as np

from helpers.exercises.cases import POINTS, PROBLEMS, best, squared
from helpers.exercises.marking import Exercise


def candidates(X: Any, y: Any) -> Any:
    """The solution, and wrong ones whose Xᵀr is zero in the first entry, or in its total."""
    for start in ([0, 0], [0, -5], [5, -5]):
        Xtr = np.r_[start, np.zeros(X.shape[1] - 2)]
        yield X, y, best(X, y) - np.linalg.solve(X.T @ X, Xtr)


def r_squared(y: Any, fitted: Any) -> Any:
    r = y - fitted
    return 1 - (r @ r) / (y @ y)


EXERCISES = {
    "project": Exercise(
        POINTS,
        lambda x, y: x * best(x[:, None], y),
        {
            "That is the multiple; the projection is a vector.": lambda x, y: x @ y / (x @ x),
            "That projects x on y.": lambda x, y: y * (x @ y) / (y @ y),
            "That works only if x has length 1.": lambda x, y: x * (x @ y),
        },
    ),
    "is-solution": Exercise(
        [case for X, y in PROBLEMS for case in candidates(X, y)],
        lambda X, y, theta: np.array_equal(theta, best(X, y)),
        {
            "A true solution was rejected. Its residuals need not be zero, and rounding "
            "needs a tolerance.": lambda X, y, theta: False,
            "A wrong θ was accepted. Each column must pass by itself, and a negative number "
            "is not a small one.": lambda X, y, theta: True,
        },
    ),
    "leverages": Exercise(
        [(X,) for X, _ in PROBLEMS],
        lambda X: np.sum(np.linalg.qr(X).Q ** 2, axis=1),
        {
            "That is the whole hat matrix.": lambda X: X @ np.linalg.pinv(X),
            "That is the sum of the diagonal.": lambda X: X.shape[1],
        },
    ),
    "r-squared": Exercise(
        [(y, X @ best(X, y)) for X, y in PROBLEMS],
        lambda y, fitted: np.corrcoef(y, fitted)[0, 1] ** 2,
        {
            "That is the uncentred R², measured from zero.": r_squared,
            "That is the share left unexplained.": lambda y, f: (
                squared(y - f) / squared(y - y.mean())
            ),
        },
        starter=r_squared,
    ),
}
