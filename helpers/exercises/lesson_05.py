"""Checks and practice for lesson 05, The inverse method."""

from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.cases import (
    FITTING,
    HOUSES,
    PROBLEMS,
    SOLVING,
    TABLES,
    WIDE,
    best,
    dot,
    fit_from_features,
    floats,
    hat_matrix,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.recurring import FEATURE_MISTAKES, FEATURE_STEPS, INVERSE_STEPS
from helpers.exercises.writing import linear, tex

SOUND = WIDE[0]


def wrong_inverse_formula(X: Any, y: Any) -> Any:
    return np.linalg.inv(X.T @ X) * X.T @ y


EXERCISES = {
    "three-points": OnPaper(
        answers={"intercept": 3 / 2, "slope": 1 / 2},
        slips={
            "The division by the determinant is missing.": {"intercept": 9, "slope": 3},
            "The determinant is ad − bc, with a minus sign.": {
                "intercept": 9 / 24,
                "slope": 3 / 24,
            },
            "The two diagonal entries must change places.": {"intercept": -1 / 2, "slope": 17 / 6},
            "The two entries off the diagonal must change sign.": {
                "intercept": 17 / 2,
                "slope": 13 / 2,
            },
            "That multiplies by XᵀX itself, and not by its inverse.": {
                "intercept": 39,
                "slope": 53,
            },
            "That takes 1 over each entry, which is not the inverse.": {
                "intercept": 13 / 3,
                "slope": 17 / 5,
            },
        },
    ),
    "fit-by-inverse": Exercise(
        cases=TABLES,
        right=fit_from_features,
        mistakes=FEATURE_MISTAKES,
        steps=FEATURE_STEPS,
        forbidden=dict.fromkeys(SOLVING + FITTING, "This exercise is about the inverse method."),
    ),
    "hat-matrix": Exercise(
        cases=[floats([[1, 0], [1, 1], [1, 2]]), *((X,) for X, _ in PROBLEMS[1:])],
        right=hat_matrix,
        mistakes={
            "That matrix turns y into θ, not into ŷ.": np.linalg.pinv,
            "The factors are in an order that cancels.": lambda X: np.eye(X.shape[1]),
            "The matrix in the middle has not been inverted.": lambda X: X @ X.T @ X @ X.T,
            "The inverse of XᵀX is missing from the middle.": lambda X: X @ X.T,
            "That takes 1 over each entry of XᵀX, which is not its inverse.": lambda X: (
                X @ (1 / (X.T @ X)) @ X.T
            ),
            "That is the inverse alone. The hat matrix has X on both sides of it.": (
                lambda X: np.linalg.inv(X.T @ X)
            ),
            "That is XᵀX. Start from the formula for θ, and multiply it by X.": lambda X: X.T @ X,
            "That matrix turns y into the residuals, not into ŷ.": lambda X: (
                np.eye(len(X)) - hat_matrix(X)
            ),
        },
        steps=INVERSE_STEPS,
    ),
    "has-inverse": Exercise(
        cases=[
            floats([[1, 0], [1, 1], [1, 2]]),
            floats([[1, 0], [1, 2]]),  # square
            floats([[1, 3], [1, 3], [1, 3]]),
            floats([[1, 1e-7], [1, 2e-7], [1, 4e-7]]),  # small units, and nothing wrong
            (SOUND,),
            (SOUND / 1e6,),
            (np.c_[HOUSES[0], HOUSES[0][:, 2] + 1],),
            (1000 * np.c_[SOUND, SOUND @ [0.1, 0.7, 0.3, -0.9]],),  # rounding hides the zero
            (SOUND[:3],),
        ],
        right=lambda X: np.linalg.matrix_rank(X) == X.shape[1],
        mistakes={
            "That compares the rank with the number of rows. Which must be independent?": (
                lambda X: np.linalg.matrix_rank(X) == len(X)
            ),
            "That asks whether X is square. XᵀX always is. What must the columns be?": (
                lambda X: len(X) == X.shape[1]
            ),
            "Enough rows are needed, but columns can be dependent all the same.": lambda X: (
                len(X) >= X.shape[1]
            ),
            "With fewer rows than columns the rank can be full, and the columns dependent.": (
                lambda X: np.linalg.matrix_rank(X) == min(X.shape)
            ),
            "A determinant is small in small units, and rounding keeps it from being 0. Count "
            "the independent columns.": (lambda X: abs(np.linalg.det(X.T @ X)) > 1e-10),
        },
        steps={
            "the rank": np.linalg.matrix_rank,
            "the number of columns": lambda X: X.shape[1],
        },
        wrongly={
            False: "You said no for an X whose columns are independent. What are you comparing, "
            "and could units affect it?",
            True: "You said yes for dependent columns. Rounding can hide them from a determinant "
            "or an exception, and too few rows make any columns dependent.",
        },
    ),
    "inverse-formula": Exercise(
        cases=[floats([[1, 1], [1, 3]], [2, 8]), *PROBLEMS],
        right=best,
        mistakes={
            "This is what you get when one product is taken entry by entry.": wrong_inverse_formula,
            "One product is still taken entry by entry, so nothing is added up.": (
                lambda X, y: np.linalg.pinv(X) * y
            ),
            "The inverse multiplies Xᵀy entry by entry. That product needs @ too.": (
                lambda X, y: np.linalg.inv(X.T @ X) * (y @ X)
            ),
        },
        steps=INVERSE_STEPS,
        starter=wrong_inverse_formula,
    ),
}


def invert_by_hand(rng: Random) -> Problem | None:
    n = rng.randint(2, 5)
    x, y = rng.choices(range(4), k=n), rng.choices(range(6), k=n)
    a, b, d, (top, bottom) = n, sum(x), dot(x, x), (sum(y), dot(x, y))
    determinant = a * d - b * b
    if not 1 < determinant <= 10:
        return None
    swapped = [[d, -b], [-b, a]]
    product = [dot(row, [top, bottom]) for row in swapped]

    def times(matrix: Any, divisor: int = determinant) -> dict[str, Fraction]:
        return {
            label: Fraction(dot(row, [top, bottom]), divisor)
            for label, row in zip(["θ₀", "θ₁"], matrix, strict=True)
        }

    return Problem(
        task=rf"""Find the determinant of $X^\top X$, and then use its inverse to find $\hat\theta$.

$$X^\top X = {tex([[a, b], [b, d]])}, \quad X^\top y = {tex([[top], [bottom]])}$$""",
        answers={"determinant": determinant, **times(swapped)},
        slips={
            "The determinant is ad − bc, with a minus sign.": {"determinant": a * d + b * b},
            "The division by the determinant is missing.": times(swapped, divisor=1),
            "The two diagonal entries must change places.": times([[a, -b], [-b, d]]),
            "The two entries off the diagonal must change sign.": times([[d, b], [b, a]]),
        },
        working=rf"""The determinant is ${a} \cdot {d} - {b} \cdot {b} = {determinant}$. Swap the
diagonal entries, change the signs of the other two, and divide by it.

$$\hat\theta = \frac{{1}}{{{determinant}}} {tex(swapped)} {tex([[top], [bottom]])}$$

The product is ${tex(product)}$ before the division, so
$\hat\theta = {tex(list(times(swapped).values()))}$.""",
    )


def make_it_singular(rng: Random) -> Problem | None:
    a, c, d = rng.randint(2, 5), rng.choice([-3, -2, -1, 1, 2, 3, 4, 6]), rng.randint(1, 9)
    b = rng.choice([-4, -3, -2, 2, 3, 4, 5, 6, 8])
    determinant, k = a * d - b * c, Fraction(b * c, a)
    if k.denominator > 2 or not determinant:
        return None
    return Problem(
        task=rf"""This matrix turns a square of area 1 into a parallelogram. What is the area of the
parallelogram when $k = {d}$? For which $k$ is the matrix singular?

$$\begin{{bmatrix}} {a} & {b} \\ {c} & k \end{{bmatrix}}$$""",
        answers={"area": abs(determinant), "singular k": k},
        slips={
            "The determinant is ad − bc, with a minus sign.": {"area": abs(a * d + b * c)},
            "An area is never negative. It is the size of the determinant.": {
                "area": -abs(determinant)
            },
            "Set the determinant to zero, and mind the sign as bc crosses over.": {
                "singular k": -k
            },
            "A zero entry does not make a matrix singular. A zero determinant does.": {
                "singular k": 0
            },
        },
        working=rf"""The determinant is ${linear([a, -b * c], ["k", ""])}$. At $k = {d}$ that is
${determinant}$, and the area is its size, {abs(determinant)}.

The determinant is zero when $k = {tex(k)}$. The second column is then ${tex(Fraction(b, a))}$ times
the first, so the parallelogram is squashed flat, and nothing can undo that.""",
    )


PRACTICE = {
    "invert-by-hand": invert_by_hand,
    "make-it-singular": make_it_singular,
}
