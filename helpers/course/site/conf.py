"""Sphinx's settings."""

from helpers.course.site import TITLE

project = html_title = TITLE
language = "en"
extensions = ["myst_parser", "sphinx.ext.githubpages"]
# A lesson is staged as Markdown under its notebook's name, so that links to it need no change.
source_suffix = {".md": "markdown", ".ipynb": "markdown"}
highlight_language = "text"
smartquotes = False  # a quoted option or message must be typed as it is shown
toc_object_entries_show_parents = "hide"

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 4
myst_update_mathjax = False
mathjax_path = "mathjax/tex-svg-full.js"
mathjax_config_path = "static/maths.js"

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["pages.css"]
html_js_files = [("pages.js", {"defer": "defer"}), ("plots.js", {"defer": "defer"})]
html_favicon = "static/icon.svg"
html_copy_source = html_show_copyright = html_use_index = False
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"
html_theme_options = {
    "top_of_page_buttons": [],
    **{
        f"{mode}_css_variables": {
            f"color-brand-{use}": colour for use in ("primary", "content", "visited")
        }
        for mode, colour in {"light": "#00629b", "dark": "#6cbcf0"}.items()
    },
}
