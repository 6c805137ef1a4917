"""Python on the site: its size, its start beside stock Pyodide's, and its verdicts."""

import shutil
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from playwright.sync_api import Browser

from benchmarks.site_labs import gzipped_size
from mlbook_utils.notebooks.source import exercises_of
from mlbook_utils.paths import book_root, build_folder
from mlbook_utils.site import runtime
from mlbook_utils.site.build import build
from mlbook_utils.site.server import Handler, serving
from tools.chapter import address_of, notebooks
from tools.chromium import chromium
from tools.editor import editor_of, paste

ROUNDS = 7
PAGE = "chapters/mean-squared-error.html"
START_OURS = """async () => {
    const began = performance.now();
    await mlbook.python.ready();
    return performance.now() - began;
}"""
START_STOCK = """(wheel) => new Promise((finish) => {
    const began = performance.now(), worker = new Worker("rival.js", {type: "module"});
    worker.onmessage = () => finish(performance.now() - began);
    worker.postMessage(new URL(wheel, location).href);
})"""
CHECK = """(form) => new Promise((finish) => {
    const began = performance.now(), status = form.querySelector("[role=status]");
    const watcher = new MutationObserver(() => {
        if (/^Correct!/.test(status.textContent)) finish(performance.now() - began);
    });
    watcher.observe(status, {childList: true});
    form.requestSubmit();
})"""


def stock_folder(scratch: Path) -> Path:
    """The pinned Pyodide and NumPy, untouched, with a worker that loads them."""
    work = shutil.copytree(runtime.RECIPE, scratch / "work")
    for step in runtime.STEPS[:-1]:
        runtime.run(step, work)
    folder = shutil.copytree(work / "node_modules" / "pyodide", scratch / "stock")
    shutil.copy(next(work.glob("wheels/numpy*")), folder)
    shutil.copy(Path(__file__).with_name("stock_pyodide.js"), folder / "rival.js")
    return folder


def print_starts(browser: Browser, site: str) -> None:
    """Each start has an empty cache, and ends with NumPy (and our checks) imported."""

    def start(address: str, script: str, *argument: str) -> float:
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(address, wait_until="networkidle")
            return page.evaluate(script, *argument)

    with TemporaryDirectory() as scratch:
        folder = stock_folder(Path(scratch))
        wheel = next(folder.glob("numpy*")).name
        with serving(folder) as stock:
            rounds = [
                (start(site + PAGE, START_OURS), start(stock, START_STOCK, wheel))
                for _ in range(ROUNDS)
            ]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"Ready in {ours:.0f} ms; stock in {theirs:.0f} ms ({theirs / ours:.1f}x)")


def print_verdicts(browser: Browser, site: str, html: Path) -> None:
    """Each solution's first check, on a page whose Python has started."""
    page, times = browser.new_page(), {}
    sent: list[str] = []
    send = Handler.copyfile

    def noting(handler: Handler, *files: Any) -> None:
        sent.append(urlsplit(handler.path).path[1:])
        send(handler, *files)

    with patch.object(Handler, "copyfile", noting):
        for source in notebooks().values():
            for at, exercise in enumerate(
                e for e in exercises_of(source) if not (e.by_hand or e.needs_notebook)
            ):
                if at == 0:
                    page.goto(site + address_of(source))
                form = editor_of(page, exercise.check)
                paste(form, exercise.answer)
                page.evaluate("mlbook.python.ready()")
                times[exercise.name] = form.evaluate(CHECK)
    fetched = [path for path in sent if path.startswith("_python") or "editor" in path]
    print(f"First use: {gzipped_size(html, set(fetched)) / 1e6:.1f} MB, gzipped")
    print(f"Its files sent again for later pages: {len(fetched) - len(set(fetched))}")
    slowest = max(times, key=times.__getitem__)
    print(f"{len(times)} verdicts: median {statistics.median(times.values()):.0f} ms")
    print(f"Slowest: {times[slowest]:.0f} ms, {slowest}")


def main() -> None:
    html = build(book_root(), build_folder())
    with serving(html) as site, chromium() as browser:
        print_starts(browser, site)
        print_verdicts(browser, site, html)


if __name__ == "__main__":
    main()
