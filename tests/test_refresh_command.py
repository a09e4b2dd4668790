"""`course refresh`."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from helpers.course import notebooks
from helpers.course.cli import main

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, links and file modes")


def saved(path, source):
    notebooks.write(new_notebook(cells=[new_code_cell(source)]), path)
    return path


def test_refresh_stores_outputs_and_a_second_run_changes_no_byte(tmp_path):
    path = tmp_path / "small.ipynb"
    source = "from helpers import plots\nprint(6 * 7)\nplots.line_fit([1, 2], [3, 5])"
    notebooks.write(new_notebook(cells=[new_code_cell(source)]), path)
    main(["refresh", str(path)])
    first = path.read_bytes()
    main(["refresh", str(path)])
    assert notebooks.read(path).cells[0].outputs[0].text == "42\n"
    assert path.read_bytes() == first


def test_refresh_names_a_failing_notebook_and_leaves_it_alone(tmp_path):
    path = tmp_path / "failing.ipynb"
    notebooks.write(new_notebook(cells=[new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    with pytest.raises(SystemExit, match=r"failing\.ipynb failed"):
        main(["refresh", str(path)])
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [None, "", "[1]", "{}"])
def test_refresh_names_a_file_that_is_no_notebook(tmp_path, content):
    if content is not None:
        (tmp_path / "odd.ipynb").write_text(content)
    with pytest.raises(SystemExit, match=r"odd\.ipynb cannot be read"):
        main(["refresh", str(tmp_path / "odd.ipynb")])


@pytest.mark.parametrize(
    ("meanwhile", "left"), [("write_text('my edit')", ["my edit"]), ("unlink()", [])]
)
def test_a_change_made_during_the_run_is_kept(tmp_path, meanwhile, left):
    path = saved(tmp_path / "a.ipynb", f"import pathlib; pathlib.Path('a.ipynb').{meanwhile}")
    with pytest.raises(SystemExit, match="was changed while"):
        main(["refresh", str(path)])
    assert [file.read_text() for file in tmp_path.iterdir()] == left


@posix
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    real, link = saved(tmp_path / "real.ipynb", "print(42)"), tmp_path / "link.ipynb"
    real.chmod(0o600)
    link.symlink_to(real.name)
    main(["refresh", str(link)])
    assert link.is_symlink()
    assert notebooks.read(real).cells[0].outputs[0].text == "42\n"
    assert real.stat().st_mode & 0o777 == 0o600


def test_the_authors_own_settings_do_not_change_the_outputs(tmp_path, monkeypatch):
    spec = {"argv": [sys.executable, "-c", "pass"], "display_name": "Other", "language": "python"}
    for name, text in {
        "kernels/python3/kernel.json": json.dumps(spec),
        "profile_default/ipython_config.py": "c.InlineBackend.figure_formats = ['svg']",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv("MPLBACKEND", "Agg")
    monkeypatch.setenv("PLOTLY_RENDERER", "json")
    source = (
        "import matplotlib.pyplot as plt, plotly.graph_objects as go\n"
        "plt.plot([1, 2]); plt.show(); go.Figure().show()"
    )
    path = saved(tmp_path / "a.ipynb", source)
    main(["refresh", str(path)])
    still, live = notebooks.read(path).cells[0].outputs
    assert "image/png" in still.data
    assert "application/vnd.plotly.v1+json" in live.data


@posix
@pytest.mark.parametrize("moment", ["starting", "running"])
def test_ctrl_c_stops_the_kernel_and_says_one_line(tmp_path, moment):
    path = saved(tmp_path / "a.ipynb", "import time; open('running', 'w').close(); time.sleep(99)")
    before = path.read_bytes()
    command = [sys.executable, "-c", "from helpers.course.cli import main; main()", "refresh", path]
    with psutil.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits a deaf ear for Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as course:
        while course.poll() is None:
            time.sleep(0.05)
            kernels = [child for child in course.children() if "-f" in child.cmdline()]
            if kernels and (moment == "starting" or (tmp_path / "running").exists()):
                time.sleep(0.05)
                course.send_signal(signal.SIGINT)
                break
        assert course.communicate(timeout=60)[1] == "course: interrupted.\n"
    assert course.returncode == 130
    assert not any(kernel.is_running() for kernel in kernels)
    assert path.read_bytes() == before
