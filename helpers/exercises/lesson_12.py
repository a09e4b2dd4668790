"""Checks and practice for lesson 12, Uneven noise."""

from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from helpers import solvers
from helpers.exercises.cases import PROBLEMS, best, dot, left_out_misses, leverages, residuals, rms
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.recurring import INFLUENCE_STEPS
from helpers.exercises.writing import products, tex

COUNTED = [(X, y, 1 + np.arange(len(y)) ** 2 % 7) for X, y in PROBLEMS]


def repeated(X: Any, y: Any, counts: Any) -> Any:
    return best(np.repeat(X, counts, axis=0), np.repeat(y, counts))


def jackknife(X: Any, y: Any) -> Any:
    """HC3 by another route: how far each coefficient moves as each row is left out in turn."""
    refits = [best(np.delete(X, i, axis=0), np.delete(y, i)) for i in range(len(y))]
    return np.linalg.norm(refits - best(X, y), axis=0)


def wrong_sandwich(X: Any, y: Any, power: float) -> Any:
    G = np.linalg.pinv(X)
    return np.linalg.norm(G * residuals(X, y) / (1 - leverages(X)) ** power, axis=1)


def wrong_fit_weighted(X: Any, y: Any, w: Any) -> Any:
    return solvers.solve(X * w[:, None], y * w)


WEIGHT_MISTAKES = {
    "Every row still counts the same.": lambda X, y, w: best(X, y),
    "Those weights are squared in the loss.": wrong_fit_weighted,
    "The weights are upside down: a large one should count for more.": lambda X, y, w: (
        wrong_fit_weighted(X, y, w**-0.5)
    ),
    "Dividing by the weights makes a large one count for less.": lambda X, y, w: wrong_fit_weighted(
        X, y, 1 / w
    ),
    "The loss squares each row, so a row needs the root of its weight, not the square.": (
        lambda X, y, w: wrong_fit_weighted(X, y, w**2)
    ),
    "Only one side of the normal equations is weighted.": lambda X, y, w: np.linalg.solve(
        X.T * w @ X, X.T @ y
    ),
    "The weights have become a feature. They should say how much each row counts.": (
        lambda X, y, w: best(np.c_[X, w], y)
    ),
    "The rows of X are weighted, but not their targets.": lambda X, y, w: best(X * w[:, None], y),
    "The targets are divided by the weights. A weight changes a row's say, not its target.": (
        lambda X, y, w: best(X, y / w)
    ),
    "The root of each weight is used in the normal equations, which need the weight itself.": (
        lambda X, y, w: wrong_fit_weighted(X, y, w**0.25)
    ),
    "The targets are weighted, but not their rows of X.": lambda X, y, w: best(X, y * w),
    "The targets are scaled by √w, but not their rows of X.": lambda X, y, w: best(X, y * w**0.5),
    "The rows of X are scaled by √w, but not their targets.": lambda X, y, w: best(
        X * w[:, None] ** 0.5, y
    ),
}
WEIGHT_STEPS = {
    "each row of X times the root of its weight": lambda X, y, w: X * w[:, None] ** 0.5,
    "each target times the root of its weight": lambda X, y, w: y * w**0.5,
}

EXERCISES = {
    "two-valuers": OnPaper(
        answers={"plain variance": 125, "weighted variance": 80},
        slips={
            "Square the recipe's entries too.": {"plain variance": 250},
            "Variances add. Standard deviations do not.": {"plain variance": 225},
            "A weight is 1/σ², not 1/σ.": {"weighted variance": 800 / 9},
            "That is a standard deviation. Its square is wanted.": {"plain variance": 125**0.5},
            "The weighted recipe's entries must be squared too.": {"weighted variance": 160},
            "The better valuer should get the larger weight.": {"weighted variance": 260},
        },
    ),
    "robust-errors": Exercise(
        cases=PROBLEMS,
        right=jackknife,
        mistakes={
            "Those use the residuals as they are (HC0). Divide each by 1 − h.": lambda X, y: (
                wrong_sandwich(X, y, 0)
            ),
            "That is HC2. Divide by 1 − h before you square.": lambda X, y: wrong_sandwich(
                X, y, 0.5
            ),
            "Those are the classical errors, which give every row the same noise.": (
                lambda X, y: (
                    np.linalg.norm(np.linalg.pinv(X), axis=1)
                    * np.linalg.norm(residuals(X, y))
                    / np.sqrt(len(y) - X.shape[1])
                )
            ),
            "That adds first and squares afterwards, so the rows' noises cancel.": (
                lambda X, y: abs(np.linalg.pinv(X) @ left_out_misses(X, y))
            ),
            "That averages the squared misses. Each row should keep its own.": lambda X, y: (
                rms(left_out_misses(X, y)) * np.linalg.norm(np.linalg.pinv(X), axis=1)
            ),
            "That is the middle of the sandwich. It needs the inverse of XᵀX on both sides.": (
                lambda X, y: np.sqrt(left_out_misses(X, y) ** 2 @ X**2)
            ),
            "That is HC1, which enlarges every residual alike. HC3 uses each row's leverage.": (
                lambda X, y: wrong_sandwich(X, y, 0) * np.sqrt(len(y) / (len(y) - X.shape[1]))
            ),
            "That adds standard deviations. It is variances that add.": (
                lambda X, y: np.abs(np.linalg.pinv(X) * left_out_misses(X, y)).sum(axis=1)
            ),
        },
        steps={
            **INFLUENCE_STEPS,
            "the squared leave-one-out misses": lambda X, y: left_out_misses(X, y) ** 2,
        },
    ),
    "fit-averages": Exercise(
        cases=COUNTED, right=repeated, mistakes=WEIGHT_MISTAKES, steps=WEIGHT_STEPS
    ),
    "fit-weighted": Exercise(
        cases=[(X, y, counts / 2) for X, y, counts in COUNTED],
        right=lambda X, y, w: repeated(X, y, (2 * w).astype(int)),
        mistakes=WEIGHT_MISTAKES,
        steps=WEIGHT_STEPS,
        starter=wrong_fit_weighted,
    ),
}


def weighted_mean(rng: Random) -> Problem | None:
    y, sigmas = rng.sample(range(10, 40), 2), rng.sample(range(1, 7), 2)
    w = [Fraction(1, sigma**2) for sigma in sigmas]
    total = w[0] + w[1]
    estimate = (w[0] * y[0] + w[1] * y[1]) / total
    if estimate.denominator > 5:
        return None
    return Problem(
        task=f"Two independent measurements of one length are ${tex(y)}$, with standard deviations "
        f"${tex(sigmas)}$. Find the weighted least-squares estimate, and its variance.",
        answers={"estimate": estimate, "variance": 1 / total},
        slips={
            "The two should not count the same.": {"estimate": Fraction(sum(y), 2)},
            "A weight is 1/σ², not 1/σ.": {"estimate": Fraction(dot(y, sigmas[::-1]), sum(sigmas))},
            "The noisier one should count for less.": {"estimate": sum(y) - estimate},
        },
        working=f"The weights are ${tex(w)}$. Divided by their total, they give the recipe "
        f"$g = {tex([weight / total for weight in w])}$, and the estimate is $g^\\top y = "
        f"{tex(estimate)}$.\n\nIts variance is $\\sum g_i^2 \\sigma_i^2 = {tex(1 / total)}$, which "
        "is one over the total weight.",
    )


def uneven_slope(rng: Random) -> Problem | None:
    centred = rng.choice([[-1, -1, 0, 2], [-2, 0, 1, 1], [-2, -1, 1, 2], [-3, -1, 1, 3]])
    x = [value - centred[0] for value in centred]
    sigmas, spread = rng.choices(range(1, 6), k=4), dot(centred, centred)
    tops, variances = [value**2 for value in centred], [sigma**2 for sigma in sigmas]
    true, even = Fraction(dot(tops, variances), spread**2), Fraction(sum(variances), 4 * spread)
    if sum(variances) % 4 or true == even:
        return None
    return Problem(
        task=f"An unweighted line is fitted at $x = {tex(x)}$, where the independent noises have "
        f"standard deviations ${tex(sigmas)}$. Find the slope's variance. What would it be if "
        "every row had the average of the four variances?",
        answers={"variance": true, "if even": even},
        slips={
            "Square each σ.": {"variance": Fraction(dot(tops, sigmas), spread**2)},
            "Square the recipe's denominator too.": {"variance": true * spread},
            "Average the variances, not the standard deviations.": {
                "if even": Fraction(sum(sigmas) ** 2, 16 * spread)
            },
        },
        working=f"Measured from their mean, the $x$ values are ${tex(centred)}$, whose squares add "
        f"to {spread}, so the slope's recipe is $g = {tex(centred)} / {spread}$. Its variance is "
        f"$\\sum g_i^2 \\sigma_i^2$: take ${products(tops, variances)}$, and divide by "
        f"${spread}^2$ to get ${tex(true)}$.\n\nThe average variance is {sum(variances) // 4}. "
        f"With even noise, divide that by {spread} to get ${tex(even)}$.",
    )


PRACTICE = {"weighted-mean": weighted_mean, "uneven-slope": uneven_slope}
