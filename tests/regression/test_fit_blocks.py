"""Long inputs give the same fit however they lie in memory."""

import numpy as np
import pandas as pd
import pytest

from helpers import fit

LAYOUTS = {
    "rows": np.ascontiguousarray,
    "columns": np.asfortranarray,
    "one block": pd.DataFrame,
    "separate columns": lambda X: pd.concat(map(pd.Series, X.T), axis=1, ignore_index=True),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("n", "p"), [(600_002, 2), (20_002, 9)])
def test_a_planted_answer_is_found(n, p, layout):
    # Each row comes twice, with opposite noise, so the planted coefficients are the exact answer.
    draws = np.random.default_rng(p).integers(0, 1000, size=(n // 2, p + 1)).astype(float)
    X, noise = np.tile(draws[:, 1:], (2, 1)), np.r_[draws[:, 0], -draws[:, 0]]
    theta = np.arange(1.0, p + 2)
    fitted = theta[0] + X @ theta[1:]
    features = LAYOUTS[layout](X)
    model = fit(features, fitted + noise)
    np.testing.assert_allclose(model.coefficients, theta, rtol=1e-9)
    np.testing.assert_allclose(model.predict(features), fitted, rtol=1e-9)


def test_a_lone_column_of_numbered_categories_is_not_read_as_numbers():
    model = fit(pd.DataFrame({"zone": pd.Categorical([1, 1, 2, 5])}), [1, 3, 10, 4])
    np.testing.assert_allclose(model.coefficients, [2, 8, 2])
