"""Checks for lesson 12, No unique answer."""

from typing import Any

import numpy as np

from helpers.exercises.cases import GUESSES, PROBLEMS, TABLES, best, residuals
from helpers.exercises.marking import Exercise

# The last column is a combination of the others.
REDUNDANT = [(np.c_[X, X @ mix], y) for X, y, mix in GUESSES[1:]]
STANDARDISED = [((F - F.mean(axis=0)) / F.std(axis=0), y - y.mean()) for F, y in TABLES]


def ridge(Z: Any, y: Any, penalty: float) -> Any:
    # A penalty is the same as one extra row for each coefficient, asking it to be zero.
    p = Z.shape[1]
    return best(np.r_[Z, np.sqrt(penalty) * np.eye(p)], np.r_[y, np.zeros(p)])


def minimum_norm(X: Any, y: Any) -> Any:
    U, sigma, Vt = np.linalg.svd(X, full_matrices=False)
    keep = sigma > 0
    return Vt[keep].T @ (U[:, keep].T @ y / sigma[keep])


EXERCISES = {
    "null-vector": Exercise(
        [(X,) for X, _ in REDUNDANT],
        lambda X: np.r_[best(X[:, :-1], X[:, -1]), -1],
        {
            "That is a column of Vt; the directions are its rows.": lambda X: np.linalg.svd(X).Vh[
                :, -1
            ],
            "The zero vector does not count.": lambda X: np.zeros(X.shape[1]),
            "That is the direction stretched most.": lambda X: np.linalg.svd(X).Vh[0],
        },
        standard_form=lambda parts: [d / (d[-1] or 1) for d in parts],
    ),
    "shorten": Exercise(
        [(theta, X[0] - X[1] + 1) for X, _, theta in GUESSES],
        lambda theta, d: residuals(d[:, None], theta),
        {
            "That works only if d has length 1.": lambda theta, d: theta - d * (d @ theta),
            "That is the part to remove.": lambda theta, d: d * (d @ theta) / (d @ d),
        },
    ),
    "ridge": Exercise(
        [(Z, y, 2.0 + k) for k, (Z, y) in enumerate(STANDARDISED)],
        ridge,
        {
            "The penalty has had no effect.": lambda Z, y, penalty: best(Z, y),
            "The penalty was added to every entry, not just the diagonal.": lambda Z, y, penalty: (
                np.linalg.solve(Z.T @ Z + penalty, Z.T @ y)
            ),
            "The penalty was squared.": lambda Z, y, penalty: ridge(Z, y, penalty**2),
        },
    ),
    "minimum-norm": Exercise(
        [
            *REDUNDANT,
            PROBLEMS[2],  # nothing to drop
            *((np.c_[X, X[:, 1] / 3], y) for X, y in REDUNDANT),  # two stretches to drop
            *((X / 1e9, y) for X, y in REDUNDANT),  # every stretch is small
        ],
        best,
        {
            "A stretch that is only rounding error is still divided by.": minimum_norm,
            "That is a best fit, but not the shortest.": lambda X, y: np.r_[best(X[:, :-1], y), 0],
        },
        starter=minimum_norm,
    ),
}
