"""Doing exercises and practice problems in the pages of a small lesson."""

import json
import re

import nbformat
import pytest
from browsing import PHONE, ROW_STARTS, answer, bench, expect, serious_findings, served, visit
from nbformat import v4

from helpers import check, practice
from helpers.exercises import PRACTICE, draw

pytestmark = pytest.mark.usefixtures("python_for_the_browser")

PAGE, KEY = "notebooks/01-small.html", "least-squares-course/"
KIND = next(iter(PRACTICE))
MEAN = 'def average(values):\n    return {}\n\n\ncheck("average", average)'
SLOPE = 'def slope(x, y):\n    return {}\n\n\ncheck("origin-slope", slope)'
RIGHT = MEAN.format("values.sum() / len(values)")
LONG = MEAN.format("values.sum() / len(values)" + " + 0" * 12)
SETUP = "from helpers.exercises.paper import OnPaper\nown = OnPaper(answers={'slope': 4321})"
SOURCES = [
    MEAN.format("..."),
    SLOPE.format("..."),
    'intercept = ...\nslope = ...\n\ncheck("three-points", [intercept, slope])',
]


@pytest.fixture(scope="module")
def site(build_small_site):
    cells = [v4.new_code_cell(source, metadata={"tags": ["answer"]}) for source in SOURCES]
    problem = f'problem = practice("{KIND}", 1)\nproblem.check(...)'
    cells.append(v4.new_code_cell(problem, execution_count=1, metadata={"tags": ["practice"]}))
    cells.insert(1, v4.new_code_cell(SETUP, execution_count=1, metadata={"tags": ["setup"]}))
    return build_small_site(*cells, options=["--no-solutions"])


@pytest.fixture(scope="module")
def hosted(site):
    with served(site) as address:
        yield address


@pytest.fixture(scope="module")
def open_page(browser, hosted):
    """One page for most tests, so that its Python is started once."""
    with visit(browser, hosted, PAGE) as page:
        yield page


@pytest.fixture(autouse=True)
def page(open_page):
    open_page.bring_to_front()
    open_page.evaluate("localStorage.clear(), dispatchEvent(new Event('storage'))")
    return open_page


def stored(page, name):
    return json.loads(page.evaluate("key => localStorage[key]", KEY + name))


def code_in(page, name):
    return bench(page, name).locator(".cm-line")


def as_typed(problem):
    return [str(value) for value in problem.answers.values()]


def test_nothing_is_fetched_until_the_reader_starts_and_the_keyboard_is_enough(browser, hosted):
    with visit(browser, hosted, PAGE) as page:
        first, press = bench(page, "average"), page.keyboard.press
        expect(first.get_by_role("button", name="Check")).to_be_visible()
        fetched = page.evaluate("performance.getEntriesByType('resource').map(r => r.name)")
        assert not re.search("pyodide|codemirror|worker|course.zip", str(fetched))
        assert page.workers == []

        page.get_by_role("link", name="How to run it").focus()
        press("Tab"), press("Enter")
        editor = first.get_by_role("textbox")
        expect(editor).to_be_focused()
        page.keyboard.type("values.sum() / len(values)")
        press("Tab")
        expect(code_in(page, "average").nth(1)).to_have_js_property(
            "textContent", "        return values.sum() / len(values)"
        )
        press("Shift+Tab"), press("Escape"), press("Tab")
        expect(first.get_by_role("button", name="Check")).to_be_focused()
        press("Shift+Tab"), press("Tab")  # passing through indents nothing
        expect(first.get_by_role("button", name="Check")).to_be_focused()
        assert stored(page, "average") == {"version": 1, "answer": RIGHT}

        page.evaluate("import('../_static/python.js').then(python => python.stop())")
        browser.route("**/course.zip", lambda route: None)  # on its way for ever
        press("Enter")
        expect(first.get_by_role("progressbar")).to_be_visible()
        expect(first.get_by_role("status")).to_contain_text("starting Python")
        first.get_by_role("button", name="Stop").press("Enter")
        expect(first.get_by_role("button", name="Check")).to_be_focused()
    browser.unroute_all(behavior="ignoreErrors")


def test_prints_errors_and_verdicts_show_as_text(page):
    markup = "<img src=x onerror=alert(1)>"
    printed = bench(page, "average").locator(".printed")
    assert answer(page, "average", f"print({markup!r})\n{RIGHT}").startswith("correct")
    expect(printed).to_have_text(markup)
    error = answer(page, "average", f"x = 1\nraise ValueError({markup!r})")
    assert "line 2" in error and error.endswith(f"ValueError: {markup}")
    assert "in_page" not in error and page.locator(".workbench img").count() == 0
    expect(printed).to_be_hidden()
    assert answer(page, "average", MEAN.format("values.sum()")).startswith("not yet")
    expect(bench(page, "average").locator(".tick")).to_have_text("✓ Solved earlier")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def average(:", "SyntaxError"),
        ("import pandas", "The notebook has the rest"),
        ("raise SystemExit", "SystemExit"),
        ("input()", "EOFError"),
        ("def f(): f()\nf()", "RecursionError"),
        (f"from helpers import check\n{RIGHT}", "correct on all"),
        ("x = 1", "Nothing was checked"),
        ("check('avarage', len)", "nearest name is 'average'"),
    ],
)
def test_unusual_code_gets_a_clear_reply(page, source, words):
    assert words in answer(page, "average", source)


def test_an_answer_may_use_a_solved_one_before_it_and_nothing_else(page):
    using = SLOPE.format("average(x * y) / average(x * x)")
    answer(page, "average", MEAN.format("0"))
    assert "NameError" in answer(page, "origin-slope", using)
    answer(page, "average", f"print('again')\n{RIGHT}")
    assert answer(page, "origin-slope", using).startswith("correct")
    expect(bench(page, "origin-slope").locator(".printed")).to_be_hidden()


def test_a_lecturers_check_is_there_for_the_answers_after_it(page):
    assert answer(page, "origin-slope", 'check("origin-slope", 4321, own)') == "correct."
    assert "NameError" in answer(page, "average", 'check("average", 4321, own)')


def test_an_endless_loop_can_be_stopped_and_loses_nothing(page):
    first, endless = bench(page, "average"), "while True: print('round')"
    answer(page, "average", endless, wait=False)
    expect(first.locator(".printed")).to_contain_text("left out", timeout=60_000)
    first.get_by_role("button", name="Stop").click()
    expect(first.get_by_role("status")).to_contain_text("Stopped")
    expect(code_in(page, "average")).to_have_text([endless])
    assert len(first.locator(".printed").text_content()) < 11_000
    assert answer(page, "average", RIGHT).startswith("correct")


def test_boxes_take_fractions_and_show_which_is_wrong(page):
    boxes = bench(page, "three-points").get_by_role("textbox")
    assert answer(page, "three-points", ["1 1/2", "7"]).startswith("not yet")
    assert [box.get_attribute("aria-invalid") for box in boxes.all()] == ["false", "true"]
    assert answer(page, "three-points", ["3/2", "0.5"]) == "correct."


def test_another_problem_brings_its_own_numbers_and_worked_solution(page, browser, hosted):
    root, second = bench(page, KIND), draw(KIND, 2)
    root.get_by_text("Worked solution").click()  # this edition has to ask Python for it
    expect(root.locator(".working mjx-container").first).to_be_visible(timeout=60_000)
    assert answer(page, KIND, as_typed(draw(KIND, 1))) == "correct."
    before = root.locator(".task").text_content()
    root.get_by_role("button", name="Another one").click()
    expect(root.get_by_label("Problem")).to_have_value("2", timeout=60_000)
    expect(root.get_by_role("textbox").first).to_have_value("")
    assert answer(page, KIND, as_typed(second)) == "correct."
    root.get_by_text("Worked solution").click()
    expect(root.locator(".working mjx-container").first).to_be_visible()
    task = root.locator(".task").text_content()
    assert task != before and "\\(" not in root.text_content()
    expected = {"version": 1, "variant": 2, "answer": as_typed(second), "solved": [1, 2]}
    assert stored(page, KIND) == expected

    with visit(browser, hosted, PAGE) as later:
        bench(later, KIND).scroll_into_view_if_needed()
        expect(bench(later, KIND).locator(".task")).to_have_text(task, timeout=60_000)
        expect(bench(later, KIND).get_by_role("textbox").first).to_have_value(as_typed(second)[0])


def test_work_is_kept_shared_between_tabs_and_shown_on_the_front_page(page, browser, hosted):
    answer(page, "average", RIGHT)
    with visit(browser, hosted, PAGE) as other, visit(browser, hosted, "index.html") as front:
        expect(code_in(other, "average")).to_have_text(RIGHT.split("\n"))
        expect(bench(other, "average").locator(".tick")).to_have_text("✓ Solved")
        assert other.workers == []
        expect(front.locator(".progress")).to_have_text("1 of 3 exercises solved")

        answer(page, "three-points", ["3/2", "1/2"])
        bench(other, "average").get_by_role("textbox").fill("# from the other tab")
        expect(code_in(page, "average")).to_have_text(["# from the other tab"])
        expect(bench(other, "three-points").get_by_label("slope")).to_have_value("1/2")
        expect(front.locator(".progress")).to_have_text("2 of 3 exercises solved")
    expected = {"version": 1, "answer": "# from the other tab", "solved": RIGHT}
    assert stored(page, "average") == expected


def test_the_download_holds_the_answers_and_they_pass_in_it(page, capsys):
    answer(page, "average", RIGHT)
    answer(page, "three-points", ["1 1/2", ".5"])
    bench(page, KIND).get_by_label("Problem").fill("7")
    page.keyboard.press("Tab")
    expect(bench(page, KIND).get_by_role("status")).to_contain_text("problem 7", timeout=60_000)
    answer(page, KIND, as_typed(draw(KIND, 7)))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    assert download.value.suggested_filename == "01-small.ipynb"
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    for cell in notebook.cells[1:]:
        exec(cell.source, {"check": check, "practice": practice})
    verdicts = re.findall(r"^(.+): (correct|not \w+)", capsys.readouterr().out, re.MULTILINE)
    assert dict(verdicts) == {
        "average": "correct",
        "origin-slope": "not attempted",
        "three-points": "correct",
        f"{KIND} 7": "correct",
    }


@pytest.mark.parametrize(
    ("prepare", "reason"),
    [
        (f"localStorage['{KEY}origin-slope'] = '{{\"version\": 2}}'", "newer edition"),
        ("Storage.prototype.setItem = () => { throw Error('full') }", "storage is full"),
    ],
)
def test_work_that_cannot_be_stored_says_so_and_can_be_downloaded(browser, hosted, prepare, reason):
    with visit(browser, hosted, PAGE) as page:
        page.evaluate(f"() => {{ {prepare} }}")
        before = page.evaluate("({...localStorage})")
        answer(page, "origin-slope", "# mine", wait=False)
        expect(bench(page, "origin-slope").get_by_role("alert")).to_contain_text(reason)
        assert page.evaluate("({...localStorage})") == before
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the notebook").click()
        assert "# mine" in download.value.path().read_text(encoding="utf-8")


def test_a_failed_download_of_python_is_reported(browser, hosted):
    browser.route("**/numpy.whl", lambda route: route.fulfill(status=503))
    with browser.new_page() as page:
        page.goto(f"{hosted}/{PAGE}")
        assert "numpy.whl: 503" in answer(page, "three-points", ["1", "2"])
        expect(bench(page, "three-points").get_by_label("slope")).to_have_value("2")
    browser.unroute("**/numpy.whl")


def test_from_disk_the_page_says_how_to_serve_it(page, browser, site):
    advice = re.compile("python -m http.server")
    expect(page.get_by_text(advice).first).to_be_hidden()
    with visit(browser, site.as_uri(), PAGE) as on_disk:
        on_disk.set_viewport_size(PHONE)
        expect(bench(on_disk, "average").get_by_text(advice)).to_be_visible()
        expect(bench(on_disk, "average").get_by_text("def average")).to_be_visible()
        assert on_disk.locator(".workbench button:visible").count() == 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_editor_and_its_verdicts_are_accessible_and_fit_a_phone(page, scheme):
    """Last, because axe's preparations spoil the page."""
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size(PHONE)
    answer(page, "average", f"print('a', 1, None)  # {'long ' * 20}\n{LONG}")
    answer(page, "three-points", ["3/2", "9"])
    assert set(code_in(page, "average").nth(2).evaluate(ROW_STARTS)[1:]) == {2}
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert serious_findings(page) == []
