import numpy as np
import pytest
from scipy.special import expit
from sklearn import linear_model, metrics

from mlbook_utils.models.logistic import log_loss, sigmoid, train

NORMAL = np.random.default_rng(0).normal(size=(200, 3))
DESIGN = np.column_stack([np.ones(200), NORMAL[:, :2]])


@pytest.mark.parametrize("C", [0.001, 1, 100])
def test_training_finds_scikit_learns_weights(C):
    y = NORMAL.sum(axis=1) > 0.5
    theirs = linear_model.LogisticRegression(C=C, tol=1e-10).fit(NORMAL[:, :2], y)
    theta, _ = train(DESIGN, y, C)
    assert theta == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], abs=1e-4)


@pytest.mark.parametrize("label", [0, 1])
def test_training_on_one_class_ends_sure_of_it(label):
    theta, _ = train(DESIGN, np.full(200, label))
    assert expit(DESIGN @ theta) == pytest.approx(label, abs=1e-4)


def test_sigmoid_and_log_loss_match_the_libraries():
    z = np.array([-1000, -40, -1, 0, 3, 1000])
    assert sigmoid(z) == pytest.approx(expit(z), rel=1e-12, abs=0)
    assert sigmoid(np.uint8(3)) == pytest.approx(expit(3))
    y, p = NORMAL[:, 0] > 0, expit(NORMAL[:, 1])
    assert log_loss(y, p) == pytest.approx(metrics.log_loss(y, p))
    assert (log_loss([0, 1], [0, 1]), log_loss([1], [0])) == (0, np.inf)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sigmoid([np.nan]), "z contains"),
        (lambda: log_loss([0.2, 0.9], [0, 1]), "only 0 and 1"),
        (lambda: log_loss([0, 1], [-2, 3]), "sigmoid"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
