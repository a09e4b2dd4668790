"""Rows of totals, which a regression would take for one enormous house."""

import re

import numpy as np
import pandas as pd

TOTAL = re.compile(r"(grand |sub-?)?totals?\b|(sum|summe|gesamt|average|mean):?$", re.IGNORECASE)
LAST_ROWS = 3


def find_totals(table: pd.DataFrame) -> tuple[list[int], list[str]]:
    """The last rows that are labelled as totals or means and really are, and a note on each."""
    text = [name for name in table if table[name].dtype.kind == "O"]
    labels = {
        row: cell
        for row, *cells in table[text].tail(LAST_ROWS).itertuples()
        for cell in cells
        if isinstance(cell, str) and TOTAL.match(cell)
    }
    if not labels:
        return [], []

    numbers = table.select_dtypes(exclude="datetime").apply(pd.to_numeric, errors="coerce")
    above = numbers.drop(index=list(labels))
    totals, notes = [], []
    for row, label in labels.items():
        # The tolerance allows for a total that was rounded for display.
        matches = [np.isclose(numbers.loc[row], x, rtol=1e-3) for x in (above.sum(), above.mean())]
        if np.any(matches):
            totals.append(row)
            cells = ", ".join(map(str, table.loc[row].dropna()))
            notes.append(f"A row that sums up the others was set aside: {cells!r}")
        else:
            notes.append(
                f"The row {label!r} was kept, as it is not the sum or mean of the others. "
                "If it is not data, drop it before fitting."
            )
    return totals, notes
