"""Checks for lesson 11, QR."""

from typing import Any

import numpy as np

from helpers.exercises.cases import PROBLEMS, best, residuals, with_ones
from helpers.exercises.marking import Exercise

START = 1_700_000_000


def unit(v: Any) -> Any:
    return v / np.linalg.norm(v)


def twins(seed: int) -> Any:
    survey, other = np.random.default_rng(seed).normal(size=(2, 30))
    X = with_ones(survey, survey + 1e-6 * other)
    return X, X @ [1, 2, 3 + seed]


def fit_by_qr(X: Any, y: Any) -> Any:
    _, R = np.linalg.qr(X)
    return np.linalg.solve(R.T @ R, X.T @ y)


EXERCISES = {
    "next-column": Exercise(
        [(np.linalg.qr(X).Q, y) for X, y in PROBLEMS],
        lambda Q, v: unit(residuals(Q, v)),
        {
            "The direction is right, but the length is not 1.": residuals,
            "That is the shadow, not what is left.": lambda Q, v: unit(v - residuals(Q, v)),
        },
    ),
    "qr-leverages": Exercise(
        [(X,) for X, _ in PROBLEMS],
        lambda X: np.diag(X @ np.linalg.pinv(X)),
        {
            "Those belong to the columns of Q, not its rows.": lambda X: np.ones(X.shape[1]),
            "Those are lengths, not squared lengths.": lambda X: np.linalg.norm(
                np.linalg.qr(X).Q, axis=1
            ),
        },
    ),
    "slope-per-second": Exercise(
        [(START + 60.0 * np.arange(len(y)), 300 + np.sort(y)) for _, y in PROBLEMS],
        lambda seconds, y: best(with_ones(seconds - START), y)[1],
        {
            "That is the flat line: the times look like the ones column.": lambda seconds, y: best(
                with_ones(seconds), y
            )[1],
        },
    ),
    "fit-by-qr": Exercise(
        [twins(seed) for seed in range(3)],
        best,
        {"Digits are still lost. Is the condition number being squared?": fit_by_qr},
        starter=fit_by_qr,
        tolerance=1e-7,
    ),
}
