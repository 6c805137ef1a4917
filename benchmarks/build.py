"""The site's build: from nothing, after editing one chapter's code, and unchanged."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mlbook_utils.paths import book_root

SOURCE = ("_config.yml", "_toc.yml", "index.md", "chapters", "data", "mlbook_utils")
EDITED = ("softmax", "gradient-descent", "attention")


def timed_build(book: Path) -> tuple[float, str]:
    began = time.perf_counter()
    command = [sys.executable, "-m", "mlbook_utils.cli", "build"]
    said = subprocess.check_output(command, cwd=book, encoding="utf-8")
    return time.perf_counter() - began, said


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder)
        for name in SOURCE:
            copy = shutil.copytree if (book_root() / name).is_dir() else shutil.copy
            copy(book_root() / name, book / name)
        seconds, said = timed_build(book)
        runs = re.findall(r"\] (.*): ([\d.]+) s", said)
        name, longest = max(runs, key=lambda run: float(run[1]))
        print(f"From nothing: {seconds:.0f} s. The slowest page, {name}: {longest} s")
        for name in EDITED:
            page = book / "chapters" / f"{name}.md"
            text = page.read_text(encoding="utf-8")
            page.write_text(text.replace("as np\n", "as np  # edited\n", 1), "utf-8")
            seconds, said = timed_build(book)
            [own] = re.findall(r": ([\d.]+) s", said)
            print(f"After editing {name}: {seconds:.1f} s, of which it ran for {own} s")
        print(f"Unchanged: {timed_build(book)[0]:.0f} s")


if __name__ == "__main__":
    main()
