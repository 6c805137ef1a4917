import numpy as np
import pandas as pd
import pytest
from sklearn import decomposition

from mlbook_utils.estimators.pca import PCA


def cloud(seed, rows=50):
    rng = np.random.default_rng(seed)
    return rng.integers(-9, 9, (rows, 5)) @ rng.integers(-9, 9, (5, 5))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("k", [1, 3, None, 0.9])
def test_matches_scikit_learn(seed, k):
    X = cloud(seed)
    ours, theirs = PCA(k).fit(X), decomposition.PCA(k, svd_solver="full").fit(X)
    for name in "components_", "explained_variance_", "explained_variance_ratio_":
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name))
    scores = theirs.transform(X)
    assert ours.transform(X) == pytest.approx(scores)
    rebuilt = theirs.inverse_transform(scores)
    assert ours.inverse_transform(scores) == pytest.approx(rebuilt, abs=1e-9)


@pytest.mark.parametrize(("unit", "offset"), [(1, 1.7e9), (1e200, 0), (1e-200, 0)])
def test_offset_unit_and_row_order_change_nothing(unit, offset):
    X = cloud(0)
    plain, moved = PCA().fit(X), PCA().fit(X[::-1] * unit + offset)
    assert moved.components_ == pytest.approx(plain.components_)
    scores = moved.transform(X * unit + offset) / unit
    assert scores == pytest.approx(plain.transform(X), abs=1e-6)


def test_fewer_rows_than_columns():
    X = cloud(0, rows=3)
    model = PCA().fit(X)
    assert model.n_components_ == 3
    assert model.explained_variance_.min() >= 0
    assert model.inverse_transform(model.transform(X)) == pytest.approx(X)


def test_small_integers_do_not_overflow():
    X = np.array([[200], [0]], dtype=np.uint8)
    assert PCA().fit(X).explained_variance_.tolist() == [20_000]


def test_can_give_a_dataframe():
    model = PCA(2).set_output(transform="pandas")
    assert list(model.fit_transform(pd.DataFrame(cloud(0)))) == ["pca0", "pca1"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: PCA(6).fit(cloud(0)), "at most 5"),
        (lambda: PCA(0).fit(cloud(0)), "n_components"),
        (lambda: PCA().fit([[0.1, 0.1]] * 3), "the same"),
        (lambda: PCA().fit(np.eye(2, 6000)), "5,000"),
        (lambda: PCA(2).fit(cloud(0)).inverse_transform(cloud(0)), "2 components"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
