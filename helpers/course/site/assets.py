"""Copy the browser libraries and fonts, each with its licence, out of the installed packages."""

import json
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path

from helpers._mime import VEGA
from helpers.course import MATHJAX, converter, installing
from helpers.course.fetching import Unavailable
from helpers.course.site.figures import PLOTLY

MATHJAX_SCRIPT = f"{MATHJAX}/static/mathjax/tex-svg-full.js"
MATHJAX_NOTICE = """MathJax, by the MathJax Consortium, under the Apache License 2.0:
https://www.apache.org/licenses/LICENSE-2.0
"""
REVEAL = "sphinx_revealjs/_static/revealjs"
SANS = f"{REVEAL}/dist/theme/fonts/source-sans-pro"
MONO = "matplotlib/mpl-data/fonts/ttf"

# For each folder of the site: the distribution that has its files, and where they are in that.
LIBRARIES = {
    "mathjax": (MATHJAX, [MATHJAX_SCRIPT]),
    "plotly": ("plotly", ["plotly/package_data/plotly.min.js", "plotly-*-info/**/LICENSE*"]),
    "reveal": (
        "sphinx-revealjs",
        [
            *(f"{REVEAL}/dist/reveal.js", f"{REVEAL}/dist/reveal.css"),
            *(f"{REVEAL}/plugin/notes/notes.js", f"{REVEAL}/LICENSE"),
        ],
    ),
    "sans": ("sphinx-revealjs", [f"{SANS}/*.woff", f"{SANS}/LICENSE"]),
    "mono": ("matplotlib", [f"{MONO}/DejaVuSansMono.ttf", f"{MONO}/LICENSE_DEJAVU"]),
}


def installed(package: str) -> Path:
    """The folder that a distribution's files are under."""
    return Path(str(distribution(package).locate_file("")))


def copy_libraries(static: Path, shown: set[str]) -> None:
    """Vega and plotly come only if an output of their kind is among those `shown`."""
    if VEGA in shown:
        write_vega(static / "vega")
    for name, (package, patterns) in LIBRARIES.items():
        if name == "plotly" and PLOTLY not in shown:
            continue
        (static / name).mkdir()
        for pattern in patterns:
            if not (files := list(installed(package).glob(pattern))):
                raise FileNotFoundError(f"the installed {package} has no {pattern}")
            for file in files:
                shutil.copyfile(file, static / name / file.name)
    (static / "mathjax" / "LICENSE").write_text(MATHJAX_NOTICE, encoding="utf-8")


def write_vega(folder: Path) -> None:
    from jupyterlab.commands import get_app_dir

    try:
        script = converter.vega()
    except Unavailable as reason:
        print(
            f"course: the live figures will stand still, because {reason}\n"
            f"Put that right, or add the `figures` extra.\n{installing('figures', 'site')}",
            file=sys.stderr,
        )
        return
    folder.mkdir()
    # In a function, or its short global names would clash with those of Sphinx's scripts.
    (folder / "vega.js").write_text(f"(() => {{\n{script}\n}})();", encoding="utf-8")
    # The bundle comes without its licences. JupyterLab has the same libraries, and lists theirs.
    listed = Path(get_app_dir(), "static", "third-party-licenses.json").read_text(encoding="utf-8")
    licences = [
        f"{package['name']}\n\n{package['extractedText']}"
        for package in json.loads(listed)["packages"]
        if package["name"].startswith(("vega", "d3-"))
    ]
    (folder / "LICENSE").write_text("\n\n".join(licences), encoding="utf-8")
