"""The lessons draw every figure under nbval. These test what the lessons cannot."""

import io
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import plots
from helpers.plots.notebook import describe

AREA, PRICE = np.array([1500.0, 2000, 1200]), np.array([300.0, 450, 250])
AWKWARD = r"$\nosuch{ price$ <b>"


@settings(derandomize=True, max_examples=10, deadline=None, database=None)
@given(st.integers(0, 10**6))
def test_a_checksum_ignores_rounding_noise_but_not_a_change(seed):
    x, y = np.random.default_rng(seed).normal(size=(2, 20))
    original = describe(plots.line_fit(x, y))
    assert describe(plots.line_fit(x, y * (1 + 1e-14))) == original
    assert describe(plots.line_fit(x, y[::-1])) != original
    assert describe(plots.line_fit(x, y + 0.01 * (x == x[0]))) != original


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plots.line_fit(AREA, PRICE, {AWKWARD: (0, 0.2)}, labels=(AWKWARD, AWKWARD)),
        lambda: plots.residual_plots({AWKWARD: (AREA, PRICE)}),
        lambda: plots.predicted_against_actual(AREA, PRICE, name=AWKWARD),
        lambda: plots.bars({AWKWARD: 1}, label=AWKWARD),
    ],
)
def test_a_column_name_stays_text(draw):
    figure = draw()
    figure.savefig(io.BytesIO(), dpi=20)  # as a formula, the name would raise here
    assert AWKWARD in describe(figure)


def test_a_column_name_stays_text_in_plotly():
    figure = plots.hover_line(AREA, PRICE, (0, 0.2), labels=(AWKWARD, "price"))
    assert "<b>" not in json.dumps(figure.layout)


def test_the_slider_reports_the_loss_of_each_line():
    figure = plots.slide_the_line(AREA, PRICE, [(0, 0.2), (-150, 0.3)])
    titles = [step["args"][1]["title.text"] for step in figure.layout["sliders"][0]["steps"]]
    assert [title.split()[-1] for title in titles] == ["2,600", "1,600"]
