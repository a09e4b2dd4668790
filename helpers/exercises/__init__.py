"""`check`: try a learner's function on several inputs, and say what is wrong with it."""

import pkgutil
from difflib import get_close_matches
from importlib import import_module
from typing import Any

from helpers.exercises.marking import Exercise, verdict

EXERCISES: dict[str, Exercise] = {
    name: exercise
    for module in pkgutil.iter_modules(__path__)
    if module.name.startswith("lesson_")
    for name, exercise in import_module(f"{__name__}.{module.name}").EXERCISES.items()
}


def check(name: str, answer: Any) -> None:
    """Print whether the function `answer` solves the exercise called `name`, and if not, why.

    A wrong, broken or untouched answer is reported, not raised, so Run All always finishes.
    """
    if name not in EXERCISES:
        nearest = get_close_matches(str(name), EXERCISES, n=1, cutoff=0)[0]
        raise ValueError(f"There is no exercise called {name!r}; the nearest name is {nearest!r}.")
    print(f"{name}: {verdict(EXERCISES[name], answer)}")
