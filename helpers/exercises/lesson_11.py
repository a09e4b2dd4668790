"""Checks and practice for lesson 11, How far to trust a fit."""

from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from helpers.exercises.answer_key import Case
from helpers.exercises.cases import (
    PROBLEMS,
    best,
    floats,
    noise_variance,
    recipe_lengths,
    residuals,
    squared,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper
from helpers.exercises.problems import Problem
from helpers.exercises.recurring import freedom_mistakes
from helpers.exercises.writing import tex


def noise_size(X: Any, y: Any) -> Any:
    return np.sqrt(noise_variance(X, y))


def errors(X: Any, y: Any, spent: int) -> Any:
    """Standard errors that allow for `spent` coefficients."""
    return np.sqrt(squared(residuals(X, y)) / (len(y) - spent)) * recipe_lengths(X)


def towns() -> list[Case]:
    cases = [floats([7, 9.5, 3, 14, 9.1], [1, 1, 1, 2, 1], 7.0, 3)]
    for freedom in (3, 10, 40):
        rng = np.random.default_rng(freedom)
        spread = rng.uniform(1, 2, size=500)
        cases.append((7 + spread * rng.standard_t(freedom, size=500), spread, 7.0, freedom))
    return cases


def multiplier(share_below: float, freedom: int) -> Any:
    from scipy import stats

    return stats.t.ppf(share_below, freedom)


def caught(estimates: Any, spread: Any, truth: float, times: float) -> Any:
    return np.mean(np.abs(estimates - truth) / spread <= times)


def interval(X: Any, y: Any, x: Any, t_star: float, *, own: float = 1, line: float = 1) -> Any:
    """An interval that allows for the new house's own noise, and for the line's."""
    size = noise_size(X, y) * np.sqrt(own + line * squared(x @ np.linalg.pinv(X)))
    return tuple(x @ best(X, y) + np.array([-1, 1]) * t_star * size)


def wrong_prediction_interval(X: Any, y: Any, x: Any, t_star: float) -> Any:
    theta = np.linalg.solve(X.T @ X, X.T @ y)
    s = np.sqrt(np.sum((y - X @ theta) ** 2) / (len(y) - len(theta)))
    margin = t_star * s * np.sqrt(x @ np.linalg.solve(X.T @ X, x))
    return x @ theta - margin, x @ theta + margin


EXERCISES = {
    "four-point-error": OnPaper(
        answers={"s²": 2 / 5, "standard error": (2 / 25) ** 0.5, "t value": 18**0.5},
        slips={
            "Divide the loss by n − p, not by n.": {"s²": 1 / 5},
            "A line has two coefficients.": {"s²": 4 / 15},
            "That is the slope's variance. Take its root.": {"standard error": 2 / 25},
            "Measure each x from the mean.": {"standard error": (2 / 5 / 14) ** 0.5},
            "The t value divides by the standard error, not by its square.": {"t value": 15},
            "The t value is the slope over its standard error, in that order.": {
                "t value": 18**-0.5
            },
            "That is s. The slope's error also depends on how far x is spread.": {
                "standard error": (2 / 5) ** 0.5
            },
        },
    ),
    "twenty-tests": OnPaper(
        answers={"chance": 1 - 0.95**20},
        slips={
            "That is the chance for one test.": {"chance": 0.05},
            "Twenty times 0.05 is the average number found. Some tries find none.": {"chance": 1},
            "That is the chance of finding none.": {"chance": 0.95**20},
            "That is the chance of exactly one. Two or more count as well.": {"chance": 0.95**19},
        },
    ),
    "standard-errors": Exercise(
        cases=PROBLEMS,
        right=lambda X, y: errors(X, y, X.shape[1]),
        mistakes={
            **freedom_mistakes(errors),
            "p already counts the intercept.": lambda X, y: errors(X, y, X.shape[1] + 1),
            "Those are variances. Take their roots.": lambda X, y: errors(X, y, X.shape[1]) ** 2,
            "Invert XᵀX first, and take its diagonal afterwards.": lambda X, y: (
                noise_size(X, y) / np.linalg.norm(X, axis=0)
            ),
            "That takes the spread of y for the noise. Use the residuals.": lambda X, y: (
                y.std() * recipe_lengths(X)
            ),
            "That is s, the size of the noise. Each coefficient has a multiple of it.": noise_size,
            "The size of the noise is missing. Estimate it from the residuals.": (
                lambda X, y: recipe_lengths(X)
            ),
            "The loss has not been divided by its degrees of freedom.": lambda X, y: errors(
                X, y, len(y) - 1
            ),
            "That is for a plain average. Each coefficient has a recipe of its own.": (
                lambda X, y: np.sqrt(noise_variance(X, y) / len(y))
            ),
        },
        steps={
            "the coefficients": best,
            "the residuals": residuals,
            "the degrees of freedom": lambda X, y: len(y) - X.shape[1],
            "the noise variance s²": noise_variance,
            "the diagonal of the inverse of XᵀX": lambda X, y: np.diag(np.linalg.inv(X.T @ X)),
        },
    ),
    "coverage": Exercise(
        cases=towns,
        right=lambda e, se, truth, freedom: caught(e, se, truth, multiplier(0.975, freedom)),
        mistakes={
            "That leaves 5% in each tail, which makes a 90% interval.": lambda e, se, truth, f: (
                caught(e, se, truth, multiplier(0.95, f))
            ),
            "That tests only the lower end. The truth must be below the upper end too.": (
                lambda e, se, truth, f: np.mean((e - truth) / se <= multiplier(0.975, f))
            ),
            "With few degrees of freedom t* is more than 2.": lambda e, se, truth, f: caught(
                e, se, truth, 2
            ),
            "With few degrees of freedom t* is more than 1.96.": (
                lambda e, se, truth, f: caught(e, se, truth, 1.96)
            ),
            "freedom is already the number of degrees of freedom. Take nothing from it.": (
                lambda e, se, truth, f: caught(e, se, truth, multiplier(0.975, f - 1))
            ),
            "That reaches one standard error each way. A 95% interval reaches t* of them.": (
                lambda e, se, truth, f: caught(e, se, truth, 1)
            ),
            "That tests only the upper end. The truth must be above the lower end too.": (
                lambda e, se, truth, f: np.mean((truth - e) / se <= multiplier(0.975, f))
            ),
            "Every town is counted. The truth must be above one end and also below the other.": (
                lambda e, se, truth, f: 1.0
            ),
            "No town is counted. Is your critical value a positive number?": (
                lambda e, se, truth, f: 0.0
            ),
        },
        steps={
            "the critical value": lambda e, se, truth, f: multiplier(0.975, f),
            "each interval's half-width": lambda e, se, truth, f: multiplier(0.975, f) * se,
            "the selection of the towns that catch the truth": lambda e, se, truth, f: (
                abs(e - truth) <= multiplier(0.975, f) * se
            ),
        },
        needs="SciPy",
    ),
    "prediction-interval": Exercise(
        cases=[(X, y, (X[0] + X[1]) / 2, 2 + 5 / len(y)) for X, y in PROBLEMS],
        right=interval,
        mistakes={
            "That is the interval for the line, not for one house.": wrong_prediction_interval,
            "That allows for the house's own noise, but not for the error in the line.": (
                lambda *case: interval(*case, line=0)
            ),
            "That adds two standard deviations. It is variances that add.": (
                lambda X, y, x, t_star: (
                    np.add(interval(X, y, x, t_star, own=0), interval(X, y, x, t_star, line=0))
                    - x @ best(X, y)
                )
            ),
            "The house's own noise has variance s², not 1.": lambda X, y, x, t: interval(
                X, y, x, t, own=1 / noise_variance(X, y)
            ),
            "That interval is centred on zero. Centre it on the prediction.": (
                lambda X, y, x, t: tuple(interval(X, y, x, t) - x @ best(X, y))
            ),
        },
        steps={
            "the size of the noise": lambda X, y, x, t: noise_size(X, y),
            "the multiple of s² that is the variance of a new house's miss": lambda X, y, x, t: (
                1 + squared(x @ np.linalg.pinv(X))
            ),
            "the margin": lambda X, y, x, t: np.ptp(interval(X, y, x, t)) / 2,
        },
        starter=wrong_prediction_interval,
    ),
}


CRITICAL = {3: 3.18, 4: 2.78, 5: 2.57, 6: 2.45, 8: 2.31, 10: 2.23}  # t*, by degrees of freedom


def interval_by_hand(rng: Random) -> Problem:
    freedom, s, root = rng.choice(list(CRITICAL)), rng.randint(2, 9), rng.choice([2, 4, 5, 10])
    slope, loss, error = rng.randint(2, 12), freedom * s**2, s / root
    t_star, margin = CRITICAL[freedom], round(CRITICAL[freedom] * s / root, 6)
    lower, upper = round(slope - margin, 6), round(slope + margin, 6)
    return Problem(
        task=f"A line through {freedom + 2} points has slope {slope} and loss {loss}, and "
        f"$\\sum (x_i - \\bar x)^2 = {root**2}$. Find the slope's standard error, and the ends of "
        f"its 95% confidence interval. Here $t^* = {t_star}$.",
        answers={"standard error": error, "lower end": lower, "upper end": upper},
        slips={
            "Divide the loss by n − p, not by n.": {
                "standard error": (loss / (freedom + 2)) ** 0.5 / root
            },
            "That is s. Divide it by the root of the sum.": {"standard error": s},
            "With so few points, use t* in place of 1.96.": {"upper end": slope + 1.96 * error},
        },
        working=f"There are {freedom} degrees of freedom, so $s^2 = {loss} / {freedom} = {s**2}$. "
        f"The standard error is ${s} / \\sqrt{{{root**2}}} = {tex(error)}$.\n\nThe margin is "
        f"${t_star} \\cdot {tex(error)} = {tex(margin)}$, so the interval runs from "
        f"${tex(lower)}$ to ${tex(upper)}$.",
    )


def f_by_hand(rng: Random) -> Problem:
    p, levels, freedom = rng.randint(2, 4), rng.randint(3, 6), rng.choice([20, 30, 40, 50])
    new, s_squared, F = levels - 1, rng.randint(2, 9), rng.choice([1, 1, 6, 8, 12])
    n, after, drop = freedom + p + new, freedom * s_squared, F * new * s_squared
    verdict = "what useless columns would give" if F == 1 else "far more than luck would give"
    return Problem(
        task=f"A model with {p} coefficients has loss {after + drop} on {n} rows. Adding a "
        f"category with {levels} levels lowers the loss to {after}. Find the larger model's "
        "$s^2$, and $F$.",
        answers={"s²": s_squared, "F": F},
        slips={
            "Divide the loss by n − p, not by n.": {"s²": Fraction(after, n)},
            "Divide the drop by the number of new columns.": {"F": F * new},
            "One level is the baseline, and gets no column.": {"F": Fraction(F * new, levels)},
        },
        working=f"The category adds {new} dummy variables, which leaves ${n} - {p + new} = "
        f"{freedom}$ degrees of freedom. So $s^2 = {after} / {freedom} = {s_squared}$.\n\nThe loss "
        f"drops by {drop}, or {drop // new} for each new column. So $F = {drop // new} / "
        f"{s_squared} = {F}$, which is {verdict}.",
    )


PRACTICE = {"interval-by-hand": interval_by_hand, "f-by-hand": f_by_hand}
