"""`fit_chunks`: a fit that holds one chunk of rows at a time (lesson 18)."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from tqdm import tqdm

from helpers._words import listing
from helpers.regression.encoding import Encoding, exceeds_memory, is_identifier
from helpers.regression.inputs import Features, Schema, check_sample
from helpers.regression.model import Model
from helpers.regression.numerics.methods import triangle_in_one_look
from helpers.regression.numerics.solution import OutOfRange, solve
from helpers.regression.numerics.triangle import Triangle, by_qr, merge
from helpers.regression.refusals import failures_explained

QUIET_SECONDS = 10


def fit_chunks(pairs: Iterable[tuple], *, intercept: bool = True, progress: bool = True) -> Model:
    """Fit rows that arrive as (features, target) or (features, target, weights), reading them once.

    A progress bar appears after ten seconds, unless `progress` is False.
    """
    total = RunningTotal(intercept)
    with tqdm(pairs, unit=" chunks", delay=QUIET_SECONDS, disable=not progress) as chunks:
        for number, chunk in enumerate(chunks, start=1):
            if not isinstance(chunk, tuple | list) or len(chunk) not in (2, 3):
                raise TypeError(f"Chunk {number} is not a pair: (features, target[, weights]).")
            try:
                total.add(*check_sample(*chunk, like=total.schema if total.n_rows else None))
            except ValueError as error:
                earlier = " or an earlier one" if len(total.waiting) > 1 else ""
                raise ValueError(f"In chunk {number}{earlier}: {error}") from None
    return total.model()


class RunningTotal:
    """The triangle of the rows so far.

    A later chunk may bring a new level, even the baseline, so until the end every level keeps a
    dummy column.
    """

    def __init__(self, intercept: bool) -> None:
        self.schema = Schema([], False, {})
        self.encoding = Encoding(self.schema, intercept, baselines=False)  # the triangle's own
        self.triangle: Triangle | None = None
        self.waiting: list[tuple] = []  # chunks that are not yet in the triangle
        self.n_rows, self.weighted = 0, False

    def add(self, table: Features, y: NDArray, w: NDArray | None) -> None:
        if len(y) == 0:
            return
        if self.n_rows == 0:
            self.schema, self.weighted = table.schema, w is not None
        if self.weighted != (w is not None):
            raise ValueError("Only some of the chunks have weights. Give them to all or to none.")
        self._learn_levels(table)
        self.n_rows += len(y)
        most = max(map(len, self.schema.levels.values()), default=0)
        if is_identifier(most, self.n_rows):
            # Only later rows can clear the column. Until then these take less room than a triangle.
            if exceeds_memory(8 * most**2):
                replace(self.encoding, schema=self.schema).check_solvable(self.n_rows)
            self.waiting.append(deepcopy((table, y, w)))
            return
        self._change_encoding(replace(self.encoding, schema=self.schema))
        self.waiting.append((table, y, w))
        for table, y, w in self.waiting:
            A = self.encoding.encode(table, y, w)
            with A.on_every_core() as rows, failures_explained(self.encoding, rows, table.labels):
                # A dummy column for every level makes XᵀX singular, which QR does not mind.
                new = by_qr(rows) if self.schema.levels else triangle_in_one_look(rows)
                if not np.isfinite(new.R).all():
                    raise OutOfRange
                self.triangle = merge(self.triangle, new) if self.triangle else new
        self.waiting = []

    def model(self) -> Model:
        final = Encoding(self.schema, self.encoding.intercept)
        final.check_solvable(self.n_rows)
        with failures_explained(final):
            self._change_encoding(final)
            assert self.triangle is not None
            return Model(final, solve(self.triangle), weighted=self.weighted)

    def _learn_levels(self, table: Features) -> None:
        if changed := sorted(table.schema.levels.keys() ^ self.schema.levels.keys()):
            raise ValueError(
                f"{listing(changed)} holds numbers in one chunk and text in another. "
                "Give it the same type in every chunk."
            )
        levels = {}
        for name, found in table.schema.levels.items():
            seen = {*self.schema.levels[name], *found}
            declared = pd.Categorical(table.columns[name]).categories.tolist()
            order = declared if seen <= set(declared) else pd.Categorical([*seen]).categories
            levels[name] = [level for level in order if level in seen]
        self.schema = self.schema._replace(levels=levels)

    def _change_encoding(self, new: Encoding) -> None:
        if self.triangle and new.keys != self.encoding.keys:
            position = {key: j for j, key in enumerate(self.encoding.keys)}
            columns = [position.get(key, -1) for key in new.keys]
            self.triangle = self.triangle.with_columns([*columns, len(position)])
        self.encoding = new
