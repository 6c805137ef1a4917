"""Matplotlib artists as small SVG layers whose colors follow the page's theme."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, IdentityTransform

from mlbook_utils.labs.dots import draw_dots
from mlbook_utils.plots.theme import THEMED

CLOUD = 200  # dots, from which on a few long paths beat a marker for each
FAR = 10_000  # pixels. One point much further off can hide all that share its line.
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])

WORDS = re.compile(r">([^<]+)(?=</t(?:ext|span)>)")
COLOR = re.compile(r"(?<=: )#[0-9a-f]{6}")
POSITIONS = re.compile(r' [dxy]="[^"]*"')
# What is finer than a tenth of a pixel, or than a hundredth within a marker.
FINE_DIGITS = re.compile(r"(?:(?<=\d\d\.\d)|(?<=\.\d\d))\d+")
FONT_FAMILY = re.compile(r" 'DejaVu Sans'[^;\"]*")
NO_TURN = re.compile(r' transform="rotate\(-?0 [^"]*"')
NO_LENGTH = re.compile(r"M( [-\d.]+ [-\d.]+)L\1(?=[M\"])")
# Two or more points in a row with the same marker and style.
POINTS = re.compile(
    r'<use (href="[^"]*") x="[^"]*" y="[^"]*" (style="[^"]*")/>'
    r'(?:<use \1 x="[^"]*" y="[^"]*" \2/>)+'
)
X_AND_Y = re.compile(r' x="([^"]*)" y="([^"]*)"')
BETWEEN_TAGS = re.compile(r">\s+<")


class Renderer(RendererSVG):
    """Leaves out matplotlib's numbered groups, whose ids would clash on a page."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass

    def draw_markers(
        self, gc: Any, marker: Path, size: Any, path: Any, place: Any, fill: Any = None
    ) -> None:
        """Markers in whichever form a browser paints soonest."""
        spots = place.transform(path.vertices)
        spots = spots[(abs(spots) < FAR).all(axis=1)]
        is_dot = marker is Path.unit_circle() and fill and not gc.get_linewidth()
        radius = size.get_matrix()[0, 0]
        if is_dot and len(spots) >= CLOUD and size == Affine2D().scale(radius):
            draw_dots(self, gc, spots, 2 * radius, fill)
        else:  # A lone marker, such as a tick, is a plain path.
            draw = (RendererBase if len(spots) == 1 else RendererSVG).draw_markers
            draw(self, gc, marker, size, Path(spots), IdentityTransform(), fill)


def layer(figure: Figure, artists: Iterable[Artist], depth: int, prefix: str) -> str:
    """An `<svg>` of just these artists, stacked at `depth`, its ids under `prefix`."""
    width, height = (round(side) for side in figure.bbox.size)
    text = io.StringIO()
    renderer = Renderer(width, height, text, metadata=NO_METADATA)
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    # The first <defs> is a style sheet, which would apply to the whole page.
    drawing = text.getvalue().partition("</defs>")[2]
    if drawing.strip() == "</svg>":
        return ""
    pieces = WORDS.split(drawing)  # markup, words, markup...: words stay as typed
    runs = count()
    pieces[::2] = [_tidy(markup, f"{prefix}-{depth}", runs) for markup in pieces[::2]]
    pieces[1::2] = [f">{words}" for words in pieces[1::2]]
    opening = f'<svg viewBox="0 0 {width} {height}" style="z-index:{depth}">'
    return opening + "".join(pieces).strip()


def _tidy(markup: str, prefix: str, runs: Iterator[int]) -> str:
    """Matplotlib's markup with themed colors, private ids and fewer bytes."""
    markup = COLOR.sub(lambda color: THEMED.get(color[0], color[0]), markup)
    markup = POSITIONS.sub(lambda place: FINE_DIGITS.sub("", place[0]), markup)
    markup = FONT_FAMILY.sub(" var(--ml-font)", markup)
    markup = NO_TURN.sub("", markup)
    markup = BETWEEN_TAGS.sub("><", markup)
    markup = (
        markup.replace(" \nL ", "L").replace(" \n", "").replace("xlink:href", "href")
    )
    markup = NO_LENGTH.sub(r"M\1h0", markup)
    markup = POINTS.sub(lambda run: _as_polyline(run, f"k{next(runs)}"), markup)
    for reference in (' id="', "url(#", 'href="#'):
        markup = markup.replace(reference, reference + prefix)
    return markup


def _as_polyline(run: re.Match[str], name: str) -> str:
    """The points as corners of an unseen line: one element in place of many."""
    corners = " ".join(map(",".join, X_AND_Y.findall(run[0])))
    return (
        f'<marker id="{name}" markerUnits="userSpaceOnUse" overflow="visible">'
        f"<use {run[1]} {run[2]}/></marker>"
        f'<polyline points="{corners}" style="fill: none; marker: url(#{name})"/>'
    )
