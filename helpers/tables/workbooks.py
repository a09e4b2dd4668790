"""One sheet of a workbook as tab-separated text, to be read like any other file."""

import csv
import io
import re
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx and xls files begin
MAX_UNPACKED_BYTES, MAX_CELLS = 500 * 10**6, 50 * 10**6
USE_CHUNKS = "read it as CSV in pieces, with pd.read_csv(path, chunksize=...), and use fit_chunks."
TOO_FAR = "over the limit of 50 million cells; copy the table to a new workbook, or pass sheet=."
FILLED_CELL = re.compile(rb'c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')


def sheet_as_text(content: bytes, name: str, sheet: str | None, notes: list) -> tuple[bytes, set]:
    """The chosen sheet, and those of its cells that are stored as text."""
    is_ods = b"opendocument" in content[:100]  # where calamine cannot find merged cells
    try:
        if content.startswith(b"PK"):
            _refuse_too_large(ZipFile(io.BytesIO(content)), name, sheet)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if sheet not in (None, *workbook.sheet_names):
            raise ValueError(f"{name} has no sheet {sheet!r}, only {workbook.sheet_names}.")
        visible = (s for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
        names = [sheet] if sheet else [s.name for s in visible]
        sheets = [workbook.get_sheet_by_name(s, load_merged_cells=not is_ods) for s in names]
    except (BadZipFile, CalamineError, ParseError, KeyError):
        problem = "is a zip archive, or a locked or damaged workbook"
        raise ValueError(f"{name} {problem}; unpack it, or save it again as xlsx.") from None

    # Beside a sheet with several columns, a single column is a page of remarks.
    filled = {s.name: s for s in sheets if s.width}
    chosen, *rivals = [s for s in sheets if s.width > 1] or list(filled.values()) or sheets[:1]
    if rivals:
        raise ValueError(f"{name} has the sheets {[*filled]}; choose with sheet={chosen.name!r}.")
    for other in sorted(filled.keys() - {chosen.name}):
        notes.append(f"Sheet {chosen.name!r} was read; for another, pass sheet={other!r}.")

    rows: list[list] = chosen.to_python(skip_empty_area=False, preserve_errors=True)
    merged = [] if is_ods else [(a, i, b) for (a, i), (b, _) in chosen.merged_cell_ranges if a < b]
    notes += ["Cells merged down a column were repeated in each of their rows."] if merged else []
    for top, i, end in merged:
        for row in rows[top + 1 : end + 1]:
            row[i : i + 1] = rows[top][i : i + 1]
    typed = {cell.strip() for row in rows for cell in row if isinstance(cell, str)}
    writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
    writer.writerows([_spell(c, typed) if isinstance(c, float) else c for c in row] for row in rows)
    return text.getvalue().encode(), typed


def _refuse_too_large(archive: ZipFile, name: str, chosen: str | None) -> None:
    """Once a sheet is loaded, every cell up to the last filled one takes memory."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise ValueError(f"{name} unpacks to over the limit of 500 MB; {USE_CHUNKS}")
    if "xl/workbook.xml" not in archive.namelist():
        return
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): "xl/" + link.attrib["Target"].split("xl/")[-1] for link in links}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind("*/{*}sheet"):
        if sheet.get("name") == chosen if chosen else sheet.get("state") in (None, "visible"):
            part = next(parts[link] for key, link in sheet.items() if key.endswith("}id"))
            # The size that a sheet states is no guide: it counts cells that hold only a colour.
            rows = {cell[1]: cell[2] for cell in FILLED_CELL.finditer(archive.read(part))}
            column = max(rows, key=lambda letters: (len(letters), letters), default=b"A")
            width = sum(26**i * (letter - 64) for i, letter in enumerate(reversed(column)))
            if width * (height := max(map(int, rows.values()), default=0)) > MAX_CELLS:
                raise ValueError(f"{name} reaches cell {column.decode()}{height}, {TOO_FAR}")


def _spell(number: float, typed: set[str]) -> str:
    """A stored 1.125 is not in doubt, so it must not be mistaken for one that was typed as text."""
    text = str(number).removesuffix(".0")
    return text + "0" if text in typed and text[-4:-3] == "." else text
