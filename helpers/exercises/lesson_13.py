"""Checks for lesson 13, Weights and big data."""

from typing import Any

import numpy as np

from helpers import solvers
from helpers.exercises.cases import PROBLEMS, best
from helpers.exercises.marking import Exercise

COUNTED = [(X, y, 1 + np.arange(len(y)) ** 2 % 7) for X, y in PROBLEMS]


def repeated(X: Any, y: Any, counts: Any) -> Any:
    return best(np.repeat(X, counts, axis=0), np.repeat(y, counts))


def descended(X: Any, y: Any, alpha: float, steps: int) -> Any:
    # Every step multiplies the remaining error by the same matrix.
    step = np.eye(X.shape[1]) - 2 * alpha * X.T @ X
    return best(X, y) - np.linalg.matrix_power(step, steps) @ best(X, y)


def fit_weighted(X: Any, y: Any, w: Any) -> Any:
    return solvers.solve(X * w[:, None], y * w)


def merge_chunks(chunks: Any) -> Any:
    return np.mean([solvers.solve(X, y) for X, y in chunks], axis=0)


WEIGHT_MISTAKES = {
    "Every row still counts the same.": lambda X, y, w: best(X, y),
    "Those weights are squared in the loss.": fit_weighted,
    "The weights are upside down: a large one should count for more.": lambda X, y, w: fit_weighted(
        X, y, w**-0.5
    ),
}

EXERCISES = {
    "fit-averages": Exercise(COUNTED, repeated, WEIGHT_MISTAKES),
    "fit-without": Exercise(
        [(X.T @ X, X.T @ y, X[:k], y[:k]) for k, (X, y) in enumerate(PROBLEMS, start=1)],
        lambda XtX, Xty, X, y: best(XtX - X.T @ X, Xty - y @ X),
        {
            "The faulty rows are still in.": lambda XtX, Xty, X, y: best(XtX, Xty),
            "They were taken from one side only.": lambda XtX, Xty, X, y: best(XtX - X.T @ X, Xty),
        },
    ),
    "gradient-descent": Exercise(
        [(X, y, 0.3 / np.sum(X**2), 3 + len(y)) for X, y in PROBLEMS[::-1]],
        descended,
        {
            "The gradient's factor of 2 is missing.": lambda X, y, a, k: descended(X, y, a / 2, k),
            "That walks uphill.": lambda X, y, a, k: descended(X, y, -a, k),
            "That is one step short.": lambda X, y, a, k: descended(X, y, a, k - 1),
        },
    ),
    "fit-weighted": Exercise(
        [(X, y, counts.astype(float)) for X, y, counts in COUNTED],
        lambda X, y, w: repeated(X, y, w.astype(int)),
        WEIGHT_MISTAKES,
        starter=fit_weighted,
    ),
    "merge-chunks": Exercise(
        [([(X[:5], y[:5]), (X[5:], y[5:])],) for X, y in PROBLEMS[1:]],
        lambda chunks: best(*map(np.concatenate, zip(*chunks, strict=True))),
        {
            "That averages separate answers.": merge_chunks,
            "Weighting the answers by size is still averaging them.": lambda chunks: np.average(
                [best(X, y) for X, y in chunks], axis=0, weights=[len(y) for _, y in chunks]
            ),
        },
        starter=merge_chunks,
    ),
}
