"""A live figure: readouts above, panels side by side, and controls beneath."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import display

from helpers._mime import VEGA
from helpers.plots.live.controls import Control, fine_step
from helpers.plots.live.formula import Formula, Script, as_formula, count, pick, where, words
from helpers.plots.live.panel import Panel, mark
from helpers.plots.style import GREY, INK, Labels

FONT = "DejaVu Sans, sans-serif"
WIDEST, LINE = 740, 22  # pixels: the figure, and one line of readouts
_FIT_THE_PAGE = f"clamp(containerSize()[0] || {WIDEST}, 280, {WIDEST})"
_WIDTH = Formula("width")
_WIDE = _WIDTH >= 560


class Scene:
    """A figure that moves. End a cell with it to see it; `spec()` is its Vega specification."""

    def __init__(self, description: str) -> None:
        self.description = description
        self.controls: list[Control] = []
        self.panels: list[Panel] = []
        self.readouts: list[tuple[Formula, str]] = []
        self.remarks: list[tuple[Any, Any]] = []

    def number(
        self, name: str, start: float, limits: Any, step: float = 0, *, slider: bool = False
    ) -> Any:
        """A number within `limits` for the reader to set. Give it a handle, or make it a slider."""
        step = step or fine_step(np.ptp(limits))
        signal = f"control{len(self.controls)}"
        self.controls.append(Control(signal, name, start, limits, step, slider=slider))
        return self.controls[-1]

    def choice(self, name: str, labels: Sequence[Any], start: int = 0) -> Any:
        """A slider whose value is a position among `labels`, for use with `pick`."""
        position = self.number(name, start, (0, len(labels) - 1), 1, slider=True)
        self.say("{}: {}", name, pick([str(label) for label in labels], position))
        return position

    def panel(
        self, labels: Labels | None, across: Any, up: Any, *, title: str = "", equal: bool = False
    ) -> Panel:
        """Axes that show at least these ranges. `equal` makes right angles look right."""
        self.panels.append(Panel(f"p{len(self.panels)}", labels, across, up, title, equal))
        return self.panels[-1]

    def say(self, template: str, *values: Any, colour: str = INK) -> None:
        """Add a readout of up to 40 characters, such as `say("loss {:,.0f}", loss)`."""
        self.readouts.append((words(template, *values), colour))

    def remark(self, condition: Any, text: Any) -> None:
        """Show up to 38 characters while the condition holds, unless an earlier one does."""
        self.remarks.append((condition, text))

    def spec(self) -> dict[str, Any]:
        script = Script()
        text_marks, top = self._words(script)
        columns = where(_WIDE, len(self.panels), 1)
        tall = where(_WIDE, 340, 290) if len(self.panels) == 1 else where(_WIDE, 320, 250)
        layout = {"cellWidth": _WIDTH / columns, "cellHeight": tall}
        layout["height"] = top + tall * len(self.panels) / columns
        for k, panel in enumerate(self.panels):
            layout[f"{panel.name}left"] = (k % columns) * _WIDTH / columns + panel.margin[0]
            layout[f"{panel.name}top"] = top + np.floor(k / columns) * tall + panel.margin[1]
        groups = [panel.group(script) for panel in self.panels]
        scales = [scale for panel in self.panels for scale in panel.scales(script)]
        resize = [{"events": "window:resize", "update": _FIT_THE_PAGE}]
        signals = [
            {"name": "width", "init": _FIT_THE_PAGE, "on": resize},
            {"name": "zoom", "value": 1},
            *(control.definition(script) for control in self.controls),
            *(signal for panel in self.panels for signal in panel.signals(script)),
            *({"name": name, "update": script.write(value)} for name, value in layout.items()),
        ]
        signals += [{"name": name, "update": text} for text, name in script.signals.items()]
        return {
            **{"description": self.description, "autosize": "none", "padding": 0},
            **{"background": "white", "config": _LOOK},
            "usermeta": {
                "embedOptions": {
                    "mode": "vega",
                    "renderer": "svg",
                    "actions": False,
                    "hover": False,
                }
            },
            **{"signals": signals, "data": list(script.data.values()), "scales": scales},
            "marks": [*groups, *text_marks],
        }

    def _words(self, script: Script) -> tuple[list[dict[str, Any]], Formula]:
        """The readouts, in two columns if there is room, then the remark; and their height."""
        texts = [text for text, _ in self.readouts] or [as_formula("")]
        columns, k = where(_WIDE, 2, 1), count(len(texts))
        place = {"x": 8 + (k % columns) * _WIDTH / 2, "y": LINE * (1 + np.floor(k / columns))}
        colours = [colour for _, colour in self.readouts] or INK
        marks = [mark(script, "text", {**place, "text": texts, "fill": colours}, name="readouts")]
        lines = np.ceil(len(texts) / columns) if self.readouts else as_formula(0)
        if self.remarks:
            shown, lines = as_formula(""), lines + 1
            for condition, text in reversed(self.remarks):
                shown = where(condition, text, shown)
            looks = {"x": 8, "y": LINE * lines, "text": shown, "fontWeight": "bold"}
            marks.append(mark(script, "text", looks, name="remark"))
        return marks, LINE * lines + 8

    def __repr__(self) -> str:
        return f"<Live figure, drawn in JupyterLab: {self.description}>"

    def _ipython_display_(self) -> None:
        # A specification cannot lay out its own controls, so a style sheet goes before it.
        sheet = Path(__file__).with_name("controls.css").read_text(encoding="utf-8")
        display({"text/html": f"<style>{' '.join(sheet.split())}</style>"}, raw=True)
        display({VEGA: self.spec(), "text/plain": repr(self)}, raw=True)


_LOOK = {
    "events": {"defaults": {"prevent": False}},  # or no swipe on a figure would scroll
    "text": {"font": FONT, "fontSize": 14, "fill": INK},
    "axis": {
        **{"labelFont": FONT, "labelFontSize": 13, "labelColor": INK, "labelOverlap": True},
        **{"titleFont": FONT, "titleFontSize": 14, "titleColor": INK, "titleFontWeight": 400},
        **{"domainColor": GREY, "tickColor": GREY, "aria": False},
        **{"labelFlush": True, "labelSeparation": 8},
    },
}
