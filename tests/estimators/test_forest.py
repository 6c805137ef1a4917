import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier

from mlbook_utils.estimators.forest import RandomForest

X, Y = make_classification(
    1300, 5, n_informative=3, n_redundant=0, flip_y=0.1, random_state=0
)
TRAIN, TEST = (X[:300], Y[:300]), (X[300:], Y[300:])


def test_agrees_with_scikit_learn_but_for_chance():
    ours = RandomForest(oob_score=True, random_state=0).fit(*TRAIN)
    theirs = RandomForestClassifier(criterion="entropy", oob_score=True, random_state=0)
    theirs.fit(*TRAIN)
    again = RandomForestClassifier(criterion="entropy", random_state=1).fit(*TRAIN)
    chance = np.abs(again.predict_proba(X) - theirs.predict_proba(X)).mean()
    assert np.abs(ours.predict_proba(X) - theirs.predict_proba(X)).mean() < 1.2 * chance
    assert ours.oob_score_ == pytest.approx(theirs.oob_score_, abs=0.03)
    assert ours.feature_importances_ == pytest.approx(
        theirs.feature_importances_, abs=0.03
    )
    assert ours.score(*TEST) > max(tree.score(*TEST) for tree in ours.estimators_[:10])


@pytest.mark.parametrize("trees", [1, 10])
def test_the_out_of_bag_score_is_not_fooled_by_noise(trees):
    coins = np.random.default_rng(0).integers(2, size=len(X))
    model = RandomForest(trees, oob_score=True, random_state=0).fit(X, coins)
    assert model.score(X, coins) > 0.75
    assert model.oob_score_ == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize(("m", "asked"), [(1, {0, 1, 2, 3, 4}), (None, {2})])
def test_fewer_features_a_split_make_the_trees_differ(m, asked):
    model = RandomForest(40, max_depth=1, max_features=m, random_state=0)
    trees = model.fit(X, X[:, 2] > 0).estimators_
    assert {tree.tree_[0].question.feature for tree in trees} == asked


def test_constant_features_do_not_stop_a_tree():
    wide = np.column_stack([np.zeros((300, 20)), X[:300, 0]])
    model = RandomForest(5, random_state=0).fit(wide, X[:300, 0] > 0)
    assert all(tree.get_depth() == 1 for tree in model.estimators_)


def test_the_first_trees_are_the_smaller_forest():
    large = RandomForest(6, oob_score=True, random_state=1).fit(*TRAIN)
    small = RandomForest(2, random_state=1).fit(*TRAIN)
    assert np.array_equal(large.first(2).predict_proba(X), small.predict_proba(X))
    assert not hasattr(large.first(2), "oob_score_")
    assert len(large.estimators_) == 6


@pytest.mark.parametrize(
    "setting", [{"n_estimators": 0}, {"max_features": 6}, {"oob_score": "no"}]
)
def test_a_bad_setting_is_refused(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        RandomForest(**setting).fit(*TRAIN)
