"""Checks and practice for lesson 15, Losing digits."""

from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from helpers import solvers
from helpers.exercises.cases import (
    NARROW,
    PROBLEMS,
    SMALL,
    WIDE,
    best,
    fit_from_features,
    floats,
    with_ones,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.writing import linear, products, tex

OFFSET = 1e8


def unit_columns(X: Any) -> Any:
    return X / np.sqrt(np.sum(X**2, axis=0))


def log_kappa(X: Any) -> Any:
    return np.log10(np.linalg.cond(unit_columns(X)))


def far_from_zero(features: Any, y: Any) -> Any:
    theta = fit_from_features(features - OFFSET, y)
    return np.r_[theta[0] - OFFSET * theta[1:].sum(), theta[1:]]


def expanded(a: Any, c: float) -> Any:
    return (a[2] * np.poly([c, c]) + [0, a[1], a[0] - a[1] * c])[::-1]


def exact_variance(x: Any) -> float:
    exact = [Fraction(value) for value in x]
    return float(sum(value**2 for value in exact) / len(x) - (sum(exact) / len(x)) ** 2)


def wrong_variance(x: Any) -> Any:
    return np.mean(x**2) - np.mean(x) ** 2


EXERCISES = {
    "seven-digit-floats": OnPaper(
        answers={"digits kept": 1},
        slips={
            "That loses three digits. What is the condition number of XᵀX?": {"digits kept": 4},
            "That starts from 16 digits, but these floats have 7.": {"digits kept": 10},
            "That is the number of digits lost.": {"digits kept": 6},
            "The prices have 3 digits and κ has 3 zeros, but neither is the number kept.": {
                "digits kept": 3
            },
        },
    ),
    "predicted-digits": Exercise(
        cases=[(X,) for X, _ in PROBLEMS],
        right=lambda X: 16 - 2 * log_kappa(X),
        mistakes={
            "The columns were not scaled first.": lambda X: 16 - 2 * np.log10(np.linalg.cond(X)),
            "That loses the digits of κ(X) only once. Which matrix do the normal equations use?": (
                lambda X: 16 - log_kappa(X)
            ),
            "Digits need logarithms to base 10.": lambda X: 16 - 2 * log_kappa(X) * np.log(10),
            "That is the number of digits lost.": lambda X: 2 * log_kappa(X),
            "Scale each column by its length, as the lesson does, not by its largest entry.": (
                lambda X: 16 - 2 * np.log10(np.linalg.cond(X / abs(X).max(axis=0)))
            ),
            "That scales the rows. It is the columns that have units.": lambda X: (
                16 - 2 * np.log10(np.linalg.cond(unit_columns(X.T)))
            ),
            "The columns are not scaled, and κ is not squared.": lambda X: (
                16 - np.log10(np.linalg.cond(X))
            ),
            "The digits lost are a logarithm of κ, not κ itself.": lambda X: (
                16 - 2 * 10 ** log_kappa(X)
            ),
        },
        steps={
            "the length of each column": lambda X: np.linalg.norm(X, axis=0),
            "X with columns of length 1": unit_columns,
            "the scaled matrix's condition number": lambda X: 10 ** log_kappa(X),
            "the number of digits lost": lambda X: 2 * log_kappa(X),
        },
    ),
    "fit-centred": Exercise(
        # The last targets are large enough to show in the first six digits of the intercept.
        cases=[
            (OFFSET + X[:, 1:], y) for X, y in (SMALL, NARROW, WIDE, (SMALL[0], SMALL[1] + 9000))
        ],
        right=far_from_zero,
        mistakes={
            "The intercept still belongs to the centred columns.": lambda F, y: fit_from_features(
                F - F.mean(axis=0), y
            ),
            "This is what you get without the ones column.": best,
            "This is what lstsq gives when the columns are not centred.": fit_from_features,
            "The intercept is converted the wrong way: the means' share must be taken off.": (
                lambda F, y: np.r_[2 * y.mean() - far_from_zero(F, y)[0], far_from_zero(F, y)[1:]]
            ),
            "This is what the normal equations give when the columns are not centred.": (
                lambda F, y: solvers.solve(with_ones(F), y)
            ),
            "The mean of y was taken off, and has not been given back to the intercept.": (
                lambda F, y: far_from_zero(F, y - y.mean())
            ),
        },
        steps={
            "the mean of each column": lambda F, y: F.mean(axis=0),
            "the coefficients of the centred columns": lambda F, y: fit_from_features(
                F - F.mean(axis=0), y
            ),
            "the means' share of the intercept": lambda F, y: y.mean() - far_from_zero(F, y)[0],
            "the intercept of the original columns": lambda F, y: far_from_zero(F, y)[0],
        },
    ),
    "uncentre-parabola": Exercise(
        cases=[floats([3, -2, 0.5], 4), floats([100, 0, 1], 2020), floats([1, 5, -2], -7)],
        right=expanded,
        mistakes={
            "That expands x + c, not x − c.": lambda a, c: expanded(a, -c),
            "Return the constant term first.": lambda a, c: expanded(a, c)[::-1],
            "The square of x − c has a middle term, −2cx.": lambda a, c: (
                expanded(a, c) + np.array([0, 2 * a[2] * c, 0])
            ),
            "The middle term of the square of x − c is −2cx, not −cx.": lambda a, c: (
                expanded(a, c) + np.array([0, a[2] * c, 0])
            ),
            "The squared term has a shift too. Multiply out the square of x − c.": (
                lambda a, c: (a[0] - a[1] * c, a[1], a[2])
            ),
            "That moves the coefficients. It is x that is moved: multiply out each power of x − "
            "c.": (lambda a, c: a - c),
            "Every term of the square of x − c is multiplied by a₂.": lambda a, c: (
                a[0] - a[1] * c + c**2,
                a[1] - 2 * c,
                a[2],
            ),
            "The square of x − c is not x² − c².": lambda a, c: (
                a[0] - a[1] * c - a[2] * c**2,
                a[1],
                a[2],
            ),
        },
        steps={
            "the constant term": lambda a, c: expanded(a, c)[0],
            "the coefficient of x": lambda a, c: expanded(a, c)[1],
        },
    ),
    "stable-variance": Exercise(
        cases=[(1e9 + np.array([1.0, 2.0, 3.0]),), *((OFFSET + y,) for _, y in PROBLEMS)],
        right=exact_variance,
        mistakes={
            "Two huge numbers are still being subtracted.": wrong_variance,
            "That divides by n − 1; this variance is a plain mean.": lambda x: np.var(x, ddof=1),
            "Huge squares are still being subtracted. Subtract first, and square afterwards.": (
                lambda x: np.mean(x**2 - x.mean() ** 2)
            ),
        },
        steps={
            "the distances from the mean": lambda x: x - x.mean(),
        },
        starter=wrong_variance,
    ),
}


def digits_kept(rng: Random) -> Problem:
    large, lost = rng.choice([1.2, 1.4, 1.5, 1.6, 1.8, 2, 2.1, 2.4, 2.5, 2.8, 3]), rng.randint(1, 7)
    held = rng.choice([held for held in (7, 16, 19, 34) if held > 2 * lost])
    columns = rng.randint(10, 14)
    return Problem(
        task=(
            f"A design matrix has {columns} columns, each scaled to length 1. Its singular values "
            f"run from ${tex(large)}$ down to ${tex(large / 10**lost)}$. Find $\\kappa(X)$. About "
            f"how many correct digits will the normal equations give, if floats hold {held} digits?"
        ),
        answers={"κ": 10**lost, "digits": held - 2 * lost},
        slips={
            "That is for a system whose matrix is X. XᵀX squares κ.": {"digits": held - lost},
            "That is the number of digits lost.": {"digits": 2 * lost},
        },
        working=(
            f"$\\kappa(X) = {tex(large)} / {tex(large / 10**lost)} = 10^{{{lost}}}$, so "
            f"$\\kappa(X^\\top X) = 10^{{{2 * lost}}}$. That costs {2 * lost} digits of the "
            f"{held}, and leaves about {held - 2 * lost}."
        ),
    )


def uncentre_a_line(rng: Random) -> Problem:
    origin, height = rng.randrange(1980, 2030, 10), rng.randrange(100, 400, 10)
    slope = rng.choice([-3, -2, 2, 3, 4, 5])
    intercept = height - slope * origin
    return Problem(
        task=(
            f"A line was fitted as $\\hat y = {linear([height, slope], ['', 't'])}$, where $t$ is "
            f"the year minus {origin}. Find its intercept and slope against the year itself."
        ),
        answers={"intercept": intercept, "slope": slope},
        slips={
            f"That is the height in {origin}, not in the year 0.": {"intercept": height},
            "In the year 0, t is negative. Mind that sign when you multiply by the slope.": {
                "intercept": height + slope * origin
            },
        },
        working=(
            f"Moving the origin leaves the slope at ${slope}$. In the year 0, $t = -{origin}$, so "
            f"the intercept is ${height} + {products([slope], [-origin])} = {intercept}$."
        ),
    )


PRACTICE = {"digits-kept": digits_kept, "uncentre-a-line": uncentre_a_line}
