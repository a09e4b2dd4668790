"""The normal equations without their loss of digits.

Forming XᵀX loses digits when one column is nearly a combination of others (lesson 15). So that
column is first swapped for what they leave unexplained, as in Gram-Schmidt (lesson 16). A rough
idea of the combination is enough, and a small sample of the rows gives one.
"""

from itertools import compress

import numpy as np
from numpy.linalg import norm
from numpy.typing import NDArray
from scipy.linalg.lapack import dtrtri

from helpers._arrays import Matrix, Vector
from helpers.regression.numerics.blocks import Rows
from helpers.regression.numerics.exact import careful_product
from helpers.regression.numerics.triangle import Triangle, by_cholesky, of_a_sample

LARGE = 500  # a term this many times the size of its sum is added with extra digits


class Pass:
    """One pass over the rows, swapping each column of which under `share` is unexplained."""

    def __init__(self, rows: Rows, share: float, guide: Triangle | None = None) -> None:
        if guide is None and rows.shape[0] > 4 * len(rows.sample):  # or it would not repay its cost
            guide = of_a_sample(rows)
        swap = None
        if guide and (chosen := abs(guide.R.diagonal()) < share * norm(guide.R, axis=0)).any():
            swap = Swap(rows, guide, np.append(chosen[:-1], True))  # the residuals stand in for y
        swapped = by_cholesky(rows, swap)
        R, inverse = swapped @ dtrtri(swap.recipe)[0] if swap else swapped, dtrtri(swapped)[0]
        old, new = norm(R, axis=0), norm(swapped, axis=0)  # the columns' lengths
        self.triangle = Triangle(R, rows.centre, rows.shape[0], rows.intercept)
        self.inverse = swap.recipe @ inverse if swap else inverse
        self.growth = new[:, None] * inverse  # what magnifies the rounding in the sums
        self.lost = swap.errors(old) / new if swap else 0 * new  # each column's relative error
        self.swelling = (new / old).max()  # large if the guide missed an outlier
        self.largest_term = abs(swap.recipe * old[:, None] / old).max() if swap else 1.0


class Swap:
    """Turns a block into block @ `recipe`, which changes only the `chosen` columns."""

    def __init__(self, rows: Rows, guide: Triangle, chosen: NDArray) -> None:
        inverse = dtrtri(guide.R)[0]
        self.recipe = np.where(chosen, inverse / inverse.diagonal(), np.eye(len(inverse)))
        # Shifting rounds, so large terms come from the columns as given, and the ones column makes
        # up for the shift.
        large = norm(guide.R, axis=0) * abs(inverse[:, chosen]).max(axis=1) > LARGE
        large[0] |= rows.intercept and large.any()
        self.rows, self.chosen, self.block_errors = rows, chosen, [0.0]
        units = np.ldexp(1.0, np.frexp(guide.lengths()[large])[1])
        self.columns, self.units = [*compress(rows.columns, large)], units[:, None]
        terms = self.recipe.T[chosen]
        self.small, self.large = terms * ~large, terms[:, large] * units
        if rows.intercept and large.any():
            centre = np.append(1, rows.centre[large][1:]) / units
            self.large[:, 0] -= self.large[:, 1:] @ centre[1:] * units[0]
            self.recipe[0, chosen] = careful_product(self.large, centre[:, None])[0][:, 0]

    def __call__(self, place: slice, block: Matrix) -> Matrix:
        new = self.small @ block.T
        if self.columns:
            given = np.array([column[place] for column in self.columns], float) / self.units
            rest, error = careful_product(self.large, given)
            new += rest
            self.block_errors.append(error)
        block.T[self.chosen] = new
        return block

    def errors(self, lengths: Vector) -> Vector:
        """The length of the rounding error in each new column, given the old columns' lengths."""
        weight = self.rows.shape[0] if self.rows.weights is None else self.rows.weights.sum()
        errors = np.zeros(len(lengths))
        errors[self.chosen] = 2.0**-52 * norm(self.small * lengths, axis=1)
        errors[self.chosen] += max(self.block_errors) * weight**0.5 * norm(self.large, axis=1)
        return errors
