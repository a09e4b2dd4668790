"""`course handout`: the lessons as they are given out, with hints but without solutions."""

import os
import re
from pathlib import Path

from nbformat import NotebookNode

from helpers.course import CourseError, notebooks
from helpers.exercises.marking import NOT_ATTEMPTED


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def is_solution(cell: NotebookNode) -> bool:
    """Go by the label as well as the tag, so that a forgotten tag leaks nothing."""
    labelled = re.search(r"<summary>\s*(<\w+>)*Solution", cell.source, re.IGNORECASE)
    return tagged(cell, "solution") or bool(labelled)


def edition(path: Path, *, solutions: bool) -> NotebookNode:
    """A lesson ready to give out: its answer cells not yet run, with or without its solutions."""
    notebook = notebooks.read(path)
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type == "code" and tagged(cell, "answer"):
            if not solutions and cell.outputs and NOT_ATTEMPTED not in str(cell.outputs):
                raise CourseError(
                    f"{path.name}, cell {number}: this exercise has been answered, which would "
                    "give it away. Put its starting code back, and run `course refresh`."
                )
            cell.update(outputs=[], execution_count=None)
    notebook.cells = [cell for cell in notebook.cells if solutions or not is_solution(cell)]
    return notebook


def would_lose(path: Path, notebook: NotebookNode) -> bool:
    """Whether writing the notebook there would replace something different."""
    try:
        return os.path.lexists(path) and notebooks.read(path) != notebook
    except CourseError:
        return True


def handout(folder: Path) -> None:
    """Write every lesson into the folder, or none if that would lose a file."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder for the handout.")
    copies = {folder / p.name: edition(p, solutions=False) for p in notebooks.lesson_paths()}
    if lost := [path.name for path, copy in copies.items() if would_lose(path, copy)]:
        raise CourseError(
            f"{folder} already holds a different {', '.join(lost)}. Nothing was written. "
            "Name another folder, or move those files away."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path, copy in copies.items():
        notebooks.write(copy, path)
    print(f"Wrote {len(copies)} notebooks without solutions to {folder.resolve()}")
