"""A support vector machine: the widest soft margin, with any kernel."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mlbook_utils.inputs.arrays import Array, Indices, Matrix, Vector
from mlbook_utils.maths.distances import squared_distances

Kernel = Callable[[Matrix, Matrix], Matrix]  # each row of one with each of the other


def linear_kernel(A: Matrix, B: Matrix) -> Matrix:
    """Plain dot products, which give a flat boundary."""
    return A @ B.T


def rbf_kernel(A: Matrix, B: Matrix, gamma: float = 1) -> Matrix:
    """1 where two points coincide, fading to 0 as they part."""
    return np.exp(-gamma * squared_distances(A, B))


class Machine(NamedTuple):
    """A fitted SVM. Of the training rows, it keeps only the support vectors."""

    support: Indices  # their row numbers
    vectors: Matrix
    weights: Vector
    intercept: float
    kernel: Kernel

    def scores(self, X: Matrix) -> Vector:
        """Each row's score: 0 on the boundary, and -1 or 1 on the margin's edges."""
        return self.intercept + self.kernel(X, self.vectors) @ self.weights


def fit_svm(
    X: Matrix,
    y: Array,
    C: float = 1,
    kernel: Kernel = linear_kernel,
    tol: float = 1e-3,
    max_iter: int = 100_000,
) -> Machine:
    """Fit to labels of -1 and 1, by sequential minimal optimization.

    Each row has a weight, with its label's sign and a size of at most C, and the
    weights add up to 0. A step moves weight from one row to another, for as long as
    that can bring their residuals closer together.

    >>> X = np.array([[0.0, 0], [1, 1], [3, 3], [5, 4]])
    >>> machine = fit_svm(X, np.array([-1, -1, 1, 1]))
    >>> machine.support.tolist(), machine.scores(X).tolist()
    ([1, 2], [-2.0, -1.0, 1.0, 2.5])
    """
    if set(y.tolist()) != {-1, 1} or not C > 0:
        raise ValueError("An SVM needs both labels, -1 and 1, and a C above 0.")
    K = kernel(X, X)
    # Squared distances, as the kernel sees them. Coincident rows mustn't divide by 0.
    apart = np.maximum(K.diagonal()[:, None] + K.diagonal() - 2 * K, 1e-12)
    lowest, highest = np.minimum(0, C * y), np.maximum(0, C * y)
    weights, residuals = np.zeros(len(X)), y.astype(float)
    for _ in range(max_iter):
        up = np.where(weights < highest, residuals, -np.inf).argmax()
        gaps = np.where(weights > lowest, residuals[up] - residuals, -np.inf)
        if gaps.max() < tol:
            support = np.flatnonzero(abs(weights) > 1e-9 * abs(weights).max())
            intercept = float(residuals[up] - gaps.max() / 2)
            return Machine(support, X[support], weights[support], intercept, kernel)
        down = (gaps * abs(gaps) / apart[up]).argmax()  # the partner that gains most
        room = min(highest[up] - weights[up], weights[down] - lowest[down])
        move = min(gaps[down] / apart[up, down], room)
        weights[up] += move
        weights[down] -= move
        residuals -= move * (K[up] - K[down])
    raise ValueError(
        f"The fit had not converged after {max_iter:,} steps. Scale the features, or "
        "lower C."
    )
