"""Print numbers, matrices and tables the same way on every machine."""

import inspect
import re
from typing import Any

import numpy as np
import pandas as pd


def show(*values: Any, decimals: int | None = None, **named: Any) -> None:
    """Print each value, rounded: `show(theta)`, or `show(X=X, y=y)` to print names too.

    Numbers get `decimals` places; by default four, less any zeros that end a whole column.
    Without `decimals`, sizes between 1e-7 and 5e-5 are written with an exponent.
    A pandas table keeps its labels, and a function is shown as its source code.
    """
    for value in values:
        if inspect.isfunction(value):
            _show_source(value)
        else:
            print("\n".join(_lines(value, decimals)))
    width = max(map(len, named), default=0)
    blocks = {name: _lines(value, decimals) for name, value in named.items()}
    gap = "\n\n" if any(len(lines) > 1 for lines in blocks.values()) else "\n"
    indent = "\n" + " " * (width + 3)
    if blocks:
        print(gap.join(f"{name:>{width}} = {indent.join(lines)}" for name, lines in blocks.items()))


def _lines(value: Any, decimals: int | None) -> list[str]:
    if isinstance(value, pd.Series):
        texts = pd.Series(_column(value, decimals), index=value.index)
        return texts.rename_axis([None] * texts.index.nlevels).to_string().splitlines()
    if isinstance(value, pd.DataFrame):
        columns = [_column(column, decimals) for _, column in value.items()]
        table = pd.DataFrame(columns, index=value.columns, columns=value.index).T
        return table.to_string().splitlines()
    array = np.asarray(value)
    if array.ndim == 0:
        return _column(array.ravel(), decimals)
    if array.ndim == 1:
        return ["[ " + "  ".join(text.strip() for text in _column(array, decimals)) + " ]"]
    if array.ndim > 2:
        raise ValueError(f"show prints vectors and matrices, not an array of shape {array.shape}.")
    columns = [_column(column, decimals) for column in array.T]
    return ["[ " + "  ".join(row) + " ]" for row in zip(*columns, strict=True)]


def _column(values: Any, decimals: int | None) -> list[str]:
    """Format values to a common width and a common number of decimal places."""
    texts = [_number(value, 4 if decimals is None else decimals) for value in values]
    if decimals is None:
        floats = [isinstance(v, float | np.floating) and np.isfinite(v) for v in values]
        ends = [re.sub(r".*\.", "", t) for t, keep in zip(texts, floats, strict=True) if keep]
        needed = max((len(end.rstrip("0")) for end in ends), default=0)
        # A small coefficient is not a zero, but rounding error, which is smaller still, is.
        texts = [
            f"{v:.3g}" if is_float and 1e-7 < abs(v) < 5e-5 else _number(v, needed)
            for v, is_float in zip(values, floats, strict=True)
        ]
    width = max(map(len, texts), default=0)
    return [text.rjust(width) for text in texts]


def _number(value: Any, decimals: int) -> str:
    if not isinstance(value, float | np.floating):
        return str(value)
    # Rounding first well below the last printed place stops noise from deciding a tie,
    # and z stops it from deciding the sign of a zero.
    return f"{round(float(value), decimals + 6):z.{decimals}f}"


def _show_source(function: Any) -> None:
    from IPython.display import display

    source = inspect.getsource(function).rstrip()
    display({"text/markdown": f"```python\n{source}\n```", "text/plain": source}, raw=True)
