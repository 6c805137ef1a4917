"""Build the site: run the chapters, write the pages, add the notebooks to download."""

import shutil
import subprocess
import sys
from pathlib import Path

from mlbook_utils.notebooks.export import write_notebooks
from mlbook_utils.notebooks.links import launch_links
from mlbook_utils.paths import PACKAGE, pages_of
from mlbook_utils.site.execute import fill_cache
from mlbook_utils.site.freshness import cache_folder, digest, outputs_key

# In a process of its own, because Sphinx and its extensions keep global state.
SPHINX = """
import sys
from jupyter_book.sphinx import build_sphinx
from sphinx.util.console import nocolor
nocolor()
book, html = sys.argv[1:]
settings = {"external_toc_path": f"{book}/_toc.yml", "latex_individualpages": False}
sys.exit(bool(build_sphinx(
    book, html, noconfig=True, path_config=f"{book}/_config.yml", force_all=True,
    confoverrides=settings,
    quiet=True, warningiserror=True, keep_going=True,
)))
"""


class BuildError(Exception):
    """The book could not be built; the message says why."""


def edition(book: Path) -> str:
    """Two hashes of all that a site is made from: the tools, and then the pages."""
    settings = [PACKAGE, book / "_config.yml", book / "_toc.yml"]
    tools = digest(settings, outputs_key(), str(launch_links(book, "index")))
    return f"{tools} {digest(pages_of(book))}"


def build(book: Path, out: Path) -> Path:
    """Build the book in the folder `book` under `out`, and give the site's folder."""
    book, out = book.resolve(), out.resolve()
    html, draft, stamp = out / "html", out / "draft", out / "built-from"
    now = edition(book)
    before = stamp.read_text(encoding="utf-8") if stamp.exists() else ""
    if before == now and (html / "index.html").exists():
        print("The site is up to date.", flush=True)
        return html

    print("Running the chapters, and drawing every state of every lab...", flush=True)
    if failures := fill_cache(pages_of(book), cache_folder(out)):
        raise BuildError("\n\n".join(failures))

    print("Writing the pages...", flush=True)
    stamp.unlink(missing_ok=True)
    discard(draft)
    # Sphinx warns only about pages that it reads, so it starts over after a failure.
    if not before.startswith(now.split()[0]):
        discard(out / ".doctrees")
    command = [sys.executable, "-P", "-X", "utf8", "-c", SPHINX, str(book), str(draft)]
    sphinx = subprocess.run(command, capture_output=True, encoding="utf-8")
    if sphinx.returncode:
        raise BuildError(f"The pages have problems:\n{sphinx.stderr}")
    write_notebooks(book / "chapters", draft / "notebooks")
    discard(html)  # only now, so that a site being served stays whole until the end
    draft.rename(html)
    stamp.write_text(now, encoding="utf-8")
    return html


def discard(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
