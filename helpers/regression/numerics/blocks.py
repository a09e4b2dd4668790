"""The matrix [X y], handed out a block at a time so that it is never copied whole."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from operator import iadd
from threading import RLock
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from helpers._arrays import Matrix, Vector

BLOCK_ENTRIES = 2**16  # enough to repay Python's work, and few enough to stay in the cache
ENTRIES_PER_THREAD = 500_000  # fewer would not repay waking it, or the room that its blocks take
RUN = 512  # rounding builds up along a dot product, so we take long ones in runs of these rows

_one_at_a_time = RLock()  # the number of BLAS threads is a setting of the whole process
_blas = cache(lambda: ThreadpoolController().select(user_api="blas"))
_threads = cache(lambda process: ThreadPoolExecutor())  # kept, but a forked process needs its own


@dataclass(frozen=True)
class Rows:
    """A matrix kept as the arrays it arrived in, which stand side by side."""

    parts: list[NDArray]  # each of shape (n, some columns), holding numbers of any type
    intercept: bool  # whether the first column is the ones column
    weights: Vector | None = None
    cores: int = 1
    longest: int = 2**16  # the most rows in a block

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.parts[0]), sum(part.shape[1] for part in self.parts)

    @property
    def columns(self) -> list[NDArray]:
        return [column for part in self.parts for column in part.T]

    @cached_property
    def sample(self) -> Matrix:
        """Some evenly spaced rows. A heavy row is chosen more often."""
        n, width = self.shape
        size = 255 + 2 * width
        chosen: slice | NDArray = slice(None, None, max(n // size, 1))
        if self.weights is not None:
            running = np.cumsum(self.weights / self.weights.max())
            chosen = running.searchsorted(np.linspace(0, running[-1], size + 2)[1:-1])
        return np.concatenate([part[chosen] for part in self.parts], axis=1, dtype=float)

    @cached_property
    def centre(self) -> Vector:
        """A typical value of each column, whose subtraction the intercept will make up for."""
        if not self.intercept:
            return np.zeros(self.shape[1])
        return np.append(0, np.sort(self.sample, axis=0)[len(self.sample) // 2, 1:])

    def total(self, work: Callable, by: Vector, operation: Callable = np.subtract) -> Any:
        """The sum of `work(place, block)` over all the blocks, with a share on each core."""

        @np.errstate(all="ignore")  # a missing value spoils the total, and is noticed there
        def add_up(share: range) -> Any:
            return reduce(iadd, (work(*pair) for pair in self.blocks(share, by, operation)))

        n, width = self.shape
        k = max(min(self.cores, n * width // ENTRIES_PER_THREAD), 1)
        first, *rest = (range(n * i // k, n * (i + 1) // k) for i in range(k))
        others = _threads(os.getpid()).map(add_up, rest)  # these start at once
        return reduce(iadd, others, add_up(first))

    def blocks(self, share: range, by: Vector, operation: Callable = np.subtract) -> Iterator:
        """Each block's place, and its rows minus (or times) `by`. The next block overwrites it."""
        size = min(max(BLOCK_ENTRIES // len(by) // RUN * RUN, 2048), self.longest, len(share))
        # Copying is quickest along the direction in which the numbers lie in memory.
        by_row = any(part.shape[1] >= 16 and part.flags.c_contiguous for part in self.parts)
        buffer = np.empty((size, len(by)), order="C" if by_row else "F")
        for start in share[::size]:
            block = buffer[: share.stop - start]
            place = slice(start, start + len(block))
            np.concatenate([part[place] for part in self.parts], axis=1, out=block)
            yield place, operation(block, by, out=block)

    def weighted(self, place: slice, block: Matrix) -> Matrix:
        """The block, with each row multiplied by the square root of its weight (lesson 12)."""
        if self.weights is not None:
            block *= np.sqrt(self.weights[place, None])
        return block

    @contextmanager
    def on_every_core(self) -> Iterator["Rows"]:
        """The same rows, with the cores of BLAS, the library behind `@`, to share among them.

        On a narrow matrix its own threads mostly wait for each other, which is ten times slower
        than one thread when the machine is busy.
        """
        n, width = self.shape
        if n * width <= 5000 or width >= 500:  # it starts no threads, or has enough for them to do
            yield self
            return
        with _one_at_a_time:
            cores = min((library.num_threads for library in _blas().lib_controllers), default=1)
            with _blas().limit(limits=1):
                yield replace(self, cores=cores)
