"""Checks on counts, logits, probabilities and Markov chains."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.inputs.arrays import Array, Indices, Matrix, Vector
from mlbook_utils.inputs.numbers import as_array, as_floats, as_matrix, as_vector
from mlbook_utils.inputs.shapes import is_table, require_same_length


def as_counts(array: Array, name: str) -> Array:
    """Counts or shares: none negative, and not all zero."""
    if array.min() < 0:
        raise ValueError(f"{name} can't be negative, but one is {array.min():g}.")
    if array.max() == 0:
        raise ValueError(f"{name} are all zero. At least one must be above zero.")
    return array


def as_logits(values: ArrayLike, name: str) -> Array:
    """Scores along the last axis, where minus infinity rules a class out."""
    array = as_floats(values, name)
    if array.ndim == 0:
        raise ValueError(f"{name} must be a list with a score for each class.")
    if not np.isfinite(array).all():
        as_array(np.maximum(array, 0), name)
        if np.isinf(array).all(axis=-1).any():
            raise ValueError(f"{name} are all -inf. Leave at least one class possible.")
    return array


def as_probabilities(values: ArrayLike, name: str) -> Matrix:
    """A table whose every row adds up to 1. A flat list is one row."""
    table = as_counts(as_matrix(np.atleast_2d(as_array(values, name)), name), name)
    totals = table.sum(axis=1)
    worst = totals[np.abs(totals - 1).argmax()]
    if abs(worst - 1) > 1e-6:
        raise ValueError(
            f"Each row of {name} must add up to 1, but one adds up to {worst:.7g}. "
            "If these are logits, apply softmax first."
        )
    return table


def as_column_numbers(
    values: ArrayLike, name: str, table: Matrix, table_name: str
) -> Indices:
    """Numbers that each pick one of a table's columns."""
    numbers = as_vector(np.atleast_1d(as_array(values, name)), name)
    if not np.isin(numbers, np.arange(table.shape[1])).all():
        raise ValueError(
            f"{name} must be whole numbers from 0 to {table.shape[1] - 1}: "
            f"each one picks a column of {table_name}."
        )
    return numbers.astype(np.intp)


def in_state_order(values: Any, transitions: Any) -> ArrayLike:
    """Rows that are labeled with a chain's states, put in the chain's order."""
    if not (hasattr(values, "loc") and is_table(transitions)):
        return values
    states = transitions.index
    are_named = states.is_unique and type(states).__name__ != "RangeIndex"
    if are_named and set(values.index) == set(states):
        return values.loc[states.tolist()]
    return values


def as_shares(values: ArrayLike, name: str) -> Matrix:
    """Probabilities whose rows are made to add up to 1, so rounding can't compound."""
    table = as_probabilities(values, name)
    return table / table.sum(axis=1, keepdims=True)


def as_transitions(transitions: Any) -> Matrix:
    """A square table of probabilities."""
    if is_table(transitions):  # Its columns must follow its rows.
        transitions = np.transpose(in_state_order(transitions.T, transitions))
    moves = as_shares(transitions, "transitions")
    if moves.shape[0] != moves.shape[1]:
        raise ValueError(
            "transitions needs a row and a column for each state, but its shape is "
            f"{moves.shape}."
        )
    return moves


def as_chain(start: ArrayLike, transitions: ArrayLike) -> tuple[Vector, Matrix]:
    """A chain's starting chances and its transitions, over the same states."""
    start = in_state_order(start, transitions)
    today = as_shares(as_vector(start, "start"), "start")[0]
    moves = as_transitions(transitions)
    require_same_length(today, moves, ("start", "transitions"))
    return today, moves
