"""Three dimensions on a flat panel, seen from a direction that the reader chooses."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from helpers.plots.live.controls import POINTER
from helpers.plots.live.formula import Formula, where
from helpers.plots.live.scene import Scene
from helpers.plots.style import GREY

_HALF = np.array([1.2, 1.2, 0.85])  # of the box that `limits` become


class Space:
    """A view of the box with these three `limits`. Dragging it, or its two sliders, turns it."""

    def __init__(
        self,
        scene: Scene,
        limits: Any,
        turn: float,
        tilt: float,
        frame: Any = ((-2.3, 2.3), (-2, 1.65)),
    ) -> None:
        self.limits = np.array(limits, dtype=float)
        self.panel = scene.panel(None, *frame, equal=True)
        controls = [
            scene.number("turn", turn, (-180, 180), 1, slider=True),
            scene.number("tilt", tilt, (0, 30), 1, slider=True),
        ]
        name = f"{self.panel.name}space"
        whole = {"width": self.panel.width, "height": self.panel.height}
        self.panel.add("rect", {**whole, "fill": "white", "cursor": "move"}, name=name)
        for k, (control, place, pace) in enumerate(
            zip(controls, POINTER, (0.5, 0.25), strict=True)
        ):
            self.panel.memory.append((f"{name}{k}", f"@{name}:pointerdown", control - pace * place))
            control.follow(name, Formula(f"{name}{k}") + pace * place)
        self.turn, self.tilt = map(np.radians, controls)

    def flat(self, *point: Any) -> tuple[Any, Any]:
        """Where `(x, y, z)` falls on the panel."""
        x, y, z = (
            (value - ends.mean()) * (2 * half / np.ptp(ends))
            for value, ends, half in zip(point, self.limits, _HALF, strict=True)
        )
        depth = x * np.sin(self.turn) + y * np.cos(self.turn)
        across = x * np.cos(self.turn) - y * np.sin(self.turn)
        return across, z * np.cos(self.tilt) + depth * np.sin(self.tilt)

    def axes(self, names: Sequence[str]) -> None:
        """A floor with a scale along its two near edges, and a post at its leftmost corner."""
        (x0, x1), (y0, y1), (floor, roof) = self.limits
        cos, sin = np.cos(self.turn), np.sin(self.turn)
        corners = np.array([[x0, x1, x1, x0], [y0, y0, y1, y1]])
        self.panel.curve(self.flat(*corners, floor), GREY, width=1, fill=0.08)
        near_x, near_y = where(sin > 0, x0, x1), where(cos > 0, y0, y1)
        post = where(cos > 0, x0, x1), where(sin > 0, y1, y0)
        self.panel.segments(self.flat(*post, floor), self.flat(*post, roof), GREY, width=1)
        self.panel.label(self.flat(*post, roof), names[2], shift=(-30, -16), align="left")
        edges = [lambda t: (t, near_y, floor), lambda t: (near_x, t, floor), lambda t: (*post, t)]
        # A scale that points at the reader would be a pile of numbers.
        seen = [abs(cos) > 0.4, abs(sin) > 0.4, 1]
        for k, (low, high) in enumerate(self.limits):
            ticks = MaxNLocator(6 if k == 2 else 4, steps=[1, 2, 5, 10]).tick_values(low, high)
            ticks = ticks[
                (ticks > low + 0.04 * (high - low)) & (ticks < high - 0.04 * (high - low))
            ]
            texts = where(seen[k], [f"{tick:z,g}" for tick in ticks], "")
            place = self.flat(*edges[k](ticks))
            if k == 2:
                self.panel.label(place, texts, "#555555", shift=(-4, 0), align="right")
            else:
                self.panel.label(place, texts, "#555555", shift=(0, 13))
                middle = self.flat(*edges[k]((low + high) / 2))
                self.panel.label(middle, where(seen[k], names[k], ""), shift=(0, 38))
