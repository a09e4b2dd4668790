"""Turn a lesson into a reveal.js deck, following each cell's slide type."""

import re
from dataclasses import dataclass, field

from nbformat import NotebookNode

from helpers.course.notebooks import tagged
from helpers.course.site import cells
from helpers.course.site.figures import has_figure
from helpers.course.site.lessons import Lesson
from helpers.course.site.questions import answer_key
from helpers.course.site.templating import render

HEADING = re.compile(r"\A#+ (.+)\n*")


@dataclass
class Step:
    """What one cell puts on a slide."""

    markdown: str
    waits: bool  # for a key press


@dataclass
class Slide:
    title: str
    section: str = ""  # the heading above it in the lesson
    steps: list[Step] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def without_heading(cell: NotebookNode) -> str:
    return HEADING.sub("", cells.source(cell))


def content(cell: NotebookNode) -> str:
    """What the room sees of a cell."""
    if cell.cell_type == "markdown":
        return without_heading(cell)
    if tagged(cell, "answer"):
        return cells.starting_code(cell)
    hidden = has_figure(cell) or tagged(cell, "output-only")
    code = [] if hidden else [cells.source(cell).replace("\n\n\n", "\n\n")]
    return "\n\n".join([*code, *cells.outputs(cell)])


def split(lesson: Lesson) -> list[Slide]:
    """The lesson's slides, starting with the title slide."""
    slides, section = [Slide(lesson.title)], ""
    lead_in: list[str] = []  # notes that wait for the next slide with something on it
    for cell in lesson.notebook.cells[1:]:
        options = cell.metadata.get("slideshow", {})
        kind = options.get("slide_type") or ("skip" if cells.defines_check(cell) else None)
        heading = HEADING.match(cell.source) if cell.cell_type == "markdown" else None
        if heading and cell.source.startswith("## "):
            section = heading[1]
        if kind in ("slide", "subslide"):
            title = options.get("title") or (heading[1] if heading else slides[-1].title)
            slides.append(
                Slide(f"Exercise {title}" if tagged(cell, "exercise") else title, section)
            )
        if kind == "notes":
            (lead_in if tagged(cell, "lead-in") else slides[-1].notes).append(without_heading(cell))
        elif (kind != "skip" or tagged(cell, "answer")) and (markdown := content(cell).strip()):
            if not slides[-1].steps and len(slides) > 1:
                slides[-1].notes[:0], lead_in = lead_in, []
            if tagged(cell, "question"):
                slides[-1].notes += answer_key(cell.source)
            # A slide never opens on its title alone.
            waits = kind == "fragment" and bool(slides[-1].steps)
            slides[-1].steps.append(Step(markdown, waits))
    slides[-1].notes += lead_in
    return [slides[0], *(slide for slide in slides[1:] if slide.steps or slide.notes)]


def deck(lesson: Lesson) -> str:
    return render("deck.html", lesson=lesson, slides=split(lesson))
