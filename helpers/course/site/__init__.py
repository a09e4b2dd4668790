"""`course site`: web pages and slides, made from the outputs stored in the notebooks."""

from pathlib import Path
from typing import TYPE_CHECKING

from helpers.course import MATHJAX, require_site_extra

if TYPE_CHECKING:  # a web page runs this file too, and has no nbformat
    from helpers.course.edition import Edition

TITLE = "Least Squares, Step by Step"
EXTRA = ("bs4", "furo", MATHJAX, "myst_parser", "pip", "pypdf", "sphinx", "sphinx_revealjs")


def site(edition: "Edition", out: Path, *, serve: bool) -> None:
    require_site_extra("site", *EXTRA)
    from helpers.course.site.build import build
    from helpers.course.site.server import serve_until_stopped

    build(edition, out)
    print(f"Built the site. Open {(out / 'index.html').resolve()}")
    if edition.pdf:
        print("The book is book.pdf in the same folder, and the decks' PDFs are in slides/.")
    if serve:
        serve_until_stopped(out)
