"""Checks for lesson 02, The design matrix."""

from typing import Any

import numpy as np

from helpers.exercises.cases import GUESSES, TABLES, squared, with_ones
from helpers.exercises.marking import Exercise


def mean_squared_error(table: Any, theta: Any) -> Any:
    X = np.column_stack([np.ones(len(table)), table[:, :-1]])
    y = table[:, -1:]
    return np.mean((y - X @ theta) ** 2)


EXERCISES = {
    "ones-column": Exercise(
        [(features,) for features, _ in TABLES],
        lambda features: np.insert(features, 0, 1, axis=1),
        {
            "This is what you get without the ones column.": lambda F: F,
            "The ones are last; this course puts them first.": lambda F: np.c_[F, np.ones(len(F))],
            "That is the transpose: each house should be a row.": lambda F: with_ones(F).T,
        },
    ),
    "matrix-loss": Exercise(
        GUESSES,
        lambda X, y, theta: squared(y - X @ theta),
        {
            "That is the mean; the loss is the sum.": lambda X, y, t: np.mean((y - X @ t) ** 2),
            "That is the length of r, not its square.": lambda X, y, t: np.linalg.norm(y - X @ t),
            "The squares are not added up.": lambda X, y, t: (y - X @ t) ** 2,
        },
    ),
    "polynomial-columns": Exercise(
        [(np.linspace(-1, 3, n), degree) for n, degree in [(5, 2), (7, 1), (6, 4)]],
        lambda x, d: np.vander(x, d + 1, increasing=True),
        {
            "The highest power is missing.": lambda x, d: x[:, None] ** np.arange(d),
            "This is what you get without the ones column.": lambda x, d: (
                x[:, None] ** np.arange(1, d + 1)
            ),
            "The powers run backwards; the ones come first.": lambda x, d: np.vander(x, d + 1),
        },
    ),
    "mean-squared-error": Exercise(
        [(np.c_[X[:, 1:], y], theta) for X, y, theta in GUESSES],
        lambda table, t: squared(table[:, -1] - with_ones(table[:, :-1]) @ t) / len(table),
        {"This is what you get from an (n, 1) array minus an (n,) array.": mean_squared_error},
        starter=mean_squared_error,
    ),
}
