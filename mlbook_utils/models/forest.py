"""Random forests: many trees, each grown with a little chance in it, and a vote."""

import math
from copy import copy
from functools import partial
from typing import Self

import numpy as np
from numpy.random import Generator, RandomState
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from mlbook_utils.estimators.validation import query_features
from mlbook_utils.inputs import as_count, as_flag
from mlbook_utils.inputs.arrays import Indices, Matrix, Vector
from mlbook_utils.models.nodes import PackedTree, Question, Tree
from mlbook_utils.models.tree import (
    DecisionTree,
    TreeClassifier,
    class_shares,
    grow,
    importances,
    search,
)


def bootstrap(n: int, rng: Generator) -> Indices:
    """Draw n of the n rows, putting each back: some come twice, and some never."""
    return rng.integers(n, size=n)


def ask_at_random(
    X: Matrix, y: Indices, m: int, rng: Generator, rows: Indices
) -> Question | None:
    """The best question on m random features. If those are constant, m others."""
    shuffled = rng.permutation(X.shape[1])
    for start in range(0, len(shuffled), m):
        if question := search(X, y, rows, features=shuffled[start : start + m]):
            return question
    return None


def grow_at_random(
    X: Matrix, y: Indices, m: int, max_depth: float, rng: Generator
) -> tuple[PackedTree, Indices]:
    """One tree of a forest, and the rows it never saw: its out-of-bag rows."""
    rows = bootstrap(len(X), rng)
    tree = grow(X, y, rows, max_depth, ask=partial(ask_at_random, X, y, m, rng))
    times_drawn = np.bincount(rows, minlength=len(X))
    return PackedTree(tree), np.flatnonzero(times_drawn == 0)


def vote(trees: list[Tree], X: Matrix) -> Matrix:
    """Each class's share of the votes. A mixed leaf divides its tree's vote."""
    return np.divide(sum(class_shares(tree, X) for tree in trees), len(trees))


class RandomForest(TreeClassifier):
    """A classifier that lets `n_estimators` entropy trees vote.

    Each tree grows on resampled rows, and each split looks at `max_features` random
    features: "sqrt" of their number, a whole number, or None for all. Fitting sets
    `estimators_`, a list of `DecisionTree`s. With `oob_score=True` it also sets
    `oob_score_`, the accuracy when each row is judged by the trees that never saw it.
    A row that every tree saw is left out of that score.

    >>> X, y = [[1], [2], [3], [7], [8], [9]], [0, 0, 0, 1, 1, 1]
    >>> RandomForest(n_estimators=25, random_state=0).fit(X, y).predict([[0], [10]])
    array([0, 1])
    """

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        max_depth: int | None = None,
        max_features: int | str | None = "sqrt",
        oob_score: bool = False,
        random_state: int | RandomState | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.max_features = max_features
        self.oob_score = oob_score
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the trees."""
        table, codes, max_depth = self._prepare(X, y)
        m = self._features_per_split()
        scoring = as_flag(self.oob_score, "oob_score")
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        rng = np.random.default_rng(seed)
        votes = np.zeros((len(table), len(self.classes_)))
        self.estimators_ = []
        for _ in range(as_count(self.n_estimators, "n_estimators")):
            tree, unseen = grow_at_random(table, codes, m, max_depth, rng)
            self.estimators_.append(self._as_estimator(tree))
            if scoring:
                votes[unseen] += class_shares(tree, table[unseen])
        self.__dict__.pop("oob_score_", None)
        if scoring:
            judged = votes.any(axis=1)
            if not judged.any():
                raise ValueError("Every tree saw every row. Use more rows or trees.")
            self.oob_score_ = float(np.mean((self._winners(votes) == codes)[judged]))
        return self

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """Each class's share of the votes, for each row."""
        queries = np.ascontiguousarray(query_features(self, X))  # Trees read by row.
        return vote([model.tree_ for model in self.estimators_], queries)

    @property
    def feature_importances_(self) -> Vector:
        """Each feature's share of the information gained, averaged over the trees."""
        check_is_fitted(self)
        trees = [model.tree_ for model in self.estimators_]
        return importances(trees, self.n_features_in_)

    def first(self, n: int) -> Self:
        """The forest of this one's first n trees, with no refitting or `oob_score_`."""
        check_is_fitted(self)
        smaller = copy(self)
        smaller.n_estimators = as_count(n, "n", maximum=len(self.estimators_))
        smaller.estimators_ = self.estimators_[:n]
        smaller.__dict__.pop("oob_score_", None)
        return smaller

    def _features_per_split(self) -> int:
        total = self.n_features_in_
        if self.max_features is None:
            return total
        if self.max_features == "sqrt":
            return math.isqrt(total)
        return as_count(self.max_features, "max_features", maximum=total)

    def _as_estimator(self, tree: PackedTree) -> DecisionTree:
        model = DecisionTree(self.max_depth)
        model.tree_ = tree
        for name in "classes_", "n_features_in_", "feature_names_in_", "_tie_order":
            if hasattr(self, name):
                setattr(model, name, getattr(self, name))
        return model
