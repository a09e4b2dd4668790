"""`course refresh`: run notebooks and store their outputs, with no needless change in the file."""

from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict

from helpers.course import CourseError, notebooks

# Jupyter would record the exact Python version here, and every author's would differ.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run every cell in a fresh kernel, replacing the outputs."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=120,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
        extra_arguments=["--log-level=ERROR"],
    )
    client.execute()
    notebook.metadata.update(from_dict(METADATA))


def refresh(paths: list[Path]) -> None:
    """Refresh each notebook in turn. One that fails is left untouched."""
    for path in paths:
        notebook = notebooks.read(path)
        try:
            execute(notebook, path.parent)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise CourseError(f"{path.name} failed, and was left as it was.\n{error}") from error
        notebooks.write(notebook, path)
        print(f"Refreshed {path.name}")
