"""The `course` command."""

import json
from importlib.util import find_spec

NAME = "least-squares-course"
# Set for scripts or for a server, these would send a notebook's figures elsewhere, or nowhere.
DISPLAY_SETTINGS = {"MPLBACKEND", "PLOTLY_RENDERER"}


class CourseError(Exception):
    """A problem that the user can put right, reported as one message with no traceback."""


def require_site_extra(command: str, *modules: str) -> None:
    if not (missing := [name for name in modules if not find_spec(name)]):
        return
    if source := packaged_source():
        cure = f'Run `python -m pip install "{NAME}[site] @ {source}"`.'
    else:
        cure = (
            f"In a clone of the course, run `uv run --extra site course {command}`,\n"
            'or, in a conda environment, `python -m pip install -e ".[site]"`.'
        )
    raise CourseError(
        f"this command needs the `site` extra (missing: {', '.join(missing)}).\n{cure}"
    )


def packaged_source() -> str | None:
    """The git URL or the wheel that the course was installed from, if it was not a folder."""
    from importlib.metadata import distribution  # slow to load, and a web page runs this file

    origin = json.loads(distribution(NAME).read_text("direct_url.json") or "{}")
    if repository := origin.get("vcs_info"):
        return f"{repository['vcs']}+{origin['url']}@{repository['commit_id']}"
    return origin["url"] if "archive_info" in origin else None
