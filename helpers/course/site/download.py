"""The site's edition as a zip that runs: its notebooks and guides, with the code and the data."""

import json
from importlib.metadata import distribution
from pathlib import Path

import helpers
from helpers._files import course_folder
from helpers.course import NAME, notebooks
from helpers.course.edition import Edition
from helpers.course.site.folder import write_zip
from helpers.course.site.lessons import Lesson
from helpers.course.site.templating import render

CONTENT = ("data", "docs", "notebooks")


def copied() -> dict[str, Path]:
    """The files that are the same in every edition."""
    code, data = Path(helpers.__path__[0]), course_folder("data")
    files = {
        f"data/{p.relative_to(data).as_posix()}": p
        for p in notebooks.files_in(data)
        if p.suffix != ".md"
    }
    for path in notebooks.files_in(code):
        # An installed package holds the whole course, with its solutions.
        if path.relative_to(code).parts[0] not in CONTENT:
            files[path.relative_to(code.parent).as_posix()] = path
    return files


def write_notebook(text: str, path: Path) -> None:
    """One lesson to download, and again as a script, which a page on a disk may read."""
    path.write_bytes(text.encode())
    path.with_suffix(".js").write_text(f"saveNotebook({json.dumps(text)});\n", encoding="utf-8")


def write(lessons: list[Lesson], site: Path, edition: Edition) -> None:
    files: dict[str, bytes | str] = {name: path.read_bytes() for name, path in copied().items()}
    files |= edition.guides()
    for lesson in lessons:
        name, text = f"notebooks/{lesson.name}.ipynb", notebooks.as_text(lesson.notebook)
        files[name] = text
        write_notebook(text, site / name)
    # Written anew, because an installed package has none, and a learner needs none of our tools.
    project = distribution(NAME)
    folders = [folder for folder in CONTENT if any(name.startswith(folder) for name in files)]
    files["pyproject.toml"] = render("download-project.toml", project=project, folders=folders)
    files["README.md"] = render("download-readme.md")
    files["LICENSE"] = project.read_text("licenses/LICENSE") or ""
    write_zip({f"{NAME}/{name}": content for name, content in files.items()}, site / f"{NAME}.zip")
