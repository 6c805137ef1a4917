"""Logistic regression: a weighted sum, squeezed into a probability."""

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.inputs import as_array, as_pair
from mlbook_utils.inputs.arrays import Array, Matrix, Vector
from mlbook_utils.maths.softmax import cross_entropy, to_probabilities


def squash(z: Array) -> Array:
    """The sigmoid: any number in, a probability out."""
    return 1 / (1 + np.exp(-z))


def binary_gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """The gradient of the log loss. X starts with a column of ones; y is 0 or 1."""
    errors = squash(X @ theta) - y
    return X.T @ errors / len(X)


def softmax_gradient(X: Matrix, targets: Matrix, theta: Matrix) -> Matrix:
    """The cross-entropy's gradient. theta has a column a class; targets is one-hot."""
    errors = to_probabilities(X @ theta) - targets
    return X.T @ errors / len(X)


def next_rate(moved: Array, change: Array) -> float:
    """Barzilai and Borwein's learning rate: high if the gradient hardly changed."""
    curvature = np.vdot(moved, change)
    return float(curvature / np.vdot(change, change)) if curvature > 0 else 1.0


@np.errstate(over="ignore")  # In `squash`, 1 / infinity is the right answer.
def train(
    X: Matrix, y: Array, C: float = 1, tol: float = 1e-7, max_iter: int = 100_000
) -> tuple[Array, int]:
    """Descend until a step is below `tol`. Gives theta, and how many steps it took.

    X is a column of ones, then centered features. y is 0 or 1, or else has a
    column for each class. The smaller C is, the more large weights are penalized.
    """
    loss_gradient = binary_gradient if y.ndim == 1 else softmax_gradient
    theta = np.zeros((X.shape[1], *y.shape[1:]))
    gradient, rate = loss_gradient(X, y, theta), 1.0
    for steps in range(1, max_iter + 1):
        move = -rate * gradient
        size = np.abs(move).max()
        move /= max(1, size)  # No weight moves by more than 1.
        theta += move
        if size < tol:
            return theta, steps
        previous, gradient = gradient, loss_gradient(X, y, theta)
        gradient[1:] += theta[1:] / (C * len(X))  # The intercept goes unpenalized.
        rate = next_rate(move, gradient - previous)
    raise ValueError(
        f"The fit had not settled after {max_iter:,} steps. Raise max_iter, or lower "
        "C for a stronger penalty."
    )


def sigmoid(z: ArrayLike) -> Array:
    """1 / (1 + e^-z), for a number or for each entry of an array.

    >>> sigmoid([-2, 0, 2]).round(3)
    array([0.119, 0.5  , 0.881])
    """
    with np.errstate(over="ignore"):  # 1 / infinity is the right answer, 0.
        return squash(as_array(z, "z"))


def log_loss(y_true: ArrayLike, probabilities: ArrayLike) -> float:
    """The average of -ln(probability given to what happened), for labels 0 and 1.

    `probabilities` is each row's chance of a 1. For more classes use `cross_entropy`.

    >>> round(log_loss([1, 0], [0.5, 0.1]), 3)
    0.399
    """
    y, p = as_pair(y_true, probabilities, ("y_true", "probabilities"))
    if not np.isin(y, (0, 1)).all():
        raise ValueError("y_true must hold only 0 and 1, and comes first in log_loss.")
    if p.min() < 0 or p.max() > 1:
        raise ValueError("probabilities must lie from 0 to 1. Apply sigmoid to logits.")
    return cross_entropy(np.column_stack([1 - p, p]), y)
