"""Checks and practice for lesson 04, The geometry of least squares."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.answer_key import Case
from helpers.exercises.cases import (
    FITTING,
    GUESSES,
    INVERTING,
    NARROW,
    POINTS,
    PROBLEMS,
    SMALL,
    SOLVING,
    WIDE,
    best,
    dot,
    floats,
    hat_matrix,
    leverages,
    residuals,
    squared,
    with_ones,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.recurring import GRADIENT_STEPS
from helpers.exercises.writing import table, tex


def candidates(X: Any, y: Any) -> Iterator[Case]:
    """The solution, and wrong ones that each pass some part of the test."""
    yield X, y, best(X, y)
    units = np.eye(X.shape[1])
    # Xᵀr fails in one entry, of either sign; or only slightly; or adds up to zero.
    for Xtr in [*(5 * units), *(-5 * units), 5e-4 * (X.T @ y), 5 * (units[0] - units[1])]:
        yield X, y, best(X, y) - np.linalg.solve(X.T @ X, Xtr)
    # The best flat line has r perpendicular to its own fitted values.
    yield X, y, y.mean() * units[0]


def small(numbers: Any) -> bool:
    return bool(np.all(np.abs(numbers) < 1e-6))


def share(part: Any, whole: Any) -> float:
    return squared(part) / squared(whole)


def wrong_r_squared(y: Any, fitted: Any) -> Any:
    r = y - fitted
    return 1 - (r @ r) / (y @ y)


ON_A_LINE = floats(SMALL[0], [3, 5, 7, 9])
ONLY_FOR_LEAST_SQUARES = "That equals R² only for a least-squares fit with a ones column."

EXERCISES = {
    "the-triangle": OnPaper(
        answers={"total": 2, "explained": 1 / 2, "residual": 3 / 2, "R²": 1 / 4},
        slips={
            "The total is measured from the mean, not from zero.": {"total": 14},
            "The explained part is measured from the mean, not from zero.": {"explained": 25 / 2},
            "That is the share left unexplained.": {"R²": 3 / 4},
            "That is a ratio of lengths. R² is a ratio of squared lengths.": {"R²": 1 / 2},
            "The explained and residual sums have changed places.": {
                "explained": 3 / 2,
                "residual": 1 / 2,
            },
            "That is a mean of squares. Add them up, and do not divide.": {"total": 2 / 3},
            "The residuals have cancelled. Square them before adding.": {"residual": 0},
        },
    ),
    "project": Exercise(
        cases=[floats([2, 1], [3, 4]), floats([1, -2, 2], [-4, 3, 1]), *POINTS[1:]],
        right=lambda x, y: x * best(x[:, None], y),
        mistakes={
            "That is the multiple; the projection is a vector.": lambda x, y: x @ y / (x @ x),
            "That projects x on y.": lambda x, y: y * (x @ y) / (y @ y),
            "That works only if x has length 1.": lambda x, y: x * (x @ y),
            "That divides by the length of x, and not by its square.": lambda x, y: (
                x * (x @ y) / np.linalg.norm(x)
            ),
            "That is a multiple of y. The shadow lies along x.": lambda x, y: y * (x @ y) / (x @ x),
            "That is the residual: what the shadow leaves out.": lambda x, y: (
                y - x * (x @ y) / (x @ x)
            ),
            "That is y itself. Is there a * where an @ belongs?": lambda x, y: y,
            "That is a dot product, a single number. The projection is a vector along x.": (
                lambda x, y: x @ y
            ),
            "That is the shadow's length. The projection is a vector along x.": lambda x, y: (
                x @ y / np.linalg.norm(x)
            ),
            "That fits an intercept too. The line is made of multiples of x alone.": (
                lambda x, y: y - residuals(with_ones(x), y)
            ),
            "That is as long as y. A shadow is shorter, unless y lies along x.": (
                lambda x, y: x * np.sqrt(share(y, x))
            ),
        },
        steps={
            "the dot product of x and y": lambda x, y: x @ y,
            "the squared length of x": lambda x, y: x @ x,
            "the multiple of x": lambda x, y: x @ y / (x @ x),
        },
    ),
    "is-solution": Exercise(
        cases=[
            *(case for problem in (SMALL, NARROW, WIDE) for case in candidates(*problem)),
            (*ON_A_LINE, best(*ON_A_LINE)),
        ],
        right=lambda X, y, theta: np.array_equal(theta, best(X, y)),
        mistakes={
            "That tests only the ones column. Every column must pass.": lambda X, y, theta: small(
                np.sum(y - X @ theta)
            ),
            "That tests r against the fitted values, which are only one combination of the "
            "columns. Every column must pass.": lambda X, y, theta: small(
                (y - X @ theta) @ (X @ theta)
            ),
            "That asks for a perfect fit. The best residuals are seldom zero. What is?": (
                lambda X, y, theta: small(y - X @ theta)
            ),
            "A negative number is not a small one. Test the sizes.": lambda X, y, theta: all(
                (y - X @ theta) @ X < 1e-6
            ),
            "A large negative number passes that test. Take sizes first.": (
                lambda X, y, theta: all((X @ theta - y) @ X < 1e-6)
            ),
            "That adds the columns' tests up, so they can cancel. Each must pass.": (
                lambda X, y, theta: small(np.sum((y - X @ theta) @ X))
            ),
            "One column that passes is enough there. Every column must pass.": (
                lambda X, y, theta: any(map(small, (y - X @ theta) @ X))
            ),
        },
        steps=GRADIENT_STEPS,
        wrongly={
            False: "A true solution was rejected. Its residuals need not be zero, and rounding "
            "needs a tolerance.",
            True: "A wrong θ was accepted. Each column must pass by itself, and a negative number "
            "is not a small one.",
        },
        forbidden=dict.fromkeys(
            INVERTING + SOLVING + FITTING, "Test theta without solving anything."
        ),
    ),
    "leverages": Exercise(
        cases=[(X,) for X, _ in PROBLEMS],
        right=leverages,
        mistakes={
            "That is the whole hat matrix. Only its diagonal is wanted.": hat_matrix,
            "That is the sum of the diagonal.": lambda X: X.shape[1],
            "That is the diagonal of XXᵀ, which is not the hat matrix.": lambda X: np.diag(X @ X.T),
            "Those come from coefficients. The hat matrix holds fitted values.": lambda X: np.diag(
                np.linalg.pinv(X)
            ),
            "That is the inverse alone. The hat matrix has X on both sides of it.": (
                lambda X: np.diag(np.linalg.inv(X.T @ X))
            ),
            "That is the diagonal of XᵀX, which is not the hat matrix.": lambda X: np.diag(X.T @ X),
            "That is the diagonal of X itself. Build the hat matrix first.": np.diag,
            "That is the hat matrix's first row, not its diagonal.": lambda X: hat_matrix(X)[0],
            "Every entry is 1: the diagonal of the identity, or the sum of a row of H.": (
                lambda X: np.ones(len(X))
            ),
        },
        steps={
            "the hat matrix": hat_matrix,
        },
        fails_only={"It is right for a line, but not for more columns.": lambda X: X.shape[1] > 2},
    ),
    "r-squared": Exercise(
        cases=[
            *((y, X @ best(X, y)) for X, y in PROBLEMS),
            *((y, X @ theta) for X, y, theta in GUESSES),
        ],
        right=lambda y, fitted: 1 - np.mean((y - fitted) ** 2) / np.var(y),
        mistakes={
            "That is the uncentred R², measured from zero.": wrong_r_squared,
            "That is the share left unexplained.": lambda y, f: share(y - f, y - y.mean()),
            f"That is the squared correlation. {ONLY_FOR_LEAST_SQUARES}": lambda y, f: (
                np.corrcoef(y, f)[0, 1] ** 2
            ),
            f"That is explained over total. {ONLY_FOR_LEAST_SQUARES}": lambda y, f: share(
                f - y.mean(), y - y.mean()
            ),
            "The total is the spread of the actual values, not of the fitted ones.": lambda y, f: (
                1 - share(y - f, f - f.mean())
            ),
            "That divides by the explained part, and not by the total.": lambda y, f: (
                1 - share(y - f, f - y.mean())
            ),
            "That divides a sum of squares by a mean of squares.": lambda y, f: (
                1 - squared(y - f) / y.var()
            ),
            "The total is measured from the mean of y, not of the fitted values.": lambda y, f: (
                1 - share(y - f, y - f.mean())
            ),
            "A variance forgives misses that are all too high or too low. Square the residuals.": (
                lambda y, fitted: 1 - np.var(y - fitted) / np.var(y)
            ),
            "That is a difference of sums of squares. R² is a share of the total.": (
                lambda y, f: squared(y - y.mean()) - squared(y - f)
            ),
        },
        steps={
            "the residuals": lambda y, f: y - f,
            "the residual sum of squares": lambda y, f: squared(y - f),
            "the distances of y from its mean": lambda y, f: y - y.mean(),
            "the total sum of squares": lambda y, f: squared(y - y.mean()),
        },
        starter=wrong_r_squared,
    ),
}


def shadow_by_hand(rng: Random) -> Problem | None:
    x, y = rng.choices([-2, -1, 1, 1, 2, 2, 3], k=3), rng.choices(range(-3, 8), k=3)
    theta = Fraction(dot(x, y), dot(x, x))
    shadow = [theta * entry for entry in x]
    r = [actual - fitted for actual, fitted in zip(y, shadow, strict=True)]
    if theta.denominator > 2 or not theta or not any(r):
        return None
    return Problem(
        task=rf"""The projection of $y = {tex(y)}$ on the line through $x = {tex(x)}$ is a multiple
$\theta x$. Find $\theta$, and the squared length of the residual.""",
        answers={"θ": theta, "squared length": dot(r, r)},
        slips={
            "That works only if x has length 1. Divide by xᵀx.": {"θ": dot(x, y)},
            "That projects x on y. The denominator belongs to the line's own vector.": {
                "θ": Fraction(dot(x, y), dot(y, y))
            },
            "That is the squared length of the projection, not of what it leaves out.": {
                "squared length": dot(shadow, shadow)
            },
        },
        working=rf"""The residual must be orthogonal to $x$, which gives

$$\theta = \frac{{x^\top y}}{{x^\top x}} = \frac{{{dot(x, y)}}}{{{dot(x, x)}}} = {tex(theta)}$$

So the projection is ${tex(shadow)}$. Taking it from $y$ leaves $r = {tex(r)}$, whose squared length
is ${tex(dot(r, r))}$. Pythagoras agrees: $y$ has squared length {dot(y, y)}, and the projection
accounts for ${tex(dot(shadow, shadow))}$ of that.""",
    )


def read_the_sums(rng: Random) -> Problem:
    n, rmse = rng.choice([10, 20, 25, 30, 40, 50, 60, 80, 100]), rng.randint(2, 9)
    unexplained = Fraction(*rng.choice([(1, 20), (1, 10), (1, 5), (1, 4), (2, 5), (5, 8), (4, 5)]))
    residual = n * rmse**2
    total = float(residual / unexplained)
    explained, r_squared = total - residual, float(1 - unexplained)
    sums = {"sum of squares": ["explained", "residual"], "value": [explained, residual]}
    return Problem(
        task=f"""A model with an intercept was fitted to {n} houses, and the program printed this.
Find the total sum of squares, $R^2$, and the RMSE.

{table(sums)}""",
        answers={"total": total, "R²": r_squared, "RMSE": rmse},
        slips={
            "That is the share left unexplained.": {"R²": unexplained},
            "R² compares the explained part with the total, not with the residual part.": {
                "R²": explained / residual
            },
            "That is the mean squared error. Take its root.": {"RMSE": rmse**2},
            "Divide by the number of houses before taking the root.": {"RMSE": residual**0.5},
        },
        working=rf"""The two parts are the squared sides of a right-angled triangle, so they
add up: the total is ${tex(explained)} + {residual} = {tex(total)}$. $R^2$ is the
explained share.

$$R^2 = {tex(explained)} / {tex(total)} = {tex(r_squared)}$$

The residual sum of squares is our loss $S$, so the RMSE is
$\sqrt{{{residual} / {n}}} = {rmse}$.""",
    )


PRACTICE = {
    "shadow-by-hand": shadow_by_hand,
    "read-the-sums": read_the_sums,
}
