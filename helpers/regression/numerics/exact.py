"""Sums and products that lose nothing to rounding.

A pair (high, low) stands for the sum of its two floats, and so carries about 32 digits.
"""

import numpy as np
from numpy.typing import NDArray

from helpers._arrays import Vector

# Two 20-bit numbers have a 40-bit product, and 2¹³ of those add up within float64's 53 bits.
BITS = 20
MAX_TERMS = 2**13


def two_sum(a: Vector, b: Vector) -> tuple[Vector, Vector]:
    """a + b as rounded, and what the rounding lost (Knuth)."""
    total = a + b
    b_kept = total - a
    return total, (a - (total - b_kept)) + (b - b_kept)


def two_product(a: Vector, b: Vector) -> tuple[Vector, Vector]:
    """a * b as rounded, and what the rounding lost (Dekker)."""
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    product = a * b
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def _halves(a: Vector) -> tuple[Vector, Vector]:
    stretched = a * (2**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high


def cut(slices: NDArray, bound: float, low: Vector | None = None) -> NDArray:
    """Spread the numbers in slices[-1], none above `bound`, over all the slices, in place.

    The first slice takes the leading 20 bits, the second the next 20, and the last keeps what is
    left. An ordinary matrix product of two 20-bit slices makes no rounding error at all.
    """
    rest = slices[-1]
    for k, piece in enumerate(slices[:-1], start=1):
        # Adding a huge number and taking it away again rounds off the bits below its last one.
        huge = 1.5 * 2.0 ** (52 - k * BITS) * bound
        np.add(rest, huge, out=piece)
        piece -= huge
        rest -= piece
        if k == 2 and low is not None:  # by now there is room for the low part of a pair
            rest += low
    return slices


def cut_pair(high: Vector, low: Vector, count: int) -> NDArray:
    """The pair (high, low) as `count` slices."""
    slices = np.empty((count, len(high)))
    slices[-1] = high
    return cut(slices, 2.0 ** np.frexp(abs(high).max())[1], low)
