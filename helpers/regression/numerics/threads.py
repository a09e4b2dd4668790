"""Sharing the rows out among the processor's cores."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import cache
from threading import RLock
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from helpers.regression.numerics.rows import BLOCK_ROWS, Rows

Result = TypeVar("Result")

FEW_ENTRIES = 5000  # BLAS starts no threads for these
MANY_COLUMNS = 500  # with these, BLAS's own threads have enough to do
ROWS_PER_THREAD = 8 * BLOCK_ROWS  # so that the threads' blocks stay small beside X

_one_at_a_time = RLock()  # the number of BLAS threads is a setting of the whole process


def for_each_share(work: Callable[[Rows], Result], rows: Rows) -> list[Result]:
    """Do the work on a share of the rows in each thread, and return the results in order."""
    with blas_on_one_thread(*rows.shape) as free_cores:
        threads = min(free_cores, rows.shape[0] // ROWS_PER_THREAD)
        if threads < 2:
            return [work(rows)]
        with ThreadPoolExecutor(threads) as pool:
            # The copied context carries np.errstate into the thread.
            jobs = [pool.submit(copy_context().run, work, share) for share in rows.split(threads)]
            return [job.result() for job in jobs]


@contextmanager
def blas_on_one_thread(n: int, width: int) -> Iterator[int]:
    """Hold BLAS, the library behind `@`, to one thread, and say how many cores that sets free.

    On a narrow matrix its threads mostly wait for each other, which is ten times slower than one
    thread when the machine is busy.
    """
    if n * width <= FEW_ENTRIES or width >= MANY_COLUMNS:
        yield 1
        return
    with _one_at_a_time:
        cores = min((library.num_threads for library in _blas().lib_controllers), default=1)
        with _blas().limit(limits=1):
            yield cores


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
