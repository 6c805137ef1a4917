"""Build the site: run the chapters, write the pages, add the notebooks to download.

Importing the notebook libraries takes seconds, so that waits until Sphinx is starting.
"""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen

from mlbook_utils.notebooks.links import launch_links
from mlbook_utils.paths import PACKAGE, build_folder, pages_of
from mlbook_utils.site.freshness import cache_folder, digest, outputs_key
from mlbook_utils.site.processes import start_importing
from mlbook_utils.site.runtime import fetch
from mlbook_utils.site.shipping import ship

SPHINX = [sys.executable, "-P", "-X", "utf8", "-m", "mlbook_utils.site.write_pages"]
# What other pages may show of a page, or link to. Only a change here rewrites them.
OUTLINE = re.compile(r"^(?:#+ .*|:name: .*|:class: takeaways|\(.*\)=)$", re.M)


class BuildError(Exception):
    """The book could not be built; the message says why."""


def edition(book: Path) -> dict[str, str]:
    """Hashes of all that a site is made from: the tools, the outline and each page."""
    settings, pages = [PACKAGE, book / "_config.yml", book / "_toc.yml"], pages_of(book)
    outline = (OUTLINE.findall(page.read_text(encoding="utf-8")) for page in pages)
    return {
        "tools": digest(settings, outputs_key(), str(launch_links(book, "index"))),
        "outline": digest([], *map(str, outline)),
    } | {str(page): digest([page]) for page in pages}


def build(book: Path, out: Path) -> Path:
    """Build the book in the folder `book` under `out`, and give the site's folder.

    If Python for the browser can't be fetched, the site is built without it, and then
    `FetchError` is raised.
    """
    book, out = book.resolve(), out.resolve()
    html, draft, stamp = out / "html", out / "draft", out / "edition.json"
    now, before = edition(book), {}
    if stamp.exists() and (html / "index.html").exists():
        before = json.loads(stamp.read_bytes())
    changed = {key for key in now | before if now.get(key) != before.get(key)}
    if not changed:
        print("The site is up to date.", flush=True)
        return html
    pages = [page for page in pages_of(book) if str(page) in changed]
    if starts_over := len(pages) < len(changed):
        pages = pages_of(book)

    print("Running the chapters, and drawing every state of every lab...", flush=True)
    start_importing()
    with sphinx_on(book, draft) as sphinx:
        from mlbook_utils.notebooks.export import write_notebooks

        fetching = run_chapters(pages, out)
        print("Writing the pages...", flush=True)
        stamp.unlink(missing_ok=True)
        discard(draft)
        # Sphinx warns only about pages that it reads, so it rereads after a failure.
        if "tools" in changed:
            discard(out / ".doctrees")
        if starts_over:
            ship(None if fetching.exception() else fetching.result(), draft)
        else:
            shutil.copytree(html, draft)
        with ThreadPoolExecutor() as meanwhile:
            told = meanwhile.submit(sphinx.communicate, json.dumps(starts_over))
            write_notebooks(book / "chapters", draft / "notebooks", only=pages)
    if sphinx.returncode:
        raise BuildError(f"The pages have problems:\n{told.result()[1]}")
    discard(html)  # only now, so that a site being served stays whole until the end
    draft.rename(html)
    if starts_over and fetching.exception():
        stamp.write_text(json.dumps(now | {"python": "missing"}), encoding="utf-8")
        fetching.result()
    stamp.write_text(json.dumps(now), encoding="utf-8")
    return html


def run_chapters(pages: list[Path], out: Path) -> Future[Path]:
    """Cache their outputs and prove their exercises, while fetching the runtime."""
    from mlbook_utils.notebooks.source import is_notebook
    from mlbook_utils.site.execute import fill_cache
    from mlbook_utils.site.proof import faults_of

    with ThreadPoolExecutor() as meanwhile:
        fetching = meanwhile.submit(fetch, build_folder() / "runtime")
        proof = meanwhile.submit(faults_of, [*filter(is_notebook, pages)])
        if failures := fill_cache(pages, cache_folder(out)) or proof.result():
            raise BuildError("\n\n".join(failures))
    return fetching


@contextmanager
def sphinx_on(book: Path, draft: Path) -> Iterator[Popen[str]]:
    """Start it early, since its imports take seconds."""
    command = [*SPHINX, str(book), str(draft)]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, encoding="utf-8") as run:
        try:
            yield run
        finally:
            run.kill()


def discard(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
