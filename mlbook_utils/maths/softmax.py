"""From scores to probabilities, and how to judge those probabilities."""

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.inputs import (
    as_column_numbers,
    as_logits,
    as_positive,
    as_probabilities,
    require_same_length,
)
from mlbook_utils.inputs.arrays import Array, Indices, Matrix


def to_probabilities(logits: Array, temperature: float = 1) -> Array:
    """Raise e to each logit, then divide by the total."""
    # A shift changes no probability, and this one keeps exp from overflowing.
    shifted = logits - logits.max(axis=-1, keepdims=True)
    weights = np.exp(shifted / temperature)
    return weights / weights.sum(axis=-1, keepdims=True)


def average_surprise(probabilities: Matrix, labels: Indices) -> float:
    """The mean of -ln p, where p is the probability given to the true class."""
    p = probabilities[np.arange(len(labels)), labels]
    return float(np.mean(-np.log(p)))


def softmax(logits: ArrayLike, temperature: float = 1) -> Array:
    """Turn logits into probabilities that add up to 1, along the last axis.

    A temperature below 1 sharpens the result, and one above 1 flattens it. A logit
    of minus infinity rules its class out.

    >>> softmax([2, 1, 0.1]).round(3)
    array([0.659, 0.242, 0.099])
    """
    scores = as_logits(logits, "logits")
    temperature = as_positive(temperature, "temperature")
    with np.errstate(over="ignore", under="ignore"):  # Both end as a probability of 0.
        return to_probabilities(scores, temperature)


def cross_entropy(probabilities: ArrayLike, labels: ArrayLike) -> float:
    """The average of -ln(probability of the true class), also called log loss.

    `probabilities` has a row for each example, and `labels` gives each true class as
    a column number. One flat row with one label works too. The loss is infinite if a
    true class was given no chance at all.

    >>> round(cross_entropy([[0.5, 0.5], [0.9, 0.1]], [1, 0]), 3)
    0.399
    """
    table = as_probabilities(probabilities, "probabilities")
    classes = as_column_numbers(labels, "labels", table, "probabilities")
    require_same_length(table, classes, ("probabilities", "labels"))
    with np.errstate(divide="ignore"):
        return average_surprise(table, classes) + 0.0  # Turns -0.0 into 0.0.
