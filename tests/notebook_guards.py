"""Ways in which a notebook can be wrong and still pass nbval. Each guard yields its complaints."""

import re

from helpers._mime import VEGA

IGNORED = "nbval-ignore-output"
NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?"
QUOTE = re.compile(rf"((?<=[\s$(])[-−+]|minus\*? )?(\\\$)?({NUMBER})(%| dollars)?")
# Code in a solution, and what it prints. test_projects.py runs the one to confirm the other.
WORKED = re.compile(r"```python\n((?:(?!```).)*)```(?:\n\n```text\n(.*?)```)?", flags=re.S)


def is_project(notebook):
    """A project has milestones, where a lecture has exercises, questions and practice."""
    return any(cell.source == "## Milestones" for cell in notebook.cells)


def tags(cell):
    return cell.metadata.get("tags", [])


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def outputs(notebook):
    return [(cell, output) for cell in code_cells(notebook) for output in cell.outputs]


def text_of(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def first_line(cell):
    return cell.source.partition("\n")[0]


def figures_are_described(notebook):
    """nbval ignores pictures, so each needs a checksum that it can compare, and must exist."""
    for cell, output in outputs(notebook):
        data = output.get("data", {})
        if text_of(output).startswith(("<Figure", "<Live")) and not data.get("image/png"):
            yield f"a figure has no picture: {first_line(cell)}"
        # nbval compares a live figure's specification. Plain matplotlib is the learner's own.
        compared = VEGA in data or re.fullmatch(r"<Figure: .*[0-9a-f]{8}>", text_of(output))
        if "image/png" in data and not compared and "plt.show()" not in cell.source:
            yield f"a picture has no checksum: {first_line(cell)}"
        if "image/png" in data and not cell.metadata.get("alt"):
            yield f"a figure has no alt text: {first_line(cell)}"


def quoted_numbers_are_computed(notebook):
    """Each decimal or dollar amount in the prose is in a checked output, or is a typed input."""
    printed = [text_of(out) for cell, out in outputs(notebook) if IGNORED not in tags(cell)]
    printed = [text for text in printed if not text.startswith(("<Figure", "<Live"))]
    if is_project(notebook):
        printed += [text for cell in notebook.cells for _, text in WORKED.findall(cell.source)]
    typed = _numbers(cell.source for cell in code_cells(notebook))
    known = _numbers(printed) | typed
    # Prices are often printed in thousands. One digit alone would match by chance.
    thousands = {1000 * value for value in known if len(f"{abs(value):g}".strip("0.")) > 1}
    for cell in notebook.cells:
        # The decimals in a list of books are the numbers of sections.
        if cell.cell_type == "code" or cell.source.startswith("## Further reading"):
            continue
        prose = re.sub(r"(`+).*?\1", "", cell.source, flags=re.S)
        for sign, symbol, digits, unit in QUOTE.findall(prose):
            dollars = symbol or unit == " dollars"
            scaled = thousands if dollars else {100 * value for value in known if unit == "%"}
            if (dollars or "." in digits) and not _matches(sign, digits, known | scaled):
                yield f"no output matches {sign}{symbol}{digits}{unit}"


def _numbers(texts):
    found = re.findall(rf"-?(?:{NUMBER})", "\n".join(texts))
    return {float(number.replace(",", "")) for number in found}


def _matches(sign, digits, known):
    """To the places quoted, and to within 2% where zeros may be rounding. No sign may be either."""
    plain = digits.replace(",", "")
    zeros = 0 if "." in plain else min(len(plain) - len(plain.rstrip("0")), 3)
    slack = 0.5000001 * 10.0 ** (zeros - len(plain.partition(".")[2]))
    slack = min(slack, 0.02 * float(plain)) if zeros else slack
    signs = [1] if sign == "+" else [-1] if sign else [1, -1]
    return any(abs(side * value - float(plain)) <= slack for value in known for side in signs)


def every_cell_was_run_in_order(notebook):
    """nbval runs a cleared cell but compares nothing."""
    counts = [cell.execution_count for cell in code_cells(notebook)]
    if counts != list(range(1, len(counts) + 1)):
        yield f"execution counts are {counts}"


def nothing_is_truncated(notebook):
    for cell, output in outputs(notebook):
        is_source = "text/markdown" in output.get("data", {})
        if not is_source and re.search(r"(^|[\s\[])\.\.\.([\s,]|$)", text_of(output)):
            yield f"an output hides its middle: {first_line(cell)}"


def only_noise_is_ignored(notebook):
    """No skips, and an ignored cell says so. What the prose claims of it is tested in tests/."""
    for cell in code_cells(notebook):
        marked = [tag for tag in tags(cell) if re.match("nbval|raises|skip", tag)]
        if set(marked) - {IGNORED} or re.search("NBVAL_|PYTEST_VALIDATE", cell.source):
            yield f"a cell is skipped or marked: {first_line(cell)}"
        if IGNORED in marked and "yours will differ" not in cell.source:
            yield f"an ignored cell does not say that yours will differ: {first_line(cell)}"


def no_claim_is_false(notebook):
    """A refresh would store a printed claim that had become False, and nbval would accept it."""
    for cell, output in outputs(notebook):
        if re.search(r": False$", text_of(output), flags=re.M):
            yield f"a claim is false: {first_line(cell)}"


def nothing_goes_to_stderr(notebook):
    for cell, output in outputs(notebook):
        if output.get("name") == "stderr" or output.output_type == "error":
            yield f"a cell writes to stderr or raises: {first_line(cell)}"


GUARDS = [
    figures_are_described,
    quoted_numbers_are_computed,
    every_cell_was_run_in_order,
    nothing_is_truncated,
    only_noise_is_ignored,
    no_claim_is_false,
    nothing_goes_to_stderr,
]
