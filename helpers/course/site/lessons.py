"""Read a notebook as a lesson, and refuse one that would publish badly."""

import re
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from helpers.course import CourseError
from helpers.course.edition import Edition
from helpers.course.notebooks import first_line, tagged
from helpers.course.site.figures import has_figure

OPENING = re.compile(r"# (?P<number>\d+) · (?P<title>.+)\n\s*\*\*(?P<question>(?s:.+?))\*\*")


@dataclass(frozen=True)
class Lesson:
    name: str  # of its file, without the suffix
    notebook: NotebookNode
    number: str
    title: str  # in Markdown, like the question
    question: str


def fault(cell: NotebookNode) -> str | None:
    """Why the cell cannot be published, if it cannot."""
    if cell.cell_type != "code" or tagged(cell, "answer") or not cell.source.strip():
        return None
    if cell.execution_count is None:
        return "it has not been run. Run `course refresh`."
    if any(out.output_type == "error" or out.get("name") == "stderr" for out in cell.outputs):
        return "its output holds an error or a warning. Mend it, and run `course refresh`."
    if has_figure(cell) and not cell.metadata.get("alt"):
        return 'its figure has no alt text. Describe it under "alt" in the cell\'s metadata.'
    return None


def read_lesson(path: Path, edition: Edition) -> Lesson:
    notebook = edition.notebook(path)
    opening = OPENING.match(notebook.cells[0].source) if notebook.cells else None
    if not opening:
        raise CourseError(f"{path.name} must open with `# NN · Title` and a question in bold.")
    for cell in notebook.cells:
        if reason := fault(cell):
            raise CourseError(f"{path.name}, the cell that starts `{first_line(cell)}`: {reason}")
    return Lesson(path.stem, notebook, **opening.groupdict())
