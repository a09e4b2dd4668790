"""Checks for lesson 09, How far to trust a fit."""

from typing import Any

import numpy as np
import scipy  # which loads its slow stats module only when that is used

from helpers.exercises.cases import PROBLEMS, best, residuals, squared
from helpers.exercises.marking import Exercise


def errors(X: Any, y: Any, freedom: int) -> Any:
    return np.sqrt(squared(residuals(X, y)) / freedom) * np.linalg.norm(np.linalg.pinv(X), axis=1)


def refitted_rmse(X: Any, y: Any) -> Any:
    misses = [y[i] - X[i] @ best(np.delete(X, i, 0), np.delete(y, i)) for i in range(len(y))]
    return np.sqrt(np.mean(np.square(misses)))


def towns(freedom: int) -> Any:
    rng = np.random.default_rng(freedom)
    spread = rng.uniform(1, 2, size=500)
    return 7 + spread * rng.standard_t(freedom, size=500), spread, 7.0, freedom


def caught(estimates: Any, spread: Any, truth: float, times: float) -> Any:
    return np.mean(np.abs(estimates - truth) / spread <= times)


def interval(X: Any, y: Any, x: Any, t_star: float) -> Any:
    freedom = len(y) - len(x)
    variance = squared(residuals(X, y)) / freedom * (1 + squared(x @ np.linalg.pinv(X)))
    return tuple(x @ best(X, y) + np.array([-1, 1]) * t_star * np.sqrt(variance))


def prediction_interval(X: Any, y: Any, x: Any, t_star: float) -> Any:
    theta = np.linalg.solve(X.T @ X, X.T @ y)
    s = np.sqrt(np.sum((y - X @ theta) ** 2) / (len(y) - len(theta)))
    margin = t_star * s * np.sqrt(x @ np.linalg.solve(X.T @ X, x))
    return x @ theta - margin, x @ theta + margin


EXERCISES = {
    "standard-errors": Exercise(
        PROBLEMS,
        lambda X, y: errors(X, y, len(y) - X.shape[1]),
        {
            "The loss was divided by n. How many degrees of freedom are left?": lambda X, y: errors(
                X, y, len(y)
            ),
            "Dividing by n − 1 allows for only one coefficient.": lambda X, y: errors(
                X, y, len(y) - 1
            ),
            "Dividing by n − 2 is right only for a line.": lambda X, y: errors(X, y, len(y) - 2),
            "Those are variances.": lambda X, y: errors(X, y, len(y) - X.shape[1]) ** 2,
        },
    ),
    "leave-one-out": Exercise(
        PROBLEMS,
        refitted_rmse,
        {"That is the training RMSE.": lambda X, y: np.sqrt(np.mean(residuals(X, y) ** 2))},
    ),
    "coverage": Exercise(
        [towns(freedom) for freedom in (3, 10, 40)],
        lambda e, se, truth, freedom: caught(e, se, truth, scipy.stats.t.ppf(0.975, freedom)),
        {
            "That leaves 5% in each tail, which makes a 90% interval.": lambda e, se, truth, f: (
                caught(e, se, truth, scipy.stats.t.ppf(0.95, f))
            ),
            "Only misses on one side are counted.": lambda e, se, truth, f: np.mean(
                (e - truth) / se <= scipy.stats.t.ppf(0.975, f)
            ),
            "With few degrees of freedom the multiplier is more than 2.": lambda e, se, truth, f: (
                caught(e, se, truth, 2)
            ),
        },
    ),
    "prediction-interval": Exercise(
        [(X, y, (X[0] + X[1]) / 2, 2 + 5 / len(y)) for X, y in PROBLEMS],
        interval,
        {"That is the interval for the line, not for one house.": prediction_interval},
        starter=prediction_interval,
    ),
}
