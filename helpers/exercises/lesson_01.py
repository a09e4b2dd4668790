"""Checks for lesson 01, Fitting a line."""

from typing import Any

import numpy as np

from helpers.exercises.cases import LINES, POINTS, best, squared, with_ones
from helpers.exercises.marking import Exercise


def misses(x: Any, y: Any, intercept: float, slope: float) -> Any:
    return y - np.polyval([slope, intercept], x)


def nearest(x: Any, y: Any, slopes: Any) -> Any:
    # The loss is a parabola in the slope, so the best candidate is the one nearest its bottom.
    return np.argmin(np.abs(slopes - best(with_ones(x), y)[1]))


def line_loss(x: Any, y: Any, intercept: float, slope: float) -> Any:
    r = y - (intercept + slope * x)
    return np.sum(r) ** 2


EXERCISES = {
    "line-residuals": Exercise(
        LINES,
        misses,
        {
            "The signs are reversed: it is actual minus fitted.": lambda x, y, a, b: a + b * x - y,
            "Those are the fitted values.": lambda x, y, a, b: a + b * x,
            "The slope term is added. Are brackets missing?": lambda x, y, a, b: y - a + b * x,
        },
    ),
    "rmse": Exercise(
        LINES,
        lambda *a: np.sqrt(squared(misses(*a)) / len(a[0])),
        {
            "That is the mean squared error, in squared units.": lambda *a: np.mean(
                misses(*a) ** 2
            ),
            "The squares are added but not averaged.": lambda *a: np.linalg.norm(misses(*a)),
            "The root is taken before the mean.": lambda *a: np.mean(np.abs(misses(*a))),
        },
    ),
    "search-slopes": Exercise(
        [(x, y, np.linspace(-1, 4, 501)) for x, y in POINTS],
        lambda x, y, slopes: slopes[nearest(x, y, slopes)],
        {
            "That is the position of the best slope, not the slope.": nearest,
            "Those lines pass through the origin, not the average point.": lambda x, y, s: s[
                np.argmin(np.abs(s - x @ y / (x @ x)))
            ],
        },
    ),
    "line-loss": Exercise(
        LINES,
        lambda *a: squared(misses(*a)),
        {
            "Misses above and below the line still cancel.": line_loss,
            "That adds up sizes, not squares.": lambda *a: np.abs(misses(*a)).sum(),
            "The misses lose their signs, but are added before being squared.": lambda *a: (
                np.abs(misses(*a)).sum() ** 2
            ),
        },
        starter=line_loss,
    ),
}
