"""Least squares on arrays alone: no names, no pandas.

methods.py      chooses the fastest method that is accurate enough; start reading here
blocks.py       hands out the rows of [X y] a block at a time, on every core
triangle.py     reduces any number of rows to one small triangular matrix
swaps.py        replaces nearly redundant columns, so that XᵀX loses few digits
solution.py     reads the coefficients, and how far to trust them, from that triangle
refinement.py   wins back the digits that rounding lost
exact.py        sums and products that lose little or nothing to rounding
sandwich.py     estimates each row's own noise, for robust standard errors
"""
