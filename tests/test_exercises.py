"""Every exercise, as printed in its notebook, against its check."""

import copy
import linecache
import re

import notebook_guards as guards
import numpy as np
import pytest

from helpers import check
from helpers.course import notebooks
from helpers.exercises import EXERCISES
from helpers.exercises.cases import AREA, BEDROOMS, PRICE, with_ones
from helpers.exercises.marking import verdict

LESSONS = {path.stem: notebooks.read(path) for path in notebooks.lesson_paths()}
CALL = re.compile(r'check\("([\w-]+)", (\w+)\)')


def run(source, namespace):
    """Run code as a cell would, keeping its source where `inspect` can find it."""
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), namespace)


@pytest.mark.parametrize("stem", LESSONS)
def test_stubs_are_not_attempted_and_solutions_pass(stem, capsys):
    cells = LESSONS[stem].cells
    namespace, call, solved = {}, None, 0
    # Most solutions need only the imports. The template's carry on from all its cells.
    setup = guards.code_cells(LESSONS[stem])
    for cell in setup if "your-own-data" in stem else setup[:1]:
        run(cell.source, namespace)
    if stem.startswith("07"):
        namespace["ames"] = namespace["datasets"].ames()

    for cell in cells:
        capsys.readouterr()
        if "answer" in guards.tags(cell):
            call = CALL.search(cell.source)
            run(cell.source, namespace)
            assert capsys.readouterr().out == f"{call[1]}: not attempted yet.\n"
        elif "solution" in guards.tags(cell):
            for block in re.findall(r"```python\n(.*?)```", cell.source, flags=re.S):
                run(block, namespace)
                solved += 1
            if call:
                run(call[0], namespace)
                assert capsys.readouterr().out.startswith(f"{call[1]}: correct")
            call = None
    assert solved >= 4


def test_every_check_is_used_by_a_lesson():
    sources = "".join(cell.source for lesson in LESSONS.values() for cell in lesson.cells)
    assert {name for name, _ in CALL.findall(sources)} == set(EXERCISES)


@pytest.mark.parametrize("name", EXERCISES)
def test_known_mistakes_are_named_and_a_pasted_answer_fails(name):
    exercise = EXERCISES[name]
    assert exercise.mistakes
    for advice, mistake in exercise.mistakes.items():
        assert verdict(exercise, lambda *case, f=mistake: f(*case)) == f"not yet. {advice}"
    pasted = exercise.right(*copy.deepcopy(exercise.cases[0]))
    assert verdict(exercise, lambda *case: pasted).startswith("not yet.")


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("fit-by-solve", lambda F, y: np.linalg.solve(F.T @ F, F.T @ y), "without the ones column"),
        ("fit-by-solve", lambda F, y: np.linalg.pinv(with_ones(F)) @ y, "correct"),
        ("fit-by-solve", lambda F, y: list(np.linalg.pinv(with_ones(F)) @ y), "correct"),
        ("fit-by-solve", lambda F, y: np.linalg.pinv(with_ones(F)) @ y[:, None], "shape (3, 1)"),
        ("fit-by-solve", lambda F, y: 1.1 * np.linalg.pinv(with_ones(F)) @ y, "wrong numbers"),
        ("average", lambda v: 1.001 * v.mean(), "first few digits"),
        ("average", lambda v: 1000 * v.mean(), "Check the units"),
        ("average", lambda v: -v.mean(), "sign is reversed"),
        ("column-dots", lambda A, v: A @ v, "differ (3 and 5)"),
        ("is-solution", lambda X, y, t: abs(X.T @ (y - X @ t)) < 1e-6, "one True or False"),
        ("is-solution", lambda X, y, t: abs(sum(X.T @ (y - X @ t))) < 1e-6, "was accepted"),
        ("is-solution", lambda X, y, t: max(X.T @ (y - X @ t)) < 1e-6, "was accepted"),
        ("minimum-norm", lambda X, y: np.linalg.pinv(X, 1e-9) @ y, "correct"),
        ("fit-by-solve", lambda F, y: np.full(3, np.nan), "NaN"),
        ("fit-by-solve", lambda F, y: None, "returned nothing"),
        ("fit-by-solve", lambda F, y: "three numbers", "not just numbers"),
        ("fit-by-solve", np.linalg.pinv(with_ones(AREA, BEDROOMS)) @ PRICE, "the function itself"),
        ("best-line", lambda x, y: np.polyfit(x, y, 1)[::-1], "correct"),
        ("best-line", lambda x, y: 0.24, "Return 2 things"),
        ("null-vector", lambda X: -7 * np.linalg.svd(X).Vh[-1], "correct"),
        ("null-vector", lambda X: np.zeros(X.shape[1]), "zero vector"),
    ],
)
def test_verdicts(name, answer, message, capsys):
    check(name, answer)
    assert message in capsys.readouterr().out


def test_an_exception_is_reported_with_the_learners_line(capsys):
    run('def f(v):\n    v = v + 0\n    return v @ v[1:]\ncheck("average", f)', {"check": check})
    report = capsys.readouterr().out
    assert "raised ValueError" in report
    assert "line 3: return v @ v[1:]" in report


def test_an_edited_but_still_faulty_function_is_diagnosed(capsys):
    run('def f(rooms, m):\n    return m * rooms\ncheck("cleaning-times", f)', {"check": check})
    assert "not one for each flat" in capsys.readouterr().out


def test_an_answer_that_overwrites_its_input_cannot_spoil_later_checks(capsys):
    check("average", lambda values: values.fill(0))
    check("average", lambda values: 0.0)
    assert "correct" not in capsys.readouterr().out


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(ValueError, match=r"no exercise called 'ones-colum'.*'ones-column'"):
        check("ones-colum", len)
