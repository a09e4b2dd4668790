"""Replace the output folder, without losing anyone's file or leaving half a site."""

import hashlib
import json
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from helpers.course import CourseError

MANIFEST = ".course-site.json"
CLUTTER = {".DS_Store", "Thumbs.db"}  # left by a file manager, merely for opening the folder


def write_zip(files: Mapping[str, bytes | str], path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # with no date, so that builds are repeatable
            entry.external_attr = 0o100644 << 16  # a plain file that anyone may read
            archive.writestr(entry, content, ZIP_DEFLATED)


def checksums(folder: Path) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): (
            "link" if path.is_symlink() else hashlib.sha256(path.read_bytes()).hexdigest()
        )
        for path in sorted(folder.rglob("*"))
        if (path.is_file() or path.is_symlink()) and path.name not in CLUTTER
    }


def foreign_files(folder: Path) -> list[str]:
    """The files that the last build did not write, or that have been changed since."""
    try:
        written = dict(json.loads((folder / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return sorted(path.name for path in folder.iterdir() if path.name not in CLUTTER)
    found = checksums(folder)
    del found[MANIFEST]
    return [name for name, checksum in found.items() if written.get(name) != checksum]


def refuse_unless_ours(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise CourseError(f"{out} is a file. Name a folder with --out.")
    if foreign := out.exists() and foreign_files(out):
        names = ", ".join(foreign[:5]) + (", ..." if len(foreign) > 5 else "")
        raise CourseError(
            f"{out} holds files that this command did not write ({names}), so it was left alone. "
            "Move them away, or name another folder with --out."
        )
    if Path.cwd().is_relative_to(out):
        raise CourseError(f"{out} would be replaced while you are in it. Run this from outside.")


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """Give an empty folder to fill, which becomes `out` if nothing goes wrong."""
    out = out.resolve()
    refuse_unless_ours(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    # Beside `out`, because a rename cannot cross from one disk to another.
    with tempfile.TemporaryDirectory(prefix=f".{out.name}-", dir=out.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        yield new
        (new / MANIFEST).write_text(json.dumps(checksums(new), indent=0), encoding="utf-8")
        refuse_unless_ours(out)  # a file may have been saved there during the build
        try:
            if out.exists():
                out.rename(old)
            new.rename(out)
        finally:
            if old.exists() and not out.exists():
                old.rename(out)
