"""From a path to rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import chardet

from helpers._written import kind_of
from helpers.tables.options import Options
from helpers.tables.workbooks import SIGNATURES, USE_CHUNKS, sheet_as_text

MAX_FILE_BYTES = 10**9
# Given every code page to choose from, a short Western file is often taken for an Eastern one.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030"]
SPACES, WIDE_SPACES = r"\s+", r"\s{2,}"
UNUSED = "\x1f"  # a character that no table holds
GZIP = b"\x1f\x8b"  # how a .gz file begins


class Row:
    """The cells of one row, and where it starts and ends in the content."""

    def __init__(self, cells: list[str], start: int, end: int) -> None:
        self.cells = [cell.strip() if cell.strip(",; ") else "" for cell in cells]
        self.filled = len(cells) - self.cells.count("")
        self.start, self.end = start, end

    @cached_property
    def kinds(self) -> list[str]:
        return list(map(kind_of, self.cells))

    @cached_property
    def values(self) -> int:
        return len(self.cells) - self.kinds.count("") - self.kinds.count("word")


@dataclass(frozen=True)
class Source:
    """The text of a file or of a sheet, in UTF-8, with a line feed after every line."""

    name: str
    content: bytes
    options: Options
    notes: list[str]
    typed: set[str] | None  # in a workbook, the cells that are stored as text
    separator: str = "\t"
    is_spaced: bool = False  # then an empty cell leaves no trace

    def split_at(self, sep: str) -> "Source":
        """The same lines, with one character standing for any pattern other than SPACES."""
        content, is_spaced = self.content, sep in (SPACES, WIDE_SPACES)
        if sep != SPACES and len(sep.encode()) > 1:
            lines = (re.sub(sep, UNUSED, line.strip()) for line in content.decode().split("\n"))
            content, sep = "\n".join(lines).encode(), UNUSED
        return replace(self, content=content, separator=sep, is_spaced=is_spaced)

    def rows(self, start: int = 0, end: int | None = None) -> Iterator[Row]:
        """The rows from a position on, split only as they are asked for."""
        file = io.BytesIO(self.content[:end])
        file.seek(start)

        def decoded() -> Iterator[str]:
            for line in map(bytes.decode, file):
                yield line.replace("\t", " ").strip() + "\n" if self.separator == SPACES else line
            if start < file.tell():
                raise csv.Error

        sep, is_padded = self.separator.replace(SPACES, " "), self.separator != " "
        try:
            for cells in csv.reader(decoded(), delimiter=sep, skipinitialspace=is_padded):
                yield Row(cells, start, start := file.tell())
        except csv.Error:
            raise ValueError(f'{self.locate(start)} opens a " that is never closed.') from None

    def line(self, row: Row) -> str:
        return self.content[row.start : row.end].decode().replace(UNUSED, " ").strip()

    def set_aside(self, rows: list[Row]) -> None:
        for row in rows[:4] + rows[4:][-1:]:
            line = self.line(row).strip(",;|\t ")
            others = f", after {len(rows) - 5} more" if rows[5:] and row is rows[-1] else ""
            self.notes.append(f"{self.locate(row.start)} was set aside{others}: {line!r}")

    def locate(self, position: int) -> str:
        return f"Line {self.lines(0, position) + 1} of {self.name}"

    def lines(self, start: int, end: int | None = None) -> int:
        return self.content.count(b"\n", start, end)

    def second_table(self, end: int, start: int) -> ValueError:
        above, below = self.lines(0, start), self.lines(end)
        return ValueError(
            f"{self.name} holds two tables or more: one starts at line {above + 1}. Read from "
            f"there on with skiprows={above}, or what is above it with skipfooter={below}. If it "
            f"is one table, leave that line out with skiprows=[{above}]."
        )


def open_source(options: Options) -> Source:
    """Load a local file, or say in one sentence why it cannot hold a table."""
    path, sheet = Path(options.path).expanduser(), options.sheet
    name, notes, typed = repr(path.name), list[str](), None
    if path.is_dir():
        raise IsADirectoryError(f"'{path}' is a folder; give the path of a file in it.")
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at '{path.absolute()}'.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{name} is over the limit of 1 GB; {USE_CHUNKS}")

    content = path.read_bytes()
    if content.startswith(SIGNATURES):
        content, typed = sheet_as_text(content, name, sheet, notes)
    elif sheet is None:
        content = _as_utf8(content, name, options.encoding, notes)
    else:
        raise ValueError(f"{name} is not a workbook, so it has no sheet {sheet!r}.")
    content = content.removeprefix("\ufeff".encode()).replace(b"\0", b"")  # pandas stops at a NUL
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    content += b"" if content.endswith(b"\n") else b"\n"
    return Source(name, _skip_lines(content, options), options, notes, typed)


def _as_utf8(content: bytes, name: str, encoding: str | None, notes: list[str]) -> bytes:
    if encoding is None:
        guess = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=MAX_FILE_BYTES)
        if (encoding := guess["encoding"]) is None or content.startswith(GZIP):
            raise ValueError(f"{name} is not text or a workbook; save it as CSV UTF-8 or xlsx.")
        if encoding in ("ascii", "utf-8"):
            return content
        if not encoding.lower().startswith("utf"):
            notes.append(f"{name} was read as {encoding}. If letters look wrong, pass encoding=.")
    try:
        return content.decode(encoding).encode()
    except (LookupError, UnicodeError) as error:
        raise ValueError(f"{name} cannot be read with encoding={encoding!r}: {error}.") from None


def _skip_lines(content: bytes, options: Options) -> bytes:
    """Empty the lines that the caller skips, so that the others keep their numbers."""
    if (skip := options.skiprows) is None and not options.skipfooter:
        return content
    if not callable(skip):
        skip = set(range(skip) if options.fixes_top else () if skip is None else skip).__contains__
    end = content.count(b"\n") - (options.skipfooter or 0)
    lines = enumerate(io.BytesIO(content))
    return b"".join(b"\n" if i >= end or skip(i) else line for i, line in lines)
