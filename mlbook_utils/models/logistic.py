"""Logistic regression: a weighted sum, squeezed into a probability."""

from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin

from mlbook_utils.estimators.validation import classification_data, query_features
from mlbook_utils.inputs import as_array, as_count, as_pair, as_positive
from mlbook_utils.inputs.arrays import Array, Labels, Matrix, Vector
from mlbook_utils.maths.scaling import measure_scale
from mlbook_utils.maths.softmax import cross_entropy, to_probabilities
from mlbook_utils.models.descent import Gradient, descend


def squash(z: Array) -> Array:
    """The sigmoid: any number in, a probability out."""
    return 1 / (1 + np.exp(-z))


def binary_gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """The gradient of the log loss. X starts with a column of ones; y is 0 or 1."""
    errors = squash(X @ theta) - y
    return X.T @ errors / len(X)


def softmax_gradient(X: Matrix, targets: Matrix, theta: Matrix) -> Matrix:
    """The same with a column of theta for each class. Each row of targets has one 1."""
    logits = np.asfortranarray(X @ theta)  # stored by column, which is quicker to sum
    errors = to_probabilities(logits) - targets
    return X.T @ errors / len(X)


def self_paced(gradient: Gradient) -> Gradient:
    """The gradient times a learning rate that is measured afresh at every step.

    Where the last step hardly changed the slope, the ground is flat and the next one
    can be long. This is Barzilai and Borwein's rule, with a cap on the step.
    """
    last: tuple[Array, Array] | None = None

    def step(position: Array) -> Array:
        nonlocal last
        slope, rate, longest = gradient(position), 1.0, 1.0
        if last:
            moved, change = position - last[0], slope - last[1]
            if (bend := np.vdot(moved, change)) > 0:
                rate = float(bend / np.vdot(change, change))
        last = position, slope
        return slope * min(rate, longest / (np.abs(slope).max() or 1))

    return step


def sigmoid(z: ArrayLike) -> Array:
    """1 / (1 + e^-z), for a number or for each entry of an array.

    >>> sigmoid([-2, 0, 2]).round(3)
    array([0.119, 0.5  , 0.881])
    """
    with np.errstate(over="ignore"):  # 1 / infinity is the right answer, 0.
        return squash(as_array(z, "z"))


def log_loss(y_true: ArrayLike, probabilities: ArrayLike) -> float:
    """The average of -ln(probability given to what happened), for labels 0 and 1.

    `probabilities` is each row's chance of a 1. For more classes use `cross_entropy`.

    >>> round(log_loss([1, 0], [0.5, 0.1]), 3)
    0.399
    """
    y, p = as_pair(y_true, probabilities, ("y_true", "probabilities"))
    if not np.isin(y, (0, 1)).all():
        raise ValueError("y_true must hold only 0 and 1, and comes first in log_loss.")
    if p.min() < 0 or p.max() > 1:
        raise ValueError("probabilities must lie from 0 to 1. Apply sigmoid to logits.")
    return cross_entropy(np.column_stack([1 - p, p]), y)


class LogisticRegression(ClassifierMixin, BaseEstimator):
    """A classifier with straight boundaries: sigmoid for two classes, else softmax.

    It standardizes the columns, then descends on the total log loss plus an L2
    penalty: the squared standardized weights, added up and divided by `2 * C`. That
    is scikit-learn's `StandardScaler` followed by its `LogisticRegression`. `coef_`
    and `intercept_` are in the data's own units. A fit whose steps are still larger
    than `tol` after `max_iter` of them is refused.

    >>> hours, passed = [[1], [2], [3], [4], [5], [6]], [0, 0, 1, 0, 1, 1]
    >>> LogisticRegression().fit(hours, passed).predict_proba([[3.5]]).round(2)
    array([[0.5, 0.5]])
    """

    def __init__(
        self, *, C: float = 1.0, tol: float = 1e-7, max_iter: int = 100_000
    ) -> None:
        self.C = C
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find `coef_` and `intercept_`."""
        features, self.classes_, codes = classification_data(self, X, y)
        k = len(self.classes_)
        if k == 1:
            raise ValueError("y has only one class. It needs two or more.")
        self._scale = measure_scale(features)
        design = np.ones((len(features), 1 + features.shape[1]), order="F")
        design[:, 1:] = self._scale.standardize(features)
        if k == 2:
            loss_gradient = partial(binary_gradient, design, codes.astype(float))
            theta = self._descend(loss_gradient, np.zeros(design.shape[1]), len(codes))
        else:
            targets = np.asfortranarray(codes[:, None] == np.arange(k))
            loss_gradient = partial(softmax_gradient, design, targets)
            theta = self._descend(
                loss_gradient, np.zeros((design.shape[1], k)), len(codes)
            )
        self._theta = theta.reshape(len(theta), -1)
        self.coef_ = self._theta[1:].T / self._scale.spread
        self.intercept_ = self._theta[0] - self.coef_ @ self._scale.mean
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Each row's logits. With two classes, one number: the second's log odds."""
        queries = query_features(self, X)
        logits = self._scale.standardize(queries) @ self._theta[1:] + self._theta[0]
        return logits[:, 0] if len(self.classes_) == 2 else logits

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """The probability of each class, for each row."""
        z = self.decision_function(X)
        if z.ndim == 1:
            return np.column_stack([sigmoid(-z), sigmoid(z)])
        return to_probabilities(np.asfortranarray(z))

    def predict(self, X: ArrayLike) -> Labels:
        """The likeliest class for each row."""
        z = self.decision_function(X)
        return self.classes_[(z > 0).astype(int) if z.ndim == 1 else z.argmax(axis=1)]

    def _descend(self, loss_gradient: Gradient, start: Array, n: int) -> Array:
        strength = 1 / (as_positive(self.C, "C") * n)
        tol, limit = as_positive(self.tol, "tol"), as_count(self.max_iter, "max_iter")
        self.n_iter_ = 0

        def gradient(theta: Array) -> Array:
            self.n_iter_ += 1
            slope = loss_gradient(theta)
            slope[1:] += strength * theta[1:]  # The intercept goes unpenalized.
            return slope

        path = descend(
            self_paced(gradient), start, 1, limit, tolerance=tol, keep_every=limit
        )
        if self.n_iter_ == limit:
            raise ValueError(
                f"The fit had not settled after {limit:,} steps. Raise max_iter, or "
                "lower C for a stronger penalty."
            )
        return path[-1]
