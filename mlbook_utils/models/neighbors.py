"""K nearest neighbors: predict from the most similar examples."""

from collections import Counter
from functools import cache

import numpy as np

from mlbook_utils.inputs.arrays import Indices, Labels, Matrix
from mlbook_utils.maths.distances import squared_distances


def nearest(points: Matrix, queries: Matrix, k: int) -> tuple[Matrix, Indices]:
    """Each query's k nearest points, nearest first: their distances and row numbers."""
    if not 1 <= k <= len(points):
        raise ValueError(f"k must be from 1 to the number of points, {len(points)}.")
    table = np.sqrt(squared_distances(queries, points))  # a row for each query
    each = np.arange(len(queries))
    how_far, rows = [], []
    for _ in range(k):
        closest = table.argmin(axis=1)
        how_far.append(table[each, closest])
        rows.append(closest)
        table[each, closest] = np.inf  # Cross it off.
    return np.transpose(how_far), np.transpose(rows)


def vote(labels: Labels) -> Labels:
    """The most common label in each row. A tie goes to the one that comes first."""

    @cache  # The same ballots need counting only once.
    def winner(*ballots: object) -> object:
        return Counter(ballots).most_common(1)[0][0]

    return np.array([winner(*row) for row in labels.tolist()])


def classify(points: Matrix, labels: Labels, queries: Matrix, k: int) -> Labels:
    """For each query, the winner of the vote among its k nearest points."""
    _, rows = nearest(points, queries, k)
    return vote(labels[rows])
