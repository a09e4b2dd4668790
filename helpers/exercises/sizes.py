"""Explain a result by the sizes of the inputs, which differ from one trial to the next."""

import ast
from collections.abc import Sequence

import numpy as np

from helpers.exercises.answer_key import Case, Trial
from helpers.exercises.diagnosis import Outcome
from helpers.exercises.their_code import Function, argument_names, definition

Sizes = tuple[int, ...]  # one for each input
PLURALS = {"entry": "entries", "row": "rows", "column": "columns"}


def wrong_shape(names: Sequence[str], cases: Sequence[Case], outcomes: Sequence[Outcome]) -> str:
    """Say what each axis of the result goes with, and what it should go with."""
    axes = _axes(names, cases)

    def in_words(arrays: list[np.ndarray]) -> str:
        if not arrays[0].ndim:
            return "a single number"
        words = f"an array of shape {arrays[0].shape}"
        if len({array.ndim for array in arrays}) > 1 or arrays[0].ndim > 2:
            return words
        each = ["a number"] if arrays[0].ndim == 1 else ["a row", "a column"]
        along = zip(each, zip(*(array.shape for array in arrays), strict=True), strict=True)
        known = [f"{a} for each {' of '.join(axes[sizes])}" for a, sizes in along if sizes in axes]
        return f"{words}, with {' and '.join(known)}" if known else words

    found, wanted = in_words([o.found for o in outcomes]), in_words([o.wanted for o in outcomes])
    return f"You returned {found}. What is needed is {wanted}."


def only_size_that_works(answer: Function, trials: Sequence[Trial]) -> str | None:
    """Say so if one size of one argument, and nothing else, tells the passes from the failures."""
    names, passed = argument_names(answer, len(trials[0].case)), [t.passed for t in trials]
    code = ast.unparse(definition(answer) or ast.Pass())
    clues = []
    for sizes, (part, name) in _axes(names, [trial.case for trial in trials]).items():
        size = sizes[passed.index(True)] if any(passed) else 0
        # One pass could be put down to anything, unless the code counts up to that very size.
        is_telling = sum(passed) > 1 or (size > 2 and f"{name}[{size - 1}]" in code)
        if is_telling and [other == size for other in sizes] == passed:
            clues.append(f"{name} has {size} {part if size == 1 else PLURALS[part]}")
    if len(clues) == 1:
        return f"It is right on just those inputs where {clues[0]}. It must work for any number."
    return None


def _axes(names: Sequence[str], cases: Sequence[Case]) -> dict[Sizes, tuple[str, str]]:
    """The sizes that vary, each with the first thing that it counts, such as ("row", "X")."""
    axes: dict[Sizes, tuple[str, str]] = {}
    for name, values in zip(names, zip(*cases, strict=True), strict=True):
        shapes = [getattr(value, "shape", ()) for value in values]
        parts = {1: ["entry"], 2: ["row", "column"]}.get(len(shapes[0]), [])
        for part, sizes in zip(parts, zip(*shapes, strict=False), strict=False):
            if len(set(sizes)) > 1:
                axes.setdefault(sizes, (part, name))
    return axes
