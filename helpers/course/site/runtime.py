"""Python for the browser, and a code editor."""

import hashlib
import shutil
from pathlib import Path

from helpers.course.fetching import PINS, Unavailable, cached, pip_download, run, user_cache

PYODIDE_FILES = ["pyodide*.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
PYODIDE_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
PYODIDE_NOTICE = """\
Pyodide, unchanged, under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source: https://github.com/pyodide/pyodide
It contains CPython, under the PSF License: https://docs.python.org/3/license.html
NumPy's licences are inside its wheel.
"""


def cache() -> Path:
    """The runtime's folder. Its name changes with the pins, and with this recipe."""
    recipe = b"".join(path.read_bytes() for path in [*sorted(PINS.glob("*.*")), Path(__file__)])
    return user_cache() / hashlib.sha256(recipe).hexdigest()[:16]


def fetched() -> Path:
    """A folder that holds `pyodide/` and `codemirror/`."""
    return cached(cache(), assemble)


def assemble(out: Path) -> None:
    if not (npm := shutil.which("npm")):
        raise Unavailable(
            "npm is not installed. It comes with Node.js: https://nodejs.org, "
            "`apt install npm` or `conda install -c conda-forge nodejs`."
        )
    print(f"Fetching Python for the browser, once, into {cache()}", flush=True)
    work = shutil.copytree(PINS, out / "work")
    packages, python, editor = work / "node_modules", out / "pyodide", out / "codemirror"
    python.mkdir()
    clean_install = [npm, "ci", "--ignore-scripts", "--no-audit", "--fetch-retries=1"]
    run("npm could not fetch Pyodide and CodeMirror. That needs a network", clean_install, work)
    pip_download("NumPy", PINS / "numpy.txt", python, *PYODIDE_PLATFORM)
    bundle = [npm, "exec", "--no", "--", "esbuild", "codemirror.js", "--bundle", "--minify"]
    bundle += ["--format=esm", f"--outdir={editor}"]
    run("esbuild could not bundle CodeMirror", bundle, work)

    for pattern in PYODIDE_FILES:
        for file in (packages / "pyodide").glob(pattern):
            shutil.copyfile(file, python / file.name)
    next(python.glob("numpy-*.whl")).rename(python / "numpy.whl")
    (python / "LICENSE").write_text(PYODIDE_NOTICE, encoding="utf-8")
    for licence in [*packages.glob("*/LICENSE"), *packages.glob("@*/*/LICENSE")]:
        shutil.copyfile(licence, editor / f"LICENSE-{licence.parent.name}")
    shutil.rmtree(work)
