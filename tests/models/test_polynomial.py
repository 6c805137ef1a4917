import numpy as np
from numpy.testing import assert_array_equal

from mlbook_utils.models.polynomial import powers


def test_powers():
    assert_array_equal(powers(np.array([[2.0, 3]]), 3), [[2, 3, 4, 9, 8, 27]])
