"""Put columns on one scale, for the models that learn by gradient descent."""

from typing import NamedTuple

import numpy as np

from mlbook_utils.inputs import is_constant
from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.maths.magnitude import magnitude


class Scale(NamedTuple):
    """Each column's mean and standard deviation."""

    mean: Vector
    spread: Vector

    def standardize(self, X: Matrix) -> Matrix:
        """How many standard deviations each value lies from its column's mean."""
        standardized = np.subtract(X, self.mean, order="F")
        standardized /= self.spread
        return standardized


def measure_scale(X: Matrix) -> Scale:
    """A constant column gets an infinite spread, so it always standardizes to 0."""
    columns = np.array(X, order="F")
    constant, units = is_constant(columns), magnitude(columns, axis=0)
    columns /= units
    means = columns.mean(axis=0)
    columns -= means
    spreads = np.sqrt(np.square(columns, out=columns).mean(axis=0))
    return Scale(means * units, np.where(constant, np.inf, spreads * units))
