"""The numbers that Part III's live figures show, against direct calculation."""

import numpy as np
import pytest

from helpers import plots

SHEAR = np.array([[2.0, 3], [0, 2]])
POINTS, HEIGHTS = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 3, 2])
DRAWS = np.random.default_rng(0).normal(size=(42, 30))
TWINS = np.column_stack([DRAWS[0], DRAWS[0] + 0.15 * DRAWS[1]])
TARGETS = (TWINS @ [2, 1] + DRAWS[2:]).T


def unit(degrees):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def arrow(angle):
    one, other = (complex(*SHEAR @ unit(turn)) for turn in (angle, angle + 90))
    return abs(one), angle, np.angle(other / one, deg=True)


def columns(angle):
    kappa = np.linalg.cond(np.column_stack([unit(0), unit(angle)]))
    return angle, kappa, 5, 5 * kappa


def leftover(*tip):
    return abs(np.linalg.qr(np.column_stack([[1.5, 0.5], tip]))[1][:, 1])


def mirror(angle):
    image = (3 - 4j) * complex(*unit(2 * angle))
    return image.real, image.imag, 5


def ridge(power):
    inverse = np.linalg.inv(TWINS.T @ TWINS + 10**power * np.eye(2))
    misses = (inverse @ TWINS.T @ TARGETS).T - [2, 1]
    kept = np.linalg.eigvalsh(inverse @ TWINS.T @ TWINS)[::-1]
    return 10**power, np.linalg.norm(misses) / np.sqrt(len(misses)), 100 * kept


def descent(intercept, slope, rate):
    theta = np.array([intercept, slope])
    for _ in range(20):
        theta = theta + 2 * rate * POINTS.T @ (HEIGHTS - POINTS @ theta)
    return rate, 20, np.linalg.norm(theta - [3 / 2, 1 / 2])


FIGURES = {
    arrow: lambda: plots.turn_the_arrow(SHEAR),
    columns: lambda: plots.drag_the_angle(error=0.05),
    leftover: lambda: plots.drag_the_leftover([1.5, 0.5], [2, 2.5]),
    mirror: lambda: plots.turn_the_mirror([3, 4]),
    ridge: lambda: plots.drag_the_penalty(
        TWINS, np.linalg.lstsq(TWINS, TARGETS)[0].T, truth=(2, 1)
    ),
    descent: lambda: plots.drag_the_descent(POINTS, HEIGHTS),
}


@pytest.mark.parametrize("expected", FIGURES)
def test_the_figure_shows_the_right_numbers(live, expected):
    live.exercise(FIGURES[expected](), expected)


@pytest.mark.parametrize(
    ("figure", "before", "there", "remark"),
    [
        (arrow, [60], [63.4], "longest"),
        (arrow, [330], [333.4], "shortest"),
        (columns, [5.8], [5.7], "as big as the answer"),
        (leftover, [3, 1.1], [3, 1], "Nothing is left"),
        (mirror, [26], [26.5], "zero"),
        (mirror, [116], [116.5], "zero"),
        (descent, [0, 0, 0.139], [0, 0, 0.14], "worse"),
    ],
)
def test_the_figure_says_when_its_task_is_done(live, figure, before, there, remark):
    live.show(FIGURES[figure]())
    assert live.set(*before)["remark"] == ""
    assert remark in live.set(*there)["remark"]
