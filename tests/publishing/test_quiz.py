"""`course quiz`, judged by its files."""

import io
import re
import zipfile
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.course import notebooks, qti, quiz
from helpers.course.cli import main
from helpers.exercises import LESSON_OF, PRACTICE
from helpers.exercises.problems import Problem


def written(folder, *options):
    main(["quiz", str(folder), *map(str, options)])
    return folder


def page(path):
    html = path.read_text(encoding="utf-8")
    return BeautifulSoup(html[: html.index("<script>")], "html.parser")


def tasks(path):
    return [task.text for task in page(path).select(".task")]


def bank(folder):
    with zipfile.ZipFile(io.BytesIO((folder / "bank.zip").read_bytes())) as archive:
        name = max(archive.namelist(), key=lambda name: archive.getinfo(name).file_size)
        return ElementTree.fromstring(archive.read(name))


def test_120_students_differ_and_key_and_bank_agree_with_each_sheet_solved_exactly(tmp_path):
    written(tmp_path, "--students", 120, "--seed", 987654321, "--problems", "line-by-hand")
    sheets = tasks(tmp_path / "sheets.html")
    assert len(set(sheets)) == 120 and sheets == tasks(tmp_path / "key.html")
    assert "987654321" not in (tmp_path / "sheets.html").read_text(encoding="utf-8")
    rows = page(tmp_path / "key.html").select(".answers td")
    items = bank(tmp_path).findall(".//{*}item")
    for task, row, item in zip(sheets, rows, items, strict=True):
        numbers = [int(number) for number in re.findall(r"-?\d+", task)]
        x, y, n = numbers[::2], numbers[1::2], len(numbers) // 2
        xy = sum(a * b for a, b in zip(x, y, strict=True))
        slope = Fraction(n * xy - sum(x) * sum(y), n * sum(a * a for a in x) - sum(x) ** 2)
        line = {"intercept": (sum(y) - slope * sum(x)) / n, "slope": slope}
        keyed = [Fraction(text.split()[0].replace("−", "-")) for text in row.stripped_strings]
        assert keyed == list(line.values())
        asked = re.search(r"<strong>(\w+)", item.findtext(".//{*}mattext"))[1]
        low, high = (float(item.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
        assert low <= line[asked] <= high <= low + 0.0102


def test_the_seed_is_new_each_time_and_the_key_says_how_to_repeat_it_for_more_students(tmp_path):
    first, second = (written(tmp_path / name, "--students", 2) for name in "ab")
    assert tasks(first / "sheets.html") != tasks(second / "sheets.html")
    recipe = page(first / "key.html").code.text.split()[3:]
    again = written(tmp_path / "c", *recipe, "--students", 3)
    assert tasks(again / "sheets.html")[:12] == tasks(first / "sheets.html")


def test_a_large_class_goes_on_in_further_files(tmp_path, monkeypatch, capsys):
    options = ("--students", 5, "--problems", 2, "--seed", 1)
    whole = written(tmp_path / "whole", *options)
    monkeypatch.setattr(quiz, "MOST_PROBLEMS", 5)
    split = written(tmp_path / "split", *options)
    assert "sheets-2.html, key-2.html, sheets-3.html, key-3.html." in capsys.readouterr().out
    for name, parts in {"sheets": ".sheet", "key": "[id^=sheet-], .answers tbody tr"}.items():
        files = [page(path) for path in split.glob(f"{name}*.html")]
        found = sorted(str(part) for file in files for part in file.select(parts))
        assert found == sorted(map(str, page(whole / f"{name}.html").select(parts)))
    assert (split / "bank.txt").read_bytes() == (whole / "bank.txt").read_bytes()


@pytest.mark.parametrize("seed", range(5))
def test_every_chosen_lesson_is_asked_about_before_any_is_asked_twice(seed):
    names = quiz.kinds(notebooks.lesson_paths()[1:5], "5", seed)
    assert len(set(names)) == 5 and {LESSON_OF[name] for name in names} == {1, 2, 3, 4}


def test_a_generator_that_runs_out_is_reported(tmp_path, monkeypatch, capsys):
    def few(name, variant):
        return Problem(task=f"Say {variant % 3}.", answers={"it": variant % 3}, working="So.")

    monkeypatch.setattr(quiz, "draw", few)
    written(tmp_path, "--students", 7, "--problems", 1, "--seed", 1)
    assert len(set(tasks(tmp_path / "sheets.html")[:3])) == 3
    assert "only 3 different tasks" in capsys.readouterr().out


@settings(derandomize=True, deadline=None)
@given(st.fractions(-50, 50, max_denominator=2000))
def test_the_bank_accepts_four_places_and_nothing_far_off(value):
    low, high = map(float, qti.accepted(float(value), 0).strip("[]").split(","))
    assert value - 0.0052 <= low <= round(float(value), 4) <= high <= value + 0.0052
    assert 0 not in (low, high)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--students", 0], "from 1 to 6000"),
        (["--students", 10**9], "from 1 to 6000"),
        (["--lessons", 19], "no practice problems"),
        (["--lessons", 3, "--problems", 9], "line-by-hand"),
        (["--lessons", 4, "--problems", "line-by-hand"], "no problem called"),
        (["--problems", 0], "cannot have 0"),
    ],
)
def test_what_cannot_be_made_is_refused(tmp_path, refusal, options, reason):
    assert reason in refusal("quiz", tmp_path / "out", *options)
    assert not (tmp_path / "out").exists()


def test_an_earlier_key_is_never_replaced(tmp_path, refusal):
    key = (written(tmp_path, "--students", 1) / "key.html").read_bytes()
    assert "nothing was written" in refusal("quiz", tmp_path)
    assert (tmp_path / "key.html").read_bytes() == key


def test_every_kind_of_problem_reaches_the_bank_and_prints_offline(tmp_path, browser):
    written(tmp_path, "--students", 2, "--problems", len(PRACTICE), "--seed", 1)
    questions = [item.findtext(".//{*}mattext") for item in bank(tmp_path).findall(".//{*}item")]
    assert len(questions) == 2 * len(PRACTICE)
    for html in questions:
        assert not re.search(r"[$\\|]", BeautifulSoup(html, "html.parser").text), html

    tab, requests = browser.new_page(), []
    tab.on("request", lambda request: requests.append(request.url))
    for name in ("key.html", "sheets.html"):
        tab.goto((tmp_path / name).as_uri())
        tab.wait_for_selector("#wait", state="detached")
        assert tab.locator(".math").count() == tab.locator(".math > * > svg").count() > 0
        assert tab.locator("[data-mjx-error]").count() == 0
    assert len(requests) == 2
    pages = len(re.findall(rb"/Type /Page\b", tab.pdf(format="Letter")))
    assert pages == 2 * -(-len(PRACTICE) // 3)
