"""The regression and neighbor models, as scikit-learn's tools see them."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks

from mlbook_utils import (
    KNNClassifier,
    KNNRegressor,
    LinearRegression,
    PolynomialRegression,
)

MODELS = [LinearRegression, PolynomialRegression, KNNClassifier, KNNRegressor]
TABLE = pd.DataFrame(
    np.random.default_rng(0).integers(0, 200, size=(90, 2)), columns=["a", "b"]
)
X, Y = TABLE.to_numpy(float), (TABLE["a"] > 100).to_numpy(int)


@pytest.mark.parametrize("model", MODELS)
def test_passes_scikit_learns_own_checks(model):
    estimator_checks.check_estimator(model(), on_skip=None)
    estimator_checks.check_dataframe_column_names_consistency(model.__name__, model())


def test_a_grid_search_finds_the_degree():
    y = (TABLE["a"] / 50 - 2) ** 3 + np.random.default_rng(0).normal(0, 0.1, 90)
    pipeline = make_pipeline(StandardScaler(), PolynomialRegression())
    search = GridSearchCV(pipeline, {"polynomialregression__degree": [1, 2, 3, 15]})
    assert search.fit(TABLE, y).best_estimator_[-1].degree == 3


@pytest.mark.parametrize("model", MODELS)
def test_cross_validation_of_a_pipeline(model):
    pipeline = make_pipeline(StandardScaler(), model())
    assert cross_val_score(pipeline, TABLE, pd.Series(Y), cv=3).min() > 0.6


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_text_labels(dtype):
    labels = pd.Series(np.where(Y, "yes", "no"), dtype=dtype)
    model = KNNClassifier(1).fit(TABLE, labels)
    assert list(model.classes_) == ["no", "yes"]
    assert list(model.predict(TABLE)) == list(labels)


@pytest.mark.parametrize("model", MODELS)
def test_the_container_makes_no_difference(model):
    expected = model().fit(X, Y).predict(X)
    labels = pd.Series(Y, index=range(90, 0, -1))
    for form in [X.tolist(), np.uint8(X), TABLE, TABLE.astype("Int64"), X.astype("O")]:
        assert_allclose(model().fit(form, labels).predict(form), expected)


def test_a_refit_on_an_array_forgets_the_column_names():
    model = LinearRegression().fit(TABLE, Y)
    with pytest.warns(UserWarning, match="feature names"):
        model.predict(X)
    assert not hasattr(model.fit(X, Y), "feature_names_in_")


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("word", "Column 'b' of X contains text"),
        ("12", "Column 'b' of X contains text"),
        (pd.Timestamp("2020"), "Column 'b' of X holds dates"),
        (pd.NA, "Column 'b' of X contains missing"),
        (np.nan, "X contains NaN"),
        (np.inf, "X contains infinity"),
    ],
)
def test_a_bad_column_is_refused(model, column, message):
    with pytest.raises(ValueError, match=message):
        model().fit(TABLE.assign(b=column), Y)
    with pytest.raises(ValueError, match=message):
        model().fit(TABLE, Y).predict(TABLE.assign(b=column))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("gap", [np.nan, None, pd.NA])
@pytest.mark.parametrize("label", [1, "yes"])
def test_a_missing_target_is_refused(model, gap, label):
    with pytest.raises(ValueError, match="y contains missing"):
        model().fit(X, [label] * 89 + [gap])


def test_a_regressor_refuses_a_text_target_and_a_constant_score():
    with pytest.raises(ValueError, match="y contains text"):
        LinearRegression().fit(X, Y.astype(str))
    with pytest.raises(ValueError, match="is the same"):
        LinearRegression().fit(X, Y).score(X, np.full(90, 0.1))


@pytest.mark.parametrize("model", MODELS)
def test_numbered_columns_in_another_order_are_refused(model):
    numbered = pd.DataFrame(X)
    fitted = model().fit(numbered, Y)
    assert_allclose(fitted.predict(numbered), fitted.predict(X))
    with pytest.raises(ValueError, match=r"in the same order: \[0, 1\]"):
        fitted.predict(numbered[[1, 0]])


def test_a_regressors_score_takes_weights():
    model, weights = LinearRegression().fit(X, Y), np.arange(90)
    expected = r2_score(Y, model.predict(X), sample_weight=weights)
    assert model.score(X, Y, sample_weight=weights) == pytest.approx(expected)
