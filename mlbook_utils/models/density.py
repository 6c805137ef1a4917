"""Where the data is crowded, and which points lie far from the crowd."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator

from mlbook_utils.estimators.validation import query_features, training_features
from mlbook_utils.inputs import (
    as_array,
    as_count,
    as_matrix,
    as_positive,
    require_rows,
    require_same_columns,
)
from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.maths.batches import in_batches
from mlbook_utils.maths.magnitude import magnitude
from mlbook_utils.maths.scaling import measure_scale
from mlbook_utils.models.neighbors import KNNRegressor

BATCH = 50_000  # How many heaps' heights are held in memory at once.


def log_density(points: Matrix, queries: Matrix, bandwidth: float) -> Vector:
    """Put a bell-shaped heap on each point. At each query, the log of their mean."""
    exponents = -cdist(queries, points, "sqeuclidean") / (2 * bandwidth**2)
    # As in softmax, take out the largest, so that far heaps don't all round to zero.
    largest = exponents.max(axis=1)
    heaps = np.exp(exponents - largest[:, None])
    log_area = points.shape[1] * np.log(bandwidth * np.sqrt(2 * np.pi))  # of one heap
    return np.log(heaps.mean(axis=1)) + largest - log_area


def scott_bandwidth(points: Matrix) -> float:
    """A rule of thumb: the columns' mean spread, narrowed as the points grow many."""
    n, d = points.shape
    spreads = measure_scale(points).spread
    varying = spreads[np.isfinite(spreads)]
    if not varying.size:
        raise ValueError("Every row of X is the same, so set a bandwidth yourself.")
    return float(varying.mean() * np.sqrt(n / (n - 1)) * n ** (-1 / (d + 4)))


class KernelDensity(BaseEstimator):
    """A smooth histogram: the average of a Gaussian heap on every training point.

    `bandwidth` is each heap's standard deviation in the data's own units, so scale
    unlike columns first. The default follows the data's spread, by Scott's rule.
    Fitting sets `bandwidth_`.

    >>> model = KernelDensity(bandwidth=1).fit([[0], [1], [5]])
    >>> model.density([[0], [3]]).round(3)
    array([0.214, 0.037])
    """

    def __init__(self, bandwidth: float | None = None) -> None:
        self.bandwidth = bandwidth

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Remember the points. `y` is ignored."""
        points = training_features(self, X)
        if self.bandwidth is None:
            require_rows(points, 2, "Choosing a bandwidth")
            self.bandwidth_ = scott_bandwidth(points)
        else:
            self.bandwidth_ = as_positive(self.bandwidth, "bandwidth")
        self._unit = float(magnitude(np.array(self.bandwidth_)))
        self._points = np.divide(points, self._unit, order="C")
        return self

    def score_samples(self, X: ArrayLike) -> Vector:
        """The natural log of the density at each row. Anomalies score low."""
        queries = query_features(self, X) / self._unit
        points, width = self._points, self.bandwidth_ / self._unit
        with np.errstate(invalid="ignore"):
            logs = in_batches(
                lambda q: log_density(points, q, width), queries, BATCH // len(points)
            )
        logs[np.isnan(logs)] = -np.inf  # Too far for even the log to hold.
        return logs - queries.shape[1] * np.log(self._unit)

    def density(self, X: ArrayLike) -> Vector:
        """The density at each row."""
        return np.exp(self.score_samples(X))

    def score(self, X: ArrayLike, y: object = None) -> float:
        """The total log density. Cross-validating it chooses a bandwidth."""
        return float(self.score_samples(X).sum())


def anomaly_scores(
    X: ArrayLike, n_neighbors: int = 5, *, new: ArrayLike | None = None
) -> Vector:
    """Each row's mean distance to its nearest other rows. Anomalies score high.

    Given `new`, it scores those rows against `X` instead. A flat list is one feature.
    Distance is Euclidean, so scale unlike columns first.

    >>> anomaly_scores([1, 2, 3, 10], n_neighbors=2).tolist()
    [1.5, 1.0, 1.5, 7.5]
    """
    points, k = _as_points(X, "X"), as_count(n_neighbors, "n_neighbors")
    require_same_columns(X, new, ("X", "new"))
    queries = points if new is None else _as_points(new, "new")
    if queries.shape[1] != points.shape[1]:
        raise ValueError(
            f"new needs a row for each point, with X's {points.shape[1]} columns."
        )
    itself = int(new is None)  # A row of X is its own nearest neighbor: skip that one.
    require_rows(points, k + itself, f"n_neighbors={k}")
    neighbors = KNNRegressor(k + itself).fit(points, np.zeros(len(points)))
    distances, _ = neighbors.kneighbors(queries)
    return distances[:, itself:].mean(axis=1)


def _as_points(values: ArrayLike, name: str) -> Matrix:
    array = as_array(values, name)
    return as_matrix(array[:, None] if array.ndim == 1 else array, name)
