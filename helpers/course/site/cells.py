"""Write a cell's code and outputs as Markdown, for the pages and the slides alike."""

import re

from markupsafe import escape
from nbformat import NotebookNode

from helpers.course.notebooks import CHECK_LINE, tagged
from helpers.course.site import figures
from helpers.course.site.questions import with_options_marked


def fenced(text: str, language: str) -> str:
    """A code block, with a fence that nothing in the text can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def source(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        markdown = figures.with_pictures_placed(cell)
        return with_options_marked(markdown) if tagged(cell, "question") else markdown
    return fenced(cell.source, "python" if cell.cell_type == "code" else "text")


def starting_code(cell: NotebookNode) -> str:
    """An answer cell without its `check`, for where nothing can be run."""
    code = re.split(CHECK_LINE, cell.source)[0].strip()
    return fenced(code, "python") if code else ""


def defines_check(cell: NotebookNode) -> bool:
    """Whether this is the check of a lecturer's own exercise, which holds the answer."""
    return tagged(cell, "setup") and bool(re.search(r"\b(Exercise|OnPaper)\(", cell.source))


def outputs(cell: NotebookNode) -> list[str]:
    alt = escape(" ".join(cell.metadata.get("alt", "").split()))
    return [
        figures.html(output, alt) if figures.is_figure(output) else _result(output)
        for output in cell.get("outputs", [])
    ]


def whole(cell: NotebookNode) -> str:
    return "\n\n".join([source(cell), *outputs(cell)])


def _result(output: NotebookNode) -> str:
    data = output.get("data", {})
    if re.fullmatch("<style>[^<]*</style>", data.get("text/html", "")):  # for a live figure
        return data["text/html"]
    if "text/html" in data:
        # A blank line would hand the rest of the HTML back to the Markdown parser.
        table = re.sub(r"\n\s*\n", "\n", data["text/html"].strip())
        return f'<div class="output rich">{table}</div>'
    if markdown := data.get("text/markdown") or data.get("text/latex"):
        return markdown
    text = output.get("text") or data.get("text/plain", "")
    return f'<div class="output">\n\n{fenced(text, "text")}\n\n</div>'
