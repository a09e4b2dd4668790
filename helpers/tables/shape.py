"""The rows of data define the table: its separator, its width and its columns of values."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import takewhile
from statistics import median_low, mode

from helpers._written import kind_of
from helpers.tables.source import SPACES, UNUSED, WIDE_SPACES, Row, Source

SAMPLE_ROWS, SAMPLE_BYTES = 200, 100_000
REMARK = re.compile(r" *#[ #\n]")  # "#4" and "#N/A" may be cells
FOOTNOTE = re.compile(r"(data )?(sources?|notes?|fonte|fuente|quelle) ?:|[*†] |©|```", re.I)
FUSED = re.compile(r"[-+.,\d]+(\s+[-+.,\d]+)+")  # several numbers in one cell


class Shape:
    """What a row of data looks like, judging by the first rows."""

    def __init__(self, source: Source, is_trial: bool = False) -> None:
        self.source, self.missing = source, source.missing()
        self.head, data = list[Row](), list[Row]()
        with suppress(*[ValueError] if is_trial else []):  # a trial may end in a quoted cell
            for row in filter(lambda row: row.filled, source.rows()):
                self.head.append(row)
                data += [] if REMARK.match(row.text) else [row]
                if len(data) == SAMPLE_ROWS or (len(data) > 30 and row.end > SAMPLE_BYTES):
                    break
        # Titles and footnotes have few cells and fewer values, and a preamble comes first.
        data = wide if len(wide := [row for row in data if row.filled > 1]) > 1 else data
        self.width = mode([len(r.cells) for r in data for _ in range(1 + 2 * r.values)] or [0])
        voters = [row for row in data if len(row.cells) == self.width]
        voters = voters[1:][-max(len(voters) // 2, 5) :] or voters
        self.filled = median_low([row.filled for row in voters] or [0])
        self.kinds: dict[int, str] = {}  # for the columns of numbers or dates
        for i, kinds in enumerate(zip(*(row.kinds for row in voters), strict=True)):
            found = Counter(filter(None, kinds))
            if found.pop("word", 0) <= found.total() > 0:
                self.kinds[i] = found.most_common(1)[0][0]
        self.rows = [row for row in self.head if not self.is_comment(row)]
        above = takewhile(lambda r: not self.is_typical(r), (r for r in self.rows if any(r.kinds)))
        self.widths_above = [len(row.cells) for row in above][-2:] or [self.width]  # of the header

    def count(self, row: Row) -> tuple[int, int]:
        """How many of a row's cells fit the columns of values, and how many do not."""
        # 85 fits a column of "number in m²", but 85 m² does not fit one of "number".
        fits = [a.startswith(b) for i, b in enumerate(row.kinds) if b and (a := self.kinds.get(i))]
        return sum(fits), len(fits) - sum(fits)

    def is_typical(self, row: Row) -> bool:
        fits, misfits = self.count(row)
        is_too_long = self.source.is_spaced and len(row.cells) > self.width
        is_like = fits > 2 * misfits if self.kinds else not self.is_prose(row)
        return is_like and row.filled >= self.filled and not is_too_long

    def could_be_data(self, row: Row) -> bool:
        fits, misfits = self.count(row)
        opening, is_full = next(filter(None, row.cells)), row.filled >= self.filled
        if self.is_comment(row) or (FOOTNOTE.match(opening) and not (is_full and fits > 1)):
            return False
        if fits >= max(misfits, 1) or not any(row.kinds):
            return fits > 0 or opening in self.missing
        if self.source.is_spaced or is_full:
            return len(row.cells) == self.width and misfits < 2 + fits
        # A lone name may be a row whose numbers are missing, but a phrase is not.
        return not misfits and len(opening.split()) < 4 and len(row.cells) > 1

    def is_names(self, row: Row) -> bool:
        """Whether a row spans the table, and has other things where values belong."""
        fits, misfits = self.count(row)
        return misfits >= max(fits, 1) and 2 * (row.filled + (not row.cells[0])) > self.filled

    def is_prose(self, row: Row) -> bool:
        """Whether a row is a sentence that its own commas have split, or a label with its value."""
        line, usual = row.text.strip(), self.rows[len(self.rows) // 2].text.strip()
        is_split = self.source.separator == "," and ", " in line and ", " not in usual
        return row.cells[0].endswith(":") or (is_split and '"' not in line)

    def is_comment(self, row: Row) -> bool:
        if not row.filled or not row.cells[0].startswith("#") or row.cells[0] in self.missing:
            return False
        return bool(REMARK.match(row.text) or len(row.cells) != self.width or self.count(row)[1])

    def header_in(self, comment: Row) -> Row | None:
        """The names in a comment that has one for each column, as np.savetxt writes them."""
        sign = r"^#+\s*" if self.source.is_spaced else r"^#+ (?!of )"  # not that of "# of rooms"
        line = re.sub(sign, "", comment.text.replace("\xa0", " ").strip()) + "\n"
        row = next(replace(self.source, content=line.encode()).rows())
        row.text, row.start = comment.text, comment.start
        return row if len(row.cells) == self.width and self.is_names(row) else None


def find_separator(source: Source) -> str:
    """Try each separator, and keep the one under which the rows look most like a table."""
    top = source.content[: source.content.find(b"\n", SAMPLE_BYTES) + 1 or None]
    top = top.replace(b'"', b"x") if top.count(b'"') == 1 else top  # a stray one decides nothing
    trial = cache(lambda sep: Shape(replace(source, content=top).split_at(sep), is_trial=True))
    ranks = {sep: _rank(trial(sep)) for sep in "\t;|," if ord(sep) in top}
    if not any(rank[:2] == (True, True) for rank in ranks.values()):
        ranks |= {s: _rank(trial(s)) for s in (SPACES, WIDE_SPACES) if re.search(s.encode(), top)}
    sep = max([UNUSED, *ranks], key=lambda sep: ranks.get(sep, ()))
    # A lone column of 1,5 or 12 118 splits too, but its name does not.
    best, above = trial(sep), trial(sep).widths_above
    if len(best.kinds) >= best.filled and (above[-1] > 1 or above[0] == best.width):
        return sep
    kinds = {row.kinds[0] for row in trial(UNUSED).head} - {"", "word"}
    return UNUSED if trial(UNUSED).kinds and len(kinds) == 1 else sep


def _rank(shape: Shape) -> tuple:
    """Whether the line above the data splits alike, whether the cut is clean, and what it gives."""
    rows, is_spaced = [row for row in shape.rows if any(row.kinds)], shape.source.is_spaced
    full = [row for row in rows if len(row.cells) == shape.width > 1]
    if len(full) < max(1, len(rows) * (0.1 if shape.kinds else 1 if is_spaced else 0.5)):
        return ()
    fits = {shape.width, max(shape.width - 1, 2)}.intersection(shape.widths_above)
    # Spaces also occur within cells, so they are a last resort, unless they stand between numbers.
    words = [cell for cell in full[len(full) // 2].cells if kind_of(cell) == "word"]
    is_fused = any(map(FUSED.fullmatch, words + [r.cells[0] for r in rows if len(r.cells) == 1]))
    agrees = bool(fits and (shape.kinds or not is_spaced))
    values = "".join(row.cells[i] for row in full for i in shape.kinds if row.kinds[i] != "word")
    return agrees, not (is_spaced or is_fused), sum(map(str.isdigit, values)), len(full)
