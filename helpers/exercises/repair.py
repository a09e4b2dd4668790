"""Find where a wrong function goes wrong, by changing a copy of it until it passes.

The learner is told the place and the kind of change, and is left to make it.
"""

import ast
import time
from collections.abc import Iterator
from copy import copy
from functools import partial
from itertools import islice

import numpy as np

from helpers.exercises import edits
from helpers.exercises.rerunning import Piece, Source, is_huge_count
from helpers.exercises.results import shape
from helpers.exercises.watching import Watch

MOST_TRIES = 800
MOST_SECONDS = 0.1  # of the processor's time, so that a web page answers at once


class Search:
    """Advice, with a piece of the code underlined, that has been proved by trying it."""

    def __init__(self, watch: Watch, started: float) -> None:
        self.watch, self.deadline = watch, started + MOST_SECONDS
        self.trials, self.key = watch.trials, watch.key
        self.replica, self.sources = watch.replica, watch.sources
        # This takes few tries, so it goes before the small changes can use up the time.
        self.wrong_step = self._find_wrong_step() if self.replica else None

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

    def _find_wrong_step(self) -> str | None:
        """A piece in whose place the true value of some step makes the function pass."""
        source, values = self.sources[0], self.watch.last_values[0]
        # No step's value belongs inside a loop, and a variable is wrong where it is worked out.
        outside = [piece for piece in source.pieces if piece not in source.in_loops]
        pieces = [p for p in outside if not isinstance(p, ast.stmt | ast.Name | ast.Constant)]
        pieces.sort(key=lambda piece: piece.end_col_offset - piece.col_offset)
        pieces += [p for p in outside if isinstance(p, ast.Name) and p.id in source.arguments]
        shapes = {piece: shape(values.get(piece)) for piece in pieces}
        tries = [(step, piece) for step in self.key.steps for piece in pieces]
        tries.sort(key=lambda t: shapes[t[1]] != np.shape(self.watch.step(t[0], self.trials[0])))
        for step, piece in tries:
            if time.process_time() > self.deadline - MOST_SECONDS * 0.6:  # leave most for the edits
                break
            if piece not in self.watch.givers(step) and self._passes(
                source, piece, "_step()", step
            ):
                return self.watch.at(piece, f"This part should give {step}, and it does not.")
        return None

    def _places(self) -> Iterator[tuple[Source, list[Piece]]]:
        """Where to try changes: last of all in what leads to a right step, and in the helpers."""
        for source in self.sources[:1]:
            right = {piece for step in self.key.steps for piece in self.watch.givers(step)}
            cleared = source.behind({piece for piece in right if not isinstance(piece, ast.Name)})
            yield source, [piece for piece in source.pieces if piece not in cleared]
            yield source, [piece for piece in source.pieces if piece in cleared]
        yield from ((source, source.pieces) for source in self.sources[1:])

    def _variables(self, source: Source) -> edits.Variables:
        """Which variables are matrices, and so which changes are worth a try."""
        assert self.replica
        case = self.trials[0].case
        if source is self.sources[0]:
            run, seen = self.watch.runs[0], dict(zip(source.arguments, case, strict=False))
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
                    self.replica.namespace["_step"] = partial(copy, self.watch.step(step, trial))
                if not self.key.same(self.replica.run(trial.case), trial.wanted):
                    return False
        except Exception:  # most changes make nonsense, of every kind
            return False
        return True
