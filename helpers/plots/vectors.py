"""Vectors as arrows: projections, planes, and what a matrix does to a circle."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers._arrays import Matrix, Vector
from helpers.plots.style import DATA, FIT, GREY, INK, PURPLE, RESIDUAL, panel, panels


def draw_arrow(ax: Axes, start: Any, end: Any, colour: str, name: str, side: Any = (0, 0)) -> None:
    """An arrow, named at its middle, with the name moved aside by `side` points."""
    style = {"arrowstyle": "-|>", "color": colour, "lw": 2.6, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(end), tuple(start), arrowprops={**style, "mutation_scale": 20})
    middle = tuple(np.add(start, end) / 2)
    place = {"textcoords": "offset points", "ha": "center", "va": "center"}
    ax.annotate(name, middle, side, color=colour, size=15, **place)  # type: ignore[arg-type]
    ax.update_datalim([start, end])


def square_corner(corner: Vector, one: Vector, other: Vector, size: float) -> Matrix:
    """The three points of the small square that marks a right angle, one point a column."""
    one, other = (size * (v - corner) / np.linalg.norm(v - corner) for v in (one, other))
    return np.column_stack([corner + one, corner + one + other, corner + other])


def shadow(
    column: Vector,
    y: Vector,
    fitted: Vector,
    *,
    names: tuple[str, str, str, str] = ("y", "ŷ", "r", "x"),
) -> Figure:
    """In two dimensions: y, its shadow on the line of one column, and what is left over."""
    figure, ax = panel(("house 0", "house 1"))
    reach = np.outer(column / np.linalg.norm(column), [-0.15, 1.35]) * np.linalg.norm(y)
    ax.plot(*reach, color=GREY, lw=1.2, label=f"all multiples of {names[3]}")
    draw_arrow(ax, (0, 0), y, DATA, names[0], (-12 - 4 * len(names[0]), 10))
    arrows = [(fitted, FIT, names[1]), (column, INK, names[3])]
    for tip, colour, name in sorted(arrows, key=lambda arrow: -np.linalg.norm(arrow[0])):
        draw_arrow(ax, (0, 0), tip, colour, "")  # the shorter one goes on top
        ax.annotate(name, tuple(tip), (-2, -26), textcoords="offset points", color=colour, size=15)
    draw_arrow(ax, fitted, y, RESIDUAL, names[2], (18 + 3 * len(names[2]), 10))
    ax.plot(*square_corner(fitted, 0 * y, y, 0.07 * float(np.linalg.norm(y))), color=INK, lw=1.2)
    ax.set_aspect("equal")
    ax.legend(loc="lower right")
    return figure


def triangle(explained: float, residual: float) -> Figure:
    """The right-angled triangle behind R², drawn to scale from its two shorter sides."""
    figure, ax = panel(("", ""))
    corner, top = np.array([explained, 0]), np.array([explained, residual])
    draw_arrow(ax, (0, 0), top, DATA, f"length of y − ȳ: {np.hypot(*top):.1f}", (-30, 20))
    draw_arrow(ax, (0, 0), corner, FIT, f"length of ŷ − ȳ: {explained:.1f}", (0, -18))
    draw_arrow(ax, corner, top, RESIDUAL, f"length of r: {residual:.1f}", (78, 0))
    turn, radius = np.linspace(0, np.arctan2(residual, explained), 12), 0.36 * explained
    ax.plot(radius * np.cos(turn), radius * np.sin(turn), color=INK, lw=1.2)
    ax.text(1.03 * radius, radius * turn[-1] / 2, "φ", va="center")
    ax.plot(*square_corner(corner, 0 * top, top, residual / 4), color=INK, lw=1.2)
    ax.set_aspect("equal")
    ax.set_axis_off()
    ax.set_xlim(-0.02 * explained, 1.35 * explained)
    figure.set_size_inches(9.4, 1.7)
    return figure


def boxed_parallelogram(matrix: Matrix) -> Figure:
    """The parallelogram of a 2 × 2 matrix's positive columns, and the six pieces around it."""
    (a, b), (c, d) = matrix
    figure, ax = panel(("", ""))
    pieces = {
        "ac / 2": np.array([(0, 0), (a, 0), (a, c)]),
        "bc": np.array([(a, 0), (a + b, 0), (a + b, c), (a, c)]),
        "bd / 2": np.array([(a, c), (a + b, c), (a + b, c + d)]),
    }
    far = np.array([a + b, c + d])
    for name, corners in pieces.items():
        for piece in (corners, far - corners):
            ax.fill(*piece.T, fc="#E8E8E8", ec=GREY)
            ax.annotate(name, tuple(piece.mean(axis=0)), ha="center", va="center")
    ax.fill([0, a, a + b, b], [0, c, c + d, d], color=PURPLE + "55")
    ax.annotate("ad − bc", tuple(far / 2), ha="center", va="center", size=16)
    draw_arrow(ax, (0, 0), (a, c), DATA, "")
    draw_arrow(ax, (0, 0), (b, d), FIT, "")
    ax.set_xticks([a / 2, a + b / 2], "ab")
    ax.set_yticks([c / 2, c + d / 2], "cd")
    ax.yaxis.tick_right()
    ax.tick_params(length=0, labelsize=16)
    ax.spines[:].set_visible(False)
    ax.set(xlim=(0, a + b), ylim=(0, c + d), aspect="equal")
    return figure


def _sheet(X: Matrix, fitted: Vector) -> tuple[Matrix, Matrix]:
    """Two perpendicular unit directions in the plane of X's columns, and a patch of it."""
    along = fitted / np.linalg.norm(fitted)
    across = np.cross(np.cross(*X.T), along)
    basis = np.array([along, across / np.linalg.norm(across)])
    corners = np.array([[-0.15, -0.42], [1.25, -0.42], [1.25, 0.42], [-0.15, 0.42]])
    return basis, corners @ basis * np.linalg.norm(fitted)


def projection(X: Matrix, y: Vector, fitted: Vector) -> Figure:
    """Three rows and two columns: y above the column space, drawn as a floor."""
    figure, ax = panel(("", ""))
    (along, across), corners = _sheet(X, fitted)
    up = (y - fitted) / np.linalg.norm(y - fitted)
    view = np.array([along + 0.35 * across, up + 0.42 * across])
    ax.fill(*view @ corners.T, color=GREY, alpha=0.18, lw=0)
    ax.annotate("column space", tuple(view @ corners[1]), (-105, 8), textcoords="offset points")
    for column, name in zip(X.T, ("ones", "x"), strict=True):
        tip = view @ column
        draw_arrow(ax, (0, 0), tip, INK, "")
        ax.annotate(name, tuple(tip), (6, -5), textcoords="offset points", size=15)
    draw_arrow(ax, (0, 0), view @ y, DATA, "y", (-6, 16))
    draw_arrow(ax, (0, 0), view @ fitted, FIT, "")
    ax.annotate("ŷ", tuple(view @ fitted), (8, -12), textcoords="offset points", color=FIT, size=15)
    draw_arrow(ax, view @ fitted, view @ y, RESIDUAL, "r", (14, 0))
    ax.plot(*view @ square_corner(fitted, 0 * y, y, 0.22), color=INK, lw=1.2)
    ax.set_aspect("equal")
    ax.set_axis_off()
    figure.set_size_inches(7.6, 3.4)
    return figure


_ANGLES = np.linspace(0, 2 * np.pi, 61)
CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def stretches(maps: Mapping[str, Matrix]) -> Figure:
    """For each 2 × 2 matrix, the circle of radius 1, its image, and that ellipse's half-axes."""
    figure, axes = panels(list(maps), share=True, height=3.7)
    for ax, matrix in zip(axes, maps.values(), strict=True):
        ax.plot(*CIRCLE, ":", color=GREY, lw=1.6)
        ax.fill(*matrix @ CIRCLE, fc=PURPLE + "55", ec=PURPLE, lw=2.4)
        directions, lengths, _ = np.linalg.svd(matrix)
        for k, (u, length) in enumerate(zip(directions.T, lengths, strict=True)):
            u = u * np.sign(u[1])
            ax.plot(*np.outer(u, [0, length]), color=INK, lw=2)
            x, y = (length + 0.3) * u
            ax.text(x, y, f"s{'₀₁'[k]} = {length:.2f}", ha=("left", "right")[k], va="center")
        ax.set(xlim=(-1.9, 2.9), ylim=(-1.5, 1.8))
        ax.set_aspect("equal")
    return figure
