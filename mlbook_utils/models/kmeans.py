"""K-means: pick centroids, assign the points, move the centroids, repeat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from mlbook_utils.inputs.arrays import Indices, Matrix
from mlbook_utils.maths.distances import squared_distances


class HalfStep(NamedTuple):
    """Where things stand just after an "assign" or a "move"."""

    action: str
    centers: Matrix
    labels: Indices


def assign(points: Matrix, centers: Matrix) -> Indices:
    """Each point joins its nearest centroid."""
    return squared_distances(centers, points).argmin(axis=0)


def move_centers(points: Matrix, labels: Indices) -> Matrix:
    """Each centroid moves to the mean of its points."""
    clusters = range(labels.max() + 1)
    return np.array([points[labels == cluster].mean(axis=0) for cluster in clusters])


def inertia(points: Matrix, centers: Matrix, labels: Indices) -> float:
    """The squared distances from the points to their own centroids, added up."""
    return float(((points - centers[labels]) ** 2).sum())


def half_steps(
    points: Matrix, centers: Matrix, rounds: int = 300
) -> Iterator[HalfStep]:
    """Assign and move by turns, until no point changes its cluster."""
    centers, labels = assign_and_reseed(points, centers)
    yield HalfStep("assign", centers, labels)
    for _ in range(rounds):
        centers = move_centers(points, labels)
        yield HalfStep("move", centers, labels)
        old_labels = labels
        centers, labels = assign_and_reseed(points, centers)
        yield HalfStep("assign", centers, labels)
        if (labels == old_labels).all():
            return


def assign_and_reseed(points: Matrix, centers: Matrix) -> tuple[Matrix, Indices]:
    """Assign the points. A centroid left with none jumps to the worst-served point."""
    while True:
        labels = assign(points, centers)
        sizes = np.bincount(labels, minlength=len(centers))
        if sizes.all():
            return centers, labels
        gaps = ((points - centers[labels]) ** 2).sum(axis=1)
        if not gaps.max() > 0:
            raise ValueError(
                f"There are fewer than {len(centers)} different points. "
                "Ask for fewer clusters."
            )
        centers = centers.astype(float)
        centers[sizes.argmin()] = points[gaps.argmax()]


def pick_at_random(points: Matrix, k: int, rng: RandomState) -> Matrix:
    """Start from any k of the points."""
    return points[rng.choice(len(points), k, replace=False)]


def pick_far_apart(points: Matrix, k: int, rng: RandomState) -> Matrix:
    """K-means++: a point far from the centroids so far is likelier to be next."""
    chosen = [rng.randint(len(points))]
    gaps = squared_distances(points[chosen], points)[0]  # to the nearest centroid
    for _ in range(k - 1):
        # Draw a few, with chances in proportion to the gaps, and keep the best.
        running_total = gaps.cumsum()
        drawn = running_total.searchsorted(rng.random(4) * running_total[-1])
        new_gaps = np.minimum(gaps, squared_distances(points[drawn], points))
        best = new_gaps.sum(axis=1).argmin()
        chosen.append(drawn[best])
        gaps = new_gaps[best]
    return points[chosen]
