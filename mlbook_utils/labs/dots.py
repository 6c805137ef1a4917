"""A cloud of dots as a few paths. Each dot is a line of no length, with round ends."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform


def draw_dots(
    renderer: RendererBase, gc: Any, spots: np.ndarray, width: float, color: Any
) -> None:
    pen = renderer.new_gc()
    pen.copy_properties(gc)
    pen.set_foreground(color)
    pen.set_linewidth(width)
    pen.set_capstyle("round")
    for sheet in apart(spots, width):
        path = Path(
            np.repeat(sheet, 2, axis=0), [Path.MOVETO, Path.LINETO] * len(sheet)
        )
        path.should_simplify = False
        renderer.draw_path(pen, path, IdentityTransform())


def apart(spots: np.ndarray, width: float) -> list[np.ndarray]:
    """Sets in which no dots overlap: within one path, an overlap would be no darker.

    On a grid as fine as a dot, a set has at most one from each square, and none from
    squares that touch.
    """
    taken: Counter[tuple[float, float]] = Counter()
    sheets = defaultdict(list)
    for at, (x, y) in enumerate(np.floor(spots / width).tolist()):
        taken[x, y] += 1
        sheets[x % 2, y % 2, taken[x, y]].append(at)
    return [spots[sheet] for sheet in sheets.values()]
