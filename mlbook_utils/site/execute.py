"""Run the chapters side by side, and leave their outputs in the cache for Sphinx."""

import asyncio
import os
import shutil
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn, JupyterCacheAbstract
from myst_nb.core.read import read_myst_markdown_notebook
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from traitlets.config import Config

from mlbook_utils.labs.reel import SITE_SWITCH
from mlbook_utils.notebooks.source import is_notebook

# Each kernel has a core to itself; more threads would only fight over it.
KERNEL_SETTINGS = {
    SITE_SWITCH: "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def fill_cache(pages: Iterable[Path], folder: Path) -> list[str]:
    """Run each notebook whose outputs aren't cached, and give what went wrong."""
    for outdated in set(folder.parent.glob("*")) - {folder}:
        shutil.rmtree(outdated)
    cache = get_cache(folder)
    try:
        return run_all(uncached(pages, cache), cache)
    finally:
        cache.db.dispose()  # Windows can't delete a database that is still open.


def uncached(
    pages: Iterable[Path], cache: JupyterCacheAbstract
) -> dict[Path, NotebookNode]:
    """The notebooks among the pages that have yet to run."""
    waiting = {}
    for page in filter(is_notebook, pages):
        notebook = read_myst_markdown_notebook(page.read_text(encoding="utf-8"))
        try:
            cache.match_cache_notebook(notebook)
        except KeyError:
            waiting[page] = notebook
    return waiting


def run_all(
    waiting: dict[Path, NotebookNode], cache: JupyterCacheAbstract
) -> list[str]:
    """Run the notebooks, cache those that succeed, and give the others' errors."""
    failures = []
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 6))
    try:
        runs = {pool.submit(run, notebook): page for page, notebook in waiting.items()}
        for count, finished in enumerate(as_completed(runs), 1):
            page = runs[finished]
            try:
                outcome = f"{finished.result():.0f} s"
            except (CellExecutionError, DeadKernelError, TimeoutError) as error:
                outcome = "FAILED"
                failures.append(f"{page.name} failed:\n{error}")
            else:
                bundle = CacheBundleIn(waiting[page], str(page))
                cache.cache_notebook_bundle(
                    bundle, check_validity=False, overwrite=True
                )
            print(f"  [{count}/{len(runs)}] {page.stem}: {outcome}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl+C needn't wait for them all
    return failures


def run(notebook: NotebookNode) -> float:
    """Fill in the notebook's outputs from a new kernel, and give the seconds taken."""
    began = time.perf_counter()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # A port can be taken between its choice and its use, but a file in here can't.
        sockets = {"transport": "ipc", "ip": f"{folder}/kernel"}
        client = NotebookClient(
            notebook,
            config=Config(KernelManager={} if os.name == "nt" else sockets),
            timeout=600,
            startup_timeout=180,
            record_timing=False,
            extra_arguments=[
                "--InteractiveShell.xmode=Plain",
                "--InteractiveShell.colors=nocolor",
                "--log-level=ERROR",
            ],
        )
        # Windows's default loop can't watch the sockets that lead to the kernel.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as loop:
            loop.run(client.async_execute(cwd=folder, env=os.environ | KERNEL_SETTINGS))
    return time.perf_counter() - began
