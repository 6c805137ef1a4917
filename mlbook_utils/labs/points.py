"""The points that a reader moves in a playground."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.inputs.arrays import Indices, Matrix
from mlbook_utils.plots.theme import COLORS, MARKERS

Rows = list[list[float]]  # how a page holds points: an x, a y and a class for each

MOST_POINTS = 200


class Arrangement(NamedTuple):
    """Where the points are now, a row of `X` for each, and in `y` their classes."""

    X: Matrix
    y: Indices


class Points:
    """Points that the reader drags, adds and removes, on one panel.

    They start at the rows of `X`, with the classes 0, 1, ... in `y`. `names` has a name
    for each class. `update` gets them as `.X` and `.y`, which may be empty. With
    `handles=True` they only move, and can't be added or removed. `presets` maps a
    button's name to another `(X, y)`.

    >>> Points([[1, 2], [3, 4]], [0, 1], names=["Cat", "Dog"]).start
    [[1.0, 2.0, 0], [3.0, 4.0, 1]]
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        names: Sequence[str],
        handles: bool = False,
        most: int = 100,
        panel: int = 0,
        colors: Sequence[str] = COLORS,
        markers: Sequence[str] = MARKERS,
        size: float = 10,
        presets: Mapping[str, tuple[ArrayLike, ArrayLike | None]] | None = None,
    ) -> None:
        if isinstance(names, str) or not 0 < len(names) <= min(
            len(colors), len(markers)
        ):
            raise ValueError(
                "names must be a list, with a color and a marker for each."
            )
        if most > MOST_POINTS:
            raise ValueError(f"most can be at most {MOST_POINTS}, but it is {most}.")
        self.names, self.colors, self.markers = names, colors, markers
        self.handles, self.most, self.panel, self.size = handles, most, panel, size
        self.start = self.rows(X, y)
        self.presets = {
            name: self.rows(*data) for name, data in (presets or {}).items()
        }

    def rows(self, X: ArrayLike, y: ArrayLike | None) -> Rows:
        spots = np.asarray(X, dtype=float) if np.size(X) else np.empty((0, 2))
        classes = np.zeros(len(spots), int) if y is None else np.asarray(y)
        if spots.shape != (len(classes), 2) or not np.isfinite(spots).all():
            raise ValueError(
                "X needs a row of two numbers, and y a class, for each point."
            )
        if len(spots) > self.most or not np.isin(classes, range(len(self.names))).all():
            raise ValueError(
                f"Give at most {self.most} points, each of a class that has a name."
            )
        return [
            [*spot, int(kind)]
            for spot, kind in zip(spots.tolist(), classes, strict=True)
        ]

    def value(self, rows: Rows) -> Arrangement:
        table = np.array(rows, dtype=float).reshape(-1, 3)
        return Arrangement(table[:, :2], table[:, 2].astype(np.intp))
