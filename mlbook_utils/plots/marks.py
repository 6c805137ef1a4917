"""Points, curves, bars and labels, drawn the same way in every chapter.

These call only the few Axes methods that a playground's `Canvas` has too, and so work
in a browser, where there is no matplotlib.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.plots.theme import BLUE, COLORS, GRAY, INK, MARKERS, PAPER, RED

if TYPE_CHECKING:
    from matplotlib.axes import Axes
else:
    Axes = Any

SHORT_NAMES = {
    "c": "color",
    "ls": "linestyle",
    "lw": "linewidth",
    "ms": "markersize",
    "mec": "markeredgecolor",
    "mew": "markeredgewidth",
    "mfc": "markerfacecolor",
}
# For each side of a point: the nudge in pixels, then how the text is aligned.
SIDES = {
    "above": (0, 7, "center", "bottom"),
    "below": (0, -8, "center", "top"),
    "left": (-8, 0, "right", "center"),
    "right": (8, 0, "left", "center"),
    "on": (0, 0, "center", "center"),
}


def styled(usual: Mapping[str, Any], style: dict[str, Any]) -> dict[str, Any]:
    """The usual style, but for what the caller asks, in full or as `lw`, `ms`..."""
    return {**usual, **{SHORT_NAMES.get(key, key): style[key] for key in style}}


def points(
    ax: Axes, x: ArrayLike, y: ArrayLike, hollow: bool = False, **style: Any
) -> None:
    """A scatter of points. The book draws held-out points `hollow`."""
    usual = {"color": BLUE, "marker": "o", "markersize": 5, "alpha": 0.8, "zorder": 1.5}
    edge = {"fillstyle": "none"} if hollow else {"markeredgewidth": 0}
    ax.plot(np.asarray(x), np.asarray(y), linestyle="", **styled(usual | edge, style))


def groups(
    ax: Axes,
    x: ArrayLike,
    y: ArrayLike,
    labels: ArrayLike,
    classes: ArrayLike | None = None,
    **style: Any,
) -> None:
    """Points with a color and a shape for each class, named for `ax.legend()`.

    Give `classes` when some may be absent, so that the others keep their colors.
    """
    x, y, labels = np.asarray(x), np.asarray(y), np.asarray(labels)
    names = np.unique(labels) if classes is None else np.asarray(classes)
    for index, name in enumerate(names):
        own = {
            "color": COLORS[index % len(COLORS)],
            "marker": MARKERS[index % len(MARKERS)],
            "label": str(name),
        }
        points(ax, x[labels == name], y[labels == name], **styled(own, style))


def spot(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """A large marker on top of everything: you are here."""
    usual = {"color": RED, "marker": "o", "markersize": 10, "zorder": 4}
    ax.plot(x, y, linestyle="", **styled(usual | {"markeredgecolor": PAPER}, style))


def curve(ax: Axes, function: Callable[[Any], ArrayLike], **style: Any) -> None:
    """The graph of `function` across the panel; it is called with an array of x."""
    spaced = np.geomspace if ax.get_xscale() == "log" else np.linspace
    x = spaced(*ax.get_xlim(), 240)
    ax.plot(x, np.broadcast_to(function(x), x.shape), scalex=False, **styled({}, style))


def trail(ax: Axes, path: ArrayLike, **style: Any) -> None:
    """A walk through the rows of `path`, with a dot at each (x, y)."""
    usual = {"color": RED, "linewidth": 1.3, "marker": "o", "markersize": 3}
    ax.plot(*np.asarray(path).T, **styled(usual, style))


def segments(
    ax: Axes, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, **style: Any
) -> None:
    """Thin lines from each (x0, y0) to each (x1, y1): residuals, links, spokes."""
    usual = {"color": GRAY, "linewidth": 1, "zorder": 1.2}
    # NaN lifts the pen, so that any number of segments costs one artist.
    ends = np.stack(np.broadcast_arrays(x0, y0, x1, y1, np.nan, np.nan), axis=-1)
    ax.plot(*ends.reshape(-1, 2).T, **styled(usual, style))


def rectangles(
    ax: Axes, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, **style: Any
) -> None:
    """Tinted rectangles with opposite corners at each (x0, y0) and (x1, y1)."""
    usual = {"color": BLUE, "alpha": 0.3, "linewidth": 0.8}
    sides = np.broadcast_arrays(x0, x1, np.nan, y0, y0, y0, y1, y1, y1)
    x, bottom, top = np.stack(sides, axis=-1).reshape(-1, 3, 3).transpose(1, 0, 2)
    # Each NaN ends a rectangle, so that any number of them costs one artist.
    ax.fill_between(x.ravel(), bottom.ravel(), top.ravel(), **styled(usual, style))


def bars(
    ax: Axes, x: ArrayLike, heights: ArrayLike, width: float = 0.7, **style: Any
) -> None:
    """Upright bars centered on each x, many times quicker than `ax.bar`."""
    left = np.asarray(x) - width / 2
    usual = {"alpha": 0.8, "linewidth": 0}
    rectangles(ax, left, 0, left + width, heights, **styled(usual, style))


def arrow(ax: Axes, start: Sequence[float], end: Sequence[float], **style: Any) -> None:
    """An arrow from one (x, y) to another."""
    pen = styled({"color": INK, "linewidth": 2, "zorder": 3}, style)
    shape = {"arrowstyle": "-|>", "mutation_scale": 14, "shrinkA": 0, "shrinkB": 0}
    tail, head = (start[0], start[1]), (end[0], end[1])
    ax.annotate(
        "",
        head,
        tail,
        arrowprops=shape | {"clip_box": ax.bbox} | pen,
        annotation_clip=False,
        in_layout=False,
        zorder=pen["zorder"],
    )


def label(
    ax: Axes, x: float, y: float, text: str, side: str = "above", **style: Any
) -> None:
    """Words `above`, `below`, `left` or `right` of the point (x, y), or `on` it."""
    right, up, across, down = SIDES[side]
    nudged: dict[str, Any] = {"xytext": (right, up), "textcoords": "offset points"}
    usual = {"ha": across, "va": down, "zorder": 4.5}
    ax.annotate(text, (x, y), annotation_clip=False, **nudged, **styled(usual, style))
