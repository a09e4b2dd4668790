"""Figures that the reader slides or turns, written as the JSON that plotly.js draws.

The slider's positions are all computed in advance, so it also works on a page with no kernel.
"""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.plots.style import INK, Labels

Trace = dict[str, Any]


@dataclass
class Interactive:
    """A plotly figure. `plotly.graph_objects.Figure(figure.data, figure.layout)` can edit it."""

    data: list[Trace]
    layout: dict[str, Any]

    def __repr__(self) -> str:
        return f"<Interactive figure, drawn in JupyterLab: {self.layout['title']['text']}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        # Not "responsive": with that, JupyterLab collapses a figure as soon as its slider moves.
        figure = {"data": self.data, "layout": self.layout, "config": {"displayModeBar": False}}
        return {"application/vnd.plotly.v1+json": figure}


def numbers(values: Any) -> list[Any]:
    """Values as plain lists, rounded so that they are the same on every machine."""
    array = np.asarray(values, dtype=float)
    if array.ndim > 1:
        return [numbers(row) for row in array]
    return [None if np.isnan(v) else float(f"{round(v, 8):z.5g}") for v in array.tolist()]


def trace(points: Any, colour: str, name: str = "", /, **style: Any) -> Trace:
    """A line through `(x, y)` or `(x, y, z)`; NaN lifts the pen. `mode="markers"` draws dots."""
    flat = len(points) == 2
    return {
        "type": "scatter" if flat else "scatter3d",
        **dict(zip("xyz", map(numbers, points), strict=False)),
        "mode": "lines",
        "name": name,
        "showlegend": bool(name),
        "hoverinfo": "skip",
        "line": {"color": colour, "width": 3 if flat else 7},
        "marker": {"color": colour, "size": 12 if flat else 6},
        **style,
    }


def surface(x: Any, y: Any, z: Any, colour: str, opacity: float = 0.35) -> Trace:
    return {
        "type": "surface",
        **{"x": numbers(x), "y": numbers(y), "z": numbers(z)},
        **{"colorscale": [[0, colour], [1, colour]], "showscale": False},
        **{"opacity": opacity, "hoverinfo": "skip"},
    }


def strokes(starts: Any, ends: Any) -> list[Any]:
    """Coordinates for separate segments, each from a start to an end."""
    return [
        np.column_stack(np.broadcast_arrays(start, end, np.nan)).ravel()
        for start, end in zip(starts, ends, strict=True)
    ]


def _axis(label: str) -> dict[str, Any]:
    return {"title": {"text": html.escape(label, quote=False)}, "gridcolor": "#E6E6E6"}


def _layout(title: str) -> dict[str, Any]:
    return {
        "title": {"text": title, "x": 0.5, "font": {"size": 17}},
        "font": {"size": 14, "color": INK},
        "height": 500,
        "margin": {"l": 70, "r": 20, "t": 50, "b": 60},
        "legend": {"x": 0.01, "y": 0.99, "bgcolor": "rgba(255,255,255,0.8)"},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
    }


def flat(
    data: list[Trace], title: str, labels: Labels, ranges: Any, *, square: bool = False
) -> Interactive:
    """A 2-D figure with fixed axes. `square` gives both axes the same scale."""
    layout = _layout(title)
    for key, label, limits in zip(("xaxis", "yaxis"), labels, ranges, strict=True):
        layout[key] = {**_axis(label), "range": numbers(limits), "fixedrange": True}
        layout[key] |= {"zerolinecolor": "#CCCCCC", "constrain": "domain"}
    if square:
        layout["yaxis"]["scaleanchor"] = "x"
    return Interactive(data, layout)


def solid(data: list[Trace], title: str, labels: Sequence[str], eye: Any) -> Interactive:
    """A 3-D figure, first seen from `eye`."""
    scene: dict[str, Any] = {f"{k}axis": _axis(text) for k, text in zip("xyz", labels, strict=True)}
    for axis in scene.values():
        axis |= {"nticks": 6, "tickfont": {"size": 12}, "showspikes": False}
    scene["aspectmode"] = "cube"
    scene["camera"] = {"eye": dict(zip("xyz", eye, strict=True)), "center": {"z": -0.2}}
    margin = {"l": 0, "r": 0, "t": 40, "b": 0}
    return Interactive(data, {**_layout(title), "scene": scene, "margin": margin, "height": 540})


def slider(
    steps: Mapping[str, tuple[str, list[Trace]]],
    name: str,
    labels: Labels,
    ranges: Any,
    *,
    fixed: Sequence[Trace] = (),
    start: int = 0,
    square: bool = False,
) -> Interactive:
    """A 2-D figure in which each slider position sets the title and moves some traces."""
    title, moving = list(steps.values())[start]
    figure = flat([*moving, *fixed], title, labels, ranges, square=square)
    positions = [
        {
            "label": label,
            "method": "update",
            "args": [
                {key: [each[key] for each in traces] for key in "xy"},
                {"title.text": text},
                list(range(len(traces))),
            ],
        }
        for label, (text, traces) in steps.items()
    ]
    current = {"prefix": f"{name}: "}
    figure.layout["sliders"] = [
        {"steps": positions, "active": start, "currentvalue": current, "pad": {"t": 55}}
    ]
    figure.layout["height"] = 560
    return figure
