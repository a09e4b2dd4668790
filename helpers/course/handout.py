"""`course handout`: the lessons as they are given out, with hints but without solutions."""

import shlex
from pathlib import Path

from helpers._words import count
from helpers.course import CourseError, grading, notebooks
from helpers.course.edition import Edition


def handout(edition: Edition, folder: Path, *, nbgrader: bool = False) -> None:
    """Write every lesson into the folder, or none if that would lose anyone's work."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder for the handout.")
    copies = {folder / edition.file_name(path): edition.notebook(path) for path in edition.lessons}
    points = sum(grading.add_marks(copy, path.name) for path, copy in copies.items() if nbgrader)
    if lost := [path.name for path, copy in copies.items() if notebooks.holds_work(path, copy)]:
        raise CourseError(
            f"{folder} already holds a different {', '.join(lost)}, which may be someone's work. "
            "Nothing was written. Name another folder, or move those files away."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path, copy in copies.items():
        if not notebooks.write_copy(copy, path):
            raise CourseError(f"{path} was saved while this command ran, and was left as it is.")
    print(f"Wrote {count(len(copies), 'notebook')} without solutions to {folder.resolve()}")
    if others := sorted(path.name for path in folder.glob("*.ipynb") if path not in copies):
        print(f"Also there, and left alone, but no part of this handout: {', '.join(others)}")
    if nbgrader:
        print(f"Points in all: {points:g}. {next_step(folder.resolve())}")


def next_step(folder: Path) -> str:
    command = f"`nbgrader generate_assignment {shlex.quote(folder.name)}`"
    if folder.parent.name == "source":
        return f"Next, in {folder.parents[1]}, run {command}."
    return f"Move the folder into the `source` folder of your nbgrader course, and run {command}."
