import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeClassifier

from mlbook_utils import DecisionTree, plots
from mlbook_utils.plots.branches import draw_branches, tint_leaves

TREE = DecisionTree().fit([[1], [2], [3], [4], [5]], [*"abbcc"]).tree_


def drawn(tree=TREE, **options):
    ax = Figure().add_subplot(xlim=(0, 340), ylim=(300, 0))
    draw_branches(ax, tree, ["size"], ["a", "b", "c"], **options)
    return ax


def test_yes_goes_left_and_each_split_stands_above_and_between_its_sides():
    at = {text.get_text(): text.xy for text in drawn().texts}
    across = [at[text][0] for text in ["a", "≤ 1.5", "b", "≤ 3.5", "c"]]
    assert across == sorted(across)
    assert at["≤ 3.5"][1] < at["≤ 1.5"][1] < at["c"][1] < at["a"][1] == at["b"][1]
    assert at["1/1"][0] == at["a"][0]


@pytest.mark.parametrize(("size", "leaf"), [(1.5, "a"), (1.6, "b"), (9, "c")])
def test_a_querys_path_ends_at_its_leaf(size, leaf):
    ax = drawn(query=[size])
    [column] = [text.xy[0] for text in ax.texts if text.get_text() == leaf]
    path, ring = ax.lines[-2:]
    assert path.get_xdata()[-1] == pytest.approx(column)
    assert ring.get_xdata() == pytest.approx([column])


def test_a_band_is_as_wide_as_its_rows():
    # The rows of "a" and of "c" each end in one band, whose 9th and 10th corners meet
    # the leaf.
    a, _, c = (np.ptp(band.get_xy()[8:10, 0]) for band in drawn().patches[:3])
    assert c == pytest.approx(2 * a)


def test_a_crowded_tree_keeps_to_its_frame_and_drops_its_words():
    tree = DecisionTree().fit(np.arange(30)[:, None], np.arange(30) % 2).tree_
    ax = drawn(tree, frame=(100, 50, 120, 200))
    leaves = np.vstack([line.get_xydata() for line in ax.lines])
    assert len(leaves) == 30
    assert ((leaves > [100, 50]) & (leaves < [220, 250])).all()
    assert not ax.texts


def test_each_spot_is_tinted_as_scikit_learn_predicts():
    rng = np.random.default_rng(0)
    X, spots = rng.random((200, 2)), rng.random((100, 2))
    y = (X[:, 0] > 0.3) * (1 + (X[:, 1] > X[:, 0]))
    ax = Figure().add_subplot(xlim=(0, 1), ylim=(0, 1))
    tint_leaves(ax, DecisionTree(2).fit(X, y).tree_)
    theirs = DecisionTreeClassifier(criterion="entropy", max_depth=2).fit(X, y)
    for spot, kind in zip(spots, theirs.predict(spots), strict=True):
        tints = [
            to_hex(tint.get_facecolor()[0])
            for tint in ax.collections
            if any(path.contains_point(spot) for path in tint.get_paths())
        ]
        assert tints == [plots.COLORS[kind]]
