"""The `course` command."""

import json
from importlib.util import find_spec

NAME = "least-squares-course"
MATHJAX = "sphinx-mathjax-offline"  # the name of both a distribution and its one package
# Set for scripts or for a server, these would send a notebook's figures elsewhere, or nowhere.
DISPLAY_SETTINGS = {"MPLBACKEND", "PLOTLY_RENDERER"}


class CourseError(Exception):
    """A problem that the user can put right, reported as one message with no traceback."""


def require_site_extra(command: str, *modules: str) -> None:
    if missing := [name for name in modules if not find_spec(name)]:
        raise CourseError(
            f"this command needs the `site` extra (missing: {', '.join(missing)}).\n"
            + installing("site", command)
        )


def installing(extra: str, command: str) -> str:
    """How to add an extra to this installation."""
    if source := packaged_source():
        return f'Run `python -m pip install "{NAME}[{extra}] @ {source}"`.'
    return (
        f"In a clone of the course, run `uv run --extra {extra} course {command}`,\n"
        f'or, in a conda environment, `python -m pip install -e ".[{extra}]"`.'
    )


def packaged_source() -> str | None:
    """The git URL or the wheel that the course was installed from, if it was not a folder."""
    from importlib.metadata import distribution  # slow to load, and a web page runs this file

    origin = json.loads(distribution(NAME).read_text("direct_url.json") or "{}")
    if repository := origin.get("vcs_info"):
        return f"{repository['vcs']}+{origin['url']}@{repository['commit_id']}"
    return origin["url"] if "archive_info" in origin else None
