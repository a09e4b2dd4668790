"""Checks and practice for lesson 09, Overfitting."""

from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from helpers import solvers
from helpers.exercises.cases import (
    NARROW,
    PROBLEMS,
    WIDE,
    best,
    best_without,
    dot,
    floats,
    noise_variance,
    residuals,
    rms,
    squared,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.recurring import LEAVE_OUT_STEPS, leave_one_out_mistakes, rmse_mistakes
from helpers.exercises.writing import added, tex


def rmse(X: Any, y: Any, fitted_on: Any, scored_on: Any) -> Any:
    return rms((y - X @ best(X[fitted_on], y[fitted_on]))[scored_on])


def refitted_misses(X: Any, y: Any) -> Any:
    return [y[i] - X[i] @ best_without(X, y, i) for i in range(len(y))]


def fold_misses(X: Any, y: Any, fold: Any) -> Any:
    """Each row's miss when its fold is held out."""
    fits = {number: best(X[fold != number], y[fold != number]) for number in set(fold)}
    return y - np.sum(X * [fits[number] for number in fold], axis=1)


def held_out_misses(X: Any, y: Any, held: Any) -> Any:
    return y[held] - X[held] @ best(X[~held], y[~held])


def wrong_scored_on_training_rows(X: Any, y: Any, fold: Any) -> Any:
    misses = np.zeros(len(y))
    for number in np.unique(fold):
        misses[fold != number] = residuals(X[fold != number], y[fold != number])
    return rms(misses)


def wrong_k_fold_rmse(X: Any, y: Any, fold: Any) -> Any:
    misses = np.zeros(len(y))
    for number in np.unique(fold):
        out = fold == number
        theta = solvers.solve(X, y)
        misses[out] = y[out] - X[out] @ theta
    return np.sqrt(np.mean(misses**2))


EXERCISES = {
    "leave-out-of-a-mean": OnPaper(
        answers={"miss": 75, "leverage": 1 / 3},
        slips={
            "That is the residual: the last house took part in that mean.": {"miss": 50},
            "The residual divided by the miss is 1 − h, not h.": {"leverage": 2 / 3},
            "That is the prediction. How far is the last house above it?": {"miss": 115},
            "The leverage is the house's share in a mean of all three.": {"leverage": 1 / 2},
        },
    ),
    "k-fold": Exercise(
        cases=[
            (*floats([[1, x] for x in range(6)], [1, 4, 2, 8, 6, 7]), np.arange(6) % 3),
            (*NARROW, np.array([2, 0, 0, 1, 2, 0, 1, 2])),
            (*WIDE, np.arange(12) % 5 + 1),
        ],
        right=lambda X, y, fold: rms(fold_misses(X, y, fold)),
        mistakes={
            "That is the training RMSE: every fit saw every row.": wrong_k_fold_rmse,
            "Each fit uses the fold itself, where it should use all the other rows.": (
                lambda X, y, fold: np.sqrt(
                    sum(squared(residuals(X[fold == k], y[fold == k])) for k in set(fold)) / len(y)
                )
            ),
            "Every fold counts the same there, but folds differ in size. Pool the misses.": (
                lambda X, y, fold: np.sqrt(
                    np.mean([rmse(X, y, fold != k, fold == k) ** 2 for k in set(fold)])
                )
            ),
            "That averages the folds' RMSEs. Pool the misses, and take one root.": (
                lambda X, y, fold: np.mean([rmse(X, y, fold != k, fold == k) for k in set(fold)])
            ),
            "Each fit is scored on the rows that it saw. Score it on the fold that it left out.": (
                wrong_scored_on_training_rows
            ),
            "Only the last fold's misses are kept.": lambda X, y, fold: rms(
                fold_misses(X, y, fold) * (fold == fold.max())
            ),
            "That scores the last fold alone. Pool the misses of them all.": (
                lambda X, y, fold: rms(fold_misses(X, y, fold)[fold == fold.max()])
            ),
            "Dividing by n − p holds nothing out: every fit still sees every row.": (
                lambda X, y, fold: np.sqrt(noise_variance(X, y))
            ),
            **rmse_mistakes(fold_misses),
            "That leaves out the row with the fold's number, and not all the rows of that fold.": (
                lambda X, y, fold: rms(
                    [y[i] - X[i] @ best_without(X, y, k) for i, k in enumerate(fold)]
                )
            ),
            "That squares the predictions. It is their misses that count.": (
                lambda X, y, fold: rms(y - fold_misses(X, y, fold))
            ),
            "The folds' numbers need not run from 0. Go through those that occur.": (
                lambda X, y, fold: rms(fold_misses(X, y, fold) * (fold < len(set(fold))))
            ),
        },
        starter=wrong_k_fold_rmse,
    ),
    "held-out-rmse": Exercise(
        cases=[
            (*floats([[1, x] for x in range(5)], [1, 4, 2, 8, 6]), np.arange(5) % 2 == 1),
            (*NARROW, np.arange(8) < 3),
            (*WIDE, np.arange(12) % 3 == 1),
        ],
        right=lambda X, y, held: rmse(X, y, ~held, held),
        mistakes={
            "The held-out rows took part in the fit.": lambda X, y, h: rmse(X, y, h | ~h, h),
            "That is the error on the training rows.": lambda X, y, h: rmse(X, y, ~h, ~h),
            "That is the error on all the rows.": lambda X, y, h: rmse(X, y, ~h, h | ~h),
            "The two sets have changed places.": lambda X, y, h: rmse(X, y, h, ~h),
            "That divides by the number of all the rows, not of the held-out ones.": (
                lambda X, y, h: rmse(X, y, ~h, h) * np.sqrt(h.mean())
            ),
            "That fits the held-out rows, and scores the same ones.": lambda X, y, h: rmse(
                X, y, h, h
            ),
            **rmse_mistakes(held_out_misses),
        },
        steps={
            "the coefficients from the other rows": lambda X, y, h: best(X[~h], y[~h]),
            "the predictions for the held-out rows": lambda X, y, h: X[h] @ best(X[~h], y[~h]),
            "the misses on the held-out rows": held_out_misses,
        },
    ),
    "leave-one-out": Exercise(
        cases=[*PROBLEMS, (np.repeat(NARROW[0], 2, axis=0), np.repeat(NARROW[1], 2))],
        right=lambda X, y: rms(refitted_misses(X, y)),
        mistakes={
            "Only the last miss is kept. Collect one for every row.": (
                lambda X, y: abs(refitted_misses(X, y)[-1])
            ),
            "Each fit is scored on all the rows. Score it only on the one that it left out.": (
                lambda X, y: rms([y - X @ best_without(X, y, i) for i in range(len(y))])
            ),
            "Each fit is scored on the rows that it saw, and not on the one that it left out.": (
                lambda X, y: rms(
                    [residuals(np.delete(X, i, 0), np.delete(y, i)) for i in range(len(y))]
                )
            ),
            **leave_one_out_mistakes(),
            "Every fit leaves out the first row. Each should leave out the row that it predicts.": (
                lambda X, y: rms(y - X @ best(X[1:], y[1:]))
            ),
        },
        steps=LEAVE_OUT_STEPS,
    ),
}


def bias_and_variance(rng: Random) -> Problem | None:
    truth, noise = 10 * rng.randint(15, 30), rng.randint(2, 6)
    fits = [truth + miss for miss in rng.sample(range(-9, 10), 4)]
    average = Fraction(sum(fits), 4)
    bias, distances = average - truth, [fit - average for fit in fits]
    variance = dot(distances, distances) / 4
    if average.denominator > 1 or abs(bias) < 2:
        return None
    total = bias**2 + variance + noise**2
    return Problem(
        task=f"A house is worth ${truth}$. Four fits to fresh sales price it at ${tex(fits)}$. "
        "Find their bias (average fit minus truth) and their variance (mean squared distance "
        "from the average fit). A new sale has noise "
        f"with a root mean square of ${noise}$. What mean squared miss should we expect?",
        answers={"bias": bias, "variance": variance, "mean squared miss": total},
        slips={
            "Variance is measured from the average fit, not from the truth.": {
                "variance": variance + bias**2
            },
            "This variance is a plain mean, so divide by 4.": {"variance": variance * 4 / 3},
            "The new sale's noise is missing.": {"mean squared miss": total - noise**2},
            "The bias must be squared before it is added.": {
                "mean squared miss": total - bias**2 + bias
            },
        },
        working=f"The average fit is ${tex(average)}$, so the bias is ${tex(bias)}$. The fits "
        f"differ from that average by ${tex(distances)}$, whose mean square is "
        f"${tex(float(variance))}$. Add the squared bias, the variance and the squared noise: "
        f"${added([bias**2, float(variance), noise**2])} = {tex(float(total))}$.",
    )


def leave_one_out(rng: Random) -> Problem | None:
    x, y, out = sorted(rng.sample(range(6), 3)), rng.choices(range(10), k=3), rng.randrange(3)
    a, b = (i for i in range(3) if i != out)
    rise = Fraction(y[b] - y[a], x[b] - x[a])
    guess = y[a] + rise * (x[out] - x[a])
    dx = [at - Fraction(sum(x), 3) for at in x]
    leverage = Fraction(1, 3) + dx[out] ** 2 / dot(dx, dx)
    miss = y[out] - guess
    residual = miss * (1 - leverage)
    if not miss or miss.denominator > 1 or residual.denominator > 14:
        return None
    return Problem(
        task=f"A line is fitted to $x = {tex(x)}$ and $y = {tex(y)}$. Its residual at "
        f"$x = {x[out]}$ is ${tex(residual)}$. Find that point's leave-one-out miss, and from it "
        "the leverage.",
        answers={"miss": miss, "leverage": leverage},
        slips={
            "That is the prediction. The miss is the actual value minus it.": {"miss": guess},
            "The residual divided by the miss is 1 − h, not h.": {"leverage": 1 - leverage},
        },
        working=f"The line through the other two points has slope ${tex(rise)}$, and predicts "
        f"${tex(guess)}$ at $x = {x[out]}$. So $e = {added([y[out], -guess])} = {tex(miss)}$. Then "
        f"$1 - h = r / e = {tex(1 - leverage)}$, and $h = {tex(leverage)}$.",
    )


PRACTICE = {"bias-and-variance": bias_and_variance, "leave-one-out-by-hand": leave_one_out}
