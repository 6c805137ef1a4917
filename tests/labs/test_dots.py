"""A cloud of dots looks as matplotlib's own markers would."""

import math

import numpy as np
import pytest
from matplotlib.markers import MarkerStyle
from scipy.spatial.distance import pdist

from mlbook_utils import plots
from mlbook_utils.labs import svg
from mlbook_utils.labs.dots import apart
from mlbook_utils.labs.frames import Lab
from mlbook_utils.site.pictures import thumbnail
from mlbook_utils.site.previews import rasterized


@pytest.mark.parametrize("seed", range(5))
def test_each_dot_is_in_one_set_and_overlaps_no_other_there(seed):
    rng = np.random.default_rng(seed)
    spots, width = rng.normal(0, 20, (400, 2)).round(seed % 2), rng.uniform(1, 12)
    sheets = apart(spots, width)
    assert sorted(np.concatenate(sheets).tolist()) == sorted(spots.tolist())
    assert all(pdist(sheet).min(initial=width) >= width for sheet in sheets)


def cloud(**style):
    def demo(fig):
        spots = np.random.default_rng(0).normal(size=(300, 2))
        spots[:5], spots[5], spots[6] = 0, np.nan, 1e30
        plots.points(fig.panel(xlim=(-2, 2), ylim=(-2, 2)), *spots.T, **style)

    lab = Lab(demo, {}, "A cloud")
    return lab.picture(lab.first_frame)


@pytest.mark.parametrize(
    ("style", "as_paths"),
    [
        ({}, True),
        ({"alpha": 0.2, "markersize": 14, "color": plots.RED}, True),
        ({"marker": ".", "markersize": 12, "alpha": 1}, True),
        ({"hollow": True}, False),
        ({"marker": "s"}, False),
        ({"marker": MarkerStyle("o").scaled(3, 1)}, False),
        ({"markeredgewidth": 1.5, "markeredgecolor": plots.INK}, False),
    ],
)
def test_a_cloud_has_the_pixels_of_its_markers(monkeypatch, style, as_paths):
    ours = cloud(**style)
    assert ("<marker" not in ours) == as_paths
    monkeypatch.setattr(svg, "CLOUD", math.inf)
    pixels, expected = (
        np.asarray(rasterized(thumbnail(picture), 900, 900), float)
        for picture in (ours, cloud(**style))
    )
    ink = (255 - expected).sum()
    assert abs(pixels - expected).sum() < 0.03 * ink
