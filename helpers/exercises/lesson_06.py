"""Checks for lesson 06, Solve, don't invert."""

from typing import Any

import numpy as np
from scipy.linalg import solve_triangular

from helpers.exercises.cases import FIT_FROM_FEATURES, PROBLEMS, best
from helpers.exercises.marking import Exercise


def fit_by_cholesky(X: Any, y: Any) -> Any:
    L = np.linalg.cholesky(X.T @ X)
    c = solve_triangular(L.T, X.T @ y)
    return solve_triangular(L, c, lower=True)


EXERCISES = {
    "fit-by-solve": FIT_FROM_FEATURES,
    "forward-substitution": Exercise(
        [(np.linalg.cholesky(X.T @ X), X.T @ y) for X, y in PROBLEMS],
        np.linalg.solve,
        {
            "That takes the diagonal to be all ones.": lambda L, b: solve_triangular(
                L, b, lower=True, unit_diagonal=True
            ),
            "Only the diagonal was used. Which row can be solved first?": lambda L, b: (
                b / np.diag(L)
            ),
        },
    ),
    "fit-many": Exercise(
        [(X, np.c_[y, y**2, np.cos(y), y[::-1], np.sin(y)]) for X, y in PROBLEMS],
        best,
        {"Each target's coefficients should be a column, not a row.": lambda X, Y: best(X, Y).T},
    ),
    "fit-by-cholesky": Exercise(
        PROBLEMS,
        best,
        {"That solves a system with LᵀL in place of LLᵀ.": fit_by_cholesky},
        starter=fit_by_cholesky,
    ),
}
