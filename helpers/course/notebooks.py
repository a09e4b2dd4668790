"""Find, read and write the lesson notebooks."""

import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers._files import course_folder
from helpers.course import CourseError

NUMBERED = "[0-9][0-9]-*.ipynb"
CHECK_LINE = r"(?m)^(?:assert )?(?=check\()"  # matches up to an answer cell's call of `check`
SEAL = "as_written"  # in a notebook's metadata: a checksum of the notebook as we wrote it
# Jupyter would record the exact Python version here, and every author's would differ.
KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def lesson_paths() -> list[Path]:
    """The course's own notebooks, in reading order."""
    return sorted(course_folder("notebooks").glob(NUMBERED))


def number(lesson: Path) -> int:
    return int(lesson.name[:2])


def files_in(folder: Path) -> list[Path]:
    """Every file under a folder, apart from hidden ones, such as checkpoints, and bytecode."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(
            part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts
        )
    ]


def read(path: Path) -> NotebookNode:
    """Read a notebook, naming the file if that fails."""
    try:
        return nbformat.read(path, as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} cannot be read as a notebook: {error}") from error


def contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


@contextmanager
def drafted(content: bytes, path: Path) -> Iterator[Path]:
    """A complete file to rename to `path`, so that no failure leaves half of one there."""
    # Beside `path`, because a rename cannot cross from one disk to another.
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=path.parent) as scratch:
        draft = Path(scratch, "draft")
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft


def write_new(content: bytes, path: Path) -> None:
    """Write a file whole, unless something has that name by the time that it is ready."""
    with drafted(content, path) as draft:
        if not os.path.lexists(path):
            draft.rename(path)


def as_text(notebook: NotebookNode) -> str:
    return f"{nbformat.writes(notebook)}\n"


def write(notebook: NotebookNode, path: Path, *, replacing: bytes | None = None) -> None:
    """Write a notebook with the same bytes on every system, keeping links and permissions.

    Given `replacing`, write only if the file still holds those bytes. An absent one holds none.
    """
    target = path.resolve()
    with drafted(as_text(notebook).encode(), target) as draft:
        if target.exists():
            if not os.access(target, os.W_OK):
                raise CourseError(f"{path} is read-only, and was left as it was.")
            with suppress(AttributeError, PermissionError):  # Windows, or not ours to give
                os.chown(draft, -1, target.stat().st_gid)
                os.chown(draft, target.stat().st_uid, -1)
            shutil.copymode(target, draft)
        if replacing is not None and (contents(target) or b"") != replacing:
            raise CourseError(
                f"{path.name} was changed while this command ran, and was left as it now is. "
                "Run the command again."
            )
        draft.replace(target)


def fingerprint(notebook: NotebookNode) -> str:
    """A checksum of all but the kernel's details, which Jupyter rewrites on merely opening it."""
    metadata = {
        key: value for key, value in notebook.metadata.items() if key not in (SEAL, *KERNEL)
    }
    text = json.dumps([notebook.cells, metadata], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def holds_work(path: Path, new: NotebookNode) -> bool:
    """Whether anything is there but an untouched copy of ours, old or new."""
    if not os.path.lexists(path):
        return False
    try:
        found = read(path)
    except CourseError:
        return True
    return fingerprint(found) not in (found.metadata.get(SEAL), fingerprint(new))


def write_copy(notebook: NotebookNode, path: Path) -> bool:
    """Write a copy that we can know again, unless that would lose work. Say whether it is there."""
    before = contents(path) or b""
    if holds_work(path, notebook):
        return False
    notebook.metadata[SEAL] = fingerprint(notebook)
    if not before or read(path).metadata.get(SEAL) != notebook.metadata[SEAL]:
        write(notebook, path, replacing=before)
    return True


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def is_solution(cell: NotebookNode) -> bool:
    """Go by the label as well as the tag, so that a forgotten tag leaks nothing.

    A question's options are folds too, and one may begin with that word.
    """
    labelled = re.search(r"<summary>\s*(<\w+>)*Solution", cell.source, re.IGNORECASE)
    return tagged(cell, "solution") or (bool(labelled) and not tagged(cell, "question"))


def first_line(cell: NotebookNode) -> str:
    return cell.source.strip().partition("\n")[0]


def places(notebook: NotebookNode, path: Path) -> dict[int, str]:
    """Where each cell is, for a message, by the cell's `id()`."""
    return {
        id(cell): f"{path.name}, cell {count}, which starts `{first_line(cell)}`"
        for count, cell in enumerate(notebook.cells, start=1)
    }
