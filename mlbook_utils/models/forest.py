"""Random forests: many trees, each grown with a little chance in it, and a vote."""

from functools import partial

import numpy as np
from numpy.random import Generator

from mlbook_utils.inputs.arrays import Indices, Matrix, Vector
from mlbook_utils.models.tree import Question, Tree, best_question, class_shares, grow


def bootstrap(n: int, rng: Generator) -> Indices:
    """Draw n of the n rows, putting each back: some come twice, and some never."""
    return rng.integers(n, size=n)


def random_features(X: Matrix, m: int, rng: Generator) -> list[int]:
    """m features at random. If the rows are alike in all of those, m others."""
    shuffled = rng.permutation(X.shape[1])
    while len(shuffled) > m and (X[:, shuffled[:m]] == X[0, shuffled[:m]]).all():
        shuffled = shuffled[m:]
    return shuffled[:m].tolist()


def ask_at_random(
    X: Matrix, y: Indices, m: int, rng: Generator, rows: Indices
) -> Question | None:
    """The best question on m features, drawn afresh for these rows."""
    offered = random_features(X[rows], m, rng)
    return best_question(X, y, offered, rows)


def grow_forest(
    X: Matrix, y: Indices, n_trees: int, m: int, max_depth: float, rng: Generator
) -> tuple[list[Tree], list[Indices]]:
    """The trees, and the sample of rows that each one grew on."""
    ask = partial(ask_at_random, X, y, m, rng)
    trees, samples = [], []
    for _ in range(n_trees):
        rows = bootstrap(len(X), rng)
        trees.append(grow(X, y, rows, max_depth, ask))
        samples.append(rows)
    return trees, samples


def vote(trees: list[Tree], X: Matrix) -> Matrix:
    """Each class's share of the votes. A mixed leaf divides its tree's vote."""
    return np.divide(sum(class_shares(tree, X) for tree in trees), len(trees))


def out_of_bag_votes(trees: list[Tree], samples: list[Indices], X: Matrix) -> Matrix:
    """Each training row's votes, from the trees that never saw it."""
    votes = np.zeros((len(X), len(trees[0][0].counts)))
    for tree, rows in zip(trees, samples, strict=True):
        unseen = np.bincount(rows, minlength=len(X)) == 0
        votes[unseen] += class_shares(tree, X[unseen])
    return votes


def importances(trees: list[Tree], n_features: int) -> Vector:
    """Each feature's share of the gain, weighted by rows and averaged over trees."""
    totals = np.zeros((len(trees), n_features))
    for total, tree in zip(totals, trees, strict=True):
        for node in tree:
            if node.question:
                total[node.question.feature] += node.question.gain * node.counts.sum()
    useful = totals[totals.any(axis=1)]
    return (useful / useful.sum(axis=1, keepdims=True)).sum(axis=0) / (len(useful) or 1)
