"""The best straight line, for one feature or for many."""

import numpy as np

from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.maths.covariance import sample_covariance


def best_line(x: Vector, y: Vector) -> tuple[float, float]:
    """The slope and intercept with the least squared error."""
    slope = sample_covariance(x, y) / sample_covariance(x, x)
    intercept = float(y.mean() - slope * x.mean())
    return slope, intercept


def least_squares(X: Matrix, y: Vector) -> Vector:
    """The theta that brings X @ theta closest to y. No column of ones is added."""
    return np.linalg.lstsq(X, y, rcond=rounding_error(X))[0].astype(float)


def rounding_error(X: Matrix) -> float:
    """A column that adds less than this share to the others is only a repeat."""
    return 1e-15 * X.size**0.5
