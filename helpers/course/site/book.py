"""`course site --pdf`: the lessons as one book, and each deck as a PDF."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

from pypdf import PdfReader

from helpers.course.edition import Edition
from helpers.course.site import chromium
from helpers.course.site.lessons import Lesson
from helpers.course.site.manuscript import manuscript
from helpers.course.site.server import serving


def print_book(
    lessons: list[Lesson], site: Path, edition: Edition, program: str, root: str
) -> None:
    """Print it twice: the first time only to learn the page of everything that is referred to."""
    book, pdf = manuscript(lessons, edition), site / "book.pdf"
    # Among the lessons' pages, so that it finds its pictures as they do.
    source = site / "notebooks" / "book.html"

    def print_it() -> None:
        source.write_text(str(book), encoding="utf-8")
        chromium.print_page(program, f"{root}/notebooks/book.html", pdf)

    print_it()
    draft = PdfReader(pdf)
    places = {name.lstrip("/"): place for name, place in draft.named_destinations.items()}
    for number in book.select("a.page"):
        page = draft.get_destination_page_number(places[str(number["href"])[1:]])
        number.string = str((page or 0) + 1)
    print_it()
    source.unlink()


def write_pdfs(lessons: list[Lesson], site: Path, edition: Edition, program: str) -> None:
    print("Printing the book and the decks...", flush=True)
    # Served, and not opened from the disk, so that no page can show a file from outside the site.
    with serving(site) as root:
        printers = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
        try:
            jobs = [printers.submit(print_book, lessons, site, edition, program, root)]
            for name in (f"slides/{lesson.name}" for lesson in lessons):
                address, pdf = f"{root}/{quote(name)}.html", site / f"{name}.pdf"
                jobs.append(printers.submit(chromium.print_page, program, address, pdf))
            for job in jobs:
                job.result()
        finally:
            printers.shutdown(cancel_futures=True)
