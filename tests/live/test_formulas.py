"""Formulas, worked out by Vega, against NumPy; and what the figures do with awkward input."""

import base64
import io

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from nbformat import v4
from optional import tool
from PIL import Image

from helpers import plots
from helpers.course import pictures
from helpers.plots.live.scene import Scene

VECTOR = np.array([0.5, -2.0, 3.0])
# Each takes two values, whether they are numbers, arrays or formulas.
STEPS = [
    *(np.add, np.subtract, np.multiply, np.hypot, np.maximum, np.minimum),
    lambda a, b: a / (1 + b**2),
    lambda a, b: -a - (-3) * np.sin(b),
    lambda a, b: np.sqrt(abs(a)) + np.arctan2(b, 2),
    lambda a, b: (a * VECTOR) @ (VECTOR - b),
    lambda a, b: (a * VECTOR + b).mean(),
]


@settings(
    derandomize=True,
    max_examples=15,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.sampled_from(STEPS), min_size=1, max_size=5), st.integers(-20, 20))
def test_a_formula_gives_what_numpy_would(live, steps, tenths):
    def worked(a, b):
        for step in steps:
            a, b = step(a, b), a
        return a

    scene = Scene("Test")
    scene.panel(None, (0, 1), (0, 1))
    scene.say("{:.6f}", worked(scene.number("a", 0, (-2, 2)), scene.number("b", 1, (-2, 2))))
    live.show(scene)
    live.set(tenths / 10, -1.5)
    live.agrees(lambda a, b: [worked(a, b)])


def test_a_readers_words_stay_text(live):
    awkward = "\"'+{0}+x()</text><b>$"
    fits = {
        awkward: (awkward, ([1, 2], [3, 4]), ([1, 2], [3, 4])),
        "two": ("", ([1], [3]), ([1], [3])),
    }
    live.show(plots.slide_the_fit(fits, name=awkward, labels=(awkward, "y")))
    assert live.state()["shown"] == [f"{awkward}: {awkward}", awkward]
    assert live.page.locator("b").count() == len(live.errors) == 0


def test_rounding_noise_does_not_change_a_specification():
    x, y = np.array([1500.0, 2000, 1200]), np.array([300.0, 450, 250])
    exact, noisy = (plots.slide_the_line(x, y * k, [(0, 0.2)]).spec() for k in (1, 1 + 1e-14))
    assert exact == noisy != plots.slide_the_line(x, y * 1.001, [(0, 0.2)]).spec()


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plots.drag_a_house([1, 2, 3], [1, 2]), "one length"),
        (lambda: plots.drag_the_points([1, 2], [1, np.nan]), "missing"),
        (lambda: plots.drag_a_house(range(3000), range(3000)), "Up to 12 points"),
        (lambda: plots.drag_a_house([1, 1, 1], [1, 2, 3]), "two different"),
        (lambda: plots.slide_the_line([1, 1, 1], [1, 2, 3], [(0, 1)]), "two different"),
        (lambda: plots.drag_the_coefficients([1, 1, 2], [1, 2, 3], (0, 1)), "different areas"),
        (lambda: plots.drag_the_shadow([0, 0], [1, 2]), "all zeros"),
    ],
)
def test_data_that_cannot_be_drawn_is_refused(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()


def test_a_still_shows_the_figure_in_the_courses_colours():
    tool("vl_convert")
    spec = plots.drag_two_arrows([4, 1], [1, 3]).spec()
    output = v4.new_output("display_data", {pictures.VEGA: spec})
    pictures.store(v4.new_notebook(cells=[v4.new_code_cell(outputs=[output])]))
    still = Image.open(io.BytesIO(base64.b64decode(output.data[pictures.PNG])))
    assert (still.mode, still.width) == ("P", 2 * output.metadata[pictures.PNG]["width"])
    pixels = np.asarray(still.convert("RGB"), dtype=int)
    for colour in [(255, 255, 255), (0x00, 0x72, 0xB2), (0xD5, 0x5E, 0x00)]:
        assert (np.abs(pixels - colour).max(axis=2) <= 2).sum() > 300
