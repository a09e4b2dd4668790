"""Whatever stands above or below the rows of data is judged against their shape."""

import re
from itertools import islice, pairwise
from unicodedata import normalize

from helpers._written import PLAIN_NUMBER
from helpers.tables.shape import Shape
from helpers.tables.source import UNUSED, Row, Source

TAIL_BYTES, BLANKS = 20_000, b",;\t \n"
UNIT_NAME = re.compile(
    r"|\(.*\)|\[.*\]|[$€£%-]|°[CF]|([kcmµ]?(m[23²³]?|[gshVWNK]|Pa|Hz)(/|$))+|m?A"
    r"|(?i:(sq\.? ?)?(ft|m)|lbs?|kg|usd|eur|gbp|units?|years?|days?|dollars|count)"
)


class Layout(Shape):
    """Where the table is, found from the two ends of the text, however long its middle is."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        if not self.rows:
            raise ValueError(f"{source.name} is empty.")
        self.gaps = [row.end < below.start for row, below in pairwise(self.rows)]  # under each row
        header, data = self._find_top()
        if not data:
            raise ValueError(f"{source.name} has a header but no rows of data.")
        self.top, self.start = (header or data[0]).start, data[0].start
        self.set_aside([row for row in self.head if self.top != row.start < self.start], self.top)
        self.end = self._find_end(source.content, data[0], source.options.skipfooter is not None)
        self.sample = [row for row in data if row.start < self.end]
        self.header = header.text if header else ""

        if source.options.header is None and (not header or self.count(header)[0]):
            where, taken = source.locate(self.top), "names" if header else "data"
            is_full_data = not header and len(data[0].cells) == self.width
            if is_full_data and (self.count(data[0])[1] or _may_be_names(*self.sample)):
                raise ValueError(f"{where} may be names or data. Pass header=True or header=False.")
            source.notes.append(f"{where} was taken for {taken}; if not, pass header={not header}.")
        cells = header.cells if header else [""] * max(len(row.cells) for row in self.sample)
        self.names = [normalize("NFC", " ".join(cell.split())) for cell in cells]
        if self._has_row_labels():
            self.names.insert(0, "")
            source.notes.append("The header is one name short, so each row starts with its label.")

    def _find_top(self) -> tuple[Row | None, list[Row]]:
        """The header, if any, and the first rows of data."""
        rows, options = self.rows, self.source.options
        first = typical = 0 if options.fixes_top else self._first_typical()
        while first and self.could_be_data(rows[first - 1]):
            first -= 1
        if options.header is False:
            return None, rows[first:]
        if names := [i for i in range(typical or 1) if self.is_names(rows[i]) or self._counts(i)]:
            best = max(names, key=lambda i: self._merit(i, typical))
            data = (i for i in range(best + 1, typical) if not self._is_subheading(rows[i]))
            return rows[best], rows[next(data, max(typical, best + 1)) :]
        above = self.head[: self.head.index(rows[first])]
        comments = [row for row in above if self.is_comment(row) and any(row.kinds)]
        if comments and (header := self.header_in(comments[-1])):
            return header, rows[first:]
        top, *below = rows[first if self.kinds else typical :]
        return (top, below) if options.header or not self.kinds else (None, [top, *below])

    def _first_typical(self) -> int:
        found = (i for i, r in enumerate(self.rows) if self.is_typical(r))
        first, *later = list(islice((i for i in found if not self._counts(i)), 3)) or [0]
        # A detail or two such as "Rows,120" look like data, but a gap parts them from the table.
        for i in [i for i in later if self.gaps[i - 2 : i] == [True, False]]:
            *details, header = self.rows[:i]
            if self.is_names(header) and all(d.filled < 3 and d.values < 2 for d in details):
                return first if header.cells in [d.cells for d in details] else i
        return first

    def _merit(self, i: int, typical: int) -> tuple:
        """How good a header the i-th row would make, with the weightiest reason first."""
        row, is_spaced = self.rows[i], self.source.is_spaced
        is_remark = self.is_prose(row) or (i > 0 and all(map(UNIT_NAME.fullmatch, row.cells)))
        adjoins = self.gaps[typical : typical + 1] == [True] or not any(self.gaps[i:typical])
        fits = not is_spaced or len(row.cells) <= self.width
        names = min(len({*row.cells[1:]} - {""} | {row.cells[0]}), self.filled - is_spaced)
        values = 0.5 if self._counts(i) else self.count(row)[0]
        # Names come before units or odd data, but after titles and settings, which split alike.
        place = i if len(self.kinds) > 1 and (is_spaced or self.width == 2) else -i
        return not is_remark, adjoins, fits, names - values, place

    def _is_subheading(self, row: Row) -> bool:
        """Whether a row under the header is a ruled line, units or further names."""
        (fits, misfits), is_units = self.count(row), all(map(UNIT_NAME.fullmatch, row.cells))
        return not fits and (misfits > 1 or is_units or not any(row.kinds))

    def _counts(self, i: int) -> bool:
        """Whether the i-th row counts, unlike the next: country,2019,2020, or pandas' own 0,1,2."""
        row, *below = self.rows[i : i + 2]
        count = [str(n) for n in range(row.filled)]
        if i == 0 and len(row.cells) > 2 and row.cells in (count, ["", *count]):
            return all("." in cell for other in below for cell in other.cells[1:])
        return [_has_years(other) for other in (row, *below)] == [True, False]

    def _find_end(self, content: bytes, first: Row, keep_all: bool) -> int:
        """Where the last row of data ends. What follows is set aside."""
        content = content if content[-99:].strip(BLANKS) else content.rstrip(BLANKS)  # a slow copy
        start = content.rfind(b"\n", 0, max(len(content) - TAIL_BYTES, 0)) + 1
        while start and content.count(b'"', start) % 2 and content.find(b"\n", start, -99) > 0:
            start = content.find(b"\n", start) + 1  # out of a quoted cell
        tail = [row for row in islice(self.source.rows(start), 2 * TAIL_BYTES) if row.filled]
        data = (row for row in reversed(tail) if keep_all or self.could_be_data(row))
        end = max(first.end, next(data, tail[0] if tail else first).end)
        self.set_aside([row for row in tail if row.start >= end], end)
        return end

    def set_aside(self, rows: list[Row], edge: int) -> None:
        """Note the rows that are left out, unless three in a row are full of values."""
        source = self.source
        is_data = [r.values >= max(2, r.filled / 2) and not self.is_comment(r) for r in rows]
        if any(all(is_data[i : i + 3]) for i in range(len(rows) - 2)):
            raise source.second_table(edge, edge)
        for row in rows[:4] + rows[4:][-1:]:
            line = row.text.replace(UNUSED, " ").strip(",;|\t \n")
            others = f", after {len(rows) - 5} more" if rows[5:] and row is rows[-1] else ""
            source.notes.append(f"{source.locate(row.start)} was set aside{others}: {line!r}")

    def _has_row_labels(self) -> bool:
        """Whether the header skips a first column of labels, which R quotes and pandas aligns."""
        line, labels = self.sample[0].text, [row.cells[0] for row in self.sample]
        is_indented = self.header.expandtabs()[: line.find(labels[0]) + len(labels[0])].isspace()
        is_quoted = line[0] == '"' and not re.search(r'."[-\d.]+"', line)  # R quotes no numbers
        are_labels = (is_indented or is_quoted) and len(set(labels)) == len(labels)
        is_short = {len(row.cells) for row in self.sample} == {len(self.names) + 1}
        is_sure = are_labels or self.source.options.fill
        return is_short and is_sure and any(row.cells[-1] for row in self.sample)


def _may_be_names(first: Row, *others: Row) -> bool:
    """Whether a row has numbers in order and is unlike those below, as sample,400,450 is."""
    numbers = [float(n) for c in first.cells if PLAIN_NUMBER.fullmatch(n := c.replace(",", "."))]
    words = {cell for cell in first.cells if not cell[-1:].isdigit()}
    is_named = first.cells[0] in words and all(words.isdisjoint(row.cells) for row in others)
    are_whole = all(map(str.isdigit, first.cells)) and all("." in row.cells[0] for row in others)
    are_ordered = sorted(set(numbers)) in (numbers, numbers[::-1]) and len(first.cells) > 2
    return (is_named or are_whole) and are_ordered and len(numbers) == first.values > 1


def _has_years(row: Row) -> bool:
    years = [int(cell) for cell in row.cells if re.fullmatch(r"(19|20)\d\d", cell)]
    steps = {later - earlier for earlier, later in pairwise(years)}
    return len(years) == row.values and steps in ({1}, {-1}, {5}, {10})
