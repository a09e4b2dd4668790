"""Put a live figure through everything that a reader can do to it, in Chromium."""

import re
from importlib.resources import files

import numpy as np
import pytest
from browser import chromium

from helpers.course.converter import vega

SHOW = """async (spec) => {
  window.view?.finalize();
  scrollTo(0, 0);
  const stage = document.createElement("div");
  document.body.replaceChildren(stage);
  window.view = (await vegaEmbed(stage, spec)).view;
}"""
SET = """async (values) => {
  for (const [k, box] of document.querySelectorAll("input").entries()) {
    box.value = values[k];
    box.dispatchEvent(new Event("input"));
  }
  await view.runAsync();
}"""
# What is cut off at its panel's edge on purpose, such as a whole line, has a clip path.
STATE = """async () => {
  await view.runAsync();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const frame = document.querySelector("svg").getBoundingClientRect();
  const outside = (box, frame, slack) =>
    box.left < frame.left - slack || box.top < frame.top - slack
    || box.right > frame.right + slack || box.bottom > frame.bottom + slack;
  const strays = all(".role-mark:not([clip-path]) > *").filter((item) => {
    const box = item.getBoundingClientRect();
    if (item.getAttribute("opacity") === "0" || !(box.width + box.height)) return false;
    const panel = item.closest(".role-scope > g")?.querySelector(".background");
    const drawn = panel && item.tagName !== "text";
    return outside(box, frame, 2) || (drawn && outside(box, panel.getBoundingClientRect(), 14));
  });
  return {
    values: all("input").map((box) => box.valueAsNumber),
    shown: [...all(".readouts text"), ...all("[class*=numbers] text")].map((e) => e.textContent),
    remark: document.querySelector(".remark text")?.textContent ?? "",
    strays: strays.map((item) => item.outerHTML),
  };
}"""
NUMBER = re.compile(r"(?<![\w.])(?:[−+-] ?)?(?:\d[\d,]*(?<!,)(?:\.\d+)?(?:e[−+-]\d+)?|\?)")


class Driver:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console",
            lambda line: line.type in ("error", "warning") and self.errors.append(line.text),
        )
        sheet = (files("helpers.plots.live") / "controls.css").read_text(encoding="utf-8")
        page.set_content(f"<style>body {{ margin: 16px; height: 300vh }} {sheet}</style>")
        page.add_script_tag(content=vega())

    def show(self, scene, width=800):
        self.page.set_viewport_size({"width": width, "height": 900})
        self.page.evaluate(SHOW, scene.spec())

    def set(self, *values):
        """Type a value into each control, and give what the figure then shows."""
        self.page.evaluate(SET, [str(value) for value in values])
        return self.state()

    def state(self):
        return self.page.evaluate(STATE)

    def drag(self, handle, across, down):
        box = handle.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + across, y + down)
        self.page.mouse.up()

    def agrees(self, expected):
        """All is in frame, and each number shown is the expected one to the digits shown."""
        state = self.state()
        where = f"with the controls at {state['values']}, it shows {state['shown']}"
        assert state["strays"] == self.errors == [], where
        assert np.isfinite(state["values"]).all(), where
        shown = NUMBER.findall(" | ".join(state["shown"]))
        with np.errstate(all="ignore"):
            wanted = np.hstack([[], *map(np.ravel, expected(*state["values"]))])
        assert len(shown) == len(wanted), where
        for text, value in zip(shown, wanted, strict=True):
            if "?" in text or not np.isfinite(value):
                assert "?" in text and not np.isfinite(value) and state["remark"], where
                continue
            digits, _, power = re.sub("[, ]", "", text).replace("−", "-").partition("e")
            unit = 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
            found = float(f"{digits}e{power or 0}")
            assert abs(found - value) <= 0.5 * unit + 2e-6 * abs(value), f"{where}, not {value}"
        return state["values"]

    def exercise(self, scene, expected):
        """Drag every handle, step every control by keyboard, and visit the ends of their ranges.

        `expected` takes the controls' values, and gives every number in the readouts and matrices.
        """
        self.show(scene)
        values = self.agrees(expected)
        for handle in self.page.locator("[class*=handle] path, [class*=space] path").all():
            visited = {tuple(values)}
            for way in (1, -2, 1):
                self.drag(handle, 70 * way, -45 * way)
                values = self.agrees(expected)
                visited.add(tuple(values))
            assert len(visited) > 1, "a handle does nothing"
        for k, control in enumerate(scene.controls):
            self.page.keyboard.press("Tab") if k else self.page.locator("input").first.focus()
            self.page.keyboard.press("ArrowDown" if values[k] >= control.high else "ArrowUp")
            before, values = values, self.agrees(expected)
            assert values[k] != before[k], f"the arrow keys do not move {control.name}"
        ends = np.array([(control.low, control.high) for control in scene.controls])
        choices = np.random.default_rng(0).integers(2, size=(4, len(ends)))
        for width in (800, 375):
            self.show(scene, width)
            self.agrees(expected)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= width
            for sides in {
                (0,) * len(ends),
                (1,) * len(ends),
                *map(tuple, choices),
                *map(tuple, 1 - choices),
            }:
                self.set(*ends[range(len(ends)), sides])
                self.agrees(expected)


@pytest.fixture(scope="module")
def _driver():
    with chromium() as browser:
        yield Driver(browser.new_page(has_touch=True))


@pytest.fixture
def live(_driver):
    _driver.errors.clear()
    return _driver
