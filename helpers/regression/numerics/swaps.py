"""The normal equations without their loss of digits.

Forming XᵀX loses digits when one column is nearly a combination of others (lesson 15). So that
column is first swapped for what they leave unexplained, as in Gram-Schmidt (lesson 16). A rough
idea of the combination is enough, and a small sample of the rows gives one.
"""

from itertools import compress

import numpy as np
from numpy.linalg import norm
from scipy.linalg.lapack import dtrtri

from helpers._arrays import Matrix
from helpers.regression.numerics.blocks import Rows
from helpers.regression.numerics.exact import careful_product
from helpers.regression.numerics.triangle import Triangle, by_cholesky, of_a_sample

MILD = 100  # cancellation by up to this factor needs no special care


class Pass:
    """One pass over the rows, swapping each column of which under `share` is unexplained."""

    def __init__(self, rows: Rows, share: float, guide: Triangle | None = None) -> None:
        if guide is None and rows.shape[0] > 4 * len(rows.sample):  # or it would not repay its cost
            guide = of_a_sample(rows)
        recipe = None
        if guide and (chosen := abs(guide.R.diagonal()) < share * norm(guide.R, axis=0)).any():
            chosen[-1] = True  # the residuals then stand in for y
            self._chosen = chosen
            recipe = self._plan(rows, guide)
        R = by_cholesky(rows, None if recipe is None else self._swap)
        lengths, self.inverse = norm(R, axis=0), dtrtri(R)[0]
        self.growth = lengths[:, None] * self.inverse  # what magnifies the rounding in the sums
        self.lost = np.zeros(len(R))  # the relative error that swapping put into each column
        self.largest_term = 1.0  # in any swap, against the column that it replaces
        if recipe is not None:
            R, self.inverse = R @ dtrtri(recipe)[0], recipe @ self.inverse
            self.largest_term = abs(recipe * (old := norm(R, axis=0))[:, None] / old).max()
            weight = rows.shape[0] if rows.weights is None else rows.weights.sum()
            in_large = max(self._errors) * weight**0.5 * norm(self._large, axis=1)
            in_small = 2.0**-52 * norm(self._small * old, axis=1)
            self.lost[chosen] = (in_large + in_small) / lengths[chosen]
        # A guide that missed an outlier can swap a column for something far longer.
        self.swelling = (lengths / norm(R, axis=0)).max()
        self.triangle = Triangle(R, rows.centre, rows.shape[0], rows.intercept)

    def _plan(self, rows: Rows, guide: Triangle) -> Matrix:
        """The matrix that makes the swaps. Its terms are sorted into small and large."""
        inverse, chosen, self._errors = dtrtri(guide.R)[0], self._chosen, [0.0]
        recipe = np.where(chosen, inverse / inverse.diagonal(), np.eye(len(inverse)))
        # Large terms cancel, so they are added with extra digits. Shifting rounds, so they come
        # from the columns as given, and the ones column makes up for the shift.
        large = norm(guide.R, axis=0) * abs(inverse[:, chosen]).max(axis=1) > 5 * MILD
        large[0] |= rows.intercept and large.any()
        self._columns = [*compress(rows.columns, large)]
        self._units = units = np.ldexp(1.0, np.frexp(guide.lengths()[large])[1])
        self._small, self._large = recipe.T[chosen] * ~large, recipe.T[chosen][:, large] * units
        if rows.intercept and large.any():
            centre = np.append(1, rows.centre[large][1:]) / units
            self._large[:, 0] -= self._large[:, 1:] @ centre[1:] * units[0]
            recipe[0, chosen] = careful_product(self._large, centre[:, None])[0][:, 0]
        return recipe

    def _swap(self, place: slice, block: Matrix) -> None:
        new = self._small @ block.T
        if self._columns:
            given = np.array([column[place] for column in self._columns], float)
            given /= self._units[:, None]
            rest, error = careful_product(self._large, given)
            new += rest
            self._errors.append(error)
        block.T[self._chosen] = new
