"""What a web page asks of Python. It runs in the browser's worker, which has NumPy and no more."""

import io
import itertools
import json
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

import helpers
from helpers import exercises, solvers

Reply = dict[str, Any]

GIVEN = {"__name__": "__main__", "np": np, "solvers": solvers, "check": exercises.check}
MOST_PRINTED = 10_000  # characters
WHAT_IS_HERE = (
    "\nThis page has np, solvers, and the lesson's functions that need no more than those. "
    "For the lesson's data and other names, only the notebook will do."
)
_runs = itertools.count(1)


class Relay(io.TextIOBase):
    """Passes text on as it is printed, so that it shows even if the code never ends."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self.show, self.room = show, MOST_PRINTED

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            cut = "\n[The rest of what was printed is left out.]" if len(text) > self.room else ""
            self.show(text[: self.room] + cut)
            self.room -= len(text)
        return len(text)


def execute(source: str, names: dict[str, Any], output: Relay) -> None:
    file = f"<answer {next(_runs)}>"
    # As in Jupyter, which is how `check` and a traceback find the lines.
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    with redirect_stdout(output), redirect_stderr(output):
        exec(compile(source, file, "exec"), names)


def offer(check: Callable[..., Any], names: dict[str, Any]) -> None:
    """Make this the `check` that the code finds, even if it imports the name again."""
    names["check"] = vars(helpers)["check"] = check


def explained(error: BaseException) -> str:
    """A traceback of the reader's own lines."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename.startswith("<answer")]
    text = "".join(report.format(chain=False)).strip()
    if isinstance(error, ModuleNotFoundError):
        text = f"{text.partition(error.msg)[0]}No module named {error.name!r}."
        text += "\nThis page has NumPy and the standard library. The notebook has the rest."
    return text


def run(name: str, source: str, earlier: list[str], show: Callable[[str], object]) -> Reply:
    """Run an answer cell. As in a notebook, it may use what the cells before it define."""
    names: dict[str, Any] = dict(GIVEN)
    offer(lambda *_, **__: True, names)
    failure = ""
    for cell in earlier:  # setup cells and solved answers, which this one may not need
        try:
            execute(cell, names, Relay(len))
        except Exception as error:
            failure = failure or f"\n\nAn earlier cell failed in this page:\n{explained(error)}"

    reply = {"correct": False, "message": f'Nothing was checked. End with check("{name}", ...).'}

    def check(asked: str, answer: Any, exercise: Any = None) -> Any:
        if asked != name:
            return exercises.check(asked, answer, exercise)
        verdict = (exercise or exercises.EXERCISES[name]).mark(answer)
        advice = WHAT_IS_HERE if "raised NameError" in verdict.message else ""
        reply.update(correct=verdict.correct, message=verdict.message + advice)
        return verdict

    offer(check, names)
    try:
        execute(source, names, Relay(show))
    except BaseException as error:  # even `exit()` must leave Python standing
        cause = (failure or WHAT_IS_HERE) if isinstance(error, NameError) else ""
        return {"correct": False, "message": explained(error) + cause}
    return reply


def mark(name: str, typed: list[str], variant: int | None = None) -> Reply:
    """Judge what was typed into the boxes of a paper exercise or a practice problem."""
    asked: Any = exercises.EXERCISES[name] if variant is None else exercises.draw(name, variant)
    verdict = asked.mark(typed)
    return {"correct": verdict.correct, "message": verdict.message, "boxes": list(verdict.boxes)}


def pose(name: str, variant: int) -> Reply:
    """A practice problem: its labels as text, and its task and worked solution as HTML."""
    from helpers.course.site.dialect import Markdown  # slow to load, and no verdict needs it

    problem, html = exercises.draw(name, variant), Markdown(html=False).render
    return {"labels": problem.labels, "task": html(problem.task), "working": html(problem.working)}


def respond(request: str, show: Callable[[str], object]) -> str:
    """Answer one request from the page. Both are JSON."""
    jobs: dict[str, Callable[..., Reply]] = {
        "run": lambda **arguments: run(**arguments, show=show),
        "mark": mark,
        "pose": pose,
    }
    arguments = json.loads(request)
    return json.dumps(jobs[arguments.pop("job")](**arguments))
