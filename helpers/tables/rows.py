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
BLOTS = np.array([0, 255], np.uint8)  # outside quotation marks, and inside
LOOKS = np.array([ord("0" if chr(c).isdigit() else min(chr(c), "A")) for c in range(256)], np.uint8)


def checked_rows(layout: Layout) -> bytes:
    """The rows of data without the comments among them, or an error for one that does not fit."""
    shape, source, columns = layout.shape, layout.source, len(layout.names)
    named = max(i + 1 for i, name in enumerate(layout.names) if name or not layout.header)
    text, comments, short = source.content[layout.start : layout.end], [], []
    for row in _rows_to_examine(layout, text):
        line = source.content[row.start : row.end]
        if not row.filled:
            _look_below_gap(shape, row)
        elif shape.is_comment(row):
            if layout.header[:1] == b"#" and line != layout.header and shape.header_in(row):
                raise source.second_table(row.start, row.start)
            comments.append(row)
        elif line == layout.header:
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
        # Spare separators, and spaces at the end of a line, give pandas further empty columns.
        layout.names.extend([""] * (len(row.cells) + line.endswith(b" \n") - len(layout.names)))
    if short:
        where = source.locate(short[0]) + (", among others," if short[1:] else "")
        source.notes.append(f"{where} ends early, so its last cells were read as missing.")
    source.set_aside(comments)
    if source.separator == SPACES and not source.options.sep:
        for i in set(range(shape.width - 1)) - set(shape.kinds):
            _refuse_split_label(layout, text, i)
    cuts = [0, *(at - layout.start for row in comments for at in (row.start, row.end)), len(text)]
    return b"".join(text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))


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


def _refuse_split_label(layout: Layout, text: bytes, column: int) -> None:
    """Between spaces, Area 51 beside an empty cell has as many words as a full row has cells."""
    source, label = layout.source, rf' *+(?:[^ \n#]++ ++){{{column}}}[^ \n"#]++'
    lines = [source.content[row.start : row.end].decode() for row in layout.sample]
    is_aligned = 2 * sum("  " in line for line in lines) > len(lines) or len({*map(len, lines)}) < 2
    edge = min((m.end() for line in lines if (m := re.match(label + "  +", line))), default=0)
    # The word after the label ends before the next column begins, or a wide gap follows it.
    clue = f"(?<!.{{{edge + 1}}})" if is_aligned else r"(?=.*  \S)"
    if is_aligned and not edge:
        return
    if m := re.search(rf"\n{label} \S++{clue}", "\n" + text.decode()):
        raise ValueError(
            f"{source.locate(layout.start + len(m.string[: m.start()].encode()))} may have an "
            "empty cell beside a label with a space in it. If so, write NA in the cell and pass "
            r'sep=r"\s{2,}". If every space parts two cells, pass sep=r"\s+".'
        )


def _rows_to_examine(layout: Layout, text: bytes) -> Iterable[Row]:
    """Look over all the rows at once, and pick out the few that need a closer look."""
    source, codes = layout.source, np.frombuffer(text, np.uint8)
    sep = ord(source.separator.replace(SPACES, " "))
    # A comment, the header again or a ditto mark may have as many cells as a row of data.
    suspects = [0, text.find(b"\n" + layout.header) + 1] if layout.header else [0]
    suspects += [found.end() - 1 for found in re.finditer(rb"\n *#", text)] if b"#" in text else []
    quotes = np.flatnonzero(codes == QUOTE if b'"' in text else [])
    before = codes[quotes - 1]
    can_open = np.isin(before, [sep, SPACE, LINE_FEED, QUOTE], kind="sort")
    if can_open.any():  # otherwise they all mean inches
        if len(quotes) % 2 or not can_open[::2].all():
            return source.rows(layout.start, layout.end)
        suspects += list(quotes[1::2][(before[1::2] == sep) | (before[1::2] == LINE_FEED)])
        # Blot out every second stretch between them, with any separators and line feeds in it.
        lengths = np.ediff1d(quotes, to_begin=quotes[0], to_end=len(text) - quotes[-1])
        del quotes  # if every cell is quoted, they take more memory than the text
        codes = np.tile(BLOTS, len(lengths))[: len(lengths)].repeat(lengths) | codes
    return (next(source.rows(layout.start + at)) for at in _odd_lines(layout, codes, sep, suspects))


def _odd_lines(layout: Layout, codes: np.ndarray, sep: int, suspects: list[int]) -> list[int]:
    """Where the lines start that are empty, have the wrong number of cells, or hold a suspect."""
    ends = np.flatnonzero(codes == LINE_FEED)
    starts = np.append(0, ends[:-1] + 1)
    if layout.source.separator == SPACES:
        is_ink = codes > SPACE
        ends_cell = is_ink[:-1] > is_ink[1:]
    else:
        ends_cell = codes == sep
        ends_cell[ends] = True
    cells = np.add.reduceat(ends_cell.view(np.uint8), starts, dtype=np.uint8)  # modulo 256
    is_even = cells == len(layout.names) % 256
    padded = np.flatnonzero(is_even & (codes[ends - 1] == SPACE))[:1]
    gaps = np.flatnonzero(ends - starts < np.maximum(cells, 1))[:MAX_GAPS]
    # Of the uneven rows that are as wide and end alike (in 00-00, say), two speak for all.
    uneven = np.flatnonzero(~is_even)
    endings = LOOKS[codes.take(ends[uneven, None] - np.arange(1, 6), mode="clip")]
    sorts = pd.DataFrame(endings).assign(cells=cells[uneven])
    uneven = uneven[~(sorts.duplicated() & sorts.duplicated(keep="last"))]
    chosen = np.unique(np.concatenate([ends.searchsorted(suspects), padded, gaps, uneven]))
    return starts[chosen].tolist()
