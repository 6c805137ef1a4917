"""The support vector machine, against scikit-learn's."""

from functools import partial

import numpy as np
import pytest
from sklearn.svm import SVC

from mlbook_utils.models.svm import fit_svm, linear_kernel, rbf_kernel

KERNELS = {"linear": linear_kernel, "rbf": partial(rbf_kernel, gamma=0.7)}


def overlapping(seed):
    rng = np.random.default_rng(seed)
    y = np.repeat([-1, 1], rng.integers(3, 30, size=2))
    return rng.normal(0.7 * y[:, None], 1, (len(y), 2 + seed % 2)), y


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("C", [0.05, 1, 10])
@pytest.mark.parametrize("name", KERNELS)
def test_scores_and_support_vectors_are_those_of_svc(name, C, seed):
    X, y = overlapping(seed)
    ours = fit_svm(X, y, C, KERNELS[name], tol=1e-7)
    theirs = SVC(C=C, kernel=name, gamma=0.7, tol=1e-7).fit(X, y)
    new = np.random.default_rng(seed).normal(0, 2, (20, X.shape[1]))
    assert ours.scores(new) == pytest.approx(theirs.decision_function(new), abs=1e-3)
    assert ours.support.tolist() == sorted(theirs.support_)


@pytest.mark.parametrize("name", KERNELS)
def test_rivals_on_one_spot_get_a_score_of_zero(name):
    X = np.ones((4, 2))
    machine = fit_svm(X, np.array([-1, 1, -1, 1]), kernel=KERNELS[name])
    assert machine.scores(X) == pytest.approx(np.zeros(4))


@pytest.mark.parametrize(("y", "C"), [([1, 1], 1), ([0, 1], 1), ([-1, 1], 0)])
def test_wrong_labels_or_c_are_refused(y, C):
    with pytest.raises(ValueError, match="both labels"):
        fit_svm(np.eye(2), np.array(y), C)


def test_an_unfinished_fit_is_refused():
    with pytest.raises(ValueError, match="not converged"):
        fit_svm(*overlapping(0), max_iter=2)
