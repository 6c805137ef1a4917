"""Ways to find the theta that brings `X @ theta` closest to `y`, step by step.

Each solver starts from zero and gives its path, so the answer is the last row.
"""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.inputs import as_count, as_table_and_target
from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.maths.magnitude import magnitude
from mlbook_utils.models.descent import MAX_STEPS, descend, downhill
from mlbook_utils.models.linear import least_squares, rounding_error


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
    """The gradient divided by the curvature: the whole way to the minimum."""
    curvature = 2 * (X.T @ X) / len(y)
    return least_squares(curvature, gradient(X, y, theta))


def solve_by_least_squares(X: ArrayLike, y: ArrayLike) -> Matrix:
    """Solve directly. The path is a single jump, from zero to the answer.

    For an intercept, `X` needs a column of ones, as here. Without one, the fit goes
    through the origin. (`LinearRegression` adds the column for you.)

    >>> solve_by_least_squares([[1, 1], [1, 2], [1, 3]], [5, 7, 9])[-1].round(3)
    array([3., 2.])
    """
    X, y = as_table_and_target(X, y)
    units = magnitude(X, axis=0)  # Or a column of small numbers would be lost.
    return np.array([np.zeros(X.shape[1]), least_squares(X / units, y) / units])


def solve_by_descent(
    X: ArrayLike, y: ArrayLike, learning_rate: float, steps: int
) -> Matrix:
    """Gradient descent, with every row of the data in every step.

    For an intercept, `X` needs a column of ones, as here.

    >>> solve_by_descent([[1, -1], [1, 1]], [1, 5], 0.25, steps=2)[-1]
    array([2.25, 1.5 ])
    """
    X, y = as_table_and_target(X, y)
    return descend(partial(gradient, X, y), np.zeros(X.shape[1]), learning_rate, steps)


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

    For an intercept, `X` needs a column of ones, as here.

    >>> path = solve_by_stochastic_descent([[1, -1], [1, 1]], [1, 5], 0.1, steps=200)
    >>> path[-1].round(3)
    array([3., 2.])
    """
    X, y = as_table_and_target(X, y)
    batch_size = as_count(batch_size, "batch_size", maximum=len(y))
    rng = np.random.default_rng(random_state)
    estimate = partial(batch_gradient, X, y, batch_size=batch_size, rng=rng)
    return descend(estimate, np.zeros(X.shape[1]), learning_rate, steps, decay=decay)


def solve_by_newton(X: ArrayLike, y: ArrayLike, steps: int = 1) -> Matrix:
    """Newton's method. The cost is a perfect bowl, so one step reaches the bottom.

    For an intercept, `X` needs a column of ones, as here.

    >>> solve_by_newton([[1, 1], [1, 2], [1, 3]], [5, 7, 9])[-1].round(3)
    array([3., 2.])
    """
    X, y = as_table_and_target(X, y)
    rates = [1] * as_count(steps, "steps", minimum=0, maximum=MAX_STEPS)
    # Newton's path is the same along any axes. Along these, X.T @ X keeps its digits.
    units = magnitude(X, axis=0)
    triangle = np.linalg.qr(X / units, mode="r")
    axes = np.linalg.pinv(triangle, rtol=rounding_error(X)) / units[:, None]
    start = np.zeros(axes.shape[1])
    path = [start, *downhill(partial(newton_step, X @ axes, y), start, rates)]
    return np.array(path) @ axes.T
