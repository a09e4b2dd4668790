"""Checks and practice for lesson 16, QR."""

from fractions import Fraction
from math import isqrt
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.answer_key import Case
from helpers.exercises.cases import (
    PROBLEMS,
    best,
    dot,
    floats,
    made_up,
    noise,
    residuals,
    squared,
    with_ones,
)
from helpers.exercises.functions import Exercise, MemoryLimit
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.writing import tex

START = 1_700_000_000


def unit(v: Any) -> Any:
    return v / np.linalg.norm(v)


def twins(rows: int) -> Case:
    """Two columns that differ only in the sixth digit."""
    survey, other = noise(2, rows)
    X = with_ones(survey, survey + 1e-6 * other)
    return X, X @ [1, 2, rows / 10]


def wrong_fit_by_qr(X: Any, y: Any) -> Any:
    _, R = np.linalg.qr(X)
    return np.linalg.solve(R.T @ R, X.T @ y)


EXERCISES = {
    "four-rows-by-qr": OnPaper(
        answers={"c₀": 10, "c₁": 6, "θ₀": 2, "θ₁": 3},
        slips={
            "Scale the columns of Q to length 1.": {"c₀": 20, "c₁": 12},
            "The top row of R has two entries. Subtract the known term first.": {"θ₀": 5, "θ₁": 3},
            "Take the shadow on the ones out of x before you scale it.": {"c₁": 32 / 8**0.5},
            "That is c again. Solve Rθ = c to find θ.": {"θ₀": 10, "θ₁": 6},
        },
    ),
    "next-column": Exercise(
        cases=[
            floats([[0.6, 0], [0.8, 0], [0, 1]], [7, 1, 2]),
            *((np.linalg.qr(X).Q, y) for X, y in PROBLEMS[1:]),
        ],
        right=lambda Q, v: unit(residuals(Q, v)),
        mistakes={
            "The direction is right, but the length is not 1.": residuals,
            "That is the shadow, not what is left.": lambda Q, v: unit(v - residuals(Q, v)),
            "That divides by the length of v, not of what is left.": lambda Q, v: (
                residuals(Q, v) / np.linalg.norm(v)
            ),
            "Only the shadow on the last column was removed.": lambda Q, v: unit(
                residuals(Q[:, -1:], v)
            ),
            "Only the shadow on the first column was removed.": lambda Q, v: unit(
                residuals(Q[:, :1], v)
            ),
            "That is the shadow. Take it away from v, and scale what is left.": lambda Q, v: (
                v - residuals(Q, v)
            ),
        },
        steps={
            "the sizes of the shadows": lambda Q, v: v @ Q,
            "the shadow of v on the columns": lambda Q, v: v - residuals(Q, v),
            "what is left of v": residuals,
            "the length of what is left": lambda Q, v: np.linalg.norm(residuals(Q, v)),
        },
    ),
    "qr-leverages": Exercise(
        cases=[(X,) for X, _ in PROBLEMS],
        right=lambda X: np.diag(X @ np.linalg.pinv(X)),
        mistakes={
            "Those belong to the columns of Q, not its rows.": lambda X: np.ones(X.shape[1]),
            "Those are lengths, not squared lengths.": lambda X: np.linalg.norm(
                np.linalg.qr(X).Q, axis=1
            ),
            "That adds first and squares afterwards.": (
                lambda X: np.linalg.qr(X).Q.sum(axis=1) ** 2
            ),
            "That is the diagonal of Q. The hat matrix is a product of Q with itself.": (
                lambda X: np.diag(np.linalg.qr(X).Q)
            ),
            "That is the diagonal of R. The hat matrix is made of Q alone.": lambda X: np.diag(
                np.linalg.qr(X).R
            ),
            "QᵀQ is the identity. Which order makes an n × n matrix?": lambda X: np.eye(X.shape[1]),
            "That uses only the first column of Q. Every column adds to a row's leverage.": (
                lambda X: np.linalg.qr(X).Q[:, 0] ** 2
            ),
            "That is the diagonal of XXᵀ. The hat matrix is made of Q alone.": lambda X: np.sum(
                X**2, axis=1
            ),
        },
        steps={
            "Q": lambda X: np.linalg.qr(X).Q,
        },
        memory=MemoryLimit(
            case=lambda: made_up(1000, 3)[:1],
            megabytes=4,  # half of a 1000 × 1000 matrix
            advice="It builds an n × n matrix, which for a million rows would take 8 terabytes.",
        ),
    ),
    "slope-per-second": Exercise(
        cases=[
            *((START + 60.0 * np.arange(len(y)) ** 2, 300 + np.sort(y)) for _, y in PROBLEMS),
            (9e8 + 7.0 * np.arange(6), np.array([3.0, 5, 4, 8, 9, 9])),  # from another decade
        ],
        right=lambda seconds, y: best(with_ones(seconds - seconds[0]), y)[1],
        mistakes={
            "That is the flat line: the times look like the ones column.": lambda seconds, y: best(
                with_ones(seconds), y
            )[1],
            "That is the slope for the scaled times. Convert it back to seconds.": (
                lambda seconds, y: best(with_ones((seconds - seconds[0]) / seconds.std()), y)[1]
            ),
            "That is the slope between the first and last points. Fit them all.": (
                lambda seconds, y: (y[-1] - y[0]) / (seconds[-1] - seconds[0])
            ),
            "That is the loss, the second thing that lstsq returns. The coefficients come first.": (
                lambda seconds, y: squared(residuals(with_ones(seconds - seconds[0]), y))
            ),
            "That is the intercept. The slope comes after it.": lambda seconds, y: y.mean(),
            "That line has no intercept. Moving the times does not remove the need for one.": (
                lambda seconds, y: best((seconds - seconds[0])[:, None], y)[0]
            ),
            "That averages the slopes between neighbours. Fit one line to all the points.": (
                lambda seconds, y: np.mean(np.diff(y) / np.diff(seconds))
            ),
        },
        steps={
            "the times measured from their mean": lambda seconds, y: seconds - seconds.mean(),
        },
        fails_only={
            "It is right only for times near 1.7e9. Take the origin from the data.": (
                lambda seconds, y: seconds[0] < START
            )
        },
    ),
    "fit-by-qr": Exercise(
        cases=[twins(6), twins(30), twins(50), *PROBLEMS],
        right=best,
        mistakes={
            "Digits are still lost. Is the condition number being squared?": wrong_fit_by_qr,
            "That is Qᵀy. The triangle R has still to be undone.": (
                lambda X, y: y @ np.linalg.qr(X).Q
            ),
            "Those are the fitted values, not the coefficients.": lambda X, y: X @ best(X, y),
            "That uses only the diagonal of R. The entries above it count too.": (
                lambda X, y: y @ np.linalg.qr(X).Q / np.diag(np.linalg.qr(X).R)
            ),
            "R is undone, but the right side is still Xᵀy. What is it once X is QR?": (
                lambda X, y: np.linalg.solve(np.linalg.qr(X).R, y @ X)
            ),
        },
        steps={
            "R": lambda X, y: np.linalg.qr(X).R,
            "Qᵀy": lambda X, y: y @ np.linalg.qr(X).Q,
        },
        fails_only={
            "It is right on easy inputs, and loses digits where two columns are nearly the same. "
            "Is the condition number still squared?": lambda X, y: np.linalg.cond(X) > 1e5
        },
        starter=wrong_fit_by_qr,
        tolerance=1e-7,
    ),
}


def triangle_by_hand(rng: Random) -> Problem | None:
    """Gram-Schmidt on four ones and a column whose leftover has a whole-number length."""
    x = rng.choices(range(10), k=4)
    mean = Fraction(sum(x), 4)
    leftover = [entry - mean for entry in x]
    length = isqrt(int(dot(leftover, leftover)))
    if not length or length**2 != dot(leftover, leftover):
        return None
    return Problem(
        task=(
            f"The columns of $X$ are four ones and $x = {tex(x)}$. Use Gram-Schmidt to find the "
            "three entries of the triangle $R$."
        ),
        answers={"top left": 2, "top right": 2 * mean, "bottom right": length},
        slips={
            "Scale the ones to length 1 before you take the dot product.": {"top right": sum(x)},
            "That is the leftover's squared length.": {"bottom right": length**2},
        },
        working=(
            f"The ones have length $2$, so $q_0 = \\tfrac12 (1, 1, 1, 1)$ and $q_0^\\top x = "
            f"{tex(2 * mean)}$. The shadow has ${tex(mean)}$ in every entry, which leaves "
            f"${tex(leftover)}$, of length ${length}$. "
            f"So $R = {tex([[2, 2 * mean], [0, length]])}$."
        ),
    )


def mirror_by_hand(rng: Random) -> Problem | None:
    *a, length = rng.choice(
        [(3, 4, 5), (4, 3, 5), (3, -4, 5), (4, -3, 5), (5, 12, 13), (12, 5, 13)]
    )
    y = [rng.randint(-13, 13), rng.randint(-13, 13)]
    across = [a[0] + length, a[1]]
    share = Fraction(dot(across, y), dot(across, across))
    image, on_mirror = ([v - k * share * w for v, w in zip(y, across, strict=True)] for k in (2, 1))
    if not share or image[0] % 1 or image[1] % 1:
        return None
    labels = ("first entry", "second entry")
    return Problem(
        task=(
            f"A mirror through the origin sends the column $a = {tex(a)}$ to "
            f"${tex([-length, 0])}$. Where does it send $y = {tex(y)}$?"
        ),
        answers=dict(zip(labels, image, strict=True)),
        slips={
            "That point is on the mirror. Subtract the shadow twice.": dict(
                zip(labels, on_mirror, strict=True)
            )
        },
        working=(
            f"The mirror is perpendicular to $a$ minus its image. That is ${tex(across)}$, whose "
            f"squared length is ${dot(across, across)}$ and whose dot product with $y$ is "
            f"${dot(across, y)}$. So the shadow of $y$ on it is "
            f"${tex([share * w for w in across])}$. Subtracting that twice from $y$ gives "
            f"${tex(image)}$, which is as long as $y$."
        ),
    )


PRACTICE = {"triangle-by-hand": triangle_by_hand, "mirror-by-hand": mirror_by_hand}
