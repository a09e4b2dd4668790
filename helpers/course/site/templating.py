"""Fill the templates, and turn Markdown into HTML where Sphinx does not."""

from functools import lru_cache
from typing import Any

import jinja2
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from helpers.course.site import TITLE
from helpers.course.site.dialect import Markdown


def _colour(code: str, language: str, _attributes: str) -> str:
    """Highlight Python. Given nothing back, the parser escapes the code itself."""
    if language != "python":
        return ""
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


_cells, _titles = Markdown(html=True, colour=_colour), Markdown(html=False)


@lru_cache(maxsize=2**14)  # a quiz has each task on a sheet, and again in its key
def as_html(markdown: str) -> Markup:
    return Markup(_cells.render(markdown))


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("helpers.course.site"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
_templates.filters["markdown"] = as_html
_templates.filters["inline"] = lambda text: Markup(_titles.renderInline(text))


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(course=TITLE, **values)
