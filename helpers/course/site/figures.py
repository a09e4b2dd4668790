"""A notebook's figures as HTML, and the files that they need."""

import base64
import re
from collections.abc import Iterator
from pathlib import Path

from jinja2.utils import htmlsafe_json_dumps
from nbformat import NotebookNode

from helpers._mime import VEGA
from helpers.course import attachments
from helpers.course.attachments import KINDS, SVG, Picture, file_name

PLOTLY = "application/vnd.plotly.v1+json"


def is_figure(output: NotebookNode) -> bool:
    return any(kind in output.get("data", {}) for kind in (*KINDS.values(), PLOTLY))


def has_figure(cell: NotebookNode) -> bool:
    return any(map(is_figure, cell.get("outputs", [])))


def html(output: NotebookNode, alt: str) -> str:
    """A picture, a live figure with its still, or a plotly figure. `alt` is already escaped."""
    if PLOTLY in output.data:
        plot = output.data[PLOTLY]
        height = int(plot.get("layout", {}).get("height", 450))
        return (
            f'<div class="figure plot" role="img" aria-label="{alt}" style="--height: {height}px">'
            f"{_json(plot)}</div>"
        )
    kind, content = _shown(output)
    size = output.metadata.get(kind, {})
    sides = "".join(f' {side}="{int(size[side])}"' for side in ("width", "height") if side in size)
    picture = f'<img src="../figures/{file_name(kind, content)}" alt="{alt}"{sides}>'
    if VEGA in output.data:
        opening = f'<div class="figure live" role="group" aria-label="{alt}">'
        return f"{opening}{picture}{_json(output.data[VEGA])}</div>"
    return f'<div class="figure">{picture}</div>'


def _json(value: object) -> str:
    return f'<script type="application/json">{htmlsafe_json_dumps(value)}</script>'


def _shown(output: NotebookNode) -> tuple[str, str]:
    """The kind of an output's picture, and its bytes in base64."""
    kind = next(kind for kind in KINDS.values() if kind in output.data)
    content = output.data[kind]
    if kind == SVG:  # stored as text, and perhaps without the namespace that a file must declare
        namespace = '<svg xmlns="http://www.w3.org/2000/svg"'
        if not re.search(r"<svg[^>]*\sxmlns\s*=", content):
            content = content.replace("<svg", namespace, 1)
        content = base64.b64encode(content.encode()).decode()
    return kind, content


def with_pictures_placed(cell: NotebookNode) -> str:
    """A Markdown cell with its pictures as HTML. One that stands alone is a figure."""

    def placed(picture: Picture) -> str:
        pasted = attachments.pasted_picture(cell, picture.address)
        tag = picture.tag(f"../figures/{file_name(*pasted)}" if pasted else picture.address)
        # Without the span, a tag alone on its line would end the Markdown around it.
        return f'<div class="figure own">{tag}</div>' if picture.alone else f"<span>{tag}</span>"

    return attachments.with_pictures(cell.source, placed)


def _pictures(cell: NotebookNode) -> Iterator[tuple[str, str]]:
    for name in cell.get("attachments", {}):
        if cell.cell_type == "markdown" and (pasted := attachments.pasted_picture(cell, name)):
            yield pasted
    for output in cell.get("outputs", []):
        if is_figure(output) and PLOTLY not in output.data:
            yield _shown(output)


def kinds_in(cells: list[NotebookNode]) -> set[str]:
    """The MIME types of the cells' outputs."""
    outputs = (output for cell in cells for output in cell.get("outputs", []))
    return {kind for output in outputs for kind in output.get("data", {})}


def write_files(cells: list[NotebookNode], folder: Path) -> None:
    folder.mkdir()
    for kind, content in (picture for cell in cells for picture in _pictures(cell)):
        (folder / file_name(kind, content)).write_bytes(base64.b64decode(content))
