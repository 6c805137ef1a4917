"""The best straight line, for one feature or for many."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lstsq
from sklearn.base import BaseEstimator

from mlbook_utils.estimators.regressor import Regressor
from mlbook_utils.estimators.validation import query_features, regression_data
from mlbook_utils.inputs import as_flag
from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.maths.covariance import sample_covariance
from mlbook_utils.maths.magnitude import magnitude
from mlbook_utils.maths.precise import precise_dot


def best_line(x: Vector, y: Vector) -> tuple[float, float]:
    """The slope and intercept with the least squared error."""
    slope = sample_covariance(x, y) / sample_covariance(x, x)
    intercept = float(y.mean() - slope * x.mean())
    return slope, intercept


def least_squares(X: Matrix, y: Vector, rounding: float = 1e-15) -> Vector:
    """The theta that brings X @ theta closest to y."""
    # A column that adds no more than rounding error to the others is a repeat.
    cutoff = rounding * np.sqrt(X.size)
    theta, *_ = lstsq(X, y, cond=cutoff, lapack_driver="gelsy", check_finite=False)
    return theta


def fit_plane(X: Matrix, y: Vector) -> tuple[Vector, float]:
    """Least-squares coefficients and intercept, whatever the columns' units."""
    design = np.ones((len(X), 1 + X.shape[1]), order="F")
    design[:, 1:] = X
    # Scaling before centering leaves every column with the same rounding error.
    units = magnitude(design, axis=0)
    design /= units
    means = design.mean(axis=0)
    means[0] = 0
    design -= means
    level = y.mean()
    theta = least_squares(design, y - level)

    # Similar columns and large errors together cost digits. A Newton step wins them
    # back, given a precise gradient from the columns as they were before centering.
    errors = y - level - design @ theta
    curvature = design.T @ design
    np.divide(X, units[1:], out=design[:, 1:])
    slopes = precise_dot(errors, design)
    theta += least_squares(curvature, slopes - means * slopes[0], rounding=1e-11)
    return theta[1:] / units[1:], float(level + theta[0] - means @ theta)


def fit_through_origin(X: Matrix, y: Vector) -> Vector:
    """Least-squares coefficients with no intercept, whatever the columns' units."""
    design = np.array(X, order="F")
    units = magnitude(design, axis=0)
    design /= units
    return least_squares(design, y) / units


class LinearRegression(Regressor, BaseEstimator):
    """Predict `intercept_ + X @ coef_`, with the least squared error.

    Columns may be in any units. Repeated columns share their coefficient equally.

    >>> model = LinearRegression().fit([[1], [2], [3]], [5, 7, 9])
    >>> model.coef_.round(3), round(model.intercept_, 3)
    (array([2.]), 3.0)
    """

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find `coef_` and `intercept_`."""
        features, target = regression_data(self, X, y)
        if as_flag(self.fit_intercept, "fit_intercept"):
            self.coef_, self.intercept_ = fit_plane(features, target)
        else:
            self.coef_, self.intercept_ = fit_through_origin(features, target), 0.0
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """The fitted value for each row."""
        return query_features(self, X) @ self.coef_ + self.intercept_
