"""Every chapter runs in a clean kernel and prints what was recorded."""

import os
import subprocess
import sys

import nbformat
import pytest

from mlbook_utils.labs.reel import SITE_SWITCH
from tools.chapter import notebooks
from tools.record import RECORDINGS, with_recording

CONFTEST = """
import os
from jupyter_client import KernelManager

if os.name != "nt":  # A port can be taken between its choice and its use.
    KernelManager.transport.default_value = "ipc"

def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "text/markdown")
"""


def nbval(notebook, folder):
    nbformat.write(notebook, folder / "chapter.ipynb")
    (folder / "conftest.py").write_text(CONFTEST, encoding="utf-8")
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env"]
        + ["-p", "nbval.plugin", "-p", "no:cacheprovider"],
        cwd=folder,
        env=os.environ | {SITE_SWITCH: "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )


@pytest.mark.parametrize("name", notebooks())
def test_a_chapter_prints_what_was_recorded(name, tmp_path):
    notebook = with_recording(notebooks()[name])
    run = nbval(notebook, tmp_path)
    assert run.returncode == 0, run.stdout
    assert f"{len(notebook.cells)} passed" in run.stdout


def test_a_changed_number_fails(tmp_path):
    notebook = with_recording(notebooks()["gradient-descent"])
    [cell] = [cell for cell in notebook.cells if "steps=10_000" in cell.source]
    cell.source = cell.source.replace("learning_rate=0.008", "learning_rate=0.009")
    run = nbval(notebook, tmp_path)
    assert "1 failed" in run.stdout
    assert "0.496" in run.stdout


def test_no_recording_outlives_its_chapter():
    assert {file.stem for file in RECORDINGS.iterdir()} == set(notebooks())
