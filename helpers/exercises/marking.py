"""What an exercise is, and how an answer to it is judged."""

import ast
import copy
import inspect
import re
import textwrap
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments of one call

NOT_ATTEMPTED = "not attempted yet."


@dataclass(frozen=True)
class Exercise:
    """Inputs to try, a function that gets them right, and wrong functions worth recognising."""

    cases: Sequence[Case]
    right: Function
    # What to tell the learner, for each function that makes a known mistake.
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    # For find-the-bug: the faulty function as the notebook prints it.
    starter: Function | None = None
    tolerance: float = 1e-6
    # Where several results are right, turns any of them into one form.
    standard_form: Function = lambda result: result


def verdict(exercise: Exercise, answer: Any) -> str:
    """Judge an answer, in a sentence or two that do not give the right one away."""
    if not callable(answer):
        return "not yet. Pass the function itself, with no brackets after its name."
    if exercise.starter and _body(answer) == _body(exercise.starter):
        return NOT_ATTEMPTED
    for passed, case in enumerate(exercise.cases):
        try:
            result = answer(*copy.deepcopy(case))
        except Exception as error:
            return f"not yet. {_explain(error, answer)}"
        if result is ...:
            return NOT_ATTEMPTED
        if fault := _fault(exercise, result, exercise.right(*copy.deepcopy(case))):
            if passed:
                fault += " It passed an earlier input: does it rely on that one's size or numbers?"
            return f"not yet. {_known_mistake(exercise, case, result) or fault}"
    return f"correct on all {len(exercise.cases)} test inputs."


def _fault(exercise: Exercise, result: Any, wanted: Any) -> str | None:
    """How the result differs from the wanted one, or None if they agree."""
    if result is None:
        return "Your function returned nothing. Does it end with a return?"
    if isinstance(wanted, tuple):
        if not (isinstance(result, tuple | list | np.ndarray) and _count(result) == len(wanted)):
            return f"Return {len(wanted)} things, separated by commas."
        pairs = list(zip(result, wanted, strict=True))
    else:
        pairs = [(result, wanted)]
    try:
        found = [np.asarray(part, dtype=float) for part, _ in pairs]
    except (TypeError, ValueError):
        return f"Your function returned a {type(result).__name__} that is not just numbers."
    targets = [np.asarray(part, dtype=float) for _, part in pairs]
    for part, target in zip(found, targets, strict=True):
        if part.ndim and isinstance(wanted, bool | np.bool_):
            return "Return one True or False, not an array."
        if part.shape != target.shape:
            return f"You returned {_describe(part)} where {_describe(target)} is needed."
        if not np.isfinite(part).all() and np.isfinite(target).all():
            return "Your result holds NaN or infinity. Look for a missing value or a division by 0."
    for part, target in zip(*map(exercise.standard_form, (found, targets)), strict=True):
        # An entry that should be zero is judged against the size of its neighbours.
        floor = exercise.tolerance * max(1e-3 * np.abs(target).max(), 1e-3)
        if not np.allclose(part, target, rtol=exercise.tolerance, atol=floor):
            return _near_miss(part, target) or "The result has the right shape but wrong numbers."
    return None


def _near_miss(found: Any, target: Any) -> str | None:
    """Recognise a result that is simply related to the right one."""
    for factor, advice in {
        1: "That is close, but only the first few digits agree. Is it rounded, or are digits lost?",
        -1: "The sizes are right, but every sign is reversed.",
        1000: "That is 1000 times too large. Check the units.",
        0.001: "That is 1000 times too small. Check the units.",
    }.items():
        if np.allclose(found, factor * target, rtol=5e-3, atol=0):
            return advice
    return None


def _count(result: Any) -> int:
    return 0 if getattr(result, "ndim", 1) == 0 else len(result)


def _describe(array: Any) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "a single number"


def _known_mistake(exercise: Exercise, case: Case, result: Any) -> str | None:
    for advice, mistake in exercise.mistakes.items():
        try:
            with np.errstate(all="ignore"):
                if not _fault(exercise, result, mistake(*copy.deepcopy(case))):
                    return advice
        except ValueError:  # some mistakes cannot even be made with this case's shapes
            continue
    return None


def _explain(error: Exception, answer: Function) -> str:
    """Describe the learner's exception, with the line of their code that raised it."""
    theirs = getattr(getattr(answer, "__code__", None), "co_filename", None)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == theirs]
    where = f"\n  line {frames[-1].lineno}: {frames[-1].line}" if frames else ""
    cause = str(error)
    if sizes := re.search(r"^matmul: .*size (\d+) is different from (\d+)", cause):
        cause = f"the inner sizes of a product with @ differ ({sizes[2]} and {sizes[1]})."
    return f"Your function raised {type(error).__name__}: {cause}{where}"


def _body(function: Function) -> str | None:
    """A function's statements, whatever its name, docstring, comments and layout."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return None
    if not isinstance(tree, ast.FunctionDef):
        return None
    return "".join(map(ast.dump, tree.body[1:] if ast.get_docstring(tree) else tree.body))
