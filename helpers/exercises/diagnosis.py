"""Ways in which wrong numbers can be related to the right ones, whatever the exercise.

A relation is named only if it holds on every input, so that no diagnosis is a guess.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from helpers.exercises.results import agree


class Outcome(NamedTuple):
    """What came of one input."""

    found: np.ndarray
    wanted: np.ndarray
    rows: int  # the input's number of rows, n


# Each takes (found, wanted, rows) and gives two things that are equal if the advice is true.
Relation = Callable[[Any, Any, int], tuple[Any, Any]]

TRANSPOSED: dict[str, Relation] = {
    "That is the transpose: rows and columns have changed places.": lambda f, w, n: (
        f.T.squeeze(),
        w[:, :].squeeze(),  # only a matrix has a transpose
    ),
}
OF_SHAPE: dict[str, Relation] = {
    "The numbers are right, but not their arrangement.": lambda f, w, n: (f.ravel(), w.ravel()),
    "The terms are right, but they have not been added up.": lambda f, w, n: (f.sum(), w),
    "The terms are right, but they have not been averaged.": lambda f, w, n: (f.sum() / f.size, w),
    "That is a whole matrix, and only its diagonal is wanted.": lambda f, w, n: (f.diagonal(), w),
    "What is wanted is the square root of that matrix's diagonal.": lambda f, w, n: (
        f.diagonal(),
        w**2,
    ),
    "What is wanted is the length of that vector.": lambda f, w, n: (np.sqrt(f @ f), w),
    "The terms still have to be squared and added up.": lambda f, w, n: (f @ f, w),
    "What is wanted is the root mean square of those.": lambda f, w, n: (f @ f / len(f), w**2),
    "What is wanted is the largest of those.": lambda f, w, n: (f.max(), w),
    "What is wanted is the largest of their sizes.": lambda f, w, n: (abs(f).max(), w),
    "What is wanted is the position of the largest of those.": lambda f, w, n: (f.argmax(), w),
    "Each row still has to be added up.": lambda f, w, n: (f.sum(axis=1), w),
    "Each column still has to be added up.": lambda f, w, n: (f.sum(axis=0), w),
    "That is the total of the numbers that are wanted.": lambda f, w, n: (f, w.sum()),
    "That is the mean of the numbers that are wanted.": lambda f, w, n: (f, w.mean()),
    "That is only the diagonal of the matrix that is wanted.": lambda f, w, n: (f, w.diagonal()),
    "The first entry or row is missing.": lambda f, w, n: (f, w[1:]),
    "The last entry or row is missing.": lambda f, w, n: (f, w[:-1]),
    "The first column is missing.": lambda f, w, n: (f, w[:, 1:]),
    "The last column is missing.": lambda f, w, n: (f, w[:, :-1]),
    "That is only the first entry or row of what is wanted.": lambda f, w, n: (f, w[0]),
    "That is only the second entry or row of what is wanted.": lambda f, w, n: (f, w[1]),
    "That is only the last entry or row of what is wanted.": lambda f, w, n: (f, w[-1]),
    "That is only the first column of what is wanted.": lambda f, w, n: (f, w[:, 0]),
    "That is only the last column of what is wanted.": lambda f, w, n: (f, w[:, -1]),
    "There is one entry or column too many, at the start.": lambda f, w, n: (f[..., 1:], w),
    "There is one entry or column too many, at the end.": lambda f, w, n: (f[..., :-1], w),
    "Only the first entry or row of that is wanted.": lambda f, w, n: (f[0], w),
    "Only the second entry or row of that is wanted.": lambda f, w, n: (f[1], w),
    "Only the last entry or row of that is wanted.": lambda f, w, n: (f[-1], w),
    "Only the first column of that is wanted.": lambda f, w, n: (f[:, 0], w),
    "Only the last column of that is wanted.": lambda f, w, n: (f[:, -1], w),
    "That is a whole matrix, and only its entry [0, 1] is wanted.": lambda f, w, n: (f[0, 1], w),
}
OF_ORDER: dict[str, Relation] = {
    "The numbers are right, but in reverse order.": lambda f, w, n: (f[..., ::-1], w),
    "What should come first comes last.": lambda f, w, n: (np.roll(f, 1, axis=-1), w),
    "The numbers are right, but not their order.": lambda f, w, n: (
        np.sort(f, axis=None),
        np.sort(w, axis=None),
    ),
}
OF_VALUE: dict[str, Relation] = {
    "The size is right, but the sign is reversed.": lambda f, w, n: (-f, w),
    "The minus signs have been lost.": lambda f, w, n: (f, abs(w)),
    "That is the square of what is wanted.": lambda f, w, n: (f, w**2),
    "That is the square root of what is wanted.": lambda f, w, n: (f, np.sqrt(w)),
    "That is 1 divided by what is wanted: a ratio is upside down.": lambda f, w, n: (1 / f, w),
}
OF_SIZE: dict[str, Relation] = {
    "That is 1 minus what is wanted.": lambda f, w, n: (1 - f, w),
    "That is too large by a factor of n, the number of rows.": lambda f, w, n: (f / n, w),
    "That is too small by a factor of n, the number of rows.": lambda f, w, n: (f * n, w),
    "That is too large by a factor of √n, for n rows.": lambda f, w, n: (f / n**0.5, w),
    "That is too small by a factor of √n, for n rows.": lambda f, w, n: (f * n**0.5, w),
    "That divides by n − 1 where it should divide by n.": lambda f, w, n: (f * (n - 1) / n, w),
    "That divides by n where it should divide by n − 1.": lambda f, w, n: (f * n / (n - 1), w),
    "Under the root, that divides by n − 1 and not by n.": lambda f, w, n: (
        f * ((n - 1) / n) ** 0.5,
        w,
    ),
    "The fractions have been cut off. Is there a // or an array of integers?": lambda f, w, n: (
        abs(w - f) < 1,
        np.where(f == np.round(f), 1, np.nan),
    ),
}
# Second mistakes that may lie on top of a known one.
RESCALINGS: dict[str, Relation] = {
    "the sign": lambda f, w, n: (-f, w),
    "being squared": lambda f, w, n: (f, w**2),
    "an extra square root": lambda f, w, n: (f, np.sqrt(w)),
    "a factor of n": lambda f, w, n: (f / n, w),
    "a division by n": lambda f, w, n: (f * n, w),
    "a factor of √n": lambda f, w, n: (f / n**0.5, w),
    "a division by √n": lambda f, w, n: (f * n**0.5, w),
    "being transposed": lambda f, w, n: (f.T, w[:, :]),
}


def first_that_holds(relations: dict[str, Relation], outcomes: Sequence[Outcome]) -> str | None:
    for advice, relation in relations.items():
        if all(_holds(relation, outcome) for outcome in outcomes):
            return advice
    return None


def _holds(relation: Relation, outcome: Outcome) -> bool:
    try:
        with np.errstate(all="ignore"):
            return agree(*relation(*outcome))
    except (ValueError, IndexError, TypeError, ZeroDivisionError):  # senseless for these shapes
        return False


def diagnose(outcomes: Sequence[Outcome]) -> str | None:
    """The simplest thing that is true of every outcome, where some are wrong."""
    if any(found.shape != wanted.shape for found, wanted, _ in outcomes):
        return first_that_holds(TRANSPOSED | OF_SHAPE, outcomes)
    if _never_changes(outcomes):  # which may look like rounding
        return None
    relations = TRANSPOSED | OF_ORDER | OF_VALUE | dict(_rounding()) | OF_SIZE
    return first_that_holds(relations, outcomes) or _constant(outcomes)


def rescaling(outcomes: Iterator[Outcome]) -> str | None:
    """The one sign, power or factor that accounts for every outcome, if there is one."""
    found, wanted, _ = first = next(outcomes)
    possible = dict(RESCALINGS)
    if found.shape == wanted.shape and wanted.any() and (factor := _factor(found, wanted)):
        sign = " and the sign" if factor < 0 else ""
        possible[f"a factor of {_amount(factor)}{sign}"] = lambda f, w, n: (f / factor, w)
    sizes = set()
    for outcome in chain([first], outcomes):
        possible = {name: rule for name, rule in possible.items() if _holds(rule, outcome)}
        if not possible:
            return None
        sizes.add(round(float(abs(outcome.wanted).sum()), 9))
    return next(iter(possible)) if len(sizes) > 2 else None  # fewer might match by chance


def out_by(factor: float) -> str:
    """Advice for a result that is `factor` times the right one."""
    size = abs(factor)
    advice = f"That is {_amount(factor)} times too {'large' if size > 1 else 'small'}"
    advice += ", with the sign reversed." if factor < 0 else "."
    return advice + (" Check the units." if agree(10 ** np.round(np.log10(size)), size) else "")


def _amount(factor: float) -> str:
    times = float(f"{max(abs(factor), 1 / abs(factor)):.6g}")
    return "√2" if agree(times, 2**0.5, tolerance=1e-5) else f"{times:,.15g}"


def _factor(found: np.ndarray, wanted: np.ndarray) -> float | None:
    """The ratio of the largest entries, unless it is too near 1 to be called a factor."""
    largest = np.argmax(abs(wanted))
    factor = found.flat[largest] / wanted.flat[largest]
    return factor if np.isfinite(factor) and abs(factor - 1) > 1e-4 else None


def _rounding() -> Iterator[tuple[str, Relation]]:
    def rounded(places: int) -> Relation:
        return lambda f, w, n: (f, np.round(w, places))

    yield "That has been rounded to whole numbers. Return it unrounded.", rounded(0)
    for places in range(1, 6):
        yield (
            f"That has been rounded to the nearest {10**-places:g}. Do not round.",
            rounded(places),
        )


def _constant(outcomes: Sequence[Outcome]) -> str | None:
    """One factor, or one added number, that accounts for every result."""
    found = np.concatenate([outcome.found.ravel() for outcome in outcomes])
    wanted = np.concatenate([outcome.wanted.ravel() for outcome in outcomes])
    if not np.isfinite(found).all() or len(np.unique(wanted[wanted != 0])) < 2:
        return None
    factor, gap = _factor(found, wanted), found[0] - wanted[0]
    if factor is None:
        return None
    if factor and all(agree(f / factor, w) for f, w, _ in outcomes):
        return out_by(factor)
    if all(agree(f - gap, w) for f, w, _ in outcomes):
        return f"That is always {abs(gap):.6g} too {'high' if gap > 0 else 'low'}."
    return None


def partly_right(outcomes: Sequence[Outcome]) -> str | None:
    """Which part of the result is always right, for when nothing more telling is known."""
    parts: dict[str, Relation] = {
        "All but the first entry or row is right.": lambda f, w, n: (f[1:], w[1:]),
        "All but the last entry or row is right.": lambda f, w, n: (f[:-1], w[:-1]),
        "All but the first column is right.": lambda f, w, n: (f[:, 1:], w[:, 1:]),
        "All but the last column is right.": lambda f, w, n: (f[:, :-1], w[:, :-1]),
        "The first and last entries or rows are right. Look at what lies between.": (
            lambda f, w, n: (f[[0, -1]], w[[0, -1]])
        ),
        "The first entry or row is right, and it goes wrong after that.": lambda f, w, n: (
            f[0],
            w[0],
        ),
    }
    if any(found.shape != wanted.shape for found, wanted, _ in outcomes):
        return None
    if _never_changes(outcomes):
        return "The result is the same, whatever the input. Which step loses the data?"
    if all(agree(f, w, tolerance=1e-3) for f, w, _ in outcomes):
        return "The first three digits agree on every input, but later ones do not."
    if all(f.ndim == w.ndim == 1 < len(w) == len(f) and _parallel(f, w) for f, w, _ in outcomes):
        return (
            "The entries are in the right proportions, but all too large or too small. "
            "Look at the factor that they share."
        )
    return first_that_holds(parts, outcomes)


def _never_changes(outcomes: Sequence[Outcome]) -> bool:
    found = np.concatenate([outcome.found.ravel() for outcome in outcomes])
    if len(outcomes) < 2 or not found.size or not np.isfinite(found).all():
        return False
    return np.allclose(found, found[0], rtol=1e-9, atol=1e-7)


def _parallel(u: np.ndarray, v: np.ndarray) -> bool:
    return bool(u.any() and v.all()) and agree(u / v, np.full(len(v), abs(u[0] / v[0])))
