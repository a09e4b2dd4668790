"""Pictures that show where a fit's assumptions fail."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from helpers._arrays import Vector
from helpers.plots.lines import Line, draw_lines, height, span
from helpers.plots.style import FIT, HOUSE, INK, RESIDUAL, dots, panel, panels


def catches(area: Vector, price: Vector, ends: pd.DataFrame) -> Figure:
    """Residuals against area, over each house's `lower` to `upper`. Those outside are crossed."""
    figure, ax = panel(("area (square feet)", "residual ($1000s)"))
    order = np.argsort(np.asarray(area), kind="stable")
    x, y, lower, upper = np.array([area, price, ends["lower"], ends["upper"]])[:, order]
    r, margin = (y - (lower + upper) / 2) / 1000, (upper - lower) / 2000
    missed = np.abs(r) > margin
    ax.fill_between(x, -margin, margin, color=FIT, alpha=0.18, lw=0, label="95% interval")
    dots(ax, x[~missed], r[~missed], RESIDUAL)
    ax.plot(x[missed], r[missed], "x", color=INK, ms=5, mew=1.2, label="missed")
    ax.set_ylim(*span(r))
    ax.legend(loc="lower left")
    return figure


def little_fits(fits: Mapping[str, tuple[Vector, Vector, Line]]) -> Figure:
    """A row of small titled panels on the same axes, one for each `(x, y, line)`."""
    figure, axes = panels(list(fits), ("x", "y"), share=True, height=3.2)
    ends = span(np.concatenate([x for x, _, _ in fits.values()]))
    for ax, (x, y, theta) in zip(axes, fits.values(), strict=True):
        dots(ax, x, y)
        ax.vlines(x, height(np.asarray(theta), x), y, color=RESIDUAL)
        draw_lines(ax, ends, {"": np.asarray(theta)})
    return figure


def hidden_ages(
    area: Vector, price: Vector, age: Vector, true_lines: Mapping[float, Line], fitted: Line
) -> Figure:
    """Houses coloured by age, the true lines for some ages, and the line that ignores age."""
    figure, ax = panel(HOUSE)
    shade, scale, ends = colormaps["viridis"], Normalize(*span(age, 0.1)), span(area, 0.03)
    ax.scatter(area, price, color=shade(scale(age)), s=36, lw=0)
    for years, theta in true_lines.items():
        name = f"true line, {years:g} years old"
        ax.plot(ends, height(theta, ends), "--", color=shade(scale(years)), lw=2, label=name)
    draw_lines(ax, ends, {"fitted without age": np.asarray(fitted)})
    return figure


def quantile_plots(quantiles: Vector, ordered: Mapping[str, Vector]) -> Figure:
    """A titled Q-Q plot for each sorted sample, with the diagonal that a bell would follow."""
    labels = ("where a bell would put it", "residual (standard deviations)")
    figure, axes = panels(list(ordered), labels, share=True)
    for ax, values in zip(axes, ordered.values(), strict=True):
        ax.plot(span(quantiles), span(quantiles), color=FIT, lw=1.6)
        ax.plot(quantiles, values, "o", color=RESIDUAL, ms=5, mew=0)
    return figure
