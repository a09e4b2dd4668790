"""Sums and products that lose little or nothing to rounding.

A pair (high, low) stands for the sum of its two floats, and so carries about 32 digits.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers._arrays import Matrix, Vector

# Two 20-bit numbers have a 40-bit product, and 2¹³ of those add up within float64's 53 bits.
BITS = 20
MAX_TERMS = 2**13
SPLITTER = 2**27 + 1  # makes rounding leave a number's leading 26 bits


def two_sum(a: Vector, b: Vector) -> tuple[Vector, Vector]:
    """a + b as rounded, and what the rounding lost (Knuth)."""
    total = a + b
    b_kept = total - a
    return total, (a - (total - b_kept)) + (b - b_kept)


def two_product(a: Vector, b: Vector) -> tuple[Vector, Vector]:
    """a * b as rounded, and what the rounding lost (Dekker)."""
    a1, b1 = (SPLITTER * v - (SPLITTER * v - v) for v in (a, b))
    a2, b2, product = a - a1, b - b1, a * b
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def cut(a: NDArray, count: int, low: Any = 0, bits: int = BITS, axis: int | None = None) -> list:
    """Slices that add up to a + `low`: the leading bits, the next bits, and last `a`, used up.

    An ordinary matrix product of two 20-bit slices makes no rounding error at all.
    """
    slices, power = [], np.frexp(np.maximum(a.max(axis), -a.min(axis)))[1]
    for k in range(1, count):
        # Adding a huge number and taking it away again rounds off the bits below its last one.
        huge = np.ldexp(1.5, power + 52 - k * bits)
        slices.append(a + huge)
        slices[-1] -= huge
        a -= slices[-1]
        if k == 2:  # by now there is room for the low part of a pair
            a += low
    return [*slices, a]


def careful_product(A: Matrix, B: Matrix) -> tuple[Matrix, float]:
    """AB with about seven more digits, and the error in an entry per unit of A. B is used up."""
    bits = (53 - len(B).bit_length()) // 2
    (A1, A2), (B1, B2) = cut(A.T.copy(), 2, bits=bits, axis=0), cut(B, 2, bits=bits)
    # The first product is exact, and the others are so small that their rounding hardly matters.
    product = A1.T @ B1 + (A2.T @ B1 + A @ B2)
    return product, 2.0**-52 * len(B) ** 0.5 * float(max(B2.max(), -B2.min()))
