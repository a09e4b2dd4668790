"""Fill the templates, and turn Markdown into HTML where Sphinx does not."""

import re
from typing import Any

import jinja2
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from helpers.course.site import TITLE


class Markdown(MarkdownIt):
    """The notebooks' dialect, with each link to a notebook leading to its page."""

    def __init__(self, *, html: bool) -> None:
        super().__init__("commonmark", {"html": html, "typographer": True, "highlight": _colour})
        self.enable(["table", "smartquotes"]).use(dollarmath_plugin, renderer=_tex)

    def normalizeLink(self, url: str) -> str:
        return super().normalizeLink(re.sub(r"^([\w-]+)\.ipynb", r"../notebooks/\1.html", url))


def _colour(code: str, language: str, _attributes: str) -> str:
    """Highlight Python. Given nothing back, the parser escapes the code itself."""
    if language != "python":
        return ""
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


def _tex(formula: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(formula)}\]" if options["display_mode"] else rf"\({escape(formula)}\)"


_cells, _titles = Markdown(html=True), Markdown(html=False)
_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("helpers.course.site"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
_templates.filters["markdown"] = lambda text: Markup(_cells.render(text))
_templates.filters["inline"] = lambda text: Markup(_titles.renderInline(text))


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(course=TITLE, **values)
