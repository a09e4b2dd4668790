"""Print a page to PDF with the browser that this computer already has."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from pypdf import PdfReader

from helpers.course import CourseError

SETTING = "COURSE_CHROMIUM"
USUAL = (
    *("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
NO_OMNIBOX = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"  # a quarter of its start
FLAGS = (
    *("--headless", "--no-first-run", "--disable-background-networking", "--disable-sync"),
    *("--disable-component-update", "--disable-quic", "--disable-extensions"),
    *("--use-mock-keychain", "--no-pdf-header-footer", "--generate-pdf-document-outline"),
    NO_OMNIBOX,
    "--enable-unsafe-swiftshader",  # for 3-D plots, where there is no graphics card
)
UNFINISHED = "Unfinished: "  # how printer.js starts the title of a page that it could not draw
PATIENCE = 600  # seconds


def find() -> str:
    named = os.environ.get(SETTING)
    if program := next(filter(None, map(shutil.which, [named] if named else USUAL)), None):
        return program
    missing = f"{SETTING} names {named}, which is not a program" if named else "none was found"
    raise CourseError(
        f"--pdf prints through Chromium, Chrome or Edge, and {missing}.\n"
        f"Install one (on Debian, `sudo apt install chromium`), or set {SETTING} to its path. "
        "Without --pdf, the site needs no browser."
    )


def print_page(program: str, address: str, pdf: Path) -> None:
    """Print a page that has printer.js, once it is drawn."""
    pdf.unlink(missing_ok=True)
    # Not in the system's temporary folder, which a Chromium installed as a snap cannot see.
    with tempfile.TemporaryDirectory(dir=pdf.parent) as profile:
        command = [program, *FLAGS, f"--user-data-dir={profile}", f"--print-to-pdf={pdf}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")  # or it refuses to start
        try:
            run = subprocess.run(
                [*command, f"{address}?to-pdf"],
                capture_output=True,
                errors="replace",
                timeout=PATIENCE,
            )
        except subprocess.TimeoutExpired:
            raise CourseError(f"{program} did not print {pdf.name} in {PATIENCE} s.") from None
    if run.returncode or not pdf.is_file():
        said = "\n".join(run.stderr.splitlines()[-5:])
        raise CourseError(f"{program} did not print {pdf.name}, so nothing was changed.\n{said}")
    details = PdfReader(pdf).metadata
    if details and (title := details.title or "").startswith(UNFINISHED):
        raise CourseError(f"{pdf.name} could not be printed: {title.removeprefix(UNFINISHED)}.")
