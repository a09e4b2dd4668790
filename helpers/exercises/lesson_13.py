"""Checks and practice for lesson 13, Outliers and confounders."""

from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.cases import (
    PROBLEMS,
    best,
    floats,
    left_out_misses,
    leverages,
    noise,
    noise_variance,
    residuals,
    squared,
    with_ones,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.recurring import INFLUENCE_STEPS
from helpers.exercises.writing import bracketed, tex


def moves(X: Any, y: Any) -> Any:
    """The squared distance that the fitted values move, found by really leaving each row out."""
    kept = X * (1 - np.eye(len(y)))[:, :, None]  # a copy of X for each row, with that row zeroed
    refits = np.linalg.pinv(kept) @ y
    return np.sum(((refits - best(X, y)) @ X.T) ** 2, axis=1)


def ranked_by(score: Any) -> Any:
    """A function that picks the row with the highest score, given its residual and its leverage."""
    return lambda X, y: np.argmax(score(residuals(X, y), leverages(X)))


def cooks_distances(X: Any, y: Any) -> Any:
    return moves(X, y) / (X.shape[1] * noise_variance(X, y))


def wrong_most_influential(X: Any, y: Any) -> Any:
    H = X @ np.linalg.solve(X.T @ X, X.T)
    return np.argmax((y - H @ y) ** 2)


def scattered(seed: int) -> Any:
    """Rows whose leverages differ widely, so that no half of Cook's distance ranks them rightly."""
    return with_ones(noise(12, 2, seed=seed) ** 3), noise(12, seed=seed)


EXERCISES = {
    "coffee-bias": OnPaper(
        answers={"if harmless": 3 / 2, "if calming": 1 / 2},
        slips={
            "That is the true effect. The fit adds the cigarettes' share.": {"if harmless": 0},
            "Each cup comes with three cigarettes, not one.": {"if harmless": 1 / 2},
            "A calming effect is negative.": {"if calming": 5 / 2},
            "That is coffee's own effect. The cigarettes' share is added to it.": {
                "if calming": -1
            },
            "The two numbers multiply: cigarettes for each cup, and beats for each cigarette.": {
                "if harmless": 7 / 2
            },
            "That is the number of cigarettes for each cup. What does each do to the pulse?": {
                "if harmless": 3
            },
        },
    ),
    "cooks-distances": Exercise(
        cases=PROBLEMS,
        right=cooks_distances,
        mistakes={
            "Use the leave-one-out miss, r / (1 − h), not the residual.": lambda X, y: (
                cooks_distances(X, y) * (1 - leverages(X)) ** 2
            ),
            "The whole miss is squared, 1 − h included.": lambda X, y: (
                cooks_distances(X, y) * (1 - leverages(X))
            ),
            "The number of columns is missing from the divisor.": lambda X, y: (
                cooks_distances(X, y) * X.shape[1]
            ),
            "s² is the loss over n − p, not over n.": lambda X, y: (
                cooks_distances(X, y) * len(y) / (len(y) - X.shape[1])
            ),
            "That counts two coefficients, but X may have any number of columns.": lambda X, y: (
                moves(X, y) / (2 * squared(residuals(X, y)) / (len(y) - 2))
            ),
            "The leverage is missing from the top. It turns a miss into a move.": (
                lambda X, y: cooks_distances(X, y) / leverages(X)
            ),
            "That is the squared move itself. Divide it by p times s².": moves,
            "That takes the spread of y for the noise. s² comes from the residuals.": (
                lambda X, y: moves(X, y) / (X.shape[1] * y.var())
            ),
            "s² is missing from the divisor, so the distances have the units of y².": (
                lambda X, y: moves(X, y) / X.shape[1]
            ),
        },
        steps={
            **INFLUENCE_STEPS,
            "the noise variance s²": noise_variance,
        },
    ),
    "most-influential": Exercise(
        cases=[floats([[1, 0], [1, 1], [1, 2], [1, 7]], [1, 4, 2, 0]), *map(scattered, range(20))],
        right=lambda X, y: np.argmax(moves(X, y)),
        mistakes={
            "That is the largest residual. A row can pull the line to itself.": (
                wrong_most_influential
            ),
            "That is the highest leverage. On the line, such a row moves nothing.": ranked_by(
                lambda r, h: h
            ),
            "That is the largest leave-one-out miss. Its leverage counts too.": ranked_by(
                lambda r, h: abs(r) / (1 - h)
            ),
            "Use the leave-one-out miss, r / (1 − h), not the residual.": ranked_by(
                lambda r, h: h * r**2
            ),
            "The whole miss is squared, 1 − h included.": ranked_by(
                lambda r, h: h * r**2 / (1 - h)
            ),
            "A miss below the fit counts as much as one above it. Square it.": ranked_by(
                lambda r, h: h * r / (1 - h) ** 2
            ),
            "That is the largest standardised residual. A move also grows with the leverage.": (
                ranked_by(lambda r, h: r**2 / (1 - h))
            ),
            "Leverage and residual both count, but look again at how Cook's distance joins them.": (
                ranked_by(lambda r, h: h * abs(r))
            ),
            "That is the row that moves the coefficients most. Measure the fitted values' move.": (
                lambda X, y: np.argmax(
                    np.linalg.norm(np.linalg.pinv(X) * left_out_misses(X, y), axis=0)
                )
            ),
        },
        steps={
            **INFLUENCE_STEPS,
            "the squared move that each row causes": moves,
        },
        starter=wrong_most_influential,
    ),
    "omitted-bias": Exercise(
        cases=[(X, z, 3.0 - 2.5 * k) for k, (X, z) in enumerate(PROBLEMS)],
        right=lambda X, z, theta_z: best(X, X.sum(axis=1) + theta_z * z) - 1,
        mistakes={
            "That is how z goes with each column. What is z worth?": lambda X, z, _: best(X, z),
            "Fit z to all the columns together, not to one at a time.": lambda X, z, theta_z: (
                theta_z * (z @ X) / np.sum(X**2, axis=0)
            ),
            "Xᵀz is only the right side of the normal equations for z. Solve them.": (
                lambda X, z, theta_z: theta_z * z @ X
            ),
            "That is the bias of the fitted values, not of the coefficients.": (
                lambda X, z, theta_z: theta_z * X @ best(X, z)
            ),
            "That is the part of z that X cannot imitate. The bias comes from the part that it "
            "can.": (lambda X, z, theta_z: theta_z * residuals(X, z)),
            "That is the bias of a slope, as for a line. Every column of X has a bias.": (
                lambda X, z, theta_z: theta_z * best(X[:, :2], z)[1]
            ),
            "That fits each column of X to z. It is z that X has to imitate.": (
                lambda X, z, theta_z: theta_z * (z @ X) / (z @ z)
            ),
        },
        steps={
            "the coefficients of a fit of z to X": lambda X, z, theta_z: best(X, z),
        },
    ),
}


def cook_by_hand(rng: Random) -> Problem | None:
    h, e = Fraction(rng.choice([1, 2, 4, 5, 6, 8, 9]), 10), rng.choice([-20, -10, -5, 5, 10, 20])
    p, s = rng.randint(2, 5), rng.choice([2, 4, 5, 10])
    r, cook = (1 - h) * e, h * e**2 / (p * s**2)
    if not Fraction(1, 20) <= cook <= 10:
        return None
    verdict = "at least as far as the noise does" if cook >= 1 else "less than the noise does"
    return Problem(
        task=f"A fit has {p} coefficients and $s = {s}$. One row has residual ${tex(float(r))}$ "
        f"and leverage ${tex(float(h))}$. Find its leave-one-out miss, and its Cook's distance.",
        answers={"miss": e, "Cook's distance": cook},
        slips={
            "Divide by 1 − h. Without the row, the fit misses it by more.": {"miss": r * (1 - h)},
            "Square the miss, not the residual.": {"Cook's distance": cook * (1 - h) ** 2},
            "Divide by the number of coefficients too.": {"Cook's distance": cook * p},
        },
        working=f"The miss is $e = r / (1 - h) = {tex(float(r))} / {tex(float(1 - h))} = {e}$.\n\n"
        "Cook's distance is $h e^2 / (p s^2)$, which is "
        f"${tex(float(h))} \\cdot {e**2} / ({p} \\cdot {s**2}) = {tex(cook)}$. This row moves the "
        f"fit {verdict}.",
    )


def missing_column(rng: Random) -> Problem:
    true, worth, delta = (rng.choice([-5, -4, -3, -2, 2, 3, 4, 5, 6]) for _ in range(3))
    bias = worth * delta
    return Problem(
        task=f"A fit of $y$ to $x$ alone has slope ${true + bias}$. With $z$ in the model too, $z$ "
        f"gets the coefficient ${worth}$. A fit of $z$ to $x$ has slope ${delta}$. All three fits "
        "have an intercept. How much of the first slope belongs to $z$? What is the coefficient of "
        "$x$ beside $z$?",
        answers={"belongs to z": bias, "coefficient": true},
        slips={
            "Multiply by how much z comes with each unit of x.": {"belongs to z": worth},
            "The first slope includes the bias, so take it off.": {"coefficient": true + 2 * bias},
        },
        working=f"Each unit of $x$ comes with ${delta}$ of $z$, which is worth ${delta} \\cdot "
        f"{bracketed(worth)} = {bias}$.\n\nThat leaves ${true + bias} - {bracketed(bias)} = "
        f"{true}$ for $x$ itself.",
    )


PRACTICE = {"cook-by-hand": cook_by_hand, "missing-column": missing_column}
