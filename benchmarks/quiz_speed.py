"""Time `course quiz`, and how long Chromium then takes to show the sheets and the key."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser import chromium

COURSE = [sys.executable, "-c", "from helpers.course.cli import main; main()"]


def main() -> None:
    print("| Students | `course quiz` | Opening the sheets | Opening the key |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        for students in (30, 120, 1200):
            writing = []
            for seed in range(3):  # each seed picks other problems
                folder = Path(scratch, f"{students}-{seed}")
                command = [*COURSE, "quiz", folder, f"--students={students}", f"--seed={seed}"]
                start = time.perf_counter()
                subprocess.run(command, check=True, capture_output=True)
                writing.append(time.perf_counter() - start)
            seconds = [statistics.median(writing)]
            for name in ("sheets.html", "key.html"):
                page, start = browser.new_page(), time.perf_counter()
                page.goto((folder / name).as_uri(), timeout=0)
                page.wait_for_selector("main", timeout=0)
                seconds.append(time.perf_counter() - start)
                page.close()
            print(f"| {students} |", *(f"{taken:.1f} s |" for taken in seconds), flush=True)


if __name__ == "__main__":
    main()
