import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from mlbook_utils.maths.distances import squared_distances


@pytest.mark.parametrize("form", [np.uint8, pd.DataFrame, lambda a: a + 1.7e9])
def test_matches_scipy_whatever_the_type_or_offset(form):
    rng = np.random.default_rng(0)
    a, b = rng.integers(256, size=(5, 3)), rng.integers(256, size=(8, 3))
    expected = cdist(a, b, "sqeuclidean")
    assert np.array_equal(squared_distances(form(a), form(b)), expected)


@pytest.mark.parametrize(
    ("shape", "message"), [((2, 3), "same number of columns"), ((9000, 2), "over 50")]
)
def test_unlike_or_too_many_points_are_refused(shape, message):
    with pytest.raises(ValueError, match=message):
        squared_distances(np.zeros((9000, 2)), np.zeros(shape))
