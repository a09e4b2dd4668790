"""Say what an exception means, and where in the learner's code it was raised."""

import inspect
import linecache
import re
import traceback
from types import FrameType

import numpy as np

from helpers._words import joined
from helpers.exercises.answer_key import Case
from helpers.exercises.results import as_numbers, has_gap
from helpers.exercises.their_code import Function, underlined

# A pattern in an error's message, and what it means. \1 and \2 stand for what was in brackets.
MEANINGS = {
    r"matmul: .*size (\d+) is different from (\d+)": (
        r"The inner sizes of a product with @ differ (\2 and \1). "
        "Check the order, the transposes and the ones column."
    ),
    r"shapes (\(.*?\)) and (\(.*?\)) not aligned": r"Shapes \1 and \2 have different inner sizes.",
    r"matmul: .*does not have enough dimensions|for @: '(float|numpy)": (
        "One side of an @ is not an array. A single number needs *, and a method its brackets."
    ),
    r"broadcast together with shapes (\(\d+,\)) (\(\d+,\))": (
        r"Vectors of shapes \1 and \2 cannot be combined entry by entry. "
        "Which has the wrong length?"
    ),
    r"broadcast together with shapes (\S+) (\S+)": (
        r"Shapes \1 and \2 cannot be combined entry by entry. "
        "Is there a * where an @ belongs, a missing [:, None], or an array of the wrong size?"
    ),
    r"broadcast input array from shape (\S+) into shape (\S+)": (
        r"An array of shape \1 is being stored in a place of shape \2."
    ),
    r"broadcast together with shape ": "Without an axis, np.repeat flattens a matrix first.",
    r"non-broadcastable output operand with shape (\S+) .* shape (\S+)": (
        r"An array of shape \1 cannot take in one of shape \2. Does it start at the right size?"
    ),
    r"boolean index did not match.* axis is (\d+) but .* is (\d+)": (
        r"\2 Trues and Falses are used to select among \1 things. There must be one for each."
    ),
    r"cannot assign (\d+) input values to the (\d+) output": (
        r"\1 numbers are being stored in \2 places. Do both sides select the same rows?"
    ),
    r"cannot reshape array of size (\d+) into shape (.*)": r"\1 numbers cannot fill the shape \2.",
    r"x and y to have same length|Incompatible dimensions": (
        "A fit needs one target for each row. Were the same rows selected from both?"
    ),
    r"must be square|must be at least two-dim": (
        "Only a square matrix, such as XᵀX, can be inverted, solved or given a determinant."
    ),
    r"Array must be two-dimensional": "A matrix is needed there, even if it has only one column.",
    r"expected 1D vector for x": "np.polyfit takes one feature, as a vector, and adds the ones.",
    r"not positive definite": "Cholesky's method needs a matrix such as XᵀX.",
    r"solve1?: Input operand|shapes of a .* are incompatible": (
        "The right side must have as many rows as the matrix."
    ),
    r"Singular matrix": "The matrix has dependent columns.",
    r"SVD did not converge": "The matrix holds NaN or infinity: a gap, or a division by 0.",
    r"bitwise_(and|or)|for [&|]:": (
        "& and | are worked out before < and ==, so put brackets round each comparison."
    ),
    r"ufunc 'isnan'": "np.isnan is for numbers. Names are compared with == and !=.",
    r"ufunc 'invert'|for unary ~": "~ is for True and False, and it was given numbers.",
    r"bitwise_xor|for \^": "In Python a power is written **, not ^.",
    r"truth value of an? (array|Series)": (
        "A whole array cannot be one True or False, as if, and, or, not and a < x < b all need. "
        "Use .all() or .any(), or join comparisons with &, | and ~."
    ),
    r"object is not callable": (
        "Round brackets follow something that is not a function. "
        "Index with [ ], write .T and .shape bare, multiply with *, and call no variable sum."
    ),
    r"must match exactly|same number of dimensions": (
        "The arrays being joined do not fit. np.column_stack sets vectors and matrices side by "
        "side, if all have the same number of rows."
    ),
    r"stack\(\) takes 1 positional|arrays to stack must be": (
        "Arrays to be joined go in one list, [a, b]."
    ),
    r"need at least one array": "The list of arrays to be joined is empty. Look at its range.",
    r"only integer|be interpreted as an integer|indices must be|used as indices": (
        "A size or a position must be a whole number. It cannot be a float, a name or a table."
    ),
    r"inhomogeneous shape": "Things of different shapes cannot be packed into one array.",
    r"array element with a sequence": "That puts a whole array where one number belongs.",
    r"Cannot cast ufunc": "An array of whole numbers cannot take in fractions. Start from floats.",
    r"doesn't define __round__": "round is for one number. There is no need to round at all.",
    r"values to unpack \(expected (\d+)": (
        r"The \1 names on the left do not match the number of things on the right."
    ),
    r"cannot unpack non-iterable": "There are several names for one thing.",
    r"local variable '(\w+)'": (
        r"\1 is used before it has a value. Set it before the loop, or before the if."
    ),
    r"'NoneType'|NoneType object": (
        "Something there is None. That is what .append, .sort and inplace=True give back, "
        "and so does a function with no return."
    ),
    r"'(DataFrame|Series)' object has no attribute '(\w+)'": r"A pandas \1 has no .\2.",
    r"'set' object": "A set has no order and no positions. np.unique gives the levels in order.",
    r"'(tuple|generator)' object has no|for [^:]*: .*'(tuple|generator)'": (
        "Several things are used as if they were one. Pick one, or make an array of them."
    ),
    r"unexpected keyword argument '(\w+)'|takes no keyword": "That function has no such option.",
    r"takes .* positional arguments? but": "That function was given too many arguments.",
    r"division by zero": "Something that is divided by has come out as 0.",
    r"zero-size array|empty sequence": "Nothing is left in that array. Look at the selection.",
    r"'numpy' has no attribute '(inv|solve|norm|det|lstsq|qr|svd|cond|matrix_rank|cholesky)'": (
        r"It is called np.linalg.\1."
    ),
    r"'numpy[.\w]*' has no attribute '(\w+)'": r"NumPy has no \1 there. Check the lesson's name.",
    r"Cannot interpret .* as a data type": "A shape goes in brackets of its own: np.ones((n, 1)).",
    r"index (\S+) is out of bounds.* size (\d+)": (
        r"There is no position \1 among \2 entries. Counting starts at 0, and sizes vary."
    ),
    r"too many indices|tuple index out of range|axis \d+ is out of bounds": (
        "That asks for an axis that the array does not have. A vector has only one."
    ),
    r"name '(\w+)' is not defined": (
        r"Nothing is called \1 here. Is it an argument, or worked out above? Is an np. missing?"
    ),
    r"'(?:builtin_function_or_)?method'": "A method needs its brackets, as in x.mean().",
    r"for [^:]*: .*'list'|'list' object has no|multiply sequence": (
        "A list is not an array. np.array turns it into one."
    ),
    r"only (0-dimensional|length-1) arrays": (
        "One number is needed there, and it was given an array. NumPy's functions take arrays."
    ),
    r"missing or infinite value in row": "The solver was given a NaN or an infinity.",
    r"X has shape \(\d+,\)": (
        "The solver was given a vector, where it needs a matrix with a row for each target. "
        "Is the ones column missing, or has the matrix been flattened?"
    ),
    r"X has (\d+) rows, so y needs shape .*, not (\(.*\))": (
        r"The solver was given \1 rows, and a target of shape \2. It needs one number for each row."
    ),
    r"X has shape \(0,": "No rows are left. Does your selection mark the ones to keep?",
    r"'numpy.ndarray' object has no attribute '(\w+)'": (
        r"An array has no .\1. Look for a function instead, such as len, np.sqrt or np.linalg.inv."
    ),
    r"'(int|float|numpy.\w+)' object is not iterable": (
        "A single number is used as if it were many. To count up to it, use range."
    ),
    r"has no len|of unsized|scalar variable|'(int|float|numpy.float64)' object (is not s|has no)": (
        "A single number is used as if it were an array."
    ),
    r"(\w+)\(\) missing \d+ required": r"\1 needs more arguments than it was given.",
    r"list (assignment )?index out of range": (
        "The list has no such position yet. Append to it, or start from np.zeros."
    ),
    r"boolean negative": "True and False are exchanged by ~, not by a minus sign.",
    r"'(QR|SVD)Result'": r"The \1 comes in several parts. Unpack them, or pick one.",
    r"convert string to float|dtype\('<U": "Names cannot be fitted. Turn each level into a dummy.",
    r"'ellipsis'": "Some dots are still to be replaced.",
}


def explain(error: Exception, answer: Function, case: Case) -> str:
    """Describe what the learner's function raised when it was given `case`."""
    matches = ((re.search(pattern, str(error)), text) for pattern, text in MEANINGS.items())
    meaning = next((match.expand(text) for match, text in matches if match), None)
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    places = traceback.extract_tb(error.__traceback__)
    theirs = [
        (frame, place)
        for frame, place in zip(frames, places, strict=True)
        if inspect.isfunction(answer) and frame.f_globals is answer.__globals__
    ]
    if inspect.isfunction(answer) and not theirs and isinstance(error, TypeError):
        meaning = "It must take the same arguments as the function that you were given."
    elif "Singular matrix" in str(error):
        meaning = f"{meaning} {_why_singular(frames)}"
    elif "infinite value" in str(error) and any(map(has_gap, case)):
        meaning = "A row with a gap has been kept. np.isnan finds gaps."
    raised = f"Your function raised {type(error).__name__}"
    heading = f"{raised}. {meaning}" if meaning else f"{raised}: {error}"
    if not theirs:
        return heading
    return (
        f"{heading}\n{_where(*theirs[-1], with_shapes=isinstance(error, ValueError | IndexError))}"
    )


def _where(frame: FrameType, place: traceback.FrameSummary, *, with_shapes: bool) -> str:
    """The line, with the step that failed underlined, and the shapes of the arrays in that step."""
    label = f"line {place.lineno}: "
    line = linecache.getline(place.filename, place.lineno or 0).rstrip()
    if not line or place.colno is None or place.end_lineno != place.lineno:
        return f"  {label}{line.strip()}"
    piece = line.encode()[place.colno : place.end_colno]
    start = place.colno + len(label) - (len(line) - len(line.lstrip()))
    marked = underlined(label + line.lstrip(), start, start + len(piece))
    values = {name: frame.f_locals.get(name) for name in re.findall(r"\w+", piece.decode())}
    shapes = [f"{n} has shape {v.shape}" for n, v in values.items() if isinstance(v, np.ndarray)]
    return f"{marked}\nHere {joined(shapes)}." if shapes and with_shapes else marked


def _why_singular(frames: list[FrameType]) -> str:
    """Look at the matrix itself, which np.linalg.solve and np.linalg.inv both call `a`."""
    matrices = (as_numbers(frame.f_locals.get("a")) for frame in reversed(frames))
    A = next((A for A in matrices if A is not None and A.ndim == 2), np.eye(1))
    if not A.any(axis=0).all():
        return "One of them is all zeros. Is a column made that has nothing in it?"
    if len(np.unique(A, axis=1).T) < len(A.T):
        return "Two of them are the same. Is the ones column there twice, or another column?"
    return (
        "The usual causes are XXᵀ for XᵀX, too few rows, and ones beside a dummy for every level."
    )
