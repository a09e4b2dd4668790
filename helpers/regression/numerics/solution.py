"""The coefficients, and how far to trust them, read from a triangle."""

from dataclasses import dataclass

import numpy as np
from numpy.linalg import LinAlgError, norm

from helpers._arrays import Matrix, Vector
from helpers.regression.numerics.triangle import Triangle

MAX_CONDITION = 1e11
ROUNDING = 1e-15  # a column explained to within this share of its length differs only by rounding


class OutOfRange(LinAlgError):
    """Some number is missing, infinite, or too close to the limits of float64."""


@dataclass
class RedundantColumn(LinAlgError):
    """Column number `column` is a combination of `partners`: to rounding, or else very nearly."""

    column: int
    partners: list[int]
    to_rounding: bool


@dataclass(frozen=True)
class Solution:
    """A solved problem, with each column of [X y] measured in a unit of about its own length.

    The units are powers of two, so converting is exact, and no square can overflow.
    """

    triangle: Triangle
    units: Vector
    R: Matrix  # the triangle's, in those units
    lengths: Vector  # of the unshifted columns; between 1/2 and 1
    theta: Vector
    residual_length: float
    T: Matrix  # the inverse of R, so XT = Q and TTᵀ is the inverse of XᵀX
    T_shifted: Matrix  # the same for the shifted X
    condition_number: float

    @property
    def noise(self) -> float:
        """The residual standard deviation, or NaN if no rows are left over to measure it."""
        spare = self.triangle.n_rows - len(self.theta)
        return self.residual_length / spare**0.5 if spare else np.nan

    @property
    def size(self) -> float:
        """What an error in the coefficients is measured against: max(|Dθ|, |y|)."""
        return float(max(norm(self.lengths[:-1] * self.theta), self.lengths[-1]))

    @property
    def theta_shifted(self) -> Vector:
        """The coefficients for the shifted columns, which differ only in the intercept."""
        R, theta = self.R, self.theta.copy()
        if self.triangle.intercept:
            theta[0] = (R[0, -1] - R[0, 1:-1] @ theta[1:]) / R[0, 0]
        return theta

    def in_original_units(self, coefficients: Vector) -> Vector:
        powers = np.frexp(self.units)[1]
        return np.ldexp(coefficients, powers[-1] - powers[:-1])


def solve(triangle: Triangle, inverse: Matrix | None = None) -> Solution:
    """Solve Rθ = Qᵀy, whose right-hand side is the triangle's last column.

    If the triangle's `inverse` is known, its last column holds the answer.
    """
    lengths = triangle.lengths()
    if not ((lengths == 0) | ((lengths > 1e-290) & (lengths < 1e300))).all():
        raise OutOfRange
    lengths, powers = np.frexp(lengths)
    units = np.ldexp(1.0, powers)
    scaled = triangle.R / units
    R, Qty, unexplained = scaled[:-1, :-1], scaled[:-1, -1], abs(scaled[-1, -1])
    # A zero on the diagonal would stop the solve before we could say which column is to blame.
    np.fill_diagonal(R, np.where(abs(R.diagonal()) < 1e-30, 1e-30, R.diagonal()))

    if inverse is None:
        both = np.linalg.solve(R, np.column_stack([np.eye(len(R)), Qty]))
    else:
        both = units[:-1, None] * inverse[:-1]
        both[:, -1] *= -scaled[-1, -1]
    condition = condition_number(R, triangle.intercept)
    T_shifted = both[:, :-1].copy()
    shift = triangle.shift / units * units[0] if triangle.intercept else triangle.shift
    both[0] -= shift[:-1] @ both  # undo the shift, which moves only the intercept
    both[0, -1] += shift[-1]
    T, theta = both[:, :-1], both[:, -1]

    if not (condition <= MAX_CONDITION and norm(T, axis=0).max() * ROUNDING <= 1):
        raise _first_redundant_column(R, T, triangle.intercept)
    return Solution(triangle, units, scaled, lengths, theta, unexplained, T, T_shifted, condition)


def condition_number(R: Matrix, intercept: bool = False) -> float:
    """The condition number once the columns are scaled to length 1, and centred if `intercept`."""
    centred = R[1:, 1:] if intercept else R
    return float(np.linalg.cond(centred / norm(centred, axis=0))) if centred.size else 1.0


def _first_redundant_column(R: Matrix, T: Matrix, intercept: bool) -> RedundantColumn:
    # Column j of T is the recipe that cancels as much of column j of X as the earlier columns can.
    # The less is left over, the larger the recipe's entries (lesson 17).
    growth = norm(T, axis=0) * ROUNDING
    for j in range(len(R)):
        if growth[j] > 1 or condition_number(R[: j + 1, : j + 1], intercept) > MAX_CONDITION:
            break
    # How many times more would be left over without each of the earlier columns.
    need = abs(T[:j, j]) / norm(T[:j, :j], axis=1)
    noise = min(10 * max(1, growth[j]), need.max(initial=0) / 4)
    return RedundantColumn(j, np.flatnonzero(need > noise).tolist(), bool(growth[j] > 0.01))
