"""A lecturer's own exercises, written as the guide says, in the page, the deck and the book."""

import re
from pathlib import Path

import pytest
from answering import solution_blocks
from bs4 import BeautifulSoup
from nbformat import v4

from helpers.course.edition import Edition
from helpers.course.site import in_page, pages, slides
from helpers.course.site.answers import Answer, answers_in
from helpers.course.site.lessons import Lesson
from helpers.course.site.manuscript import manuscript
from helpers.course.site.templating import as_html

GUIDE = Path(__file__).parents[2] / "docs" / "homework.md"
SETUP, ANSWER = solution_blocks(v4.new_markdown_cell(GUIDE.read_text(encoding="utf-8")))[:2]
PAPER = 'from helpers.exercises.paper import OnPaper\n\nmine = OnPaper(answers={"slope": 4321})'


def lesson(*sources):
    cells = [v4.new_markdown_cell("# 01 · Mine"), v4.new_markdown_cell("### 1. A task")]
    cells[1].metadata.update(tags=["exercise"], slideshow={"slide_type": "slide"})
    for source in sources:
        tag = "answer" if re.search(r"^check\(", source, re.MULTILINE) else "setup"
        cells.append(v4.new_code_cell(source, metadata={"tags": [tag]}))
    return Lesson("01-mine", v4.new_notebook(cells=cells), "01", "Mine", "Why?")


def answers(*sources):
    return list(answers_in(lesson(*sources)).values())


def test_it_runs_in_the_page_after_its_setup():
    (found,) = answers(SETUP, ANSWER)
    assert found == Answer("code", "best-constant", setup=(SETUP,))
    for result, words in [("y.mean()", "correct"), ("np.median(y)", "absolute misses")]:
        reply = in_page.run(found.name, ANSWER.replace("...", result), list(found.setup), print)
        assert words in reply["message"] and reply["correct"] == (words == "correct")


@pytest.mark.parametrize("given", ["mine", "exercise=mine"])
def test_it_is_not_taken_for_one_of_the_courses_that_has_its_name(given):
    source = f'check(\n    "three-points", [4321], {given}\n)'
    assert answers(PAPER, source) == [Answer("code", "three-points", setup=(PAPER,))]
    assert in_page.run("three-points", source, [PAPER], print)["correct"]


@pytest.mark.parametrize(
    ("setup", "needs"),
    [
        (f"import scipy\n{SETUP}", "scipy"),
        (SETUP.replace("np.median", "pd.Series.median"), "pd"),
        (SETUP.replace("right=", 'needs="SciPy", right='), "SciPy"),
        (f"%time 1\n{SETUP}", "best_constant_check"),
    ],
)
def test_it_needs_the_notebook_for_what_its_setup_needs(setup, needs):
    assert answers(setup, ANSWER) == [Answer("notebook", "best-constant", needs)]


def test_a_setup_waits_for_the_next_exercise_that_has_an_editor():
    found = answers(SETUP, 'check("three-points", [...])', "more = 1", ANSWER, ANSWER)
    assert [answer.setup for answer in found] == [(), (SETUP, "more = 1"), ()]


def test_a_setup_that_fails_in_the_page_is_named_as_the_cause():
    reply = in_page.run("best-constant", ANSWER, [f"open('absent.csv')\n{SETUP}"], print)
    assert re.search(r"(?s)NameError.*absent\.csv", reply["message"])


def test_its_answer_is_on_no_slide_nor_in_the_book_and_is_folded_in_the_page():
    mine = lesson("data = 1234", PAPER, 'slope = ...\n\ncheck("mine", [slope], mine)')
    edition = Edition([], solutions=False)
    for html in (slides.deck(mine), str(manuscript([mine], edition))):
        assert "1234" in html and "4321" not in html
    page = BeautifulSoup(as_html(pages.lesson_page(mine, edition, python=False)), "html.parser")
    assert "4321" in page.select_one("details:not([open])").extract().text
    assert "1234" in page.text and "4321" not in page.text
