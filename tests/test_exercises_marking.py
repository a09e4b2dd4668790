"""What `check` says and returns, whatever the exercise."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from answering import marked, run
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter

from helpers import check
from helpers.exercises import EXERCISES, repair
from helpers.exercises.paper import OnPaper, read_number

FIT = "F, y: t = la.lstsq(ones(F), y)[0]; return "
LINE = OnPaper(
    answers={"intercept": Fraction(4, 3), "slope": -250},
    slips={"That is the mean.": {"intercept": 2}},
)
quickly = settings(max_examples=60, deadline=None, derandomize=True)


@pytest.mark.parametrize(
    "result",
    [
        "list(t)",
        "tuple(t)",
        "t[:, None]",
        "t[None]",
        "pd.Series(t)",
        "pd.DataFrame(t)",
        "dict(enumerate(t))",
    ],
)
def test_the_right_numbers_pass_in_any_container(result):
    assert marked("fit-by-solve", FIT + result, pd=pd)


def test_one_number_may_be_in_an_array_unless_shape_is_the_point():
    assert marked("average", "v: return np.array([v.mean()])")
    assert "shape (2, 1)" in marked("column-dots", "A, v: return A.T @ v[:, None]").message


@pytest.mark.parametrize(
    ("name", "answer", "advice"),
    [
        ("fit-by-solve", FIT + "1.1 * t", "1.1 times too large."),
        ("fit-by-solve", FIT + "-t / 4", "4 times too small, with the sign reversed"),
        ("fit-by-solve", FIT + "t * len(y)", "too large by a factor of n"),
        ("fit-by-solve", FIT + "t[::-1]", "reverse order"),
        ("fit-by-solve", FIT + "t[1:]", "first entry or row is missing"),
        ("fit-by-solve", FIT + "t.round(2)", "rounded to the nearest 0.01"),
        ("fit-by-solve", FIT + "t + 3", "always 3 too high"),
        ("fit-by-solve", FIT + "np.full(len(t), np.nan)", "NaN"),
        ("fit-by-solve", FIT + "None", "returned nothing"),
        ("fit-by-solve", FIT + "t.astype(str)", "not just numbers"),
        ("fit-by-solve", FIT + "t * 1j", "not just numbers"),
        ("fit-by-solve", FIT + "t[0], t[1:, None, None] @ [[1, 1]]", "not just numbers"),
        ("fit-by-solve", "F, y: return la.lstsq(ones(F), y)", "Only number [0] is wanted"),
        ("polynomial-columns", "x, d: return [x**k for k in range(d + 1)]", "transpose"),
        ("normal-equations", "X, y: return X.T @ X, 2 * X.T @ y", "result 2. That is 2 times"),
        ("normal-equations", "X, y: return X.T @ X", "Return 2 things"),
        ("average", "v: return 1000 * v.mean()", "Check the units"),
        ("average", "v: return -v.mean()", "sign is reversed"),
        ("average", "v: return v.mean", "brackets missing"),
        ("average", "v: return price.mean()", "takes price from the notebook"),
        ("average", "v, n: return v.sum() / n", "same arguments"),
        ("average", "v: return (v[0] + v[1] + v[2]) / 3", "inputs where v has 3 entries"),
        ("sum-of-squares", "v: return np.ptp(v) * 8.2", "right on 1 of the 4"),
        ("rmse", "x, y, a, b: return np.std(y - b * x) + 1 / len(x)", "never uses its argument a"),
        ("line-residuals", "x, y, a, b: return x - (a + b * y)", "x and y have changed places"),
        ("complete-rows", "X, y: return la.solve(X.T @ X, X.T @ y)", "still getting through"),
        ("sum-of-squares", "v: return sum(v ^ 2)", "written **, not ^"),
        ("column-dots", "A, v: return A @ v", "differ (2 and 4)"),
        ("is-solution", "X, y, t: return abs(X.T @ (y - X @ t)) < 1e-6", "one True or False"),
        ("is-solution", "X, y, t: return np.allclose(y, X @ t)", "asks for a perfect fit"),
        ("is-solution", "X, y, t: return y @ (X @ t) < 0", "was rejected"),
        ("is-solution", "X, y, t: return max(X.T @ (y - X @ t)) < 1e-6", "is not a small one"),
        ("is-solution", "X, y, t: return y @ (X @ t) != 0", "was accepted"),
        ("cleaning-times", "rooms, m: return m * rooms", "not one for each flat"),
        ("dummy-columns", "v: return [v == level for level in np.unique(v)[1:]]", "transpose"),
        ("coefficient-sds", "X, sigma: return sigma**2 * la.inv(X.T @ X)", "root of that matrix"),
        ("average", "v: for a in v:;  return a", "return is inside the loop"),
        ("separate-slopes", "x, y, v: return [y @ x for level in set(v)]", "never uses level"),
        ("repeatability", "a, b: return np.mean((a - b) ** 2) ** 0.5 / 2", "√2 times too small"),
        ("coverage", "e, se, truth, f: return np.mean(abs(e - truth) < -f * se)", "No town is"),
        ("ridge", "Z, y, k: return (Z.T @ y) ** (0 * k)", "the same, whatever"),
        ("recipe-sd", "g, sigma: return np.mean(abs(g) * sigma)", "The bug is still there"),
        ("fit-by-qr", "X, y: R = la.qr(X).R; return la.solve(R, la.solve(R.T, y @ X))", "digits"),
        ("merge-chunks", "c: return solvers.solve(*c[-1])", "Only the last chunk"),
        ("fit-without", "A, b, X, y: return A - X.T @ X, b - y @ X", "2 arrays, not one result"),
        ("omitted-bias", "X, z, t: return t * solvers.solve(X, z)[1]", "only the second entry"),
        ("held-out-rmse", "X, y, held: return y[-held]", "exchanged by ~"),
        ("longest-stretch", "X: return la.norm(X, ord=2)", "you use norm(X, 2)"),
        ("has-inverse", "X: return la.matrix_rank(X) < X.shape[1]", "every answer is the opposite"),
        ("is-solution", "X, y, t: if np.allclose(y @ X, X @ t @ X): return True", "every branch"),
        ("fit-by-solve", FIT + "t[0], t[1:]", "come in pieces"),
        (
            "cell-worst-error",
            "x, y: b, a = np.polyfit(x, y, 1); return (y - a) / b - x",
            "their sizes",
        ),
        ("column-dots", "A, v: return v + A[:, 0]", "each row of A. What is needed is an array"),
        ("column-dots", "A, v: return v @ A[:, 0], v @ A[:, 1]", "inputs where A has 2 columns"),
        ("best-rate", "X: return 2 / la.svd(X).S[[0, -1]].sum()", "Apart from a factor of 2, that"),
        ("fit-lots", "X, y: X.astype(float); return la.solve(X.T @ X, y @ X)", "and then drops it"),
        ("complete-rows", "X, y: return solvers.solve(X, y[y != np.nan])", "not even itself"),
        ("per-square-foot", "a, p: return p * 1,000 / a", "comma inside a number"),
        ("average", "v: for a in v:;  t = 0;  t += a; return t / 7", "starts afresh"),
        ("origin-slope", "x, y: m = x @ y; return max(x) - min(y)", "works out m, and then never"),
        ("average", "v: for a in v: t += a; return t", "t is used before it has a value"),
        ("hat-matrix", "X: return la.inv(ones(X).T @ ones(X))", "Two of them are the same"),
        ("hat-matrix", "X: return la.inv(0 * X.T @ X)", "One of them is all zeros"),
        ("held-out-rmse", "X, y, h: return y > 0 & y < 9", "brackets round each comparison"),
        ("fit-weighted", "X, y, w: return solvers.solve(X, y * w * np.inf)", "given a NaN"),
    ],
)
def test_general_diagnoses(name, answer, advice):
    assert advice in marked(name, answer, price=np.arange(5.0)).message


def test_a_likeness_on_one_input_is_no_diagnosis(monkeypatch):
    monkeypatch.setattr(repair, "MOST_SECONDS", 60)
    # On the houses this is within half a percent of the right answer.
    verdict = marked("r-squared", "y, f: return 1 - sum((y - f) ** 2) / np.ptp(y) ** 2")
    assert verdict.message.startswith("not yet. This part should give the total sum of squares")


def test_an_order_is_called_reversed_only_if_it_is_so_on_every_input():
    # With two levels, the order of appearance is the reverse of the alphabet's.
    answer = "x, y, v: return [np.polyfit(x[v == k], y[v == k], 1)[0] for k in dict.fromkeys(v)]"
    assert "right, but not their order" in marked("separate-slopes", answer).message


def test_the_smallest_failing_input_is_shown_under_the_learners_names():
    assert marked("origin-slope", "area, cost: return max(cost) / max(area)").message.endswith(
        "\n          area = [1, 2, 3, 4]\n          cost = [2, 5, 4, 7]"
        "\n   your result = 1.75\n  right result = 1.73333"
    )


def test_an_exception_is_reported_with_the_learners_line():
    message = marked("average", "v: v = v + 0; return v @ v[1:]").message
    assert "raised ValueError" in message
    assert "line 3: return v @ v[1:]" in message


def test_the_step_that_raised_is_underlined_and_its_shapes_are_given():
    lines = marked("matrix-loss", "X, y, θ: return θ[0] + y @ X.T @ θ * 2").message.splitlines()
    assert lines[1:4] == [
        "  line 2: return θ[0] + y @ X.T @ θ * 2",
        "                        ^^^^^^^",
        "Here y has shape (4,) and X has shape (4, 2).",
    ]


@pytest.mark.parametrize(
    ("name", "answer", "untrue"),
    [
        ("column-dots", "A, v: return A.T @ v[:, None]", "transpose"),
        ("slope-per-second", "s, y: return la.lstsq(ones(s), y - y.mean())[0][1]", "rounded"),
        ("minimum-norm", "X, y: return la.pinv(X, 0.01) @ y", "always drops"),
        ("polynomial-columns", "x, d: return ones(x, x**d)", "entries"),
        ("coverage", "e, se, truth, f: return np.mean(e + se + truth + f > 0)", "changed places"),
        ("sum-of-squares", "v: t = 0; for a in v: t = max(t, a); return t", "afresh"),
    ],
)
def test_a_coincidence_is_not_offered_as_a_diagnosis(name, answer, untrue):
    assert untrue not in marked(name, answer).message


def test_a_ruled_out_name_is_found_in_the_learners_own_helper():
    namespace = {"np": np}
    run(
        "def undo(A):\n    return np.linalg.inv(A)\n"
        "def f(F, y):\n    X = np.c_[y**0, F]\n    return undo(X.T @ X) @ X.T @ y",
        namespace,
    )
    assert "you use inv" in EXERCISES["fit-by-solve"].mark(namespace["f"]).message


def test_measuring_memory_leaves_tracing_as_it_was():
    answer = "X: return np.sum(la.qr(X).Q ** 2, axis=1)"
    assert marked("qr-leverages", answer) and not tracemalloc.is_tracing()
    tracemalloc.start()
    assert marked("qr-leverages", answer) and tracemalloc.is_tracing()
    tracemalloc.stop()


def test_the_result_is_true_only_if_correct_and_displays_nothing(capsys):
    verdicts = [check("average", answer) for answer in (np.mean, np.sum, lambda v: ..., 3.0)]
    assert list(map(bool, verdicts)) == [True, False, False, False]
    assert [verdict.attempted for verdict in verdicts] == [True, True, False, True]
    assert capsys.readouterr().out.startswith("average: correct on all 4 test inputs.\n")
    assert DisplayFormatter().format(verdicts[0]) == ({}, {})


def test_an_answer_that_overwrites_its_input_cannot_spoil_later_checks():
    check("average", lambda values: values.fill(0))
    assert not check("average", lambda values: 0.0)


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(ValueError, match=r"no exercise called 'ones-colum'.*'ones-column'"):
        check("ones-colum", len)


@quickly
@given(
    st.sampled_from(["average", "normal-equations", "best-line", "is-solution", "null-vector"]),
    st.recursive(
        st.none() | st.floats() | st.integers() | st.text(max_size=3) | st.just({}),
        lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner),
        max_leaves=6,
    ),
)
def test_no_result_makes_a_check_raise(name, result):
    assert not EXERCISES[name].mark(lambda *case: result)
    assert not LINE.mark(result)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ([4 / 3, -250], "correct."),
        (np.array([[1.33], [-250]]), "correct."),
        (pd.Series([1.3333, -250]), "correct."),
        (["1 1/3", " −2.5e2 "], "correct."),
        ([..., ...], "not attempted yet."),
        (["", " "], "not attempted yet."),
        (..., "not attempted yet."),
        ([4 / 3, ...], "not yet. Right: intercept. Still to do: slope."),
        ([2, -250], "not yet. That is the mean. Right: slope. Not right: intercept."),
        ([1.34, -251], "not yet. Not right: intercept and slope."),
        ([1.3, -250], "not yet. The digits agree as far as they go."),
        ([-250, 4 / 3], "not yet. The numbers are right, but in reverse order."),
        ([4 / 3, 250], "not yet. The size is right, but the sign is reversed."),
        ([4 / 3, -0.25], "not yet. That is 1,000 times too small. Check the units."),
        ([133, -250], "not yet. That is 100 times too large."),
        ([4 / 3], "not yet. Give 2 numbers, not 1: intercept and slope."),
        *[([text, -250], "not yet. For intercept, give a") for text in ("1,33", "1/0", "x", len)],
    ],
)
def test_numbers_are_marked(answer, message):
    assert LINE.mark(answer).message.startswith(message)


def test_two_places_are_not_enough_for_a_small_number():
    small = OnPaper(answers={"slope": 1 / 300})
    assert [bool(small.mark(typed)) for typed in ("0.00", "0.003", "0.0033")] == [
        False,
        False,
        True,
    ]


@quickly
@given(st.fractions(-(10**6), 10**6, max_denominator=1000))
def test_typed_numbers_are_read_as_python_reads_them(number):
    for text in (str(number), f"{float(number):,.6f}", f"{float(number):e}"):
        assert read_number(text) == pytest.approx(Fraction(text.replace(",", "")), rel=1e-15)
