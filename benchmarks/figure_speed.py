"""Time how long each live figure in the lessons takes to redraw when a control moves.

Run it with `uv run python benchmarks/figure_speed.py`. It needs Chromium on the PATH.
"""

import shutil

import numpy as np
from playwright.sync_api import sync_playwright

from helpers._mime import VEGA
from helpers.course import notebooks
from helpers.course.converter import vega

# Each control sweeps its range. A redraw is Vega's work, and then the browser's layout.
SWEEP = """async (spec) => {
  const stage = document.createElement("div");
  document.body.replaceChildren(stage);
  const opened = performance.now();
  const { view } = await vegaEmbed(stage, spec);
  const times = [performance.now() - opened];
  for (const { name, bind, value } of spec.signals.filter((signal) => signal.bind)) {
    const steps = Math.round((bind.max - bind.min) / bind.step);
    for (let k = 0; k < 30; k++) {
      const start = performance.now();
      await view.signal(name, bind.min + bind.step * ((k * 7) % (steps + 1))).runAsync();
      stage.querySelector("svg").getBBox();
      times.push(performance.now() - start);
      await new Promise(requestAnimationFrame);
    }
    await view.signal(name, value).runAsync();
  }
  view.finalize();
  return times;
}"""


def main() -> None:
    print("lesson   opens  median  95th percentile (milliseconds)")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_script_tag(content=vega())
        for path in notebooks.lesson_paths():
            for cell in notebooks.read(path).cells:
                for output in cell.get("outputs", []):
                    if spec := output.get("data", {}).get(VEGA):
                        opens, *redraws = page.evaluate(SWEEP, spec)
                        median, slow = np.percentile(redraws, [50, 95])
                        times = f"{opens:7.0f} {median:7.1f} {slow:7.1f}"
                        print(f"{path.name[:2]:6}{times}  {spec['description']}")


if __name__ == "__main__":
    main()
