"""The two kinds of array that the course uses, and the check that X and y belong together."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Matrix = NDArray[np.floating]  # shape (n, p)
Vector = NDArray[np.floating]  # shape (n,) or (p,)


def as_floats(X: ArrayLike, y: ArrayLike) -> tuple[Matrix, Vector]:
    """Convert X and y to floats, because products of integers and Booleans go silently wrong."""
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    if X.ndim != 2 or X.size == 0:
        raise ValueError(f"X has shape {X.shape}, but a design matrix needs rows and columns.")
    if y.shape != (len(X),):
        raise ValueError(f"X has {len(X)} rows, so y needs shape ({len(X)},), not {y.shape}.")
    for name, values in {"X": X, "y": y}.items():
        if not np.isfinite(values).all():
            row = np.argwhere(~np.isfinite(values))[0, 0]
            raise ValueError(f"{name} has a missing or infinite value in row {row}: drop that row.")
    return X, y
