import pytest

from mlbook_utils.labs import Choice, Slider, Toggle
from mlbook_utils.labs.frames import Lab
from mlbook_utils.labs.live import LiveLab


@pytest.fixture
def live():
    def demo(fig):
        fig.panel()
        return lambda k, name, on: f"{6 // k} {name} {on}"

    controls = {
        "k": Slider([0, 2, 3], start=2, label="K", play=True),
        "name": Choice(["plain", "<b>&"], label="Name"),
        "on": Toggle(label="On"),
    }
    return LiveLab(Lab(demo, controls, "A demo"))


def test_each_control_redraws_and_reset_goes_back(live):
    start = live.overlay.value
    assert "3 plain False" in start
    slider, menu, box = live.controls.inputs
    slider.index, menu.index, box.value = 2, 1, True
    assert "2 &lt;b&gt;&amp; True" in live.overlay.value
    live.controls.reset.click()
    assert live.overlay.value == start


def test_an_error_shows_in_place_and_the_next_move_recovers(live):
    live.controls.inputs[0].index = 0
    assert "failed at k=0, name=plain, on=False" in live.overlay.value
    assert "ZeroDivisionError" in live.overlay.value
    live.controls.inputs[0].index = 2
    assert "2 plain False" in live.overlay.value


def test_play_moves_the_slider_through_the_kernel(live):
    slider, play, _ = live.children[0].children[0].children
    play.value = 2
    assert "2 plain False" in live.overlay.value
    slider.index = 1
    assert play.value == 1
