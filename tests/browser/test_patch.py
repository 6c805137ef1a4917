"""After any run of frames, a lab shows just what Python drew for the last one."""

import io
import random

import numpy as np
import pytest
from PIL import Image

from mlbook_utils import plots
from mlbook_utils.labs import Slider
from mlbook_utils.labs.frames import Lab, stylesheet
from mlbook_utils.site.film import as_trees
from mlbook_utils.site.pages import HERE

MARKS = [
    lambda ax, x, y: ax.plot(x, y, dashes=(3, 2)),
    lambda ax, x, y: ax.plot(x, y, "s", clip_on=False),
    lambda ax, x, y: ax.plot(x[0], y[0], "o", zorder=0),
    lambda ax, x, y: ax.scatter(x, y, c=y),
    lambda ax, x, y: ax.bar(x, y, hatch="//"),
    lambda ax, x, y: ax.fill_between(np.sort(x), y, alpha=0.5),
    lambda ax, x, y: ax.text(x[0], y[0], f"<b>{y[1]:.1f}</b> &  co", rotation=y[2]),
    lambda ax, x, y: ax.text(x[0], y[0], f"$w^{{{y[1]:.0f}}}$", clip_on=True),
    lambda ax, x, y: plots.image(ax, np.outer(x, y), extent=(0, 2, 0, 2)),
]


@pytest.mark.parametrize("redraw", [False, True])
def test_a_patched_frame_has_the_pixels_of_a_fresh_one(browser, redraw):
    def anything(fig):
        ax = fig.panel(xlim=(0, 5), ylim=(0, 5), redraw=redraw)

        def update(seed):
            rng = np.random.default_rng(seed)
            for mark in rng.choice(MARKS, seed % 6):
                mark(ax, *rng.uniform(-1, 6, (2, 4)))

        return update

    lab = Lab(anything, {"seed": Slider(range(24), label="Seed")}, "Some marks")
    film, start = as_trees(lab.film()), lab.picture(lab.first_frame)
    patched, fresh = (
        browser.new_page(viewport={"width": 400, "height": 330}) for _ in "ab"
    )
    patched.set_content(
        f"<style>{stylesheet()}</style>{start}<script>mlbook={{}}</script>"
    )
    patched.add_script_tag(path=HERE / "static" / "patch.js")
    for seed in random.Random(0).choices(range(24), k=30):
        nodes = film["overlays"][film["frames"][seed][0]]
        patched.locator(".lab-overlay").evaluate(
            "(box, n) => mlbook.patch(box, n)", nodes
        )
        fresh.set_content(
            f"<style>{stylesheet()}</style>{lab.picture(lab.frame((seed,)))}"
        )
        assert difference(patched, fresh) < 20, seed
    patched.close()
    fresh.close()


def difference(*pages):
    """How many pixels clearly differ. The edge of a clip may, a little."""
    a, b = (np.asarray(Image.open(io.BytesIO(p.screenshot())), float) for p in pages)
    return (abs(a - b).max(axis=2) > 60).sum()
