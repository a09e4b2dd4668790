"""One sheet of an xlsx workbook as tab-separated text, to be read like any other file."""

import csv
import io
import re
import warnings
import zipfile
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

MAX_UNPACKED_BYTES = 500 * 10**6
MAX_CELLS = 50 * 10**6
USE_CHUNKS = (
    "read it as CSV in pieces, with pd.read_csv(path, chunksize=100_000), and use fit_chunks."
)
LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')


def sheet_as_text(path: Path, sheet: str | None) -> tuple[str, list[str]]:
    """The named sheet, or else the only visible one that could hold a table, and notes on it."""
    try:
        _check_size(path)
        # Newer versions of calamine announce a change to merged cells, which we never ask for.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            workbook = CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
            name, *passed_over = _choose_sheet(workbook, sheet, path)
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    except (zipfile.BadZipFile, CalamineError):
        raise ValueError(
            f"{path.name!r} is a zip archive or a damaged workbook; unpack it or save it again."
        ) from None
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_spell, r) for r in rows)
    notes = [f"Sheet {name!r} was read; for another, pass sheet={s!r}." for s in passed_over]
    return text.getvalue().replace("\r", ""), notes


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError(f"{path.name!r} unpacks to over the limit of 500 MB; {USE_CHUNKS}")
        # Every cell up to the last takes memory, even if one stray entry is all that is out there.
        for part in archive.infolist():
            with archive.open(part) as file:
                last = LAST_CELL.search(file.read(4096))
            if last is None:
                continue
            columns = sum(26**i * (letter - 64) for i, letter in enumerate(reversed(last[1])))
            if columns * int(last[2]) > MAX_CELLS:
                raise ValueError(
                    f"A sheet of {path.name!r} reaches cell {(last[1] + last[2]).decode()}, over "
                    "the limit of 50 million cells; copy the table alone into a new workbook."
                )


def _choose_sheet(workbook: CalamineWorkbook, sheet: str | None, path: Path) -> list[str]:
    """The sheet to read, followed by any that were passed over."""
    if sheet is not None:
        if sheet not in workbook.sheet_names:
            raise ValueError(f"{path.name!r} has no sheet {sheet!r}, only {workbook.sheet_names}.")
        return [sheet]
    names = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if len(names) == 1:
        return names
    widths = {name: workbook.get_sheet_by_name(name).width for name in names}
    names = sorted(filter(widths.get, names), key=lambda name: widths[name] == 1)
    if not names:
        raise ValueError(f"{path.name!r} is empty.")
    # Beside a sheet with several columns, a single column is a page of remarks.
    if len(names) > 1 and sum(width > 1 for width in widths.values()) != 1:
        raise ValueError(f"{path.name!r} has the sheets {names}; choose with sheet={names[0]!r}.")
    return names


def _spell(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = str(cell).removesuffix(".0")
    # A stored 1.125 is not in doubt. Written 1.1250, it cannot be taken for 1125.
    return text + "0" if text[-4:-3] == "." else text
