"""A lab as ipywidgets, for a notebook with a kernel."""

import traceback
from collections.abc import Callable, Collection
from html import escape
from typing import Any

import ipywidgets as widgets

from mlbook_utils.labs.controls import Choice, Control, Slider
from mlbook_utils.labs.frames import Frame, Lab, LabError, State, stylesheet

# Colab has no icon font, so the play widget's buttons say what they do.
WORDS_FOR_ICONS = """<style>
.lab-play .widget-play, .lab-play button { width: auto; }
.lab-play button .fa::before { font: 13px system-ui, sans-serif; }
.lab-play button .fa-play::before { content: "Play"; }
.lab-play button .fa-pause::before { content: "Pause"; }
.lab-play button .fa-stop::before { content: "Stop"; }
</style>"""


class LiveLab(widgets.VBox):
    """Controls above two stacked pictures. Only the upper picture travels on a move.

    The browser holds back a control's newer values while the kernel is busy and then
    sends only the latest, so a fast drag skips states rather than queueing them.
    """

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.controls = Controls(lab.controls.values(), self.redraw)
        self.overlay = widgets.HTML(self.markup(lab.first_frame))
        background = widgets.HTML(
            f"<style>{stylesheet()}</style>"
            f'<div role="img" aria-label="{escape(lab.alt)}">'
            f"{lab.row(lab.backgrounds)}</div>"
        )
        picture = widgets.GridBox([background, self.overlay])
        picture.add_class("lab-live")
        super().__init__([self.controls, picture])

    def markup(self, frame: Frame) -> str:
        return (
            f"{self.lab.row(frame.overlays)}"
            f'<p class="lab-caption" role="status">{escape(frame.caption)}</p>'
        )

    def redraw(self, _change: Any) -> None:
        state = self.controls.state()
        try:
            self.overlay.value = self.markup(self.lab.frame(state))
        except LabError as error:  # ipywidgets would hide it in the log console
            cause = "".join(traceback.format_exception(error.__cause__))
            self.overlay.value = (
                self.lab.row("" for _ in self.lab.panels)
                + f'<pre class="lab-error" role="alert">{escape(str(error))}\n\n'
                + f"{escape(cause)}</pre>"
            )


class Controls(widgets.HBox):
    """A widget for each control, and a button that resets them all."""

    def __init__(
        self, controls: Collection[Control], on_change: Callable[[Any], None]
    ) -> None:
        self.starts = [control.start for control in controls]
        self.inputs = [input_for(control) for control in controls]
        self.reset = widgets.Button(description="Reset", layout={"width": "auto"})
        self.reset.on_click(self.start_over)
        row = []
        for control, widget in zip(controls, self.inputs, strict=True):
            widget.observe(on_change, "value")
            row.append(with_play(widget, control) if control.milliseconds else widget)
        layout = {"flex_flow": "row wrap", "justify_content": "center"}
        super().__init__([*row, self.reset], layout=layout)

    def state(self) -> State:
        return tuple(int(widget.value) for widget in self.inputs)

    def start_over(self, _button: widgets.Button) -> None:
        for widget, start in zip(self.inputs, self.starts, strict=True):
            widget.value = type(widget.value)(start)


def input_for(control: Control) -> widgets.ValueWidget:
    """A widget whose value is the position of the control's current stop."""
    shared = {"description": control.label, "style": {"description_width": "initial"}}
    options = [(text, at) for at, text in enumerate(control.texts())]
    if isinstance(control, Slider):
        layout = {"width": "400px", "max_width": "98%"}
        return widgets.SelectionSlider(
            options=options, value=control.start, layout=layout, **shared
        )
    snug = {"width": "auto", "margin": "2px 12px"}
    if isinstance(control, Choice):
        return widgets.Dropdown(
            options=options, value=control.start, layout=snug, **shared
        )
    return widgets.Checkbox(bool(control.start), indent=False, layout=snug, **shared)


def with_play(slider: widgets.SelectionSlider, control: Control) -> widgets.HBox:
    """The slider with a play button, which starts over when pressed at the end."""
    last = len(control.stops) - 1
    play = widgets.Play(
        value=slider.index, max=last, interval=control.milliseconds, show_repeat=False
    )
    widgets.link((slider, "index"), (play, "value"))  # Colab lacks jslink.
    pressed_at_end = False

    def start_over(change: Any) -> None:
        # At the end, the button turns itself on and straight off again.
        nonlocal pressed_at_end
        if change.new:
            pressed_at_end = slider.index == last
        elif pressed_at_end:
            slider.index = 0
            play.playing = True

    # ipywidgets 7 has no such trait, and its button starts over unaided.
    play.observe(start_over, "playing")
    words = widgets.HTML(WORDS_FOR_ICONS, layout={"display": "none"})
    row = widgets.HBox([slider, play, words], layout={"flex_flow": "row wrap"})
    row.add_class("lab-play")
    return row
