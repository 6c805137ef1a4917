"""Show a lab or a playground: live in a notebook, or packed up for the site."""

import os
from collections.abc import Callable
from typing import Any

from IPython.display import display

from mlbook_utils.labs import reel
from mlbook_utils.labs.controls import Control
from mlbook_utils.labs.frames import Lab, Setup, stylesheet
from mlbook_utils.labs.live import LiveLab
from mlbook_utils.labs.playgrounds import Playground

WIDGET = "application/vnd.jupyter.widget-view+json"


def lab(*, alt: str, **controls: Control) -> Callable[[Setup], Lab]:
    """Show the function below as a lab, with one control for each keyword.

    The function gets a `fig`, asks it for panels with `fig.panel(...)`, draws what
    never changes, and returns `update`. That takes the controls' values, draws the
    rest and returns the caption. `alt` says what the picture shows.

    >>> from mlbook_utils.labs import Slider
    >>> @lab(slope=Slider([1, 2, 3], label="Slope"), alt="A line that tilts")
    ... def tilt(fig):
    ...     ax = fig.panel(xlim=(0, 1), ylim=(0, 3))
    ...
    ...     def update(slope):
    ...         ax.plot([0, 1], [0, slope])
    ...         return f"It rises by {slope}."
    ...
    ...     return update  # doctest: +ELLIPSIS
    {...}
    >>> tilt
    Lab tilt: It rises by 1.
    """
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise ValueError(f"{name} must be a Slider, a Choice or a Toggle.")

    def make(setup: Setup) -> Lab:
        made = Lab(setup, controls, alt)
        show(made, setup.__globals__)
        return made

    return make


def figure(*, alt: str) -> Callable[[Setup], Lab]:
    """Show the function below as a still figure: a lab with no controls or `update`."""
    return lab(alt=alt)


def show(made: Lab | Playground, names: dict[str, Any]) -> None:
    """Make this a cell's output. `names` are those of the notebook."""
    display({"text/plain": repr(made)} | view(made, names), raw=True)


def widget_view(model: str) -> dict[str, object]:
    return {WIDGET: {"version_major": 2, "version_minor": 0, "model_id": model}}


def view(made: Lab | Playground, names: dict[str, Any]) -> dict[str, object]:
    """The output that suits where the cell is running, by MIME type."""
    # Not in a _repr_ method: IPython would swallow an error there, and the build pass.
    if os.environ.get(reel.SITE_SWITCH):
        return {"text/html": reel.pack(made)}
    if isinstance(made, Playground):
        from mlbook_utils.labs.live_playground import LivePlayground  # slow to import

        return widget_view(LivePlayground(made, names).model_id)
    if made.controls:
        return widget_view(LiveLab(made).model_id)
    return {
        "text/html": f"<style>{stylesheet()}</style>{made.picture(made.first_frame)}"
    }
