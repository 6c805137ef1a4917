"""A decision tree drawn as an outline, which stays readable in a narrow panel."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from mlbook_utils.estimators.tree import DecisionTree
from mlbook_utils.plots.marks import rectangles, segments
from mlbook_utils.plots.theme import COLORS, INK

# Across a page that is 100 wide: one level of indent, and each node's bar.
INDENT = 4.5
BAR_WIDTH = 11


def tree_page(ax: Axes, lines: int) -> None:
    """Make a blank page for a tree of up to `lines` nodes. Allow 20 pixels a line."""
    ax.set(xlim=(0, 100), ylim=(lines - 0.5, -0.5))
    ax.set_axis_off()


def draw_tree(
    ax: Axes, model: DecisionTree, feature_names: Sequence[str] | None = None
) -> None:
    """A line for each node of a fitted tree, led by a bar of its mix of classes.

    Call `tree_page` first. Leaves are in bold, in the color of their class.
    """
    texts, nodes = model.flowchart(feature_names).splitlines(), model.tree_
    room = round(max(ax.get_ylim()) + 0.5)
    if len(nodes) > room:
        raise ValueError(
            f"This tree needs {len(nodes)} lines, but the page has {room}. "
            "Give tree_page more lines, or the tree a smaller max_depth."
        )
    lines = np.arange(len(nodes))
    depths = np.array([node.depth for node in nodes])
    lefts = INDENT * depths
    colors = {name: COLORS[i % len(COLORS)] for i, name in enumerate(model.classes_)}

    shares = np.array([node.counts / node.counts.sum() for node in nodes])
    ends = lefts + BAR_WIDTH * shares.cumsum(axis=1).T
    for end, share, color in zip(ends, shares.T, colors.values(), strict=True):
        corners = end - BAR_WIDTH * share, lines - 0.28, end, lines + 0.28
        rectangles(ax, *corners, color=color, alpha=0.85, linewidth=0)

    # A node's parent is the last line above it that is indented less.
    parents = np.array([lines[:i][depths[:i] < depths[i]][-1] for i in lines[1:]])
    stems = lefts[1:] - INDENT + 1.5
    segments(ax, stems, parents + 0.28, stems, lines[1:])
    segments(ax, stems, lines[1:], lefts[1:], lines[1:])

    for line, (node, text) in enumerate(zip(nodes, texts, strict=True)):
        ax.text(
            lefts[line] + BAR_WIDTH + 1.5,
            line,
            text.strip().replace(" <= ", " ≤ "),
            va="center",
            color=INK if node.question else colors[model.verdict(node)],
            weight="normal" if node.question else "bold",
        )
