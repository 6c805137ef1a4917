"""Whatever a lab draws is shown, or is an error."""

from xml.etree import ElementTree

import matplotlib.pyplot as plt
import pytest
from matplotlib.cm import ScalarMappable
from matplotlib.text import Text

from mlbook_utils import plots
from mlbook_utils.labs import Slider
from mlbook_utils.labs.frames import Lab, LabError

EXTRAS = {
    "suptitle": lambda ax, word: ax.figure.suptitle(word),
    "supxlabel": lambda ax, word: ax.figure.supxlabel(word),
    "text": lambda ax, word: ax.figure.text(0.5, 0.5, word),
    "artist": lambda ax, word: ax.figure.add_artist(Text(99, 99, word)),
    "legend": lambda ax, word: ax.figure.legend(ax.plot([0, 1]), [word]),
    "bar": lambda ax, word: ax.figure.colorbar(ScalarMappable(), ax=ax, label=word),
    "twin": lambda ax, word: ax.twinx().set_ylabel(word),
    "axes": lambda ax, word: ax.figure.add_axes((0.5, 0.5, 0.2, 0.2), title=word),
    "inset": lambda ax, word: ax.inset_axes((0.5, 0.5, 0.2, 0.2), title=word),
}
BACKDROPS = {
    "axes' color": lambda ax, _: ax.set_facecolor(plots.RED),
    "figure's color": lambda ax, _: ax.figure.set_facecolor(plots.RED),
}
SETTINGS = {
    "title": lambda ax, word: ax.set_title(word),
    "limits": lambda ax, _: ax.set_xlim(3, 7),
    "no frame": lambda ax, _: ax.set_axis_off(),
}


def each(drawings):
    return pytest.mark.parametrize("draw", drawings.values(), ids=list(drawings))


def lab_of(in_setup=None, in_update=None, **settings):
    """A lab whose update draws nothing at its first stop."""

    def demo(fig):
        ax = fig.panel(**settings)
        if in_setup:
            in_setup(ax, "fixed")

        def update(k):
            if k and in_update:
                in_update(ax, f"k={k}")

        return update

    return Lab(demo, {"k": Slider(range(3), label="K")}, "A demo")


def words(svg):
    return [text.text for text in ElementTree.fromstring(f"<p>{svg}</p>").iter("text")]


@each(EXTRAS)
def test_what_the_setup_adds_to_the_figure_is_shown(draw):
    assert words(lab_of(draw).backgrounds[0]).count("fixed") == 1


@each(BACKDROPS)
def test_a_backdrop_is_shown_under_everything(draw):
    def regions(ax, _):
        plots.regions(ax, lambda X: X[:, 0] > 0.5, [False, True])

    lab = lab_of(draw, regions)
    bottom = ElementTree.fromstring(f"<p>{lab.backgrounds[0]}</p>")[0]
    assert bottom.get("style") == "z-index:1"
    assert "--ml-red" in bottom.find("path").get("style")
    assert "z-index:0" not in lab.frame((1,)).overlays[0]


@each(EXTRAS)
def test_a_redrawn_panel_shows_what_this_move_added_and_no_more(draw):
    lab = lab_of(in_update=draw, redraw=True)
    first, second = lab.frame((1,)), lab.frame((2,))
    assert [word for word in words(second.overlays[0]) if "k=" in word] == ["k=2"]
    assert lab.frame((1,)) == first
    assert lab.frame((0,)) == lab.first_frame
    assert len(lab.panels[0].figure.axes) == 1


@each(BACKDROPS)
def test_a_redrawn_backdrop_lasts_for_one_move(draw):
    lab = lab_of(in_update=draw, redraw=True)
    assert "--ml-red" in lab.frame((1,)).overlays[0]
    assert lab.frame((0,)) == lab.first_frame


@each({name: EXTRAS[name] for name in ("suptitle", "bar", "twin")})
def test_a_redrawn_panel_makes_room(draw):
    lab = lab_of(in_update=draw, redraw=True)
    lab.frame((1,))
    (panel,) = lab.panels
    (extra,) = panel.around()
    box = extra.get_tightbbox()
    assert panel.figure.bbox.count_contains(box.corners()) == 4


@each(EXTRAS | BACKDROPS | SETTINGS)
def test_a_setup_that_a_redraw_would_erase_is_refused(draw):
    with pytest.raises(ValueError, match="inside update"):
        lab_of(draw, redraw=True)


@each(EXTRAS | BACKDROPS)
def test_a_move_on_a_fixed_background_is_shown_or_refused(draw):
    lab = lab_of(in_update=draw)
    try:
        assert "k=1" in words(lab.frame((1,)).overlays[0])
    except LabError as error:
        assert "changed a panel's background" in str(error)


@pytest.mark.parametrize("mark", ["plot", "scatter", "fill_between"])
@pytest.mark.parametrize(
    "second", [lambda ax: ax.twinx(), lambda ax: ax.inset_axes((0, 0, 0.5, 0.5))]
)
def test_drawing_on_the_setups_second_axes_is_refused(second, mark):
    made = []
    lab = lab_of(
        lambda ax, _: made.append(second(ax)),
        lambda ax, _: getattr(made[0], mark)([0, 1], [0, 1]),
    )
    with pytest.raises(LabError, match="a second Axes"):
        lab.frame((1,))


@pytest.mark.parametrize("redraw", [False, True])
def test_drawing_with_pyplot_is_refused(redraw):
    plt.switch_backend("agg")
    plt.close("all")
    lab = lab_of(in_update=lambda *_: plt.plot([0, 1]), redraw=redraw)
    with pytest.raises(LabError, match="outside the lab's panels"):
        lab.frame((1,))
    plt.close()


@pytest.mark.parametrize("projection", ["3d", "polar"])
def test_a_projection_is_laid_out_afresh(projection):
    def draw(ax, word):
        ax.plot([0, 2], [100, 100 * int(word[-1]) ** 9])
        ax.figure.suptitle(word)

    lab = lab_of(in_update=draw, redraw=True, projection=projection)
    first = lab.frame((1,))
    assert "k=2" in words(lab.frame((2,)).overlays[0])
    assert lab.frame((1,)) == first
    assert lab.frame((0,)) == lab.first_frame
