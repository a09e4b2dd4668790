"""Write the lessons and the guides out as Markdown, and have Sphinx make pages of them."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from helpers._files import course_folder
from helpers.course import CourseError
from helpers.course.edition import FOR_LEARNERS, FOR_TEACHERS, Edition
from helpers.course.site import cells
from helpers.course.site.answers import answers_in, workbench
from helpers.course.site.lessons import Lesson
from helpers.course.site.reference import reference
from helpers.course.site.templating import render

PARTS = {  # by their first lessons
    0: "Part I: the normal equations",
    8: "Part II: what the data can tell you",
    14: "Part III: what the computer does",
    19: "Part IV: on your own",
}
REFERENCE = "helper-reference.md"


def lesson_page(lesson: Lesson, edition: Edition, *, python: bool) -> str:
    opening, *rest = lesson.notebook.cells
    answers = answers_in(lesson)
    blocks = [cells.source(opening), render("lesson-links.html", lesson=lesson, pdf=edition.pdf)]
    for place, cell in enumerate(rest, start=1):
        if place in answers:
            blocks.append(
                workbench(answers[place], cell, solutions=edition.solutions, python=python)
            )
        elif cells.defines_check(cell):
            summary = "<summary>The check, which may give the answer away</summary>"
            blocks += [f"<details>{summary}", cells.whole(cell), "</details>"]
        else:
            blocks.append(cells.whole(cell))
    return "\n\n".join(blocks)


def names(lesson: Lesson, *kinds: str) -> list[str]:
    return [answer.name for answer in answers_in(lesson).values() if answer.kind in kinds]


def by_part(lessons: list[Lesson]) -> dict[str, list[Lesson]]:
    parts: dict[str, list[Lesson]] = {}
    for lesson in lessons:
        first = max(number for number in PARTS if number <= int(lesson.number))
        parts.setdefault(PARTS[first], []).append(lesson)
    return parts


def front_page(lessons: list[Lesson], guides: list[str], edition: Edition, *, python: bool) -> str:
    others = [guide for guide in guides if guide not in FOR_LEARNERS + FOR_TEACHERS]
    shelves = {
        "Look it up": [guide for guide in FOR_LEARNERS if guide in guides] + [REFERENCE],
        "Teach and adapt": [guide for guide in FOR_TEACHERS if guide in guides] + others,
    }
    return render(
        "front.md",
        lessons=lessons,
        parts=by_part(lessons),
        shelves=shelves,
        names=names,
        solutions=edition.solutions,
        pdf=edition.pdf,
        python=python,
    )


def stage(lessons: list[Lesson], sources: Path, edition: Edition, *, python: bool) -> None:
    """Lay the sources out as the repository does, so that the same relative links work in both."""
    for name in ("docs", "data"):
        if course_folder(name).is_dir():
            shutil.copytree(
                course_folder(name), sources / name, ignore=shutil.ignore_patterns("*.md", ".*")
            )
    guides = edition.guides()
    texts = {
        f"notebooks/{lesson.name}.ipynb": lesson_page(lesson, edition, python=python)
        for lesson in lessons
    }
    texts["index.md"] = front_page(lessons, list(guides), edition, python=python)
    (sources / "notebooks").mkdir()
    for name, text in {**texts, **guides, REFERENCE: reference()}.items():
        (sources / name).write_text(text, encoding="utf-8")


def build(lessons: list[Lesson], site: Path, edition: Edition, *, python: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sources = Path(scratch).resolve() / "sources"
        sources.mkdir()
        stage(lessons, sources, edition, python=python)
        command = [sys.executable, "-X", "utf8", "-m", "sphinx", str(sources), str(site)]
        command += ["--conf-dir", str(Path(__file__).parent), "--doctree-dir", f"{scratch}/trees"]
        command += ["--fail-on-warning", "--quiet", "--no-color"]
        sphinx = subprocess.run(command, capture_output=True, encoding="utf-8")
    if sphinx.returncode:
        report = sphinx.stderr.replace(f"{sources}{os.sep}", "").strip()
        report = re.sub(r"\.ipynb:\d+", ".ipynb", report)  # a line of the staged copy
        raise CourseError(f"the pages could not be built, so nothing was changed.\n{report}")
