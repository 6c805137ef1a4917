"""Ways to find the theta that brings `X @ theta` closest to `y`, step by step.

`X` carries its own column of ones, if the model has an intercept. Each solver starts
from zero and gives its path, so the answer is the last row. They race against
`least_squares` in `mlbook_utils.models.linear`, which takes no steps.
"""

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.inputs import as_count, as_table_and_target
from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.maths.magnitude import magnitude
from mlbook_utils.models.descent import descend
from mlbook_utils.models.linear import fit_through_origin, least_squares


def cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """The mean squared error of the predictions X @ theta."""
    errors = X @ theta - y
    return float((errors**2).mean())


def gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """How fast the cost rises with each entry of theta."""
    errors = X @ theta - y
    return 2 * (X.T @ errors) / len(y)


def batch_gradient(
    X: Matrix, y: Vector, theta: Vector, batch_size: int, rng: np.random.Generator
) -> Vector:
    """A quick, noisy estimate of the gradient, from a few random rows."""
    rows = rng.choice(len(y), batch_size, replace=False)
    return gradient(X[rows], y[rows], theta)


def newton_step(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """The gradient divided by the curvature: the whole way to the bowl's bottom."""
    curvature = 2 * (X.T @ X) / len(y)
    return least_squares(curvature, gradient(X, y, theta))


def solve_by_least_squares(X: ArrayLike, y: ArrayLike) -> Matrix:
    """Solve directly. The path is a single jump, from zero to the answer.

    >>> solve_by_least_squares([[1, 1], [1, 2], [1, 3]], [5, 7, 9])[-1].round(3)
    array([3., 2.])
    """
    features, target = as_table_and_target(X, y)
    theta = fit_through_origin(features, target)
    return np.array([np.zeros_like(theta), theta])


def solve_by_descent(
    X: ArrayLike, y: ArrayLike, learning_rate: float, steps: int
) -> Matrix:
    """Gradient descent, with every row of the data in every step.

    >>> solve_by_descent([[1, -1], [1, 1]], [1, 5], 0.25, steps=2)
    array([[0.  , 0.  ],
           [1.5 , 1.  ],
           [2.25, 1.5 ]])
    """
    features, target = as_table_and_target(X, y)
    start = np.zeros(features.shape[1])
    return descend(
        lambda theta: gradient(features, target, theta), start, learning_rate, steps
    )


def solve_by_stochastic_descent(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float,
    steps: int,
    *,
    batch_size: int = 1,
    decay: float = 0.01,
    random_state: int | None = 0,
) -> Matrix:
    """Gradient descent on random batches of rows, with a rate that falls by `decay`.

    >>> path = solve_by_stochastic_descent([[1, -1], [1, 1]], [1, 5], 0.1, steps=200)
    >>> path[-1].round(3)
    array([3., 2.])
    """
    features, target = as_table_and_target(X, y)
    size = as_count(batch_size, "batch_size", maximum=len(target))
    rng = np.random.default_rng(random_state)
    return descend(
        lambda theta: batch_gradient(features, target, theta, size, rng),
        np.zeros(features.shape[1]),
        learning_rate,
        steps,
        decay=decay,
    )


def solve_by_newton(X: ArrayLike, y: ArrayLike, steps: int = 1) -> Matrix:
    """Newton's method. The cost is a perfect bowl, so one step reaches the bottom.

    >>> solve_by_newton([[1, 1], [1, 2], [1, 3]], [5, 7, 9])[-1].round(3)
    array([3., 2.])
    """
    features, target = as_table_and_target(X, y)
    units = magnitude(features, axis=0)
    axes = _steady_axes(features / units) / units[:, None]
    height = magnitude(target)  # Or `descend` would take a huge answer for a runaway.
    turned, target = features @ axes, target / height
    start = np.zeros(turned.shape[1])
    path = descend(lambda theta: newton_step(turned, target, theta), start, 1, steps)
    return path @ axes.T * height


def _steady_axes(X: Matrix) -> Matrix:
    """Axes along which X.T @ X keeps its digits. Newton's path is the same on any."""
    if np.linalg.cond(X.T @ X) < 1e7:
        return np.eye(X.shape[1])
    triangle = np.linalg.qr(X, mode="r")
    return np.linalg.pinv(triangle, rtol=1e-15 * np.sqrt(X.size))
