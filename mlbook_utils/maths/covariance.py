"""Whether two quantities move together."""

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.inputs import as_pair, require_rows, require_variation
from mlbook_utils.inputs.arrays import Vector
from mlbook_utils.maths.magnitude import magnitude


def sample_covariance(x: Vector, y: Vector) -> float:
    """Multiply each point's deviations from the means, add up, divide by n - 1."""
    products = (x - x.mean()) * (y - y.mean())
    return float(products.sum() / (len(x) - 1))


def sample_correlation(x: Vector, y: Vector) -> float:
    """The covariance, divided by both standard deviations."""
    spread_x = np.sqrt(sample_covariance(x, x))
    spread_y = np.sqrt(sample_covariance(y, y))
    return float(sample_covariance(x, y) / (spread_x * spread_y))


def covariance(x: ArrayLike, y: ArrayLike) -> float:
    """The sample covariance, which divides by n - 1.

    >>> covariance([1, 2, 3, 4, 5], [1, 3, 2, 4, 5])
    2.25
    """
    xs, ys = as_pair(x, y)
    require_rows(xs, 2, "A covariance")
    # A shift changes nothing, and this one makes a constant exactly zero.
    return sample_covariance(xs - xs[0], ys - ys[0])


def correlation(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's correlation, from -1 to 1. A constant has none, and is refused.

    >>> round(correlation([1, 2, 3, 4, 5], [1, 3, 2, 4, 5]), 3)
    0.9
    """
    xs, ys = as_pair(x, y)
    r = sample_correlation(_near_zero(xs, "x"), _near_zero(ys, "y"))
    return min(1.0, max(-1.0, r))


def _near_zero(values: Vector, name: str) -> Vector:
    require_variation(values, name, "the correlation")
    scaled = values / magnitude(values)
    return scaled - scaled[0]
