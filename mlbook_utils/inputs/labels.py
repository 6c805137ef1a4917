"""Checks on labels and classes."""

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.inputs.arrays import Labels
from mlbook_utils.inputs.shapes import (
    as_flat,
    as_nonempty,
    as_rectangle,
    refuse_missing,
    require_same_length,
)


def as_labels(values: ArrayLike, name: str) -> Labels:
    """A flat array of labels, all numbers or all text, with none missing."""
    labels = as_flat(as_nonempty(values, name), name)
    refuse_bad_labels(values, name)
    return labels


def as_classes(values: ArrayLike, name: str) -> Labels:
    """Labels that are classes, not scores."""
    labels = as_labels(values, name)
    if (
        labels.dtype.kind == "f"
        and (np.isinf(labels) | (labels != labels.round())).any()
    ):
        raise ValueError(
            f"{name} must hold classes, but it holds numbers that aren't whole. "
            "Turn scores into classes with a threshold, such as scores >= 0.5."
        )
    return labels


def as_label_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Labels, Labels]:
    """True and predicted classes that pair up, and are named the same way."""
    truth, predicted = as_classes(y_true, "y_true"), as_classes(y_pred, "y_pred")
    require_same_length(truth, predicted, ("y_true", "y_pred"))
    if isinstance(truth[0], str) != isinstance(predicted[0], str):
        raise ValueError(
            "One of y_true and y_pred holds text and the other numbers, so they can "
            "never match. Name the classes the same way in both."
        )
    return truth, predicted


def refuse_bad_labels(values: ArrayLike, name: str) -> None:
    """Refuse labels that are missing, or that mix text with numbers."""
    labels = as_rectangle(values, name)
    if labels.dtype.kind == "U" and not isinstance(values, np.ndarray):
        labels = np.asarray(values, dtype=object)  # Or a NaN would be the word "nan".
    refuse_missing(labels, name)
    if labels.dtype.kind == "O":
        is_text = {issubclass(t, str) for t in set(map(type, labels.flat))}
        if len(is_text) > 1:
            raise ValueError(f"{name} mixes text and numbers. Use one or the other.")
