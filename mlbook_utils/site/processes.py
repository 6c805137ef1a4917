"""Where each chapter's process comes from."""

import multiprocessing
import sys
from multiprocessing import forkserver

# Importing these takes as long as the rest of many a chapter. Where forking is safe,
# each notebook starts from a process that has done that, and nothing else.
LIBRARIES = ["ipywidgets", "matplotlib.figure", "pandas", "sklearn.ensemble"]
FORKS = sys.platform == "linux"
PROCESSES = multiprocessing.get_context("forkserver" if FORKS else "spawn")
PROCESSES.set_forkserver_preload(LIBRARIES)


def start_importing() -> None:
    """Have that process get ready, without waiting for it."""
    if FORKS:
        forkserver.ensure_running()
