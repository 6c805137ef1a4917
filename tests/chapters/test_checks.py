"""Each check stands alone, and its "Correct!" means correct."""

import re

import pytest

from mlbook_utils.exercises.answers import same
from mlbook_utils.exercises.attempt import attempt, names_from
from mlbook_utils.exercises.verdicts import CORRECT, NOT_YET
from mlbook_utils.notebooks.source import exercises_of
from mlbook_utils.site.proof import faults_of
from tools.chapter import notebooks
from tools.slips import HARMLESS, harmless, survivors

EXERCISES = {name: exercises_of(page) for name, page in notebooks().items()}


def each(by_hand):
    found = {
        f"{page}:{exercise.check}": (page, exercise)
        for page, exercises in EXERCISES.items()
        for exercise in exercises
        if exercise.by_hand == by_hand
    }
    return pytest.mark.parametrize(("page", "exercise"), found.values(), ids=found)


def varies(values):
    return not all(same(value, values[0], 0) for value in values[1:])


@pytest.mark.parametrize("page", EXERCISES)
def test_what_the_site_offers_runs_on_numpy_alone(page):
    assert faults_of([notebooks()[page]]) == []


@each(by_hand=False)
def test_the_check_and_the_answer_need_nothing_from_the_chapter(page, exercise):
    report = attempt(
        exercise.check_cell, exercise.check, exercise.function, exercise.answer
    )
    assert report.verdict.startswith(CORRECT)
    assert report.printed == ""
    assert exercise.is_untried()
    names = names_from(exercise.check_cell)
    assert exercise.function not in names
    for advice, program in names[exercise.check].mistakes.items():
        verdict = names[exercise.check].verdict(program)
        assert verdict.startswith(f"{NOT_YET} {advice}")
        assert "NameError" not in verdict


@each(by_hand=False)
def test_the_cases_vary_every_argument_and_the_answer(page, exercise):
    check = names_from(exercise.check_cell)[exercise.check]
    assert len(check.cases) >= 3
    assert check.mistakes or check.bug
    assert varies([case.gives for case in check.cases])
    for values in zip(*(case.inputs for case in check.cases), strict=False):
        assert varies(values), values[0]


@each(by_hand=False)
def test_every_planted_slip_is_caught_or_changes_nothing(page, exercise):
    reasons = harmless(page).get(exercise.check, {})
    assert set(survivors(exercise)) == set(reasons)
    assert all(len(reason.split()) >= 3 for reason in reasons.values())


def test_no_list_of_harmless_slips_outlives_its_check():
    for file in HARMLESS.glob("*.toml"):
        assert set(harmless(file.stem)) <= {e.check for e in EXERCISES[file.stem]}


@each(by_hand=True)
def test_a_number_is_the_one_that_the_solution_gives(page, exercise):
    assert exercise.is_untried()
    check = names_from(exercise.check_cell)[exercise.check]
    text = exercise.solution.replace("−", "-").replace("{,}", ",").replace("\\%", "%")
    found = re.findall(r"(-?\d[\d,]*(?:\.\d+)?)(%?)", text)
    written = [float(n.replace(",", "")) / (100 if sign else 1) for n, sign in found]
    for name, number in check.numbers.items():
        assert f"{name}=..." in exercise.starter_cell
        assert CORRECT in map(number.verdict, written), number.label
    assert any(number.mistakes for number in check.numbers.values())
