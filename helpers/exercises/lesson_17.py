"""Checks and practice for lesson 17, No unique answer."""

from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.cases import GUESSES, TABLES, WIDE, best, floats, residuals
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.writing import tex

# The last column is a combination of the others.
REDUNDANT = [
    floats([[1, 1, 2], [1, 2, 3], [1, 3, 4], [1, 4, 5]], [2, 5, 4, 7]),
    *((np.c_[X, X @ mix], y) for X, y, mix in GUESSES[2:]),
]
STANDARDISED = [
    floats([[-1, -1], [-1, -1], [1, -1], [1, 1], [-1, 1], [1, 1]], [-3, -2, 0, 1, 1, 3]),
    *(((F - F.mean(axis=0)) / F.std(axis=0), y - y.mean()) for F, y in TABLES[1:]),
]


def null_vector(X: Any) -> Any:
    return np.linalg.eigh(X.T @ X).eigenvectors[:, 0]


def ridge(Z: Any, y: Any, penalty: float) -> Any:
    # A penalty is the same as one extra row for each coefficient, asking it to be zero.
    p = Z.shape[1]
    return best(np.r_[Z, np.sqrt(penalty) * np.eye(p)], np.r_[y, np.zeros(p)])


def wrong_ridge(Z: Any, y: Any, penalty: float) -> Any:
    U, s, Vt = np.linalg.svd(Z, full_matrices=False)
    return y @ U / (s + penalty) @ Vt


def wrong_minimum_norm(X: Any, y: Any) -> Any:
    U, sigma, Vt = np.linalg.svd(X, full_matrices=False)
    keep = sigma > 0
    return Vt[keep].T @ (U[:, keep].T @ y / sigma[keep])


def wrong_cut_off(X: Any, y: Any, kept: Any) -> Any:
    U, stretches, Vt = np.linalg.svd(X, full_matrices=False)
    keep = kept(stretches)
    return Vt[keep].T @ (U[:, keep].T @ y / stretches[keep])


EXERCISES = {
    "two-districts": OnPaper(
        answers={"intercept": 200, "first": 0, "second": 200},
        slips={
            "That is a best fit, but not the shortest. The intercept counts too.": {
                "intercept": 300,
                "first": -100,
                "second": 100,
            },
            "That is a best fit, but an intercept would make it shorter.": {
                "intercept": 0,
                "first": 200,
                "second": 400,
            },
            "That is a best fit, with the first district's mean split in two. Try other "
            "intercepts.": {"intercept": 100, "first": 100, "second": 300},
            "That is a best fit, with the second district as baseline. There is a shorter one.": {
                "intercept": 400,
                "first": -200,
                "second": 0,
            },
        },
    ),
    "null-vector": Exercise(
        cases=[
            *((X,) for X, _ in REDUNDANT),
            floats([[1, 2, 0], [2, 4, 1], [3, 6, 5], [1, 2, 2]]),  # the last column plays no part
        ],
        right=null_vector,
        mistakes={
            "That is a column of Vt; the directions are its rows.": lambda X: np.linalg.svd(X).Vh[
                :, -1
            ],
            "The zero vector does not count.": lambda X: np.zeros(X.shape[1]),
            "That is the direction stretched most.": lambda X: np.linalg.svd(X).Vh[0],
            "That is a column of Vt. The directions are its rows, and the flattest is last.": (
                lambda X: np.linalg.svd(X).Vh[:, 0]
            ),
            "That is a column of U, with an entry for each row. A null vector mixes the columns.": (
                lambda X: np.linalg.svd(X).U[:, -1]
            ),
            "Nothing is selected. Rounding keeps a singular value from being exactly 0.": (
                lambda X: X[:0]
            ),
            "That is all of Vt. Which of its rows goes with the stretch that is zero?": (
                lambda X: np.linalg.svd(X).Vh
            ),
        },
        fails_only={
            "It is wrong only where the last column plays no part in the combination.": lambda X: (
                abs(null_vector(X)[-1]) < 1e-6
            )
        },
        # The projection on d is the same for every length and sign.
        standard_form=lambda d: np.outer(d, d) / (np.sum(d**2) or 1),
    ),
    "shorten": Exercise(
        cases=[
            floats([4, 1, 2], [1, 1, -1]),
            *((theta, X[0] - X[1] + 1) for X, _, theta in GUESSES[1:]),
        ],
        right=lambda theta, d: residuals(d[:, None], theta),
        mistakes={
            "That works only if d has length 1.": lambda theta, d: theta - d * (d @ theta),
            "That is the part to remove.": lambda theta, d: d * (d @ theta) / (d @ d),
            "That divides by the length of d, and not by its square.": lambda theta, d: (
                theta - d * (d @ theta) / np.linalg.norm(d)
            ),
            "That takes away d once. How much of d does theta hold?": (lambda theta, d: theta - d),
            "That takes away one unit along d. How much of d does theta hold?": (
                lambda theta, d: theta - d / np.linalg.norm(d)
            ),
        },
        steps={
            "the dot product of d and theta": lambda theta, d: d @ theta,
            "the squared length of d": lambda theta, d: d @ d,
            "the shadow of theta on d": lambda theta, d: theta - residuals(d[:, None], theta),
        },
    ),
    "ridge": Exercise(
        cases=[(Z, y, 2.0 + k) for k, (Z, y) in enumerate(STANDARDISED)],
        right=ridge,
        mistakes={
            "The penalty has had no effect.": lambda Z, y, penalty: best(Z, y),
            "The penalty was added to every entry, not just the diagonal.": lambda Z, y, penalty: (
                np.linalg.solve(Z.T @ Z + penalty, Z.T @ y)
            ),
            "The penalty was squared.": lambda Z, y, penalty: ridge(Z, y, penalty**2),
            "Those are the coordinates. Turn them back into coefficients with V.": (
                lambda Z, y, penalty: (
                    np.linalg.svd(Z, full_matrices=False).Vh @ ridge(Z, y, penalty)
                )
            ),
            "The penalty is added to s², not to s.": wrong_ridge,
            "That shrinks every direction alike. Ridge shrinks the flat ones most.": (
                lambda Z, y, penalty: best(Z, y) / (1 + penalty)
            ),
        },
        steps={
            "the singular values": lambda Z, y, penalty: np.linalg.svd(Z).S,
            "the coordinates of y": lambda Z, y, penalty: (
                y @ np.linalg.svd(Z, full_matrices=False).U
            ),
            "the factor for each coordinate": lambda Z, y, penalty: (
                (s := np.linalg.svd(Z).S) / (s**2 + penalty)
            ),
        },
    ),
    "minimum-norm": Exercise(
        cases=[
            *REDUNDANT,
            WIDE,  # nothing to drop
            (WIDE[0] * [1, 1, 1, 1e-5], WIDE[1]),  # a small stretch that is real
            *((np.c_[X, X[:, 1] / 3], y) for X, y in REDUNDANT),  # two stretches to drop
            *((X * units, y * units) for X, y in REDUNDANT for units in (1e-20, 1e20)),
        ],
        right=best,
        mistakes={
            "A stretch that is only rounding error is still divided by.": wrong_minimum_norm,
            "A fixed cut-off depends on the units of X. Compare with the largest stretch.": (
                partial(wrong_cut_off, kept=lambda s: s > 1e-10)
            ),
            "That is a best fit, but not the shortest.": lambda X, y: np.r_[best(X[:, :-1], y), 0],
            "That always drops the last stretch, and no other. There may be two, or none.": partial(
                wrong_cut_off, kept=lambda s: s > s[-1]
            ),
        },
        steps={
            "the selection of the stretches that are more than rounding error": lambda X, y: (
                (s := np.linalg.svd(X).S) > 1e-12 * s[0]
            ),
        },
        fails_only={
            "It is wrong only where a stretch is small but real. Is your cut-off too high?": (
                lambda X, y: 1e3 < np.linalg.cond(X) < 1e9
            )
        },
        starter=wrong_minimum_norm,
    ),
}


def shortest_by_hand(rng: Random) -> Problem:
    ratio, share = rng.randint(2, 9), rng.choice([k for k in range(-20, 21) if k])
    slope = share * (1 + ratio**2)
    return Problem(
        task=(
            f"Column 1 of $X$ is exactly ${ratio}$ times column 0, and there are no others. One "
            f"best fit is $\\theta = {tex([slope, 0])}$. Find the shortest."
        ),
        answers={"θ₀": share, "θ₁": share * ratio},
        slips={
            "That shares the fitted values equally. The longer column should do more.": {
                "θ₀": Fraction(slope, 2),
                "θ₁": Fraction(slope, 2 * ratio),
            },
            "That is a best fit, but a mixture is shorter.": {
                "θ₀": 0,
                "θ₁": Fraction(slope, ratio),
            },
        },
        working=(
            f"Every best fit has $\\theta_0 + {ratio}\\theta_1 = {slope}$. The shortest is "
            f"perpendicular to the null vector ${tex([ratio, -1])}$, so $\\theta_1 = {ratio}"
            f"\\theta_0$. Then ${1 + ratio**2}\\theta_0 = {slope}$, and $\\theta = "
            f"{tex([share, share * ratio])}$."
        ),
    )


def ridge_by_hand(rng: Random) -> Problem | None:
    s, penalty = [rng.randint(3, 7), rng.randint(1, 2)], rng.choice([1, 2, 3, 4, 6])
    plain = [rng.randint(1, 20), rng.randint(1, 20)]
    kept = [Fraction(stretch**2, stretch**2 + penalty) for stretch in s]
    shrunk = [fraction * c for fraction, c in zip(kept, plain, strict=True)]
    if max(c.denominator for c in shrunk) > 5:
        return None
    return Problem(
        task=(
            f"A design matrix has singular values ${s[0]}$ and ${s[1]}$. Along $v_0$ and $v_1$, "
            f"the least-squares answer has coordinates ${tex(plain)}$. Find those of the ridge "
            f"answer, with $\\lambda = {penalty}$."
        ),
        answers={"c₀": shrunk[0], "c₁": shrunk[1]},
        slips={
            "The singular values must be squared.": {
                "c₀": Fraction(plain[0] * s[0], s[0] + penalty)
            },
            "That is the part that ridge takes away.": {"c₀": plain[0] - shrunk[0]},
        },
        working=(
            f"Each keeps the fraction $s_k^2 / (s_k^2 + \\lambda)$, which is ${tex(kept[0])}$ for "
            f"the first and ${tex(kept[1])}$ for the second. That leaves ${tex(shrunk)}$."
        ),
    )


PRACTICE = {"shortest-by-hand": shortest_by_hand, "ridge-by-hand": ridge_by_hand}
