import numpy as np
from numpy.testing import assert_allclose

from mlbook_utils.models.linear import best_line, least_squares

X, Y = np.arange(1.0, 6), np.array([1.0, 3, 2, 4, 5])


def test_a_line_through_five_points():
    assert_allclose(best_line(X, Y), [0.9, 0.3])
    assert_allclose(least_squares(np.c_[X, np.ones(5)], Y), [0.9, 0.3])


def test_repeated_columns_share_their_coefficient():
    assert_allclose(least_squares(np.c_[X, X, np.ones(5)], Y), [0.45, 0.45, 0.3])
