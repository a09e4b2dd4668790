"""Any number of rows, reduced to one small triangle that has the same least-squares answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg.lapack import dtpqrt

from helpers._arrays import Matrix, Vector
from helpers.regression.numerics.blocks import RUN, Rows


@dataclass(frozen=True)
class Triangle:
    """An upper triangular R with RᵀR = AᵀA, where A is [X y] minus `shift`, weighted."""

    R: Matrix
    shift: Vector
    n_rows: int
    intercept: bool

    def shifted_to(self, shift: Vector) -> Matrix:
        """R for another shift. Only the first row, which belongs to the ones column, changes."""
        R = self.R.copy()
        R[0] += R[0, 0] * (self.shift - shift)
        return R

    def lengths(self) -> Vector:
        """The length of each column before it was shifted."""
        return np.hypot.reduce(self.shifted_to(np.zeros_like(self.shift)), axis=0)

    def with_columns(self, columns: list[int]) -> "Triangle":
        """The triangle of the chosen columns, where -1 stands for a new column of zeros."""
        A = np.pad(self.R, ((0, 0), (0, 1)))[:, columns]
        R = add_rows(np.zeros((len(columns), len(columns))), A)
        return replace(self, R=R, shift=np.append(self.shift, 0)[columns])


def by_cholesky(rows: Rows, edit: Callable | None = None) -> Matrix:
    """The fast way: add up AᵀA, which holds both XᵀX and Xᵀy, and factor it (lesson 06)."""

    def products(place: slice, block: Matrix) -> Matrix:
        return gram(rows.weighted(place, edit(place, block) if edit else block))

    return _factor(rows.total(products, rows.centre))


def of_a_sample(rows: Rows) -> Triangle:
    """A rough triangle. A column that is constant in the sample is taken to be like no other."""
    A = rows.sample - rows.centre
    return Triangle(_factor(A.T @ A + np.diag(~A.any(axis=0))), rows.centre, len(A), rows.intercept)


def _factor(AtA: Matrix) -> Matrix:
    if not 1e-280 < AtA.diagonal().min() <= AtA.diagonal().max() < np.inf:
        raise np.linalg.LinAlgError("The squares are too small or too large for float64.")
    try:
        return np.linalg.cholesky(AtA).T
    except np.linalg.LinAlgError:  # a tiny ridge gives a rough answer, to be improved later
        return np.linalg.cholesky(AtA + 1e-14 * np.diag(AtA.diagonal())).T


def by_qr(rows: Rows) -> Triangle:
    """The careful way: QR, which never squares the condition number (lesson 16)."""
    n, width = rows.shape
    R: Matrix = np.zeros((width, width))
    for place, block in rows.blocks(range(n), rows.centre):
        R = add_rows(R, rows.weighted(place, block))
    return Triangle(R, rows.centre, n, rows.intercept)


def merge(a: Triangle, b: Triangle) -> Triangle:
    """The triangle of two sets of rows together: stack their triangles and factor again."""
    shift = a.shift
    if a.intercept:  # move both to their common mean
        share_of_b = (b.R[0, 0] / np.hypot(a.R[0, 0], b.R[0, 0])) ** 2
        mean_a, mean_b = (t.shift[1:] + t.R[0, 1:] / t.R[0, 0] for t in (a, b))
        shift = np.append(0, mean_a + share_of_b * (mean_b - mean_a))
    R = add_rows(a.shifted_to(shift), b.shifted_to(shift))
    return Triangle(R, shift, a.n_rows + b.n_rows, a.intercept)


def gram(A: Matrix) -> Matrix:
    """AᵀA. Python's other threads would wait while `@` made so small a result, but not `dot`."""
    n, width = A.shape
    if width > 7 or n % RUN:
        return np.dot(A.T, A)
    runs = A.T.reshape(width, -1, RUN)  # with so few columns, plain dot products are quicker
    return np.vecdot(runs[:, None], runs).sum(axis=2)


def add_rows(R: Matrix, A: Matrix) -> Matrix:
    """The R in the QR factorisation of the triangle R with A stacked beneath it. A is used up."""
    # LAPACK has a routine for just this, several times faster than np.linalg.qr on a thin matrix.
    panel = min(len(R), 8 if len(R) < 64 else 32)
    return dtpqrt(0, panel, R, A, overwrite_b=True)[0]
