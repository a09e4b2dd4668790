"""`course lab`: give the learner copies of the lessons, and open JupyterLab on them."""

import os
import re
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from nbformat.sign import NotebookNotary

from helpers._files import course_folder
from helpers.course import DISPLAY_SETTINGS, CourseError, notebooks
from helpers.course.attachments import KINDS
from helpers.course.look_up import FOLDER, write_pages

USUAL = "my-notebooks"


def holds_copies(folder: Path) -> bool:
    """Whether this is a learner's folder: not a clone's own lessons, nor a stray download."""
    if folder.name == "notebooks" and (folder.parent / "helpers").is_dir():
        return False
    return sum((folder / path.name).exists() for path in notebooks.lesson_paths()) >= 3


def find_folder(named: Path | None) -> Path:
    """The learner's folder, even if the command is started inside it or elsewhere in the clone."""
    here = Path.cwd()
    if named:
        return here if named == Path(here.name) and holds_copies(here) else named
    for folder in (here, *here.parents):
        if folder.name == USUAL:
            return folder
    if (here / USUAL).exists():
        return here / USUAL
    if holds_copies(here):
        return here
    clone = course_folder("notebooks").parent
    return (clone if here.is_relative_to(clone) else here) / USUAL


def copy_missing(folder: Path) -> list[Path]:
    """Copy and sign the lessons that the folder lacks, and return the new copies."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder for your notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    missing = [path for path in notebooks.lesson_paths() if not os.path.lexists(folder / path.name)]
    notary = NotebookNotary()
    with closing(notary.store):
        for lesson in missing:
            # JupyterLab shows a live figure's stored output only in a signed notebook. The
            # signature is of these contents, so it vouches for nothing else of that name.
            notary.sign(notebooks.read(lesson))
            notebooks.write_new(lesson.read_bytes(), folder / lesson.name)
    return [folder / lesson.name for lesson in missing]


def copy_pictures(folder: Path) -> None:
    """A lecturer's lessons may show picture files, which must lie beside the copies too."""
    source = course_folder("notebooks")
    for picture in (path for path in notebooks.files_in(source) if path.suffix.lower() in KINDS):
        if not os.path.lexists(copy := folder / picture.relative_to(source)):
            copy.parent.mkdir(parents=True, exist_ok=True)
            notebooks.write_new(picture.read_bytes(), copy)


def difference(copy: Path, lesson: Path) -> str | None:
    """How a copy departs from the lesson, if it does. Running it does not count."""
    if notebooks.contents(copy) == lesson.read_bytes():
        return None
    try:
        theirs = [cell.source for cell in notebooks.read(copy).cells]
    except CourseError:
        return f"{copy.name} (damaged: it cannot be opened)"
    return None if theirs == [cell.source for cell in notebooks.read(lesson).cells] else copy.name


def report(heading: str, names: list[str], advice: str) -> None:
    if names:
        print(heading, *(f"  {name}" for name in names), advice, sep="\n")


def prepare(folder: Path) -> list[Path]:
    """Fill the folder, tell the learner what is new and what differs, and return the new copies."""
    copied, lessons = copy_missing(folder), notebooks.lesson_paths()
    print(f"Your notebooks are in {folder.resolve()} ({len(copied)} newly copied).")
    copy_pictures(folder)
    write_pages(folder)
    print(f"The formula sheet, the glossary and troubleshooting are in its folder {FOLDER}.")
    report(
        "These differ from the course's, and were left as they are:",
        [found for path in lessons if (found := difference(folder / path.name, path))],
        "For a fresh copy of one, rename yours and run this command again.",
    )
    numbered = {path.name for path in folder.glob(notebooks.NUMBERED)}
    report(
        "These are not among the course's present lessons, and were left as they are:",
        sorted(numbered - {path.name for path in lessons}),
        "If a lesson has a new number, the course's CHANGELOG.md gives it.",
    )
    return copied


def starting_place(folder: Path, first: Path | None, given: list[str]) -> list[str]:
    """Arguments that outrank Jupyter's configuration files, unless the learner gave their own."""
    if re.search(r"(root|notebook|preferred)[-_]dir", " ".join(given)):
        return []
    arguments = [
        f"--{owner}.{setting}={folder}"
        for owner in ("ServerApp", "FileContentsManager")
        for setting in ("root_dir", "preferred_dir")
    ]
    if first and "default_url" not in " ".join(given):
        arguments.append(f"--LabApp.default_url=/lab/tree/{quote(first.name)}")
    return arguments


def lab(named: Path | None, jupyter_arguments: list[str]) -> None:
    """Prepare the folder and run JupyterLab in it until the learner stops it."""
    from jupyterlab.labapp import LabApp

    folder = find_folder(named).resolve()
    copied = prepare(folder)
    first = copied[0] if copied and len(copied) == len(notebooks.lesson_paths()) else None
    for name in DISPLAY_SETTINGS:
        os.environ.pop(name, None)
    # IPython runs this file in every kernel, and the file then runs the learner's own.
    if os.environ.get("PYTHONSTARTUP") != (startup := str(Path(__file__).with_name("startup.py"))):
        os.environ["OWN_PYTHONSTARTUP"] = os.environ.get("PYTHONSTARTUP", "")
        os.environ["PYTHONSTARTUP"] = startup
    os.chdir(folder)
    arguments = starting_place(folder, first, jupyter_arguments) + jupyter_arguments
    LabApp.launch_instance(argv=arguments)
