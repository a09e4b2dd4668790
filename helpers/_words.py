"""Counts and lists, as messages word them."""

from collections.abc import Sequence
from typing import Any


def count(n: int, noun: str) -> str:
    """'1 row', '2 rows'."""
    return f"{n} {noun}{'' if n == 1 else 's'}"


def listing(values: Any, most: int = 5) -> str:
    """The first few values as a phrase: 'a', 'b' and 3 more."""
    short = (f"{v[:57]}..." if isinstance(v, str) and len(v) > 60 else v for v in values[:most])
    return joined([repr(v) if isinstance(v, str) else str(v) for v in short], len(values))


def joined(words: Sequence[str], total: int = 0) -> str:
    """The words as a phrase, which counts the rest if there are `total` in all."""
    if total > len(words):
        words = [*words, f"{total - len(words)} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
