"""Pointing at the one small change that would mend an answer."""

import tracemalloc

import numpy as np
import pytest
from answering import marked, run

from helpers.exercises import EXERCISES, repair


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """So that what is found does not depend on the speed of the machine."""
    monkeypatch.setattr(repair, "MOST_SECONDS", 60)


def pointer(message, opening="One small change would mend it. "):
    """The advice after its opening words, and the piece of code that it underlines."""
    advice, line, marks = message.partition(opening)[2].split("\n")[:3]
    return advice, line[len(marks) - len(marks.lstrip()) : len(marks)]


@pytest.mark.parametrize(
    ("name", "answer", "advice", "piece"),
    [
        (
            "shorten",
            "θ, d: return θ + d * (d @ θ) / (d @ d)",
            "Is + the",
            "θ + d * (d @ θ) / (d @ d)",
        ),
        (
            "fit-averages",
            "X, y, c: g = lambda v: (v.T / c**0.5).T; return la.pinv(g(X)) @ (y * c**0.5)",
            "Is / the",
            "v.T / c ** 0.5",
        ),
        (
            "ridge",
            "Z, y, k: U, s, V = la.svd(Z); return y @ U * s / (s**2 + k) @ V",
            "given full_matrices",
            "la.svd(Z)",
        ),
        ("fit-weighted", "X, y, w: s = w**0.5; return la.pinv(X * s) @ (y * s)", "a column", "s"),
        ("minimum-norm", "X, y: return la.pinv(X, 0.01) @ y", "small enough", "0.01"),
        ("column-dots", "A, v: return A @ v", "its rows, or its columns", "A"),
        ("origin-slope", "x, y: return x @ y / x @ x", "brackets", "x @ y / x @ x"),
        ("project", "x, y: return x * (x @ y) / (y @ y)", "Is y the variable", "y @ y"),
        ("ones-column", "F: return np.column_stack([np.ones(5), F])", "is fixed", "5"),
        ("ones-column", "F: return np.c_[np.zeros(len(F)), F]", "Is zeros", "np.zeros(len(F))"),
        ("average", "v: t = 0; for a in v: t = a; return t / len(v)", "throws away", "t = a"),
        ("next-column", "Q, v: w = v - Q @ (v @ Q); return w / (w @ w)", "square root", "w @ w"),
        ("average", "v: return np.sum(v, dtype=int) / len(v)", "dtype=int", "np.sum(v, dtype=int)"),
        ("matrix-loss", "X, y, t: r = y - t[0] - X @ t; return r @ r", "t[0] belong", "y - t[0]"),
        (
            "is-solution",
            "X, y, t: return all((y - X @ t) @ X == 0)",
            "Rounding",
            "(y - X @ t) @ X == 0",
        ),
        ("sum-of-squares", "v: return sum([i**2 for i in range(len(v))])", "or the entry", "i"),
        ("best-rate", "X: s = la.svd(X).S; return 1 / (s[0] ** 2 + s[1] ** 2)", "position", "s[1]"),
        (
            "co2-trend",
            "t, y, d, w: k = y > 0; return np.polyval(np.polyfit(t[k] - 1980, y[k], d), w)",
            "you use t[k] - 1980",
            "w",
        ),
    ],
)
def test_the_faulty_piece_is_underlined(name, answer, advice, piece):
    said, underlined = pointer(marked(name, answer).message)
    assert advice in said
    assert underlined == piece


@pytest.mark.parametrize(
    ("name", "answer", "advice", "piece"),
    [
        ("project", "x, y: return x * (x @ y) / max(x)", "give the squared length of x", "max(x)"),
        ("average", "v: return np.cos(np.sin(v.mean()))", "is already right", "v.mean()"),
        ("percent-change", "c: return np.sqrt(c) + np.cos(c)", "first appears", "np.sqrt(c)"),
        (
            "line-loss",
            "x, y, a, b: return np.max(y[:, None] - x) * a * b",
            "n × n",
            "y[:, None] - x",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:invalid value")
def test_watching_the_pieces_finds_the_place(name, answer, advice, piece, monkeypatch):
    monkeypatch.setattr(repair, "MOST_TRIES", 0)
    said, underlined = pointer(marked(name, answer).message, "not yet. ")
    assert advice in said
    assert underlined == piece


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ("y, f: r = y - f; return max(r) + 5", "gets the residuals right. No part of it gives the"),
        ("y, f: return max(y) - min(f)", "first step is to find the residuals"),
        ("y, f: r = f - y; return max(r) + 5", "Work this input by hand"),
    ],
)
def test_the_last_right_step_is_named(answer, advice, monkeypatch):
    monkeypatch.setattr(repair, "MOST_TRIES", 0)
    assert advice in marked("r-squared", answer).message


def test_a_slip_is_found_in_the_learners_own_helper():
    namespace = {}
    run(
        "def share(a, b):\n    return a - b\ndef f(v):\n    return share(sum(v), len(v))", namespace
    )
    theirs = namespace["share"]
    assert pointer(EXERCISES["average"].mark(namespace["f"]).message)[1] == "a - b"
    assert namespace["share"] is theirs


def test_the_search_is_given_up_when_time_is_short(monkeypatch):
    monkeypatch.setattr(repair, "MOST_SECONDS", -1)
    assert "One small change" not in marked("column-dots", "A, v: return A @ v").message


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("co2-trend", "t, y, d, when: return when * 0 + np.nanmean(y) + t[d]"),
        (
            "complete-rows",
            "X, y: k = ~np.isnan(X[:, 1] + y); "
            "return np.linalg.lstsq(np.nan_to_num(X[k]), y[k])[0]",
        ),
    ],
)
def test_trying_changes_draws_no_complaint_from_lapack(name, answer, capfd):
    assert not marked(name, answer)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        (
            "co2-rehearsal",
            "t, y, d, k, start: return np.eye(d + k + 1).sum() + t[0] + y[0] - start",
        ),
        ("cell-spread", "x, y, d: return np.polyfit(x / 1e6, y, d)[0]"),
    ],
)
def test_a_year_or_a_load_is_never_tried_as_a_degree(name, answer):
    tracemalloc.start()
    assert not marked(name, answer)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1e7  # a third of a 1990 × 1990 matrix


@pytest.mark.parametrize(
    "source",
    [
        "def f(v: np.ndarray, k=2) -> float:\n    '''Two\n    lines.'''\n    return (v[0] +\n k)",
        "def f(*v):\n    return v[0][0]",
        "def f(v):\n    match len(v):\n        case 3: return 1\n    return v[0]",
        "def f(v):\n    print(f'{v[0]:.{2}f} {v + 1!r}')\n    return (k := v[0]) + k",
        "def f(v):\n    yield v[0]",
        "def f(v):\n    try:\n        del v\n    finally:\n        return {1: 2}",
        "def f(v):\n    import math\n    a, *b = v\n    for a, c in zip(b, b): pass\n    return a",
        "def f(v):\n    def g(w): return w[0]\n    return [g(v), [g]]",
    ],
)
def test_unusual_python_gets_a_verdict(source):
    namespace = {"np": np}
    run(source, namespace)
    assert EXERCISES["average"].mark(namespace["f"]).message.startswith("not yet.")


def test_changed_copies_print_nothing_and_leave_the_learners_function_alone(capsys):
    namespace = {}
    run("def f(v):\n    print('called')\n    return sum(v[1:]) / len(v)", namespace)
    theirs = namespace["f"]
    assert pointer(EXERCISES["average"].mark(theirs).message) == ("Look at this number.", "1")
    assert capsys.readouterr().out == "called\n" * 4
    assert namespace["f"] is theirs


@pytest.mark.parametrize("effect", ["calls.append(1)", "note()", "calls[0:0] = [1]"])
def test_a_function_that_reaches_outside_itself_is_not_rerun(effect):
    namespace = {"calls": []}
    helper = "def note():\n    calls.append(1)\n"
    run(f"{helper}def f(v):\n    {effect}\n    return sum(v[1:]) / len(v)", namespace)
    assert "One small change" not in EXERCISES["average"].mark(namespace["f"]).message
    assert len(namespace["calls"]) == 4


@pytest.mark.parametrize(
    "answer",
    [
        "v: k = 0; while k < len(v): k = k + 1; return v[k - 1]",
        "v: seen = [0]; for a in v: seen.append(a); return seen[-1]",
        "v: seen = []; for a in np.r_[v, v]: seen.append(a); return np.max(seen) + np.c_[v][0]",
        "v: k = 2; for _ in range(40): k = k + 1; return v[0] + k % 2",
    ],
)
def test_no_change_makes_an_endless_loop(answer):
    assert marked("average", answer).message.startswith("not yet.")
