"""The reader moves arrows and equations in the plane."""

from typing import Any

import numpy as np

from helpers._arrays import Matrix, Vector
from helpers.plots.lines import span
from helpers.plots.live.controls import coarse_step
from helpers.plots.live.formula import count, where
from helpers.plots.live.parts import CIRCLE, floats, right_angle
from helpers.plots.live.scene import Scene
from helpers.plots.style import COEFFICIENTS, DATA, FIT, GREY, INK, PURPLE, RESIDUAL

ORIGIN = (0, 0)
ENTRIES = ("first entry", "second entry")
# An F inside the unit square. It has no symmetry, so it shows a turn or a flip.
_LETTER = (
    np.array(
        [[3, 3, 7.5, 7.5, 4.2, 4.2, 6.5, 6.5, 4.2, 4.2], [2, 8, 8, 6.8, 6.8, 5.6, 5.6, 4.4, 4.4, 2]]
    )
    / 10
)


def _tip(scene: Scene, names: Any, start: Vector, limits: Any, step: float = 0) -> list[Any]:
    return [scene.number(name, at, limits, step) for name, at in zip(names, start, strict=True)]


def _dot(u: Any, v: Any) -> Any:
    return u[0] * v[0] + u[1] * v[1]


def drag_two_arrows(u: Vector, v: Vector) -> Scene:
    """Two vectors to drag by their tips, with their lengths, dot product and angle."""
    reach = np.ceil(np.abs(floats(u, v)).max())
    scene = Scene("Drag two arrows, and watch their dot product")
    a, b = (
        _tip(scene, ("u₀", "u₁"), u, (-reach, reach)),
        _tip(scene, ("v₀", "v₁"), v, (-reach, reach)),
    )
    panel = scene.panel(ENTRIES, *[span([-reach, reach])] * 2, equal=True)
    panel.cross_hairs()
    dot, lengths = _dot(a, b), np.hypot(*a) * np.hypot(*b)
    turn = where(lengths > 0, np.arctan2(a[0] * b[1] - a[1] * b[0], dot), np.nan)
    arc = np.arctan2(a[1], a[0]) + turn * count(25) / 24
    panel.curve((0.22 * reach * np.cos(arc), 0.22 * reach * np.sin(arc)), INK, width=1.5)
    for tip, colour, name in ((a, DATA, "u"), (b, FIT, "v")):
        panel.arrow(ORIGIN, tip, colour, name)
        panel.handle(tip, colour, dot=False)
    scene.say("dot product {:.2f}", dot)
    scene.say("angle {:.0f}°, cosine {:.2f}", np.degrees(abs(turn)), np.cos(turn))
    scene.say("lengths {:.2f} × {:.2f} = {:.2f}", np.hypot(*a), np.hypot(*b), lengths)
    scene.remark(lengths == 0, "An arrow of no length has no angle.")
    scene.remark(abs(dot) < 1e-9, "A right angle.")
    return scene


def drag_the_shadow(column: Vector, y: Vector) -> Scene:
    """In two dimensions: a vector y to drag, with its projection on the line of one column."""
    column, y = floats(column, y)
    if not column.any():
        raise ValueError("The column is all zeros, so it has no line to project on.")
    reach = np.ceil(np.abs([column, y]).max())
    scene = Scene("Drag y, and watch its projection")
    tip = _tip(scene, ("y₀", "y₁"), y, (-reach / 2, reach))
    theta = _dot(column, tip) / (column @ column)
    fitted = [theta * entry for entry in column]
    r = [tip[0] - fitted[0], tip[1] - fitted[1]]
    corners = np.array([(a, b) for a in (-reach / 2, reach) for b in (-reach / 2, reach)])
    seen = np.vstack([corners, np.outer(corners @ column / (column @ column), column), [column]])
    panel = scene.panel(("house 0", "house 1"), *map(span, seen.T), equal=True)
    panel.cross_hairs()
    panel.equation((-column[1], column[0], 0), GREY, width=1.2)
    right_angle(
        panel,
        fitted,
        [f - where(theta > 0, c, -c) for f, c in zip(fitted, column, strict=True)],
        tip,
        reach / 12,
    )
    panel.arrow(ORIGIN, fitted, FIT, width=5)
    panel.label(fitted, "ŷ", FIT, shift=(8, 16))
    panel.arrow(ORIGIN, column, INK, width=2)
    panel.label(column, "x", shift=(4, 16))
    panel.arrow(ORIGIN, tip, DATA, "y")
    panel.arrow(fitted, tip, RESIDUAL)
    panel.label((fitted[0] + r[0] / 2, fitted[1] + r[1] / 2), "r", RESIDUAL, shift=(14, -6))
    panel.handle(tip, dot=False)
    scene.say("ŷ = {:.2f} x = ({:.2f}, {:.2f})", theta, *fitted, colour=FIT)
    scene.say("r = ({:.2f}, {:.2f}), xᵀr = {:.2f}", *r, _dot(column, r))
    scene.remark(np.hypot(*r) < 1e-9, "y is on the line: a perfect fit.")
    return scene


def drag_the_leftover(first: Vector, second: Vector) -> Scene:
    """Gram-Schmidt on two columns, with the second to drag."""
    first, second = floats(first, second)
    if not first.any():
        raise ValueError("The first column is all zeros, so it has no direction.")
    reach, q = np.ceil(np.abs([first, second]).max()), first / np.linalg.norm(first)
    scene = Scene("Drag the second column, and watch what Gram-Schmidt makes of it")
    tip = _tip(scene, ENTRIES, second, (0, reach))
    size = _dot(q, tip)
    shadow = [size * entry for entry in q]
    leftover = [tip[0] - shadow[0], tip[1] - shadow[1]]
    length = np.hypot(*leftover)
    unit = [where(length > 1e-6, entry / length, 0) for entry in leftover]

    frame = span([0, reach, *(reach * q.sum() * q)])
    before = scene.panel(ENTRIES, frame, frame, title="in: two columns", equal=True)
    before.equation((-q[1], q[0], 0), GREY, width=1.2)
    right_angle(before, shadow, ORIGIN, tip, reach / 14)
    before.arrow(ORIGIN, shadow, FIT, width=6)
    before.arrow(ORIGIN, first, INK, width=2)
    before.arrow(shadow, tip, RESIDUAL)
    before.arrow(ORIGIN, tip, DATA)
    before.legend({"column 0": INK, "column 1": DATA})
    before.handle(tip, dot=False)

    after = scene.panel(
        ENTRIES, (-1.3, 1.3), (-1.3, 1.3), title="out: two unit vectors", equal=True
    )
    after.curve(CIRCLE, GREY, width=1)
    right_angle(after, ORIGIN, q, unit, 0.15)
    after.arrow(ORIGIN, q, INK, "q₀")
    after.arrow(ORIGIN, unit, RESIDUAL, where(length > 1e-6, "q₁", ""))
    scene.say("length of the shadow: {:.2f}", abs(size), colour=FIT)
    scene.say("length of the leftover: {:.2f}", length, colour=RESIDUAL)
    scene.remark(length <= 1e-6, "Nothing is left, so there is no q₁.")
    return scene


def drag_the_columns(matrix: Matrix) -> Scene:
    """A 2 × 2 matrix to drag by its columns, with what it does to a square, and its inverse."""
    columns = floats(*np.transpose(matrix))
    reach = np.ceil(np.abs(columns).max())
    scene = Scene("Drag the columns of a matrix, and watch its area and its inverse")
    (a, c), (b, d) = (
        _tip(scene, names, column, (-reach / 3, reach), coarse_step(reach))
        for names, column in zip(("ac", "bd"), columns, strict=True)
    )
    panel = scene.panel(ENTRIES, *[span([-2 * reach / 3, 2 * reach], 0.04)] * 2, equal=True)
    panel.cross_hairs()
    square = np.array([[0, 1, 1, 0], [0, 0, 1, 1]])
    panel.curve(square, GREY, width=1, fill=0.15)
    panel.curve(_LETTER, GREY, width=0, fill=0.8)
    for (x, y), width, fill in ((square, 1.5, 0.2), (_LETTER, 0, 0.7)):
        panel.curve((a * x + b * y, c * x + d * y), PURPLE, width=width, fill=fill)
    for tip, colour in (((a, c), DATA), ((b, d), FIT)):
        panel.arrow(ORIGIN, tip, colour)
        panel.handle(tip, colour, dot=False)
    determinant = a * d - b * c
    singular = abs(determinant) < 1e-9
    over = where(singular, np.nan, 1 / determinant)
    board = scene.panel(None, (0, 1), (0, 1))
    board.matrix((0.22, 0.55), [[a, b], [c, d]], "A", ".2~f")
    board.matrix(
        (0.7, 0.55), [[d * over, -b * over], [-c * over, a * over]], "its inverse", ".2~f", 70
    )
    scene.say("determinant ad − bc = {:.2f}", determinant)
    scene.say("area of the purple shape {:.2f}", abs(determinant))
    scene.remark(singular, "Squashed flat: there is no inverse.")
    return scene


def drag_the_multiplier(A: Matrix, b: Vector) -> Scene:
    """Two equations as lines. The second turns as a multiple of the first is taken from it."""
    first, second = floats(*np.column_stack([A, b]))
    solution = np.linalg.solve(A, b)
    reach = max(1.0, np.abs(solution).max())
    clears = second[0] / first[0] if first[0] else 0
    scene = Scene("Turn one equation about the solution, by subtracting the other")
    m = scene.number("multiplier", 0, clears + max(1, abs(clears)) * np.array([-1.5, 1]))
    panel = scene.panel(
        COEFFICIENTS, *(at + np.array([-reach, reach]) for at in solution), equal=True
    )
    new = [two - m * one for one, two in zip(first, second, strict=True)]
    panel.equation(first, DATA)
    panel.equation(second, GREY, width=1.5, dashed=True)
    panel.equation(new, FIT)
    panel.dots(solution, INK)
    along = 0.8 * reach / np.hypot(new[0], new[1])
    panel.handle(
        (solution[0] + along * new[1], solution[1] - along * new[0]),
        FIT,
        lambda *at: {m: (_dot(second, at) - second[2]) / (_dot(first, at) - first[2])},
    )
    scene.say("row 0:  {:.2~f} θ₀ {:±.2~f} θ₁ = {:.2~f}", *first, colour=DATA)
    scene.say("new row 1:  {:.2~f} θ₀ {:±.2~f} θ₁ = {:.2~f}", *new, colour=FIT)
    scene.remark(abs(new[0]) < 1e-9, "Level: θ₀ has been eliminated.")
    return scene
