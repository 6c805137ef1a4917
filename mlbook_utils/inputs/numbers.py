"""Checks on arrays of numbers."""

from datetime import date, timedelta
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlbook_utils.inputs.arrays import Array, Matrix, Vector
from mlbook_utils.inputs.shapes import (
    as_flat,
    as_nonempty,
    as_rectangle,
    is_table,
    refuse_missing,
    require_same_length,
)


def as_floats(values: ArrayLike, name: str) -> Array:
    """A non-empty float array of any shape, which may still hold NaN or infinity."""
    array = as_nonempty(values, name)
    if array.dtype.kind not in "biuf":
        refuse_non_numbers(array, name)
    if array.dtype.kind == "c":
        raise ValueError(f"{name} holds complex numbers. Use real numbers.")
    try:
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be a list or array of numbers.") from error


def as_array(values: ArrayLike, name: str) -> Array:
    """A non-empty array of finite floats, of any shape."""
    array = as_floats(values, name)
    if not np.isfinite(array).all():
        refuse_missing(array, name)
        raise ValueError(f"{name} contains infinity. Remove or replace those entries.")
    return array


def as_vector(values: ArrayLike, name: str) -> Vector:
    """A flat array of finite floats. A single column or row counts as flat."""
    return as_flat(as_array(values, name), name)


def as_matrix(values: ArrayLike, name: str) -> Matrix:
    """A table of finite floats, with a row for each example."""
    array = as_array(values, name)
    if array.ndim != 2:
        raise ValueError(
            f"{name} must be a table with a row for each example, but its shape is "
            f"{array.shape}. For a single feature, use np.reshape({name}, (-1, 1))."
        )
    return array


def as_pair(
    first: ArrayLike, second: ArrayLike, names: tuple[str, str] = ("x", "y")
) -> tuple[Vector, Vector]:
    """Two flat arrays of finite floats, of the same length."""
    a, b = as_vector(first, names[0]), as_vector(second, names[1])
    require_same_length(a, b, names)
    return a, b


def as_table_and_target(X: ArrayLike, y: ArrayLike) -> tuple[Matrix, Vector]:
    """A table of features, and one number for each of its rows."""
    features, target = as_matrix(X, "X"), as_vector(y, "y")
    require_same_length(features, target, ("X", "y"))
    return features, target


def as_direction(values: ArrayLike, name: str) -> Vector:
    """A vector that points somewhere, rescaled if its squares would not fit a float."""
    vector = as_flat(as_floats(values, name), name)
    with np.errstate(all="ignore"):
        if 1e-100 < vector @ vector < 1e100:  # One pass rules out every fault below.
            return vector
    if not as_array(vector, name).any():
        raise ValueError(
            f"{name} is a zero vector, which has no direction and so no angle to "
            "another. It needs at least one entry that is not zero."
        )
    return vector / np.abs(vector).max()


def is_constant(values: Array) -> NDArray[np.bool]:
    """Whether each column's entries are all the same, but for rounding."""
    low, high = values.min(axis=0), values.max(axis=0)
    last_digit = np.spacing(np.maximum(-low, high))
    # Rounding adds up over a calculation, but whole numbers that differ do so for real.
    noise = np.maximum(last_digit, np.minimum(64 * last_digit, 0.25))
    return high / 2 - low / 2 <= noise


def require_variation(values: Vector, name: str, quantity: str) -> None:
    """Refuse a constant, whose spread of zero `quantity` would have to divide by."""
    if is_constant(values):
        raise ValueError(
            f"Every value of {name} is the same, so {quantity} is undefined. "
            f"It needs at least two different values of {name}."
        )


def require_below(values: Array, name: str, limit: float) -> None:
    """Refuse numbers too large for the arithmetic that follows."""
    if np.abs(values).max() >= limit:
        raise ValueError(
            f"{name} has values of {limit:g} or more in size, which would overflow. "
            "Express it in larger units."
        )


def refuse_non_numbers(values: Any, name: str) -> None:
    """Refuse dates, None and text, even text that looks like a number."""
    if is_table(values):
        for position, dtype in enumerate(values.dtypes):
            if dtype.kind not in "biuf":
                column = f"Column {values.columns[position]!r} of {name}"
                refuse_non_numbers(values.iloc[:, position], column)
        return
    array = as_rectangle(values, name)
    if array.dtype.kind in "biufc":
        return
    entries = array.ravel().tolist()
    types = set(map(type, entries))
    if array.dtype.kind in "mM" or any(issubclass(t, date | timedelta) for t in types):
        raise ValueError(
            f"{name} holds dates or durations. Turn them into numbers first, "
            "such as days since the first date."
        )
    if any(issubclass(t, str | bytes) for t in types):
        # One word in a list turns its numbers into text too: point at the word.
        words = (entry for entry in entries if isinstance(entry, str | bytes))
        example = max(words, key=lambda word: word[:1].isalpha())
        raise ValueError(
            f"{name} contains text, such as {example!r}, where numbers are needed. "
            "Leave the text out, or turn it into numbers first."
        )
    refuse_missing(array, name)
