import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn import neighbors
from sklearn.model_selection import GridSearchCV

from mlbook_utils.estimators.density import KernelDensity, anomaly_scores


@pytest.mark.parametrize("columns", [1, 3])
@pytest.mark.parametrize("bandwidth", [0.7, 5])
def test_density_matches_scikit_learn(columns, bandwidth):
    X, queries = np.random.default_rng(0).normal(size=(2, 300, columns))
    expected = (
        neighbors.KernelDensity(bandwidth=bandwidth).fit(X).score_samples(queries)
    )
    assert KernelDensity(bandwidth).fit(X).score_samples(queries) == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("unit", "offset"), [(1, 0), (1, 1.7e9), (1e200, 0), (1e-200, 0)]
)
def test_the_default_bandwidth_matches_scipy_at_any_offset_and_unit(unit, offset):
    x = np.random.default_rng(0).integers(50, size=80)
    X = x[:, None] * unit + offset
    ours = KernelDensity().fit(X).density(X) * unit
    assert ours == pytest.approx(stats.gaussian_kde(x)(x))


def test_a_far_point_still_has_a_log_density():
    logs = KernelDensity(1).fit([[0]]).score_samples([[1000], [1e200]])
    assert logs == pytest.approx([stats.norm.logpdf(1000), -np.inf])


def test_cross_validation_chooses_a_sensible_bandwidth():
    X = np.random.default_rng(0).normal(size=(100, 1))
    search = GridSearchCV(KernelDensity(), {"bandwidth": [0.005, 0.5, 50]}).fit(X)
    assert search.best_params_ == {"bandwidth": 0.5}


@pytest.mark.parametrize("k", [1, 4])
@pytest.mark.parametrize("offset", [0, 1.7e9])
def test_anomaly_scores_match_brute_force_with_repeated_rows(k, offset):
    X, new = np.random.default_rng(0).integers(8, size=(2, 60, 2))
    others = np.sort(cdist(X, X) + np.diag([np.inf] * 60))[:, :k]
    assert anomaly_scores(X + offset, k) == pytest.approx(others.mean(axis=1))
    expected = np.sort(cdist(new, X))[:, :k].mean(axis=1)
    assert anomaly_scores(X + offset, k, new=new + offset) == pytest.approx(expected)


def test_small_integers_do_not_overflow():
    assert anomaly_scores(np.array([0, 200], dtype=np.uint8), 1).tolist() == [200, 200]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: KernelDensity(0).fit([[1]]), "bandwidth"),
        (lambda: KernelDensity().fit([[0.1]] * 3), "the same"),
        (lambda: KernelDensity(1e-300).fit([[1e10]]), "overflow"),
        (lambda: anomaly_scores([1, 2], 1, new=[1e200]), "overflow"),
        (lambda: anomaly_scores([1, 2, 3], 3), "at least 4"),
        (lambda: anomaly_scores([1, np.nan], 1), "X contains"),
        (lambda: anomaly_scores([1, 2], 1, new=["a"]), "new contains"),
        (lambda: anomaly_scores([[1, 2]], 1, new=[1, 2]), "2 columns"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_new_rows_with_their_columns_swapped_are_refused():
    known = pd.DataFrame({"a": [0, 3], "b": [10, 14]})
    assert anomaly_scores(known, 2, new=known).tolist() == [2.5, 2.5]
    with pytest.raises(ValueError, match="in the same order"):
        anomaly_scores(known, 2, new=known[["b", "a"]])
