"""Format and lint the code cells of chapters: `python -m tools.tidy NAME...`."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat

from mlbook_utils.notebooks.source import read
from tools.chapter import notebooks

CELL = re.compile(
    r"(^```\{code-cell\}.*\n(?:---\n(?:.*\n)*?---\n)?)((?:.*\n)*?)(?=```$)", re.M
)


def ruff(*arguments: str, text: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "ruff", *arguments, "-"]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8")


def tidy(page: Path) -> None:
    def formatted(cell: re.Match[str]) -> str:
        return cell[1] + (ruff("format", text=cell[2]).stdout or cell[2])

    text = CELL.sub(formatted, page.read_text(encoding="utf-8"))
    page.write_text(text, encoding="utf-8", newline="\n")
    as_notebook = f"--stdin-filename={page.stem}.ipynb"
    notebook = nbformat.writes(read(page))
    found = ruff("check", "-q", "--ignore=E402,F811", as_notebook, text=notebook)
    print(found.stdout + found.stderr, end="")


if __name__ == "__main__":
    for name in sys.argv[1:] or notebooks():
        tidy(notebooks()[name])
