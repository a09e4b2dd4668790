"""One look for every figure. Data, fits and residuals keep their colours through the course."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font, get_font_names
from matplotlib.ticker import MaxNLocator

# The Okabe-Ito palette, which stays distinct under the common kinds of colour blindness.
DATA, FIT, RESIDUAL = "#0072B2", "#D55E00", "#009E73"
PURPLE, GOLD, INK, GREY = "#CC79A7", "#E69F00", "#222222", "#8A8A8A"
SERIES = (FIT, PURPLE, INK, GOLD, DATA, RESIDUAL)
DASHES = ("-", "--", ":", "-.", "-", "--")

Labels = tuple[str, str]  # for the horizontal and the vertical axis
HOUSE: Labels = ("area (square feet)", "price ($1000s)")
COEFFICIENTS: Labels = ("intercept θ₀", "slope θ₁")

# For column names in scripts that DejaVu Sans lacks. The last font comes with matplotlib, and draws
# a box for any character that is still missing, in place of a warning for each.
SPARE_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Zen Hei"),  # Linux
    *("Arial Unicode MS", "Hiragino Sans GB"),  # macOS
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI"),  # Windows
    "Last Resort High-Efficiency",
)

mpl.rcParams.update(
    {
        "figure.figsize": (7.6, 4.3),
        "figure.dpi": 90,
        "font.size": 13,
        "axes.titlesize": 13,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=[DATA, FIT, RESIDUAL, PURPLE, GOLD, INK]),
        "axes.formatter.useoffset": False,
        "axes.formatter.limits": (-6, 9),
        "legend.fontsize": 12,
        "legend.framealpha": 0.9,
        "legend.edgecolor": "none",
        "lines.linewidth": 2.4,
        "lines.markersize": 8,
    }
)


class Drawing(Figure):
    """One of the course's figures. The learner's own are laid out and shown as matplotlib likes."""

    def __init__(self, figsize: tuple[float, float] | None = None) -> None:
        super().__init__(figsize, layout="constrained")


def plain(text: object) -> str:
    """Stop matplotlib from reading whatever lies between two dollar signs as a formula."""
    return str(text).replace("$", r"\$")


def name_axes(ax: Axes, labels: Labels, title: str = "") -> None:
    ax.set(xlabel=plain(labels[0]), ylabel=plain(labels[1]), title=plain(title))
    known = get_font(findfont("DejaVu Sans")).get_char_index
    for text in (ax.xaxis.label, ax.yaxis.label, ax.title):
        if not all(known(ord(letter)) for letter in text.get_text() if letter.isprintable()):
            text.set(family=["DejaVu Sans", *(f for f in SPARE_FONTS if f in get_font_names())])


def panel(labels: Labels, title: str = "") -> tuple[Figure, Axes]:
    """A figure with one labelled pair of axes."""
    figure = Drawing()
    ax = figure.subplots()
    name_axes(ax, labels, title)
    return figure, ax


def panels(
    titles: Sequence[str], labels: Labels = ("", ""), *, share: bool = False, height: float = 4.1
) -> tuple[Figure, list[Axes]]:
    """A figure with a row of axes, one for each title."""
    figure = Drawing(figsize=(8.2, 0.9 * height) if len(titles) > 1 else (7.6, height))
    axes = list(figure.subplots(1, len(titles), sharex=share, sharey=share, squeeze=False)[0])
    for ax, title in zip(axes, titles, strict=True):
        name_axes(ax, labels, title)
        if share:
            ax.label_outer()
    return figure, axes


def dots(ax: Axes, x: Any, y: Any, colour: str = DATA) -> None:
    """Draw data points: bold when they are few, small and faint when they are many."""
    count = len(x)
    size, alpha = (9, 1.0) if count <= 30 else (5.5, 0.7) if count <= 400 else (3.2, 0.35)
    ax.plot(x, y, "o", color=colour, ms=size, alpha=alpha, mew=0, zorder=3 if count <= 30 else 1)
    if np.all(np.mod(x, 1) == 0) and np.ptp(x) >= 2:  # no tick at two and a half bedrooms
        ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))


def star(ax: Axes, point: Any) -> None:
    ax.plot(*point, "*", color=GOLD, mec=INK, ms=20, zorder=4)


def log_axis(ax: Axes, name: str) -> None:
    """Make the "x" or "y" axis logarithmic, with plain ticks, which draw faster than formulas."""
    ax.set(**{f"{name}scale": "log"})
    axis = getattr(ax, f"{name}axis")
    axis.set_major_formatter(lambda value, _: _power_of_ten(value))
    axis.set_minor_formatter("")


def _power_of_ten(value: float) -> str:
    if 1e-3 <= value <= 1e4:
        return f"{value:g}"
    return "10" + f"{np.log10(value):.0f}".translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
