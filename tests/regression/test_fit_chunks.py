"""`fit_chunks` against rational arithmetic and against `fit`."""

import tracemalloc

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
    with pytest.raises(ValueError, match=r"In chunk 1: .* identifier"):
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
