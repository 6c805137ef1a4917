"""The distances between two sets of points."""

import numpy as np

from mlbook_utils.inputs.arrays import Matrix

MAX_PAIRS = 50_000_000


def squared_distances(a: Matrix, b: Matrix) -> Matrix:
    """From each point of a (a row) to each point of b (a column).

    >>> squared_distances(np.array([[0, 0], [3, 0]]), np.array([[3, 4]])).tolist()
    [[25.0], [16.0]]
    """
    a, b = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    if len(a) * len(b) > MAX_PAIRS:
        raise ValueError(
            f"{len(a):,} by {len(b):,} points make over {MAX_PAIRS:,} distances. "
            "Use fewer rows, or scikit-learn's version of this model."
        )
    if a.shape[1] != b.shape[1]:
        raise ValueError("Both sets of points need the same number of columns.")
    squares = np.zeros((len(a), len(b)))
    for feature in range(a.shape[1]):
        squares += (a[:, feature, None] - b[:, feature]) ** 2
    return squares
