"""`course lab`: give the learner copies of the lessons, and open JupyterLab on them."""

import os
import shutil
from pathlib import Path

from helpers.course import CourseError, notebooks


def copy_missing(folder: Path) -> list[Path]:
    """Copy the lessons that the folder lacks, and return the new copies."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder for your notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    missing = [path for path in notebooks.lesson_paths() if not os.path.lexists(folder / path.name)]
    return [shutil.copyfile(path, folder / path.name) for path in missing]


def differs(copy: Path, lesson: Path) -> bool:
    """Whether a copy's cells differ from the lesson's. Running it does not count."""
    if copy.is_file() and copy.read_bytes() == lesson.read_bytes():
        return False
    try:
        theirs = [cell.source for cell in notebooks.read(copy).cells]
    except CourseError:
        return True
    return theirs != [cell.source for cell in notebooks.read(lesson).cells]


def prepare(folder: Path) -> None:
    """Fill the folder, and tell the learner what is new and what differs."""
    copied = copy_missing(folder)
    print(f"Your notebooks are in {folder.resolve()} ({len(copied)} newly copied).")
    changed = [path.name for path in notebooks.lesson_paths() if differs(folder / path.name, path)]
    if changed:
        print("These differ from the course's, and were left as they are:")
        print("\n".join(f"  {name}" for name in changed))
        print("For a fresh copy of one, rename yours and run this command again.")


def lab(folder: Path, jupyter_arguments: list[str]) -> None:
    """Prepare the folder and run JupyterLab in it until the learner stops it."""
    from jupyterlab.labapp import LabApp

    prepare(folder)
    os.chdir(folder)
    LabApp.launch_instance(argv=jupyter_arguments)
