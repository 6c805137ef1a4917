"""K-means: pick centers, assign the points, move the centers, repeat."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import check_random_state

from mlbook_utils.estimators.validation import query_features, training_features
from mlbook_utils.inputs import as_count, as_matrix, require_rows
from mlbook_utils.inputs.arrays import Indices, Matrix, Vector
from mlbook_utils.maths.batches import in_batches
from mlbook_utils.maths.magnitude import magnitude, safe_to_square

BATCH = 50_000  # How many distances are held in memory at once.
ROUNDING = 1e-9  # A lead this small, as a share of the distance, is not trusted.


class HalfStep(NamedTuple):
    """Where things stand just after an "assign" or a "move"."""

    action: str
    centers: Matrix
    labels: Indices


def squared_distances(a: Matrix, b: Matrix) -> Matrix:
    """From each point of a (a row) to each point of b (a column)."""
    return cdist(a, b, "sqeuclidean")


def assign(points: Matrix, centers: Matrix) -> Indices:
    """Each point joins its nearest center."""
    return squared_distances(centers, points).argmin(axis=0)


def move_centers(points: Matrix, labels: Indices) -> Matrix:
    """Each center moves to the mean of its points."""
    sizes = np.bincount(labels)
    totals = np.array([np.bincount(labels, weights=column) for column in points.T])
    return (totals / sizes).T


def inertia(points: Matrix, centers: Matrix, labels: Indices) -> float:
    """The squared distances from the points to their own centers, added up."""
    return float(((centers[labels] - points) ** 2).sum())


def half_steps(points: Matrix, centers: Matrix, rounds: int) -> Iterator[HalfStep]:
    """Assign and move by turns, until no point changes its cluster."""
    centers, labels = assign_and_reseed(points, centers)
    yield HalfStep("assign", centers, labels)
    leads = np.zeros(len(points))
    for _ in range(rounds):
        old_centers, old_labels = centers, labels
        centers = move_centers(points, labels)
        yield HalfStep("move", centers, labels)
        if len(points) * len(centers) > BATCH:
            labels = reassign(points, old_centers, centers, labels, leads)
        if labels is old_labels or not np.bincount(labels, None, len(centers)).all():
            centers, labels = assign_and_reseed(points, centers)
            leads[:] = 0
        yield HalfStep("assign", centers, labels)
        if (labels == old_labels).all():
            return


def reassign(
    points: Matrix, old_centers: Matrix, centers: Matrix, labels: Indices, leads: Vector
) -> Indices:
    """What `assign` would give, from a look at only the points that could switch.

    A point's lead is how much nearer its own center is, at least, than any other. A
    move can shrink it by no more than the centers moved. `leads` is kept up to date.
    """

    def measure(rows: Indices) -> Vector:
        squares = squared_distances(centers, points[rows])
        own = labels[rows], np.arange(len(rows))
        to_own, squares[own] = np.sqrt(squares[own]), np.inf
        return np.sqrt(squares.min(axis=0)) * (1 - ROUNDING) - to_own

    moves = np.linalg.norm(centers - old_centers, axis=1) * (1 + ROUNDING)
    leads -= (moves + moves.max()).take(labels)
    unsure, size = np.flatnonzero(leads <= 0), BATCH // len(centers)
    leads[unsure] = in_batches(measure, unsure, size)
    behind, labels = unsure[leads[unsure] <= 0], labels.copy()
    labels[behind] = in_batches(
        lambda rows: assign(points[rows], centers), behind, size
    )
    return labels


def assign_and_reseed(points: Matrix, centers: Matrix) -> tuple[Matrix, Indices]:
    """Assign the points. A center left with none jumps to the worst-served point."""
    while True:
        nearest = partial(assign, centers=centers)
        labels = in_batches(nearest, points, BATCH // len(centers))
        sizes = np.bincount(labels, minlength=len(centers))
        if sizes.all():
            return centers, labels
        gaps = ((points - centers[labels]) ** 2).sum(axis=1)
        if gaps.max() == 0:
            raise ValueError(
                f"X has fewer than {len(centers)} different points. Lower n_clusters."
            )
        centers = centers.copy()
        centers[sizes.argmin()] = points[gaps.argmax()]


def pick_at_random(points: Matrix, k: int, rng: RandomState) -> Matrix:
    """Start from any k of the points."""
    return points[rng.choice(len(points), k, replace=False)]


def pick_far_apart(points: Matrix, k: int, rng: RandomState) -> Matrix:
    """K-means++: the farther a point is from the centers so far, the likelier it is."""
    chosen = [rng.randint(len(points))]
    gaps = squared_distances(points[chosen], points)[0]  # to the nearest center
    for _ in range(k - 1):
        # Draw a few, with chances in proportion to the gaps, and keep the best.
        tickets = gaps.cumsum()
        drawn = tickets.searchsorted(rng.random(4) * tickets[-1])
        new_gaps = np.minimum(gaps, squared_distances(points[drawn], points))
        best = new_gaps.sum(axis=1).argmin()
        chosen.append(drawn[best])
        gaps = new_gaps[best]
    return points[chosen]


PICKERS = {"k-means++": pick_far_apart, "random": pick_at_random}


class KMeans(ClusterMixin, BaseEstimator):
    """Clusters by k-means, keeping the best of `n_init` starts.

    `init` is "k-means++", "random", or a table of starting centers, which is tried
    once. A start runs until no point changes cluster, or for `max_iter` rounds.
    Fitting sets `cluster_centers_`, `labels_`, `inertia_` and `n_iter_`.

    >>> model = KMeans(n_clusters=2, random_state=0).fit([[1], [3], [10], [12]])
    >>> sorted(model.cluster_centers_.ravel().tolist()), model.inertia_
    ([2.0, 11.0], 4.0)
    """

    def __init__(
        self,
        n_clusters: int = 8,
        n_init: int = 20,
        *,
        init: str | ArrayLike = "k-means++",
        max_iter: int = 300,
        random_state: int | RandomState | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_init = n_init
        self.init = init
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Find the clusters. `y` is ignored."""
        points, origin, unit = _near_zero(training_features(self, X))
        runs = self._runs(points, origin, unit)
        endings = (deque(enumerate(run), maxlen=1).pop() for run in runs)
        count, (_, centers, self.labels_) = min(
            endings, key=lambda end: _inertia(points, end[1].centers, end[1].labels)
        )
        self.cluster_centers_ = centers * unit + origin
        self.inertia_ = _inertia(points, centers, self.labels_) * unit * unit
        self.n_iter_ = count // 2
        return self

    def predict(self, X: ArrayLike) -> Indices:
        """The number of each row's nearest center."""
        return self._nearest(query_features(self, X))

    def score(self, X: ArrayLike, y: object = None) -> float:
        """Minus the inertia of `X`, so that higher is better."""
        points = query_features(self, X)
        return -_inertia(points, self.cluster_centers_, self._nearest(points))

    def replay(self, X: ArrayLike) -> list[HalfStep]:
        """Every half-step from the first start, for playing back. Fits nothing.

        >>> model = KMeans(n_clusters=2, init=[[1], [3]])
        >>> for action, centers, labels in model.replay([[1], [3], [10], [12]])[:3]:
        ...     print(action, centers.ravel().round(1), labels)
        assign [1. 3.] [0 1 1 1]
        move [1.  8.3] [0 1 1 1]
        assign [1.  8.3] [0 0 1 1]
        """
        points, origin, unit = _near_zero(as_matrix(X, "X"))
        return [
            HalfStep(action, centers * unit + origin, labels)
            for action, centers, labels in next(self._runs(points, origin, unit))
        ]

    def _nearest(self, points: Matrix) -> Indices:
        unit = magnitude(self.cluster_centers_)
        centers = safe_to_square(self.cluster_centers_, unit)
        size = BATCH // len(centers)
        return in_batches(
            lambda batch: assign(safe_to_square(batch, unit), centers), points, size
        )

    def _runs(
        self, points: Matrix, origin: Vector, unit: float
    ) -> Iterator[Iterator[HalfStep]]:
        k = as_count(self.n_clusters, "n_clusters")
        rounds = as_count(self.max_iter, "max_iter")
        require_rows(points, k, f"n_clusters={k}")
        if not isinstance(self.init, str):
            centers = as_matrix(self.init, "init")
            if centers.shape != (k, points.shape[1]):
                raise ValueError(
                    "init needs a row for each cluster and a column for each feature: "
                    f"shape {(k, points.shape[1])}, not {centers.shape}."
                )
            yield half_steps(points, (centers - origin) / unit, rounds)
        elif self.init in PICKERS:
            rng = check_random_state(self.random_state)
            for _ in range(as_count(self.n_init, "n_init")):
                yield half_steps(points, PICKERS[self.init](points, k, rng), rounds)
        else:
            raise ValueError(
                "init must be 'k-means++', 'random' or a table of centers, "
                f"but it is {self.init!r}."
            )


def _inertia(points: Matrix, centers: Matrix, labels: Indices) -> float:
    """`inertia`, a few rows at a time, to save memory."""
    size = 1 + BATCH // points.shape[1]
    parts = (slice(start, start + size) for start in range(0, len(points), size))
    return sum(inertia(points[part], centers, labels[part]) for part in parts)


def _near_zero(points: Matrix) -> tuple[Matrix, Vector, float]:
    """Far from zero a mean loses digits, and a squared distance can overflow."""
    origin = np.clip(0, points.min(axis=0), points.max(axis=0))
    moved = np.subtract(points, origin, order="F")
    unit = float(magnitude(moved))
    moved /= unit
    return moved, origin, unit
