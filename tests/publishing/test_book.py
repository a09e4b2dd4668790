"""`course site --pdf`, and printing from the browser, read back from the PDFs themselves."""

import re
import sys
from functools import cache

import pytest
from browser import installed_chromium
from browsing import expect, served, visit
from nbformat import v4
from pypdf import PdfReader
from swatches import BLUE, GREEN, GREY, RED, coloured, drawing, encoded

from helpers._mime import VEGA
from helpers.course import CourseError
from helpers.course.cli import main
from helpers.course.edition import Edition
from helpers.course.site import chromium
from helpers.course.site.lessons import read_lesson
from helpers.course.site.manuscript import manuscript
from helpers.exercises import draw

QUESTION = """Which way?

<details><summary>Upwards</summary>\n\nThat tempts a numbat.\n\n</details>

<details><summary>Downwards</summary>\n\nYes. Ask a wombat.\n\n</details>"""


def text(source, kind="skip", *tags):
    metadata = {"slideshow": {"slide_type": kind}, "tags": list(tags)}
    return v4.new_markdown_cell(source, metadata=metadata)


@cache
def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def pages_with(pdf, phrase):
    return [number for number, words in enumerate(texts(pdf), start=1) if phrase in words]


def colours(pdf):
    pictures = [found.image.convert("RGB") for page in pdf.pages for found in page.images]
    return [picture.getpixel((0, 0)) for picture in pictures]


@pytest.fixture(scope="module")
def site(lasting_course):
    """Lesson 01 of two, with every kind of fold and of figure."""
    installed_chromium()
    course, folder = lasting_course, lasting_course.root.parent
    (course.path.parent / "02-other.ipynb").write_text("not even a notebook")
    (course.path.parent / "beside.png").write_bytes(coloured(RED))
    course.lesson.cells[0].source = '# 01 · Small "}\\\\ &lt;/style>\n\n**Is it small?**'
    live = {"$schema": "https://vega.github.io/schema/vega/v5.json", "width": 90, "height": 90}
    outputs = course.cell("draw()").outputs
    outputs[0].data.update({VEGA: live, "image/png": encoded(GREEN)})
    outputs.append(v4.new_output("display_data", {"image/jpeg": encoded(GREY, "jpeg")}))
    plot = course.cell("turn()").outputs[0].data["application/vnd.plotly.v1+json"]
    plot["layout"]["paper_bgcolor"] = f"rgb{BLUE}"
    svg = v4.new_output("display_data", {"image/svg+xml": drawing("bilby", namespace="")})
    course.cell("print(tags)").outputs.append(svg)
    course.cell("print(tags)").metadata["alt"] = "A word"
    course.lesson.cells[5:5] = [
        text(QUESTION, "slide", "question"),
        text("![A red field](beside.png)", "slide"),
        text("See [the tasks](#exercises) and [the other](02-other.ipynb)."),
        text("A paragraph, to fill the pages.\n\n" * 60),
    ]
    course.save()
    main(["site", "--pdf", "--lessons", "01", "--out", str(folder / "site")])
    return folder / "site"


@pytest.fixture(scope="module")
def book(site):
    return PdfReader(site / "book.pdf")


def test_the_contents_give_the_pages_where_the_sections_are(book):
    contents = texts(book)[1]
    assert '01 · Small "}\\ </style> 3' in contents
    assert texts(book)[3].count('01 · Small "}\\ </style>') == 1  # its running head
    for section in ("Steps", "Exercises", "Answers to the questions", "Hints", "Solutions"):
        listed = int(re.search(rf"{section} (\d+)", contents)[1])
        assert pages_with(book, section)[:2] == [2, listed], section
    assert "Exercises" in str(book.outline)


@pytest.mark.parametrize(
    ("kind", "task", "hidden"),
    [
        ("Answer", "A Upwards B Downwards", "B is right. Ask a wombat. A is wrong. That tempts"),
        ("Hint", "Return the mean.", "Add up."),
        ("Solution", "Return the mean.", "quokka"),
    ],
)
def test_what_was_folded_is_at_the_back_on_the_page_that_the_task_names(book, kind, task, hidden):
    (asked,), (told,) = pages_with(book, task), pages_with(book, hidden)
    assert told > pages_with(book, "Exercises")[-1]
    assert f"{kind}: page {told}" in texts(book)[asked - 1]
    assert f"from page {asked}" in texts(book)[told - 1]


def test_the_book_has_every_figure_and_keeps_printed_text_as_text(book):
    assert colours(book) == [RED, GREEN, GREY, BLUE] and pages_with(book, "bilby")
    assert pages_with(book, "<u>printed</u>")
    assert pages_with(book, "a < b") == pages_with(book, "not attempted") == []


def test_links_lead_within_the_book_and_never_to_the_printing_server(site, book):
    for pdf in (book, PdfReader(site / "slides/01-small.pdf")):
        links = [link.get_object() for page in pdf.pages for link in page.get("/Annots", [])]
        assert [link for link in links if "/A" in link] == []
    (page,) = pages_with(book, "See the tasks and the other.")
    targets = [link.get_object()["/Dest"] for link in book.pages[page - 1]["/Annots"]]
    led_to = [book.get_destination_page_number(book.named_destinations[to]) + 1 for to in targets]
    assert pages_with(book, "Exercises")[-1] in led_to


def test_the_site_offers_the_pdfs_of_the_chosen_lessons(site):
    assert {path.name for path in site.rglob("*.pdf")} == {"book.pdf", "01-small.pdf"}
    assert 'href="book.pdf"' in (site / "index.html").read_text("utf-8")
    assert 'href="../slides/01-small.pdf"' in (site / "notebooks/01-small.html").read_text("utf-8")
    assert sorted(path.suffix for path in (site / "slides").iterdir()) == [".html", ".pdf"]


def assert_whole_deck(pdf):
    counts = [re.search(r"(\d+) / 8", words)[1] for words in texts(pdf)]
    assert counts == list("123345678")  # the question is asked, and then answered
    assert {(page.mediabox.width, page.mediabox.height) for page in pdf.pages} == {(960, 540)}
    assert pages_with(pdf, "Then again") == [2]  # which waits for a key on the screen
    assert pages_with(pdf, "wombat") == [4]
    assert pages_with(pdf, "numbat") == pages_with(pdf, "Say hello") == []
    assert colours(pdf) == [RED, GREEN, GREY, BLUE] and pages_with(pdf, "bilby")


def test_a_deck_is_printed_a_slide_to_a_page(site):
    assert_whole_deck(PdfReader(site / "slides/01-small.pdf"))


def test_plain_printing_gives_the_same_deck_and_leaves_it_working(browser, site, tmp_path):
    with visit(browser, site.as_uri(), "slides/01-small.html#/2") as page:
        page.get_by_text("Upwards").first.click()
        page.pdf(path=tmp_path / "deck.pdf", prefer_css_page_size=True)
        assert page.locator(".sheet").count() == 8
        assert page.locator(".plot > img:visible").count() == 0
    assert_whole_deck(PdfReader(tmp_path / "deck.pdf"))


def test_a_lecturers_plotly_figure_is_drawn_in_the_page_too(browser, site):
    with visit(browser, site.as_uri(), "notebooks/01-small.html") as page:
        expect(page.locator(".plot .main-svg").first).to_be_visible()


def test_a_book_without_solutions_keeps_hints_and_the_questions_answers(course):
    practice = v4.new_code_cell('problem = practice("line-by-hand", 1)\nproblem.check(..., ...)')
    practice.update(metadata={"tags": ["practice"]}, execution_count=1)
    course.lesson.cells += [text(QUESTION, "slide", "question"), practice]
    course.save()
    working = re.match(r"[\w ,]{15,}", draw("line-by-hand", 1).working)[0]
    for solutions in (True, False):
        edition = Edition([course.path], solutions=solutions)
        printed = manuscript([read_lesson(course.path, edition)], edition).text
        assert "Add up." in printed and "wombat" in printed
        assert [given in printed for given in ("quokka", working, "Solution")] == [solutions] * 3


def test_a_picture_that_cannot_be_shown_stops_the_printing(site, tmp_path):
    page = '<script defer src="_static/printer.js"></script><img src="gone.png" alt="A red field">'
    (site / "broken.html").write_text(page, "utf-8")
    with served(site) as root, pytest.raises(CourseError, match="A red field"):
        chromium.print_page(installed_chromium(), f"{root}/broken.html", tmp_path / "a.pdf")


def test_without_chromium_the_command_says_so_at_once(course, tmp_path, monkeypatch, refusal):
    monkeypatch.setattr(chromium, "USUAL", ())
    monkeypatch.delenv(chromium.SETTING, raising=False)
    assert "apt install chromium" in refusal("site", "--pdf", "--out", tmp_path / "site")
    monkeypatch.setenv(chromium.SETTING, str(tmp_path / "absent"))
    assert "absent, which is not a program" in refusal("site", "--pdf", "--out", tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_browser_that_fails_is_quoted(tmp_path):
    with pytest.raises(CourseError, match=r"(?s)did not print a\.pdf.*--headless"):
        chromium.print_page(sys.executable, "about:blank", tmp_path / "a.pdf")
