"""The small changes that may mend a function, each with a question that points to it."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import partial

from helpers.exercises.rerunning import Piece
from helpers.exercises.their_code import Function, called, variables

SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.MatMult: "@", ast.Pow: "**"}
SIGNS |= {ast.FloorDiv: "//", ast.BitXor: "^", ast.BitAnd: "&", ast.BitOr: "|"}
MEANT = {
    "+": "- *",
    "-": "+ / *",
    "*": "/ @ +",
    "/": "* -",
    "@": "*",
    "//": "/",
    "&": "|",
    "|": "&",
}
COMPARISONS = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
CONFUSED = [
    {"sum", "mean", "median"},
    {"min", "max", "argmin", "argmax"},
    {"mean", "min", "max", "sum"},
    {"zeros", "ones"},
    {"any", "all"},
    {"abs", "sqrt", "square"},
    {"std", "var"},
    {"log", "log2", "log10", "exp"},
    {"mean", "nanmean"},
    {"cov", "corrcoef"},
    {"hstack", "vstack", "column_stack"},
    {"array", "column_stack"},
    {"ppf", "cdf"},
    {"diag", "trace"},
    {"dot", "outer"},
]
OPTIONS = {
    **dict.fromkeys(["sum", "mean", "median", "norm", "any", "all", "std"], "axis=0 axis=1"),
    **dict.fromkeys(["delete", "insert", "repeat", "concatenate"], "axis=0 axis=1"),
    "solve_triangular": "lower=True",
    "get_dummies": "dtype=float",
    "svd": "full_matrices=False",
    "vander": "increasing=True",
}
# Powers are floats, since a whole number that a loop kept squaring would fill the memory.
MISSING = {
    "({}) ** 2.0": "a square",
    "np.sqrt({})": "a square root",
    "-({})": "a change of sign",
    "({}).sum()": "a sum",
    "({}).mean()": "a mean",
    "np.diagonal({})": "its diagonal taken",
}
MISSING_MORE_RARELY = {
    "({0}) - ({0}).mean(axis=0)": "its mean taken away",
    "np.linalg.inv({})": "an inverse",
    "np.unique({})": "its repeats removed",
    "({})[:, None]": "to be a column",
    "abs({})": "its sign dropped",
    "2 * ({})": "a factor of 2",
    "1 - ({})": "taking away from 1",
    "1 / ({})": "turning upside down",
    "({}) / len({})": "dividing by the number of rows",
    "({}) * len({})": "multiplying by the number of rows",
    "~({})": "its True and False exchanged",
    "len({})": "a len",
    "({}) + 1": "adjusting by one",
    "({}) - 1": "adjusting by one",
    "({})[1:]": "its first entry left out",
    "np.array({})": "to be an array",
    "np.c_[np.ones(len({0})), {0}]": "a ones column",
}

Change = tuple[str, str]  # the text to put in a piece's place, and what to tell the learner
Variables = Mapping[str, int | None]  # each one's number of axes, where that is known


def changes(
    pieces: list[Piece], names: Variables, *, additions: bool
) -> Iterator[tuple[Piece, Change]]:
    """Every change to every piece, the likeliest kinds first."""
    for kind in (
        _reassigned,
        _transposed,
        _surplus,
        _wrong_operator,
        _wrong_call,
        _misbracketed,
        _wrong_number,
        _wrong_variable,
    ):
        yield from _each(kind, pieces, names)
    if additions:
        plain_last = sorted(pieces, key=lambda node: isinstance(node, ast.Name | ast.Attribute))
        yield from _each(partial(_incomplete, MISSING), pieces, names)
        yield from _each(_unselected, pieces, names)
        yield from _each(partial(_unconverted, [*_conversions(pieces)]), pieces, names)
        yield from _each(partial(_incomplete, MISSING_MORE_RARELY), plain_last, names)
        yield from _each(_left_out, plain_last, names)


def _each(kind: Function, pieces: list[Piece], names: Variables) -> Iterator[tuple[Piece, Change]]:
    return ((piece, change) for piece in pieces for change in kind(piece, names))


def _reassigned(node: ast.AST, names: Variables) -> Iterator[Change]:
    match node:
        case ast.Assign([ast.Name(name)], value):
            added = f"{name} += {ast.unparse(value)}"
            yield added, "This line throws away what the variable held before."
        case ast.Assign([ast.Tuple(parts)], value):
            if sum(names.get(ast.unparse(part)) is not None for part in parts) < 2:
                return  # if only one of them is used, it is that use which is wrong
            backwards = ", ".join(map(ast.unparse, parts[::-1]))
            yield f"{backwards} = {ast.unparse(value)}", "In which order do these results come?"
        case ast.AugAssign(target, op, value):
            for other in sorted({"=", "+=", "-="} - {f"{SIGNS.get(type(op))}="}):
                text = f"{ast.unparse(target)} {other} {ast.unparse(value)}"
                yield text, "Should this line add, take away or replace?"


def _transposed(node: ast.AST, names: Variables) -> Iterator[Change]:
    if isinstance(node, ast.Attribute):
        yield ast.unparse(node.value), "Does this transpose belong here?"
    elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Tuple):
        yield (
            f"{ast.unparse(node.value)}.T[{ast.unparse(node.slice)}]",
            "Do you want a row here, or a column?",
        )
    elif names.get(text := ast.unparse(node), 0) in (2, None) or (
        isinstance(node, ast.Subscript) and isinstance(node.value, ast.Call)
    ):
        yield f"{text}.T", "Look at this matrix: do you want its rows, or its columns?"


def _wrong_operator(node: ast.AST, names: Variables) -> Iterator[Change]:
    if isinstance(node, ast.BinOp) and (sign := SIGNS.get(type(node.op))):
        left, right = ast.unparse(node.left), ast.unparse(node.right)
        advice = f"Is {sign} the operation that you want here?"
        for other in MEANT.get(sign, "").split():
            yield f"({left}) {other} ({right})", advice
        if sign == "^" or (sign == "*" and (right.isdigit() or names.get(right) == 0)):
            yield f"({left}) ** float({right})", advice
        if sign in ("-", "/", "@") or (sign == "**" and names.get(right)):
            yield (
                f"({right}) {sign} ({left})",
                f"Look at the order of the two sides of this {sign}.",
            )
    elif isinstance(node, ast.Compare) and (sign := COMPARISONS.get(type(node.ops[0]))):
        left, right = ast.unparse(node.left), ast.unparse(node.comparators[0])
        if sign == "==":
            yield (
                f"np.isclose({left}, {right}, atol=1e-6)",
                "Rounding leaves computed numbers nearly equal, and == allows nothing for that.",
            )
        for other in (other for other in COMPARISONS.values() if other != sign):
            yield f"({left}) {other} ({right})", f"Is {sign} the comparison that you want here?"


def _wrong_call(node: ast.AST, names: Variables) -> Iterator[Change]:
    if isinstance(node, ast.Call):
        text, name = ast.unparse(node.func), called(node)
        brackets = ast.unparse(node)[len(text) :]
        for other in sorted(set().union(*(group - {name} for group in CONFUSED if name in group))):
            function = text.removesuffix(name) or "np."
            yield function + other + brackets, f"Is {name} the function that you want here?"
        for option in node.keywords:
            others = [keyword for keyword in node.keywords if keyword is not option]
            without = ast.unparse(ast.Call(node.func, node.args, others))
            yield without, f"Does {ast.unparse(option)} belong here?"
        for setting in OPTIONS.get(name, "").split():
            if setting.split("=")[0] not in {option.arg for option in node.keywords}:
                given = ", ".join([*map(ast.unparse, [*node.args, *node.keywords]), setting])
                yield f"{text}({given})", f"Does {name} need to be given {setting.split('=')[0]}?"
        if len(node.args) >= 2:
            order = [*node.args[1::-1], *node.args[2:], *node.keywords]
            swapped = ", ".join(map(ast.unparse, order))
            yield f"{text}({swapped})", "Look at the order of these two arguments."


def _wrong_number(node: ast.AST, names: Variables) -> Iterator[Change]:
    match node:
        case ast.Subscript(value, ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant())) if (
            not isinstance(value, ast.Attribute)
        ):
            advice = "Is this the position that you want? The first is 0, and the last is -1."
            yield from ((f"({ast.unparse(value)})[{place}]", advice) for place in (0, 1, 2, -1))
        case ast.BinOp(base, ast.Pow(), ast.Constant()):
            for power in (2.0, 0.5):
                yield f"({ast.unparse(base)}) ** {power}", "Is this the power that you want?"
        case ast.Call(ast.Name("range"), [ast.Constant(int() as rounds)]) if rounds < 100:
            yield "range(100)", "Are these enough rounds?"
        case ast.Call(ast.Name("len")) | ast.Subscript(ast.Attribute(attr="shape")):
            for name in (name for name in names if names[name] == 2):
                for axis in (0, 1):
                    yield f"{name}.shape[{axis}]", "Is this the size that you want here?"
        case ast.Constant(int() | float() as number):
            for near in (number - 1, number + 1, -number, number - 2, 1 / (number or 1)):
                yield str(near), "Look at this number."
            if 0 < number < 1:
                yield "1e-12", "Is this number small enough?"
                return
            advice = "This number is fixed, but the inputs come in different sizes."
            for name in (name for name in names if names[name] != 0):
                yield f"len({name})", advice
            for name in (name for name in names if names[name] == 2):
                yield f"{name}.shape[1]", advice


def _misbracketed(node: ast.AST, names: Variables) -> Iterator[Change]:
    advice = "Look at the brackets here: which step happens first?"
    if isinstance(node, ast.BinOp):
        a, b, op = node.left, node.right, node.op
        # A factor in front, or a power behind, may have been meant for the whole.
        text = ast.unparse(node)
        for pattern, whole in {r"(-?\d+ \* )(.+)": r"\1(\2)", r"(.+)( \*\* \d)": r"(\1)\2"}.items():
            if match := re.fullmatch(pattern, text):
                yield match.expand(whole), advice
        if isinstance(a, ast.BinOp):
            yield ast.unparse(ast.BinOp(a.left, a.op, ast.BinOp(a.right, op, b))), advice
        if isinstance(b, ast.BinOp):
            yield ast.unparse(ast.BinOp(ast.BinOp(a, op, b.left), b.op, b.right)), advice
        if isinstance(a, ast.Call) and len(a.args) == 1:
            yield ast.unparse(ast.Call(a.func, [ast.BinOp(a.args[0], op, b)], a.keywords)), advice
    elif isinstance(node, ast.Call) and node.args and isinstance(inner := node.args[0], ast.BinOp):
        shorter = ast.Call(node.func, [inner.left, *node.args[1:]], node.keywords)
        yield ast.unparse(ast.BinOp(shorter, inner.op, inner.right)), advice


def _wrong_variable(node: ast.AST, names: Variables) -> Iterator[Change]:
    """One variable for another, everywhere in a piece such as y @ y."""
    if isinstance(node, ast.stmt):
        return
    used, text = [name for name in variables(node) if name in names], ast.unparse(node)
    if names.get(text, 1) in (0, None):
        yield f"len({next(iter(names))})", f"Is {text} the number that you want here?"
    if len(set(used)) == 1 and (text == used[0] or len(used) > 1):
        name = used[0]
        advice = f"Is {name} the variable that you want here?"
        for other, axes in names.items():
            if other != name and (axes == names[name] or None in (axes, names[name])):
                yield f"(lambda {name}: {text})({other})", advice
                if axes == 2 and text == name:
                    yield f"{other}.T", advice


def _surplus(node: ast.AST, names: Variables) -> Iterator[Change]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
        yield ast.unparse(node.left), "Does this power belong here?"
    elif isinstance(node, ast.BinOp):
        for kept, dropped in [(node.left, node.right), (node.right, node.left)]:
            yield ast.unparse(kept), f"Does {ast.unparse(dropped)} belong here?"
    elif isinstance(node, ast.UnaryOp) and not isinstance(node.operand, ast.Constant):
        yield ast.unparse(node.operand), "Does the sign in front belong here?"
    elif isinstance(node, ast.Call):
        inner = node.args[0] if node.args else getattr(node.func, "value", node)
        yield ast.unparse(inner), f"Does {called(node)} belong here?"


def _incomplete(missing: dict[str, str], node: ast.AST, names: Variables) -> Iterator[Change]:
    if not isinstance(node, ast.stmt | ast.Constant):
        text = ast.unparse(node)
        for template, what in missing.items():
            yield template.format(text, next(iter(names))), f"Does this part need {what}?"


def _unselected(node: ast.AST, names: Variables) -> Iterator[Change]:
    if isinstance(node, ast.Subscript) and ast.unparse(node.value) in names:
        yield ast.unparse(node.value), "Is only a part of this wanted here, or all of it?"
    if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Tuple):
        columns = f"({ast.unparse(node.value)})[:, {ast.unparse(node.slice)}]"
        yield columns, "This selects rows. Is it columns that you want?"
    elif isinstance(node, ast.Name) and names.get(node.id) == 0:
        for other in (other for other in names if names[other] == 1):
            yield f"{other}[{node.id}]", "Do you want this position, or the entry that is there?"
    elif isinstance(node, ast.Name):
        for other in (other for other in names if other != node.id and names[other] in (0, 1)):
            yield f"{node.id}[{other}]", f"Is all of {node.id} wanted here, or only a part?"


def _conversions(pieces: list[Piece]) -> Iterator[tuple[str, str]]:
    """Each shift or scaling, as (t - 1980) / 20 gives "t" and the whole piece."""
    for node in pieces:
        start = node
        while isinstance(start, ast.BinOp) and isinstance(start.op, ast.Sub | ast.Div):
            start = start.left
        if start is not node and isinstance(start, ast.Name | ast.Subscript):
            yield ast.unparse(start), ast.unparse(node)


def _unconverted(done: list[tuple[str, str]], node: ast.AST, names: Variables) -> Iterator[Change]:
    if isinstance(node, ast.Name) and names.get(node.id) == 1:
        for start, text in done:
            if start != node.id:
                advice = f"Elsewhere you use {text}. Does this need the same treatment?"
                yield text.replace(start, node.id, 1), advice


def _left_out(node: ast.AST, names: Variables) -> Iterator[Change]:
    if isinstance(node, ast.BinOp | ast.Name):
        text = ast.unparse(node)
        for name, axes in names.items():
            longer = [f"({text}) {sign} {name}" for sign in "+-*/@"]
            longer += [] if name in variables(node) else [f"{name} - ({text})"]
            if axes == 2:
                longer = [f"({text}) @ {name}", f"({text}) @ {name}.T", f"{name} @ ({text})"]
                longer.append(f"{name}.T @ ({text})")
            yield from ((change, f"This part also needs {name}.") for change in longer)
