"""From a path to lines of text and the character that separates their cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import chardet
import clevercsv

from helpers.tables.numerals import read_numeral
from helpers.tables.workbooks import USE_CHUNKS, sheet_as_text

MAX_FILE_BYTES = 10**9
# Given every code page to choose from, a short Western file is often taken for an Eastern one.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
SEPARATORS = [";", "\t", ",", "|", " "]
# A few binary bytes can pass for UTF-16, but then there is no digit, separator or line end.
NOT_A_TABLE = re.compile(r"[^\t-~]+")
LINE = re.compile(".*\n")


class Row(NamedTuple):
    """The cells of one row, and where it starts and ends in the text."""

    cells: list[str]
    start: int
    end: int

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


@dataclass(frozen=True)
class Source:
    """The text of a file or of a sheet, every line ending in a line feed."""

    name: str
    text: str
    separator: str
    from_workbook: bool = False
    notes: list[str] = field(default_factory=list)

    def rows(self, start: int = 0, stop: int | None = None) -> Iterator[Row]:
        """The rows between two positions, split only as they are asked for."""
        end = start

        def lines() -> Iterator[str]:
            nonlocal end
            for line in LINE.finditer(self.text, start, len(self.text) if stop is None else stop):
                end = line.end()
                yield line.group()

        try:
            for cells in csv.reader(lines(), delimiter=self.separator, skipinitialspace=True):
                yield Row([cell.strip() for cell in cells], start, end)
                start = end
        except csv.Error:
            raise ValueError(
                f'{self.locate(start)} has a cell that does not end; look for a stray " there.'
            ) from None

    def line(self, row: Row) -> str:
        """A row as it was written."""
        return self.text[row.start : row.end]

    def locate(self, position: int) -> str:
        """A position in the text, as a person would look it up."""
        line = self.text.count("\n", 0, position) + 1
        return f"Line {line} of {self.name}"


def open_source(path: Path, sheet: str | None) -> Source:
    """Load a local file, or say in one sentence why it cannot hold a table."""
    name = repr(path.name)
    if path.is_dir():
        raise IsADirectoryError(f"'{path}' is a folder; give the path of a file in it.")
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at '{path.absolute()}'.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{name} is over the limit of 1 GB; {USE_CHUNKS}")

    content = path.read_bytes()
    if content.startswith(b"PK\x03\x04"):  # a workbook is a zip archive
        text, notes = sheet_as_text(path, sheet)
        return Source(name, text, "\t", from_workbook=True, notes=notes)
    if sheet is not None:
        raise ValueError(f"{name} is not an xlsx workbook, so it has no sheet {sheet!r}.")

    guess = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)
    text = content.decode(guess["encoding"] or "utf-8", errors="replace")
    if guess["encoding"] is None or NOT_A_TABLE.fullmatch(text):
        raise ValueError(f"{name} is not text or an xlsx workbook; save it as CSV UTF-8 or xlsx.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:  # padding, at which pandas would cut a cell short
        text = text.replace("\0", "")
    if not text.endswith("\n"):
        text += "\n"
    return Source(name, text, _find_separator(text))


def _find_separator(text: str) -> str:
    lines: list[str] = []
    for line in LINE.finditer(text):
        if line.group().strip():
            lines.append(line.group().strip(" \n"))
        if len(lines) == 60 or (len(lines) >= 8 and line.end() > 20_000):
            break
    # In a lone column of numbers such as 1,5 the commas separate nothing.
    if lines and "," not in lines[0] and all(map(read_numeral, lines[1:])):
        return "\t"
    dialect = clevercsv.Detector().detect("\n".join(lines), delimiters=SEPARATORS)
    return dialect.delimiter if dialect and dialect.delimiter else ","
