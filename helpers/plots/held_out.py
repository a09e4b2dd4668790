"""Judging a model on rows that it has not seen: refits, folds and points left out."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from helpers._arrays import Matrix, Vector
from helpers.plots.lines import Line, height, span
from helpers.plots.style import (
    DATA,
    FIT,
    GOLD,
    GREY,
    INK,
    PURPLE,
    RESIDUAL,
    Labels,
    dots,
    panel,
    panels,
)


def bundles(x: Vector, fits: Mapping[int, Matrix], truth: Vector, *, labels: Labels) -> Figure:
    """For each degree, the first twenty of its fitted curves, their overall mean, and the truth."""
    figure, axes = panels([f"degree {degree}" for degree in fits], labels, share=True)
    for ax, curves in zip(axes, fits.values(), strict=True):
        ax.plot(x, curves[:20].T, color=FIT, lw=1, alpha=0.3)
        ax.plot(x, curves.mean(axis=0), color=FIT, label="average fit")
        ax.plot(x, truth, "--", color=INK, lw=2, label="true value")
    axes[0].legend()
    return figure


def error_parts(parts: Mapping[int, tuple[float, float]], *, noise: float) -> Figure:
    """A bar for each degree, stacked from the noise and its `(squared bias, variance)`."""
    figure, ax = panel(("degree", "mean squared miss"))
    bias, variance = np.transpose(list(parts.values()))
    ax.bar(list(parts), bias, bottom=noise + variance, color=PURPLE, hatch="//", label="bias²")
    ax.bar(list(parts), variance, bottom=noise, color=FIT, label="variance")
    ax.bar(list(parts), noise, color=GREY, alpha=0.5, label="noise")
    ax.set_xticks(list(parts))
    ax.legend(loc="upper center")
    return figure


def folds(fold: Vector) -> Figure:
    """Which rows each fit of a cross-validation trains on, given every row's fold."""
    figure, ax = panel(("house", ""))
    numbers, rows = np.unique(fold), np.arange(len(fold))
    looks = {"training": {"color": DATA, "alpha": 0.35}, "held out": {"color": GOLD}}
    for k, number in enumerate(numbers):
        for chosen, look in zip((fold != number, fold == number), looks.values(), strict=True):
            ax.bar(rows[chosen], 0.8, 0.88, k - 0.4, lw=0, **look)  # type: ignore[arg-type]
    ax.set_xticks(rows)
    ax.set_yticks(range(len(numbers)), [f"fit {k}" for k in range(len(numbers))])
    ax.set_ylim(len(numbers) - 0.5, -0.5)
    ax.spines[:].set_visible(False)
    keys = [Patch(label=name, lw=0, **look) for name, look in looks.items()]  # type: ignore[arg-type]
    ax.legend(handles=keys, loc="center left", bbox_to_anchor=(1, 0.5))
    figure.set_size_inches(7.6, 0.9 + 0.42 * len(numbers))
    return figure


def left_out(x: Vector, y: Vector, whole: Line, without: Sequence[Line]) -> Figure:
    """A panel for each point, with its miss from the line fitted `without` it."""
    misses = [y[i] - height(line, x[i]) for i, line in enumerate(without)]
    titles = [f"point {i}: miss {miss:.3g}" for i, miss in enumerate(misses)]
    figure, axes = panels([title.replace("-", "−") for title in titles], ("x", "y"), share=True)
    ends = span(x, 0.12)
    for i, (ax, line) in enumerate(zip(axes, without, strict=True)):
        ax.plot(ends, height(whole, ends), ":", color=GREY, label="fit to all")
        ax.plot(ends, height(line, ends), color=FIT, label="fit to the others")
        ax.vlines(x[i], y[i] - misses[i], y[i], color=RESIDUAL)
        dots(ax, x, y)
        ax.plot(x[i], y[i], "o", color=GOLD, mec=INK, ms=11, zorder=4)
    axes[len(axes) // 2].legend(loc="upper center")
    figure.set_size_inches(8.2, 3.1)
    return figure
