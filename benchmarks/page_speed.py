"""Time a verdict in a web page against starting Pyodide and importing NumPy, and nothing else.

Run with `uv run python benchmarks/page_speed.py`. It needs Chromium on the PATH.
"""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from helpers.course.cli import main
from helpers.course.notebooks import lesson_paths, read, tagged
from helpers.course.site.server import serving

REPEATS = 5
WHEEL = "numpy-0-py3-none-any.whl"  # loadPackage goes by the form of the name
BARE_WORKER = f"""
import {{ loadPyodide }} from "./_static/pyodide/pyodide.mjs";
const python = await loadPyodide({{ packages: [new URL("{WHEEL}", import.meta.url).href] }});
python.runPython("import numpy");
postMessage("started");
"""
BARE_START = """() => new Promise((resolve, reject) => {
  const start = performance.now();
  const worker = new Worker("../bare.js", { type: "module" });
  worker.onmessage = () => resolve(performance.now() - start);
  worker.onerror = reject;
})"""
# From the press of Check to the verdict. In use, Python starts earlier, as the reader types.
VERDICT = """(root) => new Promise((resolve) => {
  const start = performance.now();
  const verdict = root.querySelector(".verdict");
  root.querySelector("[name=check]").click();
  new MutationObserver(() => {
    if (verdict.dataset.tone) resolve([performance.now() - start, verdict.dataset.tone]);
  }).observe(verdict, { attributes: true });
})"""
# Each printed solution is put where the page keeps answers, so that no typing starts Python.
SAVE = """(answers) => Object.entries(answers).forEach(([name, answer]) => {
  localStorage[`least-squares-course/${name}`] = JSON.stringify({ version: 1, answer });
})"""


def solutions(path: Path) -> dict[str, str]:
    found, call = {}, None
    for cell in read(path).cells:
        if tagged(cell, "answer"):
            call = re.search(r'check\("([\w-]+)", \w+\)', cell.source)
        elif tagged(cell, "solution") and call:
            blocks = re.findall(r"```python\n(.*?)```", cell.source, flags=re.DOTALL)
            found[call[1]], call = "\n".join([*blocks, call[0]]), None
    return found


@contextmanager
def lesson(browser: Browser, root: str, path: Path) -> Iterator[Page]:
    """The lesson's page, at rest, in a window with an empty cache."""
    with browser.new_page() as page:
        page.goto(f"{root}/index.html")
        page.evaluate(SAVE, solutions(path))
        page.goto(f"{root}/notebooks/{path.stem}.html")
        page.wait_for_function("!document.querySelector(':is(.plot, .live):not(.drawn)')")
        page.wait_for_load_state("networkidle")
        yield page


def time_starting(browser: Browser, root: str) -> None:
    bare, ours = [], []
    for _ in range(REPEATS):  # taking turns spreads any other load over both
        with lesson(browser, root, lesson_paths()[0]) as page:
            bare.append(page.evaluate(BARE_START))
        with lesson(browser, root, lesson_paths()[0]) as page:
            ours.append(page.locator("[data-kind=code]").first.evaluate(VERDICT)[0])
    print(f"| Task | Seconds, median of {REPEATS} | Ratio |\n|---|---:|---:|")
    for task, times in {"Start Pyodide and NumPy": bare, "First verdict": ours}.items():
        print(f"| {task} | {median(times) / 1000:.2f} | {median(times) / median(bare):.2f} |")


def time_later_verdicts(browser: Browser, root: str) -> None:
    times = {}
    for path in lesson_paths():
        with lesson(browser, root, path) as page:
            exercises = page.locator("[data-kind=code]").all()
            for exercise in exercises[:1] + exercises:  # the first starts Python, so is run twice
                name = exercise.evaluate("root => JSON.parse(root.dataset.answer).name")
                times[name], tone = exercise.evaluate(VERDICT)
                assert tone == "right", name
    slowest = sorted(times, key=times.__getitem__, reverse=True)[:5]
    print(f"\nLater verdicts on {len(times)} solutions: median {median(times.values()):.0f} ms")
    print("Slowest:", ", ".join(f"{name} {times[name]:.0f} ms" for name in slowest))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "site")
        main(["site", "--out", str(site)])
        (site / "bare.js").write_text(BARE_WORKER, encoding="utf-8")
        shutil.copyfile(site / "_static/pyodide/numpy.whl", site / WHEEL)
        with serving(site) as root, sync_playwright() as playwright:
            chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            for measure in (time_starting, time_later_verdicts):
                measure(chromium, root)
