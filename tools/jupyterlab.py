"""Start a real `mlbook lab`, and work its notebooks through a browser."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import URLError
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import Locator, Page

from mlbook_utils.paths import book_root

PATIENCE = 180  # seconds
ADDRESS = re.compile(r"(http://[\d.:]+/)(lab\S*)\?token=(\w+)\s")
DIRECT = build_opener(ProxyHandler({}))
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
KERNEL_IS_READY = f"""() => {{
    const kernel = {NOTEBOOK}?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus === "connected" && kernel.status === "idle";
}}"""
CELLS = f"{NOTEBOOK}.model.sharedModel.cells.filter(cell => cell.cell_type === 'code')"
FAILURES = f"""{CELLS}.flatMap(cell => cell.outputs)
    .filter(output => output.output_type === "error")
    .map(output => `${{output.ename}}: ${{output.evalue}}`)"""
RUN_IS_OVER = f"""() => {FAILURES}.length > 0
    || {CELLS}.every(cell => cell.execution_count || !cell.source.trim())"""


@dataclass(frozen=True)
class JupyterLab:
    """A running server. A notebook written into `folder` can be opened by name."""

    url: str
    start: str  # the path that it sends a browser to
    token: str
    folder: Path
    config: Path  # its own folder of Jupyter settings

    def visit(self, page: Page, name: str = "") -> None:
        """Go to a file, or to where it starts, with no tabs from earlier visits."""
        path = f"lab/tree/{quote(name)}" if name else self.start
        page.goto(f"{self.url}{path}?reset&token={self.token}")

    def open(self, page: Page, name: str) -> Locator:
        """Open a notebook, such as "softmax.md", and wait for its kernel."""
        self.visit(page, name)
        return wait_for_notebook(page)

    def stop(self) -> None:
        """Ask the server to stop its kernels and then itself."""
        request = Request(f"{self.url}api/shutdown?token={self.token}", method="POST")
        DIRECT.open(request, timeout=PATIENCE).close()


def wait_for_notebook(page: Page) -> Locator:
    """The notebook in front, once its kernel is ready."""
    page.wait_for_function(KERNEL_IS_READY, timeout=PATIENCE * 1000, polling=100)
    return page.locator(".jp-NotebookPanel:visible .jp-Notebook")


def run_all(page: Page) -> None:
    """Choose Run All Cells and wait for the last one. A failed cell is an error."""
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
    page.wait_for_function(RUN_IS_OVER, timeout=PATIENCE * 1000, polling=100)
    if failures := page.evaluate(FAILURES):
        raise RuntimeError(f"A cell failed: {failures[0]}")


def private_environment(home: Path) -> dict[str, str]:
    """Keep Jupyter's state in `home`, and let a script see every cell of a notebook."""
    config = {
        "jupyter_server_config.json": {"LabApp": {"expose_app_in_browser": True}},
        "labconfig/default_setting_overrides.json": {
            "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"}
        },
    }
    (home / "config" / "labconfig").mkdir(parents=True)
    for name, settings in config.items():
        (home / "config" / name).write_text(json.dumps(settings), encoding="utf-8")
    return os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "IPYTHONDIR": str(home / "ipython"),
    }


def wait_for_address(
    server: subprocess.Popen[bytes], log: Path
) -> tuple[str, str, str]:
    """The address, path and token that the server prints, once it answers there."""
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        printed = log.read_text(encoding="utf-8", errors="replace")
        if found := ADDRESS.search(printed):
            with suppress(URLError), DIRECT.open(f"{found[1]}api", timeout=PATIENCE):
                return found[1], found[2], found[3]
        time.sleep(0.1)
    printed = log.read_text(encoding="utf-8", errors="replace")
    raise RuntimeError(f"JupyterLab did not start:\n{printed}")


@contextmanager
def mlbook_lab(
    folder: Path, *arguments: str, cwd: Path | None = None
) -> Iterator[JupyterLab]:
    """Run `mlbook lab ARGUMENTS`, which is expected to open `folder`.

    With `cwd`, a checkout, it is that checkout's code and book that run.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        home = Path(temporary)
        log, mlbook = home / "log", [sys.executable, "-m", "mlbook_utils.cli"]
        with log.open("wb") as output:
            server = subprocess.Popen(
                [*mlbook, "lab", "--no-browser", "--port=0", *arguments],
                cwd=cwd,
                env=private_environment(home),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            lab = JupyterLab(*wait_for_address(server, log), folder, home / "config")
            try:
                yield lab
            finally:
                lab.stop()
                server.wait(PATIENCE)
        finally:
            server.kill()
            server.wait()


@contextmanager
def running_jupyterlab(port: int = 0) -> Iterator[JupyterLab]:
    """Run `mlbook lab` on a temporary copy of the chapters' source."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary) / "chapters"
        shutil.copytree(book_root() / "chapters", folder)
        with mlbook_lab(folder, str(folder), f"--port={port}") as lab:
            yield lab
