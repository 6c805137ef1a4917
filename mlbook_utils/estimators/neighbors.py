"""K nearest neighbors as estimators. A k-d tree finds the neighbors."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree
from sklearn.base import BaseEstimator, ClassifierMixin

from mlbook_utils.estimators.regressor import Regressor
from mlbook_utils.estimators.validation import (
    classification_data,
    query_features,
    regression_data,
)
from mlbook_utils.inputs import as_count, require_rows
from mlbook_utils.inputs.arrays import Indices, Labels, Matrix, Vector
from mlbook_utils.maths.magnitude import magnitude
from mlbook_utils.models.neighbors import vote


class _Neighbors(BaseEstimator):
    def __init__(self, n_neighbors: int = 5) -> None:
        self.n_neighbors = n_neighbors

    def kneighbors(self, X: ArrayLike) -> tuple[Matrix, Indices]:
        """The distances to each row's neighbors, and their rows in the training set."""
        queries = query_features(self, X) / self._unit
        distances, rows = self._index.query(queries, range(1, self._checked_k() + 1))
        if np.isinf(distances).any():
            raise ValueError(
                "A row of X is too far from the training data to measure. "
                "Check that both are in the same units."
            )
        return distances * self._unit, rows

    def _remember(self, X: Matrix, targets: Labels) -> Self:
        self.n_samples_fit_, self._targets = len(X), targets.copy()
        self._checked_k()
        self._unit = magnitude(X)
        # The more columns, the less a tree can skip, and the better big leaves pay.
        self._index = KDTree(X / self._unit, 8 * X.shape[1], balanced_tree=False)
        return self

    def _checked_k(self) -> int:
        k = as_count(self.n_neighbors, "n_neighbors")
        require_rows(self._targets, k, f"n_neighbors={k}")
        return k


class KNNClassifier(ClassifierMixin, _Neighbors):
    """Predict the class that is most common among the nearest training points.

    A tied vote goes to the tied class with the nearest member. (scikit-learn picks
    the label that sorts first.) Distance is Euclidean, so scale the columns first.

    >>> model = KNNClassifier(n_neighbors=3)
    >>> model.fit([[1], [2], [8], [9]], ["low", "low", "high", "high"]).predict([[3]])
    array(['low'], dtype='<U4')
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the training points and their classes."""
        points, self.classes_, codes = classification_data(self, X, y)
        return self._remember(points, codes)

    def predict(self, X: ArrayLike) -> Labels:
        """The winner of the vote for each row."""
        _, rows = self.kneighbors(X)
        return self.classes_[vote(self._targets[rows])]


class KNNRegressor(Regressor, _Neighbors):
    """Predict the average value of the nearest training points.

    >>> model = KNNRegressor(n_neighbors=2).fit([[1], [2], [9]], [10, 20, 90])
    >>> model.predict([[3]])
    array([15.])
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the training points and their values."""
        return self._remember(*regression_data(self, X, y))

    def predict(self, X: ArrayLike) -> Vector:
        """The neighbors' average for each row."""
        _, rows = self.kneighbors(X)
        return self._targets[rows].mean(axis=1)
