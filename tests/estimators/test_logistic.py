import numpy as np
import pytest
from scipy.special import expit
from sklearn import datasets, linear_model
from sklearn.preprocessing import StandardScaler

from mlbook_utils.estimators.logistic import LogisticRegression

RNG = np.random.default_rng(0)
NORMAL, WILD = RNG.normal(size=(2000, 3)), RNG.standard_cauchy((500, 4))
CASES = {
    "iris": datasets.load_iris(return_X_y=True),
    "cancer": datasets.load_breast_cancer(return_X_y=True),
    "separable": (NORMAL, NORMAL[:, 0] > 0),
    "rare class": (NORMAL, NORMAL[:, 0] > 2.8),
    "outliers": (WILD, np.digitize(WILD[:, 0], [-1, 1])),
    "powers": ((5 + NORMAL[:, :1]) ** np.arange(8), NORMAL[:, 0] ** 2 > 1),
    "repeated column": (NORMAL[:, [0, 0, 1]], NORMAL.sum(axis=1) > 0),
    "wide": (RNG.normal(size=(12, 100)), np.arange(12) % 4),
}


@pytest.mark.parametrize("C", [1, 0.01, 30])
@pytest.mark.parametrize("case", CASES)
def test_converges_to_scikit_learns_answer(case, C):
    X, y = CASES[case]
    scaled = StandardScaler().fit_transform(X)
    theirs = linear_model.LogisticRegression(C=C, solver="newton-cg", tol=1e-9)
    expected = theirs.fit(scaled, y).predict_proba(scaled)
    assert (
        np.abs(LogisticRegression(C=C).fit(X, y).predict_proba(X) - expected).max()
        < 1e-4
    )


@pytest.mark.parametrize("case", ["iris", "cancer"])
def test_coefficients_are_in_the_datas_units(case):
    X, y = CASES[case]
    model = LogisticRegression().fit(X, y)
    logits = (X @ model.coef_.T + model.intercept_).squeeze()
    assert logits == pytest.approx(model.decision_function(X))
    assert LogisticRegression().fit(X[::-1], y[::-1]).coef_ == pytest.approx(
        model.coef_, rel=1e-3
    )


@pytest.mark.parametrize("case", ["iris", "cancer"])
def test_a_fit_that_settles_on_its_last_allowed_step_is_kept(case):
    free = LogisticRegression().fit(*CASES[case])
    just_enough = LogisticRegression(max_iter=free.n_iter_).fit(*CASES[case])
    assert np.array_equal(just_enough.coef_, free.coef_)
    with pytest.raises(ValueError, match="not settled"):
        LogisticRegression(max_iter=free.n_iter_ - 1).fit(*CASES[case])


def test_editing_the_coefficients_changes_the_predictions():
    model = LogisticRegression().fit(*CASES["separable"])
    model.coef_[0] = [0, 2, -1]
    model.intercept_ = np.array([0.5])
    z = 2 * NORMAL[:, 1] - NORMAL[:, 2] + 0.5
    assert model.predict_proba(NORMAL)[:, 1] == pytest.approx(expit(z))
    assert np.array_equal(model.predict(NORMAL), z > 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: LogisticRegression().fit([[0], [1]], [1, 1]), "one class"),
        (lambda: LogisticRegression(C=0).fit(*CASES["iris"]), "C must"),
        (lambda: LogisticRegression(max_iter=3).fit(*CASES["iris"]), "not settled"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
