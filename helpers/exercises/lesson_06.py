"""Checks and practice for lesson 06, Solve, don't invert."""

from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.cases import (
    INVERTING,
    PROBLEMS,
    SMALL,
    SOLVING,
    TABLES,
    best,
    dot,
    fit_from_features,
    floats,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.recurring import FEATURE_MISTAKES, FEATURE_STEPS
from helpers.exercises.writing import (
    added,
    equations,
    tex,
)


def diagonal(L: Any) -> Any:
    return np.diag(np.diag(L))


def triangle(X: Any) -> Any:
    return np.linalg.cholesky(X.T @ X)


def wrong_fit_by_cholesky(X: Any, y: Any) -> Any:
    from scipy.linalg import solve_triangular

    L = np.linalg.cholesky(X.T @ X)
    c = solve_triangular(L.T, X.T @ y)
    return solve_triangular(L, c, lower=True)


EXERCISES = {
    "two-factorisations": OnPaper(
        answers={
            "multiplier": 1 / 2,
            "second pivot": 9,
            "L₀₀": 2,
            "L₁₀": 1,
            "L₁₁": 3,
            "θ₀": 1,
            "θ₁": -1,
        },
        slips={
            "The multiplier is the entry to be cleared, divided by the pivot above it.": {
                "multiplier": 2
            },
            "The second pivot is what is left on the diagonal after the subtraction.": {
                "second pivot": 10
            },
            "Cholesky's diagonal holds the roots of the pivots, not of A's own diagonal.": {
                "L₁₁": 10**0.5
            },
            "The whole first column is scaled by the root of its pivot.": {"L₁₀": 1 / 2},
            "The right side must undergo the same subtraction as the rows.": {"θ₁": -8 / 9},
            "That is the result of the first substitution. There is a second, with Lᵀ.": {
                "θ₀": 1,
                "θ₁": -3,
            },
            "That is the pivot. Cholesky's diagonal holds its root.": {"L₀₀": 4},
            "The multiple of the first row is taken away, not added.": {"second pivot": 11},
        },
    ),
    "fit-by-solve": Exercise(
        cases=TABLES,
        right=fit_from_features,
        mistakes=FEATURE_MISTAKES,
        steps=FEATURE_STEPS,
        forbidden=dict.fromkeys(INVERTING, "Solve the normal equations with no inverse."),
    ),
    "forward-substitution": Exercise(
        cases=[
            floats([[2, 0, 0], [1, 4, 0], [3, -1, 5]], [4, 14, 8]),
            *((triangle(X), X.T @ y) for X, y in PROBLEMS[1:]),
        ],
        right=np.linalg.solve,
        mistakes={
            "That takes the diagonal to be all ones.": lambda L, b: np.linalg.solve(
                L - diagonal(L) + np.eye(len(b)), b
            ),
            "Only the diagonal was used. Which row can be solved first?": lambda L, b: (
                b / np.diag(L)
            ),
            "The known terms are added, where they should be taken away.": lambda L, b: (
                np.linalg.solve(2 * diagonal(L) - L, b)
            ),
            "Only the known terms are divided by the diagonal. Are brackets missing?": (
                lambda L, b: np.linalg.solve(L / np.diag(L)[:, None], b)
            ),
            "Each row uses only the entry just before it, and not all the known ones.": (
                lambda L, b: np.linalg.solve(np.triu(L, -1), b)
            ),
            "The known terms use entries of b, where they need entries of c.": lambda L, b: (
                (b - np.tril(L, -1) @ b) / np.diag(L)
            ),
            "Only b is divided by the diagonal. Take the known terms off first.": (
                lambda L, b: np.linalg.solve(np.tril(L, -1) + np.eye(len(b)), b / np.diag(L))
            ),
            "Every row is divided by the first diagonal entry. Each has its own.": (
                lambda L, b: np.linalg.solve(np.tril(L, -1) + L[0, 0] * np.eye(len(b)), b)
            ),
            "Each row leaves out the entry just before it. Where does a slice stop?": (
                lambda L, b: np.linalg.solve(diagonal(L) + np.tril(L, -2), b)
            ),
            "The sum of the known terms runs on from row to row. Start it afresh for each.": (
                lambda L, b: np.linalg.solve(diagonal(L) + np.tril(L, -1).cumsum(axis=0), b)
            ),
            "The known terms have lost their entries of c. Each is an entry of L times one of c.": (
                lambda L, b: (b - np.tril(L, -1).sum(axis=1)) / np.diag(L)
            ),
        },
        forbidden=dict.fromkeys(INVERTING + SOLVING, "Do the substitution yourself, row by row."),
    ),
    "fit-many": Exercise(
        cases=[
            floats(SMALL[0], [[2, 1, 0], [5, 2, 0], [4, 3, 5], [7, 4, 5]]),
            *((X, np.c_[y, y**2, np.cos(y), y[::-1], np.sin(y)]) for X, y in PROBLEMS[1:]),
        ],
        right=best,
        mistakes={
            "Each target's coefficients should be a column, not a row.": lambda X, Y: best(X, Y).T,
            "Only the first target was fitted.": lambda X, Y: best(X, Y[:, 0]),
            "Only the last target's coefficients are kept.": lambda X, Y: best(X, Y[:, -1]),
            "That fits the average of the targets. Each needs coefficients of its own.": (
                lambda X, Y: best(X, Y.mean(axis=1))
            ),
            "That fits the total of the targets. Each needs coefficients of its own.": (
                lambda X, Y: best(X, Y.sum(axis=1))
            ),
            "Those are the fitted values, not the coefficients.": lambda X, Y: X @ best(X, Y),
        },
        steps={
            "XᵀX": lambda X, Y: X.T @ X,
            "XᵀY": lambda X, Y: X.T @ Y,
        },
    ),
    "fit-by-cholesky": Exercise(
        cases=PROBLEMS,
        right=best,
        mistakes={
            "That solves a system with LᵀL in place of LLᵀ.": lambda X, y: np.linalg.solve(
                triangle(X).T @ triangle(X), X.T @ y
            ),
            "Only the diagonal of L was used in the first step. solve_triangular takes a matrix "
            "to be upper triangular unless it is told lower=True.": lambda X, y: np.linalg.solve(
                diagonal(triangle(X)) @ triangle(X).T, X.T @ y
            ),
            "Only the diagonals were used. lower=True belongs with L, and not with Lᵀ.": (
                lambda X, y: X.T @ y / np.diag(triangle(X)) ** 2
            ),
            "Both steps use L. One of them needs Lᵀ.": lambda X, y: np.linalg.solve(
                triangle(X) @ triangle(X), X.T @ y
            ),
            "That is c, the result of the first step. A second triangle is still to be undone.": (
                lambda X, y: np.linalg.solve(triangle(X), X.T @ y)
            ),
            "Both steps use Lᵀ. One of them needs L.": lambda X, y: np.linalg.solve(
                triangle(X).T @ triangle(X).T, X.T @ y
            ),
            "Lᵀ is upper triangular, so lower=True sees only its diagonal. And which factor is "
            "on the outside?": (
                lambda X, y: np.linalg.solve(diagonal(triangle(X)) @ triangle(X), X.T @ y)
            ),
        },
        steps={
            "the Cholesky triangle": lambda X, y: triangle(X),
            "the result of the first substitution": lambda X, y: np.linalg.solve(
                triangle(X), X.T @ y
            ),
        },
        starter=wrong_fit_by_cholesky,
        needs="SciPy",
    ),
}


def eliminate_by_hand(rng: Random) -> Problem | None:
    first, multiplier = rng.choice([2, 4, 6, 8]), Fraction(rng.choice([-3, -2, -1, 1, 3, 4]), 2)
    pivot, theta = rng.randint(1, 6), rng.choices([-3, -2, -1, 1, 2, 3, 4], k=2)
    beside = multiplier * first
    last = pivot + multiplier * beside
    if last.denominator > 1:
        return None
    A: list[list[Any]] = [[first, beside], [beside, last]]
    b = [dot(row, theta) for row in A]
    return Problem(
        task=rf"""Solve these normal equations by elimination. Give the multiplier, and the second
pivot, as well as the solution.

$${equations(A, b)}$$""",
        answers={"multiplier": multiplier, "second pivot": pivot, "θ₀": theta[0], "θ₁": theta[1]},
        slips={
            "The multiplier is the entry to be cleared, divided by the pivot above it.": {
                "multiplier": 1 / multiplier
            },
            "The second pivot is what is left on the diagonal after the subtraction.": {
                "second pivot": last
            },
            "The multiple of the first row is taken away, not added.": {
                "second pivot": last + multiplier * beside
            },
            "The right side must undergo the same subtraction as the rows.": {"θ₁": b[1] / pivot},
        },
        working=rf"""The multiplier is ${tex(beside)} / {first} = {tex(multiplier)}$.
Take that multiple of the first equation from the second, right side included.

$${equations([A[0], [0, pivot]], [b[0], pivot * theta[1]])}$$

The second pivot is {pivot}, and $\theta_1 = {theta[1]}$. Back substitution turns the first equation
into ${first}\theta_0 = {added([b[0], -beside * theta[1]])}$, so $\theta_0 = {theta[0]}$.""",
    )


def cholesky_by_hand(rng: Random) -> Problem:
    a, b, c = rng.randint(2, 9), rng.choice([-1, 1]) * rng.randint(1, 6), rng.randint(2, 7)
    A = [[a * a, a * b], [a * b, b * b + c * c]]
    return Problem(
        task=rf"""Find the Cholesky triangle $L$, with a positive diagonal, for which $A = LL^\top$.

$$A = {tex(A)}, \quad L = \begin{{bmatrix}} a & 0 \\ b & c \end{{bmatrix}}$$""",
        answers={"a": a, "b": b, "c": c},
        slips={
            "That is the pivot. The triangle holds its root.": {"a": a * a},
            "That is the multiplier of LU. Here the entry is divided by a, not by a².": {
                "b": Fraction(b, a)
            },
            "The last entry of A is b² + c². Take b² away before the root.": {"c": A[1][1] ** 0.5},
            "That is the second pivot. The triangle holds its root.": {"c": c * c},
        },
        working=rf"""Multiply out, and match the entries with those of $A$, one at a time.

$$LL^\top = \begin{{bmatrix}} a^2 & ab \\ ab & b^2 + c^2 \end{{bmatrix}}$$

From $a^2 = {a * a}$ comes $a = {a}$. Then ${a}b = {a * b}$ gives $b = {b}$. That leaves
$c^2 = {A[1][1]} - {b * b} = {c * c}$, which is the second pivot, so $c = {c}$.""",
    )


PRACTICE = {
    "eliminate-by-hand": eliminate_by_hand,
    "cholesky-by-hand": cholesky_by_hand,
}
