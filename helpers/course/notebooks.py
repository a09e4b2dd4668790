"""Find, read and write the lesson notebooks."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers._files import course_folder
from helpers.course import CourseError


def lesson_paths() -> list[Path]:
    """The course's own notebooks, in reading order."""
    return sorted(course_folder("notebooks").glob("[0-9][0-9]-*.ipynb"))


def read(path: Path) -> NotebookNode:
    """Read a notebook, naming the file if that fails."""
    try:
        return nbformat.read(path, as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} cannot be read as a notebook: {error}") from error


def write(notebook: NotebookNode, path: Path) -> None:
    """Write a notebook with the same bytes on every system, and never only half of it."""
    draft = path.with_name(f".{path.name}.draft")
    draft.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    draft.replace(path)
