"""Notebooks that readers exported from the first edition still run, and judge alike."""

import re
import tarfile
from pathlib import Path

import nbformat
import pytest

from mlbook_utils.notebooks.source import PYTHON, SOLUTION
from tools.chapter import Session

CHECK_CALL = re.compile(r"^(check_\w+)\((\w+)\)$", re.M)
with tarfile.open(
    Path(__file__).parents[1] / "stored/notebooks-version-1.tar.xz"
) as tar:
    NAMES = [Path(name).stem for name in tar.getnames() if name.endswith(".ipynb")]


@pytest.mark.parametrize("name", NAMES)
def test_it_runs_and_its_solutions_and_mistakes_keep_their_verdicts(
    name, version_1_export
):
    cells = nbformat.read(version_1_export / f"{name}.ipynb", as_version=4).cells
    session, calls = Session(), []
    for cell in cells:
        if cell.cell_type == "code":
            printed = session.run(cell.source)
            if call := CHECK_CALL.search(cell.source):
                assert printed.startswith("Not tried yet."), printed
                calls.append(call.groups())
    assert len(calls) >= 2
    for lab in session.labs:
        lab.frame(tuple(len(control.stops) - 1 for control in lab.controls.values()))
    for check in (session.names[check] for check, _ in calls):
        for advice, program in check.mistakes.items():
            assert check.verdict(program).startswith(f"Not yet. {advice}")
    for solution in SOLUTION.findall("\n".join(cell.source for cell in cells)):
        if code := "\n".join(PYTHON.findall(solution)):
            session.run(code)
    for check, function in calls:
        verdict = session.names[check].verdict(session.names[function])
        assert verdict.startswith("Correct!"), f"{check}: {verdict}"
