import csv

import numpy as np
import pytest
import sympy

from helpers import datasets


def test_simple_regression():
    data = datasets.simple_regression()
    assert data.shape == (100, 2)
    assert data.iloc[0].tolist() == [4.373518, 89.996377]
    slope, intercept = np.polyfit(data["x"], data["y"], 1)
    assert slope == pytest.approx(20, abs=0.5)
    assert intercept == pytest.approx(3, abs=2)


def test_ames():
    ames = datasets.ames()
    assert len(ames) == 2930
    assert ames.notna().all(axis=None)
    assert ames["area"].equals(
        ames[["first_floor", "second_floor", "low_quality_area"]].sum(axis=1)
    )
    X = ames.assign(ones=1)[["ones", "area", "bedrooms"]]
    theta = np.linalg.lstsq(X, ames["price"])[0]
    np.testing.assert_allclose(theta, [59496.236, 136.361, -29149.110], atol=5e-4, rtol=0)


@pytest.mark.parametrize("name", datasets.NIST_NAMES)
def test_an_exact_solve_of_the_decimals_gives_the_certified_coefficients(name):
    problem = datasets.nist(name)
    with datasets.path(name).open(encoding="utf-8") as file:
        rows = [[sympy.Rational(text) for text in row] for row in list(csv.reader(file))[1:]]
    powers = range(1 - problem.intercept, problem.features.shape[1] + 1)
    X = sympy.Matrix([[1, *x] if len(x) > 1 else [x[0] ** k for k in powers] for _, *x in rows])
    exact = (X.T * X).LUsolve(X.T * sympy.Matrix([row[0] for row in rows]))
    np.testing.assert_allclose(
        np.array(exact, dtype=float).ravel(), problem.coefficients, rtol=1e-14
    )
    np.testing.assert_allclose(problem.X, np.array(X, dtype=float), rtol=1e-14)


@pytest.mark.parametrize(("load", "choice"), [(datasets.path, "ames"), (datasets.nist, "Longley")])
def test_an_unknown_name_lists_the_choices(load, choice):
    with pytest.raises(ValueError, match=f"called 'boston'.*{choice}"):
        load("boston")
