"""From a fresh clone to a JupyterLab that answers, at a given revision and at HEAD."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mlbook_utils.paths import book_root
from tools.jupyterlab import wait_for_address

LAB = [sys.executable, "run.py", "lab", "--no-browser"]
AS_A_NEWCOMER = {"PIP_NO_CACHE_DIR": "1", "UV_NO_CACHE": "1", "PYTHONPATH": ""}


def seconds_for(revision: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        clone, log = Path(folder, "clone"), Path(folder, "log")
        subprocess.run(["git", "clone", "--quiet", book_root(), clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", revision], cwd=clone, check=True)
        settings = os.environ | AS_A_NEWCOMER
        began = time.perf_counter()
        with log.open("wb") as output:
            lab = subprocess.Popen(
                LAB, cwd=clone, env=settings, stdout=output, stderr=output
            )
        try:
            wait_for_address(lab, log)
            return time.perf_counter() - began
        finally:
            lab.kill()
            lab.wait()


def main(revision: str) -> None:
    before, now = seconds_for(revision), seconds_for("HEAD")
    print(f"{revision}: {before:.0f} s. HEAD: {now:.0f} s ({now / before:.0%}).")


if __name__ == "__main__":
    main(*sys.argv[1:])
