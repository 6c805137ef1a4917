"""Prove that exercises and playgrounds need nothing that a page lacks."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from mlbook_utils.notebooks.source import NEEDS_NOTEBOOK, exercises_of, playgrounds_of

SCRIPT = Path(__file__).with_name("numpy_only.py")
PARTS = ("check_cell", "check", "function", "starter", "answer")


def faults_of(pages: Sequence[Path]) -> list[str]:
    """Why anything that these notebooks offer would not work on the site."""
    exercises = [exercise for page in pages for exercise in exercises_of(page)]
    offered = [e for e in exercises if not (e.by_hand or e.needs_notebook)]
    cells = [(page, cell) for page in pages for cell in playgrounds_of(page)]
    jobs = (
        [{part: getattr(exercise, part) for part in PARTS} for exercise in offered],
        [cell for _, cell in cells],
    )
    command = [sys.executable, "-P", str(SCRIPT)]
    report = subprocess.check_output(command, input=json.dumps(jobs).encode())
    of_exercises, of_cells = json.loads(report)
    return [
        f"{exercise.name} ({exercise.check}): with NumPy alone, {fault}\n"
        f"Make it self-contained, or tag its check cell {NEEDS_NOTEBOOK}."
        for exercise, fault in zip(offered, of_exercises, strict=True)
        if fault
    ] + [
        f"A playground in {page.name}: with NumPy alone, {fault}"
        for (page, _), fault in zip(cells, of_cells, strict=True)
        if fault
    ]
