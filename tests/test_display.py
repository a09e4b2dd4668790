import io
from contextlib import redirect_stdout
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import show


def shown(*values, **options):
    with redirect_stdout(io.StringIO()) as printed:
        show(*values, **options)
    return printed.getvalue().rstrip("\n")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (2 / 3, "0.6667"),
        (np.array([1.5, -1e-17, 100]), "[ 1.5  0.0  100.0 ]"),
        (np.array([[1, 0.25], [-10, 3]]), "[   1  0.25 ]\n[ -10  3.00 ]"),
        ([Fraction(3, 2), np.nan], "[ 3/2  nan ]"),
        (pd.Series({"area": 0.23886, "age": -4}), "area     0.2389\nage     -4.0000"),
        (pd.DataFrame({"n": [1], "kind": ["a"], "x": [0.5]}), "   n kind    x\n0  1    a  0.5"),
    ],
)
def test_layout(value, expected):
    assert shown(value) == expected


def test_names_line_up_and_decimals_are_kept():
    assert shown(r=-1e-9, loss=2.0, decimals=2) == "   r = 0.00\nloss = 2.00"


def test_significant_digits_suit_any_size():
    assert shown([245236.88, 1.23456e-9, -0.5], significant=4) == "[ 245200  1.235e-09  -0.5 ]"


def test_a_small_number_is_not_mistaken_for_zero():
    assert shown([59496.2, 1.8e-5, 1e-15]) == "[ 59496.2  1.8e-05  0.0 ]"


@settings(derandomize=True, database=None)
@given(st.integers(-(10**7), 10**7), st.sampled_from([-1e-13, 1e-13]))
def test_rounding_noise_changes_nothing_even_at_a_tie(whole, noise):
    value = whole / 10**5
    assert shown(value + noise, decimals=4) == shown(value, decimals=4)
    assert abs(float(shown(value)) - value) <= 0.51e-4
