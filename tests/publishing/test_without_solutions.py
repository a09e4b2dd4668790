"""`course handout` and `course site --no-solutions`."""

import html
import re
import shutil

import pytest

from helpers import check
from helpers._files import course_folder
from helpers.course import notebooks
from helpers.course.cli import main
from helpers.course.handout import tagged

REAL = {name: course_folder(name) for name in ("notebooks", "docs", "data")}
MARKER = "quokka"  # a word that the search index keeps as it is


def letters(text):
    """Text without what differs between Markdown, JSON and HTML."""
    return re.sub(r"[\W_]", "", html.unescape(text).replace(r"\n", ""))


def test_no_solution_leaks_from_the_real_course(course, tmp_path):
    course.path.unlink()
    for name, folder in REAL.items():
        shutil.copytree(folder, course.root / name, dirs_exist_ok=True)
    secret, public = set(), ""
    for path in notebooks.lesson_paths():
        notebook = notebooks.read(path)
        for cell in notebook.cells:
            if tagged(cell, "solution"):
                secret |= {letters(line) for line in cell.source.splitlines()}
                cell.source += f"\n\n{MARKER}"
            else:
                public += letters(cell.source + str(cell.get("outputs", "")))
        notebooks.write(notebook, path)
    # Short lines recur by chance, and a solution may repeat a line of its lesson.
    secret = {line for line in secret if len(line) > 40 and line not in public}
    assert len(secret) > len(notebooks.lesson_paths())

    main(["site", "--no-solutions", "--out", str(tmp_path / "out" / "site")])
    main(["handout", str(tmp_path / "out" / "handout")])

    files = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert {"searchindex.js", "00-start-here.ipynb"} <= {path.name for path in files}
    assert [path.name for path in files if MARKER.encode() in path.read_bytes()] == []
    for path in files:
        if path.suffix in (".html", ".ipynb"):
            text = path.read_text(encoding="utf-8")
            text = letters(re.sub(r"<[^>]*>", "", text) if path.suffix == ".html" else text)
            assert [line for line in secret if line in text] == [], path.name


def test_a_handout_keeps_all_but_the_solution_and_check_works_in_it(course, tmp_path, capsys):
    main(["handout", str(tmp_path / "out")])
    *cells, answer, hint = notebooks.read(tmp_path / "out" / course.path.name).cells
    assert [*cells, hint] == [*course.lesson.cells[:-3], course.cell("Hint")]
    assert answer.outputs == []
    exec(answer.source.replace("...", "values.mean()"), {"check": check})
    assert "average: correct" in capsys.readouterr().out


def test_a_solution_that_lost_its_tag_is_still_left_out(course, tmp_path):
    course.cell(MARKER).metadata.tags.clear()
    course.save()
    main(["handout", str(tmp_path / "out")])
    assert MARKER.encode() not in (tmp_path / "out" / course.path.name).read_bytes()


@pytest.mark.parametrize("command", [["handout"], ["site", "--no-solutions", "--out"]])
def test_an_answered_exercise_is_refused(course, tmp_path, command, refusal):
    course.cell("def average").outputs[0].text = "average: correct on all 3 test inputs."
    course.save()
    assert "01-small.ipynb, cell 12" in refusal(*command, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_handout_can_be_repeated_but_never_loses_work(course, tmp_path, refusal):
    out = tmp_path / "out"
    shutil.copy(course.path, course.path.with_name("00-earlier.ipynb"))
    main(["handout", str(out)])
    main(["handout", str(out)])
    (out / "00-earlier.ipynb").unlink()
    (out / course.path.name).write_text("my work")
    assert "different 01-small.ipynb" in refusal("handout", out)
    assert [path.read_text() for path in out.iterdir()] == ["my work"]


def test_a_handout_never_replaces_the_lessons_themselves(course, refusal):
    before = course.path.read_bytes()
    assert "Nothing was written" in refusal("handout", course.path.parent)
    assert "is a file" in refusal("handout", course.path)
    assert course.path.read_bytes() == before
