"""Run changed copies of a learner's function, and watch what each piece of it gives."""

import ast
import inspect
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy, deepcopy
from typing import Any

import numpy as np

from helpers.exercises.answer_key import Case
from helpers.exercises.their_code import Function, called, definition, underlined, variables

# Changed code is run only if it calls nothing but these, so that it can do nothing but arithmetic.
LIBRARIES = ("numpy", "scipy", "pandas", "math", "helpers.solvers")
ARITHMETIC = frozenset(
    """abs absolute all allclose any append arange argmax argmin argsort array
    asarray astype average bool cdf cholesky column_stack concatenate cond copy
    corrcoef cos count_nonzero cov cumsum default_rng delete det diag diagflat
    diagonal dict diff divide dot eigh eigvalsh einsum empty enumerate exp expm1 eye
    finfo flatten flip float float32 float64 full get_dummies hstack hypot identity
    index insert int interp inv inverse isclose isfinite isnan items keys len
    linspace list log log10 log1p log2 logical_and logical_not logical_or lstsq
    matmul matrix_rank max mean median min multiply nan_to_num nanmax nanmean nanstd
    nansum nanvar norm normal ones ones_like outer pinv polyfit polyval pow power
    ppf print prod ptp qr rand randn random range ravel repeat reshape reversed roll
    roots round set sign sin solve solve_triangular sort sort_values sorted sqrt
    square squeeze stack standard_normal std subtract sum svd tile to_numpy tolist
    trace transpose tril triu tuple unique values vander var vstack where zeros
    zeros_like zip""".split()  # noqa: SIM905
)
LONGEST_RUN = 0.02  # seconds, for the loops of one call
LOOP = re.compile(r"(?m)^( *for .+? in )(.+):$")
LAPACK = re.compile(r"\b(np\.(?:linalg\.)?(?:lstsq|polyfit|pinv|svd|cond))\(")

Piece = ast.expr | ast.stmt


class Source:
    """One function, rewritten with a statement to a line, and the pieces that might be wrong."""

    def __init__(self, tree: ast.FunctionDef) -> None:
        self.name, self.code = tree.name, ast.unparse(tree)
        self.tree = ast.parse(self.code)
        self.variables = _locals(tree)
        self.arguments = [argument.arg for argument in tree.args.args]
        # The last line comes first: a change further up is likelier to pass by coincidence.
        self.pieces: list[Any] = [
            node
            for statement in self.tree.body[0].body[::-1]  # type: ignore[attr-defined]
            for node in ast.walk(statement)
            if isinstance(node, ast.Assign | ast.AugAssign) or self._is_value(node)
        ]
        loops = (node for node in ast.walk(self.tree) if isinstance(node, ast.For))
        self.in_loops = {node for loop in loops for node in ast.walk(loop)}

    def behind(self, pieces: set[Piece]) -> set[ast.AST]:
        """What lies inside these pieces, and the lines that set the variables which they read."""
        found = {node for piece in pieces for node in ast.walk(piece) if node is not piece}
        read = {name for piece in pieces for name in variables(piece)}
        for line in self.pieces:
            if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) in read:
                found |= {*ast.walk(line)}
                read |= {*variables(line)}
        return found

    def _is_value(self, node: ast.AST) -> bool:
        match node:
            case ast.Name(name, ast.Load()):
                return name in self.variables
            case ast.Constant(number):
                return type(number) in (int, float)
            case ast.Attribute(attr="T") | ast.Subscript(ctx=ast.Load()):
                return True
        return isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call | ast.Compare | ast.ListComp)

    def replaced(self, piece: Piece, text: str) -> str:
        lines = self.code.encode().splitlines()
        line, new = lines[piece.lineno - 1], text if isinstance(piece, ast.stmt) else f"({text})"
        lines[piece.lineno - 1] = (
            line[: piece.col_offset] + new.encode() + line[piece.end_col_offset :]
        )
        return b"\n".join(lines).decode()

    def underlined(self, piece: Piece) -> str:
        operator = None
        if isinstance(piece, ast.BinOp):
            operator = range(piece.left.end_col_offset or 0, piece.right.col_offset)
        line = self.code.splitlines()[piece.lineno - 1]
        return underlined(line, piece.col_offset, piece.end_col_offset or 0, operator)

    def watched(self) -> str:
        """The code, with each piece handed to `_see` along with its place in `pieces`."""
        places = {_span(piece): k for k, piece in enumerate(self.pieces)}

        class Watcher(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> ast.AST:
                self.generic_visit(node)
                if not isinstance(node, ast.expr) or _span(node) not in places:
                    return node
                return ast.Call(ast.Name("_see"), [ast.Constant(places[_span(node)]), node], [])

        return ast.unparse(Watcher().visit(ast.parse(self.code)))


class Replica:
    """A function and the learner's helpers, defined afresh where changes cannot touch theirs."""

    def __init__(self, function: Function, trees: list[ast.FunctionDef]) -> None:
        self.sources = [Source(tree) for tree in trees]
        self.namespace = {**function.__globals__, "np": np, "_guarded": _guarded}
        self.namespace["print"] = lambda *values, **options: None
        self.namespace["_rounds"] = self._rounds
        self.changed, self.deadline = self.sources[0], 0.0
        for source in self.sources:
            self._define(source.code)

    def change(self, source: Source, code: str) -> None:
        """Put new code in the place of one function, and undo the last change."""
        if source is not self.changed:
            self._define(self.changed.code)
        self.changed = source
        self._define(code)

    def run(self, case: Case) -> Any:
        self.deadline = time.process_time() + LONGEST_RUN
        return self.namespace[self.sources[0].name](*deepcopy(case))

    def watch(self, source: Source, cases: list[Case]) -> list[list[tuple[Piece, Any]]]:
        """For each case, every piece and its value, in the order in which they are worked out."""
        runs: list[list[tuple[Piece, Any]]] = []

        def see(place: int, value: Any) -> Any:
            kept = copy(value) if isinstance(value, np.ndarray | list) else value
            runs[-1].append((source.pieces[place], kept))
            return value

        self.namespace["_see"] = see
        self.change(source, source.watched())
        for case in cases:
            runs.append([])
            with suppress(Exception):  # what came before it is still worth knowing
                self.run(case)
        return runs

    def _define(self, code: str) -> None:
        exec(LAPACK.sub(r"_guarded(\1)(", LOOP.sub(r"\1_rounds((\2)):", code)), self.namespace)

    def _rounds(self, items: Iterable[Any]) -> Iterator[Any]:
        """Go through a copy, and not for long: a change may make a loop feed on itself."""
        for item in list(items):
            if time.process_time() > self.deadline:
                raise TimeoutError
            yield item


def replicate(function: Function) -> Replica | None:
    """A replica, if the function is sure to end, and to touch nothing but its own arguments."""
    trees: dict[str, ast.FunctionDef] = {}
    if _only_calculates(function, trees, callers=set()) and next(iter(trees.values())).args.args:
        with suppress(Exception):  # an annotation may name something that is out of reach
            return Replica(function, list(trees.values()))
    return None


def is_huge_count(value: object) -> bool:
    """Whether it must stay where it is: a year in the place of a degree makes a vast matrix."""
    return isinstance(value, int) and value > 100


def _guarded(routine: Function) -> Function:
    """Raise for NaN or infinity, of which LAPACK would print a complaint, and for a vast degree."""

    def call(first: Any, *rest: Any, **options: Any) -> Any:
        if any(np.size(value) == 1 and np.abs(value) > 100 for value in rest[1:]):
            raise ValueError
        return routine(np.asarray_chkfinite(first), *rest, **options)

    return call


def _only_calculates(
    function: Function, trees: dict[str, ast.FunctionDef], callers: set[str]
) -> bool:
    """Check a function and the learner's helpers that it calls, and collect them in `trees`."""
    tree = definition(function)
    if not tree or tree.name in callers or tree.decorator_list:
        return False
    if not all(isinstance(default, ast.Constant) for default in tree.args.defaults):
        return False
    trees[tree.name] = tree
    helpers = {*_inner_functions(tree)}
    for name in sorted({*variables(tree)} - {*_locals(tree)} & {*function.__globals__}):
        value = function.__globals__[name]
        if inspect.isfunction(value) and value.__globals__ is function.__globals__:
            if not _only_calculates(value, trees, callers | {tree.name}):
                return False
            helpers.add(name)
        elif not _home(value).startswith(LIBRARIES):
            return False
    for node in ast.walk(tree):
        match node:
            case ast.While() | ast.Global() | ast.Match():
                return False
            case ast.Import() | ast.ImportFrom() if not _imports_a_library(node):
                return False
            case ast.Call() if called(node) not in ARITHMETIC | helpers:
                return False
            case ast.ListComp() | ast.GeneratorExp() if ".append(" in ast.unparse(node):
                return False
    return True


def _imports_a_library(node: ast.Import | ast.ImportFrom) -> bool:
    inside = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    return all(f"{inside}{alias.name}".startswith(LIBRARIES) for alias in node.names)


def _inner_functions(tree: ast.FunctionDef) -> Iterator[str]:
    for line in tree.body:
        if isinstance(line, ast.FunctionDef):
            yield line.name
        elif isinstance(line, ast.Assign) and isinstance(line.value, ast.Lambda):
            yield ast.unparse(line.targets[0])


def _home(value: object) -> str:
    """The name of a module, or of the one that a function comes from."""
    if inspect.ismodule(value):
        return value.__name__
    return str(getattr(value, "__module__", "")) if callable(value) else ""


def _locals(tree: ast.FunctionDef) -> list[str]:
    """The arguments, and then the other variables."""
    arguments = (node.arg for node in ast.walk(tree) if isinstance(node, ast.arg))
    return list(dict.fromkeys([*arguments, *variables(tree, ast.Store)]))


def _span(node: Piece) -> tuple[Any, ...]:
    return type(node), node.lineno, node.col_offset, node.end_col_offset
