"""The boxes of a decision tree, and a compact way to keep and to use many of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from mlbook_utils.inputs.arrays import Indices, Matrix
from mlbook_utils.maths.batches import in_batches

BATCH = 8000  # How many rows go down a tree together.


class Question(NamedTuple):
    """Is this feature at most this threshold? Asking gains this many bits."""

    feature: int
    threshold: float
    gain: float


@dataclass(slots=True)
class Node:
    """One box of the flowchart. A leaf has no question."""

    counts: Indices  # how many training rows of each class got here
    depth: int
    question: Question | None = None
    yes: int = 0  # where in the tree's list of nodes each answer leads
    no: int = 0  # always just after `yes`


# A flat list, root first: nested nodes could be too deep to print, copy or save.
Tree: TypeAlias = Sequence[Node]

NO_QUESTION = Question(feature=0, threshold=np.inf, gain=0)  # Every row says yes.


class PackedTree(Sequence[Node]):
    """A list of nodes, stored as an array for each field. A leaf leads to itself."""

    def __init__(self, tree: Tree) -> None:
        questions = (node.question or NO_QUESTION for node in tree)
        fields = zip(*questions, strict=True)
        self.features, self.thresholds, self.gains = map(np.array, fields)
        self.counts = np.array([node.counts for node in tree])
        self.depths = np.array([node.depth for node in tree])
        self.yes = np.array([node.yes or place for place, node in enumerate(tree)])

    def __len__(self) -> int:
        return len(self.yes)

    def __getitem__(self, place: Any) -> Any:
        place = range(len(self))[place]
        if isinstance(place, range):
            return [self[i] for i in place]
        counts, depth = self.counts[place], self.depths.item(place)
        if (yes := self.yes.item(place)) == place:
            return Node(counts, depth)
        fields = self.features, self.thresholds, self.gains
        question = Question(*(field.item(place) for field in fields))
        return Node(counts, depth, question, yes, yes + 1)

    def class_shares(self, X: Matrix) -> Matrix:
        """For each row, the mix of classes in its leaf."""
        shares = self.counts / self.counts.sum(axis=1, keepdims=True)
        return shares.take(in_batches(self._find_leaves, X, BATCH), axis=0)

    def _find_leaves(self, X: Matrix) -> Indices:
        """Send all the rows down together, a level at a time."""
        values, rows = X.ravel(), np.arange(len(X))
        leaves, places = np.zeros_like(rows), np.zeros_like(rows)
        while len(rows):
            starts = rows * X.shape[1]
            for _ in range(4):  # Looking for finished rows at every level is slower.
                asked = values.take(starts + self.features.take(places))
                places = self.yes.take(places) + (asked > self.thresholds.take(places))
            leaves[rows] = places
            unfinished = np.flatnonzero(self.yes.take(places) != places)
            rows, places = rows.take(unfinished), places.take(unfinished)
        return leaves
