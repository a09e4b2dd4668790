"""Checks and practice for lesson 18, Big data."""

from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

import numpy as np

from helpers import solvers
from helpers.exercises.answer_key import Case
from helpers.exercises.cases import NARROW, PROBLEMS, SMALL, WIDE, best, dot, made_up
from helpers.exercises.functions import Exercise, MemoryLimit
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.writing import added, tex


def descended(X: Any, y: Any, alpha: float, steps: int) -> Any:
    # Every step multiplies the remaining error by the same matrix.
    step = np.eye(X.shape[1]) - 2 * alpha * X.T @ X
    return best(X, y) - np.linalg.matrix_power(step, steps) @ best(X, y)


def wrong_steps(X: Any, y: Any, alpha: float, steps: int, slope: Any) -> Any:
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta = theta - alpha * slope(X, y - X @ theta)
    return theta


def cut(X: Any, y: Any, *at: int) -> Case:
    return (list(zip(np.split(X, at), np.split(y, at), strict=True)),)


def stacked(chunks: Any) -> Any:
    return best(*map(np.concatenate, zip(*chunks, strict=True)))


def wrong_merge_chunks(chunks: Any) -> Any:
    return np.mean([solvers.solve(X, y) for X, y in chunks], axis=0)


EXERCISES = {
    "best-rate": Exercise(
        cases=[(X,) for X, _ in (SMALL, NARROW, WIDE)],
        right=lambda X: 1 / np.linalg.eigvalsh(X.T @ X)[[0, -1]].sum(),
        mistakes={
            "That is the limit itself, at which the steepest error never shrinks.": lambda X: (
                np.linalg.norm(X, 2) ** -2
            ),
            "Only the largest and the smallest singular value matter.": lambda X: 1 / np.sum(X**2),
            "The singular values must be squared.": lambda X: 1 / np.linalg.svd(X).S[[0, -1]].sum(),
            "That suits the flattest direction alone. The steepest matters too.": lambda X: (
                0.5 / np.linalg.eigvalsh(X.T @ X)[0]
            ),
            "That is half the limit, which suits the steepest direction alone.": lambda X: (
                0.5 / np.linalg.norm(X, 2) ** 2
            ),
            "That averages the two directions' own best rates. Find where their factors are "
            "equal in size.": (lambda X: np.mean(0.5 / np.linalg.eigvalsh(X.T @ X)[[0, -1]])),
            "Square each singular value, and add afterwards.": lambda X: (
                np.linalg.svd(X).S[[0, -1]].sum() ** -2
            ),
            "That averages all the squared stretches. Only the two extremes matter.": (
                lambda X: 0.5 * X.shape[1] / np.sum(X**2)
            ),
            "That multiplies the two stretches. Find where their factors are equal in size.": (
                lambda X: 1 / np.linalg.svd(X).S[[0, -1]].prod()
            ),
            "That grows with the stretches. A steeper bowl needs a smaller rate.": (
                lambda X: np.linalg.eigvalsh(X.T @ X)[[0, -1]].sum()
            ),
        },
        steps={
            "the singular values": lambda X: np.linalg.svd(X).S,
        },
    ),
    "three-stretches": OnPaper(
        answers={"cost": 0.01, "normal digits": 10, "QR digits": 13, "limit": 1e-4, "kept": 0.5},
        slips={
            "That is the stretch. The cost is its square.": {"cost": 0.1},
            "The normal equations square κ, and QR does not.": {"normal digits": 13},
            "The limit depends on the square of the largest singular value.": {"limit": 0.01},
            "That is the cost of the dearest step. The cheapest goes with the smallest stretch.": {
                "cost": 10_000
            },
            "That is the number of digits lost. Take it from 16.": {"normal digits": 6},
            "With small residuals, QR loses the digits of κ only once.": {"QR digits": 10},
            "That is half the limit.": {"limit": 5e-5},
            "The penalty is compared with s², not with s.": {"kept": 10 / 11},
        },
    ),
    "fit-without": Exercise(
        cases=[
            (X.T @ X, X.T @ y, X[:k], y[:k])
            for k, (X, y) in zip([1, 1, 2, 3], PROBLEMS, strict=True)
        ],
        right=lambda XtX, Xty, X, y: best(XtX - X.T @ X, Xty - y @ X),
        mistakes={
            "The faulty rows are still in.": lambda XtX, Xty, X, y: best(XtX, Xty),
            "The faulty rows are taken out of XᵀX, but are still in Xᵀy.": lambda XtX, Xty, X, y: (
                best(XtX - X.T @ X, Xty)
            ),
            "The faulty rows are added a second time, not taken out.": lambda XtX, Xty, X, y: best(
                XtX + X.T @ X, Xty + y @ X
            ),
            "Coefficients cannot be subtracted. It is the totals that can.": (
                lambda XtX, Xty, X, y: best(XtX, Xty) - best(X, y)
            ),
            "The faulty rows are taken out of Xᵀy, but are still in XᵀX.": lambda XtX, Xty, X, y: (
                best(XtX, Xty - y @ X)
            ),
            "That divides entry by entry. A matrix cannot be undone with /.": (
                lambda XtX, Xty, X, y: (Xty - y @ X) / (XtX - X.T @ X)
            ),
        },
        steps={
            "the faulty rows' share of XᵀX": lambda XtX, Xty, X, y: X.T @ X,
            "the faulty rows' share of Xᵀy": lambda XtX, Xty, X, y: y @ X,
        },
    ),
    "gradient-descent": Exercise(
        cases=[
            (*SMALL, 0.01, 2),
            *((X, y, 0.3 / np.sum(X**2), 3 + len(y)) for X, y in PROBLEMS[1:]),
        ],
        right=descended,
        mistakes={
            "The gradient's factor of 2 is missing.": lambda X, y, a, k: descended(X, y, a / 2, k),
            "That walks uphill.": lambda X, y, a, k: descended(X, y, -a, k),
            "That is one step short.": lambda X, y, a, k: descended(X, y, a, k - 1),
            "That descends the mean of the squares. Our loss is their sum.": lambda X, y, a, k: (
                descended(X, y, a / len(y), k)
            ),
            "Every step uses the first gradient.": lambda X, y, a, k: k * descended(X, y, a, 1),
            "That is the bottom of the bowl, not where the steps end.": lambda X, y, a, k: best(
                X, y
            ),
            "That is one step too many.": lambda X, y, a, k: descended(X, y, a, k + 1),
            "That is a single step. Each must start where the last one ended.": (
                lambda X, y, a, k: descended(X, y, a, 1)
            ),
            "That walks uphill, and the gradient's factor of 2 is missing.": (
                lambda X, y, a, k: descended(X, y, -a / 2, k)
            ),
            "That descends half the mean of the squares. Our loss is their sum.": (
                lambda X, y, a, k: descended(X, y, a / len(y) / 2, k)
            ),
            "Every coefficient takes the same step. Each has its own slope, from its own column.": (
                partial(wrong_steps, slope=lambda X, r: -2 * r.sum())
            ),
        },
        steps={
            "a zero for each column": lambda X, y, a, k: np.zeros(X.shape[1]),
        },
    ),
    "merge-chunks": Exercise(
        cases=[cut(*SMALL, 2), cut(*NARROW), cut(*NARROW, 3, 6), cut(*WIDE, 5, 6, 8, 11)],
        right=stacked,
        mistakes={
            "That averages separate answers.": wrong_merge_chunks,
            "Weighting the answers by size is still averaging them.": lambda chunks: np.average(
                [best(X, y) for X, y in chunks], axis=0, weights=[len(y) for _, y in chunks]
            ),
            "Only the first two chunks are used.": lambda chunks: stacked(chunks[:2]),
            "Only the last chunk is used. Is there an = where += belongs?": lambda chunks: best(
                *chunks[-1]
            ),
            "Every chunk counts the same there, whatever its size. Add sums, not means.": (
                lambda chunks: stacked([(X / len(y) ** 0.5, y / len(y) ** 0.5) for X, y in chunks])
            ),
            "That adds separate answers. It is the two sides of the equations that add.": (
                lambda chunks: sum(best(X, y) for X, y in chunks)
            ),
            "A median of separate answers is no better than their mean. What can be added up?": (
                lambda chunks: np.median([best(X, y) for X, y in chunks], axis=0)
            ),
        },
        steps={
            "the total of XᵀX": lambda chunks: sum(X.T @ X for X, _ in chunks),
            "the total of Xᵀy": lambda chunks: sum(y @ X for X, y in chunks),
        },
        starter=wrong_merge_chunks,
        memory=MemoryLimit(
            case=lambda: ([made_up(500, 4)] * 300,),
            megabytes=2,  # a third of the chunks together
            advice="It holds all the rows at once. Keep only what each chunk adds to the totals.",
        ),
    ),
}


def two_offices(rng: Random) -> Problem | None:
    """A line through the origin, from the sums of two chunks."""
    xx, xy = rng.sample(range(2, 30), 2), rng.sample(range(5, 60), 2)
    slope = Fraction(sum(xy), sum(xx))
    if slope.denominator > 2:
        return None
    return Problem(
        task=(
            f"Two offices are fitting $\\hat y = \\theta x$. One reports $\\sum x^2 = {xx[0]}$ and "
            f"$\\sum xy = {xy[0]}$, and the other $\\sum x^2 = {xx[1]}$ and $\\sum xy = {xy[1]}$. "
            "Find the slope for all their sales together."
        ),
        answers={"slope": slope},
        slips={
            "That averages the two slopes. Add the sums first, and solve once.": {
                "slope": sum(map(Fraction, xy, xx)) / 2
            }
        },
        working=(
            f"The one normal equation is $({added(xx)})\\,\\theta = {added(xy)}$, "
            f"so $\\theta = {tex(slope)}$."
        ),
    )


def one_step_downhill(rng: Random) -> Problem | None:
    x, y = sorted(rng.sample(range(-2, 4), 3)), rng.choices(range(7), k=3)
    start, rate = [rng.randint(0, 2), rng.randint(0, 2)], Fraction(1, 20)
    r = [actual - start[0] - start[1] * at for at, actual in zip(x, y, strict=True)]
    pull = [sum(r), dot(x, r)]

    def moved(factor: Fraction) -> dict[str, Any]:
        return {"intercept": start[0] + factor * pull[0], "slope": start[1] + factor * pull[1]}

    return Problem(
        task=(
            f"You are fitting a line to $x = {tex(x)}$ and $y = {tex(y)}$, and have reached "
            f"$\\theta = {tex(start)}$, intercept first. Take one step of gradient descent on "
            "the sum of squares, with $\\alpha = 0.05$."
        ),
        answers=moved(2 * rate),
        slips={
            "The gradient's factor of 2 is missing.": moved(rate),
            "That walks uphill.": moved(-2 * rate),
        },
        working=(
            f"The residuals are $r = {tex(r)}$, so $X^\\top r = {tex(pull)}$. The gradient is $-2$ "
            "times that, so the step adds $2\\alpha X^\\top r$, a tenth of it. "
            f"That gives ${tex([*map(float, moved(2 * rate).values())])}$."
        ),
    )


PRACTICE = {"two-offices": two_offices, "one-step-downhill": one_step_downhill}
