import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from mlbook_utils import plots
from mlbook_utils.plots.theme import PALETTE


@pytest.fixture
def ax():
    return Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))


def test_groups_differ_in_color_and_shape_and_keep_them_when_one_is_absent(ax):
    labels = pd.Series(["c", "a", "c"], index=[7, 8, 9])
    plots.groups(ax, [1, 2, 3], [4, 5, 6], labels, classes=["a", "b", "c"])
    assert [list(line.get_xdata()) for line in ax.lines] == [[2], [], [1, 3]]
    assert [line.get_color() for line in ax.lines] == list(plots.COLORS[:3])
    assert len({line.get_marker() for line in ax.lines}) == 3


def test_a_curve_spans_the_panel(ax):
    plots.curve(ax, np.square)
    assert ax.lines[0].get_xydata()[[0, -1]].tolist() == [[0, 0], [4, 16]]


def test_segments_are_not_joined(ax):
    plots.segments(ax, 0, 0, [1, 2], [3, 4])
    gap = [np.nan, np.nan]
    expected = [[0, 0], [1, 3], gap, [0, 0], [2, 4], gap]
    np.testing.assert_array_equal(ax.lines[0].get_xydata(), expected)


def test_bars_stand_on_zero_around_their_x(ax):
    plots.bars(ax, [1, 3], [2, -1], width=1)
    boxes = [
        path.get_extents().extents.tolist() for path in ax.collections[0].get_paths()
    ]
    assert boxes == [[0.5, 0, 1.5, 2], [2.5, -1, 3.5, 0]]


@pytest.mark.parametrize("scale", [1, 1e-9, 1e9])
def test_regions_cover_the_spots_of_their_class(ax, scale):
    def predict(X):
        return np.where(np.hypot(*X.T) < 3 * scale, "near", "far")

    ax.set(xlim=(0, 4 * scale), ylim=(0, 4 * scale))
    plots.regions(ax, predict, ["far", "near", "absent"])
    spots = np.random.default_rng(0).uniform(0, 4 * scale, (300, 2))
    spots = spots[abs(np.hypot(*spots.T) / scale - 3) > 0.005]
    for patch, name in zip(ax.patches, ["far", "near"], strict=True):
        inside = patch.get_path().contains_points(spots)
        np.testing.assert_array_equal(inside, predict(spots) == name)


def test_a_smooth_boundary_is_drawn_smooth(ax):
    plots.regions(ax, lambda X: np.hypot(*(X - 2).T) < 1.5, [True])
    corners = ax.patches[0].get_xy()
    radii = np.hypot(*(corners[np.isfinite(corners[:, 0])] - 2).T)
    assert abs(radii - 1.5).max() < 4 / 360 / 2  # half a pixel


def test_regions_take_answers_that_were_worked_out_for_the_grid(ax):
    x, _ = plots.grid(ax, 9)
    plots.regions(ax, lambda _: x > 2.2, [True], resolution=9)
    assert np.nanmin(ax.patches[0].get_xy()[:, 0]) == 2.25


def test_a_contour_follows_its_level(ax):
    plots.contour(ax, lambda X: X[:, 0] + X[:, 1], 3)
    x, y = ax.lines[0].get_data()
    np.testing.assert_allclose((x + y)[np.isfinite(x)], 3)


def test_a_probability_map_is_tinted_by_the_likelier_class(ax):
    plots.probability_map(ax, lambda X: X[:, 0] / 4)
    for patch in ax.patches:
        is_right = np.nanmean(patch.get_xy()[:, 0]) > 2
        assert to_hex(patch.get_facecolor()) == plots.COLORS[int(is_right)]
    assert len(ax.patches) == 10


def luminance(color):
    """Relative luminance, as WCAG 2 defines it."""
    rgb = np.array(list(bytes.fromhex(color[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("theme", [0, 1])
@pytest.mark.parametrize("name", sorted(PALETTE.keys() - {"paper", "faint"}))
def test_each_color_is_readable_as_text(name, theme):
    dim, bright = sorted(luminance(PALETTE[key][theme]) for key in (name, "paper"))
    assert (bright + 0.05) / (dim + 0.05) >= 4.5
