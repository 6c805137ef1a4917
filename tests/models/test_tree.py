from functools import partial

import numpy as np
import pytest

from mlbook_utils.models.tree import all_cuts, best_question, class_shares, grow

RNG = np.random.default_rng(0)
X, Y = RNG.integers(9, size=(200, 3)).astype(float), RNG.integers(3, size=200)


def test_there_is_a_cut_in_each_gap_and_none_between_equal_values():
    thresholds, splits = all_cuts(np.array([8.0, 2, 4, 2]), np.array([1, 0, 1, 1]))
    assert thresholds.tolist() == [3, 6]
    assert splits.tolist() == [[[1, 1], [0, 2]], [[1, 2], [0, 1]]]


def test_of_equally_good_questions_the_first_is_asked():
    twins, y = np.repeat([[1.0], [2], [3], [4]], 2, axis=1), np.array([0, 1, 1, 0])
    assert best_question(twins, y, [1, 0], np.arange(4))[:2] == (1, 1.5)


def test_rows_that_are_alike_have_no_question():
    assert best_question(np.ones((200, 2)), Y, [0, 1], np.arange(200)) is None


@pytest.mark.parametrize("depth", [0, 5, np.inf])
def test_rows_land_where_a_walk_down_the_nodes_does(depth):
    tree = grow(X, Y, np.arange(200), depth, partial(best_question, X, Y, range(3)))
    queries = np.random.default_rng(1).integers(18, size=(500, 3)) / 2

    def walk(row):
        node = tree[0]
        while question := node.question:
            yes, no = node.yes, node.no
            assert np.array_equal(node.counts, yes.counts + no.counts)
            node = yes if row[question.feature] <= question.threshold else no
        return node.counts / node.counts.sum()

    assert np.array_equal(class_shares(tree, queries), [walk(row) for row in queries])
