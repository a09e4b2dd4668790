"""What noise can do to a fit, and the bells that describe it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from helpers._arrays import Matrix, Vector
from helpers._rounding import to_places
from helpers.plots.lines import Line, height, span
from helpers.plots.style import (
    DATA,
    FIT,
    GREY,
    INK,
    RESIDUAL,
    Drawing,
    dots,
    name_axes,
    panel,
    panels,
    plain,
)


def bell(z: Any) -> Vector:
    """The height of the normal distribution, `z` standard deviations from its centre."""
    return np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)


def every_town(x: Vector, prices: Matrix, fits: Matrix, *, truth: Line) -> Figure:
    """Two rows of small panels, one for each column of `prices` and of `fits`."""
    figure = Drawing((8.2, 4.4))
    axes = figure.subplots(2, prices.shape[1] // 2, sharex=True, sharey=True)
    ends = span(x, 0.12)
    for ax, y, theta in zip(axes.flat, prices.T, fits.T, strict=True):
        ax.plot(ends, height(truth, ends), "--", color=GREY, lw=1.8, label="true line")
        ax.plot(ends, height(theta, ends), color=FIT, label="fitted line")
        dots(ax, x, y)
        name_axes(ax, ("x", "y"), f"slope {to_places(theta[1], 6):g}")
        ax.locator_params(axis="y", integer=True, nbins=6)
        ax.grid(axis="y", lw=0.5)
        ax.label_outer()
    figure.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure


def bells(x: Vector, y: Vector, lines: Mapping[str, Line], *, sigma: float) -> Figure:
    """For each line, a bell of noise on its side at every point, and its height at that point.

    The height is written as a share of the peak.
    """
    figure, axes = panels(list(lines), ("x", "y"), share=True)
    z, width = np.linspace(-3, 3, 61), 1.6 * np.min(np.diff(np.unique(x)))
    for ax, theta in zip(axes, lines.values(), strict=True):
        fitted = height(theta, x)
        for foot, centre in zip(x, fitted, strict=True):
            ax.fill_betweenx(centre + sigma * z, foot, foot + width * bell(z), color=GREY + "55")
        bars = bell((y - fitted) / sigma)
        ax.hlines(y, x, x + width * bars, color=RESIDUAL, lw=5)
        for foot, level, bar in zip(x, y, bars, strict=True):
            ax.text(foot - 0.05 * width, level, f"{bar / bell(0):.2f}", ha="right", va="top")
        ax.plot(span(x, 0.22), height(theta, span(x, 0.22)), color=FIT)
        dots(ax, x, y)
    return figure


def spread_against_claim(values: Vector, *, mean: float, sd: float, label: str) -> Figure:
    """A histogram of bootstrap estimates, under the bell that a standard error claims for them."""
    figure, ax = panel((label, "how many towns"))
    counts, edges = np.histogram(values, 40)
    ax.stairs(counts, edges, fill=True, color=DATA, label="bootstrap")
    z = np.linspace(-4, 4, 161)
    claimed = bell(z) * len(values) * (edges[1] - edges[0]) / sd
    ax.plot(mean + sd * z, claimed, color=FIT, label="classical formula")
    ax.legend()
    return figure


def rival_intervals(ends: Mapping[str, Vector], *, label: str) -> Figure:
    """A horizontal bar for each named `(lower, upper)`, with its centre marked."""
    figure, ax = panel((label, ""))
    lower, upper = np.transpose(list(ends.values()))
    rows, centres = np.arange(len(ends)), (lower + upper) / 2
    ax.hlines(rows, lower, upper, color=FIT, lw=5)
    ax.plot(centres, rows, "o", color=INK)
    for row, centre in zip(rows, centres, strict=True):
        ax.text(centre, row - 0.15, f"{centre:z.0f}", ha="center")
    ax.axvline(0, color=INK, lw=1)
    ax.set_yticks(rows, map(plain, ends))
    ax.set_ylim(len(ends) - 0.5, -0.6)
    figure.set_size_inches(7.6, 1.2 + 0.6 * len(ends))
    return figure
