"""Steps and mistakes that come up in the exercises of several lessons."""

from functools import partial
from typing import Any

import numpy as np

from helpers.exercises.cases import (
    best,
    fit_from_features,
    left_out_misses,
    leverages,
    residuals,
    rms,
    squared,
    with_ones,
)
from helpers.exercises.their_code import Function

INVERSE_STEPS = {
    "XᵀX": lambda X, *_: X.T @ X,
    "the inverse of XᵀX": lambda X, *_: np.linalg.inv(X.T @ X),
}
GUESS_STEPS = {
    "the fitted values": lambda X, y, theta: X @ theta,
    "the residuals": lambda X, y, theta: y - X @ theta,
}
GRADIENT_STEPS = {
    **GUESS_STEPS,
    "each column's dot product with the residuals": lambda X, y, theta: (y - X @ theta) @ X,
}
INFLUENCE_STEPS = {"the residuals": residuals, "the leverages": lambda X, y: leverages(X)}
LEAVE_OUT_STEPS = {**INFLUENCE_STEPS, "the leave-one-out misses": left_out_misses}

# Two lessons ask for the coefficients of some features, each by its own method.
FEATURE_MISTAKES = {
    "This is what you get without the ones column.": best,
    "The intercept is last; it should be first.": lambda features, y: np.roll(
        fit_from_features(features, y), -1
    ),
    "Those are the fitted values, not the coefficients.": lambda features, y: (
        with_ones(features) @ fit_from_features(features, y)
    ),
    "That multiplies Xᵀy by XᵀX, where it should undo XᵀX.": lambda features, y: (
        with_ones(features).T @ with_ones(features) @ (y @ with_ones(features))
    ),
    "That takes 1 over each entry of XᵀX, which is not its inverse.": lambda features, y: (
        1 / (with_ones(features).T @ with_ones(features)) @ (y @ with_ones(features))
    ),
    "That is Xᵀy, the right side of the normal equations. They are still to be solved.": (
        lambda features, y: y @ with_ones(features)
    ),
    "That divides entry by entry. A matrix cannot be undone with /.": lambda features, y: (
        (y @ with_ones(features)) / (with_ones(features).T @ with_ones(features))
    ),
    "That adds 1 to every feature. The ones need a column of their own.": lambda features, y: best(
        features + 1, y
    ),
}
FEATURE_STEPS = {
    "the design matrix": lambda features, y: with_ones(features),
    "XᵀX": lambda features, y: with_ones(features).T @ with_ones(features),
    "Xᵀy": lambda features, y: y @ with_ones(features),
}


def loss_mistakes(misses: Function) -> dict[str, Any]:
    """The wrong ways to make a sum of squares of the right misses."""
    ways: dict[str, Function] = {
        "That is the mean of the squares. The loss is their sum.": lambda r: rms(r) ** 2,
        "That is the length of r, and the loss is its square.": np.linalg.norm,
        "That is the RMSE. The loss has no mean and no root.": rms,
        "The squares are not added up.": np.square,
        "Those are the residuals. The loss is one number.": lambda r: r,
        "The misses are added without being squared, so they cancel.": np.sum,
        "That adds up sizes, not squares.": lambda r: np.abs(r).sum(),
        "The misses lose their signs, but are added before being squared.": lambda r: (
            np.abs(r).sum() ** 2
        ),
    }
    return applied_to(lambda *case: [misses(*case)], ways)


def rmse_mistakes(misses: Function) -> dict[str, Any]:
    """The wrong ways to make an RMSE of the right misses."""
    ways: dict[str, Function] = {
        "That is the mean squared error, in squared units.": lambda e: rms(e) ** 2,
        "That is the sum of the squares. It has still to be averaged, and its root taken.": squared,
        "The squares are added but not averaged.": np.linalg.norm,
        "The division by the number of misses belongs under the root.": lambda e: (
            np.linalg.norm(e) / len(e)
        ),
        "That averages the sizes of the misses. Square, average, then take the root.": lambda e: (
            np.abs(e).mean()
        ),
        "The mean is taken before the square, so misses cancel.": lambda e: abs(np.mean(e)),
        "That measures the misses from their own mean, and not from zero.": np.std,
    }
    return applied_to(lambda *case: [misses(*case)], ways)


def freedom_mistakes(result: Function) -> dict[str, Any]:
    """The wrong counts of degrees of freedom, for a result that allows for `spent` coefficients."""
    counts = {
        "The loss was divided by n. How many degrees of freedom are left?": 0,
        "Dividing by n − 1 allows for only one coefficient.": 1,
        "Dividing by n − 2 is right only for a line.": 2,
    }
    return {advice: partial(result, spent=count) for advice, count in counts.items()}


def applied_to(arguments: Function, functions: dict[str, Any]) -> dict[str, Any]:
    """The same steps or mistakes, for a task from whose inputs their arguments have to be made."""
    return {text: lambda *case, f=f: f(*arguments(*case)) for text, f in functions.items()}


def leave_one_out_mistakes() -> dict[str, Any]:
    def scaled(factor: Function) -> Function:
        return lambda X, y: rms(residuals(X, y) * factor(leverages(X)))

    return {
        "That is the training RMSE.": scaled(lambda h: 1),
        "Divide each residual by 1 − h before you square it.": scaled(lambda h: (1 - h) ** -0.5),
        "That multiplies by 1 − h. A left-out row is missed by more, not by less.": scaled(
            lambda h: 1 - h
        ),
        "That divides by the leverage, and not by what it leaves of 1.": scaled(lambda h: 1 / h),
        "That gives every row the average leverage. Each has its own.": scaled(
            lambda h: 1 / (1 - h.mean())
        ),
        **rmse_mistakes(left_out_misses),
    }
