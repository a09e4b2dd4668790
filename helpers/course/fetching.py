"""Get what is not installed with the course, once: through npm and pip, into the user's cache.

`pins/` names every version with its hash, and the two clients refuse anything else.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from helpers.course import NAME

PINS = Path(__file__).with_name("pins")


class Unavailable(Exception):
    """Why something could not be fetched, and what to do about it."""


def user_cache() -> Path:
    return user_cache_path(NAME, appauthor=False)


def cached(folder: Path, fill: Callable[[Path], None]) -> Path:
    """A folder of the cache, which is filled first if it is not there."""
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (new := Path(scratch, "new")).mkdir()
            fill(new)
            new.rename(folder)  # so that the cache never holds half of it
    except OSError as error:
        if not folder.is_dir():  # or else another command got there first
            raise Unavailable(f"{folder} cannot be written: {error}") from error
    return folder


def pip_download(name: str, pin: Path, folder: Path, *options: str) -> None:
    # One retry, because with no network the default keeps trying for minutes.
    command = [sys.executable, "-m", "pip", "download", "--retries=1", "--dest", str(folder)]
    command += ["--no-deps", "--only-binary=:all:", "--require-hashes", "-r", str(pin), *options]
    run(f"pip could not fetch {name}. That needs a network", command, folder)


def run(failure: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join(f"    {line}" for line in done.stderr.strip().splitlines()[:8])
        raise Unavailable(f"{failure}.\n{said}")
