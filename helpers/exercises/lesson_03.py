"""Checks and practice for lesson 03, Deriving the normal equations."""

from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.cases import (
    GUESSES,
    POINTS,
    PROBLEMS,
    best,
    dot,
    line_slope,
    squared,
    with_ones,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.recurring import GRADIENT_STEPS
from helpers.exercises.writing import (
    added,
    bracketed,
    equations,
    linear,
    table,
    tex,
)


def gradient(X: Any, y: Any, theta: Any) -> Any:
    return 2 * (X.T @ X @ theta - X.T @ y)


def line_with_slope(x: Any, y: Any, slope: float) -> Any:
    return y.mean() - slope * x.mean(), slope


def wrong_best_line(x: Any, y: Any) -> Any:
    dx, dy = x - x.mean(), y - y.mean()
    slope = (dx @ dy) / (x @ x)
    return y.mean() - slope * x.mean(), slope


EXERCISES = {
    "four-points": OnPaper(
        answers={"intercept": 1 / 5, "slope": 6 / 5},
        slips={
            "That slope is Σxy / Σx², which belongs to a line through the origin.": {
                "slope": 9 / 7
            },
            "That slope joins the first point to the last, and ignores the others.": {
                "slope": 4 / 3
            },
            "That is the mean of y: the line's height at the mean of x, not at zero.": {
                "intercept": 2
            },
            "In the first equation the intercept is counted n times.": {"intercept": 4 / 5},
            "That slope comes from fitting x to y.": {"slope": 3 / 4},
            "The slope's share is taken from the mean of y, not added to it.": {
                "intercept": 19 / 5
            },
        },
    ),
    "gradient": Exercise(
        cases=GUESSES,
        right=gradient,
        mistakes={
            "The sign is reversed: the gradient points uphill.": lambda *a: -gradient(*a),
            "The chain rule's factor of 2 is missing.": lambda *a: gradient(*a) / 2,
            "That is Xᵀr, which is only part of the gradient.": lambda *a: -gradient(*a) / 2,
            "That is the gradient of the mean of the squares. Our loss is their sum.": (
                lambda X, y, theta: gradient(X, y, theta) / len(y)
            ),
            "That has an entry for each row. The residuals must be dotted with each column.": (
                lambda X, y, theta: -2 * (y - X @ theta)
            ),
            "The factor of −2 multiplies only the first term. Are brackets missing?": (
                lambda X, y, theta: -2 * X.T @ y - X.T @ X @ theta
            ),
            "That is the loss. Its gradient has a slope for each coefficient.": (
                lambda X, y, theta: squared(y - X @ theta)
            ),
            "That is the gradient for a line. X may have any number of columns.": (
                lambda X, y, theta: gradient(X, y, theta)[:2]
            ),
        },
        steps=GRADIENT_STEPS,
        tolerance=1e-4,  # nudging is a correct method too
    ),
    "normal-equations": Exercise(
        cases=PROBLEMS,
        right=lambda X, y: (X.T @ X, y @ X),
        mistakes={
            "The two results are in the wrong order.": lambda X, y: (y @ X, X.T @ X),
            "Your matrix is n × n. Which factor is transposed?": lambda X, y: (X @ X.T, y @ X),
            "Both sides have to be multiplied by Xᵀ.": lambda X, y: (X.T @ X, y),
            "That is the solution. Return the two sides from which it is found.": best,
            "Those are X and y themselves. Both have to be multiplied by Xᵀ.": lambda X, y: (X, y),
            "That squares each entry of X. XᵀX holds dot products of columns.": lambda X, y: (
                X**2,
                y @ X,
            ),
        },
        steps={
            "XᵀX": lambda X, y: X.T @ X,
            "Xᵀy": lambda X, y: y @ X,
        },
    ),
    "origin-slope": Exercise(
        cases=POINTS,
        right=lambda x, y: best(x[:, None], y)[0],
        mistakes={
            "That is the slope of a line with an intercept.": line_slope,
            "That line passes through the average point; the best need not.": lambda x, y: (
                y.mean() / x.mean()
            ),
            "That is the average of each point's own slope.": lambda x, y: np.mean(y / x),
            "Those are the points' own slopes. Is there a * where an @ belongs?": lambda x, y: (
                y / x
            ),
            "That fits x to y. The denominator comes from the feature.": lambda x, y: (
                x @ y / (y @ y)
            ),
            "The denominator adds first and squares afterwards.": lambda x, y: x @ y / x.sum() ** 2,
            "That line goes through the last point, and ignores the others.": lambda x, y: (
                y[-1] / x[-1]
            ),
        },
        steps={
            "Xᵀy": lambda x, y: x @ y,
            "XᵀX": lambda x, y: x @ x,
        },
    ),
    "best-line": Exercise(
        cases=POINTS,
        right=lambda x, y: tuple(best(with_ones(x), y)),
        mistakes={
            "The slope is still too small. Look at its denominator.": wrong_best_line,
            "Return the intercept first.": lambda x, y: best(with_ones(x), y)[::-1],
            "That slope belongs to a line through the origin.": lambda x, y: line_with_slope(
                x, y, x @ y / (x @ x)
            ),
            "The denominator should be the spread of x, not of y.": lambda x, y: line_with_slope(
                x, y, line_slope(y, x)
            ),
            "np.cov divides by n − 1 and np.var by n, so the two do not cancel.": (
                lambda x, y: line_with_slope(x, y, np.cov(x, y)[0, 1] / x.var())
            ),
            "The mean of y is the line's height at the mean of x, not at zero.": (
                lambda x, y: (y.mean(), line_slope(x, y))
            ),
        },
        steps={
            "the top of the slope's fraction": lambda x, y: (x - x.mean()) @ y,
            "the bottom of the slope's fraction": lambda x, y: squared(x - x.mean()),
            "the slope": line_slope,
            "the intercept": lambda x, y: best(with_ones(x), y)[0],
        },
        starter=wrong_best_line,
    ),
}


def line_by_hand(rng: Random) -> Problem | None:
    n = rng.choice([3, 4])
    x, y = sorted(rng.sample(range(5), n)), rng.choices(range(8), k=n)
    sum_x, sum_xx, sum_y, sum_xy = sum(x), dot(x, x), sum(y), dot(x, y)
    left, right = n * sum_xx - sum_x**2, n * sum_xy - sum_x * sum_y
    slope = Fraction(right, left)
    intercept = (sum_y - slope * sum_x) / n
    if not slope or max(slope.denominator, intercept.denominator) > 5:
        return None
    return Problem(
        task=f"""Write down the normal equations for a line through these points, and solve them.

{table({"$x$": x, "$y$": y})}""",
        answers={"intercept": intercept, "slope": slope},
        slips={
            "That slope is Σxy / Σx², which belongs to a line through the origin.": {
                "slope": Fraction(sum_xy, sum_xx)
            },
            "That slope joins the first point to the last, and ignores the others.": {
                "slope": Fraction(y[-1] - y[0], x[-1] - x[0])
            },
            "That is the mean of y: the line's height at the mean of x, not at zero.": {
                "intercept": Fraction(sum_y, n)
            },
            "In the first equation the intercept is counted n times.": {"intercept": n * intercept},
        },
        working=rf"""The data enter through five numbers: $n = {n}$, $\sum x_i = {sum_x}$,
$\sum x_i^2 = {sum_xx}$, $\sum y_i = {sum_y}$ and $\sum x_i y_i = {sum_xy}$.

$${equations([[n, sum_x], [sum_x, sum_xx]], [sum_y, sum_xy])}$$

To be rid of $\theta_0$, take {sum_x} times the first equation from {n} times the second.
That leaves ${left}\theta_1 = {right}$, so the slope is ${tex(slope)}$. Put it into the first:

$${n}\theta_0 = {sum_y} - {sum_x} \cdot {bracketed(slope)} = {tex(n * intercept)}$$

So the intercept is ${tex(intercept)}$.""",
    )


def gradient_by_hand(rng: Random) -> Problem | None:
    x, y = sorted(rng.sample(range(5), 3)), rng.choices(range(9), k=3)
    intercept, slope = rng.randint(1, 3), rng.randint(1, 2)
    fitted = [intercept + slope * at for at in x]
    r = [actual - height for actual, height in zip(y, fitted, strict=True)]
    if max(map(abs, r)) > 3 or not sum(r) or not dot(x, r):
        return None
    labels = ["∂S/∂θ₀", "∂S/∂θ₁"]

    def times(factor: int) -> dict[str, int]:
        return dict(zip(labels, [factor * sum(r), factor * dot(x, r)], strict=True))

    return Problem(
        task=rf"""For these points, find both partial derivatives of the loss at the line
$\hat y = {linear([intercept, slope], ["", "x"])}$.

{table({"$x$": x, "$y$": y})}""",
        answers=times(-2),
        slips={
            "The signs are reversed. Raising a coefficient lowers the residuals.": times(2),
            "The chain rule's factor of 2 is missing.": times(-1),
            "Those are the two sums. Each has still to be multiplied by −2.": times(1),
            "For the slope, each residual is multiplied by its own x.": {labels[1]: -2 * sum(r)},
        },
        working=rf"""The fitted values are ${tex(fitted)}$, so the residuals are ${tex(r)}$.
We need two sums.

$$\textstyle\sum r_i = {added(r)} = {sum(r)}$$

$$\textstyle\sum x_i r_i = {added(a * b for a, b in zip(x, r, strict=True))} = {dot(x, r)}$$

Each derivative is $-2$ times its sum, so the gradient is ${tex([-2 * sum(r), -2 * dot(x, r)])}$.
It points uphill: to lower the loss, {"increase" if sum(r) > 0 else "decrease"} the intercept
a little, or {"increase" if dot(x, r) > 0 else "decrease"} the slope.""",
    )


def line_from_a_summary(rng: Random) -> Problem:
    mean_x, mean_y = 2 * rng.randint(1, 6), rng.randint(10, 40)
    variance_x, slope = (
        rng.choice([2, 4, 6, 8, 10]),
        Fraction(rng.choice([-4, -3, -1, 1, 3, 4, 5, 6]), 2),
    )
    covariance = slope * variance_x
    variance_y = int(slope * covariance) + rng.randint(2, 12)
    intercept = mean_y - slope * mean_x
    summary = {
        "column": ["$x$", "$y$"],
        "mean": [mean_x, mean_y],
        "variance": [variance_x, variance_y],
    }
    return Problem(
        task=f"""A report does not print its data, only this summary. The covariance of $x$ and $y$
is ${tex(covariance)}$. Find the least-squares line that predicts $y$ from $x$.

{table(summary)}""",
        answers={"intercept": intercept, "slope": slope},
        slips={
            "That slope predicts x from y. Divide by the variance of the feature.": {
                "slope": covariance / variance_y
            },
            "The variance is already a square, and is not squared again.": {
                "slope": slope / variance_x
            },
            "That is the line's height at the mean of x, not at zero.": {"intercept": mean_y},
            "To get from the mean of x back to zero, take the slope's share away.": {
                "intercept": mean_y + slope * mean_x
            },
        },
        working=rf"""The slope is the covariance over the variance of the feature. The variance of
$y$ plays no part.

$$\theta_1 = {tex(covariance)} / {variance_x} = {tex(slope)}$$

The line passes through the average point, $({mean_x}, {mean_y})$, and that fixes the intercept.

$$\theta_0 = {mean_y} - {bracketed(slope)} \cdot {mean_x} = {tex(intercept)}$$""",
    )


PRACTICE = {
    "line-by-hand": line_by_hand,
    "gradient-by-hand": gradient_by_hand,
    "line-from-a-summary": line_from_a_summary,
}
