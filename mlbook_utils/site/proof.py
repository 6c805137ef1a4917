"""Prove that the exercises offered on the site need nothing that isn't there."""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from mlbook_utils.notebooks.source import NEEDS_NOTEBOOK, Exercise

SCRIPT = Path(__file__).with_name("numpy_only.py")
PARTS = ("check_cell", "check", "function", "starter", "answer")


def faults_of(exercises: Iterable[Exercise]) -> list[str]:
    """Why any of these exercises would not work in a page."""
    offered = [e for e in exercises if not (e.by_hand or e.needs_notebook)]
    jobs = [{part: getattr(exercise, part) for part in PARTS} for exercise in offered]
    command = [sys.executable, "-P", str(SCRIPT)]
    faults = json.loads(
        subprocess.check_output(command, input=json.dumps(jobs).encode())
    )
    return [
        f"{exercise.name} ({exercise.check}): with NumPy alone, {fault}\n"
        f"Make it self-contained, or tag its check cell {NEEDS_NOTEBOOK}."
        for exercise, fault in zip(offered, faults, strict=True)
        if fault
    ]
