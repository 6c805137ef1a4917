"""K nearest neighbors: predict from the most similar examples."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin

from mlbook_utils.estimators.regressor import Regressor
from mlbook_utils.estimators.validation import (
    classification_data,
    query_features,
    regression_data,
)
from mlbook_utils.inputs import as_count, require_rows
from mlbook_utils.inputs.arrays import Indices, Labels, Matrix, Vector
from mlbook_utils.maths.batches import in_batches
from mlbook_utils.models.neighbor_index import NeighborIndex

BATCH = 100_000  # How many neighbors a prediction holds in memory at once.


def vote(labels: Labels) -> Labels:
    """The most common label in each row. A row lists its neighbors nearest first."""
    votes = np.zeros(labels.shape, dtype=int)
    for label in np.unique(labels):
        voters = labels == label
        votes += voters * voters.sum(axis=1, keepdims=True)
    # Each neighbor now holds its class's total. Of equal totals argmax takes the
    # first, so a tie goes to the class with the nearest member.
    winners = votes.argmax(axis=1)
    return labels[np.arange(len(labels)), winners]


def average(values: Matrix) -> Vector:
    """The mean of each row of neighbors' values."""
    return values.mean(axis=1)


class _Neighbors(BaseEstimator):
    def __init__(self, n_neighbors: int = 5) -> None:
        self.n_neighbors = n_neighbors

    def kneighbors(self, X: ArrayLike) -> tuple[Matrix, Indices]:
        """The distances to each row's neighbors, and their rows in the training set."""
        return self._search(query_features(self, X))

    def _remember(self, X: Matrix, targets: Labels) -> Self:
        self.n_samples_fit_ = len(X)
        self._targets = targets.copy()
        self._checked_k()
        self._index = NeighborIndex(X)
        return self

    def _checked_k(self) -> int:
        k = as_count(self.n_neighbors, "n_neighbors")
        require_rows(self._targets, k, f"n_neighbors={k}")
        return k

    def _search(self, queries: Matrix) -> tuple[Matrix, Indices]:
        return self._index.nearest(queries, self._checked_k())

    def _consult(self, X: ArrayLike, combine: Callable[[Labels], Labels]) -> Labels:
        queries = query_features(self, X)
        return in_batches(
            lambda batch: combine(self._targets[self._search(batch)[1]]),
            queries,
            BATCH // self._checked_k(),
        )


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
        winners = self._consult(X, vote)
        return self.classes_[winners]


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
        return self._consult(X, average)
