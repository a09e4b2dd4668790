"""No row between the first and the last is forced to fit."""

import re
from collections.abc import Iterable
from itertools import chain, filterfalse, islice, pairwise

import numpy as np
import pandas as pd

from helpers.tables.layout import Layout
from helpers.tables.source import SPACES, Row

MAX_GAPS = 100  # with more, the file is double-spaced
LINE_FEED, SPACE, QUOTE = b'\n "'
LOOKS = np.array([ord("0" if chr(c).isdigit() else min(chr(c), "A")) for c in range(256)], np.uint8)


def checked_rows(layout: Layout) -> bytes:
    """The rows of data without the comments among them, or an error for one that does not fit."""
    source, columns = layout.source, len(layout.names)
    named = max(i + 1 for i, name in enumerate(layout.names) if name or not layout.header)
    text, comments, short = source.content[layout.start : layout.end], [], []
    for row in _rows_to_examine(layout, text):
        if layout.is_comment(row):
            if layout.header[:1] == "#" and row.text != layout.header and layout.header_in(row):
                raise source.second_table(row.start, row.start)
            comments.append(row)
        elif not row.filled or row.text == layout.header:
            refuse_second_table(layout, islice(source.rows(row.start), 5))
        elif any(row.cells[columns:]) or (len(row.cells) < named and _may_slide(layout, row)):
            raise ValueError(
                f"{source.locate(row.start)} has {len(row.cells)} cells, but the table has "
                f"{columns} columns. Name every column, and put double quotes around any cell "
                "that holds a separator; or pass sep=, or leave the line out with skiprows=. If "
                "short rows lack only their last cells, or the header its first, pass fill=True."
            )
        elif "\n" in row.text.strip() and _is_several_rows(layout, row):
            raise ValueError(f'{source.locate(row.start)} has a stray " that joins rows of data.')
        elif len(row.cells) < named:
            short.append(row.start)
        # Spare separators, and spaces at the end of a line, give pandas further empty columns.
        layout.names += [""] * (len(row.cells) + row.text.endswith(" \n") - len(layout.names))
    if short:
        where = source.locate(short[0]) + (", among others," if short[1:] else "")
        source.notes.append(f"{where} ends early, so its last cells were read as missing.")
    layout.set_aside(comments, layout.start)
    if source.separator == SPACES and not source.options.sep:
        for i in set(range(layout.width - 1)) - set(layout.kinds):
            _refuse_split_label(layout, text, i)
    cuts = [0, *(at - layout.start for row in comments for at in (row.start, row.end)), len(text)]
    return b"".join(text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))


def refuse_second_table(layout: Layout, rows: Iterable[Row]) -> None:
    """Refuse the header again, names below a gap, or a different word in each column of values."""
    gap, empty = None, Row([], "", 0, 0, set())
    for row, below in pairwise(chain(filterfalse(layout.is_comment, rows), [empty])):
        gap = None if layout.count(row)[0] else gap if row.filled else row
        words = {row.cells[i] for i in layout.kinds if row.kinds[i : i + 1] == ["word"]}
        are_words = sum(word[0].isalpha() for word in words) == len(layout.kinds) > 1  # not <0.1
        is_apart = gap and below.values and row.filled > 1 and layout.is_names(row)
        if (row.text == layout.header or is_apart or are_words) and (gap or row).start < layout.end:
            raise layout.source.second_table((gap or row).start, row.start)


def _may_slide(layout: Layout, row: Row) -> bool:
    """Whether a short row may have lost an earlier cell, since its last could stand further on."""
    if layout.source.options.fill or not any(row.kinds):
        return False
    last = max(i for i, kind in enumerate(row.kinds) if kind)
    later = {kind for other in layout.sample for kind in other.kinds[last + 1 :] if kind}
    return not later or row.kinds[last] in later or layout.count(row)[1] > 0


def _is_several_rows(layout: Layout, row: Row) -> bool:
    """Whether quotation marks that only open, as ditto marks do, join lines that each fit."""
    sep = layout.source.separator if layout.source.separator != SPACES else None
    rows = [line.strip(" ").split(sep) for line in row.text.split("\n") if line]
    return all(len(r) == len(row.cells) and '"' not in "".join(c[1:] for c in r) for r in rows)


def _refuse_split_label(layout: Layout, text: bytes, column: int) -> None:
    """Between spaces, Area 51 beside an empty cell has as many words as a full row has cells."""
    label, lines = rf' *+(?:[^ \n#]++ ++){{{column}}}[^ \n"#]++', [r.text for r in layout.sample]
    is_aligned = 2 * sum("  " in line for line in lines) > len(lines) or len({*map(len, lines)}) < 2
    edge = min((m.end() for line in lines if (m := re.match(label + "  +", line))), default=0)
    # The word after the label ends before the next column begins, or a wide gap follows it.
    clue = f"(?<!.{{{edge + 1}}})" if is_aligned else r"(?=.*  \S)"
    can_hide = edge if is_aligned else re.search(b"  ", text)
    if can_hide and (m := re.search(rf"\n{label} \S++{clue}", "\n" + text.decode())):
        where = layout.source.locate(layout.start + len(m.string[: m.start()].encode()))
        raise ValueError(
            f"{where} may have an empty cell beside a label with a space in it. If so, write NA "
            r'in the cell and pass sep=r"\s{2,}". If every space parts two cells, pass sep=r"\s+".'
        )


def _rows_to_examine(layout: Layout, text: bytes) -> Iterable[Row]:
    """Look over all the rows at once, and pick out the few that need a closer look."""
    source, codes = layout.source, np.frombuffer(text, np.uint8)
    sep, is_spaced = ord(source.separator.replace(SPACES, " ")), source.separator == SPACES
    # A comment, the header again or a ditto mark may have as many cells as a row of data.
    suspects = [0, text.find(f"\n{layout.header}".encode()) + 1] if layout.header else [0]
    suspects += [found.end() - 1 for found in re.finditer(rb"\n *#", text)] if b"#" in text else []
    quotes = np.flatnonzero(mask := codes == QUOTE)  # one mask is reused, as a new one is slow
    before = codes.take(np.subtract(quotes, 1, out=quotes))  # -1 gives the last line feed
    starts_cell = (before == sep) | (before == LINE_FEED)
    can_open = starts_cell | (before == SPACE) | (before == QUOTE)
    if can_open.any():  # otherwise they all mean inches
        if len(quotes) % 2 or not can_open[::2].all():
            return source.rows(layout.start, layout.end)
        suspects += list(quotes[1::2][starts_cell[1::2]] + 1)
        # Each mark turns a blot on or off, which hides quoted separators and line feeds.
        del quotes  # if every cell is quoted, they take more memory than the text
        codes = -np.bitwise_xor.accumulate(mask.view(np.uint8)) | codes

    ends = np.flatnonzero(np.equal(codes, LINE_FEED, out=mask))
    starts = np.append(0, ends[:-1] + 1)
    mask = np.greater(codes, SPACE, out=mask) if is_spaced else np.equal(codes, sep, out=mask)
    breaks = mask[:-1] > mask[1:] if is_spaced else mask  # between spaces, where the ink stops
    cells = np.add.reduceat(breaks.view(np.uint8), starts, dtype=np.uint8) + (not is_spaced)
    is_even = cells == len(layout.names) % 256  # as a count in one byte is quick
    padded = np.flatnonzero(is_even & (codes[ends - 1] == SPACE))[:1]
    gaps = np.flatnonzero(ends - starts < np.maximum(cells, 1))[:MAX_GAPS]
    chosen = np.unique(np.concatenate([ends.searchsorted(suspects), padded, gaps]))
    # Of the other uneven rows that are as wide and end alike (in 00-00, say), two speak for all.
    uneven = np.setdiff1d(np.flatnonzero(~is_even), chosen, assume_unique=True)
    endings = [LOOKS[codes.take(ends[uneven] - back, mode="clip")] for back in range(1, 6)]
    chosen = np.union1d(chosen, pd.Series(uneven).groupby([*endings, cells[uneven]]).head(2))
    return (next(source.rows(layout.start + at)) for at in starts[chosen].tolist())
