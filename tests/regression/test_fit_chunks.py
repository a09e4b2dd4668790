"""`fit_chunks` against rational arithmetic and against `fit`."""

import tracemalloc
from itertools import count
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rational_reference import awkward_problem, solve_exactly

from helpers import fit, fit_chunks
from helpers.regression import chunks


def in_chunks(size, *tables):
    for start in range(0, len(tables[0]), size):
        yield tuple(table[start : start + size] for table in tables if table is not None)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    size=st.sampled_from([1, 7, 40]),
    closeness=st.integers(0, 5),
    offset=st.integers(0, 6),
    spread=st.sampled_from([0, 2]),
    layout=st.sampled_from(["sorted", "twins"]),
    intercept=st.booleans(),
)
def test_the_promise_for_one_pass(size, **options):
    options["offset"] *= options["intercept"]
    X, y, w = awkward_problem(size, 40, 3, units=20, noise=0, **options)
    intercept = options["intercept"]
    model = fit_chunks(in_chunks(size, X, y, w), intercept=intercept)
    A = np.column_stack([np.ones((40, int(intercept))), X]) * (
        1 if w is None else w[:, None] ** 0.5
    )
    uncentred = np.linalg.cond(A / np.linalg.norm(A, axis=0))
    right = solve_exactly(X, y, intercept=intercept, weights=w)
    assert right.error(model.coefficients) <= 1e-14 * uncentred * model.condition_number
    np.testing.assert_allclose(model.standard_errors, right.standard_errors, rtol=1e-7)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("declared", [False, True])
def test_levels_may_arrive_late_even_the_baseline(ames, intercept, declared):
    sales = ames.sort_values("neighbourhood", ascending=False)
    table, y = sales[["neighbourhood", "area", "central_air"]], sales["price"]
    if declared:
        table = table.astype({"central_air": pd.CategoricalDtype(["unused", "yes", "no"])})
    found = fit_chunks(in_chunks(400, table, y), intercept=intercept)
    right = fit(table, y, intercept=intercept)
    pd.testing.assert_frame_equal(
        found.confidence_intervals(), right.confidence_intervals(), rtol=1e-9
    )
    pd.testing.assert_series_equal(found.leverage(table), right.leverage(table), rtol=1e-9)
    assert str(found.summary()) == str(right.summary())


def test_empty_chunks_and_swapped_columns(houses, features):
    y = houses["price"]
    pairs = [(features[:0], y[:0]), (features[:2], y[:2]), (features.iloc[2:, ::-1], y[2:])]
    np.testing.assert_allclose(fit_chunks(pairs).coefficients * 247, [-10350, 59, 150])


def test_a_column_that_first_appears_in_a_later_chunk_is_refused():
    kinds = [["a", "b", "a"], ["a", "b", "c"]]
    pairs = [(pd.get_dummies(kind, drop_first=True), [1, 2, 4]) for kind in kinds]
    with pytest.raises(ValueError, match="In chunk 2: Found 'c', which the first chunk lacks"):
        fit_chunks(pairs)


def test_many_levels_are_no_identifier_if_later_chunks_repeat_them():
    shops, y = [f"S{i:04}" for i in range(1100)], np.empty(1100)

    def days():
        for day in (-1, 0, 4):
            y[:] = np.arange(1100) + day  # the same array each time, as a reader of files may give
            yield {"shop": shops}, y

    model = fit_chunks(days(), intercept=False)
    np.testing.assert_allclose(model.coefficients, np.arange(1100) + 1)


def test_an_endless_identifier_is_refused_early(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=10**8))
    pairs = (({"id": [f"P{k}x{i}" for i in range(1000)]}, np.zeros(1000)) for k in count())
    with pytest.raises(ValueError, match=r"In chunk 4.* identifier"):
        fit_chunks(pairs)


@pytest.mark.parametrize("closeness", [0, 1, 2, 5])
@pytest.mark.parametrize("noise", [0, -1, -6])
def test_long_chunks_keep_the_promise_of_qr(closeness, noise):
    plain = {"offset": 0, "units": 5, "spread": 0, "layout": "plain", "intercept": True}
    X, y, _ = awkward_problem(1, 3000, 3, closeness=closeness, noise=noise, **plain)
    model, right = fit_chunks(in_chunks(1000, X, y)), solve_exactly(X, y)
    kappa, signal = model.condition_number, np.linalg.norm(y) / float(right.loss) ** 0.5
    assert right.error(model.coefficients) <= 1e-14 * kappa**2
    np.testing.assert_allclose(
        model.standard_errors, right.standard_errors, rtol=1e-14 * (kappa + signal)
    )


@pytest.mark.parametrize("closeness", [4, 7])
def test_columns_that_nearly_agree_in_one_chunk_alone_cost_no_digits(closeness):
    a, b, y = np.random.default_rng(closeness).normal(size=(3, 6000))
    X = np.column_stack([a, a + np.repeat([10.0**-closeness, 1], 3000) * b, y / 100 + b**2])
    model = fit_chunks(in_chunks(3000, X, y))
    assert solve_exactly(X, y).error(model.coefficients) <= 1e-14 * model.condition_number**2


def test_memory_does_not_grow_with_the_rows():
    def peak(n_chunks):
        rng = np.random.default_rng(0)
        tracemalloc.start()
        fit_chunks((rng.random((2000, 3)), rng.random(2000)) for _ in range(n_chunks))
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(100) < 1.5 * peak(5)


def test_mistakes_name_their_chunk(houses, features):
    y = houses["price"]
    for second, words in [
        (
            (features, y.where(y > 250)),
            "In chunk 2: Found 1 missing or infinite value in the target",
        ),
        ((features[["area"]], y), "In chunk 2: The model needs 'bedrooms'"),
        ((features.assign(area="large"), y), "In chunk 2: 'area' holds numbers in one chunk"),
        ((features, y, y), "In chunk 2: Only some of the chunks have weights"),
    ]:
        with pytest.raises(ValueError, match=words):
            fit_chunks([(features, y), second])
    with pytest.raises(TypeError, match="Chunk 1 is not a pair"):
        fit_chunks([houses])
    with pytest.raises(ValueError, match="no rows"):
        fit_chunks([])
    with pytest.raises(ValueError, match="'rooms' is a combination of 'bedrooms' and the inter"):
        fit_chunks(in_chunks(2, features.assign(rooms=features["bedrooms"] + 1), y))
    with pytest.raises(ValueError, match="identifier"):
        fit_chunks([({"id": [f"P{i}" for i in range(5000)]}, np.zeros(5000))])


def test_the_bar_appears_only_on_long_runs(houses, features, capsys, monkeypatch):
    pairs = [(features, houses["price"])]
    fit_chunks(pairs)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(chunks, "QUIET_SECONDS", 0)
    fit_chunks(pairs, progress=False)
    assert capsys.readouterr() == ("", "")
    fit_chunks(pairs)
    assert "1/1" in capsys.readouterr().err
