"""Checks and practice for lesson 07, House prices."""

from random import Random
from typing import Any

import numpy as np

from helpers import solvers
from helpers.exercises.answer_key import Case
from helpers.exercises.cases import (
    HOUSES,
    POINTS,
    SMALL,
    TABLES,
    WIDE,
    best,
    fit_from_features,
    floats,
    gaps_filled,
    made_up,
    with_ones,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.writing import added, bracketed, linear, table, tex


def with_gaps(X: Any, y: Any) -> Case:
    """A gap in every feature and one in y, each in a row of its own."""
    X, y = X.copy(), y.copy()
    for column in range(1, X.shape[1]):
        X[2 * column, column] = np.nan
    y[1] = np.nan
    return X, y


def fit_rows(X: Any, y: Any, keep: Any) -> Any:
    return best(X[keep], y[keep])


def both_slopes(x: Any, other: Any, y: Any) -> Any:
    return best(with_ones(x), y)[1], best(with_ones(x, other), y)[1]


def tables_of_houses() -> list[Case]:
    import pandas as pd

    return [(pd.DataFrame({"area": x, "price": y}),) for x, y in POINTS]


def wrong_fit_lots(X: Any, y: Any) -> Any:
    XtX = (X.T @ X).astype(float)
    return np.linalg.solve(XtX, X.T @ y)


def wrong_fit_sorted(table: Any) -> Any:
    y = table["price"].sort_values()
    X = np.column_stack([np.ones(len(table)), table["area"]])
    return solvers.solve(X, y)


EXERCISES = {
    "new-units": OnPaper(
        answers={"intercept": 1000, "area": 1_000_000, "bedrooms": 1000, "R²": 1},
        slips={
            "The changes do not cancel. A smaller column needs a larger coefficient.": {"area": 1},
            "The area's coefficient feels both changes: the price's and its own.": {"area": 1000},
            "The intercept is a price too.": {"intercept": 1},
            "Every coefficient is in units of the target, and those have changed.": {"bedrooms": 1},
            "A number that does not change is multiplied by 1.": {"R²": 0},
            "The prices become larger numbers, and so does the intercept.": {"intercept": 1 / 1000},
            "R² is a ratio of two sums in the same units.": {"R²": 1_000_000},
        },
    ),
    "price-houses": Exercise(
        cases=[
            floats(*TABLES[0], [[5], [10]]),
            *((F, y, 1.1 * F[:rows]) for rows, (F, y) in zip([3, 1, 5], TABLES[1:], strict=True)),
        ],
        right=lambda F, y, new: with_ones(new) @ fit_from_features(F, y),
        mistakes={
            "This is what you get without the ones column.": lambda F, y, new: new @ best(F, y),
            "The intercept is fitted, but left out of the predictions.": lambda F, y, new: (
                new @ fit_from_features(F, y)[1:]
            ),
            "The new houses' columns are swapped.": lambda F, y, new: (
                with_ones(new[:, ::-1]) @ fit_from_features(F, y)
            ),
            "The ones are first in one design matrix and last in the other.": lambda F, y, new: (
                np.roll(with_ones(new), -1, axis=1) @ fit_from_features(F, y)
            ),
            "Those are the coefficients.": lambda F, y, new: fit_from_features(F, y),
            "Those are the fitted prices of the old houses.": lambda F, y, new: (
                with_ones(F) @ fit_from_features(F, y)
            ),
            "Only the first feature is used in the predictions.": lambda F, y, new: (
                with_ones(new[:, 0]) @ fit_from_features(F, y)[:2]
            ),
            "The mean price is not the intercept. Fit the intercept too, with a ones column.": (
                lambda F, y, new: y.mean() + new @ best(F, y)
            ),
        },
        steps={
            "the intercept and the other coefficients": lambda F, y, new: fit_from_features(F, y),
            "the new houses' design matrix": lambda F, y, new: with_ones(new),
        },
    ),
    "alone-and-together": Exercise(
        cases=[
            floats([1, 2, 3, 4], [1, 1, 3, 3], [2, 5, 4, 7]),
            *((X[:, j], X[:, k], y) for X, y in (HOUSES, WIDE) for j, k in [(2, 1), (1, 2)]),
        ],
        right=both_slopes,
        mistakes={
            "The second number is the coefficient of the other feature.": lambda x, other, y: (
                both_slopes(x, other, y)[0],
                both_slopes(other, x, y)[1],
            ),
            "This is what you get without the ones column.": lambda x, other, y: (
                x @ y / (x @ x),
                best(np.c_[x, other], y)[0],
            ),
            "Those are the intercepts.": lambda x, other, y: (
                best(with_ones(x), y)[0],
                best(with_ones(x, other), y)[0],
            ),
            "The second model should hold both features at once.": lambda x, other, y: (
                both_slopes(x, other, y)[0],
                both_slopes(other, x, y)[0],
            ),
            "Both numbers come from the model with two features. The first needs a fit of its "
            "own.": (lambda x, other, y: tuple(best(with_ones(x, other), y)[1:])),
            "The second model has lost its ones column.": lambda x, other, y: (
                both_slopes(x, other, y)[0],
                best(np.c_[x, other], y)[0],
            ),
            "That adds the two features into one column. Each needs its own.": (
                lambda x, other, y: (both_slopes(x, other, y)[0], best(with_ones(x + other), y)[1])
            ),
        },
        steps={
            "the coefficient of x alone": lambda x, other, y: both_slopes(x, other, y)[0],
            "the design matrix with both features": lambda x, other, y: with_ones(x, other),
            "the coefficient of x beside the other feature": lambda x, other, y: both_slopes(
                x, other, y
            )[1],
        },
    ),
    "complete-rows": Exercise(
        cases=[
            floats([[1, 1], [1, 2], [1, np.nan], [1, 4], [1, 5]], [2, 5, 4, np.nan, 7]),
            floats([[1, 1, 0], [1, np.nan, 2], [1, 3, 1], [1, 4, 3], [1, 0, 2]], [2, 5, 4, 7, 3]),
            with_gaps(*made_up(11, 3)),
            with_gaps(*made_up(15, 5)),
            SMALL,  # nothing to drop
        ],
        right=lambda X, y: fit_rows(X, y, np.isfinite(X.sum(axis=1) + y)),
        mistakes={
            "That counts each gap as a zero.": lambda X, y: best(
                np.nan_to_num(X), np.nan_to_num(y)
            ),
            "That fills each gap with a mean. Leave its row out instead.": lambda X, y: best(
                gaps_filled(X), gaps_filled(y)
            ),
            "The gaps in X count as zeros. Their rows must go too.": (
                lambda X, y: fit_rows(np.nan_to_num(X), y, np.isfinite(y))
            ),
        },
        steps={
            "the selection of the rows with gaps": lambda X, y: np.isnan(X.sum(axis=1) + y),
            "the selection of the complete rows": lambda X, y: np.isfinite(X.sum(axis=1) + y),
        },
    ),
    "fit-lots": Exercise(
        cases=[
            (with_ones(np.array(lots)).astype(np.int32), np.array(prices, dtype=float))
            for lots, prices in [
                ([20000, 30000, 40000], [300, 400, 500]),
                ([51237, 12841, 47563, 33109], [610, 190, 480, 420]),
                ([70001, 69313, 68507, 69926, 68441], [700, 150, 260, 310, 590]),
            ]
        ],
        right=best,
        mistakes={
            "This is what you get when XᵀX overflows 32-bit integers.": wrong_fit_lots,
            "Dropping the sign does not undo an overflow. Convert before multiplying.": (
                lambda X, y: np.linalg.solve(abs(X.T @ X), X.T @ y)
            ),
        },
        steps={
            "XᵀX without overflow": lambda X, y: X.T.astype(float) @ X,
        },
        starter=wrong_fit_lots,
    ),
    "fit-sorted": Exercise(
        cases=tables_of_houses,
        right=lambda table: best(with_ones(table["area"]), table["price"]),
        mistakes={
            "The prices are sorted and the areas are not.": wrong_fit_sorted,
            "Sorting each column by itself pairs up different houses.": lambda table: best(
                with_ones(np.sort(table["area"])), np.sort(table["price"])
            ),
            "The areas are sorted and the prices are not.": lambda table: best(
                with_ones(np.sort(table["area"])), table["price"]
            ),
            "The prices are still sorted without their areas, now from the top down.": (
                lambda table: best(with_ones(table["area"]), np.sort(table["price"])[::-1])
            ),
            "That predicts area from price.": lambda table: best(
                with_ones(table["price"]), table["area"]
            ),
        },
        starter=wrong_fit_sorted,
        needs="pandas",
    ),
}


def read_the_coefficients(rng: Random) -> Problem:
    intercept, per_foot = 10 * rng.randint(2, 9), rng.randint(10, 25) / 100
    per_bedroom = rng.choice([-30, -25, -20, -15, -10, -5, 5, 10, 15])
    area, bedrooms, extra = 100 * rng.randint(12, 24), rng.randint(2, 4), 100 * rng.randint(1, 4)
    terms = [intercept, round(per_foot * area), per_bedroom * bedrooms]
    space = round(per_foot * extra)
    printed = {
        "term": ["intercept", "area", "bedrooms"],
        "coefficient": [intercept, per_foot, per_bedroom],
    }
    return Problem(
        task=f"""A multiple regression has price in thousands of dollars and area in square feet.

{table(printed)}

Price a house of {area} square feet with {bedrooms} bedrooms. By how much does its fitted price
change if a wall divides one bedroom into two? And if, instead, a new bedroom of {extra} square feet
is built on? Answer in thousands.""",
        answers={
            "price": sum(terms),
            "change with a wall": per_bedroom,
            "change if built on": per_bedroom + space,
        },
        slips={
            "The intercept is missing from the price.": {"price": sum(terms[1:])},
            "The bedrooms' coefficient counts once for each bedroom.": {
                "price": sum(terms[:2]) + per_bedroom
            },
            "A wall adds no area, but the model does count one more bedroom.": {
                "change with a wall": 0
            },
            "That holds the area fixed, but building on adds area too.": {
                "change if built on": per_bedroom
            },
            "That prices the new area, but leaves out the new bedroom.": {
                "change if built on": space
            },
        },
        working=rf"""The house is the row $(1, {area}, {bedrooms})$. Multiply each entry by its
coefficient, and add: ${added(terms)} = {sum(terms)}$.

A wall adds a bedroom and holds the area fixed, which is just what a coefficient describes. The
fitted price changes by ${per_bedroom}$.

Building on moves both features: ${tex(per_foot)} \cdot {extra} = {space}$ for the area and
${per_bedroom}$ for the bedroom, or ${space + per_bedroom}$ in all. These are differences between
the model's prices, and no promise of what building work would earn.""",
    )


def bedroom_alone(rng: Random) -> Problem:
    per_foot, per_bedroom = rng.randint(5, 14) / 50, rng.choice([-30, -20, -15, -10, -5, 5, 10, 20])
    intercept, smallest, space = (
        10 * rng.randint(2, 9),
        100 * rng.randint(2, 7),
        50 * rng.randint(4, 10),
    )
    credit = round(per_foot * space)
    slope, start = per_bedroom + credit, intercept + round(per_foot * smallest)
    return Problem(
        task=rf"""Two fits were made to the same houses, with area $a$ and bedrooms $b$.
The first predicts the price, and the second predicts the area.

$$\hat y = {linear([intercept, per_foot, per_bedroom], ["", "a", "b"])}$$

$$\hat a = {smallest} + {space}b$$

What slope would a fit of the price on bedrooms *alone* have? And what intercept?""",
        answers={"slope": slope, "intercept": start},
        slips={
            "That is a bedroom with the area held fixed. Alone, it brings its usual area along.": {
                "slope": per_bedroom
            },
            "That is the worth of the extra area. Add the bedroom itself.": {"slope": credit},
            "When area is left out its credit is added to the bedrooms, not taken away.": {
                "slope": per_bedroom - credit
            },
            "The intercept takes some of the area's credit too.": {"intercept": intercept},
        },
        working=rf"""One more bedroom usually comes with {space} more square feet, and when area is
left out the bedroom takes the credit for them. Price that space, and add the bedroom itself.

$${tex(per_foot)} \cdot {space} + {bracketed(per_bedroom)} = {slope}$$

That amounts to putting the second fit into the first, in place of $a$. Doing so gives the intercept
too: ${intercept} + {tex(per_foot)} \cdot {smallest} = {start}$.""",
    )


PRACTICE = {
    "read-the-coefficients": read_the_coefficients,
    "bedroom-alone": bedroom_alone,
}
