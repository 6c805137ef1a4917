"""Linear regression that keeps its digits, whatever the columns' units."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lstsq
from sklearn.base import BaseEstimator

from mlbook_utils.estimators.regressor import Regressor
from mlbook_utils.estimators.validation import query_features, regression_data
from mlbook_utils.inputs import as_flag
from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.maths.magnitude import magnitude
from mlbook_utils.models.linear import rounding_error
from mlbook_utils.models.solvers import solve_by_least_squares

GRID = 1.5 * 2.0**36  # Adding this and taking it away rounds to a multiple of 2**-16.


class LinearRegression(Regressor, BaseEstimator):
    """Predict `intercept_ + X @ coef_`, with the least squared error.

    Columns may be in any units. Repeated columns share their coefficient equally.
    Fitting sets `intercept_`, a number, and `coef_`, with one for each column.

    >>> model = LinearRegression().fit([[1], [2], [3]], [5, 7, 9])
    >>> model.coef_.round(3), round(model.intercept_, 3)
    (array([2.]), 3.0)
    """

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find `coef_` and `intercept_`."""
        X, y = regression_data(self, X, y)
        if as_flag(self.fit_intercept, "fit_intercept"):
            self.coef_, self.intercept_ = fit_plane(X, y)
        else:
            self.coef_, self.intercept_ = solve_by_least_squares(X, y)[-1], 0.0
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """The fitted value for each row."""
        return query_features(self, X) @ self.coef_ + self.intercept_


def fit_plane(X: Matrix, y: Vector) -> tuple[Vector, float]:
    """The least-squares coefficients and intercept."""
    # Scaling before centering leaves every column with the same rounding error.
    units = magnitude(X, axis=0)
    scaled = np.column_stack([np.ones(len(X)), X / units])
    means, level = np.append(0, scaled[:, 1:].mean(axis=0)), y.mean()
    centered = scaled - means
    theta = solve(centered, y - level)

    # Similar columns and large errors together cost digits. A Newton step wins them
    # back, given a precise gradient from the columns as they were before centering.
    slopes = precise_dot(y - level - centered @ theta, scaled)
    theta += solve(centered, solve(centered.T, slopes - means * slopes[0]))
    return theta[1:] / units, float(level + theta[0] - means @ theta)


def solve(X: Matrix, y: Vector) -> Vector:
    """Least squares by pivoted QR, as accurate for small columns as for large ones."""
    return lstsq(X, y, cond=rounding_error(X), lapack_driver="gelsy")[0]


def precise_dot(weights: Vector, columns: Matrix) -> Vector:
    """`weights @ columns` with four or five more digits, for entries from -2 to 2."""
    unit = magnitude(weights)
    weights = weights / unit
    coarse_weights, coarse = weights + GRID - GRID, columns + GRID - GRID
    exact = coarse_weights @ coarse  # Few enough bits that nothing is rounded.
    rest = (weights - coarse_weights) @ coarse + weights @ (columns - coarse)
    return (exact + rest) * unit
