"""Fetch Python for the browser, and the editor, once; `runtime_recipe/` pins them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from mlbook_utils.site.freshness import digest

RECIPE = Path(__file__).with_name("runtime_recipe")
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--retries=1"]
PINNED = ["--quiet", "--require-hashes", "--no-deps", "--only-binary=:all:"]
BROWSER = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
STEPS = [
    [*PIP, "download", *PINNED, *BROWSER, "--dest=wheels", "-r", "wheels.txt"],
    [*PIP, "install", *PINNED, "--no-user", "--target=.", "-r", "deno.txt"],
    [sys.executable, "-m", "deno", "install", "--frozen"],
    [sys.executable, "-m", "deno", "run", "--frozen", "--allow-all", "assemble.js"],
]


class FetchError(OSError):
    """The runtime could not be fetched; the message says what to do."""


def fetch(cache: Path) -> Path:
    """The runtime's folder, which is named after its recipe, in `cache`."""
    folder = cache / digest([RECIPE])
    if folder.is_dir():
        return folder
    print("Fetching Python for the browser. This happens once.", flush=True)
    shutil.rmtree(cache, ignore_errors=True)
    cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as scratch:
        work = shutil.copytree(RECIPE, Path(scratch, "work"))
        for step in STEPS:
            run(step, work)
        (work / "out").rename(folder)  # only now, so that half a runtime is never used
    return folder


def run(command: list[str], work: Path) -> None:
    # A school's proxy has its certificate in the system's store.
    usual = {"DENO_TLS_CA_STORE": "system,mozilla", "DENO_NO_UPDATE_CHECK": "1"}
    private = {"DENO_DIR": str(work / "deno-cache"), "NO_COLOR": "1"}
    done = subprocess.run(
        command,
        cwd=work,
        env=usual | os.environ | private,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        cause = "\n".join(done.stderr.strip().splitlines()[-4:])
        raise FetchError(
            f"Python for the browser could not be fetched:\n{cause}\n\n"
            "The site was built without it, so its editors are off. Connect to the "
            "internet and build again. The fetch needs PyPI and npm; to use mirrors, "
            "set PIP_INDEX_URL and NPM_CONFIG_REGISTRY."
        )
