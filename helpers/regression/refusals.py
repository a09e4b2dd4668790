"""Saying, by name, why the numerics could not solve a problem."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from helpers._words import joined
from helpers.regression.encoding import Encoding
from helpers.regression.kinds import refuse_gaps
from helpers.regression.numerics.blocks import Rows
from helpers.regression.numerics.solution import MAX_CONDITION, OutOfRange, RedundantColumn


@contextmanager
def failures_explained(
    encoding: Encoding, rows: Rows | None = None, labels: Any = None
) -> Iterator[None]:
    """Turn the failures of the numerics into sentences."""
    try:
        with np.errstate(all="ignore"):
            yield
    except OutOfRange:
        # A missing value spoils the sums it enters, so we need look for one only now.
        columns = rows.columns if rows else []
        for what, column in zip([*map(repr, encoding.names), "the target"], columns, strict=False):
            refuse_gaps(~np.isfinite(column), what, labels)
        raise ValueError(
            "The numbers, or their coefficients, come too close to the limits of float64 "
            "(1e-308 and 1e308). Change the units of the largest and smallest columns (lesson 15)."
        ) from None
    except RedundantColumn as found:
        w = rows.weights if rows else None
        lopsided = w is not None and w.min() < 1e-15 * w.max()
        hint = " Or even out the weights, which leave some rows no say." if lopsided else ""
        raise ValueError(_describe(found, encoding) + hint) from None


def _describe(found: RedundantColumn, encoding: Encoding) -> str:
    name = repr(encoding.names[found.column])
    with_intercept = encoding.intercept and 0 in found.partners
    partners = [repr(encoding.names[j]) for j in found.partners[int(with_intercept) :]]
    if not found.partners:
        return f"{name} is 0 in every row, so any coefficient would do. Drop it (lesson 17)."
    if not partners:
        return (
            f"{name} is the same in every row, to within rounding, so it repeats the ones column "
            "that fit adds for the intercept. Drop it, or pass intercept=False (lesson 02)."
        )
    others = joined([*partners[:8], *["the intercept"] * with_intercept], len(found.partners))
    if found.to_rounding:
        return (
            f"{name} is a combination of {others}, so the coefficients are not unique. "
            "Drop one (lesson 17)."
        )
    return (
        f"{name} is so nearly a combination of {others} that the condition number is above "
        f"{MAX_CONDITION:.0e}. Drop one, or centre a column before taking its powers (lesson 15)."
    )
