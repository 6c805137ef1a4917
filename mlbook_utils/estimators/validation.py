"""The edge of every estimator: `validate_data`, with errors that name the column."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from mlbook_utils.inputs import (
    as_vector,
    is_table,
    refuse_bad_labels,
    refuse_non_numbers,
)
from mlbook_utils.inputs.arrays import Indices, Labels, Matrix, Vector


def training_features(estimator: BaseEstimator, X: ArrayLike) -> Matrix:
    """Check `X` for a `fit` that has no target, and note its columns."""
    return _validate(estimator, X)


def regression_data(
    estimator: BaseEstimator, X: ArrayLike, y: ArrayLike
) -> tuple[Matrix, Vector]:
    """Check `X` and a numeric `y` for `fit`, and note the columns of `X`."""
    features, target = _training_pair(estimator, X, y)
    return features, as_vector(target, "y")


def classification_data(
    estimator: BaseEstimator, X: ArrayLike, y: ArrayLike
) -> tuple[Matrix, Labels, Indices]:
    """Check `X` and `y` for `fit`. Gives `X`, the sorted classes, and `y` as 0, 1, …"""
    features, labels = _training_pair(estimator, X, y)
    # Whole numbers and text are always classes, even where few rows share one.
    if labels.dtype.kind not in "biu" and not isinstance(labels[0], str):
        if labels.dtype == object:
            raise ValueError(
                f"Unknown label type: y holds Python objects, such as {labels[0]!r}. "
                "Make the classes text, with y.astype(str), or whole numbers."
            )
        check_classification_targets(labels)
    classes, codes = np.unique(labels, return_inverse=True)
    return features, classes, codes


def query_features(estimator: BaseEstimator, X: ArrayLike) -> Matrix:
    """Check that the estimator is fitted, and that `X` has its columns."""
    check_is_fitted(estimator)
    return _validate(estimator, X, reset=False)


def _training_pair(
    estimator: BaseEstimator, X: ArrayLike, y: ArrayLike
) -> tuple[Matrix, Labels]:
    if y is not None:
        refuse_bad_labels(y, "y")
    return _validate(estimator, X, y=y)


def _validate(estimator: BaseEstimator, X: Any, reset: bool = True, **y: Any) -> Any:
    refuse_non_numbers(X, "X")
    checked = validate_data(estimator, X, reset=reset, dtype=np.float64, **y)
    # scikit-learn compares the columns' names only where they are text.
    columns = list(X.columns) if is_table(X) else None
    if reset:
        estimator._columns = columns
    elif columns and estimator._columns and columns != estimator._columns:
        raise ValueError(
            f"X needs the fitted columns, in the same order: {estimator._columns}."
        )
    return checked
