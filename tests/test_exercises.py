"""Every exercise, as printed in its notebook, against its check."""

import copy
import json
import re
import subprocess
import sys

import notebook_guards as guards
import numpy as np
import pytest
from answering import run, solution_blocks

from helpers import datasets
from helpers.course import notebooks
from helpers.course.site import answers
from helpers.exercises import EXERCISES, LESSON_OF, PRACTICE, REVIEWS, cases, results
from helpers.exercises.functions import Exercise
from helpers.exercises.paper import OnPaper

LESSONS = {path.stem: notebooks.read(path) for path in notebooks.lesson_paths()}
CALL = re.compile(r'^check\("([\w-]+)", .*\)$', flags=re.M)
PRACTICE_CELL = re.compile(r'problem = practice\("([\w-]+)", \d+\)\nproblem\.check\([., ]+\)')
FUNCTIONS = [name for name in EXERCISES if isinstance(EXERCISES[name], Exercise)]
ON_PAPER = [name for name in EXERCISES if isinstance(EXERCISES[name], OnPaper)]


def passes_its_own_check(source):
    """A lecturer's exercise is defined in its lesson, and is not in the catalogue."""
    return answers.passes_its_own_check(CALL.search(source)[0])


def checked(lesson):
    """Each checked exercise's name, answer cell and blocks of solution code."""
    answer, code = None, []
    for cell in lesson.cells:
        if "answer" in guards.tags(cell) and not passes_its_own_check(cell.source):
            answer = cell
        elif "solution" in guards.tags(cell) and answer:
            # A project's milestones build on each other.
            code = [*(code if guards.is_project(lesson) else []), *solution_blocks(cell)]
            yield CALL.search(answer.source)[1], answer, code
            answer = None


@pytest.mark.parametrize("stem", LESSONS)
def test_stubs_are_not_attempted_and_solutions_pass(stem, capsys):
    namespace, call, solved = {}, None, 0
    # Most solutions need only the imports. The template's carry on from all its cells.
    setup = guards.code_cells(LESSONS[stem])
    for cell in setup if "your-own-data" in stem else setup[:1]:
        run(cell.source, namespace)

    for cell in LESSONS[stem].cells:
        capsys.readouterr()
        if "setup" in guards.tags(cell):
            run(cell.source, namespace)
        elif "answer" in guards.tags(cell):
            call = CALL.search(cell.source)
            run(cell.source, namespace)
            assert capsys.readouterr().out == f"{call[1]}: not attempted yet.\n"
        elif "solution" in guards.tags(cell):
            for block in solution_blocks(cell):
                run(block, namespace)
                solved += 1
            if call:
                capsys.readouterr()
                run(call[0], namespace)
                assert capsys.readouterr().out.startswith(f"{call[1]}: correct")
            call = None
    assert solved >= 4


WITH_NUMPY_ALONE = """
import json, sys
import numpy as np
before = set(sys.modules)
from helpers import check, practice, solvers
from helpers.exercises import PRACTICE
for solution in json.load(sys.stdin):
    namespace = {"np": np, "check": check, "solvers": solvers}
    exec(solution, namespace)
    assert namespace["verdict"], solution
for name in PRACTICE:
    problem = practice(name, 1)
    assert problem.check(*problem.answers.values())
    problem.solution()
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
others = {name for name in loaded - set(sys.stdlib_module_names) if "cython" not in name}
assert others <= {"numpy", "helpers"}, others
"""


def test_nine_solutions_in_ten_and_all_practice_need_numpy_alone():
    found = [exercise for lesson in LESSONS.values() for exercise in checked(lesson)]
    solutions = [
        "\n".join([*solution, f"verdict = {CALL.search(answer.source)[0]}"])
        for name, answer, solution in found
        if not EXERCISES[name].needs
    ]
    assert len(solutions) >= 0.9 * len(found)
    command = [sys.executable, "-X", "utf8", "-c", WITH_NUMPY_ALONE]
    done = subprocess.run(command, input=json.dumps(solutions).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_every_check_is_used_by_its_own_lesson_and_no_name_twice():
    used = {
        (name, int(stem[:2]))
        for stem, lesson in LESSONS.items()
        for cell in guards.code_cells(lesson)
        for name in CALL.findall(cell.source)
        if not passes_its_own_check(cell.source)
    }
    assert used == {(name, LESSON_OF[name]) for name in EXERCISES}
    assert len({*EXERCISES, *PRACTICE}) == len(EXERCISES) + len(PRACTICE)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_known_mistakes_are_named_and_a_pasted_answer_fails(name, capfd):
    exercise = EXERCISES[name]
    assert exercise.mistakes
    for advice, mistake in exercise.mistakes.items():
        message = exercise.mark(lambda *case, f=mistake: f(*case)).message
        assert message.startswith(f"not yet. {advice}\n")
    for case in exercise.inputs():
        pasted = exercise.right(*copy.deepcopy(case))
        assert not exercise.mark(lambda *case, result=pasted: result)
    assert capfd.readouterr() == ("", "")  # LAPACK complains aloud of a NaN


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_wrong_answer_is_shown_an_input_small_enough_to_read(name):
    assert min(map(results.count, EXERCISES[name].inputs())) <= results.TINY
    lines = EXERCISES[name].mark(lambda *case: -12345.0).message.splitlines()
    assert lines[-2].endswith("your result = -12345")
    assert "right result = " in lines[-1]
    assert not any("an array of shape" in line for line in lines[1:-2])


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if EXERCISES[name].fails_only])
def test_failing_on_one_kind_of_input_is_named(name):
    exercise = EXERCISES[name]
    for advice, is_of_kind in exercise.fails_only.items():
        assert {bool(is_of_kind(*case)) for case in exercise.inputs()} == {True, False}

        def answer(*case, is_of_kind=is_of_kind):
            return np.cos(exercise.right(*case)) if is_of_kind(*case) else exercise.right(*case)

        assert exercise.mark(answer).message.startswith(f"not yet. {advice}\n")


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if EXERCISES[name].steps])
def test_every_step_is_a_finite_quantity_on_every_input(name):
    exercise = EXERCISES[name]
    for step, find in exercise.steps.items():
        for case in exercise.inputs():
            assert np.isfinite(results.as_numbers(find(*copy.deepcopy(case)))).all(), step


@pytest.mark.parametrize("name", ON_PAPER)
def test_slips_on_paper_are_named(name):
    exercise = EXERCISES[name]
    assert exercise.slips
    for advice, slip in exercise.slips.items():
        numbers = list({**exercise.answers, **slip}.values())
        assert exercise.mark(numbers).message.startswith(f"not yet. {advice}")


def test_the_houses_in_the_checks_are_the_lessons_houses():
    assert np.array_equal(datasets.five_houses().T, [cases.AREA, cases.BEDROOMS, cases.PRICE])


@pytest.mark.parametrize("stem", LESSONS)
def test_each_lecture_sets_all_its_practice_and_each_part_ends_with_a_review(stem):
    number = int(stem[:2])
    cells = [cell for cell in LESSONS[stem].cells if "practice" in guards.tags(cell)]
    names = [PRACTICE_CELL.fullmatch(cell.source)[1] for cell in cells]
    own = [name for name in PRACTICE if LESSON_OF[name] == number]
    ends = [part for part, review in REVIEWS.items() if review and review.lessons[-1] == number]
    assert sorted(names) == sorted(own + ends)
    assert own or not any(number in review.lessons for review in REVIEWS.values() if review)
