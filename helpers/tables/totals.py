"""Rows of totals, which a regression would take for one enormous house."""

import re

import numpy as np
import pandas as pd

SUM = re.compile(r"(grand |sub-?)?totals?\b|(sum|summe|gesamt):?$", re.IGNORECASE)
MEAN = re.compile(r"(average|mean):?$", re.IGNORECASE)
SUBTOTALS = ["Total", "TOTAL", "total", "Subtotal", "SUBTOTAL", "subtotal"]
LAST_ROWS = 3


def find_totals(table: pd.DataFrame) -> tuple[list[int], list[str]]:
    """The rows that are labelled as a total or a mean and really are one, and notes on them."""
    labels = _find_labels(table)
    if not labels:
        return [], []

    numbers = table.select_dtypes(exclude="datetime").apply(pd.to_numeric, errors="coerce")
    others = numbers.drop(index=list(labels))
    others = others.loc[:, others.any()]  # a column of zeros would confirm any total
    sums, means = others.sum(), others.mean()
    totals, notes = [], []
    for row in list(labels)[-LAST_ROWS:]:
        stated = numbers.loc[row, others.columns].dropna()
        expected = means if MEAN.match(labels[row]) else sums
        # Allow for rounding, and for a row that gives a ratio or an average beside its sums.
        agrees = np.isclose(stated, expected[stated.index], rtol=1e-3)
        if agrees.any() and (agrees.mean() >= 0.5 or expected is sums):
            totals.append(row)
            cells = ", ".join(map(str, table.loc[row].dropna()))
            notes.append(f"A row that sums up the others was set aside: {cells!r}")
    if kept := [label for row, label in labels.items() if row not in totals]:
        notes.append(
            f"Rows labelled {kept[0]!r} were kept, as they do not sum up all the others. "
            "If they are not data, drop them before fitting."
        )
    return totals, notes


def _find_labels(table: pd.DataFrame) -> dict[int, str]:
    """Such labels anywhere in the first column of text, and in the last rows of the others."""
    columns = [table[name] for name in table if table[name].dtype.kind == "O"]
    labels = columns[0][columns[0].isin(SUBTOTALS)].to_dict() if columns else {}
    for column in columns:
        for row, cell in column.tail(LAST_ROWS).dropna().items():
            # An "Average" that occurs more than once is a grade, like "Good".
            if SUM.match(cell) or (MEAN.match(cell) and (column == cell).sum() == 1):
                labels[row] = cell
    return dict(sorted(labels.items()))
