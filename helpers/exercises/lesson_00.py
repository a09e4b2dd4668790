"""Checks for lesson 00, Start here."""

from typing import Any

import numpy as np

from helpers.exercises.cases import GUESSES, POINTS, PROBLEMS, squared
from helpers.exercises.marking import Exercise

VECTORS = [(y,) for _, y in PROBLEMS]


def cleaning_times(rooms: Any, minutes: Any) -> Any:
    return rooms * minutes


EXERCISES = {
    "average": Exercise(VECTORS, np.mean, {"That is the total.": np.sum}),
    "per-square-foot": Exercise(
        [(np.abs(x), y) for x, y in POINTS],
        lambda area, price: price / (area / 1000),
        {
            "That is in thousands of dollars.": lambda area, price: price / area,
            "The ratio is upside down.": lambda area, price: area / (1000 * price),
        },
    ),
    "sum-of-squares": Exercise(
        VECTORS,
        squared,
        {
            "The entries are squared, but not added up.": np.square,
            "That is the square of the sum.": lambda v: v.sum() ** 2,
            "That is the length, which is the root of what is wanted.": np.linalg.norm,
        },
    ),
    "column-dots": Exercise(
        PROBLEMS,
        lambda A, v: [np.dot(column, v) for column in A.T],
        {"The products are there, but not added up.": lambda A, v: A.T * v},
    ),
    "cleaning-times": Exercise(
        [(X, theta) for X, _, theta in GUESSES],
        np.dot,
        {
            "That has a number for every kind of room, not one for each flat.": cleaning_times,
            "That is the total for all the flats.": lambda A, v: np.sum(A * v),
        },
        starter=cleaning_times,
    ),
}
