"""A lab's frames as trees, so that a page changes only what differs between two.

A node is a string of text, or `[tag, attributes, *children]`.
"""

from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element, fromstring

Node = str | list[Any]
# While a group of shapes keeps its bounds, Chromium need not sort the whole page into
# layers again. This unseen square sets the bounds, wherever the shapes move.
FAR = {"x": "-9999", "y": "-9999", "width": "19999", "height": "19999"}
BOUNDS: Node = ["rect", FAR | {"fill": "transparent"}]


def as_trees(film: dict[str, Any]) -> dict[str, Any]:
    """The same film, with a list of nodes for each overlay."""
    return film | {"overlays": list(map(layers, film["overlays"]))}


def layers(overlay: str) -> list[Node]:
    return [
        ["svg", svg.attrib, BOUNDS, *grouped(svg)]
        for svg in fromstring(f"<div>{overlay}</div>")
    ]


def grouped(svg: Element) -> list[Node]:
    """Its shapes, with each run that shares a clip in one group, which is cheaper."""
    nodes = [tree(part) for part in svg if part.tag == "defs"]
    shapes = (part for part in svg if part.tag != "defs")
    for clip, run in groupby(shapes, lambda shape: shape.attrib.pop("clip-path", None)):
        inside = list(map(tree, run))
        nodes += [["g", {"clip-path": clip}, BOUNDS, *inside]] if clip else inside
    return nodes


def tree(element: Element) -> Node:
    children = (node for child in element for node in (tree(child), child.tail))
    return [element.tag, element.attrib, *filter(None, [element.text, *children])]
