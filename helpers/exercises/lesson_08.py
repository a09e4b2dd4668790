"""Checks for lesson 08, Real houses."""

from typing import Any

import numpy as np
import pandas as pd

from helpers.exercises.cases import PROBLEMS, best, residuals
from helpers.exercises.marking import Exercise

LABELS = [np.array(list(letters)) for letters in ["aabbb", "cabbacca", "dbdacabcdbba"]]


def every_dummy(labels: Any) -> Any:
    return labels[:, None] == np.unique(labels)


def rmse(X: Any, y: Any, fitted_on: Any, scored_on: Any) -> Any:
    return np.sqrt(np.mean((y - X @ best(X[fitted_on], y[fitted_on]))[scored_on] ** 2))


def group_means(labels: Any, y: Any) -> Any:
    X = pd.get_dummies(labels).to_numpy()
    return np.linalg.solve(X.T @ X, X.T @ y)


EXERCISES = {
    "partial-slope": Exercise(
        [(X[:, -1], X[:, :-1], y) for X, y in PROBLEMS],
        lambda x, Z, y: best(np.c_[Z, x], y)[-1],
        {
            "Z was removed from y, but not from x.": lambda x, Z, y: x @ residuals(Z, y) / (x @ x),
            "That is the slope of x alone.": lambda x, Z, y: best(np.c_[Z[:, 0], x], y)[1],
        },
    ),
    "dummy-columns": Exercise(
        [(labels,) for labels in LABELS],
        lambda labels: pd.get_dummies(labels, drop_first=True),
        {
            "Every level has a column. The baseline should have none.": every_dummy,
            "The last level was left out, not the first.": lambda v: every_dummy(v)[:, :-1],
        },
    ),
    "held-out-rmse": Exercise(
        [(X, y, np.arange(len(y)) % 3 == 1) for X, y in PROBLEMS[1:]],
        lambda X, y, held: rmse(X, y, ~held, held),
        {
            "The held-out rows took part in the fit.": lambda X, y, h: rmse(X, y, h | ~h, h),
            "That is the error on the training rows.": lambda X, y, h: rmse(X, y, ~h, ~h),
            "The square root is missing.": lambda X, y, h: rmse(X, y, ~h, h) ** 2,
            "The two sets have changed places.": lambda X, y, h: rmse(X, y, h, ~h),
        },
    ),
    "group-means": Exercise(
        [(labels, y) for labels, (_, y) in zip(LABELS, PROBLEMS, strict=True)],
        lambda labels, y: pd.Series(y).groupby(labels).mean(),
        {"Those are totals, as if XᵀX had counted one row in each group.": group_means},
        starter=group_means,
    ),
    "percent-change": Exercise(
        [(0.5,), (-0.3,), (0.02,)],
        lambda c: 100 * np.expm1(c),
        {
            "That shortcut holds only for small coefficients.": lambda c: 100 * c,
            "That is a fraction, not a percentage.": np.expm1,
            "That is the new price as a percentage, not the change.": lambda c: 100 * np.exp(c),
        },
    ),
}
