"""Set up the book in `.venv`, then run it.

python run.py              build the book and serve it on this computer
python run.py lab          open your own copies of the chapters in JupyterLab
python run.py test [ARGS]  add the test tools, and run pytest with ARGS
python run.py ARGS         run `mlbook ARGS`; try --help
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
PIP = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
STAMP = VENV / "mlbook-installed"
UNFINISHED = b"unfinished"


def install(for_tests: bool) -> None:
    """Bring `.venv` in line with the lock, unless its stamp says that it is."""
    lock = (ROOT / "requirements.txt").read_bytes()
    recipe = bytes(ROOT) + lock + (ROOT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(recipe).digest() + b" and the test tools" * for_tests
    found = STAMP.read_bytes() if STAMP.exists() else b""
    if found.startswith(wanted) and PYTHON.exists():
        return
    print("Installing the book's tools in .venv...", flush=True)
    # pip takes a half-written package for a whole one, so start such an install over.
    if found == UNFINISHED or not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], check=True)
    STAMP.write_bytes(UNFINISHED)
    pins = VENV / "pins.txt"
    pins.write_bytes(lock.replace(b"\n-e .", b""))  # Constraints can't name a folder.
    pinned = ["-c", str(pins.relative_to(ROOT))]
    subprocess.run([*PIP, "install", "--quiet", *pinned, "uv"], cwd=ROOT, check=True)
    what = ["-r", "requirements.txt"] if for_tests else [*pinned, "-e", ".[book]"]
    uv = [str(PYTHON), "-m", "uv", "pip", "install", "--system-certs"]
    settings = mirror() | os.environ | {"UV_PYTHON": str(PYTHON)}
    subprocess.run([*uv, *what], cwd=ROOT, env=settings, check=True)
    STAMP.write_bytes(wanted)


def mirror() -> dict:
    """pip's index, for uv, which is several times as fast but has its own settings."""
    settings = subprocess.check_output([*PIP, "config", "list"], text=True)
    index = re.search(r"\.index-url='(.+)'", settings)
    return {"UV_DEFAULT_INDEX": index[1]} if index else {}


def hand_over(arguments: list) -> None:
    """Let the environment's Python take over, Ctrl+C and exit status included."""
    command = [str(PYTHON), "-P", "-m", *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: list) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The book needs Python 3.11 or newer, not {sys.version.split()[0]}.")
    try:
        # The PDF is printed with the tools of the browser tests.
        install(for_tests=arguments[:1] in (["test"], ["pdf"]))
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        sys.exit("\nThe install did not finish. Mend any error above, and run again.")
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        hand_over(["pytest", *arguments[1:]])
    else:
        hand_over(["mlbook_utils.cli", *(arguments or ["serve"])])


if __name__ == "__main__":
    main(sys.argv[1:])
