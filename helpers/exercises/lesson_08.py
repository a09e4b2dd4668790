"""Checks and practice for lesson 08, Real houses."""

from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.cases import (
    PROBLEMS,
    SMALL,
    best,
    dot,
    every_dummy,
    floats,
    line_slope,
    residuals,
    squared,
    with_ones,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.writing import linear, table, tex

LABELS = [np.array(list(letters)) for letters in ["bacb", "aabbb", "cabbacca", "dbdacabcdbba"]]


def dummies_as_met(labels: Any) -> Any:
    return labels[:, None] == np.array(list(dict.fromkeys(labels)))


def wrong_group_means(labels: Any, y: Any) -> Any:
    import pandas as pd

    X = pd.get_dummies(labels).to_numpy()
    return np.linalg.solve(X.T @ X, X.T @ y)


EXERCISES = {
    "change-the-baseline": OnPaper(
        answers={"intercept": 260, "A": -60, "C": -90},
        slips={
            "The baseline is the district that has no dummy.": {"intercept": 200},
            "The intercept is the baseline's mean, not the mean of all three.": {"intercept": 210},
            "A dummy's coefficient is a difference from the baseline.": {"A": 200, "C": 170},
            "Each difference is the district's mean minus the baseline's, in that order.": {
                "A": 60,
                "C": 90,
            },
            "C is compared with the baseline, not with A.": {"C": -30},
        },
    ),
    "partial-slope": Exercise(
        cases=[
            floats([1, 1, 3, 3], *SMALL),
            *((X[:, -1], X[:, :-1], y) for X, y in PROBLEMS[1:]),
        ],
        right=lambda x, Z, y: best(np.c_[Z, x], y)[-1],
        mistakes={
            "That divides by xᵀx, with Z not yet removed from x.": lambda x, Z, y: (
                x @ residuals(Z, y) / (x @ x)
            ),
            "That is the slope of x alone. Remove Z from x and from y first.": lambda x, Z, y: best(
                np.c_[Z[:, 0], x], y
            )[1],
            "That keeps the parts that Z explains. It is the residuals that are wanted.": (
                lambda x, Z, y: best((x - residuals(Z, x))[:, None], y)[0]
            ),
            "That is the numerator. Divide by the squared length of what is left of x.": (
                lambda x, Z, y: x @ residuals(Z, y)
            ),
            "Z is removed from y, but only the mean is removed from x.": lambda x, Z, y: line_slope(
                x, residuals(Z, y)
            ),
            "That is the correlation of what is left of x and y, not the slope.": (
                lambda x, Z, y: np.corrcoef(residuals(Z, x), residuals(Z, y))[0, 1]
            ),
            "Those are ratios, row by row. One slope has to be fitted to them all.": (
                lambda x, Z, y: residuals(Z, y) / residuals(Z, x)
            ),
        },
        steps={
            "the part of x that Z leaves": lambda x, Z, y: residuals(Z, x),
            "the part of y that Z leaves": lambda x, Z, y: residuals(Z, y),
            "the squared length of what is left of x": lambda x, Z, y: squared(residuals(Z, x)),
        },
    ),
    "dummy-columns": Exercise(
        cases=[(labels,) for labels in LABELS],
        right=lambda labels: every_dummy(labels)[:, 1:],
        mistakes={
            "Every level has a column. The baseline should have none.": every_dummy,
            "The last level was left out, not the first.": lambda v: every_dummy(v)[:, :-1],
            "The levels are in the order in which they appear, not in alphabetical order.": (
                lambda v: dummies_as_met(v)[:, 1:]
            ),
            "The baseline is the first level in the alphabet, not the first row's level.": (
                lambda v: every_dummy(v)[:, np.unique(v) != v[0]]
            ),
            "That numbers the levels. Each needs a column of 0s and 1s instead.": lambda v: (
                np.unique(v, return_inverse=True)[1]
            ),
            "The first row was left out. It is the first level's column that should go.": (
                lambda v: every_dummy(v)[1:]
            ),
            "There is a ones column, and none is wanted.": lambda v: with_ones(
                every_dummy(v)[:, 1:]
            ),
            "That has a row for each level. There should be one for each label.": (
                lambda v: np.eye(len(set(v)))[:, 1:]
            ),
        },
    ),
    "group-means": Exercise(
        cases=[
            *((labels, y) for labels, (_, y) in zip(LABELS, PROBLEMS, strict=True)),
            (np.repeat(LABELS[0], 150), np.arange(600.0)),  # too many to count in one byte
        ],
        right=lambda labels, y: [y[labels == level].mean() for level in np.unique(labels)],
        mistakes={
            "Those are totals, as if XᵀX had counted one row in each group.": lambda labels, y: (
                y @ every_dummy(labels)
            ),
            "With a ones column, the later coefficients are differences from the first mean.": (
                lambda labels, y: best(with_ones(every_dummy(labels)[:, 1:]), y)
            ),
            "The first group has no column, so it has no mean. Keep every dummy.": (
                lambda labels, y: best(every_dummy(labels)[:, 1:], y)
            ),
            "Those are still totals, and the first group has lost its column.": (
                lambda labels, y: y @ every_dummy(labels)[:, 1:]
            ),
        },
        steps={
            "the dummies as numbers": lambda labels, y: every_dummy(labels),
            "the group counts in XᵀX": lambda labels, y: np.diag(every_dummy(labels).sum(axis=0)),
        },
        starter=wrong_group_means,
        needs="pandas",
    ),
    "percent-change": Exercise(
        cases=[(0.5,), (-0.3,), (0.02,)],
        right=lambda c: 100 * np.expm1(c),
        mistakes={
            "That shortcut holds only for small coefficients.": lambda c: 100 * c,
            "That is a fraction, not a percentage.": np.expm1,
            "That is the new price as a percentage, not the change.": lambda c: 100 * np.exp(c),
            "That is the factor that multiplies the price.": np.exp,
            "The logarithm is the natural one, to base e.": lambda c: 100 * (10**c - 1),
            "The 1 must be taken away before multiplying by 100.": lambda c: 100 * np.exp(c) - 1,
            "The model gives a logarithm. Undo it with exp.": lambda c: 100 * np.log1p(c),
            "That measures the change against the new price, and not the old one.": (
                lambda c: -100 * np.expm1(-c)
            ),
            "That is c itself, a change in the logarithm. What does it do to the price?": (
                lambda c: c
            ),
            "That takes 1 + c for the factor that multiplies the price. Undo the logarithm.": (
                lambda c: 100 * (1 + c)
            ),
        },
        steps={
            "the factor that multiplies the price": np.exp,
        },
    ),
}


def partial_out(rng: Random) -> Problem | None:
    small = sorted(rng.sample(range(1, 5), 2))
    bedrooms = small + sorted(rng.sample(range(small[0] + 1, 7), 2))
    price = [10 * rng.randint(low, low + 8) for low in (12, 12, 26, 26)]
    dx = [b - Fraction(sum(bedrooms), 4) for b in bedrooms]
    x_left, y_left = (
        [Fraction(v[i] - v[i ^ 1], 2) for i in range(4)]  # i ^ 1 is the other house of its size
        for v in (bedrooms, price)
    )
    alone, beside = dot(dx, price) / dot(dx, dx), dot(x_left, y_left) / dot(x_left, x_left)
    if alone.denominator > 2 or beside.denominator > 1 or alone == beside:
        return None
    houses = table({"area": [1000, 1000, 2000, 2000], "bedrooms": bedrooms, "price": price})
    return Problem(
        task=f"{houses}\n\nFind the coefficient of bedrooms in a fit of price on bedrooms alone, "
        "and in a fit on area and bedrooms. Both fits have an intercept.",
        answers={"alone": alone, "beside area": beside},
        slips={
            "Area was removed from price, but not from bedrooms.": {
                "beside area": dot(dx, y_left) / dot(dx, dx)
            },
            "The two answers have changed places.": {"alone": beside, "beside area": alone},
        },
        working=f"Alone, the bedrooms differ from their mean by ${tex(dx)}$. The dot product of "
        f"that with price is ${tex(dot(dx, price))}$, and with itself ${tex(dot(dx, dx))}$, so the "
        f"slope is ${tex(alone)}$.\n\nTo remove area, subtract each pair's own means. That leaves "
        f"$\\tilde x = {tex(x_left)}$ and $\\tilde y = {tex(y_left)}$. Then "
        f"$\\tilde x^\\top \\tilde y = {tex(dot(x_left, y_left))}$ and "
        f"$\\tilde x^\\top \\tilde x = {tex(dot(x_left, x_left))}$, "
        f"so the slope is ${tex(beside)}$.",
    )


def read_an_interaction(rng: Random) -> Problem:
    intercept, slope = 10 * rng.randint(2, 9), rng.randint(4, 9)
    turn, crossing, x = rng.choice([-3, -2, 2, 3, 4, 5]), rng.randint(3, 12), rng.randint(13, 25)
    shift = -turn * crossing
    model = linear([intercept, slope, shift, turn], ["", "x", "D", "xD"])
    line, gap = (linear(c, ["", "x"]) for c in ([intercept + shift, slope + turn], [shift, turn]))
    return Problem(
        task=f"A model of price is $\\hat y = {model}$, where $x$ is area and $D$ is a dummy for a "
        f"garage. What is the slope for houses with a garage? What does a garage add at $x = {x}$? "
        "At what area does it add nothing?",
        answers={"slope": slope + turn, "garage adds": shift + turn * x, "area": crossing},
        slips={
            "The interaction is a change of slope, not the slope itself.": {"slope": turn},
            "The dummy's coefficient is the gap only where x is zero.": {"garage adds": shift},
        },
        working=f"With $D = 1$ the line is ${line}$, of slope ${slope + turn}$. Subtracting the "
        f"line for $D = 0$ leaves ${gap}$. That gap is ${shift + turn * x}$ at $x = {x}$, "
        f"and zero at $x = {crossing}$.",
    )


PRACTICE = {"partial-out-by-hand": partial_out, "read-an-interaction": read_an_interaction}
