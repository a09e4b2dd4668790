"""A live figure of what one row can do to a line."""

import numpy as np

from helpers._arrays import Vector
from helpers.plots.lines import height, span
from helpers.plots.live.scene import Scene
from helpers.plots.style import FIT, GOLD, GREY, HOUSE, RESIDUAL


def drag_an_outlier(x: Vector, y: Vector, *, start: tuple[float, float]) -> Scene:
    """One more house to drag among these, with the line fitted with it and without it."""
    scene = Scene("Drag the ringed house")
    across, up = (0, 2 * x.max()), (0, 2.4 * y.max())
    area = scene.number("area", start[0], across, 10)
    price = scene.number("price", start[1], up, 1)

    # Everything follows from the fit without the house, by lesson 09's shortcut run backwards.
    slope, intercept = np.polyfit(x, y, 1)
    n, spread = len(x) + 1, np.sum((x - x.mean()) ** 2)
    doubt = 1 / len(x) + (area - x.mean()) ** 2 / spread
    h, e = doubt / (1 + doubt), price - (intercept + slope * area)
    r = (1 - h) * e
    tilt = r * (area - x.mean()) / spread
    moved = intercept + r / len(x) - tilt * x.mean(), slope + tilt
    loss = np.sum((y - height((intercept, slope), x)) ** 2) + r * e
    cook = h * e**2 / (2 * loss / (n - 2))

    panel = scene.panel(HOUSE, span(across, 0.02), span(up, 0.04))
    panel.line((intercept, slope), GREY, dashed=True, width=2)
    panel.line(moved)
    panel.segments((x, y), (x, moved[0] + moved[1] * x), RESIDUAL, width=1.5)
    panel.segments((area, price), (area, price - r), RESIDUAL)
    panel.dots((x, y))
    panel.handle((area, price), GOLD)
    panel.legend({"with it": FIT, "without it": GREY})

    scene.say("slope {:.0f}; without it, {:.0f}", 1000 * moved[1], 1000 * slope, colour=FIT)
    scene.say("its residual: {:.0f}", r, colour=RESIDUAL)
    scene.say("its leverage: {:.2f}", h)
    scene.say("Cook's distance: {:.2f}", cook)
    return scene
