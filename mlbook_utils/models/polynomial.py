"""Polynomial regression: linear regression on the powers of each feature."""

import numpy as np

from mlbook_utils.inputs.arrays import Matrix


def powers(X: Matrix, degree: int) -> Matrix:
    """The columns X, X², X³ and so on up to the degree, side by side."""
    columns = [X]
    for _ in range(degree - 1):
        columns.append(columns[-1] * X)
    return np.column_stack(columns)
