"""Six ways to say how far predictions are from the truth."""

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.inputs import as_pair, require_variation
from mlbook_utils.inputs.arrays import Vector
from mlbook_utils.maths.magnitude import magnitude


def residuals(y_true: ArrayLike, y_pred: ArrayLike) -> Vector:
    """What each prediction missed by: the truth minus the prediction.

    >>> residuals([1, 3, 5], [2, 3, 3])
    array([-1.,  0.,  2.])
    """
    y, y_hat = as_pair(y_true, y_pred, ("y_true", "y_pred"))
    return y - y_hat


def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Mean absolute error: the average size of a miss.

    >>> mae([1, 3, 5], [2, 3, 3])
    1.0
    """
    return float(np.abs(residuals(y_true, y_pred)).mean())


def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Mean squared error: the average square of a miss.

    >>> round(mse([1, 3, 5], [2, 3, 3]), 3)
    1.667
    """
    return float((residuals(y_true, y_pred) ** 2).mean())


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Root mean squared error: the square root of MSE, in the units of y.

    >>> round(rmse([1, 3, 5], [2, 3, 3]), 3)
    1.291
    """
    errors = residuals(y_true, y_pred)
    unit = magnitude(errors)  # Cancels out. It keeps huge errors from overflowing.
    return float(np.sqrt(((errors / unit) ** 2).mean()) * unit)


def rae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Relative absolute error: the model's misses over those of guessing the mean.

    >>> rae([1, 3, 5], [2, 3, 3])
    0.75
    """
    y, y_hat = _checked(y_true, y_pred)
    return float(np.abs(y - y_hat).sum() / np.abs(y - y.mean()).sum())


def rse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Relative squared error: squared misses over those of guessing the mean.

    >>> rse([1, 3, 5], [2, 3, 3])
    0.625
    """
    y, y_hat = _checked(y_true, y_pred)
    return float(((y - y_hat) ** 2).sum() / ((y - y.mean()) ** 2).sum())


def r2(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """R squared: 1 is perfect, 0 is no better than the mean, and below 0 is worse.

    >>> r2([1, 3, 5], [2, 3, 3])
    0.375
    """
    return 1 - rse(y_true, y_pred)


def _checked(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Vector, Vector]:
    """Both arrays, ready for a ratio of errors, which has no units."""
    y, y_hat = as_pair(y_true, y_pred, ("y_true", "y_pred"))
    require_variation(y, "y_true", "a score relative to its mean (R², RAE or RSE)")
    unit = magnitude(y)
    return y / unit, y_hat / unit
