"""Robust standard errors, which let every row have a noise level of its own (lesson 12)."""

import numpy as np

from helpers._arrays import Matrix
from helpers.regression.numerics.blocks import Rows
from helpers.regression.numerics.solution import Solution
from helpers.regression.numerics.triangle import gram


def robust_noise(rows: Rows, solution: Solution) -> tuple[Matrix, int]:
    """The HC3 covariance of Qᵀy, as a multiple of s², and the number of rows of leverage 1.

    Each row's noise is estimated by its leave-one-out residual, r / (1 - h). A row of leverage 1
    has none, so it is given s, the residual standard deviation, instead.
    """
    if not solution.noise > 0:
        return np.eye(len(solution.theta)), 0
    to_q = np.pad(solution.T_shifted.T, ((0, 0), (0, 1)))
    to_r = np.append(-solution.theta_shifted, 1) / solution.noise
    recipe = np.vstack([to_q, to_r]) / solution.units
    # The error in a leverage. Cholesky's answer is kept only while its squaring stays under 1e6.
    kappa = solution.condition_number
    rounding = max(1e-13 * min(kappa**2, 1e6), 1e-14 * kappa)
    n_alone = []

    def products(place: slice, block: Matrix) -> Matrix:
        both = recipe @ rows.weighted(place, block).T
        Qt, r = both[:-1], both[-1]
        room = 1 - np.einsum("ji,ji->i", Qt, Qt)
        n_alone.append(int(np.sum(room <= rounding)))
        Qt *= np.where(room <= rounding, 1, r / room)
        return gram(Qt.T)

    return rows.total(products, solution.triangle.shift), sum(n_alone)
