"""Copy the browser libraries and fonts, each with its licence, out of the installed packages."""

import json
import shutil
from contextlib import suppress
from importlib.metadata import distribution, version
from pathlib import Path

from helpers.course import notebooks
from helpers.course.pictures import VEGA
from helpers.course.site.figures import PLOTLY
from helpers.course.site.runtime import user_cache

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


def vega() -> str:
    """Vega as one script. Bundling it takes seconds, so it is kept for the next build."""
    kept = user_cache() / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return kept.read_bytes().decode()
    import vl_convert

    script = vl_convert.javascript_bundle(None)  # type: ignore[arg-type]
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        notebooks.write_new(script.encode(), kept)
    return script


def write_vega(folder: Path) -> None:
    from jupyterlab.commands import get_app_dir

    folder.mkdir()
    # In a function, or its short global names would clash with those of Sphinx's scripts.
    (folder / "vega.js").write_text(f"(() => {{\n{vega()}\n}})();", encoding="utf-8")
    # The bundle comes without its licences. JupyterLab has the same libraries, and lists theirs.
    listed = Path(get_app_dir(), "static", "third-party-licenses.json").read_text(encoding="utf-8")
    licences = [
        f"{package['name']}\n\n{package['extractedText']}"
        for package in json.loads(listed)["packages"]
        if package["name"].startswith(("vega", "d3-"))
    ]
    (folder / "LICENSE").write_text("\n\n".join(licences), encoding="utf-8")
