"""Choose what to say about a wrong function: the most particular thing that is known to be true."""

import time
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from helpers.exercises import diagnosis, pitfalls, results, sizes
from helpers.exercises.answer_key import AnswerKey, Case, Trial, attempt
from helpers.exercises.diagnosis import Outcome
from helpers.exercises.error_messages import explain
from helpers.exercises.repair import Search
from helpers.exercises.rerunning import is_huge_count
from helpers.exercises.their_code import Function, argument_names
from helpers.exercises.watching import Watch


class WrongAnswer:
    """A function that has failed some trials. Each clue is None unless it is known to be true."""

    def __init__(self, answer: Function, trials: list[Trial], key: AnswerKey) -> None:
        self.answer, self.key, self.started = answer, key, time.process_time()
        self.trials = sorted(trials, key=lambda trial: (trial.passed, results.count(trial.case)))
        self.shown = self.trials[0]  # the smallest input on which it fails
        self.names = argument_names(answer, len(self.shown.case))
        self.results_of_mistakes: dict[tuple[Function, int], Any] = {}

    def report(self) -> str:
        """The advice, and a small input that shows it."""
        if advice := self.known_mistake():
            clues = [advice, pitfalls.certain_fault(self.answer)]
        elif raised := [trial for trial in self.trials if trial.raised]:
            self.shown = raised[0]
            cause = (
                pitfalls.certain_fault(self.answer)
                or self.search.small_change()
                or self.search.wrong_step
                or self.watch.first_not_finite(self.shown)
                or sizes.only_size_that_works(self.answer, self.trials)
            )
            clues = [explain(self.shown.result, self.answer, self.shown.case), cause]
        else:
            clues = [pitfalls.certain_fault(self.answer) or self.best_clue()]
        return "\n".join([*filter(None, clues), self.evidence()])

    def best_clue(self) -> str:
        return (
            self.wrong_kind()
            or self.relation(diagnosis.diagnose)
            or pitfalls.ignored_input(self.answer)
            or self.swapped_arguments()
            or self.watch.column_meets_vector()
            or self.search.small_change()
            or pitfalls.broken_loop(self.answer)
            or self.gap_let_through()
            or _joined(self.blind_spot(), self.search.wrong_step)
            or self.not_finite()
            or self.watch.already_right()
            or self.rescaled_mistake()
            or sizes.only_size_that_works(self.answer, self.trials)
            or pitfalls.unused_variable(self.answer)
            or _joined(self.symptom(), self.watch.progress())
            or self.no_clue()
        )

    @cached_property
    def watch(self) -> Watch:
        return Watch(self.answer, self.trials, self.key)

    @cached_property
    def search(self) -> Search:
        return Search(self.watch, self.started)

    def result_of(self, mistake: Function, trial: Trial) -> Any:
        place = mistake, id(trial)
        if place not in self.results_of_mistakes:
            self.results_of_mistakes[place] = attempt(mistake, trial.case)
        return self.results_of_mistakes[place]

    def known_mistake(self) -> str | None:
        def matches(mistake: Function, trial: Trial) -> bool:
            result = self.result_of(mistake, trial)
            return (
                _is_crash(result)
                if _is_crash(trial.result)
                else self.key.same(trial.result, result)
            )

        # A yes or a position is often matched by chance, so there the passes must be matched too.
        is_choice = isinstance(self.shown.wanted, bool | np.bool_ | np.integer)
        evidence = [trial for trial in self.trials if is_choice or not trial.passed]
        # A mistake may crash one solver and not another, so two results outweigh a crash.
        returned = [trial for trial in evidence if not _is_crash(trial.result)]
        if len(returned) > 1 and not is_choice:
            evidence = returned
        if _is_crash(evidence[0].result):
            return None
        if len(evidence) == 1:  # which many mistakes would match
            evidence = self.trials
        for advice, mistake in self.key.mistakes.items():
            if all(matches(mistake, trial) for trial in evidence):
                return advice
        return None

    def rescaled_mistake(self) -> str | None:
        """A known mistake, with a second one on top of it."""

        def outcomes(mistake: Function) -> Iterator[Outcome]:
            for trial in self.trials:
                pairs = self.key.pairs(trial.result, self.result_of(mistake, trial))
                found, known = pairs[0] if len(pairs) == 1 else np.full(2, np.nan)
                yield Outcome(found, known, rows=_rows(trial.case))

        for advice, mistake in self.key.mistakes.items():
            if difference := diagnosis.rescaling(outcomes(mistake)):
                advice += " The bug is still there." if mistake is self.key.starter else ""
                return f"Apart from {difference}, that matches a common mistake. {advice}"
        return None

    def blind_spot(self) -> str | None:
        for advice, is_of_kind in self.key.fails_only.items():
            if all(trial.passed or is_of_kind(*trial.case) for trial in self.trials):
                return advice
        return None

    def swapped_arguments(self) -> str | None:
        if all(self.key.same(trial.result, self.shown.result) for trial in self.trials):
            return None  # a result that never changes is too easily matched
        # LAPACK prints a complaint of its own if gaps are moved to where none are expected.
        movable = [
            j
            for j, value in enumerate(self.shown.case)
            if not results.has_gap(value) and not is_huge_count(value)
        ]
        for j, k in combinations(movable, 2):
            order = [{j: k, k: j}.get(place, place) for place in range(len(self.names))]
            if all(
                self.key.same(t.result, attempt(self.key.right, tuple(t.case[i] for i in order)))
                for t in self.trials
            ):
                return f"{self.names[j]} and {self.names[k]} have changed places."
        return None

    def wrong_kind(self) -> str | None:
        result, wanted = self.shown.result, self.shown.wanted
        if result is None:
            if any(trial.result is not None for trial in self.trials):
                return "Your function returned nothing for this input. Does every branch return?"
            return "Your function returned nothing. Does it end with a return?"
        if callable(result):
            return "Your function returned a function. Are the brackets missing from a call?"
        if isinstance(wanted, bool | np.bool_):
            if results.count(result) != 1:
                return "Return one True or False, not an array. Which entries must be true?"
            if np.asarray(result).dtype != bool:
                return "Return True or False."
            if all(self.key.same(trial.result, not trial.wanted) for trial in self.trials):
                return "True and False have changed places: every answer is the opposite."
            return None
        if isinstance(result, tuple) and not isinstance(wanted, tuple):
            for place, thing in enumerate(result):
                if self.key.same(thing, wanted):
                    return f"You returned {len(result)} things. Only number [{place}] is wanted."
        if all(
            isinstance(t.result, tuple | list) and self.key.same(t.result[::-1], t.wanted)
            for t in self.trials
        ):
            return "The results are right, but in reverse order."
        return None if self.key.pairs(result, wanted) else _wrong_container(result, wanted)

    def outcomes(self, part: int) -> list[Outcome]:
        return [
            Outcome(*pairs[part], rows=_rows(trial.case))
            for trial in self.trials
            if (pairs := self.key.pairs(trial.result, trial.wanted))
        ]

    def relation(self, find: Function) -> str | None:
        """What `find` says of the first wrong thing among those returned."""
        if self.key.wrongly:
            return None
        pairs = self.key.pairs(self.shown.result, self.shown.wanted)
        for part, (found, wanted) in enumerate(pairs):
            if results.agree(found, wanted, self.key.tolerance):
                continue
            clues = [find(self.outcomes(part))]
            if found.shape != wanted.shape and (clues[0] or find is diagnosis.partly_right):
                cases = [t.case for t in self.trials if self.key.pairs(t.result, t.wanted)]
                clues.append(sizes.wrong_shape(self.names, cases, self.outcomes(part)))
            if advice := _joined(*clues):
                return f"Look at result {part + 1}. {advice}" if len(pairs) > 1 else advice
        return None

    def gap_let_through(self) -> str | None:
        if results.has_gap(self.shown.result) and any(map(results.has_gap, self.shown.case)):
            return "A missing value is still getting through, and it spoils every sum."
        return None

    def not_finite(self) -> str | None:
        """Where a NaN or an infinity arises. The input on which it does is then the one shown."""
        for trial in self.trials:
            if advice := self.watch.first_not_finite(trial):
                self.shown = trial
                return advice
        return None

    def symptom(self) -> str | None:
        if self.key.wrongly:
            return self.key.wrongly.get(not self.shown.wanted)
        if not results.is_finite(self.shown.result):
            return (
                "Your result holds NaN or infinity. Is there a division by 0, the "
                "root of a negative number, or a number that grows without end?"
            )
        return self.relation(diagnosis.partly_right)

    def no_clue(self) -> str:
        if passed := sum(trial.passed for trial in self.trials):
            return (
                f"It is right on {passed} of the {len(self.trials)} test inputs. "
                "What does it assume that is not true of this one?"
            )
        return "Work this input by hand, and print each step to see where the two part ways."

    def evidence(self) -> str:
        """The input, the learner's result and the right one, a line each."""
        trial, written = self.shown, results.written
        lines = list(zip(self.names, map(written, trial.case), strict=True))
        if not trial.raised:
            digits = 12 if written(trial.result) == written(trial.wanted) else 6
            lines.append(("your result", written(trial.result, digits)))
            lines.append(("right result", written(trial.wanted, digits)))
        width = max(len(name) for name, _ in lines)
        return "\n".join(f"  {name:>{width}} = {text}" for name, text in lines)


def _wrong_container(result: Any, wanted: Any) -> str:
    if results.has_parts(wanted):
        return f"Return {len(wanted)} things, separated by commas."
    if isinstance(wanted, tuple):
        return f"Return {len(wanted)} single numbers, separated by commas."
    if isinstance(result, tuple | list):
        parts = [part.ravel() for part in map(results.as_numbers, result) if part is not None]
        if parts and results.agree(np.concatenate(parts), wanted):
            return "The numbers are right, but come in pieces. np.r_ joins them into one vector."
        if isinstance(result, tuple) and all(isinstance(thing, np.ndarray) for thing in result):
            return f"You returned {len(result)} arrays, not one result. Is a last step missing?"
        if len(parts) == len(result):
            return f"You returned {len(result)} things of different shapes, not just numbers."
    if isinstance(result, str) or getattr(result, "dtype", np.dtype(float)).kind == "U":
        return "Your function returned text, and not just numbers."
    return f"Your function returned a {type(result).__name__} that is not just numbers."


def _joined(*clues: str | None) -> str:
    return " ".join(filter(None, clues))


def _is_crash(result: Any) -> bool:
    return isinstance(result, Exception) or not results.is_finite(result)


def _rows(case: Case) -> int:
    return next((len(value) for value in case if getattr(value, "ndim", 0)), 1)
