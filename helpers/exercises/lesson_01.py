"""Checks and practice for lesson 01, Fitting a line."""

from random import Random
from typing import Any

import numpy as np

from helpers.exercises.cases import (
    LINES,
    POINTS,
    dot,
    floats,
    line_slope,
    rms,
    squared,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.recurring import loss_mistakes, rmse_mistakes
from helpers.exercises.writing import added, linear, squares, table, tex


def misses(x: Any, y: Any, intercept: float, slope: float) -> Any:
    return y - np.polyval([slope, intercept], x)


def nearest(slopes: Any, slope: float) -> Any:
    # The loss is a parabola in the slope, so the best candidate is the one nearest its bottom.
    return slopes[np.argmin(np.abs(slopes - slope))]


def pinned_losses(x: Any, y: Any, slopes: Any) -> Any:
    return np.sum((y - y.mean() - np.outer(slopes, x - x.mean())) ** 2, axis=1)


def wrong_line_loss(x: Any, y: Any, intercept: float, slope: float) -> Any:
    r = y - (intercept + slope * x)
    return np.sum(r) ** 2


LINE_STEPS = {"the fitted values": lambda x, y, a, b: a + b * x, "the residuals": misses}

EXERCISES = {
    "two-lines": OnPaper(
        answers={"r₀": 0, "r₁": 1, "r₂": -1, "first loss": 2, "flat loss": 2},
        slips={
            "A residual is actual minus fitted, in that order.": {"r₁": -1, "r₂": 1},
            "Those are the fitted values. How far is each y above them?": {
                "r₀": 1,
                "r₁": 2,
                "r₂": 3,
            },
            "The misses have cancelled. Square them before adding.": {"first loss": 0},
            "That is the mean of the squares. The loss is their sum.": {"first loss": 2 / 3},
            "The flat line's misses have cancelled. Square them before adding.": {"flat loss": 0},
            "A residual keeps its sign: a point below the line has a negative one.": {"r₂": 1},
            "The flat line's loss is a sum of squares too, not a mean.": {"flat loss": 2 / 3},
            "Those are the flat line's residuals. The first line is 1 + x.": {"r₀": -1, "r₂": 0},
        },
    ),
    "line-residuals": Exercise(
        cases=LINES,
        right=misses,
        mistakes={
            "The signs are reversed: it is actual minus fitted.": lambda *line: -misses(*line),
            "Those are the fitted values.": lambda x, y, a, b: a + b * x,
            "The slope term is added. Are brackets missing?": lambda x, y, a, b: y - a + b * x,
            "The intercept and the slope have changed places.": lambda x, y, a, b: y - b - a * x,
            "Those are distances from the mean of y, not from the line.": lambda x, y, a, b: (
                y - y.mean()
            ),
        },
        steps={
            "the fitted values": lambda x, y, a, b: a + b * x,
        },
    ),
    "rmse": Exercise(
        cases=LINES,
        right=lambda *line: rms(misses(*line)),
        mistakes={
            "The slope term is added. Are brackets missing?": lambda x, y, a, b: rms(
                misses(x, y, a, -b)
            ),
            **rmse_mistakes(misses),
            "That subtracts the squares. Subtract first, and square each miss.": (
                lambda x, y, a, b: np.sqrt(np.mean(y**2 - (a + b * x) ** 2))
            ),
        },
        steps=LINE_STEPS,
    ),
    "search-slopes": Exercise(
        cases=[
            floats(*POINTS[0], [3, 0.5, 1.5, 2]),
            floats(*POINTS[0], [4, 2, 2.5, 3, 7]),  # all too steep
            floats(*POINTS[0], [2, 4, 1.5, 0]),  # the loss rises, and then falls further
            *((x, y, np.linspace(-1, 4, 81)) for x, y in POINTS[1:]),
        ],
        right=lambda x, y, slopes: nearest(slopes, line_slope(x, y)),
        mistakes={
            "That is the position of the best slope, not the slope.": lambda *case: np.argmin(
                pinned_losses(*case)
            ),
            "That is the smallest loss, not the slope that gives it.": lambda *case: min(
                pinned_losses(*case)
            ),
            "That slope has the largest loss.": lambda x, y, slopes: slopes[
                np.argmax(pinned_losses(x, y, slopes))
            ],
            "Those lines pass through the origin, not the average point.": lambda x, y, slopes: (
                nearest(slopes, x @ y / (x @ x))
            ),
            "The mean of y is the line's height at the mean of x, not at zero.": lambda x, y, s: (
                nearest(s, x @ (y - y.mean()) / (x @ x))
            ),
            "That is the best of all slopes. Choose among the ones given.": lambda x, y, slopes: (
                line_slope(x, y)
            ),
            "That is the last slope in the list, whatever its loss.": lambda x, y, slopes: slopes[
                -1
            ],
            "That is the first slope in the list, whatever its loss.": lambda x, y, slopes: slopes[
                0
            ],
            "That is the smallest slope. It is the loss that should be smallest.": (
                lambda x, y, slopes: slopes.min()
            ),
            "Those are the losses. Return the slope that has the smallest.": pinned_losses,
            "That is the best line's intercept. Its slope is wanted.": lambda x, y, slopes: (
                y.mean() - nearest(slopes, line_slope(x, y)) * x.mean()
            ),
        },
        steps={
            "the loss of each slope": pinned_losses,
        },
    ),
    "line-loss": Exercise(
        cases=LINES,
        right=lambda *line: squared(misses(*line)),
        mistakes={
            "Misses above and below the line still cancel.": wrong_line_loss,
            **loss_mistakes(misses),
            "That subtracts the squares. Subtract first, and square each miss.": (
                lambda x, y, a, b: squared(y) - squared(a + b * x)
            ),
        },
        steps=LINE_STEPS,
        starter=wrong_line_loss,
    ),
}


def score_a_line(rng: Random) -> Problem | None:
    x = sorted(rng.sample(range(7), 4))
    intercept, slope = rng.randint(1, 6), rng.choice([-1, 1, 2, 3])
    r = rng.choices(range(-3, 4), k=4)
    fitted = [intercept + slope * at for at in x]
    y = [height + miss for height, miss in zip(fitted, r, strict=True)]
    if min(y) < 0:
        return None
    worked = table({"$x$": x, "$y$": y, r"$\hat y$": fitted, "$r$": r})
    return Problem(
        task=rf"""An agent's rule is $\hat y = {linear([intercept, slope], ["", "x"])}$.
Find the residual of the last of these points, and the loss of the rule on all four.

{table({"$x$": x, "$y$": y})}""",
        answers={"last residual": r[-1], "loss": dot(r, r)},
        slips={
            "A residual is actual minus fitted, in that order.": {"last residual": -r[-1]},
            "That is the fitted value. How far is y above it?": {"last residual": fitted[-1]},
            "That adds before squaring, so the misses cancel.": {"loss": sum(r) ** 2},
            "That adds up the sizes of the misses, not their squares.": {"loss": sum(map(abs, r))},
            "That is the mean of the squares. The loss is their sum.": {"loss": dot(r, r) / 4},
        },
        working=rf"""Put each $x$ into the rule, and take the fitted value from the actual one.

{worked}

The last residual is ${added([y[-1], -fitted[-1]])} = {r[-1]}$, so that point lies
{"above" if r[-1] > 0 else "below"} the line. For the loss, square first and add afterwards:

$$S = {squares(r)} = {tex(dot(r, r))}$$""",
    )


def read_a_line(rng: Random) -> Problem:
    intercept, dollars = 10 * rng.randint(2, 9), 10 * rng.randint(11, 29)
    area, miss = 100 * rng.randint(10, 25), rng.choice([-1, 1]) * rng.randint(3, 40)
    slope, fitted = dollars / 1000, intercept + dollars * area // 1000
    return Problem(
        task=rf"""With area $x$ in square feet and price in thousands of dollars, a town's line is
$\hat y = {intercept} + {tex(slope)}x$. How many *dollars* does the line add for each square foot?
A house of {area} square feet sold for {fitted + miss} thousand. Give its fitted value and its
residual, both in thousands.""",
        answers={"dollars a square foot": dollars, "fitted value": fitted, "residual": miss},
        slips={
            "The slope is in thousands of dollars a square foot.": {"dollars a square foot": slope},
            "That comes from the intercept. It is the slope that multiplies the area.": {
                "dollars a square foot": 1000 * intercept
            },
            "The intercept is missing from the fitted value.": {"fitted value": fitted - intercept},
            "A residual is actual minus fitted, in that order.": {"residual": -miss},
        },
        working=rf"""One more square foot adds {tex(slope)} thousand dollars, which is
{dollars} dollars. The fitted value is the height of the line at this house's area.

$$\hat y = {intercept} + {tex(slope)} \cdot {area} = {fitted}$$

The residual is ${fitted + miss} - {fitted} = {miss}$: the house sold for {abs(miss)} thousand
{"more" if miss > 0 else "less"} than the line says.""",
    )


PRACTICE = {
    "score-a-line": score_a_line,
    "read-a-line": read_a_line,
}
