"""The reader explores what a matrix stretches, and what a narrow valley does to a method."""

from typing import Any

import numpy as np

from helpers._arrays import Matrix, Vector
from helpers.plots.lines import Line, span
from helpers.plots.live.arrow_moves import ENTRIES, ORIGIN
from helpers.plots.live.controls import Control, Drag, fine_step
from helpers.plots.live.formula import Formula, as_formula, count, where
from helpers.plots.live.parts import CIRCLE, contours, floats, right_angle
from helpers.plots.live.scene import Scene
from helpers.plots.style import COEFFICIENTS, DATA, FIT, GREY, INK, PURPLE


def _times(matrix: Any, vector: Any) -> list[Any]:
    return [row[0] * vector[0] + row[1] * vector[1] for row in matrix]


def _unit(degrees: Any) -> tuple[Any, Any]:
    return np.cos(np.radians(degrees)), np.sin(np.radians(degrees))


def _past(angle: Any, special: float, period: int) -> Formula:
    """By how many degrees the angle has passed the nearest repeat of a special one."""
    return (angle - special + 720 + period / 2) % period - period / 2


def _turning(angle: Control, special: float) -> Drag:
    """Follow the pointer round the origin, clinging to every quarter turn from `special`."""

    def drag(x: Any, y: Any) -> dict[Control, Any]:
        pointed = (np.degrees(np.arctan2(y, x)) + 360) % 360
        gap = _past(pointed, special, 90)
        return {angle: where(abs(gap) < 2, pointed - gap, pointed)}

    return drag


def turn_the_arrow(X: Matrix) -> Scene:
    """A unit arrow to turn, and one at right angles to it, with what a 2 × 2 X makes of each."""
    _, s, Vt = np.linalg.svd(X)
    longest = np.degrees(np.arctan2(Vt[0, 1], Vt[0, 0])) % 180
    scene = Scene("Turn a unit arrow, and watch its stretch")
    angle = scene.number("angle of d", 0, (0, 360), 0.2)
    d, partner = _unit(angle), _unit(angle + 90)
    image, partner_image = _times(X, d), _times(X, partner)

    before = scene.panel(ENTRIES, (-1.4, 1.4), (-1.4, 1.4), title="in: d", equal=True)
    after = scene.panel(ENTRIES, *[span([-s[0], s[0]], 0.03)] * 2, title="out: Xd", equal=True)
    for panel, blue, grey in (before, d, partner), (after, image, partner_image):
        panel.cross_hairs()
        panel.curve(CIRCLE, GREY, width=1, dashed=True)
        panel.arrow(ORIGIN, grey, GREY, width=2)
        panel.arrow(ORIGIN, blue, DATA)
    right_angle(before, ORIGIN, d, partner, 0.15)
    before.handle(d, DATA, _turning(angle, longest))

    stretch = np.hypot(*image)
    cosine = _times([image], partner_image)[0] / (stretch * np.hypot(*partner_image))
    scene.say("stretch {:.2f}, with d at {:.0f}°", stretch, angle, colour=DATA)
    scene.say("the arrows come out {:.0f}° apart", np.degrees(np.arccos(cosine)))
    scene.remark(abs(_past(angle, longest, 180)) < 0.1, "The longest stretch.")
    scene.remark(abs(_past(angle, longest + 90, 180)) < 0.1, "The shortest stretch.")
    return scene


def drag_the_angle(*, error: float) -> Scene:
    """Two unit columns, the targets within a relative `error` of their sum, and the answers."""
    narrowest = 4
    scene = Scene("Close the angle between two columns, and watch the answers spread")
    angle = scene.number("angle", 20, (narrowest, 90), 0.1)
    cos, sin = _unit(angle)
    y = (1 + cos, sin)
    nudge = [error * np.hypot(*y) * entry for entry in CIRCLE]

    columns = scene.panel(ENTRIES, (-0.2, 2.2), (-0.2, 1.3), title="the targets", equal=True)
    columns.curve(([1, y[0], cos], [0, y[1], sin]), GREY, width=1, dashed=True)
    columns.curve((y[0] + nudge[0], y[1] + nudge[1]), DATA, width=0, fill=0.6)
    columns.label(y, f"y ± {error:.0%}", DATA, shift=(-6, -24))
    columns.arrow(ORIGIN, (1, 0), INK)
    columns.label((0.5, 0), "column 0", shift=(0, 16))
    columns.arrow(ORIGIN, (cos, sin), PURPLE)
    columns.label((cos, sin), "column 1", PURPLE, shift=(0, -26))
    columns.handle((cos, sin), PURPLE, lambda x, y: {angle: np.degrees(np.arctan2(y, x))})

    reach = span(1 + np.array([-error, error]) / np.tan(np.radians(narrowest / 2)))
    answers = scene.panel(("θ₀", "θ₁"), reach, reach, title="their answers", equal=True)
    answers.cross_hairs()
    change = _times([[1, -cos / sin], [0, 1 / sin]], nudge)  # by the inverse of the matrix
    answers.curve((1 + change[0], 1 + change[1]), FIT, width=2, fill=0.4)

    magnified = 1 / np.tan(np.radians(angle / 2))
    scene.say("{:.1f}° apart: errors grow {:.1f} times", angle, magnified)
    scene.say("{:.0%} in y can make {:.0%} in θ", error, error * magnified, colour=FIT)
    scene.remark(error * magnified >= 1, "The error can be as big as the answer.")
    return scene


def turn_the_mirror(a: Vector) -> Scene:
    """A mirror to turn about the origin, with a vector and its image."""
    (a,) = floats(a)
    length, halfway = np.hypot(*a), np.degrees(np.arctan2(a[1], a[0])) / 2
    scene = Scene("Turn a mirror, and watch the image of a column")
    angle = scene.number("angle of the mirror", 80, (0, 360), 0.5)
    along, w = _unit(angle), _unit(angle + 90)
    shadow = _times([w], a)[0]
    image = [entry - 2 * shadow * part for entry, part in zip(a, w, strict=True)]

    panel = scene.panel(ENTRIES, *[span([-length, length], 0.17)] * 2, equal=True)
    panel.cross_hairs()
    panel.curve([length * part for part in CIRCLE], GREY, width=1)
    panel.equation((*w, 0), PURPLE, width=4)
    panel.segments(a, image, GREY, width=1.5, dashed=True)
    towards_a = [where(shadow < 0, -part, part) for part in w]
    panel.arrow(ORIGIN, towards_a, INK, width=2)
    panel.label([1.6 * part for part in towards_a], "w")
    panel.arrow(ORIGIN, a, DATA)
    panel.arrow(ORIGIN, image, FIT)
    panel.legend({"a": DATA, "mirror": PURPLE, "image of a": FIT})
    panel.handle([1.2 * length * part for part in along], PURPLE, _turning(angle, halfway))

    scene.say("image ({:.1f}, {:.1f})", *image, colour=FIT)
    scene.say("its length {:.1f}", np.hypot(*image))
    scene.remark(abs(image[1]) < 0.05, "The second entry is zero.")
    return scene


def drag_the_penalty(X: Matrix, fits: Matrix, *, truth: Line) -> Scene:
    """Least-squares `fits` of two coefficients, one a row, as a ridge penalty would shrink them."""
    _, s, Vt = np.linalg.svd(X, full_matrices=False)
    Vt = Vt * np.sign(Vt[:, :1])  # NumPy may return either sign
    scene = Scene("Raise the ridge penalty, and watch the fits")
    power = scene.number("log₁₀ λ", -2, (-2, 3), 0.05)
    coordinates, goal = Vt @ fits.T, Vt @ truth

    def kept(power: Any) -> list[Any]:
        return [stretch**2 / (stretch**2 + 10.0**power) for stretch in s]

    def distance(power: Any) -> Any:
        """Root mean square, from the squared bias and the variance along each direction."""
        parts = zip(kept(power), coordinates, goal, strict=True)
        return np.sqrt(sum((f * c.mean() - g) ** 2 + f**2 * c.var() for f, c, g in parts))

    limits = map(span, np.vstack([fits, ORIGIN, truth]).T)
    cloud = scene.panel(("first coefficient", "second coefficient"), *limits, equal=True)
    cloud.cross_hairs()
    shrunk = [f * as_formula(c) for f, c in zip(kept(power), coordinates, strict=True)]
    cloud.dots(_times(Vt.T, shrunk), FIT, size=30, opacity=0.5)
    cloud.dots(truth, INK, size=70)
    cloud.label(truth, "truth", shift=(10, -10), align="left")

    powers = np.linspace(power.low, power.high, 51)
    labels = ("log₁₀ of the penalty λ", "typical distance from truth")
    chart = scene.panel(labels, span(powers, 0.05), (0, 1.1 * distance(powers).max()))
    chart.curve((powers, distance(powers)), GREY)
    chart.handle((power, distance(power)), FIT)

    scene.say("λ = {:.2~r}: typical distance {:.2f}", 10.0**power, distance(power), colour=FIT)
    scene.say("kept: {:.0%} across the valley, {:.0%} along", *kept(power))
    return scene


def drag_the_descent(X: Matrix, y: Vector, *, steps: int = 20) -> Scene:
    """Gradient descent on two coefficients, with its start to drag and its learning rate to set."""
    _, s, Vt = np.linalg.svd(X, full_matrices=False)
    Vt = Vt * np.sign(Vt[:, :1])  # NumPy may return either sign
    best, limit = np.linalg.lstsq(X, y)[0], 1 / s[0] ** 2
    across, up = best[:, None] + np.linalg.norm(best) * np.array([-1.2, 1.2])
    scene = Scene("Drag the start of gradient descent, and set its learning rate")
    start = [scene.number(f"start {name}", 0, ends) for name, ends in (("θ₀", across), ("θ₁", up))]
    step = fine_step(limit)
    first = step * round(0.36 * limit / step)
    rate = scene.number("learning rate", first, (0.04 * limit, 1.15 * limit), step, slider=True)
    error = _times(Vt, [at - goal for at, goal in zip(start, best, strict=True)])

    def left_after(k: Any) -> list[Any]:
        return [(1 - 2 * rate * stretch**2) ** k * c for stretch, c in zip(s, error, strict=True)]

    across, up, k = span(across), span(up), count(steps + 1)
    ground = scene.panel(COEFFICIENTS, across, up, equal=True)
    contours(ground, X, y, across, up)
    d = _times(Vt.T, left_after(k))
    path = (best[0] + d[0], best[1] + d[1])
    in_frame = (abs(d[0]) < np.ptp(across) / 2) & (abs(d[1]) < np.ptp(up) / 2)
    ground.dots(best, INK, size=70)
    ground.curve(path, FIT, width=1.5)
    ground.dots(path, FIT, size=30, opacity=where(in_frame, 1, 0))
    ground.handle(start, FIT)

    reach = np.hypot(np.ptp(across), np.ptp(up)) / 2
    history = scene.panel(("step", "error left"), (0, steps), (-reach, reach))
    history.cross_hairs()
    colours = {"across the valley": DATA, "along the valley": PURPLE}
    for left, colour in zip(left_after(k), colours.values(), strict=True):
        history.curve((k, left), colour, width=2.5)
    history.legend(colours, right=True)

    scene.say("learning rate α = {:.3~f}", rate)
    scene.say(f"after {steps} steps, {{:.3f}} from the best", np.hypot(*left_after(steps)))
    scene.remark(rate >= limit, "Each overshoot is worse than the last.")
    return scene
