"""Checks and practice for lesson 14, Matrices as maps."""

from fractions import Fraction
from functools import partial
from math import isqrt
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.cases import GUESSES, PROBLEMS, dot, floats, squared
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.writing import products, tex

# A symmetric Vt would hide the difference between its rows and its columns.
MATRICES = [floats([[2, 3], [0, 2]]), *((X,) for X, _ in PROBLEMS)]
STEPS = [
    floats([3, 2], [[0.6, 0.8], [-0.8, 0.6]], [5, 10]),
    *((*np.linalg.svd(X, full_matrices=False)[1:], d) for X, _, d in GUESSES),
]


def eigenvalues(X: Any) -> Any:
    return np.linalg.eigvalsh(X.T @ X)


def longest_arrow(X: Any) -> Any:
    arrow = np.linalg.eigh(X.T @ X).eigenvectors[:, -1]
    return arrow * np.sign(arrow.sum())


def wrong_stretch(X: Any, rounds: int = 100, size: Any = np.linalg.norm) -> Any:
    d = np.ones(X.shape[1])
    for _ in range(rounds):
        d = X.T @ X @ d
        d /= size(d)
    return np.linalg.norm(X @ d)


def wrong_cheapest_step(X: Any) -> Any:
    Vt = np.linalg.svd(X, full_matrices=False).Vh
    return Vt[:, -1]


EXERCISES = {
    "two-stretches": OnPaper(
        answers={"s₀": 3, "s₁": 2},
        slips={
            "Those are the eigenvalues of XᵀX. Take their square roots.": {"s₀": 9, "s₁": 4},
            "Those are the columns' lengths.": {"s₀": 8**0.5, "s₁": 5**0.5},
            "Those are the diagonal entries of XᵀX. Its other entries matter too.": {
                "s₀": 8,
                "s₁": 5,
            },
            "Those are the diagonal entries of X, which is not diagonal.": {"s₀": 2, "s₁": 2},
        },
    ),
    "step-cost": Exercise(
        cases=STEPS,
        right=lambda s, Vt, d: d @ (Vt.T * s**2) @ Vt @ d,
        mistakes={
            "The coordinates come from the rows of Vt, not its columns.": lambda s, Vt, d: squared(
                s * (d @ Vt)
            ),
            "Find the coordinates of d before you stretch them.": lambda s, Vt, d: squared(s * d),
            "The singular values must be squared too.": lambda s, Vt, d: s @ (Vt @ d) ** 2,
            "That adds first and squares afterwards.": lambda s, Vt, d: (s @ Vt @ d) ** 2,
            "Each stretch goes with its own coordinate. Multiply first, and add afterwards.": (
                lambda s, Vt, d: squared(s) * squared(d)
            ),
            "The coordinates come from the rows of Vt, and the singular values must be squared.": (
                lambda s, Vt, d: s @ (d @ Vt) ** 2
            ),
        },
        steps={
            "the coordinates of d": lambda s, Vt, d: Vt @ d,
            "the stretched coordinates": lambda s, Vt, d: s * (Vt @ d),
        },
    ),
    "longest-stretch": Exercise(
        cases=[*MATRICES, floats([[5, 1], [-3, 4], [0, 2]])],  # close stretches, which part slowly
        right=lambda X: np.sqrt(eigenvalues(X)[-1]),
        mistakes={
            "That is the stretch of XᵀX, not of X.": lambda X: eigenvalues(X)[-1],
            "That is the longest column. A mixture can beat it.": lambda X: max(
                np.linalg.norm(X, axis=0)
            ),
            "That is the arrow's own length. How long is it once X has stretched it?": lambda X: (
                1.0
            ),
            "That is the arrow. How long is it once X has stretched it?": longest_arrow,
            "One round is not enough. Each must start from the arrow that the last one left.": (
                partial(wrong_stretch, rounds=1)
            ),
            "The arrow is scaled so that its entries add up to 1. It is its length that should "
            "be 1.": partial(wrong_stretch, size=np.sum),
            "The arrow is scaled so that its largest entry is 1. It is its length that should be "
            "1.": partial(wrong_stretch, size=np.max),
            "That is the root of the sum of all the squared entries, which mixes every stretch.": (
                np.linalg.norm
            ),
            "That is the stretched arrow's largest entry. Its length is wanted.": (
                lambda X: np.max(X @ longest_arrow(X))
            ),
            "That adds up the stretched arrow's entries. Its length is wanted.": (
                lambda X: np.sum(X @ longest_arrow(X))
            ),
        },
        forbidden=dict.fromkeys(
            ["svd", "svdvals", "eig", "eigh", "eigvals", "eigvalsh", "norm(X, 2)"],
            "Find it by repeated multiplication instead.",
        ),
    ),
    "cheapest-step": Exercise(
        cases=MATRICES,
        right=lambda X: np.linalg.eigh(X.T @ X).eigenvectors[:, 0],
        mistakes={
            "That is still a column of Vt.": wrong_cheapest_step,
            "That is the dearest step. Which singular value comes first?": lambda X: np.linalg.svd(
                X
            ).Vh[0],
            "That is a column of Vt. The directions are its rows, and the cheapest is last.": (
                lambda X: np.linalg.svd(X).Vh[:, 0]
            ),
            "That is the smallest stretch. Its direction is wanted.": (
                lambda X: np.sqrt(eigenvalues(X)[0])
            ),
            "That is a column of U, a direction among the fitted values. A step changes θ.": (
                lambda X: np.linalg.svd(X, full_matrices=False).U[:, -1]
            ),
            "That is the second row of Vt, which is the last only if X has two columns.": (
                lambda X: np.linalg.svd(X).Vh[1]
            ),
        },
        starter=wrong_cheapest_step,
        standard_form=lambda d: np.outer(d, d),  # the same for d and its reverse
    ),
}


def whole_length_pair(rng: Random) -> list[int]:
    sizes = rng.choice([(0, 1), (0, 2), (0, 3), (0, 4), (3, 4)])
    return [rng.choice([-1, 1]) * size for size in rng.sample(sizes, 2)]


def singular_values(rng: Random) -> Problem | None:
    """A 2 × 2 matrix whose singular values are whole numbers."""
    # A scaled turn plus a scaled flip stretches by the sum and the difference of their scales.
    (a, b), (c, d) = whole_length_pair(rng), whole_length_pair(rng)
    turn, flip = isqrt(a**2 + b**2), isqrt(c**2 + d**2)
    first, second = [a + c, b + d], [d - b, a - c]
    left, cross, right = dot(first, first), dot(first, second), dot(second, second)
    large, small = turn + flip, abs(turn - flip)
    if not cross:
        return None
    return Problem(
        task=f"Find the singular values of $X = {tex(np.transpose([first, second]))}$.",
        answers={"larger": large, "smaller": small},
        slips={
            "Those are the eigenvalues of XᵀX. Take their square roots.": {
                "larger": large**2,
                "smaller": small**2,
            }
        },
        working=(
            f"$X^\\top X = {tex([[left, cross], [cross, right]])}$. Subtract $s^2$ along its "
            "diagonal, and set the determinant to zero: "
            f"$({left} - s^2)({right} - s^2) = {cross**2}$. "
            f"That is $s^4 - {left + right}s^2 + {(large * small) ** 2} = 0$. "
            f"The roots are $s^2 = {large**2}$ and $s^2 = {small**2}$, "
            f"so the singular values are ${large}$ and ${small}$."
        ),
    )


def cost_by_coordinates(rng: Random) -> Problem | None:
    cos, sin = (Fraction(part, 5) for part in rng.sample([3, 4], 2))
    v0, v1 = [cos, sin], [-sin, cos]
    small, large = sorted(rng.sample(range(1, 6), 2))
    d = [rng.randint(-7, 7), rng.randint(1, 7)]
    c0, c1 = (dot(v, d) for v in (v0, v1))
    if c0 % 1 or not c0 * c1:
        return None
    cost = (large * c0) ** 2 + (small * c1) ** 2
    return Problem(
        task=(
            f"A design matrix stretches $v_0 = {tex(v0)}$ by ${large}$, and $v_1 = {tex(v1)}$ "
            f"by ${small}$. You step from the best coefficients by $d = {tex(d)}$. Find the "
            "step's coordinates along $v_0$ and $v_1$, and the rise in the loss."
        ),
        answers={"c₀": c0, "c₁": c1, "rise": cost},
        slips={"The singular values must be squared too.": {"rise": large * c0**2 + small * c1**2}},
        working=(
            f"$c_0 = {products(v0, d)} = {tex(c0)}$ and $c_1 = {products(v1, d)} = {tex(c1)}$. "
            f"The rise is $s_0^2 c_0^2 + s_1^2 c_1^2$, which is "
            f"${products([large**2, small**2], [c0**2, c1**2])} = {tex(cost)}$."
        ),
    )


PRACTICE = {"singular-values": singular_values, "cost-by-coordinates": cost_by_coordinates}
