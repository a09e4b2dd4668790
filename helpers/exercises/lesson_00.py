"""Checks and practice for lesson 00, Start here."""

from fractions import Fraction
from math import isqrt
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.cases import AREA, GUESSES, PRICE, PROBLEMS, dot, floats, noise, squared
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.writing import products, squares, tex

VECTORS = [floats([1, 2, 6]), (PRICE,), floats([3, -7, 0, 2]), (noise(9),)]


def wrong_cleaning_times(rooms: Any, minutes: Any) -> Any:
    return rooms * minutes


EXERCISES = {
    "product-sizes": OnPaper(
        answers={"A @ u": 5, "A @ v": 0, "A.T @ v": 3, "A.T @ A": 9, "A @ A.T": 25},
        slips={
            "It is the inner sizes that vanish, and the outer ones that are left.": {
                "A.T @ A": 25,
                "A @ A.T": 9,
            },
            "That is the number of rows. Count all the entries.": {"A.T @ A": 3, "A @ A.T": 5},
            "A @ u has one dot product for each row of A.": {"A @ u": 3},
            "That is the size of A * u, which adds nothing up.": {"A @ u": 15},
            "The rows of A have 3 entries, and v has 5. Can they be dotted?": {"A @ v": 3},
            "A.T has 3 rows, so A.T @ v has three dot products.": {"A.T @ v": 5},
            "A.T has rows of 5 entries, and so has v. They can be dotted.": {"A.T @ v": 0},
            "A has rows of 3 entries, and so has u. They can be dotted.": {"A @ u": 0},
            "The inner sizes of A @ v are 3 and 5. Do they agree?": {"A @ v": 5},
        },
    ),
    "average": Exercise(
        cases=VECTORS,
        right=np.mean,
        mistakes={
            "That is the total.": np.sum,
            "That divides by 5, however many entries there are.": lambda v: v.sum() / 5,
            "That is the middle value, or median.": np.median,
            "That is halfway between the smallest and the largest. Every entry should count.": (
                lambda v: (v.min() + v.max()) / 2
            ),
            "That is halfway between the first and the last. Every entry should count.": (
                lambda v: (v[0] + v[-1]) / 2
            ),
            "That averages the positions, 0, 1, 2 and so on, and not the entries.": (
                lambda v: (len(v) - 1) / 2
            ),
        },
        steps={
            "the total": np.sum,
            "the number of entries": len,
        },
    ),
    "per-square-foot": Exercise(
        cases=[
            floats([1000, 1600], [250, 300]),
            (AREA, PRICE),
            floats([870, 1310, 2940], [99, 214, 731]),
        ],
        right=lambda area, price: price / (area / 1000),
        mistakes={
            "That is in thousands of dollars.": lambda area, price: price / area,
            "That is area over price, and it is price over area that is wanted.": (
                lambda area, price: 1000 * area / price
            ),
            "The ratio is upside down, and the price is still in thousands.": (
                lambda area, price: area / price
            ),
            "That is one figure for all the houses together. Each should have its own.": (
                lambda area, price: 1000 * price.sum() / area.sum()
            ),
            "That multiplies by the area. “Per” means “divided by”.": lambda area, price: (
                1000 * price * area
            ),
            "That pairs every price with every area. Each house has one of each.": (
                lambda area, price: np.outer(1000 * price, 1 / area).ravel()
            ),
        },
    ),
    "sum-of-squares": Exercise(
        cases=VECTORS,
        right=squared,
        mistakes={
            "The entries are squared, but not added up.": np.square,
            "That is the square of the sum. Square first, and add afterwards.": lambda v: (
                v.sum() ** 2
            ),
            "That is the length, which is the root of what is wanted.": np.linalg.norm,
            "That doubles each entry. A square is written **2.": lambda v: 2 * v.sum(),
            "The entries are added up, but not squared.": np.sum,
            "That multiplies every entry by every other. Each needs only itself.": lambda v: (
                np.outer(v, v)
            ),
            "That adds up sizes, not squares.": lambda v: np.abs(v).sum(),
            "Only the last entry's square is kept.": lambda v: v[-1] ** 2,
        },
    ),
    "column-dots": Exercise(
        cases=PROBLEMS,
        right=lambda A, v: [np.dot(column, v) for column in A.T],
        mistakes={
            "The products are there, but not added up.": lambda A, v: A.T * v,
            "That adds first and multiplies afterwards. A dot product multiplies first.": (
                lambda A, v: A.sum(axis=0) * v.sum()
            ),
            "That adds along each row. Each column should give one number.": lambda A, v: (
                A.sum(axis=1) * v
            ),
        },
        shape_matters=True,
    ),
    "cleaning-times": Exercise(
        cases=[floats([[1, 1], [2, 1], [4, 3]], [10, 30]), *((X, v) for X, _, v in GUESSES[1:])],
        right=np.dot,
        mistakes={
            "That has a number for each kind of room, not one for each flat.": wrong_cleaning_times,
            "That is the total for all the flats.": lambda rooms, minutes: np.sum(rooms * minutes),
            "That adds down the columns, which gives a total for each kind of room.": (
                lambda rooms, minutes: np.sum(rooms * minutes, axis=0)
            ),
            "That adds first and multiplies afterwards. Each kind of room has its own time.": (
                lambda rooms, minutes: rooms.sum(axis=1) * minutes.sum()
            ),
            "That gives every room the average time. Each kind of room has its own.": (
                lambda rooms, minutes: rooms.sum(axis=1) * minutes.mean()
            ),
            "That multiplies every count by every time. Each count goes with one time.": np.outer,
        },
        starter=wrong_cleaning_times,
        shape_matters=True,
    ),
}


def two_products(rng: Random) -> Problem:
    A = [rng.choices(range(-2, 6), k=2) for _ in range(2)]
    v = rng.sample([-2, -1, 1, 2, 3, 4], 2)
    columns = list(zip(*A, strict=True))
    by_rows, by_columns = [dot(row, v) for row in A], [dot(column, v) for column in columns]
    labels = ["first of Av", "second of Av", "first of Aᵀv", "second of Aᵀv"]

    def worked(vectors: Any) -> str:
        return "\n\n".join(f"$${products(u, v)} = {dot(u, v)}$$" for u in vectors)

    return Problem(
        task=rf"""Work out the two entries of $Av$, and then the two of $A^\top v$.

$$A = {tex(A)}, \quad v = {tex(v)}$$""",
        answers=dict(zip(labels, by_rows + by_columns, strict=True)),
        slips={
            "Av takes the dot product of v with each row of A, not each column.": dict(
                zip(labels[:2], by_columns, strict=True)
            ),
            "The rows of Aᵀ are the columns of A.": dict(zip(labels[2:], by_rows, strict=True)),
            "Those are single products. A dot product adds up one for each entry of v.": {
                labels[k]: A[k][k] * v[k] for k in range(2)
            },
        },
        working=rf"""For $Av$, dot each row of $A$ with $v$.

{worked(A)}

The rows of $A^\top$ are the columns of $A$, so for $A^\top v$ dot each column with $v$.

{worked(columns)}""",
    )


def dot_and_angle(rng: Random) -> Problem | None:
    whole_lengths = [(1, 2, 2), (0, 3, 4), (2, 4, 4), (2, 3, 6), (0, 0, 2)]
    u, v = (
        [rng.choice([1, 1, -1]) * entry for entry in rng.sample(entries, 3)]
        for entries in rng.choices(whole_lengths, k=2)
    )
    length_u, length_v, product = isqrt(dot(u, u)), isqrt(dot(v, v)), dot(u, v)
    cosine = Fraction(product, length_u * length_v)
    if abs(cosine) == 1:
        return None
    return Problem(
        task=f"""Here are two arrows, $u = {tex(u)}$ and $v = {tex(v)}$. Find their dot product,
the length of $u$, and the cosine of the angle between them.""",
        answers={"dot product": product, "length of u": length_u, "cosine": cosine},
        slips={
            "That is the sum of the squares. The length is its root.": {"length of u": length_u**2},
            "That adds up the sizes of the entries. A length comes from Pythagoras.": {
                "length of u": sum(map(abs, u))
            },
            "The dot product must be divided by both lengths.": {"cosine": cosine * length_v},
            "That divides by the squared lengths.": {"cosine": cosine / (length_u * length_v)},
        },
        working=rf"""Multiply matching entries, and add.

$${products(u, v)} = {product}$$

The squared length of $u$ is ${squares(u)} = {length_u**2}$, so its length is {length_u}.
In the same way $v$ has length {length_v}. The dot product is the two lengths times the cosine,
so the cosine is ${product} / ({length_u} \cdot {length_v}) = {tex(cosine)}$.
It is {"positive" if product > 0 else "negative"}, so the angle is
{"less" if product > 0 else "more"} than a right angle.""",
    )


PRACTICE = {
    "two-products": two_products,
    "dot-and-angle": dot_and_angle,
}
