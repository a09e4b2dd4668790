"""A model's report, with few enough digits to come out the same on every processor."""

import html
import textwrap

import pandas as pd

from helpers._rounding import to_digits, to_places

HEADER = ["coefficient", "std error", "t", "p", "95% lower", "95% upper"]


class Summary:
    """A title, a table and some notes, as plain text or as HTML."""

    def __init__(self, title: str, numbers: pd.DataFrame, notes: list[str]) -> None:
        names = [name if name.isprintable() else repr(name)[1:-1] for name in numbers.index]
        self.table = pd.DataFrame([_cells(*row) for row in numbers.to_numpy()], names, HEADER)
        self.title, self.notes = title, notes

    def __repr__(self) -> str:
        notes = "\n".join(textwrap.fill(note, 88) for note in self.notes)
        return f"{self.title}\n\n{self.table.to_string()}\n\n{notes}"

    def _repr_html_(self) -> str:
        table = self.table.map(_escape).rename(_escape).to_html(escape=False, border=0)
        body = f"<p>{_escape(self.title)}</p>{table}<p>{'<br>'.join(map(_escape, self.notes))}</p>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def _cells(theta: float, error: float, t: float, p: float, *limits: float) -> list[str]:
    return [
        rounded(0 if abs(t) < 1e-7 else theta),  # so far inside its error, only rounding is left
        rounded(error, 4),
        f"{to_places(t, 2):.2f}" if abs(t) < 1000 else rounded(t, 3),
        "-" if pd.isna(p) else "<0.001" if p < 0.001 else f"{p:.3f}",
        *map(rounded, limits),
    ]


def rounded(value: float, digits: int = 6) -> str:
    return "-" if pd.isna(value) else f"{to_digits(value, digits):.9g}"


def _escape(text: str) -> str:
    # MathJax reads the page after entities are decoded, but cannot pair dollars across elements.
    return html.escape(text).replace("$", "<span>&#36;</span>")
