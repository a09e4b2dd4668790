"""What the tests in a browser share."""

from contextlib import ExitStack, contextmanager

from optional import tool

from helpers.course.site.server import serving

expect, Axe = tool("playwright.sync_api").expect, tool("axe_playwright_python.sync_playwright").Axe

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}

MATHS_FAULTS = r"""() => {
  const copy = document.querySelector("article, .slides").cloneNode(true);
  const faults = [...copy.querySelectorAll("[data-mjx-error]")].map(e => e.dataset.mjxError);
  copy.querySelectorAll("mjx-container, pre, code, script, style, .plot").forEach(e => e.remove());
  return [...faults, ...(copy.textContent.match(/(\\[a-zA-Z([$]|\$\$|\$[a-zA-Z]).{0,30}/g) ?? [])];
}"""
OVERFLOWING_SLIDES = """() => [...document.querySelectorAll(".sheet")].flatMap((sheet, i) => {
  if (sheet.offsetWidth !== 1280 || sheet.offsetHeight !== 720) throw Error("not laid out");
  const excess = Math.max(...[{}, ...sheet.querySelectorAll("details")].flatMap(fold => {
    fold.open = true;
    const found = [sheet, sheet.querySelector(".body")].flatMap(
      box => [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth]);
    fold.open = false;
    return found;
  }));
  const title = sheet.querySelector("h1, h2").textContent;
  return excess > 0 ? [`slide ${i + 1}, "${title}", by ${excess}px`] : [];
})"""
SMALL_CODE = """() => [...document.querySelectorAll(".body code")]
  .filter(code => parseFloat(getComputedStyle(code).fontSize) < 24).map(code => code.textContent)"""
SCROLLING_MATHS = """() => [...document.querySelectorAll("article div.math")].flatMap(box => {
  box.closest("details")?.setAttribute("open", "");
  return box.scrollWidth > box.clientWidth + 1 ? [box.textContent] : [];
})"""
# Where each row of a wrapped line starts, in characters to the right of the first.
ROW_STARTS = r"""line => {
  const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), starts = new Map();
  for (let text; (text = texts.nextNode()); ) for (const { index } of text.data.matchAll(/\S/g)) {
    const letter = new Range();
    letter.setStart(text, index), letter.setEnd(text, index + 1);
    const { top, left, width } = letter.getBoundingClientRect();
    if (!starts.has(top)) starts.set(top, left / width);
  }
  return [...starts.values()].map((start, _, [first]) => Math.round(start - first));
}"""
# axe passes over whatever is hidden, which is every slide but one. Its time goes on the glyphs of
# formulas and the words of code, so it is given no glyphs, and each colour of word once.
PREPARE_FOR_AXE = """() => {
  document.querySelectorAll("mjx-container svg, math").forEach(e => e.replaceChildren());
  document.querySelectorAll(".code-line").forEach(line => line.replaceWith(...line.childNodes));
  const seen = new Set();
  for (const word of document.querySelectorAll("pre span")) {
    const colours = [getComputedStyle(word).color, word.closest("div").parentElement.className];
    if (word.textContent.length > 1 && !seen.has(`${colours}`)) seen.add(`${colours}`);
    else word.dataset.repeat = "";
  }
  document.querySelectorAll("[data-repeat]").forEach(word => word.replaceWith(word.textContent));
  document.body.normalize();
  for (const fold of document.querySelectorAll("details")) {
    Object.assign(fold, {name: "", open: true});
  }
  for (const part of document.querySelectorAll(".slides section, .fragment")) {
    part.hidden = false;
    part.ariaHidden = null;
    part.style.cssText += "position: relative; opacity: 1; visibility: visible; transition: none";
  }
}"""


@contextmanager
def served(site):
    """The site's address on a static host, under a sub-path."""
    with serving(site.parent) as root:
        yield f"{root}/{site.name}"


@contextmanager
def visit(browser, root, name):
    with browser.new_page() as page, load(page, root, name):
        yield page


@contextmanager
def load(page, root, name):
    """Open a page until all is drawn. Fail on any error, or any request beyond the site."""
    problems, requests = [], []
    listeners = {
        "request": lambda request: requests.append(request.url),
        "pageerror": lambda error: problems.append(str(error)),
        "console": lambda line: line.type == "error" and problems.append(line.text),
    }
    page.set_viewport_size(LAPTOP)
    page.set_default_timeout(60_000)
    with ExitStack() as listening:
        for event, listener in listeners.items():
            page.on(event, listener)
            listening.callback(page.remove_listener, event, listener)
        assert page.goto(f"{root}/{name}").ok, f"{name} is missing"
        page.evaluate("Promise.all([window.MathJax?.startup.promise, window.slidesReady])")
        page.wait_for_function("!document.querySelector(':is(.plot, .live):not(.drawn)')")
        for library, figures in {"plotly.min.js": ".plot", "vega.js": ".live"}.items():
            assert any(library in url for url in requests) == bool(page.locator(figures).count())
        yield page
        page.evaluate("0")  # so that whatever the page has said so far arrives
    assert problems == [], problems
    assert [url for url in requests if not url.startswith((f"{root}/", "data:", "blob:"))] == []


def serious_findings(page, *rules):
    page.evaluate(PREPARE_FOR_AXE)
    ours = {"include": ["article, .slides"], "exclude": ["mjx-container", ".plot > div"]}
    options = {"resultTypes": ["violations"], **({"runOnly": rules} if rules else {})}
    violations = Axe().run(page, ours, options).response["violations"]
    return [
        f"{violation['help']}: {violation['nodes'][0]['html']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def bench(page, name):
    return page.locator(f"""[data-answer*='"name": "{name}"']""")


def answer(page, name, text, *, wait=True):
    """Type code into an exercise, or a list into its boxes, press Check, and give the verdict."""
    root = bench(page, name)
    if isinstance(text, str):
        if not root.get_by_role("textbox").count():
            root.get_by_role("button", name="Write your answer").click()
        text = [text]
    for place, entry in enumerate(text):
        root.get_by_role("textbox").nth(place).fill(entry)
    button = root.get_by_role("button", name="Check")
    button.click()
    if wait:
        expect(button).to_be_enabled(timeout=120_000)
    return root.get_by_role("status").text_content()
