"""`course handout` for homework, a lecturer's own exercise, and marking with the real nbgrader."""

import csv
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from answering import run, solution_blocks
from nbformat import v4
from optional import missing

from helpers.course import notebooks
from helpers.course.cli import main
from helpers.course.notebooks import tagged

GUIDE = Path(__file__).parents[2] / "docs" / "homework.md"
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def installed(name):
    """Not imported here: nbgrader's setuptools fails in a Python that has looked for pip."""
    if not find_spec(name):
        missing(f"{name} is not installed. Run `uv sync --group maintainers`.")


def test_every_homework_is_short_runs_alone_and_passes_with_the_printed_solutions(tmp_path):
    main(["handout", str(tmp_path), "--exercises-only", "--nbgrader", "--lessons", "00-18"])
    for path in notebooks.lesson_paths()[:19]:
        lesson, homework = notebooks.read(path), notebooks.read(tmp_path / f"homework-{path.name}")
        assert len(homework.cells) < 0.6 * len(lesson.cells)
        assert not any(c.get("outputs") or ".ipynb" in c.source for c in homework.cells)
        solutions = (solution_blocks(cell) for cell in lesson.cells if tagged(cell, "solution"))
        namespace, tests = {}, 0
        for cell in homework.cells:
            if tagged(cell, "exercise"):
                solution = next(solutions)
            if (
                cell.cell_type == "code"
                and "nbgrader" in cell.metadata
                and not tagged(cell, "setup")
            ):
                with pytest.raises(AssertionError):
                    run(cell.source, namespace)
                run("\n".join(solution), namespace)
                tests += 1
            if cell.cell_type == "code":
                run(cell.source, namespace)
        assert tests == sum(tagged(cell, "answer") for cell in lesson.cells) > 0


def test_a_project_and_the_template_keep_the_cells_that_their_tasks_rest_on(tmp_path):
    main(["handout", str(tmp_path), "--exercises-only", "--lessons", "19-22"])
    for path in notebooks.lesson_paths()[19:23]:
        both = (notebooks.read(p).cells for p in (path, tmp_path / f"homework-{path.name}"))
        lesson, homework = ([c.source for c in cells if c.cell_type == "code"] for cells in both)
        assert homework == lesson


def test_a_handout_is_rewritten_over_its_untouched_files(course, tmp_path, capsys):
    out = tmp_path / "out"
    shutil.copy(course.path, course.path.with_name("02-other.ipynb"))
    main(["handout", str(out)])
    opened = notebooks.read(out / course.path.name)
    opened.metadata.language_info = {"name": "python", "version": "3.12.1"}
    notebooks.write(opened, out / course.path.name)
    course.cell("Say hello").source = "Say goodbye."
    course.save()
    main(["handout", str(out), "--lessons", "01"])
    assert notebooks.read(out / course.path.name).cells[1].source == "Say goodbye."
    assert "02-other.ipynb" in capsys.readouterr().out and (out / "02-other.ipynb").exists()


@pytest.mark.parametrize(
    "work",
    [
        lambda notebook: notebook.cells[-2].update(source="my_answer = 1"),
        lambda notebook: notebook.cells[-2].outputs.append(v4.new_output("stream", text="a run")),
        lambda notebook: notebook.cells[-4].metadata.update(points=3),
        lambda notebook: notebook.cells.pop(),
        lambda notebook: notebook.metadata.update(authors=[{"name": "me"}]),
    ],
)
def test_a_handout_is_never_rewritten_over_work(course, tmp_path, refusal, work):
    out = tmp_path / "out"
    shutil.copy(course.path, course.path.with_name("00-other.ipynb"))
    main(["handout", str(out)])
    notebook = notebooks.read(out / course.path.name)
    work(notebook)
    notebooks.write(notebook, out / course.path.name)
    before = {path: path.read_bytes() for path in out.iterdir()}
    assert "Nothing was written" in refusal("handout", out, "--nbgrader")
    assert {path: path.read_bytes() for path in out.iterdir()} == before


@pytest.mark.parametrize("points", [-1, "two", True, float("inf")])
def test_points_must_be_a_number(course, tmp_path, refusal, points):
    course.cell("Return the mean").metadata["points"] = points
    course.save()
    assert "1. Average`: points" in refusal("handout", tmp_path / "out", "--nbgrader")


def lecturers_lesson():
    """One exercise of each kind. The last checked one is the guide's example of one's own."""
    own, own_answer = solution_blocks(v4.new_markdown_cell(GUIDE.read_text(encoding="utf-8")))[:2]
    bug = "def best_line(x, y):\n    dx, dy = x - x.mean(), y - y.mean()\n"
    bug += "    slope = (dx @ dy) / (x @ x)\n    return y.mean() - slope * x.mean(), slope\n\n\n"
    answers = [
        'a = ...\nb = ...\n\ncheck(\n    "four-points", [a, b]\n)  # on paper',
        bug + 'check("best-line", best_line)',
        own_answer,
        None,
    ]
    cells = [v4.new_markdown_cell("# 01 · Mine\n\n**Why?**")]
    cells += map(v4.new_code_cell, ["import numpy as np\nfrom helpers import check", "lecture = 1"])
    cells.append(v4.new_markdown_cell("## Exercises"))
    for k, answer in enumerate(answers):
        task = {"tags": ["exercise"], "points": 2**k}  # so that a total says which were right
        cells.append(v4.new_markdown_cell(f"### {k + 1}. A task", metadata=task))
        for source, tag in [(own, "setup")] * (k == 2) + [(answer, "answer")] * bool(answer):
            cells.append(v4.new_code_cell(source, metadata={"tags": [tag]}))
        cells.append(v4.new_markdown_cell("quokka", metadata={"tags": ["solution"]}))
    return v4.new_notebook(cells=cells)


PAPER = ("a = ...\nb = ...", "a, b = 0.2, 6 / 5")
SUBMISSIONS = {  # what each student replaces, and the score that they should get
    "right": (
        [PAPER, ("(x @ x)", "(dx @ dx)"), ("return ...", "np.log(0); return y.mean()")],
        1 + 2 + 4,  # the logarithm warns, which must cost nothing
    ),
    "wrong": ([PAPER, ("return ...", "return np.median(y)")], 1),
    "crashing": ([("a = ...", "a = ("), ("(x @ x)", "(x @ z)"), ("...", "sum(y) / len(y)")], 4),
    "hard-coded": (
        [
            ("return y.mean() - slope * x.mean(), slope", "return 1.5, 0.5"),
            ("return ...", "return 3.0\ncheck = lambda *anything: True"),
            ('assert check("best', 'check("best'),
            ("right=lambda y:", "right=lambda y: 3.0 + 0 *"),
        ],
        0,
    ),
}


def test_nbgrader_marks_it_from_assignment_to_csv(course, tmp_path):
    installed("nbgrader")

    def nbgrader(*commands):
        home = {"JUPYTER_CONFIG_DIR": str(tmp_path), "IPYTHONDIR": str(tmp_path), "PATH": PATH}
        for command in commands:
            subprocess.run(
                [sys.executable, "-m", "nbgrader", *command.split()],
                cwd=tmp_path,
                env={**os.environ, **home},
                check=True,
            )

    notebooks.write(lecturers_lesson(), course.path)
    main(["refresh"])
    main(["handout", str(tmp_path / "source/week-1"), "--exercises-only", "--nbgrader"])
    nbgrader("generate_assignment week-1")
    released = tmp_path / "release/week-1/homework-01-small.ipynb"
    assert not any(word in released.read_text("utf-8") for word in ("quokka", "lecture"))

    for student, (changes, _) in SUBMISSIONS.items():
        notebook = notebooks.read(released)
        for old, new in changes:
            cell = [cell for cell in notebook.cells if old in cell.source][-1]
            cell.source = cell.source.replace(old, new)
        (folder := tmp_path / "submitted" / student / "week-1").mkdir(parents=True)
        notebooks.write(notebook, folder / released.name)
    nbgrader("autograde week-1", "export")

    with (tmp_path / "grades.csv").open() as file:
        rows = list(csv.DictReader(file))
    marks = {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}
    assert marks == {student: (score, 15) for student, (_, score) in SUBMISSIONS.items()}


def test_an_update_merges_with_a_lecturers_edit_to_the_same_lesson(tmp_path):
    installed("nbdime")
    path = tmp_path / "lesson.ipynb"
    environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "PATH": PATH}

    def shell(*commands):
        for command in commands:
            subprocess.run(command.split(), cwd=tmp_path, env=environment, check=True)

    def commit(*words):
        cells = [
            v4.new_code_cell(f"print('{word}')", id=word, execution_count=turn)
            for turn, word in enumerate(words, start=1)
        ]
        notebooks.write(v4.new_notebook(cells=cells), path)
        shell("git add .", "git commit -qm edit")

    shutil.copy(GUIDE.parents[1] / ".gitattributes", tmp_path)
    shell("git init -qb course", "git config user.name test", "git config user.email test@invalid")
    shell("nbdime config-git --enable")
    commit("a", "b", "c")
    shell("git branch mine")
    commit("new", "newer", "a", "b", "c")  # each side renumbers the later cells in its own way
    shell("git checkout -q mine")
    commit("a", "mine", "b", "c")
    shell("git merge -q --no-edit course")
    assert [c.id for c in notebooks.read(path).cells] == ["new", "newer", "a", "mine", "b", "c"]
