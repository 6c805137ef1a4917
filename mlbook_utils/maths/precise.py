"""Dot products that keep their digits when the terms nearly cancel."""

import numpy as np

from mlbook_utils.inputs.arrays import Array, Matrix, Vector
from mlbook_utils.maths.magnitude import magnitude

GRID = 1.5 * 2.0**36  # Adding this and taking it away rounds to a multiple of 2**-16.


def precise_dot(weights: Vector, columns: Matrix) -> Vector:
    """`weights @ columns` with four or five more digits, for entries from -2 to 2."""
    unit = magnitude(weights)
    weights = weights / unit
    coarse_weights, coarse = _coarse(weights), _coarse(columns)
    exact = coarse_weights @ coarse  # Few enough bits that nothing is rounded.
    rest = (weights - coarse_weights) @ coarse
    fine = np.subtract(columns, coarse, out=coarse)
    return (exact + (rest + weights @ fine)) * unit


def _coarse(values: Array) -> Array:
    rounded = values + GRID
    rounded -= GRID
    return rounded
