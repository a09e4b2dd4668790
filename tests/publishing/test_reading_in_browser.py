"""Folded questions, wide equations and search excerpts, on a small lesson."""

import pytest
from browsing import (
    MATHS_FAULTS,
    OVERFLOWING_SLIDES,
    PHONE,
    ROW_STARTS,
    expect,
    serious_findings,
    served,
    visit,
)
from nbformat import v4

from helpers import datasets, fit

PAGE, DECK = "notebooks/01-small.html", "slides/01-small.html"
REASONS = {
    "It rises": "That tempts, because the column is noise. " * 13,
    "It cannot rise": r"Yes. The fit may set $\theta_2 = 0$.",
    "It stays the same": "Yes is the wrong answer here.",
}

CODE = 'def total():\n    """Add\n    <up>."""\n\n    return ' + " + ".join(["1e-15"] * 10)
COLUMNS = "    ".join(["1.25"] * 12)


def terms(count):
    return "$$" + " + ".join(f"x_{{{i}}}" for i in range(count)) + "$$"


@pytest.fixture(scope="module")
def site(build_small_site):
    folds = [
        f"<details><summary>{option}</summary>\n\n{reason}\n\n</details>"
        for option, reason in REASONS.items()
    ]
    question = v4.new_markdown_cell(
        "\n\n".join(["You add a column of random numbers. What happens to the loss?", *folds]),
        metadata={"tags": ["question"], "slideshow": {"slide_type": "slide", "title": "Guess"}},
    )
    prose = v4.new_markdown_cell(
        "\n\n".join([r"The wombat has $\hat\theta$, and", terms(9), "as well as", terms(20)]),
        metadata={"slideshow": {"slide_type": "skip"}},
    )
    heading = v4.new_markdown_cell(r"## Unknown quantity $\sigma$", metadata=prose.metadata)
    untyped = v4.new_markdown_cell("**By** me, with `np`:\n\n```python\nimport numpy\n```")
    houses = datasets.five_houses()
    summary = fit(houses.drop(columns="price"), houses["price"]).summary()
    outputs = [v4.new_output("stream", text=text) for text in (COLUMNS, "A long remark. " * 5)]
    outputs.append(v4.new_output("display_data", {"text/html": summary._repr_html_()}))
    code = v4.new_code_cell(CODE, outputs=outputs, execution_count=1, metadata=prose.metadata)
    return build_small_site(untyped, question, heading, prose, code, options=["--no-solutions"])


@pytest.fixture(scope="module")
def hosted(site):
    with served(site) as address:
        yield address


def look(fold):
    return fold.evaluate("""fold => [
      getComputedStyle(fold).borderColor, getComputedStyle(fold.firstChild, "::before").content
    ]""")


def test_options_look_alike_until_opened_and_are_printed(browser, hosted):
    with visit(browser, hosted, PAGE) as page:
        first, right, last = folds = page.locator("details.option").all()
        assert look(first) == look(right) == look(last)
        page.emulate_media(media="print")
        expect(first).to_be_visible()
        page.emulate_media(media="screen")
        for fold in folds:
            fold.locator("summary").press("Enter")
        assert ["✓" in look(fold)[1] for fold in folds] == [False, True, False]
        assert serious_findings(page) == []


def test_one_fold_opens_at_a_time_on_a_slide_and_fits(browser, hosted):
    with visit(browser, hosted, DECK) as page:
        assert page.evaluate(OVERFLOWING_SLIDES) == []
        page.keyboard.press("End")
        expect(page.locator(".aria-status")).to_contain_text("It cannot rise It stays")
        for option in REASONS:
            page.locator("summary", has_text=option).click()
            expect(page.locator("details[open] summary")).to_have_text([option])
        page.locator(".present .body").evaluate("body => body.style.fontSize = '38px'")
        assert "Guess" in page.evaluate(OVERFLOWING_SLIDES)[0]


def test_a_cell_that_joins_the_title_slide_can_be_read(browser, hosted):
    with visit(browser, hosted, DECK) as page:
        # axe passes over white on white, taking it to be hidden on purpose.
        expect(page.locator(".opening pre")).not_to_have_css("color", "rgb(255, 255, 255)")
        assert serious_findings(page, "color-contrast") == []


def test_a_wide_equation_shrinks_a_little_or_says_that_it_scrolls(browser, hosted):
    cue = "box => getComputedStyle(box, '::after').content"
    with visit(browser, hosted, PAGE) as page:
        snug, wide = page.locator(".math-wrapper").all()
        natural = snug.locator("svg").first.bounding_box()["width"]
        page.set_viewport_size(PHONE)
        expect(wide).to_contain_class("more-to-the-right")
        assert "scroll" in wide.evaluate(cue)
        assert natural > snug.bounding_box()["width"] == snug.evaluate("box => box.scrollWidth")
        assert snug.evaluate(cue) == "none"
        wide.evaluate("box => box.scrollBy(9999, 0)")
        expect(wide).not_to_contain_class("more-to-the-right")


def test_on_a_phone_code_and_words_wrap_but_columns_stay_aligned(browser, hosted):
    with visit(browser, hosted, PAGE) as page:
        page.set_viewport_size(PHONE)
        code = page.locator("pre", has_text="def total")
        columns, remark = page.locator(".output pre").all()
        fits = "box => box.scrollWidth <= box.clientWidth"
        assert [box.evaluate(fits) for box in (code, remark, columns)] == [True, True, False]
        assert set(code.locator(".code-line").last.evaluate(ROW_STARTS)[1:]) == {2}
        code.select_text()
        assert page.evaluate("getSelection().toString()").strip() == CODE

        assert page.locator(".output.rich").evaluate(fits)
        heads, *rows = (row.locator("> * + *").all() for row in page.locator(".rich tr").all())
        assert len(heads) == 6 and len(rows) == 3
        for row in rows:
            assert [c.bounding_box()["x"] for c in row] == [c.bounding_box()["x"] for c in heads]


def test_a_search_excerpt_shows_formulas_and_no_tex(browser, hosted):
    with visit(browser, hosted, "search.html?q=wombat") as page:
        excerpt = page.locator("#search-results .context")
        expect(excerpt.locator("mjx-container").last).to_contain_text("θ")
        expect(excerpt.locator(".highlighted")).to_have_text("wombat")
        assert page.evaluate(MATHS_FAULTS) == []
        assert "x_{" not in excerpt.text_content()


def test_a_heading_found_by_search_shows_its_formula(browser, site):
    with visit(browser, site.as_uri(), "search.html?q=unknown+quantity") as page:
        expect(page.locator("#search-results li > a mjx-container")).to_contain_text("σ")
        assert page.evaluate(MATHS_FAULTS) == []


def test_the_notebook_is_downloaded_from_a_disk_too(browser, site):
    with visit(browser, site.as_uri(), PAGE) as page:
        with page.expect_download(timeout=10_000) as saving:
            page.get_by_role("link", name="Download the notebook").click()
        assert saving.value.suggested_filename == "01-small.ipynb"
        assert saving.value.path().read_bytes() == (site / "notebooks/01-small.ipynb").read_bytes()
        assert page.url.endswith(PAGE)


FOCUSED = """() => {
  const { left, right } = document.activeElement.getBoundingClientRect();
  return [document.activeElement.ariaLabel, right > 0 && left < innerWidth];
}"""


def test_tab_stays_on_the_screen_and_opens_the_menu(browser, hosted):
    with visit(browser, hosted, PAGE) as page:
        for width in (1200, 960):
            page.set_viewport_size({"width": width, "height": 700})
            stops = [page.keyboard.press("Tab") or page.evaluate(FOCUSED) for _ in range(20)]
            assert all(on_screen for _, on_screen in stops), width
            assert (["Menu", True] in stops) == (width < 1200)
        menu, drawer = page.get_by_role("button", name="Menu"), page.locator(".sidebar-drawer")
        menu.press("Enter")
        expect(menu).to_have_attribute("aria-expanded", "true")
        expect(drawer.locator(":focus")).to_be_in_viewport()
        page.keyboard.press("Escape")
        expect(drawer).to_be_hidden()
        expect(menu).to_be_focused()
