"""Rows of totals, which a regression would take for one enormous house."""

import re

import numpy as np
import pandas as pd

from helpers.tables.layout import Layout

SUM = re.compile(r"(grand |sub-?)?totals?\b|(sum|summe|gesamt):?$", re.IGNORECASE)
MEAN = re.compile(r"(average|mean):?$", re.IGNORECASE)
LIKELY, SURE = 15, 1000  # odds against a coincidence


def find_totals(table: pd.DataFrame, layout: Layout) -> list[int]:
    """Those of the last three rows, and the first, whose arithmetic shows that they are no data."""
    source, totals = layout.source, list[int]()
    text, numbers = table.select_dtypes("str"), table.select_dtypes("number")
    for name in text:  # a column may be text for the sake of a few odd cells
        if pd.notna(pd.to_numeric(text[name].array[:9], errors="coerce")).mean() > 0.5:
            numbers[name] = pd.to_numeric(text[name], errors="coerce")
    places = [*range(len(table))[2:][-3:]] if source.options.skipfooter is None else []
    values = numbers.to_numpy(float, na_value=0)
    for i in places if source.options.fixes_top else [*places, 0]:
        cells = {name: str(text[name].array[i]) for name in text}
        # An "Average" that occurs more than once is a grade, like "Good".
        is_mean = any(MEAN.match(c) and text[name].eq(c).sum() == 1 for name, c in cells.items())
        others = slice(0 if i else 1, min([*totals, i or len(table)]))
        divisor = numbers[others].count().to_numpy() if is_mean else None
        if odds := _odds(values[i], values[others], divisor, any(map(SUM.match, cells.values()))):
            row = repr(", ".join(map(str, table.iloc[i].dropna())))
            gaps = (t.iloc[i].isna() & t[others].notna().all() for t in (table, numbers))
            if odds >= (LIKELY if is_mean or any(map(any, gaps)) else SURE):
                totals.append(i)
                source.notes.append(f"A row that sums up the others was set aside: {row}")
            elif i in (0, len(table) - 1):
                top, first = (source.lines(0, at) for at in (layout.top, layout.start))
                keep = source.lines(layout.end) if i else top
                way, drop = ("skipfooter", keep + 1) if i else ("skiprows", [first])
                advice = f"Keep it with {way}={keep}, or leave it out with {way}={drop}."
                raise ValueError(f"The row {row} of {source.name} may be a total. {advice}")
    labels = next((np.delete(np.asarray(text[n]), totals) for n in text if n not in numbers), "")
    if label := next((c for c in map(str, dict.fromkeys(labels)) if c[-5:].lower() == "total"), ""):
        source.notes.append(f"Rows like {label!r} were kept as data.")
    return list(table.index[totals])


@np.errstate(all="ignore")
def _odds(row: np.ndarray, others: np.ndarray, counts: np.ndarray | None, is_sum: bool) -> float:
    """How sure it is that a row holds the others' sums; or their means, if counts are given."""
    stated = (row != 0) & np.isfinite(row)  # a column of zeros would confirm any total
    slack = 1e-3 if is_sum or counts is not None or stated.sum() > 1 else 1e-9  # for rounding
    expected = others.sum(axis=0) / (1 if counts is None else counts)
    agrees = stated & np.isclose(expected, row, rtol=slack, atol=0)
    if is_sum or not agrees.any():
        return SURE * agrees.any()
    if counts is None:  # one term may be most of a sum, and the row merely like that term
        agrees &= abs(row - expected) <= abs(row - others).min(axis=0)
    # Beside its sums, a total may give a rate or an average, which lies among the others.
    rates = stated & ~agrees & (others.min(axis=0) <= row) & (row <= others.max(axis=0))
    if any(stated != agrees | (rates & (counts is None))) or agrees.sum() <= rates.sum():
        return 0
    # 10 + 20 + 30 is no more surprising than 1 + 2 + 3, and the two together count as one.
    terms = [column[column != 0] for column in others.T[agrees]]
    odds = np.prod(list({_steps(column) for column in terms}), dtype=float)
    return odds if odds >= SURE or counts is not None or max(map(len, terms)) > 2 else 0


def _steps(terms: np.ndarray) -> int:
    """A sum in units of the roundest number that divides its terms; 1 if they merely double."""
    whole = np.round(terms / 10 ** np.floor(np.log10(abs(terms).max())) * 1e9).astype(np.int64)
    doubles = len(terms) > 3 and np.allclose(terms[-2:], 2 * terms[-3:-1], rtol=0.01, atol=0)
    return 1 if doubles else max(1, abs(whole.sum() // np.gcd.reduce(whole)))
