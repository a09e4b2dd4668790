"""Checks for project 20, Carbon dioxide, on made-up records."""

from functools import partial
from typing import Any

import numpy as np

from helpers.exercises.cases import (
    best,
    floats,
    gaps_filled,
    left_out_misses,
    leverages,
    line_slope,
    residuals,
    rms,
)
from helpers.exercises.functions import Exercise
from helpers.exercises.recurring import (
    LEAVE_OUT_STEPS,
    applied_to,
    leave_one_out_mistakes,
    rmse_mistakes,
)


def record(first: int, years: int, count: int) -> tuple[Any, Any]:
    """Times and readings, with a trend, a season, a slow wander and gaps."""
    rng = np.random.default_rng(count)
    t = np.arange(count) * years / count
    season = 3 * np.sin(2 * np.pi * t + 1) + np.cos(4 * np.pi * t)
    co2 = 315 + t + t**2 / 90 + season + np.cumsum(rng.normal(0, 0.2, count))
    return first + t, np.where(rng.random(count) < 0.08, np.nan, co2)


def measured(year: Any, co2: Any) -> tuple[Any, Any]:
    return year[np.isfinite(co2)], co2[np.isfinite(co2)]


def columns(t: Any, year: Any, degree: int, harmonics: int) -> Any:
    """The design matrix at the times `t`, scaled to suit a record taken at `year`."""
    turns = np.exp(2j * np.pi * t[:, None] * np.arange(1, harmonics + 1))
    curves = np.polynomial.legendre.legvander(2 * (t - year.mean()) / np.ptp(year), degree)
    return np.hstack([curves, turns.real, turns.imag])


def forecast(year: Any, co2: Any, degree: int, harmonics: int, when: Any) -> Any:
    t, y = measured(year, co2)
    return columns(when, t, degree, harmonics) @ best(columns(t, t, degree, harmonics), y)


def problem(year: Any, co2: Any, degree: int, harmonics: int) -> tuple[Any, Any]:
    """X and y for the measured weeks."""
    t, y = measured(year, co2)
    return columns(t, t, degree, harmonics), y


def rehearsal_misses(
    year: Any,
    co2: Any,
    degree: int,
    harmonics: int,
    start: float,
    ahead: float = 10,
    peek: float = 0,
) -> Any:
    known = np.where(year < start + peek, co2, np.nan)
    misses = co2 - forecast(year, known, degree, harmonics, year)
    return misses[(start <= year) & (year < start + ahead) & np.isfinite(co2)]


def rehearsal(*case: Any, **changes: Any) -> float:
    return rms(rehearsal_misses(*case, **changes))


def ten_years(year: Any, start: float) -> Any:
    return (start <= year) & (year < start + 10)


def wrong_fit_ahead(year: Any, co2: Any, degree: int, harmonics: int, start: float) -> float:
    t, y = measured(year, co2)
    ahead = ten_years(t, start)
    return rms(residuals(columns(t[ahead], t, degree, harmonics), y[ahead]))


def wrong_zeros_ahead(year: Any, co2: Any, degree: int, harmonics: int, start: float) -> float:
    zeroed = np.where(year < start, co2, np.nan_to_num(co2))
    return rehearsal(year, zeroed, degree, harmonics, start)


def wrong_waves(year: Any, co2: Any, degree: int, harmonics: int, when: Any, waves: Any) -> Any:
    """A forecast whose seasons are `waves` of the angles 2πkt."""
    t, y = measured(year, co2)

    def design(times: Any) -> Any:
        angles = 2 * np.pi * np.outer(times, np.arange(1, harmonics + 1))
        return np.hstack([columns(times, t, degree, 0), *waves(angles)])

    return design(when) @ best(design(t), y)


def wrong_own_scale(year: Any, co2: Any, degree: int, harmonics: int, when: Any, scale: Any) -> Any:
    t, y = measured(year, co2)
    moved = t.mean() + (when - when.mean()) * scale(t) / scale(when)
    X = np.c_[columns(moved, t, degree, 0), columns(when, t, 0, harmonics)[:, 1:]]
    return X @ best(columns(t, t, degree, harmonics), y)


def pairs(r: Any, lag: int) -> Any:
    return np.array([pair for pair in zip(r, r[lag:], strict=False) if np.isfinite(pair).all()])


def correlation(r: Any, lag: int) -> Any:
    a, b = (pairs(r, lag) - pairs(r, lag).mean(axis=0)).T
    return a @ b / np.sqrt((a @ a) * (b @ b))


SHORT = floats([1960, 1970, 1975, 1980, 1990, 2000], [317, 326, np.nan, 339, 354, 370])
LONG, LATE = record(1958, 44, 308), record(1970, 30, 210)
WHEN = np.array([2002.3, 2006.55, 2011.0])
MODELS = [(*SHORT, 1, 0), (*LONG, 2, 2), (*LATE, 3, 1), (*LONG, 5, 3)]
RESIDUALS = np.array([1, 2, 4, np.nan, 1, -1, -3, -2, 0])

TREND_MISTAKES = {
    "The highest power is missing.": lambda year, co2, degree, *rest: forecast(
        year, co2, degree - 1, *rest
    ),
    "The gaps were closed up in co2 and not in year, so readings get the wrong dates.": (
        lambda year, co2, *rest: forecast(
            year[: np.isfinite(co2).sum()], co2[np.isfinite(co2)], *rest
        )
    ),
    "A missing week is not a reading of zero.": lambda year, co2, *rest: forecast(
        year, np.nan_to_num(co2), *rest
    ),
    "A missing week is not an average one. Leave it out.": lambda year, co2, *rest: forecast(
        year, gaps_filled(co2), *rest
    ),
    "The new times are centred on their own mean. Shift them as you shifted year.": partial(
        wrong_own_scale, scale=lambda t: 1
    ),
    "The new times are scaled by their own mean and spread. Use those of year.": partial(
        wrong_own_scale, scale=np.std
    ),
}

EXERCISES = {
    "co2-trend": Exercise(
        cases=[(year, co2, degree, WHEN) for year, co2, degree, _ in MODELS],
        right=lambda year, co2, degree, when: forecast(year, co2, degree, 0, when),
        mistakes=applied_to(
            lambda year, co2, degree, when: (year, co2, degree, 0, when), TREND_MISTAKES
        ),
        steps={
            "the selection of the measured weeks": lambda year, co2, degree, when: np.isfinite(co2),
        },
        fails_only={
            "It is right for low degrees only. Are the years centred before taking powers?": (
                lambda year, co2, degree, when: degree > 2
            )
        },
    ),
    "co2-forecast": Exercise(
        cases=[(*model, WHEN) for model in [*MODELS, (*LATE, 5, 0)]],
        right=forecast,
        mistakes={
            "The last harmonic is missing.": lambda year, co2, degree, harmonics, when: forecast(
                year, co2, degree, max(harmonics - 1, 0), when
            ),
            "The cosines are missing. A wave needs both columns, to have any timing.": partial(
                wrong_waves, waves=lambda a: [np.sin(a)]
            ),
            "A sine and its cosine share one column. Each needs a coefficient of its own.": partial(
                wrong_waves, waves=lambda a: [np.sin(a) + np.cos(a)]
            ),
            "The 2π is missing, so those waves do not repeat each year.": partial(
                wrong_waves, waves=lambda a: [np.sin(a / 2 / np.pi), np.cos(a / 2 / np.pi)]
            ),
            "Only the highest harmonic is there. Every one from 1 up is wanted.": partial(
                wrong_waves, waves=lambda a: [np.sin(a[:, -1:]), np.cos(a[:, -1:])]
            ),
            **TREND_MISTAKES,
        },
        fails_only={
            "The trend alone is right, so the fault is in the seasons. Each harmonic needs two "
            "columns, a sine and a cosine of 2πkt, with t in years.": (
                lambda year, co2, degree, harmonics, when: harmonics > 0
            ),
            "It is right for low degrees only. Are the years centred before taking powers?": (
                lambda year, co2, degree, harmonics, when: degree > 2
            ),
        },
    ),
    "co2-leave-one-out": Exercise(
        cases=MODELS,
        right=lambda *model: rms(left_out_misses(*problem(*model))),
        mistakes={
            "That divides by the number of all the weeks, not of the measured ones.": (
                lambda year, co2, *model: (
                    rms(left_out_misses(*problem(year, co2, *model)))
                    * np.isfinite(co2).mean() ** 0.5
                )
            ),
            "The leverages count the missing weeks too. Drop those weeks first.": (
                lambda year, co2, *model: rms(
                    residuals(*problem(year, co2, *model))
                    / (1 - leverages(columns(year, year, *model))[np.isfinite(co2)])
                )
            ),
            **applied_to(problem, leave_one_out_mistakes()),
            "A missing week is not a reading of zero.": (
                lambda year, co2, *model: rms(
                    left_out_misses(*problem(year, np.nan_to_num(co2), *model))
                )
            ),
        },
        steps=applied_to(problem, LEAVE_OUT_STEPS),
    ),
    "co2-rehearsal": Exercise(
        cases=[
            (*model, start) for model, start in zip(MODELS, [1990, 1975, 1988, 1992], strict=True)
        ],
        right=rehearsal,
        mistakes={
            "The fit saw the years that it had to forecast.": partial(rehearsal, peek=99),
            "That scores every later week, not only ten years.": partial(rehearsal, ahead=99),
            "That scores the years of the fit too. Score only those from start on.": (
                lambda year, co2, degree, harmonics, start: rehearsal(
                    year, co2, degree, harmonics, 0, start + 10, start
                )
            ),
            "The ten years include start itself, and stop short of start + 10.": (
                lambda year, co2, degree, harmonics, start: rehearsal(
                    year, co2, degree, harmonics, start + 1e-6, peek=-2e-6
                )
            ),
            "That scores the years of the fit. Score the ten that follow.": (
                lambda year, co2, degree, harmonics, start: rehearsal(
                    year, co2, degree, harmonics, 0, start, start
                )
            ),
            "The fit saw the week at start, which it has to forecast.": partial(
                rehearsal, peek=1e-6
            ),
            "The ten years stop short of start + 10.": partial(rehearsal, ahead=10 + 1e-6),
            **rmse_mistakes(rehearsal_misses),
            "That fits the ten years themselves. The fit may see only the weeks before start.": (
                wrong_fit_ahead
            ),
            "A missing week is not a reading of zero. Leave it out of the score.": (
                wrong_zeros_ahead
            ),
        },
        steps={
            "the selection of the weeks before start": lambda year, *rest: year < rest[-1],
            "the selection of the ten years": lambda year, *rest: ten_years(year, rest[-1]),
        },
    ),
    "lagged-correlation": Exercise(
        cases=[(RESIDUALS, 1), (RESIDUALS, 2), (LATE[1] - 1.3 * LATE[0] + 2250, 5)],
        right=correlation,
        mistakes={
            "Dropping the gaps first pairs weeks that are further apart.": lambda r, lag: (
                correlation(r[np.isfinite(r)], lag)
            ),
            "That pairs the last weeks with the first, as np.roll does.": lambda r, lag: (
                correlation(np.r_[r, r[:lag]], lag)
            ),
            "A missing week is not a residual of zero.": (
                lambda r, lag: correlation(np.nan_to_num(r), lag)
            ),
            "That is the covariance. A correlation divides it by both spreads.": (
                lambda r, lag: np.cov(pairs(r, lag).T)[0, 1]
            ),
            "That averages the products as they are. Centre each side, and divide by its spread.": (
                lambda r, lag: pairs(r, lag).prod(axis=1).mean()
            ),
            "That uses the whole record's variance. Use the pairs' own means and spreads.": (
                lambda r, lag: pairs(r, lag).prod(axis=1).mean() / np.nanvar(r)
            ),
            "That is a slope. A correlation divides by the spreads of both sides.": (
                lambda r, lag: line_slope(*pairs(r, lag).T)
            ),
            "Those pairs are one week too far apart.": lambda r, lag: correlation(r, lag + 1),
            "The two sides have not been centred on their means.": (
                lambda r, lag: (
                    pairs(r, lag).prod(axis=1).sum() / np.linalg.norm(pairs(r, lag), axis=0).prod()
                )
            ),
        },
        steps={
            "the selection of the complete pairs": lambda r, lag: np.isfinite(r[:-lag] + r[lag:]),
        },
    ),
}
