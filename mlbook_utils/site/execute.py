"""Run the chapters side by side, and leave their outputs in the cache for Sphinx."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from concurrent.futures import (
    BrokenExecutor,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    as_completed,
)
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn, JupyterCacheAbstract
from myst_nb.core.read import read_myst_markdown_notebook
from nbformat import NotebookNode, from_dict

from mlbook_utils.notebooks.source import is_notebook
from mlbook_utils.site.kernel import CellError, run_cells
from mlbook_utils.site.processes import PROCESSES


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
        # The last chapters are the slowest, and would leave a core idle at the end.
        runs = {pool.submit(run, waiting[page]): page for page in reversed(waiting)}
        for count, finished in enumerate(as_completed(runs), 1):
            page = runs[finished]
            try:
                outcome = f"{finished.result():.1f} s"
            except (CellError, BrokenExecutor) as error:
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
    """Fill in the notebook's outputs from a new process, and give the seconds taken."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        ProcessPoolExecutor(1, PROCESSES) as process,
    ):
        job = process.submit(run_cells, [cell.source for cell in cells], folder)
        outputs, seconds = job.result()
    for cell, shown in zip(cells, outputs, strict=True):
        cell.outputs = from_dict(shown)
    return seconds
