"""Every exercise, put through its form on the site, is judged as in a notebook."""

import pytest
from playwright.sync_api import expect

from mlbook_utils.exercises.attempt import names_from
from mlbook_utils.notebooks.source import exercises_of
from tools.chapter import notebooks
from tools.editor import editor_of, submit, verdict_of

EXERCISES = {
    n: found for n, page in notebooks().items() if (found := exercises_of(page))
}
MISTAKE = "def {0}(*inputs):\n    return {1}.mistakes[{2!r}](*inputs)"


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def try_code(page, exercise, check):
    form = editor_of(page, exercise.check)
    form.get_by_role("button", name="Check").click()
    assert verdict_of(form).startswith("Not tried yet.")
    for advice in check.mistakes:
        verdict = submit(
            form, MISTAKE.format(exercise.function, exercise.check, advice)
        )
        assert verdict.splitlines()[0] == f"Not yet. {advice}".replace("`", "")
    assert submit(form, exercise.answer).startswith("Correct!")


def try_numbers(page, exercise, check):
    form = page.locator(f'form.by-hand[data-check="{exercise.check}"]')
    for at, number in enumerate(check.numbers.values()):
        box = form.get_by_role("textbox").nth(at)
        for value in [*number.mistakes.values(), number.value]:
            box.fill(repr(value))
            box.press("Enter")
            expect(form.get_by_role("status").nth(at)).to_have_text(
                number.verdict(value)
            )


@pytest.mark.parametrize("name", EXERCISES)
def test_solutions_pass_starters_do_not_and_mistakes_get_their_advice(page, site, name):
    page.goto(f"{site}chapters/{name}.html")
    for exercise in EXERCISES[name]:
        if not exercise.needs_notebook:
            check = names_from(exercise.check_cell)[exercise.check]
            (try_numbers if exercise.by_hand else try_code)(page, exercise, check)
            expect(page.locator(f"#{exercise.name} .tick")).to_be_visible()
    notes = page.locator(".check-note").get_by_role("link", name="the notebook")
    expect(notes).to_have_count(sum(e.needs_notebook for e in EXERCISES[name]))


def test_nearly_all_code_exercises_run_on_the_site():
    code = [e for found in EXERCISES.values() for e in found if not e.by_hand]
    assert sum(not e.needs_notebook for e in code) >= max(95, 0.85 * len(code))
