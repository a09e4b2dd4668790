"""Checks for lesson 10, Losing digits."""

import statistics
from typing import Any

import numpy as np

from helpers.exercises.cases import PROBLEMS, best, with_ones
from helpers.exercises.marking import Exercise

OFFSET = 1e8


def log_kappa(X: Any) -> Any:
    return np.log10(np.linalg.cond(X / np.sqrt(np.sum(X**2, axis=0))))


def far_from_zero(features: Any, y: Any) -> Any:
    theta = best(with_ones(features - OFFSET), y)
    return np.r_[theta[0] - OFFSET * theta[1:].sum(), theta[1:]]


def expanded(a: Any, c: float) -> Any:
    return (a[2] * np.poly([c, c]) + [0, a[1], a[0] - a[1] * c])[::-1]


def variance(x: Any) -> Any:
    return np.mean(x**2) - np.mean(x) ** 2


EXERCISES = {
    "predicted-digits": Exercise(
        [(X,) for X, _ in PROBLEMS],
        lambda X: 16 - 2 * log_kappa(X),
        {
            "The columns were not scaled first.": lambda X: 16 - 2 * np.log10(np.linalg.cond(X)),
            "That is for κ. Which matrix do the normal equations use?": lambda X: 16 - log_kappa(X),
            "Digits need logarithms to base 10.": lambda X: 16 - 2 * log_kappa(X) * np.log(10),
            "That is the number of digits lost.": lambda X: 2 * log_kappa(X),
        },
    ),
    "fit-centred": Exercise(
        [(OFFSET + X[:, 1:], y) for X, y in PROBLEMS[1:]],
        far_from_zero,
        {
            "The intercept still belongs to the centred columns.": lambda F, y: best(
                with_ones(F - F.mean(axis=0)), y
            ),
            "This is what you get without the ones column.": best,
            "This is what lstsq gives when the columns are not centred.": lambda F, y: best(
                with_ones(F), y
            ),
        },
    ),
    "uncentre-parabola": Exercise(
        [
            (np.array(a), c)
            for *a, c in [(3.0, -2.0, 0.5, 4), (100.0, 0, 1, 2020), (1.0, 5, -2, -7)]
        ],
        expanded,
        {
            "That expands x + c, not x − c.": lambda a, c: expanded(a, -c),
            "Return the constant term first.": lambda a, c: expanded(a, c)[::-1],
        },
    ),
    "stable-variance": Exercise(
        [(1e9 + np.array([1.0, 2.0, 3.0]),), *((OFFSET + y,) for _, y in PROBLEMS)],
        lambda x: statistics.pvariance(x.tolist()),
        {
            "Two huge numbers are still being subtracted.": variance,
            "That divides by n − 1; this variance is a plain mean.": lambda x: np.var(x, ddof=1),
        },
        starter=variance,
    ),
}
