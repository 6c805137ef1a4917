import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from mlbook_utils import plots
from mlbook_utils.labs import Choice, Slider, Toggle
from mlbook_utils.labs.frames import Lab, LabError
from mlbook_utils.labs.panels import log_tick

AWKWARD = 'a < b & "c" $5 $6 fill: #ffffff id="x" d="12.3456"'


def drawing(draw, stops=(1, 2, 3), **panel):
    """A lab with one slider, whose update is `draw(ax, k)`."""

    def demo(fig):
        ax = fig.panel(xlim=(0, 5), ylim=(0, 5), **panel)
        if not panel:
            plots.points(ax, [1, 2], [1, 2], color=plots.GREEN, label="dots")
            ax.legend()

        def update(k):
            draw(ax, k)
            return f"k is {k}"

        return update

    return Lab(demo, {"k": Slider(stops, label="K")}, "A demo")


def everything(ax, k):
    ax.plot([0, k], [0, 4])
    ax.scatter([k, 1], [1, k])
    ax.bar([k], [2])
    ax.fill_between([0, k], [1, 2])
    ax.annotate(f"at {k}", (k, k), (1, 4), arrowprops={})
    if k == 2:
        ax.plot([0, 5], [1, 1])
        plots.image(ax, np.eye(3), extent=(0, 1, 0, 1))


def words(svg):
    return [text.text for text in ElementTree.fromstring(f"<p>{svg}</p>").iter("text")]


@pytest.mark.parametrize("panel", [{}, {"redraw": True}])
def test_a_frame_depends_only_on_the_state(panel):
    first, second = drawing(everything, **panel), drawing(everything, **panel)
    forward = [first.frame(state) for state in first.states()]
    backward = [second.frame(state) for state in second.states()[::-1]]
    assert forward == backward[::-1]
    assert len(set(forward)) == 3


def test_an_overlay_holds_only_what_the_move_drew():
    lab = drawing(lambda ax, k: plots.label(ax, 1, 1, f"k={k}"))
    assert words(lab.frame((1,)).overlays[0]) == ["k=2"]
    assert "dots" in words(lab.backgrounds[0])


def test_layers_interleave_by_z_order():
    def draw(ax, k):
        plots.regions(ax, lambda X: X[:, 0] > k, [False])
        ax.plot([0, 1], [0, 1], color=plots.RED)

    picture = (lab := drawing(draw)).picture(lab.first_frame)
    layers = re.findall(r'z-index:(\d+)">(.*?)</svg>', picture, re.S)

    def depth(color):
        return min(int(z) for z, svg in layers if f"--ml-{color}" in svg)

    assert depth("blue") < depth("green") < depth("red")


@pytest.mark.parametrize(
    "change",
    [
        lambda ax: ax.set_xlim(0, 9),
        lambda ax: ax.set_title("new"),
        lambda ax: ax.set_ylabel("new"),
        lambda ax: ax.set_xticks([1, 2]),
        lambda ax: ax.set_xticks(range(6), [*"abcdef"]),
        lambda ax: ax.set_yscale("symlog"),
        lambda ax: ax.grid(),
        lambda ax: ax.set_axis_off(),
        lambda ax: ax.set_facecolor("red"),
        lambda ax: ax.tick_params(labelsize=20),
        lambda ax: ax.lines[0].set_ydata([3, 3]),
        lambda ax: ax.lines[0].remove(),
        lambda ax: ax.legend(),
        lambda ax: ax.bar(["a"], [1]),
        lambda ax: ax.figure.suptitle("new"),
        lambda ax: ax.clear(),
    ],
)
def test_changing_the_background_is_an_error(change):
    lab = drawing(lambda ax, k: k == 3 and change(ax))
    with pytest.raises(LabError, match="k=3.*changed a panel's background"):
        lab.frame((2,))


def test_a_redrawn_panel_may_change_its_limits():
    lab = drawing(lambda ax, k: ax.set_xlim(0, 100 * k), redraw=True)
    assert "300" in words(lab.frame((2,)).overlays[0])
    assert "300" not in words(lab.frame((0,)).overlays[0])


def test_drawing_on_a_redrawn_panel_in_the_setup_is_refused():
    with pytest.raises(ValueError, match="inside update"):
        Lab(lambda fig: fig.panel(redraw=True).plot([1, 2]) and None, {}, "")


def test_a_lab_that_forgets_to_return_update_is_told():
    with pytest.raises(LabError, match="return update"):
        Lab(lambda fig: None, {"k": Toggle(label="K")}, "")


def test_an_error_names_the_lab_and_the_state():
    lab = drawing(lambda ax, k: 1 / (k - 2))
    with pytest.raises(LabError, match="'demo' failed at k=2. ZeroDivisionError"):
        lab.film()


def test_too_many_states_are_refused_before_any_is_drawn():
    drawn = []
    lab = drawing(lambda ax, k: drawn.append(k), stops=range(10**9))
    with pytest.raises(LabError, match="1,000,000,000 states"):
        lab.film()
    assert drawn == [0]


def test_unseeded_randomness_is_refused():
    rng = np.random.default_rng(0)
    with pytest.raises(LabError, match="two pictures for one state"):
        drawing(lambda ax, k: ax.plot(rng.random(5))).film()


def test_a_film_lists_states_last_control_fastest_and_keeps_equal_parts_once():
    def demo(fig):
        fig.panel()
        return lambda a, b: f"{a}{b}"

    controls = {"a": Choice("xy", label="A"), "b": Slider([1, 2], label="B")}
    film = Lab(demo, controls, "").film()
    assert (film["overlays"], film["captions"]) == ([""], ["x1", "x2", "y1", "y2"])
    assert film["frames"] == [[0, 0], [0, 1], [0, 2], [0, 3]]


def test_every_color_follows_the_theme():
    lab = drawing(everything)
    assert not re.findall(r": #[0-9a-f]{6}", lab.picture(lab.frame((1,))))


def test_ids_are_unique_within_a_lab_and_carry_its_name():
    lab = drawing(everything)
    picture = lab.picture(lab.first_frame)
    ids = re.findall(r' id="([^"]+)"', picture)
    assert len(ids) == len(set(ids))
    assert all(name.startswith("demo-") for name in ids)
    assert set(re.findall(r'(?:url\(|href=")#([^")]+)', picture)) == set(ids)


def test_a_path_keeps_each_of_its_commands():
    codes = [Path.MOVETO, Path.CURVE3, Path.CURVE3, Path.LINETO, Path.CLOSEPOLY]
    path = Path([(1, 1), (2, 4), (3, 1), (4, 3), (1, 1)], codes)
    lab = drawing(lambda ax, k: ax.add_patch(PathPatch(path)))
    outline = re.search(r' d="([^"]*)"', lab.first_frame.overlays[0])[1]
    assert re.findall("[A-Za-z]", outline) == [*"MQLz"]


def test_each_point_is_marked_where_matplotlib_puts_it():
    points = [(1, 1), (2, 4), (3, 1)]
    lab = drawing(lambda ax, k: plots.points(ax, *np.transpose(points)))
    line = ElementTree.fromstring(lab.first_frame.overlays[0]).find(".//polyline")
    corners = np.array([p.split(",") for p in line.get("points").split()], float)
    x, y = lab.panels[0].ax.transData.transform(points).T
    np.testing.assert_allclose(corners, np.column_stack([x, 280 - y]), atol=0.1)


def test_text_shows_as_typed():
    lab = drawing(lambda ax, k: plots.label(ax, 1, 1, AWKWARD))
    assert words(lab.first_frame.overlays[0]) == [AWKWARD]


def test_log_ticks_are_plain_text():
    ticks = [log_tick(value, 0) for value in (1e-6, 0.01, 1, 1000, 1e5, 2e7)]
    assert ticks == ["10⁻⁶", "0.01", "1", "1,000", "10⁵", "2×10⁷"]
