"""The two set-up routes agree, and imports run one way."""

import re
import tomllib
from pathlib import Path

import pytest
import yaml

from helpers.course import converter

ROOT = Path(__file__).parents[1]


def pins(requirements):
    found = (re.fullmatch(r"([\w-]+?)(?:-base)?==?([\d.]+)", str(line)) for line in requirements)
    return {match[1]: match[2] for match in found if match}


def test_uv_and_conda_pin_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    assert pins(project["dependencies"]) == pins(conda["dependencies"])
    assert {"numpy", "pandas", "matplotlib"} <= set(pins(project["dependencies"]))
    assert conda["channels"] == ["conda-forge", "nodefaults"]


@pytest.mark.parametrize(
    ("sources", "forbidden"),
    [
        (
            ["[!_]*.py", "_[!_]*.py", "regression/**/*.py", "template/*.py"],
            "plots|exercises|tables|course",
        ),
        (["plots/*.py"], "solvers|regression|exercises|course"),
        (["exercises/*.py", "tables/*.py"], "plots|course"),
    ],
)
def test_imports_run_one_way(sources, forbidden):
    pattern = rf"^\s*from helpers(\.| import .*)({forbidden})\b"
    files = [file for source in sources for file in (ROOT / "helpers").glob(source)]
    assert files
    assert [f.name for f in files if re.search(pattern, f.read_text("utf-8"), flags=re.M)] == []


def test_no_two_modules_share_a_name():
    names = [file.stem for file in (ROOT / "helpers").rglob("[!_]*.py")]
    assert sorted(names) == sorted(set(names))


def test_the_converter_that_is_fetched_is_the_locked_one():
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    (locked,) = (package for package in packages if package["name"] == "vl-convert-python")
    assert locked["version"] == converter.VERSION
    hashes = re.findall(r"--hash=(\S+)", converter.PIN.read_text(encoding="utf-8"))
    assert hashes == [wheel["hash"] for wheel in locked["wheels"]]
