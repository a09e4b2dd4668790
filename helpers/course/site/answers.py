"""Write the cells that a reader answers as HTML: an editor for code, and boxes for numbers."""

import ast
import builtins
import re
import symtable
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from nbformat import NotebookNode

from helpers.course import CourseError
from helpers.course.notebooks import CHECK_LINE, tagged
from helpers.course.site import cells, in_page
from helpers.course.site.lessons import Lesson
from helpers.course.site.templating import render
from helpers.exercises import EXERCISES, PRACTICE, REVIEWS
from helpers.exercises.paper import OnPaper

CHECK = re.compile(rf"""{CHECK_LINE}check\(\s*["']([\w-]+)["']""")
PROBLEM = re.compile(r"""practice\(\s*["']([\w-]+)["'],\s*(\d+)\s*\)""")
NEEDS = re.compile(r"""\bneeds\s*=\s*["']([^"']+)""")
IMPORTABLE = {"numpy", "helpers.check", "helpers.exercises", "helpers.solvers"}
IMPORTABLE |= sys.stdlib_module_names


@dataclass(frozen=True)
class Answer:
    """A cell that the reader answers."""

    kind: str  # "code", "paper", "practice", or "notebook" if it cannot be done in the page
    name: str = ""
    needs: str = ""  # what only the notebook has
    variant: int | None = None
    setup: tuple[str, ...] = ()  # setup cells and functions, since the last answer of kind "code"


def imported(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def functions_in(source: str) -> list[str]:
    """Each function that a cell defines, without the lines around it."""
    try:
        lines = ast.parse(source).body
    except SyntaxError:  # IPython's magics
        return []
    return [ast.unparse(line) for line in lines if isinstance(line, ast.FunctionDef)]


def home(name: str) -> str:
    """The library that a dotted name is in. The page has only some parts of `helpers`."""
    return ".".join(name.split(".")[: 2 if name.startswith("helpers.") else 1])


def global_names(scope: symtable.SymbolTable) -> set[str]:
    own = {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    return own.union(*map(global_names, scope.get_children()))


class Namespace:
    """The names that a lesson's cells define in the page, followed from the top down."""

    def __init__(self) -> None:
        self.known = {*vars(builtins), *in_page.GIVEN}
        self.blocked: dict[str, set[str]] = {}  # a setup cell's names, and what it lacked

    def lacking(self, source: str, *, setup: bool = False) -> str:
        """What the code uses that the page has not. If nothing, its own names become known."""
        try:
            top = symtable.symtable(source, "cell", "exec")
        except SyntaxError:
            return "IPython"
        defined = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
        missing = set(map(home, imported(source))) - IMPORTABLE
        for name in global_names(top) - defined - self.known:
            missing |= self.blocked.get(name, {name})
        if setup and (missing := missing | set(NEEDS.findall(source))):
            self.blocked |= dict.fromkeys(defined, missing)
        if not missing:
            self.known |= defined
        return ", ".join(sorted(missing))


def passes_its_own_check(call: str) -> bool:
    try:
        found = next(node for node in ast.walk(ast.parse(call)) if isinstance(node, ast.Call))
    except SyntaxError:  # IPython's magics
        return False
    return len(found.args) + len(found.keywords) > 2


def answer_in(source: str, names: Namespace) -> Answer:
    if not (call := CHECK.search(source)):
        return Answer("notebook")
    name, needs = call[1], None
    if not passes_its_own_check(source[call.start() :]):
        if name not in EXERCISES:
            return Answer("notebook")
        if isinstance(EXERCISES[name], OnPaper):
            return Answer("paper", name)
        needs = EXERCISES[name].needs
    needs = needs or names.lacking(source)
    return Answer("notebook" if needs else "code", name, needs)


def answers_in(lesson: Lesson) -> dict[int, Answer]:
    """The lesson's checked exercises and practice problems, by the place of their cells."""
    found, names, setup = {}, Namespace(), list[str]()
    for place, cell in enumerate(lesson.notebook.cells):
        if tagged(cell, "practice") and (call := PROBLEM.search(cell.source)):
            if call[1] not in PRACTICE and call[1] not in REVIEWS:
                raise CourseError(f"{lesson.name}.ipynb: there is no practice called {call[1]!r}.")
            found[place] = Answer("practice", call[1], variant=int(call[2]))
        elif tagged(cell, "answer"):
            found[place] = answer_in(cell.source, names)
            if found[place].kind == "code":
                found[place], setup = replace(found[place], setup=tuple(setup)), []
        elif tagged(cell, "setup") and cell.cell_type == "code":
            setup += [] if names.lacking(cell.source, setup=True) else [cell.source]
        elif cell.cell_type == "code":
            setup += [source for source in functions_in(cell.source) if not names.lacking(source)]
    return found


def workbench(answer: Answer, cell: NotebookNode, *, solutions: bool, python: bool) -> str:
    """The Markdown that stands for the cell. Without Python in the site, it can only be read."""
    values: dict[str, Any] = {"labels": [], "task": "", "working": ""}
    if answer.variant is not None:
        values = in_page.pose(answer.name, answer.variant)
        if not solutions:
            values["working"] = ""
    elif not python:
        return cells.source(cell)
    elif answer.kind == "paper":
        values["labels"] = EXERCISES[answer.name].labels
    settings = {**vars(answer), "source": cell.source}
    code = cells.source(cell)
    return render("workbench.md", **values, answer=settings, code=code, python=python)
