"""A playground's starting picture as HTML, with the facts that its script needs."""

import json
import math
from html import escape
from typing import Any

import numpy as np

from mlbook_utils.labs.canvas import Canvas, marker_path, paint
from mlbook_utils.labs.panels import OverlayPanel, book_style
from mlbook_utils.labs.playgrounds import Playground
from mlbook_utils.labs.points import Points
from mlbook_utils.plots.theme import WIDTH


def axes_around(canvas: Canvas, name: str) -> str:
    """The SVG of a canvas's ticks and labels, drawn by matplotlib."""
    with book_style():
        settings = canvas.settings | {"aspect": "auto"}
        panel = OverlayPanel(name, canvas.height, None, settings)
        panel.figure.set_layout_engine("none")
        (left, right), (bottom, top) = canvas.bbox / [[WIDTH], [canvas.height]]
        panel.ax.set_position((left, 1 - bottom, right - left, bottom - top))
        panel.ax.set(
            xlim=canvas.get_xlim(), ylim=canvas.get_ylim()
        )  # Ticks widen them.
        return panel.background()


def icon(points: Points, kind: int) -> str:
    shape = marker_path(points.markers[kind], points.size)
    style = paint("fill", points.colors[kind])
    return f'<svg viewBox="-15 -15 30 30"><path d="M0,0{shape}" style="{style}"/></svg>'


def facts_about(points: Points, canvas: Canvas) -> dict[str, Any]:
    for rows in (points.start, *points.presets.values()):
        spots = points.value(rows).X
        if (spots != spots.clip(*np.sort(canvas.limits).T)).any():
            raise ValueError(f"A {points.names[0]} starts outside its panel's limits.")
    spans = abs(np.diff(canvas.limits)).ravel()
    return {
        "rows": points.start,
        "presets": points.presets,
        "names": points.names,
        "icons": [icon(points, kind) for kind in range(len(points.names))],
        "handles": points.handles,
        "most": points.most,
        "panel": points.panel,
        "axes": [canvas.settings.get(f"{axis}label", axis) for axis in "xy"],
        "limits": canvas.limits.tolist(),
        "box": (canvas.bbox / [[WIDTH], [canvas.height]]).tolist(),
        # Enough decimals for a step that is finer than a pixel.
        "decimals": [max(0, 3 - math.floor(math.log10(span))) for span in spans],
    }


def still_points(points: Points, canvas: Canvas) -> str:
    """The points where they start, for print and for a page without scripts."""
    X, y = points.value(points.start)
    for kind in range(len(points.names)):
        look: Any = {"marker": points.markers[kind], "color": points.colors[kind]}
        canvas.plot(*X[y == kind].T, linestyle="", markersize=points.size, **look)
    return f'<div class="still-points">{canvas.flush()}</div>'


def board(playground: Playground) -> str:
    """The challenge and the picture. The script adds the tools and the live points."""
    facts = {
        "name": playground.name,
        "shareable": playground.shareable,
        "points": {
            name: facts_about(points, playground.panels[points.panel])
            for name, points in playground.points.items()
        },
    }
    panels = {False: "", True: ""}  # at full size, and at half
    for at, canvas in enumerate(playground.panels):
        here = [points for points in playground.points.values() if points.panel == at]
        panels[canvas.half] += (
            f'<div class="lab-panel" style="aspect-ratio:{WIDTH}/{canvas.height}">'
            f'<div aria-hidden="true">{axes_around(canvas, f"{playground.name}-{at}")}'
            f"{playground.backdrops[at]}"
            f'<div class="lab-overlay">{playground.first_picture["overlays"][at]}</div>'
            f"{''.join(still_points(points, canvas) for points in here)}</div></div>"
        )
    halves = panels[True] and f'<div class="halves">{panels[True]}</div>'
    return (
        f'<div class="board" data-facts="{escape(json.dumps(facts))}">'
        f'<p class="challenge"><b>Challenge</b> {escape(playground.challenge)}</p>'
        f'<div class="lab-row" role="group" aria-label="{escape(playground.alt)}">'
        f"{panels[False]}{halves}</div></div>"
    )
