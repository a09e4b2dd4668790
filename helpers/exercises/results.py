"""Read what a learner's function returned as numbers, compare it, and write it out."""

from numbers import Number
from typing import Any

import numpy as np

TINY = 30  # the most numbers that a learner is asked to read


def as_numbers(value: Any) -> np.ndarray | None:
    """A number, list, array or pandas table as an array of floats; None for anything else."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and all(isinstance(v, Number | np.bool_) for v in array.flat):
            return array.astype(float)
    except (TypeError, ValueError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def as_parts(result: Any, wanted: Any) -> list[np.ndarray] | None:
    """One array for each of the things that were asked for, or None if the result is not that."""
    if isinstance(result, dict):
        result = list(result.values())
    things = [result]
    if has_parts(wanted):
        if not isinstance(result, tuple | list) or len(result) != len(wanted):
            return None
        things = list(result)
    elif isinstance(result, tuple | list) and all(count(thing) == 1 for thing in result):
        things = [[np.squeeze(thing)[()] for thing in result]]
    parts = [part for thing in things if (part := as_numbers(thing)) is not None]
    return parts if len(parts) == len(things) else None


def has_parts(wanted: Any) -> bool:
    """A pair of plain numbers is one vector, but a matrix and a vector are two things."""
    return isinstance(wanted, tuple) and any(np.ndim(thing) for thing in wanted)


def shaped_like(found: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Take a column or a row for a vector, and an array of one number for that number."""
    is_vector = found.squeeze().ndim <= 1 and found.squeeze().shape == wanted.squeeze().shape
    return found.reshape(wanted.shape) if is_vector else found


def agree(found: Any, wanted: Any, tolerance: float = 1e-6) -> bool:
    if np.shape(found) != np.shape(wanted) or not np.isfinite(wanted).all():
        return False
    # An entry that should be zero is judged against the size of its neighbours.
    size = np.abs(wanted)
    floor = tolerance * 1e-3 * size.max(initial=1)
    return bool((np.abs(np.subtract(found, wanted, dtype=float)) <= floor + tolerance * size).all())


def has_gap(value: Any) -> bool:
    numbers = as_numbers(value)
    return numbers is not None and bool(np.isnan(numbers).any())


def is_finite(value: Any) -> bool:
    return (numbers := as_numbers(value)) is None or bool(np.isfinite(numbers).all())


def shape(value: Any) -> tuple[int, ...] | None:
    return None if (numbers := as_numbers(value)) is None else numbers.shape


def count(value: Any) -> int:
    """How many numbers there are in a value, however they are nested."""
    if isinstance(value, tuple | list):
        return sum(map(count, value))
    return int(np.size(value))


def written(value: Any, digits: int = 6) -> str:
    """A value on one line, much as it would be typed, or its shape if it is too long to read."""
    if isinstance(value, tuple):
        return "(" + ", ".join(written(thing, digits) for thing in value) + ")"
    if count(value) > TINY:
        is_list = isinstance(value, list)
        return f"a list of {len(value)}" if is_list else f"an array of shape {np.shape(value)}"
    if hasattr(value, "columns"):
        columns = [f"{name} {written(value[name], digits)}" for name in value.columns]
        return "a table of " + ", ".join(columns)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list):
        return "[" + ", ".join(written(thing, digits) for thing in value) + "]"
    if isinstance(value, float):
        # A large number keeps its units, which may be all that tells it from its neighbour.
        return f"{value:z.{15 if 1e5 < abs(value) < 1e15 and value.is_integer() else digits}g}"
    return f"the function {value.__name__}" if hasattr(value, "__name__") else repr(value)[:200]
