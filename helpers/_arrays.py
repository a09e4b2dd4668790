"""Names for the two kinds of array that the course uses."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]  # shape (n, p)
Vector = NDArray[np.float64]  # shape (n,) or (p,)
