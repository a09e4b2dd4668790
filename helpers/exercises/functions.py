"""An exercise that asks for a function: try it on several inputs, and give a verdict."""

import tracemalloc
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from helpers.exercises import their_code
from helpers.exercises.advice import WrongAnswer
from helpers.exercises.answer_key import AnswerKey, Case, attempt
from helpers.exercises.marking import UNTOUCHED, Verdict, not_yet
from helpers.exercises.their_code import Function


@dataclass(frozen=True, kw_only=True)
class MemoryLimit:
    """For a task that must work on big data: an input on which the wasteful way stands out."""

    case: Callable[[], Case]
    megabytes: float
    advice: str

    def allows(self, answer: Function) -> bool:
        case, already_tracing = self.case(), tracemalloc.is_tracing()
        tracemalloc.start()
        tracemalloc.reset_peak()
        before, _ = tracemalloc.get_traced_memory()
        try:
            with suppress(Exception):
                answer(*case)
            return tracemalloc.get_traced_memory()[1] - before <= 1e6 * self.megabytes
        finally:
            if not already_tracing:
                tracemalloc.stop()


@dataclass(frozen=True, kw_only=True)
class Exercise(AnswerKey):
    """An answer key, and the rules of the task."""

    # Other readings of the task that are just as sound.
    also_right: Sequence[Function] = ()
    # What to say of each name, such as "inv", that the task rules out.
    forbidden: Mapping[str, str] = field(default_factory=dict)
    memory: MemoryLimit | None = None
    # A library without which the exercise cannot be done, so that it cannot run in a web page.
    needs: str | None = None

    def mark(self, answer: Any) -> Verdict:
        if not callable(answer):
            return not_yet("Pass the function itself, with no brackets after its name.")
        if self.starter and their_code.statements(answer) == their_code.statements(self.starter):
            return UNTOUCHED
        trials = [self.trial(answer, case) for case in self.inputs()]
        if all(trial.result is ... for trial in trials):
            return UNTOUCHED
        if not all(trial.passed for trial in trials) and not any(
            all(self.same(trial.result, attempt(right, trial.case)) for trial in trials)
            for right in self.also_right
        ):
            # Wrong functions are about to be tried, and their warnings are not the learner's.
            with warnings.catch_warnings(action="ignore"):
                return not_yet(WrongAnswer(answer, trials, self).report())
        if used := sorted(their_code.names_used(answer) & set(self.forbidden)):
            return not_yet(
                f"The results are right, but you use {used[0]}. {self.forbidden[used[0]]}"
            )
        if self.memory and not self.memory.allows(answer):
            return not_yet(f"The results are right, but not the method. {self.memory.advice}")
        return Verdict(correct=True, message=f"correct on all {len(trials)} test inputs.")
