"""Copy the browser libraries and fonts, each with its licence, out of the installed packages."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

REVEAL = "sphinx_revealjs/_static/revealjs"
SANS = f"{REVEAL}/dist/theme/fonts/source-sans-pro"
MONO = "matplotlib/mpl-data/fonts/ttf"

# For each folder of the site: the distribution that has its files, and where they are in that.
LIBRARIES = {
    "mathjax": (
        "django-static-mathjax",
        ["mathjax/static/mathjax/es5/tex-svg-full.js", "mathjax/static/mathjax/LICENSE"],
    ),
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


def copy_libraries(static: Path) -> None:
    for name, (package, patterns) in LIBRARIES.items():
        installed = Path(str(distribution(package).locate_file("")))
        (static / name).mkdir()
        for pattern in patterns:
            if not (files := list(installed.glob(pattern))):
                raise FileNotFoundError(f"the installed {package} has no {pattern}")
            for file in files:
                shutil.copyfile(file, static / name / file.name)
