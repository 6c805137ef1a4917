"""Formulas, labs, exercises and playgrounds, in a second browser."""

import pytest

from mlbook_utils.notebooks.source import exercises_of
from tools.chapter import notebooks
from tools.firefox import CONTROL, ENTER, RIGHT

VERDICT = "$('FORM .verdict').textContent.match(/^(?!Checking).+/)?.[0]"


def check(tab, form, code):
    tab.wait_for(f"$('{form}').scrollIntoView() ?? !!$('{form} .cm-editor')")
    tab.focus(f"{form} [role=textbox]")
    tab.press(CONTROL + "a")
    tab.wait_for(f"document.execCommand('insertText', false, {code!r})")
    tab.press(CONTROL + ENTER)
    return tab.wait_for(VERDICT.replace("FORM", form))


def test_a_fraction_is_stacked_and_a_key_moves_a_lab(firefox_tab, site):
    tab = firefox_tab
    tab.goto(f"{site}chapters/gradient-descent.html")
    boxes = "[...$('mfrac').children].map((part) => part.getBoundingClientRect())"
    above, below = tab.wait_for(boxes)
    assert above["bottom"] <= below["top"]
    picture = "$('figure.lab .lab-picture').innerHTML"
    before = tab.wait_for(picture)
    tab.focus("figure.lab input[type=range]")
    tab.wait_for("!!$('figure.lab[data-ready]')")
    tab.press(RIGHT)
    assert tab.wait_for(picture) != before


@pytest.mark.parametrize("name", ["gradient-descent", "softmax", "k-means"])
def test_solutions_pass_and_are_still_there_after_a_reload(firefox_tab, site, name):
    tab = firefox_tab
    tab.goto(f"{site}chapters/{name}.html")
    exercises = exercises_of(notebooks()[name])
    offered = [e for e in exercises if not (e.by_hand or e.needs_notebook)]
    for exercise in offered:
        form = f"[data-name={exercise.name}]"
        assert check(tab, form, exercise.starter).startswith("Not tried yet.")
        assert check(tab, form, exercise.answer).startswith("Correct!")
    tab.goto(f"{site}chapters/{name}.html")
    assert tab.wait_for("document.querySelectorAll('.done').length") == len(offered)


def test_an_endless_loop_is_stopped_and_the_next_try_works(firefox_tab, site):
    firefox_tab.goto(f"{site}chapters/mean-squared-error.html")
    assert "never ends" in check(firefox_tab, ".attempt", "while True: pass")
    assert "ZeroDivisionError" in check(firefox_tab, ".attempt", "1 / 0")


def test_a_key_moves_a_point_and_the_model_follows(firefox_tab, site):
    tab = firefox_tab
    tab.goto(f"{site}chapters/k-nearest-neighbors.html")
    picture = "$('figure.playground .lab-overlay').innerHTML"
    before = tab.wait_for(picture)
    tab.focus("figure.playground .handle")
    tab.press(RIGHT)
    tab.wait_for("!!$('figure.playground[data-ready]')")
    assert tab.wait_for(picture) != before
