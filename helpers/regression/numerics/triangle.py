"""Any number of rows, reduced to one small triangle that has the same least-squares answer."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg.lapack import dgeqrt

from helpers._arrays import Matrix, Vector
from helpers.regression.numerics.rows import Rows


@dataclass(frozen=True)
class Triangle:
    """An upper triangular R with RᵀR = AᵀA, where A is [X y] minus `shift`, weighted."""

    R: Matrix
    shift: Vector
    n_rows: int
    intercept: bool

    @property
    def means(self) -> Vector:
        """The weighted mean of each column, but 0 for the ones column."""
        return np.append(0, self.shift[1:] + self.R[0, 1:] / self.R[0, 0])

    def shifted_to(self, shift: Vector) -> Matrix:
        """R for another shift. Only the first row, which belongs to the ones column, changes."""
        R = self.R.copy()
        R[0] += R[0, 0] * (self.shift - shift)
        return R

    def with_columns(self, columns: list[int]) -> "Triangle":
        """The triangle of the chosen columns, where -1 stands for a new column of zeros."""
        A = np.pad(self.R, ((0, len(columns)), (0, 1)))[:, columns]
        return replace(self, R=r_factor(A), shift=np.append(self.shift, 0)[columns])


def by_cholesky(rows: Rows) -> Triangle:
    """The fast way: add up AᵀA, which holds both XᵀX and Xᵀy, and factor it (lesson 06)."""
    shift = rows.centre()
    AtA = np.zeros((len(shift), len(shift)))
    for A in rows.weighted_blocks(shift):
        AtA += A.T @ A
    if np.diag(AtA).min() < 1e-280:
        raise np.linalg.LinAlgError("The squares are too small for float64.")
    return Triangle(np.linalg.cholesky(AtA).T, shift, rows.shape[0], rows.intercept)


def by_qr(rows: Rows) -> Triangle:
    """The careful way: QR, which never squares the condition number (lesson 11)."""
    shift = rows.centre()
    R = np.zeros((len(shift), len(shift)))
    for A in rows.weighted_blocks(shift):
        R = r_factor(R, A)
    return Triangle(R, shift, rows.shape[0], rows.intercept)


def merge(a: Triangle, b: Triangle) -> Triangle:
    """The triangle of two sets of rows together: stack their triangles and factor again."""
    shift = a.shift
    if a.intercept:  # move both to their common mean
        share_of_b = (b.R[0, 0] / np.hypot(a.R[0, 0], b.R[0, 0])) ** 2
        shift = a.means + share_of_b * (b.means - a.means)
    R = r_factor(a.shifted_to(shift), b.shifted_to(shift))
    return Triangle(R, shift, a.n_rows + b.n_rows, a.intercept)


def r_factor(*pieces: Matrix) -> Matrix:
    """The R in the QR factorisation of matrices stacked one above another."""
    width = pieces[0].shape[1]
    A = np.concatenate(pieces, out=np.empty((sum(map(len, pieces)), width), order="F"))
    # On a tall, thin matrix this LAPACK routine is much faster than the one np.linalg.qr calls.
    factored, _, _ = dgeqrt(min(width, 32), A, overwrite_a=True)
    return np.triu(factored[:width])
