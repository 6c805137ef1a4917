import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from mlbook_utils.estimators.neighbors import KNNClassifier, KNNRegressor


def problem(seed, rows=60, classes=2):
    rng = np.random.default_rng(seed)
    X, queries = rng.normal(size=(2, rows, 2))
    return X, rng.integers(classes, size=rows), queries


@pytest.mark.parametrize(("k", "rows"), [(1, 60), (7, 60), (59, 60), (101, 1200)])
def test_agrees_with_scikit_learn_where_no_vote_ties(k, rows):
    X, y, queries = problem(k, rows)
    for ours, theirs in [
        (KNNClassifier(k), KNeighborsClassifier(k)),
        (KNNRegressor(k), KNeighborsRegressor(k)),
    ]:
        assert_allclose(
            ours.fit(X, y).predict(queries), theirs.fit(X, y).predict(queries)
        )
        assert_allclose(ours.kneighbors(queries), theirs.kneighbors(queries))


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    st.integers(0, 999),
    st.integers(1, 8),
    st.permutations("abcd"),
    st.integers(-300, 300),
)
def test_label_names_row_order_and_scale_change_nothing(seed, k, names, exponent):
    X, y, queries = problem(seed, classes=4)
    names, scale = np.array(names), 10.0**exponent
    expected = names[KNNClassifier(k).fit(X, y).predict(queries)]
    model = KNNClassifier(k).fit(X[::-1] * scale, names[y][::-1])
    assert_array_equal(model.predict(queries * scale), expected)


@pytest.mark.parametrize("model", [KNNClassifier(4), KNNRegressor(4)])
def test_timestamps_a_second_apart(model):
    X, y = np.arange(60.0)[:, None], problem(0)[1]
    expected = model.fit(X, y).predict(X)
    assert_array_equal(model.fit(X + 1.7e9, y).predict(X + 1.7e9), expected)


def test_later_changes_to_the_data_do_not_reach_the_model():
    X, y = np.array([[0.0], [1]]), np.array([10.0, 20])
    model = KNNRegressor(1).fit(X, y)
    X[:], y[:] = X[::-1].copy(), 0
    assert model.predict([[0]]) == [10]


@pytest.mark.parametrize("model", [KNNClassifier, KNNRegressor])
@pytest.mark.parametrize("k", [0, 2.5, 61])
def test_refuses_a_bad_k(model, k):
    X, y, _ = problem(0)
    with pytest.raises(ValueError, match="^n_neighbors"):
        model(k).fit(X, y)


def test_refuses_a_query_too_far_to_measure():
    X, y, _ = problem(0)
    with pytest.raises(ValueError, match="too far"):
        KNNClassifier().fit(X, y).predict([[1e200, 0]])


def test_offers_no_probabilities_to_contradict_the_tie_rule():
    assert not hasattr(KNNClassifier(), "predict_proba")


@pytest.mark.parametrize("offset", [0, 3e4, 1.7e9])
def test_many_columns_give_the_exact_neighbors(offset):
    points = np.random.default_rng(0).normal(size=(900, 20)) + offset
    queries, known = points[:200], points[100:]
    distances, rows = KNNRegressor(7).fit(known, known[:, 0]).kneighbors(queries)
    table = cdist(queries, known)
    assert_allclose(distances, np.sort(table)[:, :7], rtol=1e-12)
    assert_array_equal(rows, table.argsort()[:, :7])
