"""Choosing how to solve: the fastest way that is accurate enough."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.linalg import LinAlgError, norm

from helpers._arrays import Matrix
from helpers.regression.numerics.blocks import Rows
from helpers.regression.numerics.refinement import SWAMPED, refine
from helpers.regression.numerics.solution import Solution, solve
from helpers.regression.numerics.swaps import Pass
from helpers.regression.numerics.triangle import Triangle, by_qr

SMALL = 2000  # with no more entries in X than this, every digit comes cheaply
THETA_TOLERANCE = 1e-9
VARIANCE_TOLERANCE = 1e-7
# The relative error that rounding may build up in a long sum. It is far above float64's 1e-16
# because repeated rows round the same way every time, so their errors do not cancel.
SUM_ROUNDING = 1e-13


def least_squares(rows: Rows) -> Solution:
    """Try the normal equations, and then QR with refinement."""
    n, width = rows.shape
    small = n * (width - 1) <= SMALL
    solution = None
    with suppress(LinAlgError):  # whatever stops Cholesky, QR will solve or explain
        solution = None if small else by_normal_equations(rows)
    tolerance = 1e-20 if small else THETA_TOLERANCE / 100
    solution = solution or refine(rows, solve(by_qr(rows)), tolerance)
    if rows.weights is not None and n >= width and solution.residual_length < 1e-23 * solution.size:
        # Is the fit exact, or do a few heavy rows drown the residuals of all the others?
        unweighted = least_squares(replace(rows, weights=None))
        if unweighted.residual_length > 1e-15 * unweighted.size:
            raise ValueError(SWAMPED)
    return solution


def by_normal_equations(rows: Rows) -> Solution:
    """One pass, guided by a sample. If that is too rough, it guides another, which swaps more."""
    guide = None
    for share in (0.01, 1):
        found = Pass(rows, share, guide)
        guide, growth, rounding = found.triangle, found.growth, SUM_ROUNDING + found.lost
        error_in_x = rounding[:-1].max() * norm(growth[:-1, :-1]) ** 2
        if error_in_x <= VARIANCE_TOLERANCE and found.swelling <= 100:
            solution = solve(found.triangle, found.inverse)
            if is_accurate(solution, growth, rounding.max()):
                return solution
            if share == 1 or not is_accurate(solution, np.eye(len(growth)), rounding.max()):
                return refine(rows, solution, THETA_TOLERANCE / 100)  # swapping can do no more
    raise LinAlgError("Even the second pass was too rough.")


def is_accurate(solution: Solution, growth: Matrix, rounding: float) -> bool:
    """Whether forming XᵀX, which squares the condition number, has left enough (lesson 15)."""
    terms = norm(growth[:, -1]) * solution.residual_length  # what cancels to leave r
    theta_error = rounding * norm(solution.T @ growth[:-1, :-1].T) * terms / solution.size
    return theta_error <= THETA_TOLERANCE and rounding * norm(growth) ** 2 <= VARIANCE_TOLERANCE


def triangle_in_one_look(rows: Rows) -> Triangle:
    """Cholesky's triangle if squaring costs no more digits than QR may lose, or else QR's."""
    with suppress(LinAlgError):
        if np.prod(rows.shape) > SMALL:
            found = Pass(rows, share=0.2)
            unswapped = norm(found.triangle.R, axis=0)[:, None] * found.inverse
            ours, theirs = (norm(growth, axis=0).max() for growth in (found.growth, unswapped))
            # Terms that cancel in this chunk may not in the whole, where their rounding would show.
            is_sound = ours <= 100 and found.largest_term <= 2
            if is_sound and ours * (ours + 1e16 * found.lost.max()) <= 20 * theirs:
                return found.triangle
    return by_qr(rows)
