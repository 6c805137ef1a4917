import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier

from mlbook_utils.estimators.tree import DecisionTree


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rows", [400, 4000])
def test_matches_scikit_learn(seed, rows):
    X, y = make_classification(
        rows, 6, n_informative=4, n_redundant=0, n_classes=3, random_state=seed
    )
    X = X.astype(np.float32)  # what scikit-learn's trees work in
    ours = DecisionTree(2).fit(X, y)
    theirs = DecisionTreeClassifier(criterion="entropy", max_depth=2).fit(X, y)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    assert ours.tree_[0].question.threshold == pytest.approx(theirs.tree_.threshold[0])
    assert ours.get_n_leaves() == theirs.get_n_leaves()


@pytest.mark.parametrize("seed", range(5))
def test_the_first_question_is_the_best_of_all(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(5, size=(40, 3)), rng.integers(4, size=40)

    def mess(labels):
        return len(labels) / 40 * stats.entropy(np.bincount(labels), base=2)

    gain, feature, threshold = max(
        (mess(y) - mess(y[X[:, j] <= t]) - mess(y[X[:, j] > t]), j, t)
        for j in range(3)
        for t in (0.5, 1.5, 2.5, 3.5)
    )
    question = DecisionTree().fit(X, y).tree_[0].question
    assert question == pytest.approx((feature, threshold, gain))


@pytest.mark.parametrize(("a", "b", "bits"), [(9, 5, 0.940285958670631), (7, 7, 1)])
def test_a_perfect_question_gains_all_the_entropy(a, b, bits):
    model = DecisionTree().fit(np.arange(14)[:, None], [0] * a + [1] * b)
    assert model.tree_[0].question.gain == pytest.approx(bits)


def test_keeps_going_when_no_single_question_helps():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert DecisionTree().fit(X, y).predict(X).tolist() == y


@pytest.mark.parametrize("low", [1.7e9, np.nextafter(1, 2), 1.7e308, 5e-324])
def test_parts_values_that_are_one_rounding_apart(low):
    X = [[low], [np.nextafter(low, np.inf)]]
    assert DecisionTree().fit(X, [0, 1]).predict(X).tolist() == [0, 1]


def test_identical_rows_make_one_mixed_leaf():
    model = DecisionTree().fit([[1]] * 4, [0, 1, 1, 1])
    assert model.predict_proba([[5]]).tolist() == [[0.25, 0.75]]
    assert model.feature_importances_.tolist() == [0]


@pytest.mark.parametrize(("common", "rare"), ["ab", "ba"])
def test_a_tied_leaf_goes_to_the_larger_class(common, rare):
    model = DecisionTree().fit([[0], [0], [1]], [rare, common, common])
    assert model.predict([[0]])[0] == model.verdict(model.tree_[1]) == common


@pytest.mark.parametrize("seed", range(5))
def test_row_order_changes_nothing(seed):
    rng = np.random.default_rng(seed)
    X, y, order = (
        rng.integers(4, size=(60, 3)),
        rng.integers(3, size=60),
        rng.permutation(60),
    )
    shuffled = DecisionTree().fit(X[order], y[order])
    assert shuffled.flowchart() == DecisionTree().fit(X, y).flowchart()


def alternating(n):
    return np.arange(n)[:, None], np.arange(n) % 2


def test_the_deepest_tree_allowed_can_be_saved_and_copied():
    X, y = alternating(201)
    model = copy.deepcopy(pickle.loads(pickle.dumps(DecisionTree().fit(X, y))))
    assert model.get_depth() == 200
    assert model.score(X, y) == 1
    assert len(model.flowchart().splitlines()) == 401


@pytest.mark.parametrize(("rows", "depth"), [(202, None), (1100, None), (1100, 5000)])
def test_a_deeper_tree_is_refused_with_the_fix(rows, depth):
    with pytest.raises(ValueError, match="Set max_depth to 200 or less"):
        DecisionTree(depth).fit(*alternating(rows))
    assert DecisionTree(200).fit(*alternating(rows)).get_depth() == 200


def test_the_flowchart_gives_a_whole_yes_side_before_its_no():
    model = DecisionTree().fit([[1], [2], [3], [4], [5], [6]], list("abcccc"))
    assert model.flowchart().splitlines() == [
        "x0 <= 2.5?",
        "  yes: x0 <= 1.5?",
        "    yes: a (1 of 1)",
        "    no: b (1 of 1)",
        "  no: c (4 of 4)",
    ]


def test_the_flowchart_uses_the_column_names():
    model = DecisionTree().fit(pd.DataFrame({"age": [3, 40]}), ["child", "adult"])
    assert model.flowchart().startswith("age <= 21.5?\n  yes: child (1 of 1)")
    with pytest.raises(ValueError, match="feature_names"):
        model.flowchart(["age", "height"])


@pytest.mark.parametrize("depth", [-1, 2.5, "3"])
def test_a_bad_depth_is_refused(depth):
    with pytest.raises(ValueError, match="max_depth"):
        DecisionTree(depth).fit([[0], [1]], [0, 1])


def test_a_class_for_every_one_of_many_rows_is_refused():
    with pytest.raises(ValueError, match="rows times classes"):
        DecisionTree().fit(np.zeros((5000, 1)), np.arange(5000))
