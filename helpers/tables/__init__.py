"""`read_table`: your own CSV, TSV or xlsx file as a DataFrame. Start with reading.py."""

from helpers.tables.reading import read_table

__all__ = ["read_table"]
