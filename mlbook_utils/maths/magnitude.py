"""Bring numbers near 1, where their squares can neither overflow nor vanish."""

import numpy as np

from mlbook_utils.inputs.arrays import Array


def magnitude(values: Array, axis: int | None = None) -> Array:
    """A power of two near the largest entry's size. Dividing by it rounds nothing."""
    largest = np.maximum(values.max(axis=axis), -values.min(axis=axis))
    return np.ldexp(0.5, np.frexp(largest)[1])


def safe_to_square(values: Array, unit: Array) -> Array:
    """`values / unit` if the unit is extreme. Ordinary numbers are spared the copy."""
    return values if 1e-50 < unit < 1e50 else values / unit
