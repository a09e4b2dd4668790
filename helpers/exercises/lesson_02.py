"""Checks and practice for lesson 02, The design matrix."""

from random import Random
from typing import Any

import numpy as np

from helpers.exercises.cases import GUESSES, TABLES, dot, floats, squared, with_ones
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.recurring import GUESS_STEPS, loss_mistakes
from helpers.exercises.writing import (
    added,
    bracketed,
    equations,
    linear,
    tex,
)


def table_loss(table: Any, theta: Any) -> float:
    return squared(table[:, -1] - with_ones(table[:, :-1]) @ theta)


def wrong_mean_squared_error(table: Any, theta: Any) -> Any:
    X = np.column_stack([np.ones(len(table)), table[:, :-1]])
    y = table[:, -1:]
    return np.mean((y - X @ theta) ** 2)


EXERCISES = {
    "no-solution": OnPaper(
        answers={"intercept": 1, "slope": 2, "last y": 5},
        slips={
            "That is the best compromise. Here the first two equations must hold exactly.": {
                "intercept": 3 / 2,
                "slope": 1 / 2,
            },
            "The intercept is missing from the third equation.": {"last y": 4},
            "The second equation is θ₀ + θ₁ = 3. Take the intercept off.": {"slope": 3},
            "That is the last y as it stands. Which would put the point on the line?": {
                "last y": 2
            },
        },
    ),
    "ones-column": Exercise(
        cases=[floats([[5], [7], [8]]), *((features,) for features, _ in TABLES[1:])],
        right=lambda features: np.insert(features, 0, 1, axis=1),
        mistakes={
            "This is what you get without the ones column.": lambda F: F,
            "The ones are last; this course puts them first.": lambda F: np.c_[F, np.ones(len(F))],
            "That is the transpose: each house should be a row.": lambda F: with_ones(F).T,
            "That is a row of ones. Each house needs a 1 of its own.": lambda F: with_ones(F.T).T,
            "That adds a column of ones for every feature.": lambda F: np.c_[np.ones_like(F), F],
            "That adds 1 to every feature. The ones need a column of their own.": lambda F: F + 1,
            "That puts a single 1 in front, and flattens the matrix. Each row needs a 1.": (
                lambda F: np.append(1, F)
            ),
            "The ones have replaced the first feature. They need a column of their own.": (
                lambda F: with_ones(F[:, 1:])
            ),
            "Only the first feature is kept. There may be any number of them.": lambda F: with_ones(
                F[:, 0]
            ),
        },
        steps={
            "a 1 for each row": lambda F: np.ones(len(F)),
        },
    ),
    "matrix-loss": Exercise(
        cases=GUESSES,
        right=lambda X, y, theta: squared(y - X @ theta),
        mistakes={
            **loss_mistakes(lambda X, y, t: y - X @ t),
            "That adds first and squares afterwards.": lambda X, y, t: np.sum(y - X @ t) ** 2,
            "Only the fitted values are squared. Are brackets missing?": lambda X, y, t: np.sum(
                y - (X @ t) ** 2
            ),
            "That subtracts the squares. Subtract first, and square each miss.": (
                lambda X, y, t: squared(y) - squared(X @ t)
            ),
            "That uses only the first two columns. X may have any number.": lambda X, y, t: squared(
                y - X[:, :2] @ t[:2]
            ),
        },
        steps=GUESS_STEPS,
    ),
    "polynomial-columns": Exercise(
        cases=[
            floats([2, 3, 5, -1], 2),
            *((np.linspace(-1, 3, n), d) for n, d in [(7, 1), (6, 4), (9, 0)]),
        ],
        right=lambda x, d: np.vander(x, d + 1, increasing=True),
        mistakes={
            "The highest power is missing.": lambda x, d: x[:, None] ** np.arange(d),
            "This is what you get without the ones column.": lambda x, d: (
                x[:, None] ** np.arange(1, d + 1)
            ),
            "The powers run backwards; the ones come first.": lambda x, d: np.vander(x, d + 1),
            "Those are multiples of x, not powers.": lambda x, d: x[:, None] * np.arange(d + 1),
            "The powers between 1 and the degree are missing.": lambda x, d: with_ones(x**d),
            "That is the highest power alone. Each power from 0 up needs a column.": (
                lambda x, d: x**d
            ),
            "That adds the powers up. Each should be a column of its own.": lambda x, d: np.vander(
                x, d + 1
            ).sum(axis=1),
            "The powers run backwards, and the highest is missing.": lambda x, d: np.vander(x, d),
            "The ones column is there twice: x**0 is already ones.": lambda x, d: with_ones(
                x[:, None] ** np.arange(d + 1)
            ),
            "Both the ones and the highest power are missing. Where does a range stop?": (
                lambda x, d: x[:, None] ** np.arange(1, d)
            ),
            "The ones are right, but the other columns are multiples of x, not powers.": (
                lambda x, d: with_ones(x[:, None] * np.arange(1, d + 1))
            ),
            "Every column is x itself. Each should be a different power.": (
                lambda x, d: np.outer(x, np.ones(d + 1))
            ),
            "Every column has the highest power. The power should change from column to column.": (
                lambda x, d: np.outer(x**d, np.ones(d + 1))
            ),
        },
    ),
    "mean-squared-error": Exercise(
        cases=[(np.c_[X[:, 1:], y], theta) for X, y, theta in GUESSES],
        right=lambda table, theta: table_loss(table, theta) / len(table),
        mistakes={
            "This is what you get from an (n, 1) array minus an (n,) array.": (
                wrong_mean_squared_error
            ),
            "That is the sum of the squares, and their mean is wanted.": table_loss,
        },
        steps={
            "the prices as a vector": lambda table, theta: table[:, -1],
            "the design matrix": lambda table, theta: with_ones(table[:, :-1]),
            "the residuals": lambda table, theta: table[:, -1] - with_ones(table[:, :-1]) @ theta,
        },
        starter=wrong_mean_squared_error,
    ),
}


def make_it_exact(rng: Random) -> Problem | None:
    x = sorted(rng.sample(range(1, 9), 3))
    intercept, slope = rng.randint(-4, 12), rng.choice([-2, -1, 2, 3, 4])
    y = [intercept + slope * at for at in x]
    if min(y) < 0:
        return None
    return Problem(
        task=rf"""Here are three equations for two unknowns. For which $k$ do they have a
solution, and what is it?

$${tex([[1, at] for at in x])} \theta
= \begin{{bmatrix}} {y[0]} \\ {y[1]} \\ k \end{{bmatrix}}$$""",
        answers={"θ₀": intercept, "θ₁": slope, "k": y[2]},
        slips={
            "That is the rise from the first row to the second. Divide it by the run.": {
                "θ₁": y[1] - y[0]
            },
            "That is the line's height at the first x. The intercept is its height at zero.": {
                "θ₀": y[0]
            },
            "The ones column adds θ₀ to every row, the last included.": {"k": slope * x[2]},
        },
        working=rf"""The first two rows are enough to fix the two unknowns.

$${equations([[1, at] for at in x[:2]], y[:2])}$$

Subtracting one from the other leaves ${x[1] - x[0]}\theta_1 = {y[1] - y[0]}$, so
$\theta_1 = {slope}$, and then $\theta_0 = {intercept}$. No freedom is left for the last row, which
holds only if $k = {intercept} + {x[2]} \cdot {bracketed(slope)} = {y[2]}$.""",
    )


def read_a_model(rng: Random) -> Problem:
    n, (x, z) = rng.randint(8, 60), rng.sample(range(2, 6), 2)
    values = {"x": x, "z": z, "x^2": x * x, "xz": x * z, "z^2": z * z}
    terms = ["x", *sorted(rng.sample(["z", "x^2", "xz", "z^2"], rng.randint(2, 3)), key=len)]
    theta = [rng.randint(2, 9), *rng.choices([-2, -1, 1, 2, 3], k=len(terms))]
    row, p = [1, *(values[term] for term in terms)], len(theta)
    return Problem(
        task=rf"""A model with features $x$ and $z$ was fitted to {n} points, and came out as

$$\hat y = {linear(theta, ["", *terms])}$$

How many rows and columns had its design matrix? What is the fitted value of a point with
$x = {x}$ and $z = {z}$?""",
        answers={"rows": n, "columns": p, "fitted value": dot(row, theta)},
        slips={
            "Each point is a row, and each coefficient a column.": {"rows": p, "columns": n},
            "The intercept needs a column too: the ones.": {"columns": p - 1},
            "There are two features, but every term has a column of its own.": {"columns": 2},
            "The intercept is missing from the fitted value.": {
                "fitted value": dot(row, theta) - theta[0]
            },
        },
        working=rf"""There is a row for each of the {n} points, and a column for each of the {p}
coefficients. A row holds $(1, {", ".join(terms)})$, which for this point is ${tex(row)}$.
Its dot product with $\theta = {tex(theta)}$ is the fitted value.

$$\hat y = {added(a * b for a, b in zip(row, theta, strict=True))} = {dot(row, theta)}$$""",
    )


PRACTICE = {
    "make-it-exact": make_it_exact,
    "read-a-model": read_a_model,
}
