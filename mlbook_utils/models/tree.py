"""Decision trees: a flowchart grown by always asking the most informative question."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from mlbook_utils.estimators.validation import classification_data, query_features
from mlbook_utils.inputs import as_count
from mlbook_utils.inputs.arrays import Indices, Labels, Matrix, Vector
from mlbook_utils.models.nodes import Node, PackedTree, Question, Tree

ROUNDING = 1e-12  # Gains this close are a tie, and the first question wins.
BATCH = 10_000  # Features are searched together, up to this many values at once.
MAX_TABLE_SIZE = 20_000_000

Asker: TypeAlias = Callable[[Indices], Question | None]  # given a node's rows


def gains(labels: Indices) -> Matrix:
    """The information gain of cutting each row of labels at each place.

    A group's size n times its entropy is n log n, less c log c for each class count c.
    So one table of those products serves every cut.
    """
    n = labels.shape[1]
    products = np.arange(n + 1.0)
    products[1:] *= np.log2(products[1:])

    def lost_by_cutting(total: int) -> Vector:
        return products[total] - products[: total + 1] - products[total::-1]

    gain = lost_by_cutting(n)[1:-1]
    for label, total in enumerate(np.bincount(labels[0]).tolist()):
        if total:
            passed = (labels[:, :-1] == label).cumsum(axis=1)
            gain = gain - lost_by_cutting(total).take(passed)
    return gain / n


def best_question(columns: Matrix, y: Indices) -> Question | None:
    """Try a threshold between every two neighboring values of every feature.

    `columns` has a row for each feature. Gives None if all of them are constant.
    """
    values, gain = np.sort(columns), gains(y.take(columns.argsort()))
    gain[values[:, :-1] == values[:, 1:]] = -1  # No threshold parts equal values.
    best = gain.item(gain.argmax())
    if best == -1:
        return None
    feature, i = divmod(int((gain >= best - ROUNDING).argmax()), gain.shape[1])
    threshold = midway(values.item(feature, i), values.item(feature, i + 1))
    return Question(feature, threshold, max(0.0, best))


def midway(low: float, high: float) -> float:
    """A threshold that `low` passes and `high` doesn't, even after rounding."""
    middle = low / 2 + high / 2
    return middle if low <= middle < high else low


def grow(X: Matrix, y: Indices, rows: Indices, max_depth: float, ask: Asker) -> Tree:
    """Split each node by `ask`, until it is pure, too deep, or can't be split."""
    k = y.max() + 1
    tree = [Node(np.bincount(y[rows], minlength=k), depth=0)]
    waiting = [(tree[0], rows)]
    while waiting:
        node, rows = waiting.pop()
        if np.count_nonzero(node.counts) > 1 and node.depth < max_depth:
            node.question = ask(rows)
        if node.question:
            says_yes = X[rows, node.question.feature] <= node.question.threshold
            node.yes, node.no = len(tree), len(tree) + 1
            for side in rows.compress(says_yes), rows.compress(~says_yes):
                tree.append(Node(np.bincount(y[side], minlength=k), node.depth + 1))
                waiting.append((tree[-1], side))
    return tree


def reading_order(tree: Tree) -> Iterator[tuple[str, Node]]:
    """Each node and the answer that leads to it, a whole "yes" side before its "no"."""
    waiting = [("", tree[0])]
    while waiting:
        answer, node = waiting.pop()
        yield answer, node
        if node.question:
            waiting += [("no: ", tree[node.no]), ("yes: ", tree[node.yes])]


def class_shares(tree: Tree, X: Matrix) -> Matrix:
    """For each row, the mix of classes in its leaf."""
    packed = tree if isinstance(tree, PackedTree) else PackedTree(tree)
    return packed.class_shares(X)


def importances(trees: list[PackedTree], n_features: int) -> Vector:
    """Each feature's share of the gain, weighted by rows and averaged over trees."""
    totals = np.zeros((len(trees), n_features))
    for total, tree in zip(totals, trees, strict=True):
        weighted = tree.counts.sum(axis=1) * tree.gains * (tree.gains > ROUNDING)
        total += np.bincount(tree.features, weighted, n_features)
    useful = totals[totals.any(axis=1)]
    return (useful / useful.sum(axis=1, keepdims=True)).sum(axis=0) / (len(useful) or 1)


def search(X: Matrix, y: Indices, rows: Indices, features: Indices) -> Question | None:
    """The best question on some rows and features, a few features at a time."""
    labels, best = y[rows], None
    size = max(1, BATCH // len(rows))
    for start in range(0, len(features), size):
        some = features[start : start + size]
        found = best_question(X[rows, some[:, None]], labels)
        if found and (best is None or found.gain > best.gain + ROUNDING):
            best = Question(int(some[found.feature]), found.threshold, found.gain)
    return best


class TreeClassifier(ClassifierMixin, BaseEstimator):
    """What a tree and a forest share: their checks, and how they pick a winner."""

    max_depth: int | None

    def predict(self, X: ArrayLike) -> Labels:
        """The likeliest class. A tie goes to the class with more training rows."""
        winners = self._winners(self.predict_proba(X))
        return self.classes_[winners]

    def _prepare(self, X: ArrayLike, y: ArrayLike) -> tuple[Matrix, Indices, float]:
        features, self.classes_, codes = classification_data(self, X, y)
        cells = len(codes) * len(self.classes_)
        as_count(cells, "The number of rows times classes", maximum=MAX_TABLE_SIZE)
        # Classes of one size are ranked by their data, so that names never matter.
        members = (features[codes == code] for code in range(len(self.classes_)))
        ranks = [(-len(rows), *rows.min(axis=0), *rows.max(axis=0)) for rows in members]
        firsts = np.unique(codes, return_index=True)[1]
        self._tie_order = np.lexsort([firsts, *np.transpose(ranks)[::-1]])
        if self.max_depth is None:
            return features, codes, np.inf
        return features, codes, as_count(self.max_depth, "max_depth", minimum=0)

    def _winners(self, shares: Matrix) -> Indices:
        return self._tie_order[shares.take(self._tie_order, axis=1).argmax(axis=1)]


class DecisionTree(TreeClassifier):
    """A classifier that splits by entropy, down to `max_depth` or until it is pure.

    Fitting sets `tree_`, a sequence of `Node`s with the root first. Of equally good
    questions it asks the one on the earliest feature, so nothing is random. Rows
    times classes may be up to 20 million.

    >>> model = DecisionTree().fit([[1], [2], [8], [9]], ["low", "low", "high", "high"])
    >>> print(model.flowchart(["size"]))
    size <= 5?
      yes: low (2 of 2)
      no: high (2 of 2)
    """

    def __init__(self, max_depth: int | None = None) -> None:
        self.max_depth = max_depth

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the tree."""
        table, codes, max_depth = self._prepare(X, y)
        ask = partial(search, table, codes, features=np.arange(table.shape[1]))
        rows = np.arange(len(table))
        self.tree_ = PackedTree(grow(table, codes, rows, max_depth, ask))
        return self

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """The share of each class in each row's leaf."""
        queries = query_features(self, X)
        return class_shares(self.tree_, queries)

    @property
    def feature_importances_(self) -> Vector:
        """Each feature's share of the information that the tree gains."""
        check_is_fitted(self)
        return importances([self.tree_], self.n_features_in_)

    def get_depth(self) -> int:
        """The most questions that any row is asked."""
        check_is_fitted(self)
        return int(self.tree_.depths.max())

    def get_n_leaves(self) -> int:
        """How many leaves the tree has."""
        check_is_fitted(self)
        return (len(self.tree_) + 1) // 2  # Each question adds two nodes and one leaf.

    def verdict(self, node: Node) -> object:
        """The class that a node of `tree_` would predict."""
        return self.classes_[self._winners(node.counts[None].astype(float))[0]]

    def flowchart(self, feature_names: Sequence[str] | None = None) -> str:
        """The tree as indented text. Names default to the DataFrame's, or x0, x1, …"""
        check_is_fitted(self)
        numbered = [f"x{i}" for i in range(self.n_features_in_)]
        if feature_names is None:
            feature_names = getattr(self, "feature_names_in_", numbered)
        if len(feature_names) != len(numbered):
            raise ValueError(
                f"feature_names needs {len(numbered)} names, one a column."
            )
        lines = []
        for answer, node in reading_order(self.tree_):
            if node.question:
                feature, threshold, _ = node.question
                text = f"{feature_names[feature]} <= {threshold:.12g}?"
            else:
                text = (
                    f"{self.verdict(node)} ({node.counts.max()} of {node.counts.sum()})"
                )
            lines.append("  " * node.depth + answer + text)
        return "\n".join(lines)
