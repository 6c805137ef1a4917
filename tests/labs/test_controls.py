import numpy as np
import pytest

from mlbook_utils.labs import Choice, Slider, Toggle, lab


def test_a_start_is_found_despite_rounding():
    slider = Slider(np.arange(0, 1, 0.1), start=0.3, label="Rate")
    assert (slider.start, slider.text(3)) == (3, "0.3")


def test_a_tiny_stop_is_not_mistaken_for_zero():
    slider = Slider([0.0, 1e-15, 1e-14], start=1e-14, label="Penalty")
    assert (slider.start, slider.text(1)) == (2, "1e-15")


def test_rounding_dust_reads_as_zero():
    slider = Slider(np.arange(-0.3, 0.4, 0.1), start=0, label="Slope")
    assert (slider.start, slider.text(3)) == (3, "0")


def test_a_format_spells_the_stops():
    assert Slider([0.25], label="Share", format="{:.0%}").text(0) == "25%"


def test_a_choice_from_a_dict_shows_keys_and_gives_values():
    choice = Choice({"Small": 1, "Large": 9}, start="Large", label="Size")
    assert (choice.text(choice.start), choice.value(choice.start)) == ("Large", 9)


def test_a_toggle_gives_a_bool():
    toggle = Toggle(label="Scale", start=True)
    assert toggle.value(toggle.start) is True


def test_bad_controls_are_refused_by_name():
    with pytest.raises(ValueError, match="'K' needs at least one stop"):
        Slider([], label="K")
    with pytest.raises(ValueError, match="7 is not one of the stops of 'K'"):
        Slider([1, 2], start=7, label="K")
    with pytest.raises(ValueError, match="k must be a Slider"):
        lab(k=range(3), alt="")


def test_none_can_be_the_start():
    assert Choice([1, 2, None], start=None, label="Depth").start == 2
    assert Slider([1, None], start=None, label="Depth").start == 1
    assert Choice([1, 2, None], label="Depth").start == 0
    with pytest.raises(ValueError, match="None is not one of the stops"):
        Choice({"Three": 3, "No limit": None}, start=None, label="Depth")


@pytest.mark.parametrize("format", [".2f", "%.2f", "{{}}", "{:d}", "{x}", "{} {}", "{"])
def test_a_format_that_cannot_show_the_stop_is_refused(format):
    with pytest.raises(ValueError, match=r"of 'Rate' can't show 0.5.*\{:.2f\}"):
        Slider([0.5], label="Rate", format=format)


@pytest.mark.parametrize(
    ("stops", "texts"),
    [
        ([1000000.0, 1000001.0], ["1000000", "1000001"]),
        ([1.0, 1.00000001, 2.5], ["1", "1.00000001", "2.5"]),
        ([1 / 3, 2 / 3], ["0.333333", "0.666667"]),
        ([1e-12, 1.0], ["1e-12", "1"]),
        ([1e-20, 1.0, 2.0], ["1e-20", "1", "2"]),
        ([2.0, 1.0, 1e-12], ["2", "1", "1e-12"]),
        ([100.0, 1.0, 1e-20], ["100", "1", "1e-20"]),
        ([1e-12, 1.0, np.inf], ["1e-12", "1", "inf"]),
    ],
)
@pytest.mark.parametrize("kind", [list, np.array])
def test_each_stop_keeps_its_value_and_has_a_text_of_its_own(kind, stops, texts):
    slider = Slider(kind(stops), label="X")
    assert (slider.stops, slider.texts()) == (stops, texts)


@pytest.mark.parametrize("step", [0.1, 0.01, 0.3, -0.05, 1e-7])
def test_arange_reaches_zero_from_any_distance(step):
    for count in range(2, 200):
        stops = np.arange(-count * step, step / 2, step)
        assert Slider(stops, label="X").value(count) == 0


@pytest.mark.parametrize(
    "control",
    [
        Slider([0.11, 0.12], format="{:.1f}", label="X"),
        Slider([1, 1, 2], label="X"),
        Choice([1, "1"], label="X"),
    ],
)
def test_stops_that_look_alike_are_refused(control):
    with pytest.raises(ValueError, match="2 stops of 'X' all show as"):
        control.texts()
