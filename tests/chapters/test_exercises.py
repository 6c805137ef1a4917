"""Each chapter, run as a reader would: starters first, then the worked solutions."""

import re

import pytest

from mlbook_utils.exercises import Check
from mlbook_utils.exercises.verdicts import CORRECT, NOT_TRIED
from tools.chapter import Session, notebooks, solutions

CHECK_CALL = re.compile(r"^(check_\w+)\((\w+)\)$", re.M)


@pytest.fixture(scope="module", params=notebooks())
def page(request):
    return notebooks()[request.param]


@pytest.fixture(scope="module")
def after_run_all(page):
    """The session, and each check's name, function and words on the starter."""
    session = Session()
    calls = [
        (*call.groups(), printed)
        for code, printed in session.run_all(page)
        for call in CHECK_CALL.finditer(code)
    ]
    return session, calls


def test_later_cells_leave_earlier_labs_alone(after_run_all):
    # In a notebook a lab redraws after Run All, so a reused name would change it.
    session, _ = after_run_all
    for lab in session.labs:
        assert lab.frame(lab.start) == lab.first_frame, lab.name


def test_labs_have_their_own_names_alt_texts_and_captions(after_run_all):
    session, _ = after_run_all
    assert len({lab.name for lab in session.labs}) == len(session.labs)
    for lab in session.labs:
        assert len(lab.alt.split()) >= 8, lab.name
        assert lab.first_frame.caption or not lab.controls, lab.name


def test_every_check_is_called_and_no_starter_passes(after_run_all):
    session, calls = after_run_all
    checks = {name for name, value in session.names.items() if isinstance(value, Check)}
    assert checks == {check for check, _, _ in calls}
    for check, _, printed in calls:
        assert printed.startswith(NOT_TRIED), f"{check}: {printed}"


def test_every_named_mistake_fails_with_its_own_advice(after_run_all):
    session, calls = after_run_all
    for name, _, _ in calls:
        check = session.names[name]
        for advice, program in check.mistakes.items():
            assert check.verdict(program).startswith(f"Not yet. {advice}"), name


def test_every_solution_runs_and_passes_its_check(page, after_run_all):
    session, calls = after_run_all
    for code in solutions(page):
        session.run(code)
    for check, function, _ in calls:
        verdict = session.names[check].verdict(session.names[function])
        assert verdict.startswith(CORRECT), f"{check}: {verdict}"
    test_later_cells_leave_earlier_labs_alone(after_run_all)
