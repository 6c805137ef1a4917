"""Polynomial regression: linear regression on the powers of each feature."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from mlbook_utils.estimators.regressor import Regressor
from mlbook_utils.estimators.validation import query_features, regression_data
from mlbook_utils.inputs import as_count, is_constant
from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.maths.magnitude import magnitude
from mlbook_utils.models.linear import fit_plane

MAX_DEGREE = 30


def powers(X: Matrix, degree: int) -> Matrix:
    """The columns X, X², X³ and so on up to the degree, side by side."""
    columns = [X]
    for _ in range(degree - 1):
        columns.append(columns[-1] * X)
    return np.column_stack(columns)


def powers_blur(x: Vector, columns: Matrix) -> bool:
    """Whether rounding hides some of the shapes that the powers of x should make."""
    moments = np.empty((1 + columns.shape[1],) * 2)
    moments[0] = moments[:, 0] = len(x), *np.ones(len(x)) @ columns
    moments[1:, 1:] = columns.T @ columns
    strengths = np.linalg.eigvalsh(moments)
    clear = np.count_nonzero(strengths > 1e-14 * strengths[-1])
    return bool(clear < len(moments) and clear < len(np.unique(x)))


def newton_terms(x: Vector, degree: int) -> tuple[Matrix, Vector, Vector]:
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


class PolynomialRegression(Regressor, BaseEstimator):
    """Fit a polynomial in each column, with no cross terms. The degree is 0 to 30.

    `coef_` is in the data's own units, lowest power first: for columns a and b it
    belongs to a, b, a², b² and so on. Fitting and predicting work on centered,
    scaled columns, so years and timestamps lose no accuracy. Where the powers are too
    alike to tell apart, as with a far outlier, it fits an equivalent set of terms.

    >>> model = PolynomialRegression(degree=2).fit([[0], [1], [2], [3]], [1, 6, 17, 34])
    >>> round(model.intercept_, 3), model.coef_.round(3)
    (1.0, array([2., 3.]))
    """

    def __init__(self, degree: int = 2) -> None:
        self.degree = degree

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find `coef_` and `intercept_`."""
        features, target = regression_data(self, X, y)
        degree = as_count(self.degree, "degree", minimum=0, maximum=MAX_DEGREE)
        center = features.min(axis=0) / 2 + features.max(axis=0) / 2
        scaled = features - center
        scaled[:, is_constant(features)] = 0  # Or scaling would magnify rounding.
        unit, width = magnitude(scaled, axis=0), len(center)
        scaled /= unit
        columns = powers(scaled, degree)[:, : degree * width]
        # Each term is the one before it times (x - root) / unit.
        self._roots, self._units = (np.tile(row, (degree, 1)) for row in (center, unit))
        for i, x in enumerate(features.T):
            if powers_blur(x, columns[:, i::width]):
                terms = newton_terms(x, degree)
                columns[:, i::width], self._roots[:, i], self._units[:, i] = terms
        weights, self._level = fit_plane(columns, target)
        self._weights = weights.reshape(degree, width)
        self.coef_, self.intercept_ = self._in_own_units()
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """The fitted value for each row."""
        queries = query_features(self, X)
        terms, total = np.ones_like(queries), np.full(len(queries), self._level)
        for weight, root, unit in self._factors():
            terms *= (queries - root) / unit
            total += terms.dot(weight)
        return total

    def _in_own_units(self) -> tuple[Vector, float]:
        """Horner's rule, on coefficients: multiply out (x - root) / unit."""
        terms = np.zeros((1 + len(self._weights), self.n_features_in_))
        with np.errstate(over="ignore", invalid="ignore"):
            for weight, root, unit in self._factors()[::-1]:
                terms[0] += weight
                times_x = np.vstack([np.zeros_like(weight), terms[:-1]])
                terms = (times_x - root * terms) / unit
            return terms[1:].ravel(), float(terms[0].sum() + self._level)

    def _factors(self) -> Matrix:
        return np.stack([self._weights, self._roots, self._units], axis=1)
