"""Labs in a real JupyterLab, with a real kernel."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tools.jupyterlab import run_all
from tools.record import KERNEL

SLOW_LAB = """
import time
from mlbook_utils.labs import Slider, lab
drawn = []

@lab(k=Slider(range(41), label="K"), alt="Nothing")
def slow(fig):
    fig.panel()
    def update(k):
        time.sleep(0.5)
        drawn.append(k)
        return f"At {k}, after {len(drawn)} pictures"
    return update
"""
PLAYED_LAB = """
from mlbook_utils.labs import Slider, lab

@lab(k=Slider([1, 0, 3], start=3, label="K", play=True), alt="Nothing")
def played(fig):
    fig.panel()
    return lambda k: f"Got {3 // k}"
"""


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1400, "height": 1000})
    yield page
    page.close()


def run_cell(jupyterlab, page, name, code):
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(code)], metadata=KERNEL
    )
    nbformat.write(notebook, jupyterlab.folder / name)
    opened = jupyterlab.open(page, name)
    run_all(page)
    return opened.locator(".jp-OutputArea")


@pytest.mark.parametrize(
    ("chapter", "words"),
    [
        ("gradient-descent", "Gradient descent in three views"),
        ("k-nearest-neighbors", "A map of penguin bills"),
        ("polynomial-regression", "A polynomial through 20"),
    ],
)
def test_a_key_changes_picture_and_caption(jupyterlab, page, chapter, words):
    notebook = jupyterlab.open(page, f"{chapter}.md")
    run_all(page)
    lab = notebook.locator(".jp-OutputArea", has=page.get_by_role("img", name=words))
    picture, caption = lab.locator(".lab-row").first, lab.locator(".lab-caption")
    slider = lab.get_by_role("slider").first
    slider.focus()
    pixels, before = picture.screenshot(), caption.inner_text()

    slider.press("ArrowRight")
    expect(caption).not_to_have_text(before, timeout=30_000)
    assert picture.screenshot() != pixels
    background, overlay = (row.bounding_box() for row in lab.locator(".lab-row").all())
    assert overlay == pytest.approx(background, abs=0.1)

    lab.get_by_role("button", name="Reset").click()
    expect(caption).to_have_text(before, timeout=30_000)


def test_a_drag_drops_stale_states(jupyterlab, page):
    lab = run_cell(jupyterlab, page, "slow.ipynb", SLOW_LAB)
    lab.get_by_role("slider").hover()
    track = lab.locator(".noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=50)
    page.mouse.up()
    caption = lab.locator(".lab-caption")
    expect(caption).to_contain_text("At 40,", timeout=60_000)
    assert int(re.search(r"after (\d+)", caption.inner_text())[1]) < 20


def test_play_starts_over_from_the_end_and_an_error_shows(jupyterlab, page):
    lab = run_cell(jupyterlab, page, "played.ipynb", PLAYED_LAB)
    lab.get_by_role("button", name="Play").click()
    expect(lab).to_contain_text("failed at k=0. ZeroDivisionError", timeout=30_000)
    expect(lab.locator(".lab-caption")).to_have_text("Got 1", timeout=30_000)


def test_play_has_words_for_buttons_and_goes_on_from_the_slider(jupyterlab, page):
    code = SLOW_LAB.replace('label="K"', 'label="K", play=True')
    lab = run_cell(jupyterlab, page, "worded.ipynb", code)
    caption, play = lab.locator(".lab-caption"), lab.locator(".widget-play")
    lab.get_by_role("slider").press("ArrowRight")
    expect(caption).to_contain_text("At 1,", timeout=30_000)
    icon = play.locator(".fa-play")
    assert "system-ui" in icon.evaluate("i => getComputedStyle(i, '::before').font")
    play.get_by_role("button", name="Play").click()
    expect(play.get_by_role("button", name="Pause")).to_be_visible()
    expect(caption).to_contain_text("At 40,", timeout=60_000)
    play.get_by_role("button", name="Stop").click()
    expect(caption).to_contain_text("At 0,", timeout=30_000)
