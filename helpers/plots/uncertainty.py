"""How much an estimate varies, and the intervals that try to say so."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from helpers._arrays import Vector
from helpers.plots.style import DATA, FIT, HOUSE, INK, dots, panel, panels, plain


def histogram(values: Vector, *, mean: float, sd: float, label: str) -> Figure:
    """A histogram, under the bell curve with the given mean and standard deviation.

    Dotted lines stand 1.96 standard deviations from the mean.
    """
    figure, ax = panel((label, "how many towns"))
    edges = mean + sd * np.linspace(-4, 4, 41)
    ax.stairs(np.histogram(values, edges)[0], edges, fill=True, color=DATA, label="simulated")
    z = np.linspace(-4, 4, 161)
    bell = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    ax.plot(
        mean + sd * z, bell * len(values) * np.diff(edges)[0] / sd, color=FIT, label="bell curve"
    )
    for edge in mean + sd * np.array([-1.96, 1.96]):
        ax.axvline(edge, color=INK, ls=":", lw=1.6)
    ax.legend()
    return figure


def intervals(groups: Mapping[str, tuple[Vector, Vector]], *, truth: float, label: str) -> Figure:
    """A titled panel for each `(estimates, margins)`. Intervals that miss the truth stand out."""
    figure, axes = panels(list(groups), ("simulated town", label), share=True)
    for ax, (centres, margins) in zip(axes, groups.values(), strict=True):
        missed = np.abs(centres - truth) > margins
        for rows, colour, width in ((~missed, "#BBBBBB", 2), (missed, FIT, 4)):
            low, high = (centres - margins)[rows], (centres + margins)[rows]
            ax.vlines(np.flatnonzero(rows), low, high, color=colour, lw=width)
        ax.axhline(truth, color=INK, lw=1.5, label="true value")
        ax.set_title(f"{ax.get_title()}: {missed.sum()} of {len(missed)} miss")
    axes[0].legend(loc="upper left")
    return figure


def as_far_out(ratios: Vector, t_values: Mapping[str, float]) -> Figure:
    """For each named t value, the towns whose ratio is at least as far from zero."""
    figure, axes = panels(list(t_values), ("t value", "how many towns"), share=True)
    edges = np.linspace(-8, 8, 33)
    for ax, t in zip(axes, t_values.values(), strict=True):
        beyond = np.abs(ratios) >= abs(t)
        for towns, colour in ((ratios, "#BBBBBB"), (ratios[beyond], FIT)):
            counts, _ = np.histogram(np.clip(towns, edges[0], edges[-1]), edges)
            ax.stairs(counts, edges, fill=True, color=colour)
        ax.axvline(t, color=INK, lw=1.5)
        ax.set_title(f"{ax.get_title()}, t = {t:.2f}: {beyond.mean():.0%}")
    return figure


def bands(
    x: Vector, y: Vector, grid: Vector, fitted: Vector, margins: Mapping[str, Vector]
) -> Figure:
    """Houses, a fitted line over `grid`, and a named band for each margin, widest first."""
    figure, ax = panel(HOUSE)
    for k, (name, margin) in enumerate(margins.items()):
        shade = {"color": FIT, "alpha": 0.14 + 0.2 * k, "lw": 0}
        ax.fill_between(grid, fitted - margin, fitted + margin, label=plain(name), **shade)  # type: ignore[arg-type]
    ax.plot(grid, fitted, color=FIT)
    dots(ax, x, y)
    ax.legend(loc="upper left")
    return figure
