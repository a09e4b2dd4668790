"""What is given out: which lessons, which of their cells, and which guides.

The site, its download, the handout and the quiz all start from here.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode

from helpers._files import course_folder
from helpers.course import CourseError, attachments, notebooks, record
from helpers.course.links import relinked
from helpers.course.notebooks import is_solution, tagged

# In the order of the site's sidebar. Any other page may be a teacher's, so it goes with solutions.
FOR_LEARNERS = [
    *("docs/formulas.md", "docs/glossary.md", "docs/troubleshooting.md"),
    *("docs/your-own-data.md", "docs/fit.md", "data/README.md"),
]
FOR_TEACHERS = ["docs/teaching.md", "docs/homework.md", "docs/publishing.md"]
HOMEWORK_TAGS = ("setup", "exercise", "answer", "hint", "practice")


def chosen(numbers: str | None) -> list[Path]:
    """The lessons that text such as "01-04,07" names, in reading order. None names them all."""
    lessons = notebooks.lesson_paths()
    if not lessons:
        raise CourseError("there are no lessons to publish.")
    if numbers is None:
        return lessons
    present, wanted = sorted(set(map(notebooks.number, lessons))), set[int]()
    for part in numbers.split(","):
        span = re.fullmatch(r"\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", part)
        if not span or (first := int(span[1])) > (last := int(span[2] or first)):
            raise CourseError(f"--lessons takes numbers and ranges, as in 01-04,07, not {part!r}.")
        if absent := {first, last} - set(present):
            raise CourseError(
                f"there is no lesson {min(absent):02}. "
                f"The lessons run from {present[0]:02} to {present[-1]:02}."
            )
        wanted.update(range(first, last + 1))
    return [path for path in lessons if notebooks.number(path) in wanted]


def every_guide() -> dict[str, Path]:
    """Each page that is not a lesson, by its place in the repository."""
    return {
        f"{name}/{path.relative_to(course_folder(name)).as_posix()}": path
        for name in ("docs", "data")
        for path in notebooks.files_in(course_folder(name))
        if path.suffix == ".md"
    }


def refuse_unless_ready(notebook: NotebookNode, path: Path, places: dict[int, str]) -> None:
    """Stop at an output that may not belong to its code, or at an answer typed into an exercise."""
    for cell, reason in record.stale(notebook):
        raise CourseError(f"{places[id(cell)]}: {reason}. Run `course refresh {path}`.")
    for cell in record.answered(notebook):
        raise CourseError(answer_found(places[id(cell)], path))


def answer_found(place: str, path: Path) -> str:
    return (
        f"{place}: this exercise seems to hold an answer, so the lesson cannot be published. "
        "Put its starting code back, and run `course refresh`. "
        "If this is the code that learners should start from, and `check` does not count it as "
        f"an attempt, run `course refresh --new-starters {path}`."
    )


def homework_cells(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """The title, the imports, and the exercises with whatever stands among them."""
    imports = next((cell for cell in cells if cell.cell_type == "code"), None)
    headed = any(cell.source.startswith("## Exercises") for cell in cells)
    # A project, or the template, has no lecture to leave out: its tasks rest on all its cells.
    whole = inside = not (headed and any(tagged(cell, "answer") for cell in cells))
    for cell in cells:
        if cell.cell_type == "markdown" and cell.source.startswith("**Next:**"):
            continue
        if cell.cell_type == "markdown" and cell.source.startswith("## ") and not whole:
            inside = cell.source.startswith(("## Exercises", "## Practice", "## Mixed review"))
        needed = cell is cells[0] or cell is imports
        if inside or needed or any(tagged(cell, tag) for tag in HOMEWORK_TAGS):
            yield cell


@dataclass(frozen=True)
class Edition:
    lessons: list[Path]
    solutions: bool
    exercises_only: bool = False
    pdf: bool = False  # whether the site also holds the book and the printed decks

    def file_name(self, lesson: Path) -> str:
        """Homework has its own name, so that saving it never replaces a learner's lesson."""
        return f"homework-{lesson.name}" if self.exercises_only else lesson.name

    def notebook(self, lesson: Path) -> NotebookNode:
        """A lesson ready to give out, with its answer cells not yet run."""
        notebook = notebooks.read(lesson)
        places = notebooks.places(notebook, lesson)
        refuse_unless_ready(notebook, lesson, places)
        record.remove(notebook)
        cells = [cell for cell in notebook.cells if self.solutions or not is_solution(cell)]
        notebook.cells = list(homework_cells(cells)) if self.exercises_only else cells
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = self._unlinked(cell.source, "notebooks")
            elif cell.cell_type == "code" and (
                self.exercises_only or tagged(cell, "answer") or not cell.source.strip()
            ):
                cell.update(outputs=[], execution_count=None)
            attachments.attach(cell, lesson, places[id(cell)])
        return notebook

    def guides(self) -> dict[str, str]:
        """The Markdown of each guide, by its place in the repository."""
        return {
            name: self._unlinked(path.read_text(encoding="utf-8"), posixpath.dirname(name))
            for name, path in every_guide().items()
            if name not in self._left_out
        }

    @cached_property
    def _left_out(self) -> set[str]:
        kept = set(map(self.file_name, self.lessons))
        lessons = {f"notebooks/{p.name}" for p in notebooks.lesson_paths() if p.name not in kept}
        return lessons if self.solutions else lessons | (set(every_guide()) - set(FOR_LEARNERS))

    def _unlinked(self, markdown: str, folder: str) -> str:
        """A link to a file that never existed stays, so that the site's build reports it."""
        return relinked(
            markdown,
            lambda file: None if posixpath.normpath(f"{folder}/{file}") in self._left_out else file,
        )
