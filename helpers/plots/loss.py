"""The loss as a landscape over the coefficients."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers._arrays import Matrix, Vector
from helpers.plots.interactive import Interactive, slider, solid, surface, trace
from helpers.plots.lines import Line, draw_lines, span
from helpers.plots.style import (
    COEFFICIENTS,
    FIT,
    GREY,
    INK,
    PURPLE,
    RESIDUAL,
    Labels,
    panel,
    panels,
    star,
)

Loss = Callable[[float, float], float]  # of two coefficients
Range = tuple[float, float]


def _grid(loss: Loss, across: Range, up: Range, size: int) -> tuple[Vector, Vector, Matrix]:
    first, second = np.linspace(*across, size), np.linspace(*up, size)
    return first, second, np.array([[loss(a, b) for a in first] for b in second])


def _contours(ax: Axes, loss: Loss, across: Range, up: Range) -> None:
    first, second, heights = _grid(loss, across, up, 64)
    # Levels spaced as squares lie evenly on the ground, because the loss is quadratic.
    levels = heights.min() + np.ptp(heights) * np.linspace(0.043, 0.971, 12) ** 2
    ax.contourf(first, second, heights, [heights.min() - 1, levels[0]], colors=[RESIDUAL + "44"])
    ax.contour(first, second, heights, levels, colors=GREY, linewidths=1)
    ax.set(xlim=across, ylim=up)


def loss_map(
    loss: Loss,
    across: Range,
    up: Range,
    *,
    marks: Mapping[str, Line] | None = None,
    lines: Mapping[str, Line] | None = None,
    square: bool = False,
) -> Figure:
    """Contours of `loss(first, second)`, lowest ground shaded, with named points and lines."""
    figure, ax = panel(COEFFICIENTS)
    _contours(ax, loss, across, up)
    ax.set_aspect("equal" if square else "auto")
    draw_lines(ax, np.array(across), lines or {})
    for name, (first, second) in (marks or {}).items():
        ax.plot(first, second, "o", color=INK, zorder=4)
        box = {"fc": "white", "ec": "none", "pad": 1.5}
        ax.annotate(name, (first, second), (10, 9), textcoords="offset points", bbox=box)
    return figure


def loss_maps(
    losses: Mapping[str, Loss],
    across: Range,
    up: Range,
    *,
    paths: Sequence[tuple[Matrix, Vector]] = (),
) -> Figure:
    """Titled contour maps side by side, each with an optional `(path, goal)` of coefficients."""
    figure, axes = panels(list(losses), COEFFICIENTS, share=True)
    for ax, loss in zip(axes, losses.values(), strict=True):
        _contours(ax, loss, across, up)
        ax.set_aspect("equal")
    for ax, (path, goal) in zip(axes, paths, strict=False):
        ax.plot(*np.transpose(path), "o-", color=FIT, ms=5, lw=1.5)
        star(ax, goal)
    return figure


def loss_bowl(loss: Loss, across: Range, up: Range, *, labels: Labels) -> Interactive:
    """The loss as a surface to turn, with the lowest point of its grid marked."""
    first, second, heights = _grid(loss, across, up, 31)
    bowl = surface(first, second, heights, RESIDUAL, opacity=0.75)
    bowl["colorscale"] = [[0, RESIDUAL], [1, "#E3F4EE"]]
    bowl["contours"] = {"z": {"show": True, "color": GREY}}
    row, column = np.unravel_index(heights.argmin(), heights.shape)
    lowest = trace([[first[column]], [second[row]], [heights.min()]], FIT, mode="markers")
    return solid([bowl, lowest], "Drag to turn the bowl", [*labels, "loss S"], (1.3, -1.5, 1.0))


def slide_the_tangent(
    values: Vector, losses: Vector, derivatives: Vector, *, name: str
) -> Interactive:
    """One slice of the loss, with a slider that moves a tangent of the given steepness."""
    reach = np.array([-1, 1]) * np.ptp(values) / 5
    steps = {
        f"{value:z.2f}": (
            f"loss {loss:.2f}, derivative {derivative:z.2f}",
            [
                trace([value + reach, loss + derivative * reach], PURPLE, "tangent"),
                trace([[value], [loss]], INK, mode="markers"),
            ],
        )
        for value, loss, derivative in zip(values, losses, derivatives, strict=True)
    }
    curve = trace([values, losses], RESIDUAL, "loss")
    ranges = [span(values), span(losses, 0.2)]
    return slider(steps, name, (name, "loss S"), ranges, fixed=[curve], start=3)
