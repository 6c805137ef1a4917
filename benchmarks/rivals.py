"""The usual ways to put a slider on a figure, fed with a chapter's own lab code.

Both rivals get the same panels at the same size, and both keep their figure between
moves, so that neither pays again for the lab's setup.
"""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlbook_utils.labs.frames import Lab
from mlbook_utils.labs.live import input_for
from mlbook_utils.plots.theme import SETTINGS, WIDTH


class OneFigure:
    """Stands in for a lab's `fig`, with every panel in one ordinary figure."""

    def __init__(self, lab: Lab) -> None:
        size = (WIDTH * len(lab.panels) / 72, lab.panels[0].height / 72)
        with plt.ioff():
            self.figure, row = plt.subplots(
                ncols=len(lab.panels), figsize=size, dpi=72, layout="constrained"
            )
        self.unused = list(row)

    def panel(self, height: int = 0, **settings: Any) -> Axes:
        self.unused[0].set(**settings)
        return self.unused.pop(0)


def prepare(lab: Lab) -> tuple[Figure, Callable[[int], str], Any]:
    """The figure, a function that moves the first control, and its slider."""
    plt.rcParams.update(SETTINGS)
    fig: Any = OneFigure(lab)
    update: Any = lab.setup(fig)
    figure = fig.figure
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    fixed = {artist for ax in figure.axes for artist in ax.get_children()}
    values = {
        name: control.value(control.start) for name, control in lab.controls.items()
    }
    name, control = next(iter(lab.controls.items()))

    def move(position: int) -> str:
        for ax in figure.axes:
            ax.set_autoscale_on(False)
            for artist in set(ax.get_children()) - fixed:
                artist.remove()
        return update(**values | {name: control.value(position)})

    return figure, move, input_for(control)


def under_interact(lab: Lab) -> None:
    """Call after `%matplotlib inline`."""
    figure, move, slider = prepare(lab)
    plt.close(figure)

    @widgets.interact(position=slider)
    def show(position: int) -> None:
        print(move(position))
        display(figure)


def under_ipympl(lab: Lab) -> None:
    """Call after `%matplotlib widget`."""
    figure, move, slider = prepare(lab)
    caption = widgets.Label(move(slider.value))

    def show(change: Any) -> None:
        caption.value = move(change.new)
        figure.canvas.draw_idle()

    slider.observe(show, "value")
    display(widgets.VBox([slider, figure.canvas, caption]))
