"""Live figures of noise whose size depends on the area."""

import numpy as np
from scipy.special import stdtrit

from helpers._arrays import Matrix, Vector
from helpers.plots.lines import Line, height, span
from helpers.plots.live.formula import count, pick, where
from helpers.plots.live.parts import for_a_line
from helpers.plots.live.scene import Scene
from helpers.plots.live.towns import SLOPE, recipes
from helpers.plots.style import FIT, GREY, HOUSE, INK, RESIDUAL

MOST_DOTS = 750  # these stand still, so there can be more than usual


def flare_the_band(
    area: Vector, price: Vector, *, house: float, small: float, large: float
) -> Scene:
    """The 95% prediction band, if the noise is taken to grow as a power of the area.

    It counts its catches up to the area `small` and over `large`, and has a handle at `house`.
    """
    from helpers.regression import fit  # here, so that the first lessons do not wait for it

    area, price = for_a_line(area, price)
    powers, grid = np.arange(21) / 10, np.append(np.linspace(area.min(), 1.3 * house, 25), house)
    bands, shares = [], []
    for power in powers:
        model = fit(area, price, weights=area ** (-2 * power))
        bands.append(model.prediction_intervals(grid, weights=grid ** (-2 * power)))
        low, high = model.prediction_intervals(area, weights=area ** (-2 * power)).to_numpy().T
        caught = (low <= price) & (price <= high)
        shares.append([caught[area <= small].mean(), caught[area > large].mean()])
    lower, upper = np.moveaxis(np.round(bands, 2), 2, 0)

    scene = Scene("Flare the band, and count the houses that it catches")
    power = scene.number("power", 0, (0, powers[-1]), 0.1, slider=True)
    level = np.rint(10 * power)
    panel = scene.panel(HOUSE, (0, grid.max()), span([0, *lower[:, -1], *upper[:, -1]], 0.05))
    for edge, name, shift in ((small, "small", -28), (large, "large", 28)):
        panel.segments((edge, panel.up[0]), (edge, panel.up[1]), GREY, width=1, dashed=True)
        panel.label((edge, panel.up[1]), name, shift=(shift, 10))
    drawn = (np.arange(len(area)) % np.ceil(len(area) / MOST_DOTS) == 0) & (area < grid.max())
    panel.dots((area[drawn], price[drawn].round()))
    outline = np.hstack([lower[:, :-1], upper[:, -2::-1]])
    panel.curve(([*grid[:-1], *grid[-2::-1]], pick(outline, level)), width=1.5, fill=0.15)
    ends = [pick(side[:, -1], level) for side in (lower, upper)]
    panel.segments((house, ends[0]), (house, ends[1]), INK)
    borders = (upper[1:, -1] + upper[:-1, -1]) / 2
    panel.handle((house, ends[1]), INK, lambda _, y: {power: sum(y > b for b in borders) / 10})

    scene.say("noise grows as area to the power {:.1f}", power, colour=FIT)
    scene.say("your house: {:.0f} to {:.0f}", *ends)
    found = [pick(share, level) for share in np.transpose(shares)]
    for name, share in zip(("small", "large"), found, strict=True):
        scene.say(name + " houses caught: {:.1%}", share)
    scene.remark((abs(found[0] - 0.95) < 0.01) & (abs(found[1] - 0.95) < 0.01), "Fair to both.")
    return scene


def _slope_intervals(area: Vector, noise: Matrix) -> tuple[Vector, Vector, Vector]:
    """Each town's error in the slope, and its classical and robust 95% margins."""
    X, G, freedom = np.column_stack([np.ones(len(area)), area]), recipes(area), len(area) - 2
    squares, h = (noise - X @ (G @ noise)) ** 2, np.sum(X * G.T, axis=1)
    classical = np.sqrt(squares.sum(axis=0) / freedom * (G[1] @ G[1]))
    robust = np.sqrt((G[1] / (1 - h)) ** 2 @ squares)
    t_star = stdtrit(freedom, 0.975)
    return G[1] @ noise, t_star * classical, t_star * robust


def slide_the_unevenness(area: Vector, *, truth: Line, sigma: float = 30) -> Scene:
    """Noise that grows as a power of the area, and how often each kind of interval then works.

    Whatever the power, the noise has root mean square `sigma`. Coverage is over 4000 towns.
    """
    scene = Scene("Make the noise uneven")
    powers, shown = np.arange(-1, 3.1, 0.5), 50
    level = scene.choice("noise grows as area to the power", [f"{k:g}" for k in powers], start=6)
    kind = scene.choice("intervals drawn", ["classical", "robust"])
    sigmas = np.array([sigma * area**k / np.sqrt(np.mean(area ** (2 * k))) for k in powers])
    noise = np.random.default_rng(12).normal(size=(len(area), 4000))
    worlds = [_slope_intervals(area, sizes[:, None] * noise) for sizes in sigmas]
    errors, classical, robust = 1000 * np.swapaxes(worlds, 0, 1)

    line, size = height(truth, area), pick(sigmas.round(1), level)
    reach = sigmas.max(axis=0) * np.maximum(2, np.abs(noise[:, 0]))
    houses = scene.panel(HOUSE, span(area), span([line - reach, line + reach]), title="one town")
    for side in (-2, 2):
        houses.curve((area, line + side * size), RESIDUAL, width=1.5)
    houses.line(truth, GREY, dashed=True, width=2)
    houses.dots((area, line + size * noise[:, 0].round(2)))

    true, town = 1000 * truth[1], count(shown)
    far = 1.05 * np.max((np.abs(errors) + np.maximum(classical, robust))[:, :shown])
    title = "each town's interval"
    ladder = scene.panel(("town", SLOPE), (-1, shown), (true - far, true + far), title=title)
    error, *both = (pick(v[:, :shown].round(1), level) for v in (errors, classical, robust))
    margin = where(kind == 0, *both)
    colour = where(abs(error) > margin, FIT, "#BBBBBB")
    ladder.segments((town, true + error - margin), (town, true + error + margin), colour)
    ladder.line((true, 0), INK, width=1.5)

    for name, margins in {"classical": classical, "robust": robust}.items():
        coverage = np.mean(np.abs(errors) <= margins, axis=1)
        scene.say(name + " intervals catch {:.0%} of towns", pick(coverage, level))
    return scene
