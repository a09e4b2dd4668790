"""The real course's pages and decks, in Chromium. One module, so that the site is built once."""

import os
import re
import sys
import tempfile
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import numpy as np
import pytest
from browsing import (
    LAPTOP,
    MATHS_FAULTS,
    OVERFLOWING_SLIDES,
    PHONE,
    SCROLLING_MATHS,
    SMALL_CODE,
    expect,
    load,
    serious_findings,
    served,
    visit,
)

from helpers._files import course_folder
from helpers.course.cli import main
from helpers.course.edition import Edition
from helpers.course.notebooks import lesson_paths, tagged
from helpers.course.site.answers import CHECK, answers_in
from helpers.course.site.lessons import read_lesson
from helpers.exercises import draw

LESSONS = [f"notebooks/{path.stem}.html" for path in lesson_paths()]
DECKS = [f"slides/{path.stem}.html" for path in lesson_paths()]
GUIDES = [f"{n}/{p.stem}.html" for n in ("docs", "data") for p in course_folder(n).glob("*.md")]
PAGES = ["index.html", "helper-reference.html", *LESSONS, *sorted(GUIDES)]
WITH_LIVE = next(path.stem for path in lesson_paths() if b"handle0" in path.read_bytes())

SCROLLING_CODE = """() => [...document.querySelectorAll(".highlight-python pre")]
  .filter(pre => pre.scrollWidth > pre.clientWidth).map(pre => pre.textContent)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("host") / "sub-path"
    main(["site", "--out", str(out)])
    return out


@pytest.fixture(scope="module")
def hosted(site):
    """The site's address on a static host, under a sub-path."""
    with served(site) as address:
        yield address


@pytest.fixture
def tab(browser):
    """The same tab each time, as a reader has, so that the libraries stay compiled."""
    yield browser.pages[0]
    browser.pages[0].goto("about:blank")
    browser.pages[0].emulate_media(media="null", color_scheme="null")


@pytest.fixture(params=["hosted", "from disk"])
def root(request, site, hosted):
    return hosted if request.param == "hosted" else site.as_uri()


def tags_in(path):
    """Each tag's name and attributes, in a third of the time that it takes to build a tree."""
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
    parser.feed(path.read_text(encoding="utf-8"))
    return tags


def test_every_link_anchor_and_image_is_sound(site):
    pages = {path: tags_in(path) for path in site.rglob("*.html")}
    assert set(pages) == {site / name for name in [*PAGES, *DECKS, "search.html"]}
    anchors = {path: {tag.get("id") for _, tag in page} for path, page in pages.items()}
    faults = []
    for path, page in pages.items():
        for name, tag in page:
            if name == "img" and not tag.get("alt"):
                faults.append((path.name, "no alt text"))
            if not ("src" in tag or (name in ("a", "link") and "href" in tag)):
                continue
            link = urlsplit(tag.get("href") or tag["src"])
            if link.scheme and name == "a":
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            found = target.is_file() and target.is_relative_to(site)
            if not found or (link.fragment and unquote(link.fragment) not in anchors[target]):
                faults.append((path.name, link.geturl()))
    assert faults == []


def test_the_site_holds_no_path_of_this_machine(site):
    folders = [
        site.parent,
        course_folder("notebooks"),
        sys.prefix,
        Path(tempfile.gettempdir(), "tmp"),
    ]
    # Pyodide's C library names its own temporary files /tmp/tmpfile_XXXXXX.
    ours = set(site.rglob("*")) - {site / "_static/pyodide/pyodide.asm.wasm"}
    for path in filter(Path.is_file, ours):
        assert not any(os.fsencode(folder) in path.read_bytes() for folder in folders), path.name


@pytest.mark.parametrize("name", PAGES)
def test_page(tab, hosted, name):
    with load(tab, hosted, name) as page:
        assert page.evaluate(MATHS_FAULTS) == []
        assert page.locator(".output", has_text=re.compile("not attempted|<Figure")).count() == 0
        assert page.evaluate(SCROLLING_CODE) == []
        assert serious_findings(page) == []
        page.set_viewport_size(PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        if name in LESSONS:
            page.set_viewport_size({**PHONE, "width": 375})
            assert page.evaluate(SCROLLING_MATHS) == []
        page.emulate_media(media="print")
        assert page.locator(".figure > img:visible").count() == page.locator(".figure").count()


@pytest.mark.parametrize("name", DECKS)
def test_deck(tab, hosted, name):
    with load(tab, hosted, name) as page:
        overflowing = page.evaluate(OVERFLOWING_SLIDES)
        assert not overflowing, "\n".join(f"{name} overflows on {slide}" for slide in overflowing)
        assert page.evaluate(SMALL_CODE) == []
        assert page.evaluate(MATHS_FAULTS) == []
        assert serious_findings(page) == []


def test_the_checks_notice_a_spoilt_slide(tab, hosted):
    with load(tab, hosted, DECKS[0]) as page:
        page.locator(".body").nth(1).evaluate(r"""body => {
          body.innerHTML = "<p>$x$</p><img src='../_static/icon.svg' height=800>";
          body.innerHTML += "<pre style='--columns: 81'><code>too long</code></pre>";
          body.append(MathJax.tex2svg("\\mistyped"));
        }""")
        title = page.locator("h2").first.text_content()
        assert page.evaluate(OVERFLOWING_SLIDES)[0].startswith(f'slide 2, "{title}"')
        assert page.evaluate(SMALL_CODE) == ["too long"]
        error, *_, raw = page.evaluate(MATHS_FAULTS)
        assert "mistyped" in error and raw.startswith("$x$")
        assert "alternative text" in "".join(serious_findings(page))


def test_dark_mode_is_readable(tab, hosted):
    with load(tab, hosted, LESSONS[0]) as page:
        page.emulate_media(color_scheme="dark")
        expect(page.locator("body")).not_to_have_css("background-color", "rgb(255, 255, 255)")
        assert serious_findings(page, "color-contrast") == []


@pytest.mark.parametrize("folder", ["notebooks", "slides"])
def test_a_handle_stays_under_the_pointer_even_from_disk(tab, site, folder):
    with load(tab, site.as_uri(), f"{folder}/{WITH_LIVE}.html") as page:
        figure = page.locator(".live:has([class*=handle])").first
        if folder == "slides":
            figure.evaluate("e => Reveal.slide(Reveal.getIndices(e.closest('section')).h, 0, 99)")
            page.wait_for_timeout(200)  # for the figure to fill its slide
            assert figure.locator("svg").bounding_box()["width"] > 0.65 * LAPTOP["width"]
        handle = figure.locator("[class*=handle] path").first
        handle.hover()
        before = handle.bounding_box()
        x, y = (before[side] + before[size] / 2 for side, size in [("x", "width"), ("y", "height")])
        page.mouse.down()
        page.mouse.move(x, y + 40)
        page.mouse.up()
        assert handle.bounding_box()["y"] - before["y"] == pytest.approx(40, abs=5)
        figure.locator("input").last.focus()
        drawn = figure.locator("svg").inner_html()
        page.keyboard.press("ArrowDown")
        expect(figure.locator("svg")).not_to_have_js_property("innerHTML", drawn)


def test_a_phone_can_enlarge_a_picture(tab, hosted):
    with load(tab, hosted, LESSONS[0]) as page:
        page.set_viewport_size(PHONE)
        figure = page.locator(".figure:not(.live)").first
        figure.get_by_role("button", name="Enlarge").click()
        assert figure.locator("img").bounding_box()["width"] > 1.5 * PHONE["width"]
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_lesson_is_readable_while_vega_is_still_on_its_way(browser, hosted):
    with browser.new_page() as page:
        held = []
        page.route("**/vega.js", lambda route: held.append(route))
        with page.expect_request("**/vega.js"):
            page.goto(f"{hosted}/notebooks/{WITH_LIVE}.html", wait_until="commit")
        expect(page.locator("article h2").last).to_be_visible()
        expect(page.locator("article mjx-container").first).to_be_visible()
        expect(page.locator(".live > img").first).to_be_visible()
        held[0].abort()


def test_search_finds_a_lesson(tab, root):
    with load(tab, root, "search.html?q=broadcasting") as page:
        expect(page.locator(f"#search-results a[href^='{LESSONS[0]}']").first).to_be_visible()


def test_the_speaker_sees_the_notes_and_the_room_does_not(browser, root):
    with visit(browser, root, DECKS[0]) as page:
        page.keyboard.press("Space")
        notes = page.locator("section").nth(1).locator(".notes p").first
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        with popup.value as speaker:
            shown = speaker.locator(".speaker-controls-notes")
            expect(shown).to_contain_text(notes.text_content(), timeout=60_000)
            speaker.locator("#connection-status").wait_for(state="hidden")
            for window in (speaker.frame_locator("#current-slide iframe"), page):
                expect(window.locator(".present .count")).to_contain_text("2 /", timeout=60_000)
        expect(notes).to_be_hidden()


def test_the_formula_sheet_prints_on_one_sheet(tab, hosted):
    with load(tab, hosted, "docs/formulas.html") as page:
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper


def printed_solutions(path):
    """For each exercise that the page offers: its code, or the numbers for its boxes."""
    lesson = read_lesson(path, Edition([path], solutions=True))
    for place, exercise in answers_in(lesson).items():
        if exercise.kind in ("code", "paper"):
            starter, *later = lesson.notebook.cells[place:]
            solution = next(cell.source for cell in later if tagged(cell, "solution"))
            blocks = re.findall(r"```python\n(.*?)```", solution, flags=re.DOTALL)
            code = "\n".join([*blocks, starter.source[CHECK.search(starter.source).start() :]])
            yield exercise.name, code if exercise.kind == "code" else numbers_from(code)
        elif exercise.kind == "practice":
            problem = draw(exercise.name, exercise.variant)
            yield exercise.name, [str(value) for value in problem.answers.values()]


def numbers_from(code):
    def flat(value):
        nested = isinstance(value, list | tuple) or np.ndim(value)
        return [text for part in value for text in flat(part)] if nested else [str(value)]

    given = []
    exec(code, {"np": np, "check": lambda _, numbers: given.extend(flat(numbers))})
    return given


# One Python serves every lesson: each page's controls are moved into the first page, where the
# site's own scripts take them up. Nothing carries over, since each run has fresh names.
SOLVE = """async ([address, answers]) => {
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  const roots = [...page.querySelectorAll("[data-answer]")];
  document.querySelector("article").replaceChildren(page.querySelector(".buttons"), ...roots);
  for (const root of roots) {
    const { name, variant } = JSON.parse(root.dataset.answer);
    const record = { version: 1, variant, answer: answers[name] };
    localStorage[`least-squares-course/${name}`] = JSON.stringify(record);
  }
  await import(`../_static/lesson.js?${address}`);
  const failures = {};
  for (const root of roots) {
    const [button, verdict] = root.querySelectorAll("[name=check], .verdict");
    button.click();
    while (button.ariaDisabled === "true") await new Promise(wake => setTimeout(wake, 5));
    if (!root.querySelector(".tick").textContent.includes("✓")) {
      failures[JSON.parse(root.dataset.answer).name] = verdict.textContent;
    }
  }
  localStorage.clear();
  return [roots.length, failures];
}"""


def test_every_printed_solution_passes_in_the_page(python_for_the_browser, browser, hosted):
    with visit(browser, hosted, LESSONS[0]) as page:
        failures = {}
        for path, address in zip(lesson_paths(), LESSONS, strict=True):
            answers = dict(printed_solutions(path))
            count, failed = page.evaluate(SOLVE, [f"{hosted}/{address}", answers])
            assert count == len(answers), path.name
            failures |= failed
        assert failures == {}
        assert len(page.workers) == 1
        blank = dict.fromkeys(dict(printed_solutions(lesson_paths()[0])))
        count, failed = page.evaluate(SOLVE, [f"{hosted}/{LESSONS[0]}?untouched", blank])
        assert list(failed.values()) == ["not attempted yet."] * count != []


@pytest.mark.parametrize(
    ("words", "lesson"),
    [("dummy variable", 8), ("one-hot", 8), ("R2", 4), ("multicollinearity", 17)],
)
def test_search_knows_the_fields_own_words(tab, hosted, words, lesson):
    with load(tab, hosted, f"search.html?q={words}") as page:
        expect(page.locator(f"#search-results a[href^='{LESSONS[lesson]}']").first).to_be_visible()
