"""`fit` against certified values and rational arithmetic."""

import math
import multiprocessing
import sys
import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from rational_reference import awkward_problem, solve_exactly
from threadpoolctl import threadpool_info, threadpool_limits

from helpers import datasets, fit
from helpers.regression.numerics import blocks, exact, methods, refinement

seeded = settings(derandomize=True, database=None, deadline=None)
PLAIN = {"closeness": 0, "offset": 1, "units": 3, "noise": 0, "spread": 0, "layout": "plain"}


def digits(found, right):
    return -math.log10(max(np.max(abs(np.asarray(found, float) / right - 1)), 1e-15))


def problem(n, p, **changes):
    return awkward_problem(1, n, p, **PLAIN | {"intercept": True} | changes)


@pytest.mark.parametrize("name", datasets.NIST_NAMES)
def test_nist_is_within_a_digit_of_the_exact_solve(name):
    nist = datasets.nist(name)
    model = fit(nist.features, nist.y, intercept=nist.intercept)
    best = solve_exactly(nist.features, nist.y, intercept=nist.intercept).theta
    assert digits(model.coefficients, nist.coefficients) >= digits(best, nist.coefficients) - 1
    assert model.r_squared == pytest.approx(nist.r_squared, rel=1e-8)
    if nist.residual_std:
        assert digits(model.standard_errors, nist.standard_errors) >= (6 if name == "Filip" else 7)
    else:
        assert model.residual_std < 1e-14


def lowest_singular_value(A):
    return np.linalg.svd(A / np.maximum(np.linalg.norm(A, axis=0), 1e-300), compute_uv=False)[-1]


def check_promise(X, y, weights, intercept):
    try:
        model = fit(X, y, intercept=intercept, weights=weights)
    except ValueError as error:  # allowed only if the columns really are close to redundant
        assert "(lesson" in str(error)
        A = np.column_stack(
            [np.ones((len(y), int(intercept))), X / np.maximum(abs(X).max(0), 1e-300)]
        )
        assert lowest_singular_value(A if weights is None else A * weights[:, None] ** 0.5) < 1e-10
        assume(False)
    right = solve_exactly(X, y, intercept=intercept, weights=weights)
    assert right.error(model.coefficients) <= 1e-9
    if right.loss > right.squared_lengths[-1] / 10**36:
        tolerance = max(1e-7, 1e-15 * model.condition_number)
        np.testing.assert_allclose(model.standard_errors, right.standard_errors, rtol=tolerance)


@settings(seeded, max_examples=200)
@given(
    seed=st.integers(0, 10**6),
    n=st.sampled_from([6, 15, 60, 1200]),
    p=st.integers(1, 4),
    options=st.fixed_dictionaries(
        {
            "closeness": st.integers(0, 11),
            "offset": st.sampled_from([0, 1, 3, 6, 9, 13]),
            "units": st.sampled_from([0, 8, 130]),
            "noise": st.integers(-16, 3),
            "spread": st.sampled_from([0, 0, 1, 8]),
            "layout": st.sampled_from(["plain", "sorted", "outlier", "twins", "dummies"]),
            "intercept": st.booleans(),
        }
    ),
)
def test_the_promise_on_awkward_problems(seed, n, p, options):
    check_promise(*awkward_problem(seed, n, p, **options), options["intercept"])


cells = st.floats(-1e12, 1e12).filter(lambda v: v == 0 or abs(v) > 1e-30)


@settings(seeded, max_examples=100)
@given(st.lists(st.tuples(cells, cells, cells), min_size=4, max_size=8), st.booleans())
def test_the_promise_on_arbitrary_floats(triples, intercept):
    table = np.array(triples)
    check_promise(table[:, :2], table[:, 2], None, intercept)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, ["Pass"]),
        ({"spread": 1}, ["Pass"]),
        ({"noise": -4}, ["Pass"]),
        ({"closeness": 9}, ["Pass"]),
        ({"closeness": 1.7, "noise": -1.7, "offset": 2}, ["Pass", "Pass"]),
        ({"closeness": 7, "spread": 2, "layout": "twins"}, ["Pass", "refine"]),
        ({"noise": -16}, ["Pass", "refine"]),
        ({"units": 200}, ["Pass", "by_qr", "refine"]),
    ],
)
def test_each_route_is_taken_when_it_should_be_and_is_right(monkeypatch, changes, expected):
    called = []

    def watch(name):
        real = getattr(methods, name)
        monkeypatch.setattr(methods, name, lambda *a, **k: called.append(name) or real(*a, **k))

    for name in ("Pass", "by_qr", "refine"):
        watch(name)
    check_promise(*problem(17_000, 2, **changes), intercept=True)
    assert called == expected


@pytest.mark.parametrize("changes", [{}, {"closeness": 8, "spread": 1}, {"noise": -16}])
def test_rows_shared_between_threads(changes, monkeypatch):
    monkeypatch.setattr(blocks, "ENTRIES_PER_THREAD", 10_000)
    with threadpool_limits(2):
        before = threadpool_info()
        check_promise(*problem(13_073, 2, **changes), intercept=True)
        assert threadpool_info() == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_forked_process_does_not_wait_for_its_parents_threads(monkeypatch):
    monkeypatch.setattr(blocks, "ENTRIES_PER_THREAD", 10_000)
    X, y, _ = problem(13_073, 2)
    with threadpool_limits(2):
        here = fit(X, y)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            there = pool.apply_async(fit, (X, y)).get(timeout=60)
    assert there.coefficients.equals(here.coefficients)


@pytest.mark.parametrize("closeness", [0, 2, 2.5, 3, 6])
def test_repeated_rows_whose_rounding_errors_pile_up(closeness):
    X, y, _ = problem(12, 3, closeness=closeness, offset=2.5, layout="outlier")
    model = fit(X.repeat(5000, axis=0), y.repeat(5000))
    assert solve_exactly(X, y).error(model.coefficients) <= 1e-9


@pytest.mark.parametrize("n", [10, 3000])
@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e200, 1e200), (1e-200, 1e-170), (1e160, 1e-100)])
def test_units_whose_squares_do_not_fit_in_float64(n, x_unit, y_unit):
    X, y, _ = problem(n, 2)
    check_promise(X * x_unit, y * y_unit, None, intercept=True)


@settings(seeded, max_examples=60)
@given(
    seed=st.integers(0, 10**6),
    options=st.fixed_dictionaries(
        {
            "closeness": st.integers(3, 9),
            "offset": st.sampled_from([0, 3]),
            "noise": st.sampled_from([0, -9]),
            "spread": st.sampled_from([0, 3]),
            "layout": st.sampled_from(["plain", "outlier", "twins"]),
        }
    ),
)
def test_swapped_columns_keep_the_promise_on_repeated_rows(seed, options):
    X, y, w = awkward_problem(seed, 12, 3, units=5, intercept=True, **options)
    right = solve_exactly(X, y, weights=w)
    A = np.column_stack([np.ones(12), X])
    assume(lowest_singular_value(A if w is None else A * w[:, None] ** 0.5) > 1e-10)
    model = fit(X.repeat(500, axis=0), y.repeat(500), weights=w if w is None else w.repeat(500))
    assert right.error(model.coefficients) <= 1e-9
    errors = right.standard_errors * np.sqrt((12 - 4) / (6000 - 4))
    tolerance = max(1e-7, 1e-14 * model.condition_number)
    np.testing.assert_allclose(model.standard_errors, errors, rtol=tolerance)


@pytest.mark.parametrize("outlier", [1e4, 1e9, 1e13])
def test_an_outlier_that_the_sample_misses(outlier):
    X, y, _ = problem(3000, 3, closeness=6)
    X[1, 0] = outlier
    check_promise(X, y, None, intercept=True)
    unexplained = float(solve_exactly(X, y).loss) / np.sum((y - y.mean()) ** 2)
    assert fit(X, y).r_squared == pytest.approx(1 - unexplained, abs=1e-10)


@pytest.mark.parametrize("n", [20, 1200])
def test_one_enormous_weight_gives_no_false_exact_fit(n):
    x, noise = np.random.default_rng(0).normal(size=(2, n))
    X, w = np.column_stack([x, x**2]), np.append(1e28, np.ones(n - 1))
    check_promise(X, x + noise, w, intercept=True)
    assert fit(X, x, weights=w).residual_std == 0
    with pytest.raises(ValueError, match="swamps the residuals"):
        fit(X, 1e6 + x + 1e-8 * noise, weights=w)
    with pytest.raises(ValueError, match="even out the weights"):
        fit(X, x + noise, weights=w**2)


def test_refinement_that_cannot_settle_is_refused_in_words(monkeypatch):
    monkeypatch.setattr(refinement, "MAX_STEPS", 1)
    with pytest.raises(ValueError, match="swamps the residuals"):
        fit(*problem(20, 3, closeness=10, layout="twins")[:2])


@settings(seeded, max_examples=20)
@given(st.integers(0, 10**6), st.integers(2, 40))
def test_a_careful_product_is_within_its_own_estimate(seed, width):
    rng = np.random.default_rng(seed)
    A, b = rng.normal(size=(8, width)), rng.normal(size=(width, 1))
    A[:, -1] = -(A[:, :-1] @ b[:-1] / b[-1]).ravel()  # nearly everything cancels
    as_fractions = np.vectorize(Fraction)
    right = (as_fractions(A) @ as_fractions(b)).astype(float)
    found, error = exact.careful_product(b.T, A.T.copy())
    assert abs(found.T - right).max() <= error * np.linalg.norm(b)
    assert error < 1e-21 * np.linalg.norm(A)


def test_years_and_their_squares():
    year = np.arange(2015, 2025)
    model = fit(np.column_stack([year, year**2]), (year - 2020) ** 2 + 100)
    assert model.coefficients.tolist() == [4080500, -4040, 1]
    assert model.residual_std == 0


def test_unix_times_a_minute_apart():
    minutes = np.arange(5000)
    model = fit(1_700_000_000 + 60 * minutes, 3 + 15 * minutes)
    assert model.coefficients.tolist() == [3 - 1_700_000_000 / 4, 1 / 4]
    assert model.predict([1_700_000_060])[0] == pytest.approx(18, rel=1e-12)


@pytest.mark.parametrize("closeness", [0, 8])
@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame, lambda X: X.astype(np.float32)])
def test_a_large_fit_takes_under_half_the_memory_of_x(form, closeness):
    X, y, _ = problem(100_000, 10, closeness=closeness)
    features = form(X)
    tracemalloc.start()
    fit(features, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 2


@seeded
@given(cells, cells)
def test_pairs_lose_nothing(a, b):
    assert sum(map(Fraction, exact.two_sum(a, b))) == Fraction(a) + Fraction(b)
    assert sum(map(Fraction, exact.two_product(a, b))) == Fraction(a) * Fraction(b)


def test_the_longest_product_of_slices_is_exact():
    a, b = np.random.default_rng(0).uniform(0.99, 1, (2, exact.MAX_TERMS))
    top_a, top_b = (exact.cut(v, 4)[0] for v in (a, b))
    right = sum(Fraction(x) * Fraction(y) for x, y in zip(top_a, top_b, strict=True))
    assert Fraction(top_a @ top_b) == right
