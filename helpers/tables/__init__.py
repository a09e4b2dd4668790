"""`read_table`: your own text file or workbook as a DataFrame. Start with reading.py."""

from helpers.tables.reading import read_table as read_table
