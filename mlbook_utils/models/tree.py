"""Decision trees: split the rows where the gain is highest, and repeat."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from mlbook_utils.inputs.arrays import Array, Indices, Matrix, Vector
from mlbook_utils.maths.entropy import gain


class Question(NamedTuple):
    """Is this feature at most this threshold? Asking gains this many bits."""

    feature: int
    threshold: float
    gain: float

    def split(self, X: Matrix, rows: Indices) -> tuple[Indices, Indices]:
        """The rows that answer yes, and those that answer no."""
        says_yes = X[:, self.feature][rows] <= self.threshold
        return rows[says_yes], rows[~says_yes]


class Node(NamedTuple):
    """One node of a tree. A leaf has no question."""

    counts: Indices  # how many training rows of each class got here
    depth: int
    question: Question | None = None
    yes: "Node | None" = None
    no: "Node | None" = None


Tree: TypeAlias = list[Node]  # the root, then all of its "yes" side, then its "no" side
Asker: TypeAlias = Callable[[Indices], Question | None]  # given a node's rows


def midway(low: Vector, high: Vector) -> Vector:
    """Thresholds that `low` passes and `high` doesn't, even after rounding."""
    middle = low / 2 + high / 2
    return np.where((low <= middle) & (middle < high), middle, low)


def all_cuts(values: Vector, labels: Indices) -> tuple[Vector, Array]:
    """A threshold in each gap between values, and the class counts on its two sides."""
    order = values.argsort()
    values, labels = values[order], labels[order]
    so_far = np.cumsum(labels[:, None] == np.arange(labels.max() + 1), axis=0)
    gaps = np.flatnonzero(values[:-1] < values[1:])
    yes, no = so_far[gaps], so_far[-1] - so_far[gaps]
    return midway(values[gaps], values[gaps + 1]), np.stack([yes, no], axis=1)


def best_question(
    X: Matrix, y: Indices, features: Iterable[int], rows: Indices
) -> Question | None:
    """Try every split of every feature, and keep the first with the highest gain."""
    best = None
    for feature in features:
        thresholds, splits = all_cuts(X[rows, feature], y[rows])
        gains = gain(splits).round(10)  # so that rounding errors settle no ties
        if len(gains) and (best is None or gains.max() > best.gain):
            i = gains.argmax()
            best = Question(feature, thresholds.item(i), gains.item(i))
    return best


def grow(X: Matrix, y: Indices, rows: Indices, max_depth: float, ask: Asker) -> Tree:
    """Split the rows by `ask`, and grow a tree on each side. Gives all the nodes."""
    classes = y.max() + 1

    def branch(rows: Indices, depth: int) -> Tree:
        counts = np.bincount(y[rows], minlength=classes)
        is_mixed = counts.max() < len(rows)
        question = ask(rows) if is_mixed and depth < max_depth else None
        if question is None:
            return [Node(counts, depth)]
        yes_rows, no_rows = question.split(X, rows)
        no, yes = branch(no_rows, depth + 1), branch(yes_rows, depth + 1)
        return [Node(counts, depth, question, yes[0], no[0]), *yes, *no]

    return branch(rows, depth=0)


def route(node: Node, X: Matrix, rows: Indices) -> Iterator[tuple[Node, Indices]]:
    """Send rows down from a node. Gives each leaf, with the rows that end there."""
    if node.question and node.yes and node.no:
        yes_rows, no_rows = node.question.split(X, rows)
        yield from route(node.yes, X, yes_rows)
        yield from route(node.no, X, no_rows)
    else:
        yield node, rows


def class_shares(tree: Tree, X: Matrix) -> Matrix:
    """For each row, the mix of classes in its leaf."""
    root = tree[0]
    shares = np.zeros((len(X), len(root.counts)))
    for leaf, rows in route(root, X, np.arange(len(X))):
        shares[rows] = leaf.counts / leaf.counts.sum()
    return shares
