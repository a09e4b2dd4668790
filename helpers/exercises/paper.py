"""An exercise that is worked on paper, and answered with numbers."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from helpers._words import joined
from helpers.exercises.diagnosis import OF_ORDER, OF_VALUE, Outcome, first_that_holds, out_by
from helpers.exercises.marking import UNTOUCHED, Verdict, not_yet

Numbers = Mapping[str, float | Fraction]  # by label

DECIMAL = r"(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?"
TYPED = re.compile(rf"([-+]?) *(?:(\d+) +(?=\d+ */))?({DECIMAL})(?: */ *([-+]?{DECIMAL}))?")


@dataclass(frozen=True, kw_only=True)
class OnPaper:
    """The right numbers, and those to which the usual slips lead."""

    answers: Numbers
    # What to tell the learner, for each slip. It need name only the numbers that show it.
    slips: Mapping[str, Numbers] = field(default_factory=dict)
    # How far out a number may be, where the working is rounded on the way.
    tolerance: float = 0.0
    needs = None  # no library, so it runs in a web page

    @property
    def labels(self) -> list[str]:
        return list(self.answers)

    def mark(self, answer: Any) -> Verdict:
        """Mark numbers, or typed text such as "3/2", given in the order of the labels."""
        given = list(_flattened(answer))
        if all(map(_is_blank, given)):
            return UNTOUCHED
        if len(given) != len(self.labels):
            wanted = "one number" if len(self.labels) == 1 else f"{len(self.labels)} numbers"
            return not_yet(f"Give {wanted}, not {len(given)}: {joined(self.labels)}.")
        typed = dict(zip(self.labels, given, strict=True))
        found = {label: read_number(entry) for label, entry in typed.items()}
        boxes = [self.matches(found, {label: right}) for label, right in self.answers.items()]
        if all(boxes):
            return Verdict(correct=True, message="correct.", boxes=tuple(boxes))

        groups: dict[str, list[str]] = {"Right": [], "Not right": [], "Still to do": []}
        for (label, entry), right in zip(typed.items(), boxes, strict=True):
            if math.isnan(found[label]) and not _is_blank(entry):
                return not_yet(f"For {label}, give a number such as 3, -0.25 or 3/2.", boxes)
            group = "Right" if right else "Still to do" if _is_blank(entry) else "Not right"
            groups[group].append(label)
        tally = [f"{group}: {joined(labels)}." for group, labels in groups.items() if labels]
        advice = self._advice(found, groups["Not right"]) if groups["Not right"] else None
        return not_yet(" ".join([advice, *tally] if advice else tally), boxes)

    def matches(self, found: Numbers, numbers: Numbers) -> bool:
        """Whether each of `numbers` is found, exactly or properly rounded."""
        return all(
            label in found and _is_value(float(found[label]), float(value), self.tolerance)
            for label, value in numbers.items()
        )

    def _advice(self, found: Numbers, wrong: list[str]) -> str | None:
        for advice, slip in sorted(self.slips.items(), key=lambda item: -len(item[1])):
            if set(slip) & set(wrong) and self.matches(found, slip):
                return advice
        theirs = np.array([float(found[label]) for label in wrong])
        right = np.array([float(self.answers[label]) for label in wrong])
        if likeness := first_that_holds(OF_ORDER | OF_VALUE, [Outcome(theirs, right, rows=1)]):
            return likeness
        for factor in (2.0, 10.0, 100.0, 1e3, 1e6):
            for times in (factor, 1 / factor):
                undone = {label: round(float(found[label]) / times, 12) for label in wrong}
                if all(_is_value(undone[label], float(self.answers[label]), 0) for label in wrong):
                    return out_by(times)
        if all(
            t % 1 and any(t in (round(r, d), math.trunc(r * 10**d) / 10**d) for d in range(1, 9))
            for t, r in zip(theirs.tolist(), right.tolist(), strict=True)
        ):
            return "The digits agree as far as they go. Give a fraction, or round to four places."
        return None


def read_number(entry: Any) -> float:
    """A number, or text such as "-1.5", "3/2", "1 1/2" or "1,000". NaN for anything else."""
    try:
        if not isinstance(entry, str):
            return float(entry)
        # No number is this long, and the limit keeps the pattern quick.
        match = len(entry) < 100 and TYPED.fullmatch(entry.strip().lower().replace("−", "-"))
        if not match:
            return math.nan
        sign, whole, top, bottom = (text.replace(",", "") for text in match.groups(""))
        return float(sign + "1") * (float(whole or 0) + float(top) / float(bottom or 1))
    except (TypeError, ValueError, ArithmeticError):
        return math.nan


def _is_value(number: float, value: float, tolerance: float) -> bool:
    gap = abs(number - value)
    if gap <= tolerance + 1e-9 * (abs(value) or 1):
        return True
    # Two decimal places are enough, unless the value is so small that they say little about it.
    return gap <= 0.0201 * abs(value) and any(
        number == round(number, places) and gap <= 0.5001 * 10**-places for places in range(2, 10)
    )


def _is_blank(entry: Any) -> bool:
    return entry is ... or (isinstance(entry, str) and not entry.strip())


def _flattened(answer: Any) -> Iterator[Any]:
    if hasattr(answer, "__array__"):
        answer = np.asarray(answer).tolist()
    if isinstance(answer, list | tuple):
        for entry in answer:
            yield from _flattened(entry)
    else:
        yield answer
