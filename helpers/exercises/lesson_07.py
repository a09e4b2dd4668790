"""Checks for lesson 07, House prices."""

from typing import Any

import numpy as np
import pandas as pd

from helpers import solvers
from helpers.exercises.cases import POINTS, PROBLEMS, TABLES, best, with_ones
from helpers.exercises.marking import Exercise


def with_gaps(X: Any, y: Any) -> Any:
    X, y = np.tile(X, (2, 1)), np.r_[y, y + np.arange(len(y))]
    X[1, -1] = y[3] = np.nan
    return X, y


def complete_rows(X: Any, y: Any) -> Any:
    table = pd.DataFrame(np.c_[X, y]).dropna().to_numpy()
    return best(table[:, :-1], table[:, -1])


def both_slopes(x: Any, other: Any, y: Any) -> Any:
    return best(with_ones(x), y)[1], best(with_ones(x, other), y)[1]


def fit_lots(X: Any, y: Any) -> Any:
    XtX = (X.T @ X).astype(float)
    return np.linalg.solve(XtX, X.T @ y)


def fit_sorted(table: Any) -> Any:
    y = table["price"].sort_values()
    X = np.column_stack([np.ones(len(table)), table["area"]])
    return solvers.solve(X, y)


EXERCISES = {
    "price-houses": Exercise(
        [(features, y, 1.1 * features[:2]) for features, y in TABLES],
        lambda F, y, new: with_ones(new) @ best(with_ones(F), y),
        {
            "This is what you get without the ones column.": lambda F, y, new: new @ best(F, y),
            "The intercept is fitted, but left out of the predictions.": lambda F, y, new: (
                new @ best(with_ones(F), y)[1:]
            ),
            "The new houses' columns are swapped.": lambda F, y, new: (
                with_ones(new[:, ::-1]) @ best(with_ones(F), y)
            ),
            "Those are the coefficients.": lambda F, y, new: best(with_ones(F), y),
        },
    ),
    "alone-and-together": Exercise(
        [(X[:, j], X[:, k], y) for X, y in PROBLEMS[::2] for j, k in [(2, 1), (1, 2)]],
        both_slopes,
        {
            "The second number is the coefficient of the other feature.": lambda x, other, y: (
                both_slopes(x, other, y)[0],
                both_slopes(other, x, y)[1],
            ),
            "This is what you get without the ones column.": lambda x, other, y: (
                x @ y / (x @ x),
                best(np.c_[x, other], y)[0],
            ),
        },
    ),
    "complete-rows": Exercise(
        [with_gaps(X, y) for X, y in PROBLEMS],
        complete_rows,
        {
            "That counts each gap as a zero.": lambda X, y: best(
                np.nan_to_num(X), np.nan_to_num(y)
            ),
        },
    ),
    "fit-lots": Exercise(
        [
            (with_ones(np.array(lots)).astype(np.int32), np.array(prices, dtype=float))
            for lots, prices in [
                ([20000, 30000, 40000], [300, 400, 500]),
                ([51000, 12000, 47000, 33000], [610, 190, 480, 420]),
                ([70000, 9000, 15000, 26000, 64000], [700, 150, 260, 310, 590]),
            ]
        ],
        best,
        {"This is what you get when XᵀX overflows 32-bit integers.": fit_lots},
        starter=fit_lots,
    ),
    "fit-sorted": Exercise(
        [(pd.DataFrame({"area": x, "price": y}),) for x, y in POINTS],
        lambda table: best(with_ones(table["area"]), table["price"]),
        {
            "The prices are sorted and the areas are not.": fit_sorted,
            "Sorting each column by itself pairs up different houses.": lambda table: best(
                with_ones(np.sort(table["area"])), np.sort(table["price"])
            ),
        },
        starter=fit_sorted,
    ),
}
