"""A lab, and the frame that it shows for each state of its controls."""

import math
from collections.abc import Callable, Iterable
from html import escape
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

from matplotlib._pylab_helpers import Gcf

from mlbook_utils.labs.controls import Control
from mlbook_utils.labs.panels import Fig, book_style
from mlbook_utils.plots.theme import DARK, LIGHT, WIDTH

MAX_STATES = 500

State = tuple[int, ...]  # the position of each control
Update = Callable[..., str | None]
Setup = Callable[[Fig], Update | None]


class LabError(Exception):
    """A lab could not be drawn."""


class Frame(NamedTuple):
    overlays: tuple[str, ...]  # SVG, one for each panel
    caption: str


class Lab:
    """Runs `setup` once, then draws a frame for any state on request."""

    def __init__(self, setup: Setup, controls: dict[str, Control], alt: str) -> None:
        self.setup = setup
        self.name = setup.__name__
        self.controls = controls
        self.alt = alt
        self.start = tuple(control.start for control in controls.values())
        fig = Fig(self.name)
        with book_style():
            update = setup(fig)
            if controls and not callable(update):
                raise LabError(f"The lab {self.name!r} must end with `return update`.")
            self.update = update
            self.panels = fig.panels
            self.backgrounds = [panel.background() for panel in self.panels]
        self.first_frame = self.frame(self.start)

    def __repr__(self) -> str:
        kind = "Lab" if self.controls else "Figure"
        return f"{kind} {self.name}: {self.first_frame.caption or self.alt}"

    def frame(self, state: State) -> Frame:
        """Draw one state. The result depends on nothing but the state."""
        settings = zip(self.controls.items(), state, strict=True)
        values = {name: control.value(at) for (name, control), at in settings}
        try:
            with book_style():
                for panel in self.panels:
                    panel.erase()
                pyplot_figure = Gcf.get_active()
                caption = self.update(**values) if self.update else None
                if Gcf.get_active() is not pyplot_figure:
                    raise ValueError(
                        "update() drew outside the lab's panels. Use ax.plot(...) for "
                        "plt.plot(...), and give pandas the panel: table.plot(ax=ax)."
                    )
                overlays = tuple(panel.overlay() for panel in self.panels)
        except Exception as error:
            where = self.describe(state)
            problem = f"{type(error).__name__}: {error}"
            raise LabError(f"Lab {self.name!r} failed at {where}. {problem}") from error
        return Frame(overlays, "" if caption is None else str(caption))

    def describe(self, state: State) -> str:
        """A state as the reader sees it, such as `rate=0.08, step=5`."""
        settings = zip(self.controls.items(), state, strict=True)
        return ", ".join(
            f"{name}={control.text(at)}" for (name, control), at in settings
        )

    def states(self) -> list[State]:
        """Every state, the last control turning fastest."""
        sizes = [len(control.stops) for control in self.controls.values()]
        if math.prod(sizes) > MAX_STATES:
            raise LabError(
                f"Lab {self.name!r} has {math.prod(sizes):,} states, and the site "
                f"holds at most {MAX_STATES} a lab. Give its controls fewer stops."
            )
        return list(product(*map(range, sizes)))

    def film(self) -> dict[str, Any]:
        """Every frame, with equal overlays and captions kept once."""
        overlays: dict[str, int] = {}
        captions: dict[str, int] = {}
        frames = []
        for state in self.states():
            drawn, caption = self.frame(state)
            places = [overlays.setdefault(svg, len(overlays)) for svg in drawn]
            frames.append([*places, captions.setdefault(caption, len(captions))])
        if self.controls and self.frame(self.start) != self.first_frame:
            raise LabError(
                f"Lab {self.name!r} drew two pictures for one state. Seed any "
                "randomness inside update(), and change nothing that outlives it."
            )
        return {"overlays": [*overlays], "captions": [*captions], "frames": frames}

    def row(self, contents: Iterable[str]) -> str:
        """HTML of the panels side by side, each holding its SVG from `contents`."""
        panels = "".join(
            f'<div class="lab-panel" style="aspect-ratio:{WIDTH}/{panel.height}">'
            f"{content}</div>"
            for panel, content in zip(self.panels, contents, strict=True)
        )
        return f'<div class="lab-row" aria-hidden="true">{panels}</div>'

    def picture(self, frame: Frame) -> str:
        """HTML of one whole frame."""
        row = self.row(
            f'{background}<div class="lab-overlay">{overlay}</div>'
            for background, overlay in zip(
                self.backgrounds, frame.overlays, strict=True
            )
        )
        alt = escape(self.alt)
        return f'<div class="lab-picture" role="img" aria-label="{alt}">{row}</div>'


def stylesheet() -> str:
    """The CSS of labs and playgrounds, on the site and in a notebook alike."""
    dark_pages = '[data-theme="dark"],[data-jp-theme-light="false"],[theme="dark"]'
    sheets = ("lab.css", "playground.css")
    layout = "".join(files(__package__).joinpath(f).read_text("utf-8") for f in sheets)
    on_dark_pages = f":is(html,body):is({dark_pages}){{{DARK}}}"
    return f":root{{{LIGHT}}}\n@media screen{{{on_dark_pages}}}\n{layout}"
