"""`course refresh`: run notebooks and store their outputs, with no needless change in the file."""

import os
import tempfile
from pathlib import Path

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict

from helpers.course import DISPLAY_SETTINGS, CourseError, installing, notebooks, pictures, record
from helpers.course.edition import answer_found
from helpers.course.fetching import Unavailable


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run every cell in a fresh kernel, replacing the outputs."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=120,
        record_timing=False,
        coalesce_streams=True,
        shutdown_kernel="immediate",
        resources={"metadata": {"path": str(folder)}},
        extra_arguments=["--log-level=ERROR"],
    )
    kernel = client.create_kernel_manager()
    # This Python, even if the author has registered another one as "python3".
    kernel.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
    environment = {name: os.environ[name] for name in os.environ.keys() - DISPLAY_SETTINGS}
    # An empty IPython profile, since the author's own may change how outputs are shown.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        try:
            # client.execute() would take Ctrl-C for itself, and report a dead kernel.
            with client.setup_kernel(env={**environment, "IPYTHONDIR": profile}):
                for index, cell in enumerate(notebook.cells):
                    if cell.cell_type == "code":
                        cell.update(outputs=[], execution_count=None)
                        client.execute_cell(cell, index)
                client.shutdown_kernel = "graceful"  # safe now that no cell is running
        finally:
            if kernel.has_kernel:  # interrupted while it was starting
                run_sync(AsyncKernelManager.shutdown_kernel)(kernel, now=True)
    client.set_widgets_metadata()
    notebook.metadata.update(from_dict(notebooks.KERNEL))


def refresh(paths: list[Path], *, new_starters: bool = False) -> None:
    """Refresh each notebook in turn. One that fails, or is saved meanwhile, is left untouched."""
    for path in paths:
        before = notebooks.contents(path)
        notebook = notebooks.read(path)
        try:
            execute(notebook, path.parent)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise CourseError(f"{path.name} failed, and was left as it was.\n{error}") from error
        try:
            pictures.store(notebook)
        except Unavailable as reason:
            raise CourseError(
                f"{path.name} was left as it was. Its stills cannot be drawn, because {reason}\n"
                f"Put that right, or add the `figures` extra.\n{installing('figures', 'refresh')}"
            ) from reason
        record.keep(notebook, new_starters=new_starters)
        notebooks.write(notebook, path, replacing=before)
        print(f"Refreshed {path.name}")
        places = notebooks.places(notebook, path)
        for cell in record.answered(notebook):
            print(answer_found(places[id(cell)], path))
