"""Find where a wrong function goes wrong, by watching it run and by changing it until it passes.

The learner is told the place and the kind of change, and is left to make it.
"""

import ast
import time
from collections.abc import Iterator
from copy import copy
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from helpers.exercises import edits
from helpers.exercises.answer_key import AnswerKey, Trial, attempt
from helpers.exercises.marking import listed
from helpers.exercises.rerunning import Piece, Source, is_huge_count, replicate
from helpers.exercises.results import agree, as_numbers, has_gap, is_finite
from helpers.exercises.their_code import Function, called

MOST_TRIES = 800
MOST_SECONDS = 0.1  # of the processor's time, so that a web page answers at once
MOST_WATCHED = 5  # inputs


class Search:
    """Each method gives advice, with a piece of the code underlined, or else None."""

    def __init__(self, answer: Function, trials: list[Trial], key: AnswerKey) -> None:
        self.deadline = time.process_time() + MOST_SECONDS
        self.trials, self.key = trials, key  # the failures come first
        self.replica = replicate(answer)
        self.sources = self.replica.sources if self.replica else []
        cases = [trial.case for trial in trials[:MOST_WATCHED]]
        self.runs = self.replica.watch(self.sources[0], cases) if self.replica else []
        self.last_values = [dict(run) for run in self.runs]
        self.steps_found: dict[tuple[str, int], Any] = {}
        self.givers_found: dict[tuple[str, int], list[Piece]] = {}
        # This takes few tries, so it goes before the small changes can use up the time.
        self.wrong_step = self._find_wrong_step() if self.replica else None

    def already_right(self) -> str | None:
        if self.key.wrongly:
            return None  # a yes or a no is too easily matched
        for piece in self.last_values[0] if self.runs else ():
            watched = zip(self.last_values, self.trials, strict=False)
            if all(self.key.same(values.get(piece), trial.wanted) for values, trial in watched):
                return self._at(piece, "This part is already right. What is done next spoils it.")
        return None

    def small_change(self) -> str | None:
        """The place and kind of one small change after which the function passes."""
        for source, pieces in self._places():
            # Nearly any addition might flip a yes or a no by chance.
            tries = edits.changes(pieces, self._variables(source), additions=not self.key.wrongly)
            for piece, (text, advice) in islice(tries, MOST_TRIES):
                if time.process_time() > self.deadline:
                    return None
                if self._passes(source, piece, text):
                    return f"One small change would mend it. {advice}\n{source.underlined(piece)}"
        return None

    def column_meets_vector(self) -> str | None:
        for piece in self.last_values[0] if self.runs else ():
            is_sum = isinstance(piece, ast.BinOp) and isinstance(piece.op, ast.Add | ast.Sub)
            if is_sum and all(_makes_a_square(piece, values) for values in self.last_values):
                return self._at(
                    piece, "A column of shape (n, 1) meets a vector here, and makes an n × n table."
                )
        return None

    def first_not_finite(self, shown: Trial) -> str | None:
        if any(map(has_gap, shown.case)) or (is_finite(shown.result) and not shown.raised):
            return None
        for run in (run for run, t in zip(self.runs, self.trials, strict=False) if t is shown):
            for piece, value in run:
                if not is_finite(value) and "inf" not in ast.unparse(piece):
                    return self._at(
                        piece, f"NaN or infinity first appears here. {_cause(piece, value)}"
                    )
        return None

    def progress(self) -> str | None:
        """The steps that some piece gets right, and the next one that none does."""
        if not self.runs or not self.key.steps:
            return None
        steps = list(self.key.steps)
        reached = [step for step in steps if self._givers(step)]
        later = steps[steps.index(reached[-1]) + 1 :] if reached else steps
        # A loop may find a step an entry at a time, and a sign or a 2 may have been folded in.
        missing = later and not self.sources[0].in_loops
        missing = missing and not any(self._givers(later[0], times) for times in (-1, 2, -2))
        if not reached:
            start = f"A good first step is to find {steps[0]}, and no part of your function does."
            return start if missing else None
        right = f"Your function gets {listed(reached)} right."
        if missing:
            return f"{right} No part of it gives {later[0]}, so look at that step."
        return f"{right} Look at what it does from there."

    def _find_wrong_step(self) -> str | None:
        """A piece in whose place the true value of some step makes the function pass."""
        source, values = self.sources[0], self.last_values[0]
        # No step's value belongs inside a loop, and a variable is wrong where it is worked out.
        outside = [piece for piece in source.pieces if piece not in source.in_loops]
        pieces = [p for p in outside if not isinstance(p, ast.stmt | ast.Name | ast.Constant)]
        pieces.sort(key=lambda piece: piece.end_col_offset - piece.col_offset)
        pieces += [p for p in outside if isinstance(p, ast.Name) and p.id in source.arguments]
        shapes = {piece: _shape(values.get(piece)) for piece in pieces}
        tries = [(step, piece) for step in self.key.steps for piece in pieces]
        tries.sort(key=lambda t: shapes[t[1]] != np.shape(self._step(t[0], self.trials[0])))
        for step, piece in tries:
            if time.process_time() > self.deadline - MOST_SECONDS * 0.6:  # leave most for the edits
                break
            if piece not in self._givers(step) and self._passes(source, piece, "_step()", step):
                return self._at(piece, f"This part should give {step}, and it does not.")
        return None

    def _places(self) -> Iterator[tuple[Source, list[Piece]]]:
        """Where to try changes: last of all in what leads to a right step, and in the helpers."""
        for source in self.sources[:1]:
            right = {piece for step in self.key.steps for piece in self._givers(step)}
            cleared = source.behind({piece for piece in right if not isinstance(piece, ast.Name)})
            yield source, [piece for piece in source.pieces if piece not in cleared]
            yield source, [piece for piece in source.pieces if piece in cleared]
        yield from ((source, source.pieces) for source in self.sources[1:])

    def _step(self, step: str, trial: Trial) -> Any:
        if (step, id(trial)) not in self.steps_found:
            self.steps_found[step, id(trial)] = attempt(self.key.steps[step], trial.case)
        return self.steps_found[step, id(trial)]

    def _givers(self, step: str, times: int = 1) -> list[Piece]:
        """The pieces whose value is that step's, on every input that was watched."""
        if (step, times) not in self.givers_found:
            pieces = list(self.last_values[0])
            for values, trial in zip(self.last_values, self.trials, strict=False):
                if pieces:
                    true = times * np.squeeze(self._step(step, trial)).astype(float)
                    pieces = [piece for piece in pieces if _matches(values.get(piece), true)]
            self.givers_found[step, times] = pieces
        return self.givers_found[step, times]

    def _variables(self, source: Source) -> edits.Variables:
        """Which variables are matrices, and so which changes are worth a try."""
        assert self.replica
        case = self.trials[0].case
        if source is self.sources[0]:
            run, seen = self.runs[0], dict(zip(source.arguments, case, strict=False))
        else:
            run, seen = self.replica.watch(source, [case])[0], {}
        seen |= {piece.id: value for piece, value in run if isinstance(piece, ast.Name)}
        return {
            name: 0 if isinstance(value, int | float) else getattr(value, "ndim", None)
            for name in source.variables
            if not is_huge_count(value := seen.get(name))
            # A list that was put inside itself would take NumPy an age to unpack.
            and not (isinstance(value, list) or f"{name}.append(" in source.code)
        }

    def _passes(self, source: Source, piece: Piece, text: str, step: str | None = None) -> bool:
        """Whether it passes with `text` in the place of a piece. The text may call `_step()`."""
        assert self.replica
        try:
            self.replica.change(source, source.replaced(piece, text))
            for trial in self.trials:
                if step:
                    self.replica.namespace["_step"] = partial(copy, self._step(step, trial))
                if not self.key.same(self.replica.run(trial.case), trial.wanted):
                    return False
        except Exception:  # most changes make nonsense, of every kind
            return False
        return True

    def _at(self, piece: Piece, advice: str) -> str:
        return f"{advice}\n{self.sources[0].underlined(piece)}"


def _shape(value: Any) -> tuple[int, ...] | None:
    return None if (numbers := as_numbers(value)) is None else numbers.shape


def _matches(value: Any, step: Any) -> bool:
    found = as_numbers(value)
    return found is not None and agree(found.squeeze(), step)


def _makes_a_square(piece: Any, values: dict[Piece, Any]) -> bool:
    left, right, whole = (_shape(values.get(part)) for part in (piece.left, piece.right, piece))
    n = whole[0] if whole else 0
    return n > 1 and {left, right} == {(n, 1), (n,)}


def _cause(piece: Piece, value: Any) -> str:
    if isinstance(piece, ast.Call) and called(piece) in ("sqrt", "log", "log10"):
        return f"{called(piece)} needs numbers above 0."
    if isinstance(piece, ast.BinOp) and isinstance(piece.op, ast.Div):
        return "It divides by 0."
    if not has_gap(value):
        return "The numbers have grown too large for a float."
    return "Print what goes into it."
