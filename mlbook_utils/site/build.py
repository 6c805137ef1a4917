"""Build the site: run the chapters, write the pages, add the notebooks to download."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mlbook_utils.notebooks.export import write_notebooks
from mlbook_utils.notebooks.links import launch_links
from mlbook_utils.notebooks.source import is_notebook
from mlbook_utils.paths import PACKAGE, build_folder, pages_of
from mlbook_utils.site.execute import fill_cache
from mlbook_utils.site.freshness import cache_folder, digest, outputs_key
from mlbook_utils.site.proof import faults_of
from mlbook_utils.site.runtime import fetch
from mlbook_utils.site.shipping import ship

SPHINX = [sys.executable, "-P", "-X", "utf8", "-m", "mlbook_utils.site.write_pages"]


class BuildError(Exception):
    """The book could not be built; the message says why."""


def edition(book: Path) -> str:
    """Two hashes of all that a site is made from: the tools, and then the pages."""
    settings = [PACKAGE, book / "_config.yml", book / "_toc.yml"]
    tools = digest(settings, outputs_key(), str(launch_links(book, "index")))
    return f"{tools} {digest(pages_of(book))}"


def build(book: Path, out: Path) -> Path:
    """Build the book in the folder `book` under `out`, and give the site's folder.

    If Python for the browser can't be fetched, the site is built without it, and then
    `FetchError` is raised.
    """
    book, out = book.resolve(), out.resolve()
    html, draft, stamp = out / "html", out / "draft", out / "built-from"
    now = edition(book)
    before = stamp.read_text(encoding="utf-8") if stamp.exists() else ""
    if before == now and (html / "index.html").exists():
        print("The site is up to date.", flush=True)
        return html

    print("Running the chapters, and drawing every state of every lab...", flush=True)
    with ThreadPoolExecutor() as meanwhile:
        runtime = meanwhile.submit(fetch, build_folder() / "runtime")
        proof = meanwhile.submit(faults_of, [*filter(is_notebook, pages_of(book))])
        if failures := fill_cache(pages_of(book), cache_folder(out)) or proof.result():
            raise BuildError("\n\n".join(failures))
    fetch_error = runtime.exception()

    print("Writing the pages...", flush=True)
    stamp.unlink(missing_ok=True)
    discard(draft)
    # Sphinx warns only about pages that it reads, so it starts over after a failure.
    if not before.startswith(now.split()[0]):
        discard(out / ".doctrees")
    ship(None if fetch_error else runtime.result(), draft)
    command = [*SPHINX, str(book), str(draft)]
    sphinx = subprocess.run(command, capture_output=True, encoding="utf-8")
    if sphinx.returncode:
        raise BuildError(f"The pages have problems:\n{sphinx.stderr}")
    write_notebooks(book / "chapters", draft / "notebooks")
    discard(html)  # only now, so that a site being served stays whole until the end
    draft.rename(html)
    stamp.write_text(f"{now} without Python" if fetch_error else now, encoding="utf-8")
    if fetch_error:
        raise fetch_error
    return html


def discard(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
