"""Turn a notebook without solutions into a source for nbgrader, which does all the marking."""

import ast
import math
import re
import textwrap
from typing import Any

from nbformat import NotebookNode, v4

from helpers.course import CourseError
from helpers.course.notebooks import CHECK_LINE, first_line, tagged

# nbgrader gives no marks to a cell that prints a warning, even if the answer is right.
TEST = """\
# Run your answer above, and then this cell, which marks it out of {points:g}.
from warnings import catch_warnings

from helpers import check

with catch_warnings(action="ignore"):
    assert {call}"""


def role(name: str, **settings: Any) -> dict[str, Any]:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    return {"nbgrader": {**plain, "grade_id": name, "schema_version": 3, **settings}}


def take_check(cell: NotebookNode) -> str | None:
    """Remove an answer cell's last call of `check`, and return it."""
    if not (found := list(re.finditer(CHECK_LINE, cell.source))):
        return None
    before, text = cell.source[: found[-1].start()], cell.source[found[-1].end() :]
    try:
        call = ast.parse(text).body[0]
    except SyntaxError:  # IPython's magics
        return None
    cell.source = "\n".join([before.rstrip(), *text.split("\n")[call.end_lineno :]]).rstrip()
    return textwrap.indent(ast.get_source_segment(text, call) or "", "    ").lstrip()


def points_for(task: NotebookNode, file: str) -> float:
    points = task.metadata.get("points", 1)
    if type(points) not in (int, float) or not 0 <= points < math.inf:
        raise CourseError(
            f"{file}, `{first_line(task)}`: points must be 0 or more, not {points!r}."
        )
    return points


def with_marks(cells: list[NotebookNode], name: str, points: float) -> list[NotebookNode]:
    """An exercise's cells, with a test after each check, or else a place for a written answer.

    Answer cells get no role, since nbgrader would put its own stub in place of the starting code.
    """
    calls = {c.id: call for c in cells if tagged(c, "answer") and (call := take_check(c))}
    marked = []
    for cell in cells:
        marked.append(cell)
        if cell.id in calls:
            part = f"{name}-{list(calls).index(cell.id) + 1}" if len(calls) > 1 else name
            share = points / len(calls)
            metadata = role(part, grade=True, locked=True, points=share)
            source = TEST.format(points=share, call=calls[cell.id])
            marked.append(v4.new_code_cell(source, id=part, metadata=metadata))
    if not calls:
        last = max(k for k, c in enumerate(cells) if k == 0 or tagged(c, "answer"))
        metadata = role(name, grade=True, solution=True, points=points)
        note = v4.new_markdown_cell(f"*Marked by hand, out of {points:g}.*", id=f"{name}-note")
        marked[last + 1 : last + 1] = [note, v4.new_markdown_cell(id=name, metadata=metadata)]
    return marked


def add_marks(notebook: NotebookNode, file: str) -> float:
    """Give every exercise its points, and return their sum."""
    runs: list[list[NotebookNode]] = [[]]
    for place, cell in enumerate(notebook.cells):
        cell["id"] = cell.get("id", f"cell-{place}")
        if tagged(cell, "exercise"):
            runs.append([])
        runs[-1].append(cell)
        if tagged(cell, "setup") or tagged(cell, "exercise"):  # restored before marking
            cell.metadata.update(role(f"given-{place}", locked=True))
    notebook.cells, total = runs[0], 0.0
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)  # the first with cell ids
    for number, cells in enumerate(runs[1:], start=1):
        total += (points := points_for(cells[0], file))
        notebook.cells += with_marks(cells, f"exercise-{number}", points)
    return total
