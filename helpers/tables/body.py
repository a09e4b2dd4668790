"""The rows of data as columns, with pandas reading at full speed the numbers that are plain."""

import io
import re
import warnings
from collections import Counter
from itertools import compress, count, zip_longest

import pandas as pd

from helpers._written import MISSING, read_numeral
from helpers.tables.columns import proven
from helpers.tables.layout import Layout
from helpers.tables.rows import checked_rows
from helpers.tables.source import SPACES, UNUSED, Source

# pandas' fast parser keeps 17 digits, leading zeros included. The exact one takes twice as long.
EXACT_BYTES = 10**6
TINY = re.compile(rb"00000(?<=\b0[.,]00000)0*[1-9]")


def read_body(layout: Layout) -> tuple[pd.DataFrame, Counter]:
    """Columns of plain numbers or of cells as written, and the votes for each decimal mark."""
    source, content, rows = layout.source, checked_rows(layout), [r.cells for r in layout.sample]
    columns = [set(cells) for _, *cells in zip_longest(layout.names, *rows, fillvalue="")]
    sample = dict(zip(names := _distinct(layout.names, columns), columns, strict=True))
    mark, marks = _decimal_mark(source, rows)
    number = re.compile(rf"[-+]?[0-9]*([{mark}][0-9]*)?([eE][-+]?[0-9]+)?")
    gaps = {name: source.missing(name) for name in names}
    plain = [n for n in names if (own := sample[n] - gaps[n]) and all(map(number.fullmatch, own))]
    plain = [n for n in plain if n not in source.options.as_text and "" in gaps[n]]
    is_exact = len(content) < EXACT_BYTES or source.typed or TINY.search(content, 0, EXACT_BYTES)
    sep = " " if source.separator == SPACES and b"\t" not in content else source.separator  # sooner

    def parse(content: bytes, **arguments: object) -> pd.DataFrame:
        arguments |= {"sep": sep, "skipinitialspace": source.separator != " ", "decimal": mark}
        arguments |= {"float_precision": "round_trip" if is_exact else None}
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(io.BytesIO(content), names=names, keep_default_na=False, **arguments)

    types = {n: "category" if len(sample[n]) < 50 else object for n in names if n not in plain}
    # If a column writes all its gaps alike, as its first rows suggest, they are easy to count.
    sole = {n: seen for n in plain if len(seen := sample[n] & gaps[n]) == 1 and gaps[n] == MISSING}
    table = parse(content, dtype=types, na_values={n: sole.get(n, gaps[n]) for n in plain})
    if any(table[name].dtype.kind not in "if" for name in sole):
        table, sole = parse(content, dtype=types, na_values={n: gaps[n] for n in plain}), {}
    mixed = [name for name in plain if table[name].dtype.kind not in "if"]  # not so plain
    counts = {name: dict.fromkeys(sole[name], table[name].isna().sum()) for name in sole}
    holed = [name for name in plain if name not in (*mixed, *sole) and table[name].hasnans]
    if again := mixed + holed:
        if not mixed and content.count(b"\n") == len(table):  # look only at the rows with gaps
            content = b"".join(compress(io.BytesIO(content), table[holed].isna().values.any(1)))
        cells = parse(content, dtype={name: object if name in again else "S1" for name in names})
        table[mixed] = cells[mixed]
        counts |= {name: Counter(filter(gaps[name].__contains__, cells[name])) for name in holed}
    for name in filter(counts.__contains__, plain):
        source.note_missing(name, counts[name])
    unnamed = {name for name, given in zip(names, layout.names, strict=True) if not given}
    spare = [n for n in unnamed - {*plain} if not any(c.strip(",; ") for c in table[n].unique())]
    return table.drop(columns=spare), marks


def _decimal_mark(source: Source, rows: list[list[str]]) -> tuple[str, Counter]:
    """The mark that pandas may use. If there is any doubt, one that leaves 1.500 as text."""
    if source.typed is not None:
        has_doubt = any(re.fullmatch(r"[-+]?\d*\.\d+", cell) for cell in source.typed)
        return UNUSED if has_doubt else ".", Counter()
    numerals = (read_numeral(cell) for row in rows for cell in row if "." in cell or "," in cell)
    votes = Counter(numeral.mark for numeral in numerals if numeral and numeral.mark)
    marks = {"."} if source.separator == "," and not votes[","] else proven(votes, len(rows))
    return source.options.decimal or (marks.pop() if len(marks) == 1 else UNUSED), votes


def _distinct(given: list[str], sample: list[set[str]]) -> list[str]:
    """A name for each column. Those that seem empty are numbered last."""
    names = list(given)
    order = sorted(range(len(given)), key=lambda i: not (given[i] or any(sample[i])))
    for number, i in enumerate(order, start=1):
        if not given[i] or given.index(given[i]) < i:
            stem = given[i] or f"column_{number}"
            choices = (stem if n == 1 else f"{stem}_{n}" for n in count(1))
            names[i] = next(name for name in choices if name not in names)
    return names
