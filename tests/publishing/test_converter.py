"""Doing without an installed vl-convert. `.ci/wheel` fetches the real one."""

import sys
from zipfile import ZipFile

import pytest
from nbformat import v4

from helpers._mime import VEGA
from helpers.course import converter, fetching, notebooks
from helpers.course.site import assets


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """The empty cache of someone without the `figures` extra."""
    monkeypatch.setattr(fetching, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(converter, "find_spec", lambda _: None)
    monkeypatch.setattr(sys, "path", [*sys.path])
    return tmp_path / "cache"


@pytest.fixture
def downloads(cache, monkeypatch):
    """Each folder into which a stand-in was downloaded. Its script is that download's number."""
    folders = []

    def download(name, pin, folder):
        folders.append(folder)
        with ZipFile(folder / "stand_in.whl", "w") as wheel:
            wheel.writestr("vl_convert.py", f"javascript_bundle = lambda _: '{len(folders)}'")

    monkeypatch.setattr(converter, "pip_download", download)
    monkeypatch.setattr(converter, "import_module", lambda _: None)
    return folders


@pytest.fixture
def offline(cache, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")


def test_a_site_keeps_the_script_and_not_the_converter(cache, downloads):
    assert converter.vega() == converter.vega() == "1"
    assert [path.suffix for path in cache.iterdir()] == [".js"]
    assert not downloads[0].exists()


def test_the_script_is_made_each_time_if_it_cannot_be_kept(cache, downloads):
    cache.write_text("a file in the way")
    assert [converter.vega(), converter.vega()] == ["1", "2"]


def test_the_converter_for_stills_is_fetched_once_and_serves_the_site_too(downloads):
    converter.loaded()
    converter.loaded()
    assert [path.name for path in converter.kept_copy().iterdir()] == ["vl_convert.py"]
    assert str(converter.kept_copy()) in sys.path
    assert converter.vega() == "1" and len(downloads) == 1


def test_offline_the_site_has_stills_and_names_the_cure(offline, tmp_path, capsys):
    assets.copy_libraries(tmp_path, {VEGA})
    said = capsys.readouterr().err
    assert "stand still" in said and "--extra figures course site" in said
    assert (tmp_path / "mathjax").exists() and not (tmp_path / "vega").exists()


def test_offline_a_refresh_changes_nothing_and_names_the_cure(offline, cache, tmp_path, refusal):
    cell = v4.new_code_cell(f"display({{{VEGA!r}: {{}}}}, raw=True)")
    notebooks.write(v4.new_notebook(cells=[cell]), path := tmp_path / "a.ipynb")
    before = path.read_bytes()
    assert "--extra figures course refresh" in refusal("refresh", path)
    assert path.read_bytes() == before and list(cache.iterdir()) == []
