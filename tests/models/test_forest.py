import numpy as np
import pytest

from mlbook_utils.models.forest import (
    grow_forest,
    out_of_bag_votes,
    random_features,
    vote,
)

X = np.random.default_rng(0).normal(size=(1000, 2))
Y = (X[:, 0] > X[:, 1]).astype(int)


def test_a_tree_misses_about_one_row_in_e_and_votes_only_on_those():
    trees, samples = grow_forest(X, Y, 1, 2, 1, np.random.default_rng(0))
    assert trees[0][0].counts.sum() == len(X)
    judged = np.flatnonzero(out_of_bag_votes(trees, samples, X).any(axis=1))
    assert set(judged) == set(range(1000)) - set(samples[0])
    assert len(judged) / len(X) == pytest.approx(1 / np.e, abs=0.03)


def test_the_vote_learns_a_slanted_border():
    trees, _ = grow_forest(X[:100], Y[:100], 20, 1, np.inf, np.random.default_rng(0))
    shares = vote(trees, X[100:])
    assert shares.sum(axis=1) == pytest.approx(1)
    assert np.mean(shares.argmax(axis=1) == Y[100:]) > 0.9


@pytest.mark.parametrize("seed", range(5))
def test_an_offer_holds_a_feature_that_varies(seed):
    table = np.zeros((2, 20))
    table[0, 7] = 1
    offered = random_features(table, 4, np.random.default_rng(seed))
    assert 7 in offered
    assert len(set(offered)) == 4
