"""What the classifiers, and the models that find structure, must all do."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from mlbook_utils.estimators.forest import RandomForest
from mlbook_utils.estimators.kmeans import KMeans
from mlbook_utils.estimators.logistic import LogisticRegression
from mlbook_utils.estimators.network import NeuralNetwork
from mlbook_utils.estimators.pca import PCA
from mlbook_utils.estimators.tree import DecisionTree
from mlbook_utils.models.density import KernelDensity

TREE, FOREST = DecisionTree(), RandomForest(5, random_state=0)
LOGISTIC, NETWORK = LogisticRegression(), NeuralNetwork(max_iter=100, random_state=0)
CLASSIFIERS = [TREE, FOREST, LOGISTIC, NETWORK]
MODELS = [*CLASSIFIERS, KMeans(), PCA(), KernelDensity()]

IRIS = load_iris(as_frame=True)
SPECIES = pd.Series(IRIS.target_names[IRIS.target], index=range(150, 0, -1))
RNG = np.random.default_rng(0)
X, Y = RNG.integers(6, size=(80, 2)) * 40, RNG.integers(3, size=80)


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_passes_scikit_learns_checks(model):
    results = check_estimator(model, on_skip=None, on_fail=None)
    assert [r["check_name"] for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_fitting_leaves_the_data_alone(model):
    for order in "CF":
        data = np.array(X, dtype=float, order=order)
        clone(model).fit(data, Y)
        assert np.array_equal(data, X)


@pytest.mark.parametrize("model", MODELS, ids=str)
@pytest.mark.parametrize(("cell", "message"), [(np.nan, "NaN"), ("7", "text")])
def test_gaps_and_text_are_refused(model, cell, message):
    with pytest.raises(ValueError, match=f"X contains {message}"):
        clone(model).fit([*X[1:].tolist(), [1, cell]], Y)


@pytest.mark.parametrize("model", CLASSIFIERS, ids=str)
def test_cross_validates_on_a_dataframe_with_text_labels(model):
    assert cross_val_score(model, IRIS.data, SPECIES, cv=3).mean() > 0.9


def test_a_grid_search_tunes_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), PCA(), DecisionTree())
    grid = {"pca__n_components": [2], "decisiontree__max_depth": [1, 3]}
    search = GridSearchCV(pipeline, grid, cv=3).fit(IRIS.data, SPECIES)
    assert search.best_params_["decisiontree__max_depth"] == 3
    assert search.predict(IRIS.data[:1]).tolist() == ["setosa"]


@pytest.mark.parametrize("model", CLASSIFIERS, ids=str)
@pytest.mark.parametrize(
    "changed", [X + 1.7e9, X * [2.0**600, 2.0**-600], X.astype(np.uint8)]
)
def test_offset_unit_and_number_type_change_nothing(model, changed):
    expected = clone(model).fit(X, Y).predict_proba(X)
    actual = clone(model).fit(changed, Y).predict_proba(changed)
    assert actual == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("model", CLASSIFIERS, ids=str)
@pytest.mark.parametrize("names", ["cab", "bac"])
def test_the_names_of_the_classes_change_nothing(model, names):
    names = np.array(list(names))
    expected = names[clone(model).fit(X, Y).predict(X)]
    assert np.array_equal(clone(model).fit(X, names[Y]).predict(X), expected)


@pytest.mark.parametrize("labels", [pd.cut(Y, 2), (Y > 0).astype(object)])
def test_labels_that_scikit_learn_cannot_score_are_refused_with_the_fix(labels):
    with pytest.raises(ValueError, match=r"y\.astype\(str\)"):
        DecisionTree().fit(X, labels)
