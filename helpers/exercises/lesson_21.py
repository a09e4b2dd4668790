"""Checks for project 21, A load cell, on made-up instruments."""

from functools import partial
from typing import Any

import numpy as np

from helpers.exercises.cases import floats, residuals, rms, squared
from helpers.exercises.functions import Exercise
from helpers.exercises.recurring import freedom_mistakes


def instrument(levels: int, bend: float) -> tuple[Any, Any]:
    """Two runs through the same loads, and their readings."""
    x = np.tile(np.linspace(0.2, 3, levels), 2)
    noise = np.random.default_rng(levels).normal(0, 0.004, len(x))
    return 1e6 * x, 0.05 + 0.7 * x + bend * x**2 + noise


def curve(load: Any, reading: Any, degree: int) -> Any:
    return np.polynomial.Polynomial.fit(load, reading, degree)


def misses(load: Any, reading: Any, degree: int = 1) -> Any:
    return reading - curve(load, reading, degree)(load)


def load_errors(load: Any, reading: Any) -> Any:
    return misses(load, reading) / curve(load, reading, 1).deriv()(0)


def spread(load: Any, reading: Any, degree: int, spent: int) -> Any:
    return np.sqrt(squared(misses(load, reading, degree)) / (len(load) - spent))


def weigh(
    load: Any, reading: Any, new_readings: Any, degree: int = 2, pick: Any = np.argmin
) -> Any:
    roots = [(curve(load, reading, degree) - value).roots() for value in new_readings]
    return np.array([pair[pick(np.abs(pair - load.mean()))] for pair in roots])


SMALL = floats([1e6, 2e6, 3e6, 1e6, 2e6, 3e6], [1.0, 2.1, 2.9, 1.2, 2.1, 3.0])
CELLS = [SMALL, instrument(8, -0.03), instrument(15, 0.02)]

EXERCISES = {
    "cell-r-squared": Exercise(
        cases=CELLS,
        right=lambda load, reading: np.corrcoef(load, reading)[0, 1] ** 2,
        mistakes={
            "The total was measured from zero, not from the mean.": lambda load, reading: (
                1 - squared(misses(load, reading)) / squared(reading)
            ),
            "That line has no intercept.": lambda load, reading: (
                1 - squared(residuals(load[:, None], reading)) / squared(reading - reading.mean())
            ),
        },
        steps={
            "the fitted readings": lambda load, reading: reading - misses(load, reading),
            "the residuals": misses,
            "the residual sum of squares": lambda load, reading: squared(misses(load, reading)),
            "the total sum of squares": lambda load, reading: squared(reading - reading.mean()),
        },
    ),
    "cell-worst-error": Exercise(
        cases=CELLS,
        right=lambda *cell: np.abs(load_errors(*cell)).max(),
        mistakes={
            "That is in units of the reading.": lambda *cell: np.abs(misses(*cell)).max(),
            "The worst error may be a negative one.": lambda *cell: load_errors(*cell).max(),
            "That fits load on reading. Fit reading on load, then solve for the load.": (
                lambda load, reading: np.abs(misses(reading, load)).max()
            ),
            "Only errors in one direction are counted. Take their sizes.": lambda *cell: (
                -load_errors(*cell).min()
            ),
            "That is the average error, not the worst.": (
                lambda *cell: np.abs(load_errors(*cell)).mean()
            ),
            "That is a typical error, not the worst.": lambda load, reading: rms(
                load_errors(load, reading)
            ),
            "The intercept has to come off the reading before the division by the slope.": (
                lambda load, reading: np.abs(
                    reading / curve(load, reading, 1).deriv()(0) - load
                ).max()
            ),
        },
        steps={
            "the load that the line gives for each reading": lambda load, reading: (
                load + load_errors(load, reading)
            ),
            "the error in each load": load_errors,
        },
    ),
    "repeatability": Exercise(
        cases=[tuple(np.split(reading, 2)) for _, reading in CELLS],
        right=lambda first, second: np.sqrt(np.var([first, second], axis=0, ddof=1).mean()),
        also_right=[lambda first, second: np.std(first - second, ddof=1) / np.sqrt(2)],
        mistakes={
            "That is the spread of a difference, which holds two readings' noise.": lambda a, b: (
                np.sqrt(np.mean((a - b) ** 2))
            ),
            "That takes off a mean, but divides by n. Measure the differences from zero.": (
                lambda a, b: np.std(a - b) / np.sqrt(2)
            ),
            "That averages the sizes of the differences. Work with their squares.": (
                lambda a, b: np.abs(a - b).mean()
            ),
            "A difference holds two readings' noise. Measure it from zero, not from its mean.": (
                lambda a, b: np.std(a - b)
            ),
            "That spread comes from the loads. Subtract one run from the other.": (
                lambda a, b: np.std([a, b])
            ),
            "That is the spread of a difference, whose variance is twice a reading's.": (
                lambda a, b: np.std(a - b, ddof=1)
            ),
            "That subtracts two spreads. Subtract the runs, reading by reading.": (
                lambda a, b: a.std() - b.std()
            ),
            "The differences cancel in a mean. Work with their squares.": lambda a, b: np.mean(
                a - b
            ),
            "Averaging the runs keeps the loads' effect. Subtracting them removes it.": (
                lambda a, b: np.std((a + b) / 2)
            ),
            "That halves the standard deviation. It is the variance that is halved.": (
                lambda a, b: np.std(a - b) / 2
            ),
            "The spread within each run comes from the loads. Subtract one run from the other.": (
                lambda a, b: np.sqrt((a.var() + b.var()) / 2)
            ),
            "That is the largest difference. σ is a typical size of one reading's noise.": (
                lambda a, b: np.abs(a - b).max()
            ),
            "No mean was estimated, so divide by n. And a difference holds two readings' noise.": (
                lambda a, b: np.sqrt(squared(a - b) / (len(a) - 1))
            ),
        },
        steps={
            "the differences between the runs": lambda a, b: a - b,
            "the variance of a difference": lambda a, b: rms(a - b) ** 2,
        },
    ),
    "cell-spread": Exercise(
        cases=[(*SMALL, 1), (*CELLS[1], 2), (*CELLS[2], 4), (*CELLS[1], 3)],
        right=lambda load, reading, degree: spread(load, reading, degree, degree + 1),
        mistakes={
            **freedom_mistakes(spread),
            "The intercept is a coefficient too.": lambda load, reading, degree: spread(
                load, reading, degree, degree
            ),
            "The highest power is missing.": (
                lambda load, reading, degree: spread(load, reading, degree - 1, degree)
            ),
            "That averages the sizes of the residuals. Work with their squares.": (
                lambda load, reading, degree: np.abs(misses(load, reading, degree)).mean()
            ),
        },
        fails_only={
            "It is right for low degrees only. How large are the powers of the load?": (
                lambda load, reading, degree: degree > 2
            ),
        },
        steps={
            "the residuals": misses,
            "the degrees of freedom": lambda load, reading, degree: len(load) - degree - 1,
        },
    ),
    "cell-weigh": Exercise(
        cases=[(*cell, np.array([1.2, 1.5, 1.8])) for cell in CELLS],
        right=weigh,
        mistakes={
            "That is the straight line.": partial(weigh, degree=1),
            "That fits load on reading. Fit reading on load, then solve for the load.": (
                lambda load, reading, new: curve(reading, load, 2)(new)
            ),
            "That runs the curve forwards, as if the new readings were loads.": (
                lambda load, reading, new: curve(load, reading, 2)(new)
            ),
            "That is the other root, where the curve is falling.": partial(weigh, pick=np.argmax),
            "That leaves out the squared term, after fitting it. Solve the whole quadratic.": (
                lambda load, reading, new: (
                    (new - curve(load, reading, 2)(0)) / curve(load, reading, 2).deriv()(0)
                )
            ),
        },
    ),
}
