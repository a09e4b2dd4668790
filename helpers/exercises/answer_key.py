"""What is known in advance about a function's results: the right ones, and the usual wrong ones."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from helpers.exercises import results
from helpers.exercises.their_code import Function

Case = tuple[Any, ...]  # the arguments of one call


@dataclass(frozen=True)
class Trial:
    """One call of the learner's function."""

    case: Case
    result: Any  # or the exception that it raised
    wanted: Any
    passed: bool

    @property
    def raised(self) -> bool:
        return isinstance(self.result, Exception)


@dataclass(frozen=True, kw_only=True)
class AnswerKey:
    """Inputs to try, a function that gets them right, and wrong functions worth recognising."""

    cases: Sequence[Case] | Callable[[], Sequence[Case]]
    right: Function
    # What to tell the learner, for each function that makes a known mistake.
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    # The quantities on the way to the result, in order: each one's name, and a function for it.
    steps: Mapping[str, Any] = field(default_factory=dict)
    # What to say if it fails only on inputs of one kind, for each test of the arguments' kind.
    fails_only: Mapping[str, Function] = field(default_factory=dict)
    # For a yes-or-no task: what to say of a wrong True, and of a wrong False.
    wrongly: Mapping[bool, str] = field(default_factory=dict)
    # For find-the-bug: the faulty function as the notebook prints it.
    starter: Function | None = None
    tolerance: float = 1e-6
    # Where several results are right, turns any of them into one form.
    standard_form: Function = lambda array: array
    shape_matters: bool = False

    def inputs(self) -> Sequence[Case]:
        return self.cases() if callable(self.cases) else self.cases

    def trial(self, answer: Function, case: Case) -> Trial:
        result, wanted = attempt(answer, case), self.right(*deepcopy(case))
        return Trial(case, result, wanted, passed=self.same(result, wanted))

    def pairs(self, result: Any, wanted: Any) -> list[tuple[np.ndarray, np.ndarray]]:
        """Each thing returned beside the one wanted. Empty if they cannot be matched up."""
        if isinstance(result, Exception) or isinstance(wanted, Exception):
            return []
        found, targets = results.as_parts(result, wanted), results.as_parts(wanted, wanted)
        if found is None or targets is None:
            return []
        if not self.shape_matters:
            found = list(map(results.shaped_like, found, targets))
        return list(zip(found, targets, strict=True))

    def same(self, result: Any, wanted: Any) -> bool:
        pairs, form = self.pairs(result, wanted), self.standard_form
        with np.errstate(all="ignore"):
            return bool(pairs) and all(
                found.shape == target.shape
                and results.agree(form(found), form(target), self.tolerance)
                for found, target in pairs
            )


def attempt(function: Function, case: Case) -> Any:
    """The result for a copy of the arguments, which it may overwrite, or else the exception."""
    try:
        return function(*deepcopy(case))
    except Exception as error:
        return error
