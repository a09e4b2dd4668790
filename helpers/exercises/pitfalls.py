"""Faults that can be seen in the text of a function, without running it."""

import ast
from collections.abc import Iterator

from helpers.exercises.results import as_numbers
from helpers.exercises.their_code import Function, called, definition, names_in, variables

# Each of these returns a new array or table, and leaves the old one as it was.
RETURN_A_COPY = frozenset(
    """astype column_stack concatenate delete dropna flatten hstack nan_to_num ravel reshape
    sort_values sqrt squeeze transpose vstack""".split()  # noqa: SIM905
)


def certain_fault(function: Function) -> str | None:
    """Point out a line that cannot be doing what was meant, whatever else is wrong."""
    for node in ast.walk(definition(function) or ast.Pass()):
        match node:
            case ast.Expr(ast.BinOp() as lost) | ast.Expr(ast.Call() as lost) if _is_lost(lost):
                return (
                    "This line works out a new value and then drops it. Keep it with =, or return "
                    f"it.\n  {ast.unparse(lost)}"
                )
            case ast.Compare(ops=[ast.Eq() | ast.NotEq()], comparators=[ast.Attribute(attr="nan")]):
                return "nan is equal to nothing, not even itself. Find gaps with np.isnan."
            case ast.Tuple(elts=[_, ast.BinOp(left=ast.Constant(0) as zero), *_]) if (
                zero.end_col_offset == zero.col_offset + len("000")
            ):
                return "A comma inside a number splits it in two. Write 1000, with no comma."
    return None


def ignored_input(function: Function) -> str | None:
    """Say so if the function takes data from the notebook, or leaves an argument unused."""
    if not (tree := definition(function)):
        return None
    read, code = variables(tree, ast.Load), function.__code__
    for name in read:
        is_local = name in code.co_varnames + code.co_cellvars or name not in names_in(code)
        if not is_local and as_numbers(function.__globals__.get(name)) is not None:
            return f"Your function takes {name} from the notebook. It is not one of the arguments."
    unused = [argument.arg for argument in tree.args.args if argument.arg not in variables(tree)]
    return f"Your function never uses its argument {unused[0]}." if unused else None


def unused_variable(function: Function) -> str | None:
    tree = definition(function) or ast.Pass()
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)]) if variables(tree).count(name) == 1:
                return f"Your function works out {name}, and then never uses it."
    return None


def broken_loop(function: Function) -> str | None:
    """Say so if only one round of a loop counts, or if every round is the same."""
    tree = definition(function) or ast.Pass()
    for node in ast.walk(tree):
        if isinstance(node, ast.For):
            if any(isinstance(line, ast.Return) for line in node.body):
                return "The return is inside the loop, so the loop stops in its first round."
            if not any(_carried_over(node)):
                return (
                    "Each round of the loop starts afresh, so only the last one counts. "
                    "What should build up from round to round?"
                )
        if isinstance(node, ast.For | ast.comprehension) and isinstance(node.target, ast.Name):
            name = node.target.id
            is_unused = variables(tree).count(name) == 1 and name != "_"
            if is_unused and "range(" not in ast.unparse(node.iter):
                return f"The loop never uses {name}, so every round works on the same data."
    return None


def _is_lost(value: ast.BinOp | ast.Call) -> bool:
    if isinstance(value, ast.BinOp):
        return True
    text = ast.unparse(value)
    is_copy = called(value) in RETURN_A_COPY or text.startswith(("np.append", "np.insert"))
    return is_copy and "inplace=" not in text and "out=" not in text


def _carried_over(loop: ast.For) -> Iterator[bool]:
    """For each line of a loop, whether it may keep or use something from an earlier round."""
    changed, fresh = set(variables(loop, ast.Store)), set(variables(loop.target))
    for line in loop.body:
        match line:
            case ast.Assign([ast.Name() | ast.Tuple() as target], value) if not variables(
                target, ast.Load
            ):
                yield bool(changed & set(variables(value)) - fresh) or ".append(" in ast.unparse(
                    line
                )
                fresh |= set(variables(target))
            case (
                ast.AugAssign(ast.Name(name))
                | ast.Assign([ast.Subscript(ast.Name(name))])
                | ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append")))
            ):
                yield name not in fresh or bool(changed & set(variables(line)) - fresh)
            case _:
                yield not ast.unparse(line).startswith("print(")
