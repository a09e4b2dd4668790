"""A course of one small lesson, which stands in for the real one."""

import base64
import copy
import io
import os

import pytest
from browser import chromium
from matplotlib.figure import Figure
from nbformat import v4, write

import helpers
from helpers import _files
from helpers.course import record
from helpers.course.cli import main
from helpers.course.fetching import Unavailable
from helpers.course.site import runtime


def small_lesson():
    def typed(kind, *tags, **options):
        return {"slideshow": {"slide_type": kind, **options}, "tags": list(tags)}

    def text(source, *how, **options):
        return v4.new_markdown_cell(source, metadata=typed(*how, **options))

    def code(source, output, *how, **options):
        metadata = typed(*how, **options)
        return v4.new_code_cell(source, outputs=[output], execution_count=1, metadata=metadata)

    def printed(line):
        return v4.new_output("stream", text=line)

    def shown(data):
        return v4.new_output("display_data", {**data, "text/plain": "<Figure: c0ffee>"})

    png = io.BytesIO()
    Figure(figsize=(1, 1)).savefig(png)
    picture = shown({"image/png": base64.b64encode(png.getvalue()).decode()})
    plot = shown({"application/vnd.plotly.v1+json": {"layout": {"title": "</script><u>plot"}}})
    stub = 'def average(values):\n    return ...\n\n\ncheck("average", average)'
    cells = [
        text("# 01 · Small\n\n**Is it small?**", "slide"),
        text("Say hello.", "notes"),
        code("import numpy", printed("imported"), "skip"),
        text("## Steps\n\nFirst $a < b$, at \\$5 or \\$6.", "slide"),
        text("Then [again](01-small.ipynb).", "fragment"),
        code("print(tags)", printed("```\n<u>printed</u>"), "slide", title="<u>Title</u>"),
        code("draw()", picture, "slide", title="Picture"),
        code("turn()", plot, "slide", title="Plot"),
        code("total()", printed("42"), "fragment", "output-only"),
        text("## Exercises", "slide"),
        text("### 1. Average\n\nReturn the mean.", "slide", "exercise"),
        code(stub, printed("average: not attempted yet."), "skip", "answer"),
        text("<details><summary>Hint</summary>\n\nAdd up.\n\n</details>", "skip", "hint"),
        text("<details><summary>Solution</summary>\n\nquokka\n\n</details>", "skip", "solution"),
    ]
    for figure in cells[6:8]:
        figure.metadata["alt"] = 'A "quoted" <u>description</u>'
    return v4.new_notebook(cells=cells)


class Course:
    """A folder in which the commands find their notebooks and docs."""

    def __init__(self, root, monkeypatch):
        self.root, self.lesson = root, small_lesson()
        self.path = root / "notebooks" / "01-small.ipynb"
        self.path.parent.mkdir(parents=True)
        self.save()
        monkeypatch.setattr(_files, "__file__", str(root / "helpers" / "_files.py"))

    def cell(self, words):
        return next(cell for cell in self.lesson.cells if words in cell.source)

    def save(self):
        """Store the lesson as if `course refresh` had given it these outputs."""
        for turn, cell in enumerate((c for c in self.lesson.cells if c.get("execution_count")), 1):
            cell.execution_count = turn
        lesson = copy.deepcopy(self.lesson)
        record.keep(lesson, new_starters=True)
        write(lesson, self.path)


@pytest.fixture
def course(tmp_path, monkeypatch):
    return Course(tmp_path / "course", monkeypatch)


@pytest.fixture(scope="module")
def lasting_course(tmp_path_factory):
    """The same, for a module that builds one site from it."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        yield Course(tmp_path_factory.mktemp("lasting") / "course", monkeypatch)


@pytest.fixture(scope="module")
def build_small_site(tmp_path_factory):
    """Build the small lesson, or its title followed by other cells."""

    def build(*cells, options=()):
        folder = tmp_path_factory.mktemp("small")
        with pytest.MonkeyPatch.context() as monkeypatch:
            course = Course(folder / "course", monkeypatch)
            if cells:
                course.lesson.cells[1:] = cells
            course.save()
            main(["site", "--out", str(folder / "site"), *options])
        return folder / "site"

    return build


@pytest.fixture(scope="module")
def small_site(build_small_site):
    return build_small_site()


@pytest.fixture(scope="session")
def python_for_the_browser():
    try:
        return runtime.fetched()
    except Unavailable as reason:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))


@pytest.fixture(scope="module")
def browser():
    with chromium() as program:
        context = program.new_context()
        context.new_page()  # keeps the window, which costs a second to open again
        yield context


@pytest.fixture
def refusal():
    """Run a `course` command that must stop, and give its message."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([*map(str, arguments)])
        return str(stop.value)

    return run


@pytest.fixture(autouse=True)
def _keep_the_real_check(monkeypatch):
    """Running an answer as the page does replaces `helpers.check`, for the rest of the process."""
    monkeypatch.setitem(vars(helpers), "check", helpers.check)
