"""Put the parts of the site together."""

from pathlib import Path

from helpers.course import CourseError, notebooks
from helpers.course.site import assets, folder, pages, slides
from helpers.course.site.cells import figure_files
from helpers.course.site.lessons import read_lesson


def build(out: Path, *, solutions: bool) -> None:
    """Build the whole site, and only then put it in the place of the last one."""
    lessons = [read_lesson(path, solutions=solutions) for path in notebooks.lesson_paths()]
    if not lessons:
        raise CourseError("there are no lessons to publish.")
    with folder.replacing(out) as site:
        pages.build(lessons, site, solutions=solutions)
        assets.copy_libraries(site / "_static")
        (site / "slides").mkdir()
        (site / "figures").mkdir()
        for lesson in lessons:
            deck = site / "slides" / f"{lesson.name}.html"
            deck.write_text(slides.deck(lesson), encoding="utf-8")
            notebooks.write(lesson.notebook, site / "notebooks" / f"{lesson.name}.ipynb")
            for name, png in figure_files(lesson.notebook).items():
                (site / "figures" / name).write_bytes(png)
