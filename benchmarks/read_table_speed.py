"""Time and peak memory of read_table against pd.read_csv given the right arguments.

Run `uv run python benchmarks/read_table_speed.py`; it prints a Markdown table. Times are processor
time, the best of several interleaved runs. Memory is the growth of a fresh process's peak (Linux
and macOS).
"""

import argparse
import contextlib
import csv
import io
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from helpers import read_table

Reader = Callable[[], pd.DataFrame]


def houses(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "price": rng.integers(50_000, 2_000_000, rows),
            "area": rng.uniform(40, 400, rows).round(2),
            "bedrooms": rng.integers(1, 7, rows),
            "latitude": rng.uniform(47, 55, rows).round(6),
            "longitude": rng.uniform(6, 15, rows).round(6),
            "town": rng.choice(["Köln", "Bonn", "Bad Homburg", "Ulm"], rows),
            "sold": np.datetime64("2015-01-01") + rng.integers(0, 3650, rows),
        }
    )


def clean(rows: int, path: Path) -> Reader:
    """Write the table as pandas does, and return the call that reads it back."""
    houses(rows).to_csv(path, index=False)
    return partial(pd.read_csv, path, parse_dates=["sold"], date_format="ISO8601")


def numbers_only(rows: int, path: Path) -> Reader:
    houses(rows).select_dtypes("number").to_csv(path, index=False)
    return partial(pd.read_csv, path)


def all_quoted(rows: int, path: Path) -> Reader:
    houses(rows).select_dtypes("number").to_csv(path, index=False, quoting=csv.QUOTE_ALL)
    return partial(pd.read_csv, path)


def single_spaced(rows: int, path: Path) -> Reader:
    houses(rows).select_dtypes("number").to_csv(path, index=False, sep=" ")
    return partial(pd.read_csv, path, sep=" ")


def unique_ids(rows: int, path: Path) -> Reader:
    """A column of text in which no cell repeats."""
    ids = [f"H{number:07}" for number in np.random.default_rng(0).permutation(rows)]
    houses(rows).select_dtypes("number").assign(id=ids).to_csv(path, index=False)
    return partial(pd.read_csv, path)


def aligned(rows: int, path: Path) -> Reader:
    """Columns of fixed width, as np.savetxt writes them."""
    table = houses(rows).select_dtypes("number")
    np.savetxt(path, table, "%10d %8.2f %3d %11.6f %11.6f", header=" ".join(table), comments="")
    return partial(pd.read_csv, path, sep=r"\s+")


def ragged(rows: int, path: Path) -> Reader:
    """Every third row ends early, since it has no remark."""
    remarks = np.where(np.arange(rows) % 3, "checked", "")
    table = houses(rows).select_dtypes("number").assign(remark=remarks)
    path.write_text(table.to_csv(index=False, lineterminator="\n").replace(",\n", "\n"))
    return partial(pd.read_csv, path)


def messy(rows: int, path: Path) -> Reader:
    """A title, a source line, Latin-1, semicolons, decimal commas, 1.234.567 € and 31.01.2024."""
    table = houses(rows)
    table["price"] = [f"{price:,} €".replace(",", ".") for price in table["price"]]
    body = table.to_csv(index=False, sep=";", decimal=",", date_format="%d.%m.%Y")
    path.write_bytes(f"House sales\n\n{body}Source: made up\n".encode("cp1252"))
    return partial(
        pd.read_csv,
        path,
        encoding="cp1252",
        sep=";",
        decimal=",",
        skiprows=2,
        nrows=rows,
        converters={"price": euros},
        parse_dates=["sold"],
        date_format="%d.%m.%Y",
    )


def euros(cell: str) -> int:
    return int(cell.removesuffix(" €").replace(".", ""))


def quietly(path: Path) -> pd.DataFrame:
    with contextlib.redirect_stdout(io.StringIO()):
        return read_table(path)


def seconds(read: Reader) -> float:
    start = time.process_time()
    read()
    return time.process_time() - start


def added_megabytes(read: Reader) -> float:
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    read()
    growth = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    return growth * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1000, 100_000, 1_000_000])
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    kinds = (clean, numbers_only, all_quoted, single_spaced, unique_ids, aligned, ragged, messy)
    print("| File | Rows | Size | read_table | pd.read_csv | Ratio | Memory | pd.read_csv memory |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    # A child inherits its parent's peak, so children come from a server that has read nothing.
    processes = multiprocessing.get_context("forkserver")
    with tempfile.TemporaryDirectory() as folder, processes.Pool(1, maxtasksperchild=1) as pool:
        path = Path(folder) / "houses.csv"
        for write in kinds:
            for rows in options.rows:
                readers = [partial(quietly, path), write(rows, path)]
                pd.testing.assert_frame_equal(*(read() for read in readers))
                memory = [pool.apply(added_megabytes, [read]) for read in readers]
                runs = [[seconds(read) for read in readers] for _ in range(options.repeats)]
                ours, theirs = np.min(runs, axis=0)
                print(
                    f"| {write.__name__.replace('_', ' ')} | {rows:,} "
                    f"| {path.stat().st_size / 1e6:.2f} MB | {ours:.3f} s | {theirs:.3f} s "
                    f"| {ours / theirs:.1f} | {memory[0]:.0f} MB | {memory[1]:.0f} MB |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
