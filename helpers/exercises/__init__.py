"""`check` marks an answer and `practice` sets a problem. Both need NumPy alone, so run in a page.

marking     the verdict that every check returns
paper       exercises that ask for numbers
problems    practice problems, with writing for their TeX
functions   exercises that ask for a function, which is tried against an answer_key
advice      what to say of a wrong function. It has four sources of clues:
              its results     results, diagnosis, sizes
              its exception   error_messages
              its text        their_code, pitfalls
              its copies      rerunning, watching, and repair, which tries edits
lesson_NN   each lesson's exercises and generators, found by catalogue. What they share is in
            cases and recurring
"""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import partial
from numbers import Integral
from random import Random, randrange
from typing import TYPE_CHECKING, Any

from helpers.exercises.catalogue import Catalogue, defined
from helpers.exercises.marking import Verdict
from helpers.exercises.problems import Problem, first_sound_draw

if TYPE_CHECKING:
    from helpers.exercises.functions import Exercise
    from helpers.exercises.paper import OnPaper

_exercises, _generators = partial(defined, name="EXERCISES"), partial(defined, name="PRACTICE")

EXERCISES = Catalogue(_exercises)
PRACTICE = Catalogue(_generators)
LESSON_OF = Catalogue(lambda n: dict.fromkeys([*_exercises(n), *_generators(n)], n))
REVIEWS = {
    "part-1": Catalogue(_generators, lessons=range(8)),
    "part-2": Catalogue(_generators, lessons=range(8, 14)),
    "part-3": Catalogue(_generators, lessons=range(14, 19)),
}


def check(name: str, answer: Any, exercise: "Exercise | OnPaper | None" = None) -> Verdict:
    """Print whether `answer`, a function or some numbers, solves an exercise, and if not, why.

    The result is true only if it does. A wrong, broken or untouched answer is reported, not
    raised, so Run All always finishes. A teacher can pass an `exercise` that the notebook defines.
    """
    verdict = (exercise or _find(name, EXERCISES, "exercise")).mark(answer)
    print(f"{name}: {verdict.message}")
    return verdict


def practice(name: str, variant: int | None = None) -> Problem:
    """Show a problem and return it. Each variant has its own numbers; leave it out for any one."""
    problem = draw(name, randrange(1, 10_000) if variant is None else variant)
    problem.show()
    return problem


def draw(name: str, variant: int) -> Problem:
    """A variant of a problem, or of a Part's mixed review. It is the same on every machine."""
    if not isinstance(variant, Integral) or variant < 0:
        raise ValueError(f"The variant must be a whole number, 0 or more, not {variant!r}.")
    kind = name
    if review := REVIEWS.get(str(name)):
        # Dealt like cards, so that every kind comes up once before any comes up again.
        deal, place = divmod(variant - 1, len(review))
        kind = Random(f"{name} {deal}").sample(list(review), len(review))[place]
    return first_sound_draw(_find(kind, PRACTICE, "practice problem", *REVIEWS), name, variant)


def _find(name: str, catalogue: Mapping[str, Any], what: str, *other_names: str) -> Any:
    if str(name) not in catalogue:
        nearest = get_close_matches(str(name), [*catalogue, *other_names], n=1, cutoff=0)[0]
        raise ValueError(f"There is no {what} called {name!r}; the nearest name is {nearest!r}.")
    return catalogue[name]
