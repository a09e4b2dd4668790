"""What Part I says in words, or of outputs that differ from one processor to another."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from helpers import datasets, solvers

AREA, BEDROOMS, PRICE = datasets.five_houses().to_numpy(dtype=float).T


def test_01_the_mistyped_price_flattens_the_line():
    assert abs(np.polyfit(AREA, [*PRICE[:4], 250], 1)[0]) < np.polyfit(AREA, PRICE, 1)[0] / 8


def test_05_two_intercepts_leave_the_ones_a_coefficient_of_zero():
    model = LinearRegression().fit(np.column_stack([np.ones(5), AREA]), PRICE)
    assert model.coef_[0] == pytest.approx(0, abs=1e-12)


def test_06_each_diagonal_entry_of_the_triangle_is_a_residuals_length():
    X = np.random.default_rng(0).normal(size=(9, 5))
    lengths = [np.sqrt(np.linalg.lstsq(X[:, :j], X[:, j])[1][0]) for j in range(1, 5)]
    assert np.diag(np.linalg.cholesky(X.T @ X))[1:] == pytest.approx(lengths)


def test_06_solve_beats_the_inverse_in_the_fitted_values_only():
    def errors(method, seed):
        rng = np.random.default_rng(seed)
        survey, planted = rng.normal(size=30), rng.normal(size=3)
        X = np.column_stack([np.ones(30), survey, survey + 1e-6 * rng.normal(size=30)])
        miss = method(X, X @ planted) - planted
        return np.abs(miss).max(), np.abs(X @ miss).max()

    inverse, solve, lstsq = (
        np.median([errors(method, seed) for seed in range(40)], axis=0)
        for method in (solvers.inverse, solvers.solve, lambda X, y: np.linalg.lstsq(X, y)[0])
    )
    assert 0.1 < inverse[0] / solve[0] < 10
    assert solve[0] > 1000 * lstsq[0]
    assert inverse[1] > 1000 * solve[1]


def test_07_whole_square_metres_fit_exactly():
    metres = [round(int(area) * Fraction("0.09290304")) for area in AREA]
    X = np.column_stack([np.ones(5), AREA, BEDROOMS, metres])
    assert np.linalg.matrix_rank(X) == np.linalg.matrix_rank(np.column_stack([X, PRICE])) == 4


def test_06_the_errors_of_solve_cancel_far_better_than_those_of_the_inverse():
    survey, other = np.random.default_rng(6).normal(size=(2, 30))
    twins = np.column_stack([np.ones(30), survey, survey + 1e-6 * other])
    planted = np.random.default_rng(0).normal(size=(40, 3))

    def typical(method):
        _, a, b = np.transpose([method(twins, twins @ t) - t for t in planted])
        return np.median(np.abs([a, a + b]), axis=1)

    (one, both), (_, both_by_inverse) = typical(solvers.solve), typical(solvers.inverse)
    assert both < 1e-4 * one
    assert both_by_inverse > 100 * both
