"""Checks for lesson 05, The inverse method."""

from typing import Any

import numpy as np

from helpers.exercises.cases import FIT_FROM_FEATURES, PROBLEMS, best
from helpers.exercises.marking import Exercise

HOUSES, PRICES = PROBLEMS[0]
SOUND = PROBLEMS[2][0]


def inverse_formula(X: Any, y: Any) -> Any:
    return np.linalg.inv(X.T @ X) * X.T @ y


EXERCISES = {
    "fit-by-inverse": FIT_FROM_FEATURES,
    "hat-matrix": Exercise(
        [(X,) for X, _ in PROBLEMS],
        lambda X: X @ np.linalg.pinv(X),
        {
            "That matrix turns y into θ, not into ŷ.": np.linalg.pinv,
            "The factors are in an order that cancels.": lambda X: np.eye(X.shape[1]),
        },
    ),
    "has-inverse": Exercise(
        [
            (SOUND,),
            (SOUND / 1000,),  # a tiny determinant, and nothing wrong
            (np.c_[HOUSES, HOUSES[:, 2] + 1],),
            (np.c_[SOUND, SOUND @ [0.1, 0.7, 0.3, -0.9]],),
            (SOUND[:3],),
        ],
        lambda X: np.linalg.matrix_rank(X) == X.shape[1],
        {
            "You said no for a tall X whose columns are independent. What are you comparing, "
            "and could units affect it?": lambda X: False,
            "You said yes for dependent columns. Rounding can hide them, and so can having "
            "fewer rows than columns.": lambda X: True,
        },
    ),
    "inverse-formula": Exercise(
        [(HOUSES[:3], PRICES[:3]), *PROBLEMS],
        best,
        {"This is what you get when one product is taken entry by entry.": inverse_formula},
        starter=inverse_formula,
    ),
}
