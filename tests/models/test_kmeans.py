import numpy as np
import pytest
from sklearn import cluster

from mlbook_utils.models.kmeans import half_steps, inertia, pick_far_apart


@pytest.mark.parametrize("seed", range(3))
def test_stepping_from_any_centers_ends_where_scikit_learn_does(seed):
    rng = np.random.default_rng(seed)
    points, start = rng.uniform(0, 9, (80, 2)), rng.uniform(2, 7, (3, 2))
    *_, (_, centers, labels) = half_steps(points, start)
    theirs = cluster.KMeans(3, init=start, tol=0).fit(points)
    assert centers == pytest.approx(theirs.cluster_centers_)
    assert inertia(points, centers, labels) == pytest.approx(theirs.inertia_)


def test_a_cluster_lost_after_a_move_is_reseeded():
    points = np.array([[2.9], [4], [10], [11.1]])
    *_, (_, centers, labels) = half_steps(points, np.array([[0], [7], [14]]))
    assert sorted(np.bincount(labels)) == [1, 1, 2]
    assert inertia(points, centers, labels) == pytest.approx(2 * 0.55**2)


def test_a_center_placed_at_whole_numbers_is_reseeded_onto_a_point():
    first = next(half_steps(np.array([[0.1], [0.4]]), np.array([[0], [50]])))
    assert first.centers.tolist() == [[0], [0.4]]


def test_far_apart_picks_find_a_lone_distant_point():
    X = np.append(np.linspace(0, 1, 200), 1000)[:, None]
    for seed in range(10):
        assert 1000 in pick_far_apart(X, 2, np.random.RandomState(seed))
