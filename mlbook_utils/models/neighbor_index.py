"""Finding each query's nearest points, quickly and exactly."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree
from sklearn.neighbors import NearestNeighbors

from mlbook_utils.inputs.arrays import Indices, Matrix
from mlbook_utils.maths.magnitude import magnitude


class NeighborIndex:
    """A k-d tree, or for many columns, where a tree skips little, a scan of all rows.

    The scan's distances come from dot products, which are quick but lose digits. So it
    only settles the queries whose neighbors are plainly in order.
    """

    def __init__(self, points: Matrix) -> None:
        self._unit = magnitude(points)
        self._points = np.divide(points, self._unit, order="C")

    def nearest(self, queries: Matrix, k: int) -> tuple[Matrix, Indices]:
        """The distances and row numbers of each query's k neighbors, nearest first."""
        scaled, (n, columns) = queries / self._unit, self._points.shape
        worth_scanning = columns > 15 and n * len(queries) > 50_000 and k < n / 10
        if worth_scanning and magnitude(scaled) < 1e100:
            distances, rows, unsure = self._scan(scaled, k)
            if unsure.any():
                distances[unsure], rows[unsure] = self._ask_tree(scaled[unsure], k)
        else:
            distances, rows = self._ask_tree(scaled, k)
        return distances * self._unit, rows

    @cached_property
    def _tree(self) -> KDTree:
        # The more columns, the less a tree can skip, and the better big leaves pay.
        return KDTree(self._points, 8 * self._points.shape[1], balanced_tree=False)

    def _ask_tree(self, queries: Matrix, k: int) -> tuple[Matrix, Indices]:
        distances, rows = (
            found.reshape(-1, k) for found in self._tree.query(queries, k)
        )
        if np.isinf(distances[:, -1]).any():
            raise ValueError(
                "A row of X is too far from the training data to measure. "
                "Check that both are in the same units."
            )
        return distances, rows

    def _scan(
        self, queries: Matrix, k: int
    ) -> tuple[Matrix, Indices, NDArray[np.bool]]:
        """Distances and rows, and which queries are too close to call."""
        scanner = NearestNeighbors(algorithm="brute", metric="sqeuclidean")
        squares, rows = scanner.fit(self._points).kneighbors(queries, k + 1)
        # Well above a dot product's worst rounding, as no point has an entry over 2.
        columns = queries.shape[1]
        error = 1e-14 * columns * (4 * columns + (queries**2).sum(axis=1))
        unsure = np.diff(squares).min(axis=1) <= error
        rows = rows[:, :k]
        gaps = [np.linalg.norm(self._points[row] - queries, axis=1) for row in rows.T]
        return np.column_stack(gaps), rows, unsure
