"""Names for the kinds of array that the algorithms pass around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]  # numbers, in any shape
Vector: TypeAlias = NDArray[np.float64]  # a flat list of numbers
Matrix: TypeAlias = NDArray[np.float64]  # a row for each example
Labels: TypeAlias = NDArray[Any]  # classes or clusters, as numbers or as text
Indices: TypeAlias = NDArray[np.intp]  # positions in another array
