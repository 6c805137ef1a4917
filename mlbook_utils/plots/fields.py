"""Shading that fills a panel: a classifier's regions, a cost map, an image."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

from mlbook_utils.plots.marks import styled
from mlbook_utils.plots.theme import BLUE, COLORS, GRAY

# Clear to solid, in a blue that shows on both themes: an image can't be recolored.
CLEAR_TO_BLUE = LinearSegmentedColormap.from_list("", ["#3f7fe000", "#3f7fe0ff"])


def grid(ax: Axes, resolution: int) -> Sequence[NDArray[np.float64]]:
    """The x and the y of evenly spaced spots that cover the panel."""
    across = np.linspace(*ax.get_xlim(), resolution)
    return np.meshgrid(across, np.linspace(*ax.get_ylim(), resolution))


def regions(
    ax: Axes,
    predict: Callable[[Any], ArrayLike],
    classes: ArrayLike,
    resolution: int = 90,
) -> None:
    """Tint each spot by the class that `predict` gives for its row, (x, y)."""
    x, y = grid(ax, resolution)
    predicted = np.reshape(predict(np.column_stack([x.ravel(), y.ravel()])), x.shape)
    for index, name in enumerate(np.asarray(classes)):
        tracer = contour_generator(
            x, y, predicted == name, fill_type="ChunkCombinedCode"
        )
        filled: Any = tracer.filled(0.5, 1.5)
        [corners], [codes] = filled
        if corners is not None:
            color = COLORS[index % len(COLORS)]
            tint = {"facecolor": (color, 0.16), "edgecolor": (color, 0.55)}
            outline = _turns_only(corners, codes)
            ax.add_artist(PathPatch(outline, linewidth=0.8, zorder=0.3, **tint))


def _turns_only(corners: NDArray[Any], codes: NDArray[Any]) -> Path:
    """The same outline without the points along its straight runs."""
    moves = np.diff(corners, axis=0)
    straight = np.isclose(moves[1:], moves[:-1], atol=0).all(axis=1)
    keep = (codes != Path.LINETO) | np.r_[True, ~straight, True]
    return Path(corners[keep], codes[keep])


def cost_map(
    ax: Axes, cost: Callable[[float, float], float], levels: Sequence[float]
) -> None:
    """Contour lines of `cost(x, y)` at rising `levels`; lower ground is bluer."""
    x, y = grid(ax, 70)
    heights = np.vectorize(cost)(x, y)
    tints = [to_rgba(BLUE, alpha) for alpha in np.linspace(0.4, 0.04, len(levels))]
    floor = min(heights.min(), levels[0]) - 1
    ax.contourf(x, y, heights, [floor, *levels], colors=tints, zorder=0.3)
    ax.contour(x, y, heights, levels, colors=GRAY, linewidths=0.5, zorder=0.3)


def image(ax: Axes, pixels: ArrayLike, **style: Any) -> None:
    """A table of numbers as a picture: the lowest is clear, the highest solid."""
    usual = {"cmap": CLEAR_TO_BLUE, "interpolation": "none", "aspect": ax.get_aspect()}
    ax.imshow(np.asarray(pixels), **styled(usual, style))
