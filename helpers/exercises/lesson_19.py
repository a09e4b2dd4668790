"""Checks for project 19, Penguins. The birds are made up, so that no check gives a finding away."""

from typing import Any

import numpy as np

from helpers.exercises.cases import best, every_dummy, floats, line_slope, residuals, with_ones
from helpers.exercises.functions import Exercise


def flock(count: int, levels: str) -> tuple[Any, ...]:
    """Lengths, depths, species and sexes, in groups of uneven size and no order."""
    rng = np.random.default_rng(count)
    kind = rng.permutation(np.arange(count) % (len(levels) + 1) % len(levels))
    sex = rng.choice(["female", "male", "unknown"], count, p=[0.45, 0.4, 0.15])
    length = 38 + 4 * kind + 2 * (sex == "male") + rng.normal(0, 2, count)
    depth = 8 + (0.2 + kind / 20) * length - kind**2 + (sex == "male") + rng.normal(0, 1, count)
    return length, depth, np.array(list(levels))[kind], sex


def misses(length: Any, depth: Any, *_: Any) -> Any:
    return residuals(with_ones(length), depth)


def by_level(values: Any, labels: Any) -> Any:
    _, position = np.unique(labels, return_inverse=True)
    return np.bincount(position, values) / np.bincount(position)


def centred(values: Any, labels: Any) -> Any:
    return values - by_level(values, labels)[np.unique(labels, return_inverse=True)[1]]


def intercepts(length: Any, depth: Any, labels: Any) -> Any:
    return by_level(depth, labels) - slopes(length, depth, labels) * by_level(length, labels)


def slopes(length: Any, depth: Any, labels: Any) -> Any:
    dx = centred(length, labels)
    return by_level(dx * depth, labels) / by_level(dx * dx, labels)


def shared_slope(length: Any, depth: Any, *categories: Any) -> Any:
    Z = np.hstack([every_dummy(labels) for labels in categories])
    return line_slope(residuals(Z, length), depth)


def wrong_numbered(length: Any, depth: Any, *categories: Any) -> Any:
    numbers = [np.unique(labels, return_inverse=True)[1].astype(float) for labels in categories]
    return best(with_ones(length, *numbers), depth)[1]


def of_known_sex(*columns: Any) -> list[Any]:
    return [column[columns[-1] != "unknown"] for column in columns]


FEW = (
    *floats([40, 42, 45, 47, 50, 52, 53], [18, 19, 21, 15, 16, 18, 17]),
    np.array(list("bbbaaaa")),
    np.array(["female", "male", "female", "female", "male", "male", "unknown"]),
)
SEXED = [FEW, flock(40, "cab"), flock(90, "dbac")]
LABELLED = [birds[:3] for birds in SEXED]

EXERCISES = {
    "five-longer": Exercise(
        cases=[birds[:2] for birds in SEXED],
        right=lambda length, depth: 5 * line_slope(length, depth),
        mistakes={
            "That is the difference for one millimetre.": line_slope,
            "That line has no intercept.": lambda x, y: 5 * (x @ y) / (x @ x),
            "That predicts length from depth.": lambda x, y: 5 * line_slope(y, x),
            "That uses the correlation, which is not the slope.": (
                lambda x, y: 5 * np.corrcoef(x, y)[0, 1]
            ),
            "That is the depth of a 5 mm bill. The intercept cancels out of a difference.": (
                lambda x, y: best(with_ones(x), y) @ [1, 5]
            ),
            "That uses the intercept in place of the slope.": lambda x, y: (
                5 * best(with_ones(x), y)[0]
            ),
            "That uses the ratio of the means, which is not the slope.": lambda x, y: (
                5 * y.mean() / x.mean()
            ),
        },
        steps={
            "the slope": line_slope,
        },
    ),
    "mean-misses": Exercise(
        cases=LABELLED,
        right=lambda x, y, labels: by_level(misses(x, y), labels),
        mistakes={
            "Keep the residuals' signs: they say which way the line misses.": lambda x, y, labels: (
                by_level(np.abs(misses(x, y)), labels)
            ),
            "Those are mean depths, not mean residuals.": lambda x, y, labels: by_level(y, labels),
            "The levels are in the order in which they appear, not in sorted order.": (
                lambda x, y, labels: [
                    misses(x, y)[labels == k].mean() for k in dict.fromkeys(labels)
                ]
            ),
            "Every mean is 0, as it is when each level has a line of its own. Fit one line to "
            "all.": (lambda x, y, labels: np.zeros(len(set(labels)))),
            "That divides each level's total by the number of all the birds.": (
                lambda x, y, labels: [
                    np.mean(misses(x, y) * (labels == k)) for k in np.unique(labels)
                ]
            ),
            "Squaring hides which way the line misses. Average the residuals as they are.": (
                lambda x, y, labels: np.sqrt(by_level(misses(x, y) ** 2, labels))
            ),
            "That line has no intercept.": lambda x, y, labels: by_level(
                residuals(x[:, None], y), labels
            ),
        },
        steps={
            "the residuals of one line through all the birds": misses,
        },
    ),
    "slope-within": Exercise(
        cases=LABELLED,
        right=shared_slope,
        mistakes={
            "The labels played no part.": lambda x, y, labels: line_slope(x, y),
            "That averages separate slopes. One model gives more say to some levels.": (
                lambda x, y, labels: slopes(x, y, labels).mean()
            ),
            "The labels were removed from depth, but not from length.": lambda x, y, labels: (
                line_slope(x, centred(y, labels))
            ),
            "Numbering the levels puts them on a line. Give each a dummy instead.": (
                wrong_numbered
            ),
            "Those are separate slopes. One model, with one slope, is wanted.": slopes,
            "That is the slope between the levels' means, and not within the levels.": (
                lambda x, y, labels: line_slope(by_level(x, labels), by_level(y, labels))
            ),
            "With no ones column, the first level has no intercept. Give it one.": (
                lambda x, y, labels: best(np.c_[x, every_dummy(labels)[:, 1:]], y)[0]
            ),
            "That is the first level's own slope. Fit all the rows with one slope, and "
            "no interactions.": (lambda x, y, labels: slopes(x, y, labels)[0]),
            "Weighting separate slopes by size is still averaging them. Fit one model.": (
                lambda x, y, labels: np.average(
                    slopes(x, y, labels), weights=np.unique(labels, return_counts=True)[1]
                )
            ),
        },
        fails_only={
            "It is right for two levels, but not for more. Does each have its own intercept?": (
                lambda x, y, labels: len(set(labels)) > 2
            )
        },
    ),
    "separate-slopes": Exercise(
        cases=LABELLED,
        right=slopes,
        mistakes={
            "An interaction is a difference of slopes. Add the baseline's slope to it.": (
                lambda *birds: np.r_[slopes(*birds)[0], slopes(*birds)[1:] - slopes(*birds)[0]]
            ),
            "Those lines have no intercept.": (
                lambda x, y, labels: by_level(x * y, labels) / by_level(x * x, labels)
            ),
            "Those are the intercepts. np.polyfit puts the slope first, and our solvers last.": (
                intercepts
            ),
            "Those lines share one intercept. Each level needs its own.": (
                lambda x, y, labels: best(with_ones(x[:, None] * every_dummy(labels)), y)[1:]
            ),
            "The other birds are turned into zeros, and still count. Select the rows instead.": (
                lambda x, y, labels: [
                    line_slope(x * (labels == k), y * (labels == k)) for k in np.unique(labels)
                ]
            ),
            "That is one slope for all the levels. Each should have its own.": shared_slope,
            "Those are correlations, which are not slopes.": (
                lambda x, y, labels: [
                    np.corrcoef(x[labels == k], y[labels == k])[0, 1] for k in np.unique(labels)
                ]
            ),
            "Every level gets the slope of all the birds. Fit each level's rows alone.": (
                lambda x, y, labels: [line_slope(x, y)] * len(set(labels))
            ),
            "Those are ratios of means, which are not slopes.": (
                lambda x, y, labels: by_level(y, labels) / by_level(x, labels)
            ),
            "A dummy gives a level its own intercept, but not its own slope.": (
                lambda x, y, labels: [shared_slope(x, y, labels == k) for k in np.unique(labels)]
            ),
        },
    ),
    "slope-within-both": Exercise(
        cases=SEXED,
        right=lambda *birds: shared_slope(*of_known_sex(*birds)),
        mistakes={
            "The birds of unknown sex were counted as females.": lambda x, y, species, sex: (
                shared_slope(x, y, species, sex == "male")
            ),
            "Sex played no part.": lambda *birds: shared_slope(*of_known_sex(*birds)[:3]),
            "The birds of unknown sex are still in, as a third sex.": shared_slope,
            "The birds of unknown sex were counted as males.": lambda x, y, species, sex: (
                shared_slope(x, y, species, sex == "female")
            ),
            "Each pairing of species and sex has its own intercept, which is an interaction.": (
                lambda x, y, species, sex: shared_slope(
                    *of_known_sex(x, y, np.char.add(species, sex), sex)
                )
            ),
            "Numbering the species puts them on a line. Give each a dummy instead.": (
                lambda x, y, species, sex: wrong_numbered(*of_known_sex(x, y, species, sex))
            ),
        },
        fails_only={
            "It is right for two species, but not for more. Does each have its own intercept?": (
                lambda x, y, species, sex: len(set(species)) > 2
            ),
        },
        steps={
            "the selection of the birds of known sex": lambda x, y, species, sex: sex != "unknown",
        },
    ),
}
