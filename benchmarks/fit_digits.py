"""Count correct digits on NIST's certified problems, and print Markdown tables.

python benchmarks/fit_digits.py
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import sympy
from fit_speed import Row, print_table
from sklearn.linear_model import LinearRegression

from helpers import datasets, fit, fit_chunks
from helpers._arrays import Vector
from helpers.datasets import CertifiedProblem
from helpers.regression import Model


def whole(problem: CertifiedProblem) -> Model:
    return fit(problem.features, problem.y, intercept=problem.intercept)


def chunked(problem: CertifiedProblem) -> Model:
    starts = range(0, len(problem.y), 5)
    chunks = ((problem.features[i : i + 5], problem.y[i : i + 5]) for i in starts)
    return fit_chunks(chunks, intercept=problem.intercept)


def linear_regression(problem: CertifiedProblem) -> Vector:
    model = LinearRegression(fit_intercept=problem.intercept).fit(problem.features, problem.y)
    return np.append(model.intercept_, model.coef_) if problem.intercept else model.coef_


def exact(problem: CertifiedProblem) -> Vector:
    X, y = (sympy.Matrix(a).applyfunc(sympy.Rational) for a in (problem.X, problem.y))
    return np.array((X.T @ X).LUsolve(X.T @ y), float).ravel()


def digits(found: Any, certified: Vector) -> str:
    if not certified.all():  # an exact fit has no standard errors
        return "-"
    worst = np.max(abs(np.asarray(found) - certified) / abs(certified))
    return f"{-np.log10(np.clip(worst, 1e-15, 1)):z.1f}"


def table(methods: dict[str, Callable[[CertifiedProblem], Any]], field: str) -> Iterator[Row]:
    problems = {name: datasets.nist(name) for name in datasets.NIST_NAMES}
    for label, method in methods.items():
        yield {"": label} | {
            name: digits(method(problem), getattr(problem, field))
            for name, problem in problems.items()
        }


def main() -> None:
    coefficients = {
        "LinearRegression": linear_regression,
        "lstsq": lambda problem: np.linalg.lstsq(problem.X, problem.y)[0],
        "fit_chunks, 5 rows at a time": lambda problem: chunked(problem).coefficients,
        "fit": lambda problem: whole(problem).coefficients,
        "exact solve of the float64 inputs": exact,
    }
    errors = {
        "fit_chunks, 5 rows at a time": lambda problem: chunked(problem).standard_errors,
        "fit": lambda problem: whole(problem).standard_errors,
    }
    print_table("Correct digits in the worst coefficient", table(coefficients, "coefficients"))
    print_table("Correct digits in the worst standard error", table(errors, "standard_errors"))


if __name__ == "__main__":
    main()
