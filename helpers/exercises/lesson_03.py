"""Checks for lesson 03, Deriving the normal equations."""

from typing import Any

from helpers.exercises.cases import GUESSES, POINTS, PROBLEMS, best, with_ones
from helpers.exercises.marking import Exercise


def gradient(X: Any, y: Any, theta: Any) -> Any:
    return 2 * (X.T @ X @ theta - X.T @ y)


def best_line(x: Any, y: Any) -> Any:
    dx, dy = x - x.mean(), y - y.mean()
    slope = (dx @ dy) / (x @ x)
    return y.mean() - slope * x.mean(), slope


EXERCISES = {
    "gradient": Exercise(
        GUESSES,
        gradient,
        {
            "The sign is reversed: the gradient points uphill.": lambda *a: -gradient(*a),
            "The chain rule's factor of 2 is missing.": lambda *a: gradient(*a) / 2,
            "That is Xᵀr, which is only part of the gradient.": lambda *a: -gradient(*a) / 2,
        },
        tolerance=1e-4,  # nudging is a correct method too
    ),
    "normal-equations": Exercise(
        PROBLEMS,
        lambda X, y: (X.T @ X, y @ X),
        {
            "The two results are in the wrong order.": lambda X, y: (y @ X, X.T @ X),
            "Your matrix is n × n. Which factor is transposed?": lambda X, y: (X @ X.T, y @ X),
            "Both sides have to be multiplied by Xᵀ.": lambda X, y: (X.T @ X, y),
        },
    ),
    "origin-slope": Exercise(
        POINTS,
        lambda x, y: best(x[:, None], y)[0],
        {
            "That is the slope of a line with an intercept.": lambda x, y: best(with_ones(x), y)[1],
            "That line passes through the average point; the best need not.": lambda x, y: (
                y.mean() / x.mean()
            ),
        },
    ),
    "best-line": Exercise(
        POINTS,
        lambda x, y: tuple(best(with_ones(x), y)),
        {
            "The slope is still too small. Look at its denominator.": best_line,
            "Return the intercept first.": lambda x, y: tuple(best(with_ones(x), y)[::-1]),
        },
        starter=best_line,
    ),
}
