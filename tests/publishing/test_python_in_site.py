"""Which exercises run in a page, what Python the site carries, and a build that cannot get it."""

import json
import re
import shutil
import sys
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from nbformat import v4

import helpers
from helpers.course import CourseError, fetching
from helpers.course.cli import main
from helpers.course.edition import Edition
from helpers.course.notebooks import lesson_paths
from helpers.course.site import assets, bundle, in_page, runtime
from helpers.course.site.answers import Answer, answers_in, workbench
from helpers.course.site.lessons import Lesson, read_lesson
from helpers.exercises import EXERCISES, PRACTICE

CHECK = '\ncheck("average", average)'


def answers(*sources, tag="answer"):
    cells = [v4.new_code_cell(source, metadata={"tags": [tag]}) for source in sources]
    return list(answers_in(Lesson("01-a", v4.new_notebook(cells=cells), "01", "", "")).values())


@pytest.mark.parametrize(
    ("source", "needs"),
    [
        ("def average(v): return np.mean([sum(v) for _ in v])", ""),
        ("from fractions import Fraction\nfrom helpers import solvers\naverage = Fraction", ""),
        ("def average(v):\n    import scipy.stats", "scipy"),
        ("from helpers import fit\naverage = fit", "helpers.fit"),
        ("def average(v): return pd.Series(ames)", "ames, pd"),
        ("%time average = len", "IPython"),
    ],
)
def test_an_answer_cell_needs_the_notebook_for_what_it_uses(source, needs):
    assert answers(source + CHECK) == [Answer("notebook" if needs else "code", "average", needs)]


def test_an_answer_cell_may_use_an_earlier_one_only_if_that_runs_in_the_page():
    second = "average = helper" + CHECK
    assert answers("helper = average = len" + CHECK, second)[1].kind == "code"
    assert answers("helper = average = pd" + CHECK, second)[1].needs == "helper"


def test_an_answer_may_call_the_lessons_functions_and_is_told_of_those_that_it_cannot():
    (path,) = (path for path in lesson_paths() if path.name.startswith("08"))
    found = answers_in(read_lesson(path, Edition([path], False))).values()
    first = next(answer for answer in found if answer.kind == "code")

    def reply(body):
        source = f"def slope(x, Z, y):\n    return {body}\ncheck('partial-slope', slope)"
        return in_page.run(first.name, source, list(first.setup), print)

    assert reply("residuals(Z, x) @ y / np.sum(residuals(Z, x) ** 2)")["correct"]
    assert "only the notebook" in reply("fit(np.c_[x, Z[:, 1:]], y).coefficients['x1']")["message"]
    assert "only the notebook" not in reply("x @ y")["message"]


def test_a_check_that_needs_a_library_says_so():
    name = next(name for name, exercise in EXERCISES.items() if exercise.needs == "pandas")
    cell = v4.new_code_cell(f'check("{name}", len)')
    shown = workbench(*answers(cell.source), cell, solutions=True, python=True)
    assert "needs the notebook, which has pandas" in shown and "<form" not in shown


def test_nine_in_ten_checked_exercises_run_in_the_page():
    lessons = [read_lesson(path, Edition(lesson_paths(), False)) for path in lesson_paths()]
    found = [answer for lesson in lessons for answer in answers_in(lesson).values()]
    running = {answer.name for answer in found if answer.kind in ("code", "paper")}
    assert len(running) >= 0.9 * len(EXERCISES)


def test_a_mistyped_practice_name_is_refused():
    with pytest.raises(CourseError, match=r"01-a\.ipynb.*'absent'"):
        answers('problem = practice("absent", 1)', tag="practice")


@pytest.mark.parametrize("solutions", [True, False])
def test_a_problem_is_readable_without_python_and_worked_only_with_solutions(solutions):
    problem = Answer("practice", next(iter(PRACTICE)), variant=1)
    shown = workbench(problem, v4.new_code_cell(), solutions=solutions, python=False)
    page = BeautifulSoup(shown, "html.parser")
    assert page.select(".task .math") and not page.form
    assert bool(page.select(".working p")) == solutions


def test_the_zip_holds_no_notebook_or_doc_even_from_an_installed_package(tmp_path, monkeypatch):
    package = shutil.copytree(helpers.__path__[0], tmp_path / "helpers")
    for name in ("notebooks", "docs"):  # as a wheel has them
        shutil.copytree(lesson_paths()[0].parents[1] / name, package / name)
    monkeypatch.setattr(helpers, "__path__", [str(package)])
    (tmp_path / "runtime").mkdir()
    bundle.copy_python(tmp_path / "runtime", tmp_path / "static")
    names = ZipFile(tmp_path / "static" / "course.zip").namelist()
    assert "helpers/exercises/marking.py" in names
    assert [name for name in names if not re.search(r"\.py$|/LICENSE", name)] == []


def test_every_download_is_pinned_by_hash_and_to_no_one_registry():
    packages = json.loads((fetching.PINS / "package-lock.json").read_bytes())["packages"]
    del packages[""]
    assert all(
        "integrity" in package and "resolved" not in package for package in packages.values()
    )
    assert "--hash=sha256:" in (fetching.PINS / "numpy.txt").read_text(encoding="utf-8")


def test_a_second_build_needs_no_npm(python_for_the_browser, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert runtime.fetched() == python_for_the_browser
    for library in ("pyodide", "codemirror"):
        assert list((python_for_the_browser / library).glob("LICENSE*"))


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path / "cache"


def test_without_npm_the_pages_are_built_and_the_cure_is_named(
    course, empty_cache, tmp_path, capsys
):
    main(["site", "--out", str(tmp_path / "site")])
    assert re.search("npm is not installed.*nodejs", capsys.readouterr().err)
    page = BeautifulSoup((tmp_path / "site/notebooks/01-small.html").read_bytes(), "html.parser")
    assert "def average" in page.article.text and not page.select(".workbench")
    assert "nothing to install" not in (tmp_path / "site/index.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
def test_a_failed_download_is_quoted_and_caches_nothing(empty_cache, tmp_path):
    (tmp_path / "npm").write_text("#!/bin/sh\necho 'npm error ENOTFOUND' >&2\nexit 1\n")
    (tmp_path / "npm").chmod(0o755)
    with pytest.raises(fetching.Unavailable, match=r"(?s)needs a network.*ENOTFOUND"):
        runtime.fetched()
    assert list(empty_cache.iterdir()) == []


def test_a_site_without_such_figures_carries_neither_vega_nor_plotly(tmp_path):
    assets.copy_libraries(tmp_path, {"image/png"})
    assert {path.name for path in tmp_path.iterdir()} == {"mathjax", "reveal", "sans", "mono"}
