"""No row between the first and the last is forced to fit."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise

import numpy as np
import pandas as pd

from helpers.tables.layout import Layout
from helpers.tables.shape import Shape
from helpers.tables.source import SPACES, Row

MAX_GAPS = 100  # with more, the file is double-spaced
LINE_FEED, SPACE, QUOTE = b'\n "'
LOOKS = np.array([ord("0" if chr(c).isdigit() else min(chr(c), "A")) for c in range(256)], np.uint8)


def checked_rows(layout: Layout) -> bytes:
    """The rows of data without the comments among them, or an error for one that does not fit."""
    shape, source, columns = layout.shape, layout.source, len(layout.names)
    named = max(i + 1 for i, name in enumerate(layout.names) if name or not layout.header)
    comments, short = [], []
    for row in _rows_to_examine(layout):
        is_header = source.content[row.start : row.end] == layout.header
        if not row.filled:
            _look_below_gap(shape, row)
        elif shape.is_comment(row):
            if layout.header[:1] == b"#" and not is_header and shape.header_in(row):
                raise source.second_table(row.start, row.start)
            comments.append(row)
        elif is_header:
            raise source.second_table(row.start, row.start)
        elif any(row.cells[columns:]) or (len(row.cells) < named and _may_slide(layout, row)):
            raise ValueError(
                f"{source.locate(row.start)} has {len(row.cells)} cells, but the table has "
                f"{columns} columns. Name every column, and put double quotes around any cell "
                "that holds a separator; or pass sep=, or leave the line out with skiprows=. If "
                "short rows lack only their last cells, or the header its first, pass fill=True."
            )
        elif "\n" in source.line(row) and _is_several_rows(shape, row):
            raise ValueError(f'{source.locate(row.start)} has a stray " that joins rows of data.')
        elif len(row.cells) < named:
            short.append(row.start)
        layout.names.extend([""] * (len(row.cells) - len(layout.names)))  # for spare separators
    if short:
        where = source.locate(short[0]) + (", among others," if short[1:] else "")
        source.notes.append(f"{where} ends early, so its last cells were read as missing.")
    source.set_aside(comments)
    if source.separator == SPACES and not source.options.sep:
        for i in set(range(shape.width - 1)) - set(shape.kinds):
            _refuse_split_label(layout, i)
    spans = pairwise([Row([], 0, layout.start), *comments, Row([], layout.end, 0)])
    return b"".join(source.content[above.end : below.start] for above, below in spans)


def refuse_second_header(layout: Layout) -> None:
    """One word among numbers is an odd cell, but a different one in each column is a header."""
    shape = layout.shape
    for row in shape.source.rows(layout.start, layout.end):
        words = {row.cells[i] for i in shape.kinds if row.kinds[i : i + 1] == ["word"]}
        names = [word for word in words - shape.missing if word[0].isalpha()]  # not <0.1
        if len(names) == len(shape.kinds) and not shape.is_comment(row):
            raise shape.source.second_table(row.start, row.start)


def _may_slide(layout: Layout, row: Row) -> bool:
    """Whether a short row may have lost an earlier cell, since its last could stand further on."""
    if layout.source.options.fill or not any(row.kinds):
        return False
    last = max(i for i, kind in enumerate(row.kinds) if kind)
    later = {kind for other in layout.sample for kind in other.kinds[last + 1 :] if kind}
    return not later or row.kinds[last] in later or layout.shape.count(row)[1] > 0


def _look_below_gap(shape: Shape, gap: Row) -> None:
    """Refuse names that follow a gap, perhaps under a title, and have data right below them."""
    for row, below in pairwise(islice(shape.source.rows(gap.end), 4)):
        if shape.count(row)[0]:
            return
        if row.filled > 1 and below.values and shape.is_names(row) and not shape.is_comment(row):
            raise shape.source.second_table(gap.start, row.start)


def _is_several_rows(shape: Shape, row: Row) -> bool:
    """Whether quotation marks that only open, as ditto marks do, join lines that each fit."""
    sep = SPACES if shape.source.is_spaced else re.escape(shape.source.separator)
    rows = [re.split(sep, line.strip(" ")) for line in shape.source.line(row).split("\n") if line]
    return all(len(r) == len(row.cells) and '"' not in "".join(c[1:] for c in r) for r in rows)


def _refuse_split_label(layout: Layout, column: int) -> None:
    """Between spaces, Area 51 beside an empty cell has as many words as a full row has cells."""
    content, label = layout.source.content, rf' *+(?:[^ \n#]++ ++){{{column}}}[^ \n"#]++'
    lines = [content[row.start : row.end].decode() for row in layout.sample]
    is_aligned = 2 * sum("  " in line for line in lines) > len(lines) or len({*map(len, lines)}) < 2
    edges = [found.end() for line in lines if (found := re.match(label + "  +", line))]
    if edges or not is_aligned:
        # The word after the label ends before the next column begins, or a wide gap follows it.
        clue = f"(?<!.{{{min(edges) + 1}}})" if is_aligned else r"(?=.*  \S)"
        text = (b"\n" + content[layout.start : layout.end]).decode()
        if found := re.search(rf"\n{label} \S++{clue}", text):
            raise ValueError(
                f"{layout.source.locate(layout.start + len(text[: found.start()].encode()))} may "
                "have an empty cell beside a label with a space in it. If so, write NA in the cell "
                r'and pass sep=r"\s{2,}". If every space parts two cells, pass sep=r"\s+".'
            )


def _rows_to_examine(layout: Layout) -> Iterable[Row]:
    """Count the cells of all rows at once, and pick out the few that need a closer look."""
    source, text = layout.source, layout.source.content[layout.start : layout.end]
    codes, sep = np.frombuffer(text, np.uint8), ord(source.separator.replace(SPACES, " "))
    # A comment, the header again or a ditto mark may have as many cells as a row of data.
    suspects = [0, text.find(b"\n" + layout.header) + 1]
    suspects += [found.end() - 1 for found in re.finditer(rb"\n *#", text)] if b"#" in text else []
    quotes = np.flatnonzero(codes == QUOTE)
    can_open = np.isin(codes[quotes - 1], [sep, SPACE, LINE_FEED, QUOTE])
    if can_open.any():  # otherwise they all mean inches
        if len(quotes) % 2 or not can_open[::2].all():
            return source.rows(layout.start, layout.end)
        suspects += list(quotes[1::2][np.isin(codes[quotes[1::2] - 1], [sep, LINE_FEED])])
        lengths = np.diff(np.r_[0, quotes, len(text)])  # of stretches outside and inside, in turn
        codes = codes | np.where(np.arange(len(lengths)) & 1, *np.uint8([255, 0])).repeat(lengths)

    ends = np.flatnonzero(codes == LINE_FEED)
    starts = np.append(0, ends[:-1] + 1)
    if source.separator == SPACES:
        ends_cell = (codes[:-1] > SPACE) & (codes[1:] <= SPACE)
    else:
        ends_cell = (codes == sep) | (codes == LINE_FEED)
    cells = np.add.reduceat(ends_cell.view(np.uint8), starts, dtype=np.uint8)  # modulo 256
    gaps = np.flatnonzero(ends - starts < np.maximum(cells, 1))[:MAX_GAPS]
    # Of the uneven rows that are as wide and end alike (in 00-00, say), two speak for all.
    uneven = np.flatnonzero(cells != len(layout.names) % 256)
    endings = LOOKS[codes.take(ends[uneven, None] - np.arange(1, 6), mode="clip")]
    sorts = pd.DataFrame(endings).assign(cells=cells[uneven])
    uneven = uneven[~(sorts.duplicated() & sorts.duplicated(keep="last"))]
    chosen = np.unique(np.concatenate([ends.searchsorted(suspects), gaps, uneven]))
    return (next(source.rows(layout.start + start)) for start in starts[chosen].tolist())
