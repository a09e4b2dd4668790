"""vl-convert, which draws a live figure's still and bundles Vega for the site.

It takes 84 MB and no lesson needs it, so unless the `figures` extra has installed it, it is fetched
at first use: into the user's cache for the stills, and only for a moment for the site's one script.
"""

import shutil
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from helpers.course import notebooks
from helpers.course.fetching import PINS, cached, pip_download, run, user_cache

PIN = PINS / "vl-convert.txt"
VERSION = PIN.read_text(encoding="utf-8").partition("==")[2].split()[0]
# For a process of its own, because Windows cannot delete a library that is loaded.
BUNDLE = """
import pathlib, sys
sys.path[:0] = sys.argv[1:]
import vl_convert
pathlib.Path("vega.js").write_bytes(vl_convert.javascript_bundle(None).encode())
"""


def kept_copy() -> Path:
    return user_cache() / f"vl-convert-{VERSION}"


def fetch(folder: Path) -> None:
    print("Fetching vl-convert, once, for the live figures.", flush=True)
    pip_download("vl-convert", PIN, folder)
    (wheel,) = folder.glob("*.whl")
    shutil.unpack_archive(wheel, folder, "zip")
    wheel.unlink()


def loaded() -> ModuleType:
    if not find_spec("vl_convert"):
        sys.path.append(str(cached(kept_copy(), fetch)))
    return import_module("vl_convert")


def vega() -> str:
    """Vega as one script, which is kept for the next build."""
    kept = user_cache() / f"vega-{VERSION}.js"
    with suppress(OSError):
        return kept.read_bytes().decode()
    with tempfile.TemporaryDirectory() as scratch:
        if not (find_spec("vl_convert") or kept_copy().is_dir()):
            fetch(Path(scratch))
        command = [sys.executable, "-c", BUNDLE, str(kept_copy()), scratch]
        run("vl-convert could not bundle Vega", command, Path(scratch))
        script = Path(scratch, "vega.js").read_bytes()
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        notebooks.write_new(script, kept)
    return script.decode()
