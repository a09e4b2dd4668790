"""Live figures of imaginary towns: how far a slope strays, and whether its interval says so."""

from math import exp, lgamma, pi, sqrt
from typing import Any

import numpy as np

from helpers._arrays import Matrix, Vector
from helpers.plots.chance import bell
from helpers.plots.lines import Line, height, span
from helpers.plots.live.formula import as_formula, count, pick, where
from helpers.plots.live.scene import Scene
from helpers.plots.style import FIT, GREY, HOUSE, INK

SLOPE = "slope (dollars a square foot)"


def recipes(area: Vector) -> Matrix:
    """The rows that turn prices into the intercept and the slope."""
    X = np.column_stack([np.ones(len(area)), area])
    return np.linalg.solve(X.T @ X, X.T)


def slide_the_towns(area: Vector, truth: Line, noise: Matrix, sigma: float) -> Scene:
    """One town's fit, beside every town's slope. `noise` has a column of size 1 for each town."""
    scene = Scene("Visit the towns, and change the noise")
    town = scene.number("town", 0, (0, noise.shape[1] - 1), 1, slider=True)
    size = scene.number("noise", sigma, (0, 2 * sigma), sigma / 30, slider=True)
    errors, line = recipes(area) @ noise, height(truth, area)
    theta = [true + size * pick(error, town) for true, error in zip(truth, errors, strict=True)]

    houses = scene.panel(HOUSE, span(area), span(line[:, None] + 2 * sigma * noise, 0.02))
    houses.line(truth, GREY, dashed=True, width=2)
    houses.dots((area, line + size * pick(noise.T.round(2), town)), size=70)
    houses.line(theta)
    houses.legend({"true line": GREY, "fitted line": FIT})

    bins = np.rint(errors[1] / errors[1].std() * 2.5)
    stacked = np.array([1 + np.sum(bins[:k] == bins[k]) for k in range(len(bins))])
    true, reach = 1000 * truth[1], 2100 * sigma * np.abs(errors[1]).max()
    pile = scene.panel((SLOPE, "towns"), (true - reach, true + reach), (0, stacked.max() + 1))
    pile.segments((true, 0), (true, stacked.max() + 1), GREY, dashed=True, width=2)
    pile.dots((true + 1000 * size * errors[1], stacked), FIT, opacity=0.35)
    pile.dots((1000 * theta[1], pick(stacked, town)), INK)

    scene.say("town {:.0f} finds a slope of {:.0f}", town, 1000 * theta[1], colour=FIT)
    scene.say("size of the noise: {:.0f} thousand", size)
    return scene


def drag_the_recipe(noise: Matrix, *, middle: float) -> Scene:
    """Any unbiased recipe for the slope at x = 0, 1, 2, and its error in each column of `noise`."""
    scene = Scene("Change the middle house's part in the slope")
    m = scene.number("middle multiplier", middle, (-1, 1), 0.05)
    recipe = [-(1 + m) / 2, m, (1 - m) / 2]
    errors: Any = sum(g * as_formula(row) for g, row in zip(recipe, noise, strict=True))

    houses = scene.panel(("x", "multiplier of the price"), (-0.4, 2.4), (-1.25, 1.25))
    houses.line((0, 0), GREY, width=1)
    houses.segments(([0, 1, 2], 0), ([0, 1, 2], recipe), INK, width=8)
    houses.handle((1, m), INK)

    towns, reach = np.arange(noise.shape[1]), 2.3 * np.abs(noise).max()
    strays = scene.panel(("town", "error in the slope"), span(towns), (-reach, reach))
    strays.line((0, 0), GREY, dashed=True, width=2)
    strays.segments((towns, 0), (towns, errors), FIT)
    strays.dots((towns, errors), FIT)

    scene.say("recipe ({:.2f}, {:.2f}, {:.2f})", *recipe)
    scene.say("average error {:.2f}, variance {:.2f}", errors.mean(), (errors**2).mean())
    scene.remark(abs(m) < 0.01, "This is least squares.")
    return scene


def drag_the_tails(*, houses: int, cut: float) -> Scene:
    """The t distribution for a line through some houses, with its tails beyond ±`cut` shaded."""
    scene = Scene("Move the markers, and add houses")
    most, edge = 60, 6
    n = scene.number("houses", houses, (3, most), 1, slider=True)
    marker = scene.number("markers", cut, (0, edge), 0.01)
    peaks = [exp(lgamma((f + 1) / 2) - lgamma(f / 2)) / sqrt(f * pi) for f in range(1, most - 1)]

    def density(t: Any) -> Any:
        return pick(peaks, n - 3) * (1 + t * t / (n - 2)) ** (-(n - 1) / 2)

    beyond = 1 - 2 * marker * density(marker * (count(200) + 0.5) / 200).mean()
    panel = scene.panel(("error, in standard errors", "how common"), (-edge, edge), (0, 0.43))
    step = count(42)  # the first and last points bring the shading down to the axis
    tail = marker + (edge - marker) * np.minimum(np.maximum(step - 1, 0), 39) / 39
    for side in (-1, 1):
        panel.curve((side * tail, where(step % 41 == 0, 0, density(tail))), width=0, fill=0.35)
        panel.segments((side * marker, 0), (side * marker, 0.25), INK, width=1.5)
    t = (count(161) / 80 - 1) * edge
    panel.curve((t, bell(t)), GREY, dashed=True, width=2)
    panel.curve((t, density(t)))
    panel.handle((marker, 0.25), INK)
    panel.handle((-marker, 0.25), INK, drag=lambda x, _: {marker: -x})
    panel.legend({"Student's t": FIT, "normal": GREY})

    scene.say("{:.0f} houses, so n − p = {:.0f}", n, n - 2)
    scene.say("beyond ±{:.2f}: {:.1%} of towns", marker, beyond, colour=FIT)
    scene.remark(abs(beyond - 0.05) < 0.0005, "That is the critical value, t*.")
    return scene
