"""Put the parts of the site together."""

import sys
from pathlib import Path

from helpers.course.edition import Edition
from helpers.course.fetching import Unavailable
from helpers.course.site import (
    assets,
    book,
    bundle,
    chromium,
    download,
    figures,
    folder,
    pages,
    runtime,
    slides,
)
from helpers.course.site.lessons import read_lesson


def python_for_the_browser() -> Path | None:
    try:
        return runtime.fetched()
    except Unavailable as reason:
        print(
            f"course: these pages can be read, but their exercises will not run, because {reason}\n"
            "Put that right, and run this command again.",
            file=sys.stderr,
        )
        return None


def build(edition: Edition, out: Path) -> None:
    """Build the whole site, and only then put it in the place of the last one."""
    lessons = [read_lesson(path, edition) for path in edition.lessons]
    browser = chromium.find() if edition.pdf else None
    with folder.replacing(out) as site:
        python = python_for_the_browser()
        pages.build(lessons, site, edition, python=python is not None)
        download.write(lessons, site, edition)
        if python:
            bundle.copy_python(python, site / "_static")
        cells = [cell for lesson in lessons for cell in lesson.notebook.cells]
        figures.write_files(cells, site / "figures")
        assets.copy_libraries(site / "_static", figures.kinds_in(cells))
        (site / "slides").mkdir()
        for lesson in lessons:
            deck = site / "slides" / f"{lesson.name}.html"
            deck.write_text(slides.deck(lesson), encoding="utf-8")
        if browser:
            book.write_pdfs(lessons, site, edition, browser)
