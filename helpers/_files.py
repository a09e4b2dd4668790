"""Where the files that ship with the course are."""

from pathlib import Path


def course_folder(name: str) -> Path:
    """Find `data`, `docs` or `notebooks`: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).resolve().parent
    inside = package / name
    return inside if inside.is_dir() else package.parent / name
