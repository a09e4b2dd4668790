"""Read the text of a learner's function."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

Function = Callable[..., Any]


def definition(function: Function) -> ast.FunctionDef | None:
    if not inspect.isfunction(function):
        return None
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError):
        return None
    return tree if isinstance(tree, ast.FunctionDef) else None


def statements(function: Function) -> list[str] | None:
    """A function's body, whatever its name, docstring, imports, comments and layout."""
    if not (tree := definition(function)):
        return None
    body = tree.body[1:] if ast.get_docstring(tree) else tree.body
    return [ast.dump(line) for line in body if not isinstance(line, ast.Import | ast.ImportFrom)]


def argument_names(function: Function, how_many: int) -> list[str]:
    code = getattr(function, "__code__", None)
    if code and code.co_argcount >= how_many:
        return list(code.co_varnames[:how_many])
    return [f"argument {k + 1}" for k in range(how_many)]


def names_used(function: Function) -> set[str]:
    """The functions and attributes that it names, itself or through the learner's own helpers."""
    if not inspect.isfunction(function):
        return {getattr(function, "__name__", "")}
    # One call of a harmless function may be ruled out, so calls count too, as "norm(X, 2)".
    calls = (
        node for node in ast.walk(definition(function) or ast.Pass()) if isinstance(node, ast.Call)
    )
    names = {re.sub(r"^[\w.]*\.|\w+=", "", ast.unparse(call)) for call in calls}
    waiting = [function]
    while waiting:
        new = set(names_in(waiting.pop().__code__)) - names
        names |= new
        helpers = filter(inspect.isfunction, map(function.__globals__.get, new))
        waiting += [helper for helper in helpers if helper.__globals__ is function.__globals__]
    return names


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from names_in(inner)


def variables(node: ast.AST, use: type = ast.expr_context) -> list[str]:
    """Every mention of a name; or only those that read it (ast.Load) or set it (ast.Store)."""
    return [n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)]


def called(node: ast.Call) -> str:
    """The last word of the function's name: "inv" for np.linalg.inv(A)."""
    return getattr(node.func, "attr", None) or getattr(node.func, "id", "")


def underlined(line: str, start: int, end: int, operator: range | None = None) -> str:
    """A line, with a piece marked as Python's error messages do: ^ under its operator, if any."""
    encoded = line.encode()  # Python's positions count bytes, and a letter such as θ has two
    marks = " " * start + "".join(
        "^" if operator is None or (at in operator and encoded[at] not in b"( )") else "~"
        for at in range(start, end)
    )
    under = "".join(mark for mark, byte in zip(marks, encoded, strict=False) if byte >> 6 != 0b10)
    indent = len(line) - len(line.lstrip())
    return f"  {line[indent:].rstrip()}\n  {under[indent:]}"
