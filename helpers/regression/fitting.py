"""`fit`: from a table to a model."""

from typing import Any, Literal

from helpers.regression.encoding import Encoding
from helpers.regression.inputs import check_sample
from helpers.regression.model import Model
from helpers.regression.numerics.methods import least_squares
from helpers.regression.numerics.sandwich import robust_noise
from helpers.regression.refusals import failures_explained


def fit(
    features: Any,
    target: Any,
    *,
    intercept: bool = True,
    weights: Any = None,
    errors: Literal["classical", "robust"] = "classical",
) -> Model:
    """Fit `target` to `features` by least squares.

    Leave the ones column out of `features`: `intercept=True` adds it. Text and categories become
    dummy columns. `weights` are inverse variances, and a weight of 0 leaves its row out.
    Classical standard errors assume that the noise is even; `errors="robust"` (HC3) does not.
    """
    if errors not in ("classical", "robust"):
        raise ValueError(f"Found errors={errors!r}. Give 'classical' or 'robust'.")
    table, y, w = check_sample(features, target, weights)
    encoding = Encoding(table.schema, intercept)
    encoding.check_solvable(len(y))
    rows = encoding.encode(table, y, w)
    with rows.on_every_core() as rows, failures_explained(encoding, rows, table.labels):
        solution = least_squares(rows)
        robust = robust_noise(rows, solution) if errors == "robust" else None
        return Model(encoding, solution, weighted=w is not None, robust=robust)
