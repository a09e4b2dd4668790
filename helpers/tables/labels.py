"""Labels typed in several ways, which a regression would take for several categories."""

import unicodedata

import numpy as np
import pandas as pd
from numpy.typing import NDArray

MAX_LABELS = 1000  # a column with more holds names or free text, not categories


def unify_spellings(name: str, labels: pd.Series, codes: NDArray, notes: list[str]) -> pd.Series:
    """Respell "Normal", "NORMAL" and "normal." as whichever of them is commonest.

    `codes` gives, for each row, the index of its cell in `labels`.
    """
    if len(labels) > MAX_LABELS:
        return labels
    keys = labels.map(_key)
    if keys.nunique() == labels.nunique():
        return labels
    counts = np.bincount(codes[codes >= 0])[labels.index]
    by_count = labels.iloc[np.argsort(-counts, kind="stable")]
    unified = by_count.groupby(keys).transform("first").sort_index()
    changes = {
        f"{old!r} as {new!r}" for old, new in zip(labels, unified, strict=True) if old != new
    }
    notes.append(f"In {name!r}, other spellings were read alike: {', '.join(sorted(changes))}.")
    return unified


def _key(label: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", label).removesuffix(".").split())
    is_ordinary = plain in (plain.lower(), plain.upper(), plain.title(), plain.capitalize())
    # Case carries meaning in short codes and in odd mixtures, such as Aa, mW or AaBb.
    return plain.casefold() if is_ordinary and (len(plain) > 2 or plain.lower() == "no") else label
