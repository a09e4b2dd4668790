"""From a path to rows of cells."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace

import chardet
from pandas.api.types import is_list_like

from helpers._written import MISSING, kind_of
from helpers.tables.workbooks import SIGNATURES, USE_CHUNKS, sheet_as_text

MAX_FILE_BYTES = 10**9
# Given every code page to choose from, a short Western file is often taken for an Eastern one.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030"]
SPACES, WIDE_SPACES = r"\s+", r"\s{2,}"
UNUSED = "\x1f"  # a character that no table holds


class Row:
    """The cells of one row, the text that they were cut from, and where that starts and ends."""

    def __init__(self, cells: list[str], text: str, start: int, end: int, missing: set) -> None:
        self.text, self.start, self.end = text, start, end
        self.cells = [cell.strip() if cell.strip(",; ") else "" for cell in cells]
        self.kinds = ["" if cell in missing else kind_of(cell) for cell in self.cells]
        self.filled = len(cells) - self.cells.count("")
        self.values = len(cells) - self.kinds.count("") - self.kinds.count("word")


@dataclass(frozen=True)
class Source:
    """The text of a file or of a sheet, in UTF-8, with a line feed after every line."""

    name: str
    content: bytes
    options: SimpleNamespace  # the arguments of read_table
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
        file, sep = io.BytesIO(self.content[:end]), self.separator.replace(SPACES, " ")
        file.seek(start)
        missing = self.missing()

        def lines() -> Iterator[str]:
            for line in map(bytes.decode, file):
                yield line.replace("\t", " ").strip() + "\n" if self.separator == SPACES else line
            if start < file.tell():  # the text ends within a row
                raise csv.Error

        try:
            for cells in csv.reader(lines(), delimiter=sep, skipinitialspace=self.separator != " "):
                text = self.content[start : file.tell()].decode()
                yield Row(cells, text, start, start := file.tell(), missing)
        except csv.Error:
            raise ValueError(f'{self.locate(start)} opens a " that is never closed.') from None

    def missing(self, column: str | None = None) -> set[str]:
        """The cells that stand for a missing value."""
        given = self.options.na_values
        given = given.get(column) if isinstance(given, Mapping) else given
        cells = set() if given is None else set(map(str, given if is_list_like(given) else [given]))
        return cells | MISSING if self.options.keep_default_na else cells

    def note_missing(self, column: str, counts: dict) -> None:
        if marks := [f"{counts[c]} × {c!r}" for c in sorted(counts) if c and not kind_of(c)]:
            self.notes.append(f"In {column!r}, read as missing: {', '.join(marks)}.")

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


def open_source(options: SimpleNamespace) -> Source:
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
    if encoding is None:  # sound UTF-8 is judged by its first lines, and anything else by them all
        is_sound = content.isascii() or "\ufffd" not in content.decode(errors="replace")
        enough = content.find(b"\n", 1000 if is_sound else -1) + 1 or len(content) + 1
        guess = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=enough)
        if (encoding := guess["encoding"]) is None or content.startswith(b"\x1f\x8b"):  # a .gz file
            raise ValueError(f"{name} is not text or a workbook; save it as CSV UTF-8 or xlsx.")
        if encoding in ("ascii", "utf-8"):
            return content
        if not encoding.lower().startswith("utf"):
            notes.append(f"{name} was read as {encoding}. If letters look wrong, pass encoding=.")
    try:
        return content.decode(encoding).encode()
    except (LookupError, UnicodeError) as error:
        raise ValueError(f"{name} cannot be read with encoding={encoding!r}: {error}.") from None


def _skip_lines(content: bytes, options: SimpleNamespace) -> bytes:
    """Empty the lines that the caller skips, so that the others keep their numbers."""
    if (skip := options.skiprows) is None and not options.skipfooter:
        return content
    listed = range(skip) if options.fixes_top else set(skip if is_list_like(skip) else ())
    is_skipped = skip if callable(skip) else listed.__contains__
    lines, end = io.BytesIO(content), content.count(b"\n") - (options.skipfooter or 0)
    return b"".join(b"\n" if i >= end or is_skipped(i) else line for i, line in enumerate(lines))
