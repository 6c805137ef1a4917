"""Polynomial regression that keeps its digits, where plain powers would lose them."""

from typing import Self

import numpy as np
from numpy.polynomial.polynomial import polyval
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from mlbook_utils.estimators.linear import fit_plane
from mlbook_utils.estimators.regressor import Regressor
from mlbook_utils.estimators.validation import query_features, regression_data
from mlbook_utils.inputs import as_count, is_constant
from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.maths.magnitude import magnitude

MAX_DEGREE = 30


class PolynomialRegression(Regressor, BaseEstimator):
    """Fit a polynomial in each column, with no cross terms. The degree is 0 to 30.

    `coef_` is in the data's own units, lowest power first: for columns a and b it
    belongs to a, b, a², b² and so on. `predict` uses an equivalent form, in which years
    and far outliers lose no accuracy, until you edit `coef_` or `intercept_`.

    >>> model = PolynomialRegression(degree=2).fit([[0], [1], [2], [3]], [1, 6, 17, 34])
    >>> round(model.intercept_, 3), model.coef_.round(3)
    (1.0, array([2., 3.]))
    """

    def __init__(self, degree: int = 2) -> None:
        self.degree = degree

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find `coef_` and `intercept_`."""
        X, y = regression_data(self, X, y)
        degree = as_count(self.degree, "degree", minimum=0, maximum=MAX_DEGREE)
        bases = zip(*(newton_basis(x, degree) for x in X.T), strict=True)
        columns, roots, units = (np.stack(part, axis=-1) for part in bases)
        weights, self._level = fit_plane(columns.reshape(len(X), roots.size), y)
        self._terms = np.stack([weights.reshape(roots.shape), roots, units], axis=1)
        self.coef_, self.intercept_ = self._multiply_out()
        self._fitted = np.append(self.coef_, self.intercept_)
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """The fitted value for each row."""
        X = query_features(self, X)
        current = np.append(self.coef_, self.intercept_)
        if not np.array_equal(current, self._fitted, equal_nan=True):
            theta = np.append(np.zeros(X.shape[1]), self.coef_).reshape(-1, X.shape[1])
            return polyval(X, theta, tensor=False).sum(axis=1) + self.intercept_
        columns, total = np.ones_like(X), np.full(len(X), self._level)
        for weight, root, unit in self._terms:
            columns *= (X - root) / unit
            total += columns @ weight
        return total

    def _multiply_out(self) -> tuple[Vector, float]:
        """The coefficients of the plain powers, by Horner's rule."""
        theta = np.zeros((1 + len(self._terms), self.n_features_in_))
        with np.errstate(over="ignore", invalid="ignore"):
            for weight, root, unit in self._terms[::-1]:
                theta[0] += weight
                times_x = np.roll(theta, 1, axis=0)
                theta = (times_x - root * theta) / unit
            return theta[1:].ravel(), float(theta[0].sum() + self._level)


def newton_basis(x: Vector, degree: int) -> tuple[Matrix, Vector, Vector]:
    """Columns (x - a), (x - a)(x - b) and so on, their roots, and each factor's unit.

    They make the same polynomials as the powers do. Each root is the point where the
    last column was largest (Leja's order), so no two columns can be nearly alike.
    """
    columns = np.zeros((len(x), degree))
    roots, units = np.zeros(degree), np.ones(degree)
    column, root, unused = np.ones(len(x)), x.min(), np.ones(len(x), dtype=bool)
    for i in range(degree):
        unused &= ~is_constant(np.array([x, np.full(len(x), root)]))
        if not unused.any():  # The curve can already pass through every different x.
            break
        column = column * (x - root)
        roots[i], units[i] = root, magnitude(column)
        column = columns[:, i] = column / units[i]
        root = x[np.where(unused, np.abs(column), -1).argmax()]
    return columns, roots, units
