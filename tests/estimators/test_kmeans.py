import numpy as np
import pytest
from sklearn import cluster
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import StandardScaler

from mlbook_utils.datasets import income_and_age
from mlbook_utils.estimators.kmeans import KMeans
from mlbook_utils.models.kmeans import inertia


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("k", "best"), [(4, 6.969621846447742), (5, 5.30077295661606)])
def test_defaults_find_the_best_inertia_of_income_and_age(k, best, seed):
    X = StandardScaler().fit_transform(income_and_age(10)[["income", "age"]])
    assert KMeans(k, random_state=seed).fit(X).inertia_ == pytest.approx(best)


@pytest.mark.parametrize("seed", range(5))
def test_matches_scikit_learn_from_the_same_start(seed):
    rng = np.random.default_rng(seed)
    X, queries = rng.normal(size=(200, 3)), rng.normal(size=(20_000, 3))
    ours = KMeans(5, init=X[:5]).fit(X)
    theirs = cluster.KMeans(5, init=X[:5], tol=0).fit(X)
    assert ours.cluster_centers_ == pytest.approx(theirs.cluster_centers_)
    assert ours.inertia_ == pytest.approx(theirs.inertia_)
    assert ours.score(queries) == pytest.approx(theirs.score(queries))
    assert np.array_equal(ours.labels_, theirs.labels_)
    assert np.array_equal(ours.predict(queries), theirs.predict(queries))
    backward = KMeans(5, init=X[:5]).fit(X[::-1])
    assert np.array_equal(backward.labels_[::-1], ours.labels_)


@pytest.mark.parametrize("init", ["random", "k-means++"])
def test_a_replay_alternates_descends_and_ends_at_the_fit(init):
    X = np.random.default_rng(0).normal(50, 9, (100, 2))
    model = KMeans(4, n_init=1, init=init, random_state=0)
    steps = model.replay(X)
    actions = [step.action for step in steps]
    assert actions == ["assign"] + ["move", "assign"] * model.fit(X).n_iter_
    costs = [inertia(X, step.centers, step.labels) for step in steps]
    assert costs == sorted(costs, reverse=True)
    assert costs[0] > costs[-1] == pytest.approx(model.inertia_)


def test_too_many_rows_times_clusters_are_refused():
    X = np.arange(10_000)[:, None]
    with pytest.raises(ValueError, match="over 50,000,000 distances"):
        KMeans(6000, init="random").fit(X)


@pytest.mark.parametrize(("unit", "offset"), [(1, 1.7e9), (1e200, 0), (1e-200, 0)])
def test_offset_and_unit_change_nothing(unit, offset):
    X = np.array([[0], [1], [2], [6], [7], [8], [20], [21]]) * unit + offset
    model = KMeans(3, random_state=0).fit(X)
    assert adjusted_rand_score(model.labels_, [0, 0, 0, 1, 1, 1, 2, 2]) == 1
    assert np.array_equal(model.predict(X), model.labels_)
    centers = (np.sort(model.cluster_centers_[:, 0]) - offset) / unit
    assert centers == pytest.approx([1, 7, 20.5])


def test_a_huge_outlier_does_not_blur_the_rest():
    model = KMeans(3, random_state=0).fit([[1e20], [0], [1], [8], [9]])
    assert sorted(model.cluster_centers_[:, 0]) == [0.5, 8.5, 1e20]


def test_small_integers_do_not_overflow():
    X = np.array([[200], [0]], dtype=np.uint8)
    assert KMeans(1).fit(X).inertia_ == 20_000


@pytest.mark.parametrize("start", [[[0], [500], [900]], [[1], [1], [1]]])
def test_lost_clusters_are_reseeded(start):
    start = np.array(start, dtype=float)
    start.flags.writeable = False
    model = KMeans(3, init=start).fit([[0], [1], [10], [11], [20], [21]])
    assert sorted(model.cluster_centers_[:, 0]) == [0.5, 10.5, 20.5]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (KMeans(3), "fewer than 3 different points"),
        (KMeans(3, init="random"), "fewer than 3 different points"),
        (KMeans(9), "n_clusters=9"),
        (KMeans(0), "n_clusters"),
        (KMeans(2, n_init=0), "n_init"),
        (KMeans(2, init="best"), "init must be"),
        (KMeans(2, init=[[1]]), "shape"),
    ],
)
def test_bad_input_is_refused(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit([[0.1], [0.1], [0.1], [0.7], [0.7], [0.7]])
