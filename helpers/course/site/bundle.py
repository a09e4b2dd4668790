"""Put Python into the site: the runtime, and a zip of the little of our code that a page runs."""

import shutil
from pathlib import Path

import helpers
from helpers.course.site.assets import installed
from helpers.course.site.folder import write_zip

# Named one by one, because an installed package holds the notebooks, with their solutions.
CODE = [
    *("__init__.py", "_arrays.py", "_words.py", "solvers.py", "exercises/**/*.py"),
    *("course/__init__.py", "course/site/__init__.py"),
    *("course/site/in_page.py", "course/site/dialect.py"),
]
MARKDOWN_PARSER = {
    "markdown-it-py": ["markdown_it/**/*.py", "markdown_it_py-*-info/**/LICENSE*"],
    "mdurl": ["mdurl/*.py", "mdurl-*-info/**/LICENSE*"],
    "mdit-py-plugins": [
        *("mdit_py_plugins/*.py", "mdit_py_plugins/dollarmath/*.py"),
        "mdit_py_plugins-*-info/**/LICENSE*",
    ],
}


def members() -> dict[str, Path]:
    """Each name in the zip, and the file that it is copied from."""
    sources = [("helpers/", Path(helpers.__path__[0]), CODE)]
    for package, patterns in MARKDOWN_PARSER.items():
        sources.append(("", installed(package), patterns))
    return {
        prefix + file.relative_to(folder).as_posix(): file
        for prefix, folder, patterns in sources
        for pattern in patterns
        for file in sorted(folder.glob(pattern))
    }


def copy_python(runtime: Path, static: Path) -> None:
    shutil.copytree(runtime, static, dirs_exist_ok=True)
    write_zip({name: file.read_bytes() for name, file in members().items()}, static / "course.zip")
