"""Get Python for the browser, and a code editor, once: through npm and pip, into the user's cache.

`pins/` names every version with its hash, and the two clients refuse anything else.
"""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from helpers.course import NAME

PINS = Path(__file__).with_name("pins")
PYODIDE_FILES = ["pyodide*.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
PYODIDE_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
PYODIDE_NOTICE = """\
Pyodide, unchanged, under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source: https://github.com/pyodide/pyodide
It contains CPython, under the PSF License: https://docs.python.org/3/license.html
NumPy's licences are inside its wheel.
"""


class Unavailable(Exception):
    """Why the runtime could not be fetched, and what to do about it."""


def user_cache() -> Path:
    return user_cache_path(NAME, appauthor=False)


def cache() -> Path:
    """The runtime's folder. Its name changes with the pins, and with this recipe."""
    recipe = b"".join(path.read_bytes() for path in [*sorted(PINS.glob("*.*")), Path(__file__)])
    return user_cache() / hashlib.sha256(recipe).hexdigest()[:16]


def fetched() -> Path:
    """A folder that holds `pyodide/` and `codemirror/`."""
    ready = cache()
    if ready.is_dir():
        return ready
    if not (npm := shutil.which("npm")):
        raise Unavailable(
            "npm is not installed. It comes with Node.js: https://nodejs.org, "
            "`apt install npm` or `conda install -c conda-forge nodejs`."
        )
    print(f"Fetching Python for the browser, once, into {ready}", flush=True)
    try:
        ready.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=ready.parent) as scratch:
            work = shutil.copytree(PINS, Path(scratch, "work"))
            assemble(npm, work, Path(scratch, "new"))
            Path(scratch, "new").rename(ready)  # so that the cache never holds half of it
    except OSError as error:
        if not ready.is_dir():  # or else another build got there first
            raise Unavailable(f"{ready} cannot be written: {error}") from error
    return ready


def assemble(npm: str, work: Path, out: Path) -> None:
    packages, python, editor = work / "node_modules", out / "pyodide", out / "codemirror"
    python.mkdir(parents=True)
    # One retry each, because with no network the clients' defaults keep trying for minutes.
    clean_install = [npm, "ci", "--ignore-scripts", "--no-audit", "--fetch-retries=1"]
    run("npm could not fetch Pyodide and CodeMirror", clean_install, work)
    download = [sys.executable, "-m", "pip", "download", "--retries=1", "--dest", str(python)]
    download += ["--no-deps", "--only-binary=:all:", *PYODIDE_PLATFORM]
    run(
        "pip could not fetch NumPy", [*download, "--require-hashes", "-r", "requirements.txt"], work
    )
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


def run(failure: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join(f"    {line}" for line in done.stderr.strip().splitlines()[:8])
        raise Unavailable(f"{failure}. The first build needs a network.\n{said}")
