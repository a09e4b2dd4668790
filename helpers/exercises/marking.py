"""The verdict on an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

NOT_ATTEMPTED = "not attempted yet."


@dataclass(frozen=True)
class Verdict:
    """What to tell the learner. It is true only if the answer is correct."""

    correct: bool
    message: str
    boxes: tuple[bool, ...] = ()  # for an answer made of numbers, which of them are right

    @property
    def attempted(self) -> bool:
        return self.message != NOT_ATTEMPTED

    def __bool__(self) -> bool:
        return self.correct

    def _ipython_display_(self) -> None:
        """Show nothing at the end of a cell, since the message has been printed."""


UNTOUCHED = Verdict(correct=False, message=NOT_ATTEMPTED)


def not_yet(advice: str, boxes: Sequence[bool] = ()) -> Verdict:
    return Verdict(correct=False, message=f"not yet. {advice}", boxes=tuple(boxes))
