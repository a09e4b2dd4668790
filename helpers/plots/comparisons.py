"""Comparing like with like: partialling out, and a line for each level of a category."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers._arrays import Vector
from helpers.plots.lines import Line, draw_lines, height, span
from helpers.plots.style import (
    DATA,
    FIT,
    GREY,
    HOUSE,
    INK,
    PURPLE,
    RESIDUAL,
    name_axes,
    panels,
    plain,
)
from helpers.plots.vectors import draw_arrow, square_corner

Fitted = tuple[Any, Any, Line]  # x, y and their line


def before_and_after(sizes: Any, before: Fitted, after: Fitted) -> Figure:
    """Price against bedrooms for houses of two `sizes`, before and after size is partialled out."""
    figure, axes = panels(["", ""])
    name_axes(axes[0], ("bedrooms", HOUSE[1]), "as sold")
    name_axes(axes[1], ("leftover bedrooms", "leftover price ($1000s)"), "size removed")
    looks = list(zip(np.unique(sizes), ("o:", "s:"), (DATA, PURPLE), strict=True))
    for ax, (x, y, line) in zip(axes, (before, after), strict=True):
        for size, marks, colour in looks:
            pair = np.array([x, y])[:, np.asarray(sizes) == size]
            ax.plot(*pair, marks, color=colour, ms=11, lw=1.5, label=plain(size))
        draw_lines(ax, span(x), {"": line})
        ax.set_xticks(np.arange(min(x), max(x) + 1))
    axes[1].legend(loc="upper right")
    return figure


def wall_from_above() -> Figure:
    """The Frisch-Waugh-Lovell theorem with three rows, seen from the side and along Z."""
    figure, (side, above) = panels(["from the side", "from above, along Z"], height=4.2)
    # The axes run along the wall, out of it, and up.
    z, x, r = np.array([0, 0, 1.0]), np.array([1.0, 0, 0.35]), np.array([0, 1.5, 0])
    fitted = 2.4 * x + 1.5 * z
    wall = np.array([[-0.2, 0, 0], [3, 0, 0], [3, 0, 2.9], [-0.2, 0, 2.9]])
    oblique = np.array([[1, 0.75, 0], [0.1, -0.42, 1]])
    overhead = np.array([[1.0, 0, 0], [0, -1, 0]])

    side.fill(*oblique @ wall.T, color=GREY, alpha=0.2, lw=0)
    floor = np.array([[-0.2, 0, 0], [3, 0, 0], [3, 1.9, 0], [-0.2, 1.9, 0]])
    side.fill(*oblique @ floor.T, color=GREY, alpha=0.07, lw=0)
    shadow = np.array([fitted + r, fitted + r, 0 * r, fitted, fitted + r, fitted, fitted])
    shadow[1:-1, 2] = 0
    side.plot(*oblique @ shadow.T, color="#555555", lw=1.3)
    side.annotate("$θ_x x$", tuple(oblique @ (1.7, 0, 0.3)), color=FIT, size=15)
    side.annotate("$Zθ_Z$", tuple(oblique @ (1.85, 0, 1.42)), color=FIT, size=15)
    side.annotate("column space", tuple(oblique @ (0, 0, 2.6)), color="#555555")
    draw_arrow(side, (0, 0), oblique @ z, INK, "Z", (-12, 6))
    side.plot(*oblique @ np.array([x, 2.4 * x, fitted]).T, ":", color=FIT, lw=1.6)
    _scene(side, oblique, x, fitted, r, ("x", "ŷ", "y"))
    above.plot(*overhead @ wall[:2].T, color=GREY, alpha=0.3, lw=12, solid_capstyle="butt")
    _scene(above, overhead, x, fitted, r, ("x̃", "$θ_x$ x̃", "ỹ"))
    above.set_ylim(-2.2, 1)
    return figure


def _scene(ax: Axes, view: Any, x: Vector, fitted: Vector, r: Vector, names: Any) -> None:
    """The arrows x, ŷ, y and r, flattened by the matrix `view`."""
    tips = (x, INK, (8, -13)), (fitted, FIT, (-6, 14)), (fitted + r, DATA, (8, -14))
    for (tip, colour, shift), name in reversed(list(zip(tips, names, strict=True))):
        draw_arrow(ax, (0, 0), view @ tip, colour, "")
        place = {"textcoords": "offset points", "ha": "center", "va": "center"}
        ax.annotate(name, tuple(view @ tip), shift, color=colour, size=16, **place)  # type: ignore[arg-type]
    draw_arrow(ax, view @ fitted, view @ (fitted + r), RESIDUAL, "r", (11, 10))
    ax.plot(*view @ square_corner(fitted, 0 * r, fitted + r, 0.25), color=INK, lw=1.2)
    ax.set_aspect("equal")
    ax.set_axis_off()


def two_lines(
    x: Vector, dummy: Vector, y: Vector, models: Mapping[str, Vector], *, names: tuple[str, str]
) -> Figure:
    """A panel for each model's coefficients of ones, x, the dummy and, if given, x times it.

    The frame leaves out the hundredth of the rows with the largest x, and likewise y.
    """
    figure, axes = panels(list(models), HOUSE, share=True)
    # The baseline is drawn last and darkest, so that a rare one still shows.
    looks = [(1, "#A6CEE4", FIT, "-"), (0, "#555555", INK, "--")]
    for ax, theta in zip(axes, models.values(), strict=True):
        baseline, change = np.pad(theta, (0, 4 - len(theta))).reshape(2, 2)
        for level, colour, line_colour, dashes in looks:
            rows = dummy == level
            ax.plot(x[rows], y[rows], "o", color=colour, ms=3.2, mew=0, zorder=1)
            ends = span(x)
            line = height(baseline + level * change, ends)
            ax.plot(ends, line, dashes, color=line_colour, label=plain(names[level]))
    axes[0].set(xlim=(0, np.quantile(x, 0.99)), ylim=(min(0, *y), np.quantile(y, 0.99)))
    axes[0].legend(loc="upper left")
    return figure
