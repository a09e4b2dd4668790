"""Iterative refinement: measure what is left of Xᵀr = 0 with extra digits, and correct for it."""

import math
from dataclasses import replace

import numpy as np
from numpy.linalg import norm

from helpers._arrays import Matrix, Vector
from helpers.regression.numerics.blocks import Rows
from helpers.regression.numerics.exact import MAX_TERMS, cut, two_product, two_sum
from helpers.regression.numerics.solution import ROUNDING, Solution

MAX_STEPS = 60  # one or two are usual
RESOLUTION = 1e-26  # residuals this small, beside the terms of Xθ, cannot be told from zero
SLICES = 4
SWAMPED = "Rounding error swamps the residuals. Even out any weights, and centre the columns."

# The product of slices i and j is on level i + j, and one level adds up without rounding. The last
# level takes everything smaller too, where rounding no longer matters.
_LEVELS = np.minimum(np.add.outer(range(SLICES), range(SLICES)), SLICES - 1)
_ON_LEVEL = np.equal.outer(range(SLICES), _LEVELS).astype(float)


def refine(rows: Rows, solution: Solution, tolerance: float) -> Solution:
    """Fit the residuals and add that fit to θ, until the error left is under `tolerance`."""
    T, theta, low = solution.T, solution.theta, np.zeros_like(solution.theta)
    slack = ROUNDING * norm(T)  # the share of the error that one step may leave behind
    for _ in range(MAX_STEPS):
        Xtr, loss = measure(rows, solution.units, theta, low)
        step = T.T @ Xtr
        theta, low = two_sum(theta, low + T @ step)
        moved, size = float(norm(step)), replace(solution, theta=theta).size
        loss = max(loss - moved**2, 0)  # Pythagoras gives the loss after the step
        settled = norm(T) * slack * moved <= tolerance * size
        if (settled and slack * moved**2 <= 1e-10 * loss) or moved <= RESOLUTION * size:
            break
    else:  # the steps have stopped shrinking, which matters only if they are still large
        if not (norm(T) * moved <= 1e-10 * size and moved**2 <= 1e-8 * loss):
            raise ValueError(SWAMPED)

    if math.sqrt(loss) <= RESOLUTION * size:  # an exact fit
        loss = 0.0
        theta[abs(theta) <= RESOLUTION * size * norm(T, axis=1) / 100] = 0
    return replace(solution, theta=theta, residual_length=math.sqrt(loss))


def measure(rows: Rows, units: Vector, theta: Vector, low: Vector) -> tuple[Vector, float]:
    """Xᵀr and the loss rᵀr, both weighted, for the coefficients `theta` + `low`."""
    recipe = np.array(cut(np.append(-theta, 1), SLICES, np.append(-low, 0)))  # r = [X y] @ recipe
    recipe_by_level = (_ON_LEVEL @ recipe).reshape(SLICES, -1)

    def exact_terms(place: slice, block: Matrix) -> list[tuple[Matrix, float]]:
        """Rows of unrounded numbers that add up to [X y]ᵀr, and the loss."""
        if rows.weights is not None:  # powers of two cannot round, so most of a weight goes first
            root = np.ldexp(0.5, np.frexp(np.sqrt(rows.weights[place]))[1])
            block *= root[:, None]
        A = np.concatenate(cut(block.T, SLICES))
        levels = recipe_by_level @ A
        r, r_low = two_sum(levels[0], levels[1])
        r, lost = two_sum(r, levels[2])
        wr, wr_low = r, r_low = two_sum(r, r_low + lost + levels[3])
        if rows.weights is not None:
            weights = rows.weights[place] / root / root
            wr, lost = two_product(weights, r)
            wr_low = lost + weights * r_low
        loss = float(wr @ r)  # before `cut` uses up wr
        return [(np.dot(cut(wr, 6, wr_low)[:-1], A.T), loss)]

    # The slices take four times the room of a block, and only so many terms add up exactly.
    short = replace(rows, longest=min(max(2**15 // len(units), 1024), MAX_TERMS))
    terms, losses = zip(*short.total(exact_terms, 1 / units, np.multiply), strict=True)
    by_column = np.concatenate(terms).reshape(-1, len(units)).T[:-1]
    return np.array([math.fsum(column.tolist()) for column in by_column]), sum(losses)
