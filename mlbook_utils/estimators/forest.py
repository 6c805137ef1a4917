"""A random forest as an estimator."""

import math
from copy import copy
from typing import Self

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from mlbook_utils.estimators.tree import DecisionTree, TreeClassifier
from mlbook_utils.estimators.validation import query_features
from mlbook_utils.inputs import as_count, as_flag
from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.models.forest import grow_forest, importances, out_of_bag_votes, vote
from mlbook_utils.models.tree import Tree

SHARED = "classes_", "n_features_in_", "feature_names_in_", "_columns", "_tie_order"


class RandomForest(TreeClassifier):
    """A classifier that lets `n_estimators` entropy trees vote.

    Each tree grows on resampled rows, and each split looks at `max_features` random
    features: "sqrt" of their number, a whole number, or None for all. Fitting sets
    `estimators_`, a list of `DecisionTree`s, whose limits apply. With `oob_score=True`
    it also sets `oob_score_`, the accuracy when each row is judged by the trees that
    never saw it. A row that every tree saw is left out of that score.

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
        size, m = as_count(self.n_estimators, "n_estimators"), self._offered()
        scoring = as_flag(self.oob_score, "oob_score")
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        rng = np.random.default_rng(seed)
        trees, samples = grow_forest(table, codes, size, m, max_depth, rng)
        self.estimators_ = [self._as_estimator(tree) for tree in trees]
        self.__dict__.pop("oob_score_", None)
        if scoring:
            votes = out_of_bag_votes(trees, samples, table)
            judged = votes.any(axis=1)
            if not judged.any():
                raise ValueError("Every tree saw every row. Use more rows or trees.")
            self.oob_score_ = float(np.mean((self._winners(votes) == codes)[judged]))
        return self

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """Each class's share of the votes, for each row."""
        queries = query_features(self, X)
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

    def _offered(self) -> int:
        total = self.n_features_in_
        if self.max_features in (None, "sqrt"):
            return math.isqrt(total) if self.max_features else total
        return as_count(self.max_features, "max_features", maximum=total)

    def _as_estimator(self, tree: Tree) -> DecisionTree:
        model = DecisionTree(self.max_depth)
        model.__dict__.update(item for item in vars(self).items() if item[0] in SHARED)
        return model._keep(tree)
