"""Watch what each piece of a wrong function gives, and see where it leaves the right path."""

import ast
from typing import Any

import numpy as np

from helpers._words import joined
from helpers.exercises.answer_key import AnswerKey, Trial, attempt
from helpers.exercises.rerunning import Piece, replicate
from helpers.exercises.results import agree, as_numbers, has_gap, is_finite, shape
from helpers.exercises.their_code import Function, called

MOST_WATCHED = 5  # inputs


class Watch:
    """The values of the pieces, for the first trials. There are none if it is unsafe to rerun."""

    def __init__(self, answer: Function, trials: list[Trial], key: AnswerKey) -> None:
        self.trials, self.key = trials, key  # the failures come first
        self.replica = replicate(answer)
        self.sources = self.replica.sources if self.replica else []
        cases = [trial.case for trial in trials[:MOST_WATCHED]]
        self.runs = self.replica.watch(self.sources[0], cases) if self.replica else []
        self.last_values = [dict(run) for run in self.runs]
        self.pieces = list(self.last_values[0]) if self.runs else []  # in the order of working
        self.steps_found: dict[tuple[str, int], Any] = {}
        self.givers_found: dict[tuple[str, int], list[Piece]] = {}

    def step(self, step: str, trial: Trial) -> Any:
        if (step, id(trial)) not in self.steps_found:
            self.steps_found[step, id(trial)] = attempt(self.key.steps[step], trial.case)
        return self.steps_found[step, id(trial)]

    def givers(self, step: str, times: int = 1) -> list[Piece]:
        """The pieces whose value is that step's, on every input that was watched."""
        if (step, times) not in self.givers_found:
            pieces = self.pieces
            for values, trial in zip(self.last_values, self.trials, strict=False):
                if pieces:
                    true = times * np.squeeze(self.step(step, trial)).astype(float)
                    pieces = [piece for piece in pieces if _matches(values.get(piece), true)]
            self.givers_found[step, times] = pieces
        return self.givers_found[step, times]

    def already_right(self) -> str | None:
        if self.key.wrongly:
            return None  # a yes or a no is too easily matched
        for piece in self.pieces:
            watched = zip(self.last_values, self.trials, strict=False)
            if all(self.key.same(values.get(piece), trial.wanted) for values, trial in watched):
                return self.at(piece, "This part is already right. What is done next spoils it.")
        return None

    def column_meets_vector(self) -> str | None:
        for piece in self.pieces:
            is_sum = isinstance(piece, ast.BinOp) and isinstance(piece.op, ast.Add | ast.Sub)
            if is_sum and all(_makes_a_square(piece, values) for values in self.last_values):
                return self.at(
                    piece, "A column of shape (n, 1) meets a vector here, and makes an n × n table."
                )
        return None

    def first_not_finite(self, shown: Trial) -> str | None:
        if any(map(has_gap, shown.case)) or (is_finite(shown.result) and not shown.raised):
            return None
        for run in (run for run, t in zip(self.runs, self.trials, strict=False) if t is shown):
            for piece, value in run:
                if not is_finite(value) and "inf" not in ast.unparse(piece):
                    return self.at(
                        piece, f"NaN or infinity first appears here. {_cause(piece, value)}"
                    )
        return None

    def progress(self) -> str | None:
        """The steps that some piece gets right, and the next one that none does."""
        if not self.runs or not self.key.steps:
            return None
        steps = list(self.key.steps)
        reached = [step for step in steps if self.givers(step)]
        later = steps[steps.index(reached[-1]) + 1 :] if reached else steps
        # A loop may find a step an entry at a time, and a sign or a 2 may have been folded in.
        missing = later and not self.sources[0].in_loops
        missing = missing and not any(self.givers(later[0], times) for times in (-1, 2, -2))
        if not reached:
            start = f"A good first step is to find {steps[0]}, and no part of your function does."
            return start if missing else None
        right = f"Your function gets {joined(reached)} right."
        if missing:
            return f"{right} No part of it gives {later[0]}, so look at that step."
        return self.at(self.givers(reached[-1])[-1], f"{right} Look at what it does from here.")

    def at(self, piece: Piece, advice: str) -> str:
        return f"{advice}\n{self.sources[0].underlined(piece)}"


def _matches(value: Any, step: Any) -> bool:
    found = as_numbers(value)
    return found is not None and agree(found.squeeze(), step)


def _makes_a_square(piece: Any, values: dict[Piece, Any]) -> bool:
    left, right, whole = (shape(values.get(part)) for part in (piece.left, piece.right, piece))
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
