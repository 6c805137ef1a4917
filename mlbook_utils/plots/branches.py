"""A decision tree drawn as nodes and branches, in a lab or in a playground."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.inputs.arrays import Matrix
from mlbook_utils.models.tree import Node, Tree
from mlbook_utils.plots.marks import Axes, label, points, rectangles
from mlbook_utils.plots.theme import COLORS, GRAY, INK, MARKERS, PAPER, RED

Frame = tuple[float, float, float, float]  # left, top, width and height

# Sizes in a tree panel's units, which are about pixels.
PANEL_WIDTH = 340
BOX_WIDTH, BOX_HEIGHT = 48, 28
LEVEL_HEIGHT = 72  # at most
LETTER_WIDTH = 5.8
SMALL: dict[str, Any] = {"fontsize": 10.5}

DOWN = np.linspace(0, 1, 9)
ACROSS = DOWN**2 * (3 - 2 * DOWN)  # A branch leaves and arrives upright.


def tree_panel(fig: Any, height: int = 300) -> Any:
    """Add a blank panel for trees: 340 across, and `height` down from its top."""
    blank = {"xticks": [], "yticks": [], "frame_on": False}
    return fig.panel(
        height=height + 16, xlim=(0, PANEL_WIDTH), ylim=(height, 0), **blank
    )


def draw_branches(
    ax: Axes,
    tree: Tree,
    features: Sequence[str] = (),
    classes: Sequence[str] = (),
    query: ArrayLike | None = None,
    frame: Frame | None = None,
) -> None:
    """Draw a list of nodes, such as a model's `tree_`, on a `tree_panel`.

    "Yes" goes left. A branch has a band for each class, as wide as its training rows.
    The names of `features` and `classes` are written if given, and if there is room.
    The path of a `query`, which is one row, is red. A `frame`, (left, top, width,
    height), keeps the tree to part of the panel.
    """
    left, top, width, height = frame or (0, 0, PANEL_WIDTH, max(ax.get_ylim()))
    slot = width / sum(not node.question for node in tree)
    levels = max(1, *(node.depth for node in tree))
    worded = len(features) > 0 and slot >= BOX_WIDTH / 2 and height >= 48 * (levels + 1)
    above, below = (BOX_HEIGHT / 2 + 2, 38) if worded else (8, 8)
    step = min(LEVEL_HEIGHT, (height - above - below) / levels)
    places = _places(tree) * [slot, step] + [left, top + above]
    spots = {id(node): spot for node, spot in zip(tree, places, strict=True)}

    _bands(ax, tree, spots, min(BOX_WIDTH - 4, width / 6) / tree[0].counts.sum())
    _leaves(ax, tree, places, size=np.clip(slot * 0.7, 3, 13))
    if worded:
        _questions(ax, tree, places, features)
        roomy = all(len(name) * LETTER_WIDTH <= slot for name in classes)
        _verdicts(ax, tree, places, classes if roomy else ())
    if query is not None:
        path = np.array([spots[id(node)] for node in _path(tree[0], np.ravel(query))])
        ax.plot(*_curves(path[:-1], path[1:]).reshape(-1, 2).T, color=RED, zorder=1.4)
        x, y = path[-1]
        points(ax, [x], [y], hollow=True, color=RED, ms=20, mew=2, alpha=1)


def tint_leaves(ax: Axes, tree: Tree) -> None:
    """On a map of two features, tint each leaf's rectangle by its class."""
    boxes = {id(tree[0]): np.transpose([ax.get_xlim(), ax.get_ylim()]).astype(float)}
    for node in tree:  # A parent comes before its children.
        if node.question:
            feature, threshold, _ = node.question
            yes, no = boxes[id(node)].copy(), boxes[id(node)].copy()
            yes[1, feature] = no[0, feature] = np.clip(threshold, *yes[:, feature])
            boxes[id(node.yes)], boxes[id(node.no)] = yes, no
    leaves = [node for node in tree if not node.question]
    corners = np.array([boxes[id(leaf)].ravel() for leaf in leaves])
    winners = np.array([leaf.counts.argmax() for leaf in leaves])
    for kind in set(winners.tolist()):
        color = COLORS[kind % len(COLORS)]
        rectangles(ax, *corners[winners == kind].T, color=color, alpha=0.16, lw=0)
    x0, y0, x1, y1 = corners.T
    gap = np.full(len(leaves), np.nan)
    x, y = np.ravel([x0, x1, x1, gap], "F"), np.ravel([y1, y1, y0, gap], "F")
    ax.plot(x, y, color=GRAY, linewidth=1, zorder=1.1)


def _places(tree: Tree) -> Matrix:
    """Each node's column and level. A split stands midway between its two sides."""
    leaves = (node for node in tree if not node.question)
    columns = {id(leaf): column + 0.5 for column, leaf in enumerate(leaves)}
    for node in reversed(tree):
        if node.question:
            columns[id(node)] = (columns[id(node.yes)] + columns[id(node.no)]) / 2
    return np.array([(columns[id(node)], node.depth) for node in tree])


def _path(node: Node, row: Any) -> list[Node]:
    if not (node.question and node.yes and node.no):
        return [node]
    says_yes = row[node.question.feature] <= node.question.threshold
    return [node, *_path(node.yes if says_yes else node.no, row)]


def _curves(starts: Matrix, ends: Matrix) -> Any:
    """For each start, the spots along an S-shaped curve to its end."""
    return starts[:, None] + (ends - starts)[:, None] * np.c_[ACROSS, DOWN]


def _bands(ax: Axes, tree: Tree, spots: dict[int, Any], row_width: float) -> None:
    pairs = [(node, side) for node in tree for side in (node.yes, node.no) if side]
    if not pairs:
        return
    widths = row_width * np.array([side.counts for _, side in pairs])
    starts = np.array([spots[id(node)] for node, _ in pairs])
    ends = np.array([spots[id(side)] for _, side in pairs])
    # The two sides leave their parent shoulder to shoulder.
    totals = widths.sum(axis=1)
    starts[:, 0] += (totals.reshape(-1, 2)[:, ::-1] * [-0.5, 0.5]).ravel()
    x, y = _curves(starts, ends).transpose(2, 0, 1)
    rights = widths.cumsum(axis=1) - totals[:, None] / 2
    gap = np.full((len(pairs), 1), np.nan)
    for kind, (right, width) in enumerate(zip(rights.T, widths.T, strict=True)):
        edge = x + right[:, None]
        around = np.hstack([edge, edge[:, ::-1] - width[:, None], edge[:, :1], gap])
        down = np.hstack([y, y[:, ::-1], y[:, :1], gap])
        color, there = COLORS[kind % len(COLORS)], width > 0
        if there.any():
            tint: dict[str, Any] = {
                "facecolor": (color, 0.45),
                "edgecolor": (color, 0.6),
            }
            outline = around[there].ravel(), down[there].ravel()
            ax.fill(*outline, closed=False, linewidth=0.6, **tint)


def _leaves(ax: Axes, tree: Tree, places: Matrix, size: float) -> None:
    winners = np.array([-1 if node.question else node.counts.argmax() for node in tree])
    for kind in set(winners.tolist()) - {-1}:
        ax.plot(
            *places[winners == kind].T,
            linestyle="",
            color=COLORS[kind % len(COLORS)],
            marker=MARKERS[kind % len(MARKERS)],
            markersize=size,
            markeredgecolor=PAPER,
            markeredgewidth=size / 13,
        )


def _questions(ax: Axes, tree: Tree, places: Matrix, features: Sequence[str]) -> None:
    box = np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]]) * [[BOX_WIDTH], [BOX_HEIGHT]] / 2
    for node, (x, y) in zip(tree, places, strict=True):
        if node.question:
            feature, threshold, _ = node.question
            ax.fill(*box + [[x], [y]], facecolor=PAPER, edgecolor=INK, zorder=2)
            label(ax, x, y - 6, features[feature], "on", **SMALL)
            label(ax, x, y + 6, f"≤ {threshold:.4g}", "on", **SMALL)
    if tree[0].question:
        x, y = places[0]
        label(ax, x - BOX_WIDTH / 2 + 2, y - 4, "yes", "left", color=GRAY, **SMALL)
        label(ax, x + BOX_WIDTH / 2 - 2, y - 4, "no", "right", color=GRAY, **SMALL)


def _verdicts(ax: Axes, tree: Tree, places: Matrix, classes: Sequence[str]) -> None:
    for node, (x, y) in zip(tree, places, strict=True):
        if not node.question:
            kind = int(node.counts.argmax())
            share = f"{node.counts[kind]}/{node.counts.sum()}"
            lines = [classes[kind], share] if len(classes) else [share]
            color = COLORS[kind % len(COLORS)]
            for line, text in enumerate(lines):
                label(ax, x, y + 18 + 12 * line, text, "on", color=color, **SMALL)
