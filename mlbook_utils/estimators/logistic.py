"""Logistic regression as an estimator."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin

from mlbook_utils.estimators.scaling import Scale
from mlbook_utils.estimators.validation import classification_data, query_features
from mlbook_utils.inputs import as_count, as_positive
from mlbook_utils.inputs.arrays import Array, Labels, Matrix
from mlbook_utils.maths.softmax import to_probabilities
from mlbook_utils.models.logistic import sigmoid, train


class LogisticRegression(ClassifierMixin, BaseEstimator):
    """A classifier with straight boundaries: sigmoid for two classes, else softmax.

    It standardizes the columns, then descends on the total log loss plus an L2
    penalty: the squared standardized weights, added up and divided by `2 * C`. That
    is scikit-learn's `StandardScaler` followed by its `LogisticRegression`. `coef_`
    and `intercept_` are in the data's own units. A fit whose steps are still larger
    than `tol` after `max_iter` of them is refused, and `n_iter_` is the number of
    steps taken.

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
        k, scale = len(self.classes_), Scale(features)
        if k == 1:
            raise ValueError("y has only one class. It needs two or more.")
        theta, self.n_iter_ = train(
            np.insert(scale.standardize(features), 0, 1, axis=1),
            (codes if k == 2 else codes[:, None] == np.arange(k)).astype(float),
            as_positive(self.C, "C"),
            as_positive(self.tol, "tol"),
            as_count(self.max_iter, "max_iter"),
        )
        self.coef_ = np.atleast_2d(theta[1:].T) / scale.spread
        self.intercept_ = theta[0] - self.coef_ @ scale.mean
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Each row's logits. With two classes, one number: the second's log odds."""
        logits = query_features(self, X) @ np.transpose(self.coef_) + self.intercept_
        return logits.ravel() if len(self.classes_) == 2 else logits

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """The probability of each class, for each row."""
        z = self.decision_function(X)
        return sigmoid(np.column_stack([-z, z])) if z.ndim == 1 else to_probabilities(z)

    def predict(self, X: ArrayLike) -> Labels:
        """The likeliest class for each row."""
        z = self.decision_function(X)
        return self.classes_[(z > 0).astype(int) if z.ndim == 1 else z.argmax(axis=1)]
