import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neighbors import KNeighborsClassifier

from mlbook_utils.models.neighbors import classify, nearest, vote


@pytest.mark.parametrize("k", [1, 7, 59])
@pytest.mark.parametrize("offset", [0, 1.7e9])
def test_agrees_with_scikit_learn_where_no_vote_ties(k, offset):
    rng = np.random.default_rng(k)
    X, queries = rng.normal(size=(2, 59, 3)) + offset
    y = rng.choice(["cat", "dog"], 59)
    theirs = KNeighborsClassifier(k, algorithm="kd_tree").fit(X, y)
    assert_allclose(nearest(X, queries, k), theirs.kneighbors(queries))
    assert_array_equal(classify(X, y, queries, k), theirs.predict(queries))


def test_a_tie_goes_to_the_tied_class_with_the_nearest_member():
    ballots = np.array([list("cbaab"), list("cabba"), list("abbbc"), list("edcba")])
    assert list(vote(ballots)) == list("babe")


def test_of_equally_near_points_the_earlier_comes_first():
    distances, rows = nearest(np.array([[5], [1], [3], [1]]), np.array([[2]]), 4)
    assert (distances.tolist(), rows.tolist()) == ([[1, 1, 1, 3]], [[1, 2, 3, 0]])


@pytest.mark.parametrize("k", [0, 3])
def test_refuses_a_k_that_there_are_no_points_for(k):
    with pytest.raises(ValueError, match="from 1 to the number of points, 2"):
        nearest(np.eye(2), np.eye(2), k)
