import subprocess
import sys
from fractions import Fraction as F

import numpy as np
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from helpers import datasets, solvers

METHODS = [solvers.inverse, solvers.solve, solvers.cholesky, solvers.qr, solvers.svd]
every_method = pytest.mark.parametrize("method", METHODS)


@every_method
@pytest.mark.parametrize(
    ("names", "exact"),
    [
        (["area", "bedrooms"], [F(-10350, 247), F(59, 247), F(150, 247)]),
        (["area"], [F(-2040, 49), F(47, 196)]),
        (["bedrooms"], [F(-150, 7), F(900, 7)]),
    ],
)
def test_five_houses(method, names, exact):
    houses = datasets.five_houses().assign(ones=1)
    theta = method(houses[["ones", *names]], houses["price"])
    np.testing.assert_allclose(theta, np.array(exact, dtype=float), rtol=1e-10)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(st.tuples(*[st.integers(-20, 20)] * 3), min_size=4, max_size=10, unique=True))
def test_every_method_matches_rational_arithmetic(rows):
    X, y = sympy.Matrix([[1, a, b] for a, b, _ in rows]), sympy.Matrix([c for *_, c in rows])
    assume(X.rank() == 3)
    exact = np.array((X.T * X).solve(X.T * y), dtype=float).ravel()
    for method in METHODS:
        np.testing.assert_allclose(method(X.tolist(), list(y)), exact, rtol=1e-7, atol=1e-7)


@every_method
def test_integers_do_not_overflow(method):
    X = np.array([[1, 20000], [1, 30000], [1, 40000]], dtype=np.int32)
    np.testing.assert_allclose(method(X, np.int32([300, 400, 500])), [100, 0.01])


@every_method
def test_booleans_are_counted(method):
    X = np.array(list("aabbb"))[:, None] == ["a", "b"]
    np.testing.assert_allclose(method(X, [300, 450, 250, 400, 550]), [375, 400])


@every_method
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (np.ones((3, 1)), [1, 2], r"3 rows, so y needs shape \(3,\), not \(2,\)"),
        (np.ones((2, 1)), [[1], [2]], r"not \(2, 1\)"),
        ([1, 2], [1, 2], "needs rows and columns"),
        (np.ones((2, 1)), [1, np.nan], "y has a missing or infinite value in row 1"),
        ([[np.inf], [1]], [1, 2], "X has a missing or infinite value in row 0"),
    ],
)
def test_bad_input_is_named(method, X, y, message):
    with pytest.raises(ValueError, match=message):
        method(X, y)


def test_svd_gives_the_shortest_of_tied_answers():
    np.testing.assert_allclose(
        solvers.svd([[1, 1, 0], [1, 0, 1]], [200, 400]), [200, 0, 200], atol=1e-9
    )


def test_the_solvers_load_no_heavy_library():
    code = "import sys; from helpers import solvers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "helpers.solvers" in loaded
    assert not {"matplotlib", "plotly", "sklearn", "pandas"} & set(loaded)
