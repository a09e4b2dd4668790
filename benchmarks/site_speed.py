"""Time `course site` against running every notebook once, and how soon a page is painted.

Run with `uv run python benchmarks/site_speed.py`. The later tables need Chromium on the PATH.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from helpers.course.notebooks import lesson_paths
from helpers.course.site.server import serving

REPEATS = 3
MOMENTS = """() => {
  const library = performance.getEntriesByType("resource").find(r => r.name.includes("vega"));
  return [performance.getEntriesByName("first-contentful-paint")[0].startTime, library?.startTime];
}"""


def seconds(*arguments: object) -> float:
    """How long one `course` command takes, start-up included."""
    command = [sys.executable, "-c", "from helpers.course.cli import main; main()"]
    start = time.perf_counter()
    subprocess.run([*command, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def time_building(scratch: Path) -> None:
    copies = [shutil.copy(path, scratch) for path in lesson_paths()]
    # Taking turns spreads any other load on the machine over both.
    turns = [
        (seconds("site", "--out", scratch / "site"), seconds("refresh", *copies))
        for _ in range(REPEATS)
    ]
    build, run = (statistics.median(times) for times in zip(*turns, strict=True))
    print(f"| Task | Seconds, median of {REPEATS} |\n|---|---:|")
    print(f"| Build every page and deck | {build:.1f} |")
    print(f"| Run all {len(copies)} notebooks once | {run:.1f} |")


def time_printing(scratch: Path) -> None:
    print("\n| Lessons | Site (s) | With `--pdf` (s) |\n|---|---:|---:|")
    for lessons in ("01-04", f"00-{lesson_paths()[-1].name[:2]}"):
        command = ("site", "--lessons", lessons, "--out", scratch / "printed")
        print(f"| {lessons} | {seconds(*command):.0f} | {seconds(*command, '--pdf'):.0f} |")


def time_loading(site: Path, chromium: str) -> None:
    print("\n| Lesson | Text painted (ms) | Vega requested (ms) |\n|---|---:|---:|")
    with serving(site) as root, sync_playwright() as playwright:
        for path in lesson_paths():
            # A new browser each time: nothing is cached, and no earlier page is still drawing.
            with playwright.chromium.launch(executable_path=chromium) as browser:
                page = browser.new_page()
                page.goto(f"{root}/notebooks/{path.stem}.html")
                page.wait_for_function("window.vegaEmbed || !document.querySelector('.live')")
                page.wait_for_function("performance.getEntriesByName('first-contentful-paint')[0]")
                text, library = page.evaluate(MOMENTS)
            print(f"| {path.stem} | {text:.0f} | {f'{library:.0f}' if library else 'never'} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        time_building(Path(folder))
        if program := shutil.which("chromium"):
            time_loading(Path(folder, "site"), program)
            time_printing(Path(folder))
