"""What every lesson must have, read from its stored cells."""

import re

import notebook_guards as guards
import pytest

from helpers.course import notebooks
from helpers.course.attachments import with_pictures

PATHS = notebooks.lesson_paths()
LECTURES = range(19)  # then come the projects and the template


@pytest.fixture(scope="module", params=PATHS, ids=lambda path: path.stem)
def lesson(request):
    notebook = notebooks.read(request.param)
    return int(request.param.name[:2]), notebook


def test_the_lessons_are_numbered_without_a_gap():
    assert [int(path.name[:2]) for path in PATHS] == list(range(len(PATHS))) != []


def test_no_guard_complains(lesson):
    assert [complaint for guard in guards.GUARDS for complaint in guard(lesson[1])] == []


def test_it_was_stored_by_course_refresh(lesson):
    assert lesson[1].metadata == notebooks.KERNEL


def test_every_slide_type_is_one_that_the_decks_know(lesson):
    types = {cell.metadata.get("slideshow", {}).get("slide_type") for cell in lesson[1].cells}
    assert types <= {"slide", "subslide", "fragment", "notes", "skip", "", None}


def test_links_lead_only_to_other_lessons(lesson):
    prose = "\n".join(cell.source for cell in lesson[1].cells if cell.cell_type == "markdown")
    prose = with_pictures(prose, lambda picture: "a picture")
    assert set(re.findall(r"\]\(([^)]+)\)", prose)) <= {path.name for path in PATHS}


def test_every_dollar_sign_is_escaped_or_closes_a_formula(lesson):
    for cell in lesson[1].cells:
        if cell.cell_type == "markdown":
            text = re.sub(r"(`+).*?\1|\\\$|\$\$.*?\$\$", "", cell.source, flags=re.S)
            assert "$" not in re.sub(r"\$[^\s$]([^$\n]*[^\s$])?\$(?!\d)", "", text), cell.source


def test_an_escaped_dollar_is_the_only_one_in_its_paragraph(lesson):
    # JupyterLab drops the backslash before it looks for formulas, and would pair two of them.
    prose = "\n\n".join(cell.source for cell in lesson[1].cells if cell.cell_type == "markdown")
    assert [text for text in prose.split("\n\n") if r"\$" in text and text.count("$") > 1] == []


def test_a_lecture_has_three_figures_and_one_is_live(lesson):
    number, notebook = lesson
    shown = [output.get("data", {}) for _, output in guards.outputs(notebook)]
    assert sum("image/png" in data for data in shown) >= (3 if number in LECTURES else 1)
    assert any(guards.VEGA in data for data in shown) or number not in LECTURES


def test_a_lecture_asks_three_questions_and_each_has_one_right_option(lesson):
    number, notebook = lesson
    questions = [cell.source for cell in notebook.cells if "question" in guards.tags(cell)]
    assert len(questions) >= 3 or number not in LECTURES
    for question in questions:
        folds = re.findall(r"</summary>\s*(.*?)</details>", question, flags=re.S)
        assert sum(fold.startswith("Yes.") for fold in folds) == 1 < len(folds), question


def test_each_exercise_has_a_folded_hint_and_solution(lesson):
    number, notebook = lesson
    tags = [tag for cell in notebook.cells for tag in guards.tags(cell)]
    others = {guards.IGNORED, "output-only", "question", "lead-in", "setup"}
    roles = "".join(f"{tag} " for tag in tags if tag not in others)
    assert re.fullmatch(r"(exercise (answer )?hint solution ){5,}(practice )*", roles)
    assert roles.count("answer") >= 4 or "your-own-data" in PATHS[number].name
    for cell in notebook.cells:
        folded = cell.source.startswith("<details><summary>")
        assert folded == bool({"hint", "solution"} & set(guards.tags(cell)))
