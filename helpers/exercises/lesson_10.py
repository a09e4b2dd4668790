"""Checks and practice for lesson 10, Noise and chance."""

from fractions import Fraction
from math import isqrt
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.cases import PROBLEMS, dot, leverages, noise, recipe_lengths
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.recurring import INVERSE_STEPS
from helpers.exercises.writing import linear, products, squares, tex


def coefficient_sds(X: Any, sigma: float) -> Any:
    return sigma * recipe_lengths(X)


def wrong_recipe_sd(g: Any, sigma: float) -> Any:
    return np.sum(np.abs(g) * sigma)


def spreads(Y: Any, ddof: int = 0) -> Any:
    middles = np.sort(Y, axis=0)[(len(Y) - 1) // 2 : len(Y) // 2 + 1]
    return tuple(float(np.sqrt(np.cov(rows.mean(axis=0), ddof=ddof))) for rows in (Y, middles))


TOWNS = [
    (np.array([[1.0, 2, 0, 4], [2, 6, 3, 4], [9, 7, 3, 1]]),),
    (5 + noise(8, 50) ** 3,),
]

EXERCISES = {
    "mean-of-sales": OnPaper(
        answers={"standard deviation": 6, "sales": 225},
        slips={
            "It is the variance that is divided by n.": {"standard deviation": 30 / 25},
            "That is the variance. Take its root.": {"standard deviation": 36},
            "Three times the sales gives only √3 times the precision.": {"sales": 75},
            "That is √n. Square it to get the number of sales.": {"sales": 15},
            "That is the spread of one sale. A mean of many strays less.": {
                "standard deviation": 30
            },
            "It is the variance, 2², that should equal σ² / n.": {"sales": 450},
        },
    ),
    "coefficient-sds": Exercise(
        cases=[(X, 2.0 + k) for k, (X, _) in enumerate(PROBLEMS)],
        right=coefficient_sds,
        mistakes={
            "Invert the whole matrix first, and then take its diagonal.": lambda X, sigma: (
                sigma / np.linalg.norm(X, axis=0)
            ),
            "The covariance matrix has σ², not σ.": lambda X, sigma: coefficient_sds(X, sigma**0.5),
            "The size of the noise is missing.": lambda X, sigma: recipe_lengths(X),
            "That is for a plain average. Each coefficient has a recipe of its own.": (
                lambda X, sigma: sigma / np.sqrt(len(X))
            ),
            "Those belong to the fitted values. The coefficients' come from XᵀX.": (
                lambda X, sigma: sigma * np.sqrt(leverages(X))
            ),
            "That adds standard deviations. It is variances that add.": lambda X, sigma: (
                sigma * np.abs(np.linalg.pinv(X)).sum(axis=1)
            ),
        },
        steps={
            **INVERSE_STEPS,
            "the diagonal of the inverse": lambda X, sigma: recipe_lengths(X) ** 2,
        },
    ),
    "recipe-sd": Exercise(
        cases=[(np.array([3.0, -4]), 2.0), (np.full(25, 0.04), 30.0), (np.arange(-2.0, 5), 0.5)],
        right=lambda g, sigma: np.linalg.norm(sigma * g),
        mistakes={
            "That adds standard deviations. It is variances that add.": wrong_recipe_sd,
            "Independent noises do not cancel exactly, whatever the signs.": lambda g, sigma: (
                sigma * abs(g.sum())
            ),
            "Each variance has σ², not σ.": lambda g, sigma: np.sqrt(sigma * g @ g),
            "That holds only for a plain average. Use the entries of g.": lambda g, sigma: (
                sigma / np.sqrt(len(g))
            ),
            "That adds standard deviations, with their signs. It is variances that add.": (
                lambda g, sigma: sigma * g.sum()
            ),
            "That is the spread of the recipe's entries. Each of them multiplies a noise.": (
                lambda g, sigma: sigma * g.std()
            ),
            "Each entry of g has to be squared too, and not only σ.": lambda g, sigma: (
                np.sqrt(np.abs(g).sum()) * sigma
            ),
            "That is the noise of one term. Every term brings some.": lambda g, sigma: (
                sigma * np.abs(g).max()
            ),
        },
        steps={
            "the squared length of g": lambda g, sigma: g @ g,
        },
        starter=wrong_recipe_sd,
    ),
    "best-design": OnPaper(
        answers={"standard deviation": 1 / 10},
        slips={
            "Evenly spaced loads can be beaten.": {"standard deviation": 3 / 500**0.5},
            "Three loads at one end can be beaten.": {"standard deviation": 1 / 75**0.5},
            "That is the variance of the best design.": {"standard deviation": 1 / 100},
            "That is Σ(x − x̄)². The standard deviation falls as it grows.": {
                "standard deviation": 100
            },
            "That is the root of Σ(x − x̄)², by which σ has to be divided.": {
                "standard deviation": 10
            },
            "Measure each load from the mean load, not from zero.": {
                "standard deviation": 1 / 200**0.5
            },
        },
    ),
    "mean-and-median": Exercise(
        cases=TOWNS,
        right=spreads,
        also_right=[lambda Y: spreads(Y, ddof=1)],
        mistakes={
            "A town is a column, so take each mean and median with axis=0.": lambda Y: spreads(Y.T),
            "Those are the towns' own means and medians. How much does each vary?": lambda Y: (
                Y.mean(axis=0),
                np.median(Y, axis=0),
            ),
            "That takes the spread within each town. Take its mean and median first.": (
                lambda Y: (Y.std(axis=0).mean(), np.median(Y.std(axis=0)))
            ),
            "Those are averages over the towns. Their standard deviations are wanted.": (
                lambda Y: (Y.mean(), np.median(Y, axis=0).mean())
            ),
            "That pools all the towns. Take each town's mean and median, then their spreads.": (
                lambda Y: (Y.mean(), np.median(Y))
            ),
            "One number has no spread. Take a mean and a median for each town, with axis=0.": (
                lambda Y: (0, 0)
            ),
        },
        steps={
            "each town's mean": lambda Y: Y.mean(axis=0),
            "each town's median": lambda Y: np.median(Y, axis=0),
            "the spread of the means": lambda Y: spreads(Y)[0],
            "the spread of the medians": lambda Y: spreads(Y)[1],
        },
    ),
}


def noisy_sum(rng: Random) -> Problem | None:
    g = rng.choices([-6, -4, -3, -2, -1, 1, 2, 3, 4, 6], k=3)
    centres, sigma, length = rng.choices(range(1, 10), k=3), rng.randint(2, 5), isqrt(dot(g, g))
    if length**2 != dot(g, g):
        return None
    return Problem(
        task=f"Three independent measurements have expected values ${tex(centres)}$, and each has "
        f"standard deviation {sigma}. Find the expected value and the standard deviation of "
        f"${linear(g, ['y_0', 'y_1', 'y_2'])}$.",
        answers={"expected value": dot(g, centres), "standard deviation": sigma * length},
        slips={
            "Variances add. Standard deviations do not.": {
                "standard deviation": sigma * sum(map(abs, g))
            },
            "That is the variance. Take its root.": {"standard deviation": (sigma * length) ** 2},
            "That is the recipe's length. Multiply it by σ.": {"standard deviation": length},
        },
        working=f"The noise averages to zero, which leaves ${products(g, centres)} = "
        f"{dot(g, centres)}$.\n\nThe recipe's squared length is ${squares(g)} = {length**2}$, so "
        f"the standard deviation is ${sigma} \\cdot {length} = {sigma * length}$.",
    )


def slope_recipe(rng: Random) -> Problem | None:
    x, sigma = sorted(rng.choices(range(11), k=4)), rng.randint(2, 6)
    mean, rest = divmod(sum(x), 4)
    centred = [value - mean for value in x]
    spread = dot(centred, centred)
    if rest or not 0 < spread <= 40:
        return None
    move, variance = Fraction(centred[-1], spread), Fraction(sigma**2, spread)
    return Problem(
        task=f"A line is fitted to measurements at $x = {tex(x)}$, with independent noise of "
        f"standard deviation {sigma}. How much does the slope rise if the last measurement rises "
        "by 1? What is the slope's variance?",
        answers={"rise": move, "variance": variance},
        slips={
            "Measure each x from the mean.": {"variance": Fraction(sigma**2, dot(x, x))},
            "The variance has σ², not σ.": {"variance": Fraction(sigma, spread)},
            "That is the variance of a mean, not of a slope.": {"variance": Fraction(sigma**2, 4)},
        },
        working=f"Measured from their mean, the $x$ values are ${tex(centred)}$, whose squares add "
        f"to {spread}. Divide by that to get the recipe. Its last entry, ${tex(move)}$, is the "
        f"rise.\n\nThe variance is ${sigma}^2 / {spread} = {tex(variance)}$.",
    )


PRACTICE = {"noisy-sum": noisy_sum, "slope-recipe": slope_recipe}
