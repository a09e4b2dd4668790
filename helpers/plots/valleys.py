"""What nearly dependent columns look like, and what their valley does to a fit."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers._arrays import Matrix, Vector
from helpers.plots.ellipses import AXIS_COLOURS, named_arrow, upward_svd
from helpers.plots.lines import Line, span
from helpers.plots.style import (
    COEFFICIENTS,
    DASHES,
    FIT,
    GREY,
    INK,
    RESIDUAL,
    SERIES,
    dots,
    panel,
    panels,
)


def _rises(ax: Axes, X: Matrix, best: Line, window: Matrix, levels: Vector) -> None:
    """Contours of the rise in the loss, |Xd|², over a window whose rows are the two ranges."""
    grid = np.array(np.meshgrid(*(np.linspace(low, high, 90) for low, high in window)))
    d = grid - np.reshape(best, (2, 1, 1))
    rise = np.einsum("iab,ij,jab->ab", d, X.T @ X, d)
    ax.contourf(*grid, rise, [-1, levels[0]], colors=[RESIDUAL + "33"])
    ax.contour(*grid, rise, levels, colors=GREY, linewidths=1)
    ax.set(xlim=window[0], ylim=window[1], aspect="equal")


def valley(X: Matrix, *, best: Line) -> Figure:
    """The loss around the best coefficients, with the two steps that raise it by 1."""
    figure, ax = panel(COEFFICIENTS, "the loss rises by 1 at the edge of the green")
    _, s, Vt = upward_svd(X)
    reach = np.outer([2.4, 1.35], [-1, 1]) / s[-1]
    _rises(ax, X, best, np.reshape(best, (2, 1)) + reach, np.arange(1.0, 7) ** 2)
    for v, stretch, colour, k in zip(Vt, s, AXIS_COLOURS, "₀₁", strict=True):
        name = f"{1 / stretch:.2f} v{k}"
        named_arrow(ax, np.array(best), v / stretch, colour, name)
    return figure


def trough(X: Matrix, *, shortest: Line) -> Figure:
    """The line of best answers for two dependent columns, its shortest point, and v₀ and v₁."""
    figure, ax = panel(COEFFICIENTS)
    _, s, Vt = upward_svd(X)
    levels = (s[0] * np.arange(0.25, 4, 0.5)) ** 2
    _rises(ax, X, shortest, np.array([[-1.6, 4.4], [-0.7, 2.7]]), levels)
    ax.axline((shortest[0], shortest[1]), tuple(shortest + Vt[-1]), color=FIT, label="best answers")
    ax.plot(0, 0, "o", color=INK)
    named_arrow(ax, np.zeros(2), np.array(shortest), INK, "shortest")
    for v, colour, k in zip(Vt, AXIS_COLOURS, "₀₁", strict=True):
        named_arrow(ax, np.array([3.2, 0.7]), v, colour, f"v{k}")
    ax.legend(loc="upper right")
    return figure


def column_shapes(year: Vector, designs: Mapping[str, Matrix]) -> Figure:
    """A titled panel for each parabola's design matrix, with its columns scaled to length 1."""
    figure, axes = panels(list(designs), ("year", "entry of the scaled column"), share=True)
    for ax, X in zip(axes, designs.values(), strict=True):
        columns = (X / np.linalg.norm(X, axis=0)).T
        for k, name in enumerate(["ones", "years", "years squared"]):
            ax.plot(year, columns[k], DASHES[k], color=SERIES[k], lw=6 - 1.7 * k, label=name)
    axes[0].legend(loc="lower left")
    return figure


def clouds(fits: Mapping[str, Matrix], *, truth: Line) -> Figure:
    """A titled panel for each set of fitted pairs of coefficients, with the truth marked."""
    labels = ("first coefficient", "second coefficient")
    figure, axes = panels(list(fits), labels, share=True, height=4.6)
    for ax, thetas in zip(axes, fits.values(), strict=True):
        ax.axhline(0, color=GREY, lw=1)
        ax.axvline(0, color=GREY, lw=1)
        dots(ax, thetas[:, 0], thetas[:, 1], FIT)
        ax.plot(*truth, "+", color=INK, ms=14, mew=2, label="truth")
        ax.set_aspect("equal")
    axes[0].legend()
    return figure


def descents(X: Matrix, best: Vector, paths: Mapping[str, Matrix]) -> Figure:
    """A titled panel for each path of coefficients, over the contours of the loss."""
    figure, axes = panels(list(paths), COEFFICIENTS, share=True)
    window = np.array([span(values, 0.1) for values in np.vstack(list(paths.values())).T])
    levels = np.sum((X @ best) ** 2) * np.linspace(0.08, 1, 8) ** 2
    for ax, path in zip(axes, paths.values(), strict=True):
        _rises(ax, X, best, window, levels)
        ax.plot(*path.T, "o-", color=FIT, ms=3, lw=0.8)
        ax.plot(*best, "+", color=INK, ms=14, mew=2, label="best fit")
    axes[0].legend(loc="upper left")
    return figure
