from itertools import product

import numpy as np
import pytest

from mlbook_utils import DecisionTree
from mlbook_utils.models.pruning import first_splits, prune


def grown(seed, max_depth=4):
    rng = np.random.default_rng(seed)
    X, y = rng.random((60, 2)), rng.integers(3, size=60)
    return DecisionTree(max_depth).fit(X, y).tree_


def mistakes(leaves):
    return sum(leaf.counts.sum() - leaf.counts.max() for leaf in leaves)


def every_pruning(node):
    """The leaves of each tree that pruning could leave."""
    yield [node]
    if node.question:
        for yes, no in product(every_pruning(node.yes), every_pruning(node.no)):
            yield yes + no


def outline(tree):
    return [(node.depth, node.question, node.counts.tolist()) for node in tree]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("alpha", [0, 0.5, 1, 2, 100])
def test_pruning_finds_the_smallest_of_the_cheapest_trees(seed, alpha):
    def rank(leaves):
        return mistakes(leaves) + alpha * len(leaves), len(leaves)

    root = grown(seed)[0]
    kept = [node for node in prune(root, alpha) if not node.question]
    assert rank(kept) == min(map(rank, every_pruning(root)))


@pytest.mark.parametrize("depth", range(5))
def test_the_first_splits_make_the_tree_of_each_depth_in_turn(depth):
    shallow = grown(0, depth)
    assert outline(first_splits(grown(0), len(shallow) // 2)) == outline(shallow)


def test_each_further_split_adds_two_nodes():
    assert [len(first_splits(grown(0), n)) for n in range(5)] == [1, 3, 5, 7, 9]
