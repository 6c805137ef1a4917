"""scikit-learn's `StandardScaler`, made safe for extreme units and rounding noise."""

import numpy as np
from sklearn.preprocessing import StandardScaler

from mlbook_utils.inputs import is_constant
from mlbook_utils.inputs.arrays import Matrix
from mlbook_utils.maths.magnitude import magnitude


class Scale:
    """Each column's mean and spread. A constant one always standardizes to 0."""

    def __init__(self, X: Matrix) -> None:
        units = magnitude(X, axis=0)
        scaler = StandardScaler().fit(X / units)
        self.mean = scaler.mean_ * units
        self.spread = np.where(is_constant(X), np.inf, scaler.scale_ * units)

    def standardize(self, X: Matrix) -> Matrix:
        return (X - self.mean) / self.spread
