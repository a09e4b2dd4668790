"""What `course site` makes of each kind of cell, and what it refuses."""

import json
import shutil
import socket
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat import v4

from helpers import solvers
from helpers.course import CourseError
from helpers.course.site.folder import checksums, replacing
from helpers.course.site.server import local_server

PAGE, DECK = "notebooks/01-small.html", "slides/01-small.html"


def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture
def earlier(small_site, tmp_path):
    """The result of an earlier build."""
    return shutil.copytree(small_site, tmp_path / "published" / "site")


def test_slide_types_make_the_deck(small_site):
    deck = parse(small_site / DECK)
    opening, steps, printed, picture, plot, exercise = deck.select("section")
    titles = [title.text for title in deck.select("h1, h2")]
    assert titles == ["Small", "Steps", "<u>Title</u>", "Picture", "Plot", "Exercise 1. Average"]
    assert opening.select_one(".question").text == "Is it small?"
    assert opening.select_one(".notes").text.strip() == "Say hello."
    assert steps.select_one(".step").text.strip() == r"First \(a < b\), at $5 or $6."
    assert steps.select_one(".fragment a")["href"] == f"../{PAGE}"
    assert len(printed.select("pre")) == 2
    assert picture.img and not picture.pre
    assert [pre.text.strip() for pre in plot.select("pre")] == ["42"]
    assert exercise.pre.text.strip() == "def average(values):\n    return ..."
    assert not any(skipped in deck.text for skipped in ("import", "Add up", "quokka"))


def test_the_page_shows_every_cell_with_hints_and_solutions_folded(small_site):
    page = parse(small_site / PAGE).article
    assert all(words in page.text for words in ("Say hello.", "imported", "draw()", "check("))
    folded = [details.text.split() for details in page.select("details:not([open])")]
    assert folded == [["Hint", "Add", "up."], ["Solution", "quokka"]]
    links = [link["href"] for link in page.select(".buttons a")]
    assert links == [f"../{DECK}", "01-small.ipynb", "../index.html#run-the-notebooks"]


def test_solutions_are_searchable_and_in_the_download_by_default(small_site):
    for name in ("searchindex.js", "notebooks/01-small.ipynb"):
        assert b"quokka" in (small_site / name).read_bytes()


@pytest.mark.parametrize("name", [PAGE, DECK])
def test_text_stays_text(small_site, name):
    page = parse(small_site / name)
    assert not page.select("u")
    assert "```\n<u>printed</u>" in [pre.text.strip() for pre in page.select(".output pre")]
    assert page.select_one(".figure img")["alt"] == 'A "quoted" <u>description</u>'
    assert json.loads(page.select_one(".plot script").text)["layout"]["title"] == "</script><u>plot"


@pytest.mark.parametrize("name", [PAGE, DECK])
def test_no_mark_of_the_absent_kernel(small_site, name):
    html = (small_site / name).read_text(encoding="utf-8")
    assert "not attempted" not in html and "c0ffee" not in html


def test_the_front_page_takes_its_route_from_the_notebooks(small_site):
    (stop,) = parse(small_site / "index.html").select(".route li")
    assert stop.text.split() == ["01", "Small", "Is", "it", "small?", "Slides"]
    assert [link["href"] for link in stop.select("a")] == [PAGE, DECK]


def test_the_reference_is_made_from_docstrings(small_site):
    reference = parse(small_site / "helper-reference.html")
    assert reference.find(id="solvers.qr").find_next("dd").text.strip() == solvers.qr.__doc__
    assert all(reference.find(id=name) for name in ("fit", "model.predict", "plots.line_fit"))
    assert not reference.find(id="solvers.cho_solve")


def test_each_library_keeps_its_licence(small_site):
    for library in ("mathjax", "plotly", "reveal", "sans", "mono"):
        licences = (small_site / "_static" / library).glob("LICENSE*")
        assert sum(path.stat().st_size for path in licences) > 100, library


def test_a_rebuild_leaves_nothing_of_the_last_site(earlier):
    (earlier / ".DS_Store").touch()
    with replacing(earlier) as new:
        (new / "index.html").write_text("new")
    assert set(checksums(earlier)) == {"index.html", ".course-site.json"}
    assert list(earlier.parent.iterdir()) == [earlier]


def test_the_first_releases_record_of_its_files_is_still_read(tmp_path):
    (tmp_path / "index.html").write_text("abc")
    sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    (tmp_path / ".course-site.json").write_text(f'{{\n"index.html": "{sha256}"\n}}')
    with replacing(tmp_path) as new:
        (new / "index.html").write_text("new")
    assert (tmp_path / "index.html").read_text() == "new"


@pytest.mark.parametrize("name", ["CNAME", "slides/mine.html", "index.html", ".course-site.json"])
def test_an_added_or_edited_file_is_never_lost(course, earlier, name, refusal):
    (earlier / name).write_text("mine")
    before = checksums(earlier)
    message = refusal("site", "--out", earlier)
    assert "did not write" in message and name in message
    assert checksums(earlier) == before


def test_someone_elses_folder_or_file_is_refused(course, refusal):
    before = checksums(course.root)
    assert "did not write (notebooks)" in refusal("site", "--out", course.root)
    assert "is a file" in refusal("site", "--out", course.path)
    assert checksums(course.root) == before


def test_the_current_folder_is_refused(course, earlier, monkeypatch, refusal):
    monkeypatch.chdir(earlier)
    assert "while you are in it" in refusal("site", "--out", ".")


def test_a_file_saved_during_the_build_is_kept(earlier):
    with pytest.raises(CourseError, match=r"late\.txt"), replacing(earlier):
        (earlier / "late.txt").write_text("mine")
    assert (earlier / "late.txt").read_text() == "mine"


def test_a_failed_swap_puts_the_last_site_back(earlier, monkeypatch):
    before, rename = checksums(earlier), Path.rename

    def fail_for_the_new_site(path, target):
        if path.name == "new":
            raise PermissionError
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", fail_for_the_new_site)
    with pytest.raises(PermissionError), replacing(earlier):
        pass
    assert checksums(earlier) == before


def test_a_warning_fails_the_build_and_leaves_the_last_site_whole(course, earlier, refusal):
    course.cell("Say hello").source = "See [nothing](99-absent.ipynb)."
    course.save()
    before = checksums(earlier)
    message = refusal("site", "--out", earlier)
    assert "01-small.ipynb: WARNING" in message and "99-absent.ipynb" in message
    assert checksums(earlier) == before
    assert list(earlier.parent.iterdir()) == [earlier]


@pytest.mark.parametrize(
    ("words", "change", "reason"),
    [
        ("# 01", {"source": "Hello"}, "must open with"),
        ("draw()", {"metadata": {}}, "no alt text"),
        ("draw()", {"execution_count": None, "outputs": []}, "has not been run"),
        ("draw()", {"outputs": [v4.new_output("stream", name="stderr")]}, "a warning"),
        ("draw()", {"outputs": [v4.new_output("error")]}, "an error"),
    ],
)
def test_a_faulty_lesson_is_named(course, tmp_path, words, change, reason, refusal):
    course.cell(words).update(change)
    course.save()
    message = refusal("site", "--out", tmp_path / "site")
    assert "01-small.ipynb" in message and reason in message
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("text", ["", "{ half", "[]", '{"nbformat": 4}'])
def test_an_unreadable_notebook_is_named(course, tmp_path, text, refusal):
    course.path.write_text(text)
    assert "01-small.ipynb" in refusal("site", "--out", tmp_path / "site")


def test_without_the_extra_it_says_how_to_install_it(monkeypatch, tmp_path, refusal):
    monkeypatch.setitem(sys.modules, "furo", None)
    assert "uv run --extra site course site" in refusal("site", "--out", tmp_path / "site")


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "file:///c", "vcs_info": {"vcs": "git", "commit_id": "12"}}, "git+file:///c@12"),
        ({"url": "file:///c.whl", "archive_info": {}}, "file:///c.whl"),
    ],
)
def test_installed_without_a_clone_it_names_the_same_source(
    monkeypatch, tmp_path, refusal, origin, source
):
    (info := tmp_path / "least_squares_course-0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: least-squares-course")
    (info / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "furo", None)
    message = refusal("site", "--out", tmp_path / "site")
    assert f'pip install "least-squares-course[site] @ {source}"' in message


def test_the_server_binds_to_loopback_and_steps_round_a_busy_port(tmp_path):
    with local_server(tmp_path, 0) as first, local_server(tmp_path, first.server_port) as second:
        assert first.server_address[0] == second.server_address[0] == "127.0.0.1"
        assert first.server_port != second.server_port


def test_a_browser_that_hangs_up_is_no_error(tmp_path, capsys):
    (tmp_path / "large").write_bytes(bytes(20_000_000))
    with local_server(tmp_path, 0) as server:
        server.daemon_threads = False  # so that closing waits for the reply to fail
        with socket.create_connection(server.server_address) as browser:
            browser.sendall(b"GET /large HTTP/1.0\r\n\r\n")
            server.handle_request()
            browser.recv(1)
    assert capsys.readouterr().err == ""
