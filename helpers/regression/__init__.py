"""`fit` and `fit_chunks`: least squares with the safety nets that `helpers.solvers` leaves out.

fitting.py     `fit` itself; start reading here
chunks.py      `fit_chunks`
inputs.py      lines up the rows of the features, the target and the weights
columns.py     decides whether a column holds numbers or categories, or refuses it
encoding.py    turns a table into the columns of the design matrix
numerics/      solves the problem, on arrays alone
refusals.py    puts into words why a problem could not be solved
model.py       the fitted model
summary.py     the model's report, as text and as HTML
"""

from helpers.regression.chunks import fit_chunks
from helpers.regression.fitting import fit
from helpers.regression.model import Model

__all__ = ["Model", "fit", "fit_chunks"]
