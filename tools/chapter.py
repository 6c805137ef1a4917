"""Read a chapter's cells and exercises, and run them in this process."""

import ast
import io
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest.mock import patch

import matplotlib
from nbformat import NotebookNode

from mlbook_utils.labs.frames import Lab
from mlbook_utils.notebooks.source import PYTHON, SOLUTION, is_notebook, read
from mlbook_utils.paths import book_root, pages_of


def notebooks() -> dict[str, Path]:
    """Every page that has code to run, by name."""
    pages = pages_of(book_root())
    return {p.stem: p for p in pages if is_notebook(p)}


def code_cells(page: Path) -> list[NotebookNode]:
    return [cell for cell in read(page).cells if cell.cell_type == "code"]


def solutions(page: Path) -> list[str]:
    """The code of each worked solution that has any."""
    blocks = SOLUTION.findall(page.read_text(encoding="utf-8"))
    return [code for block in blocks if (code := "\n".join(PYTHON.findall(block)))]


@dataclass
class Session:
    """Runs cells as a notebook would, in one namespace, and keeps the labs made."""

    names: dict[str, Any] = field(default_factory=lambda: {"__name__": "__main__"})
    labs: list[Lab] = field(default_factory=list)

    def run(self, code: str) -> str:
        """Run one cell, and give what it prints."""
        matplotlib.use("svg")
        tree = ast.parse(code)
        last = tree.body[-1]
        ending = tree.body.pop() if isinstance(last, ast.Expr) else None
        with (
            redirect_stdout(io.StringIO()) as printed,
            patch("mlbook_utils.labs.view", self.keep),
            patch("mlbook_utils.labs.display"),
        ):
            exec(compile(tree, "<cell>", "exec"), self.names)
            if isinstance(ending, ast.Expr):
                expression = compile(ast.Expression(ending.value), "<cell>", "eval")
                if (value := eval(expression, self.names)) is not None:
                    print(value)
        return printed.getvalue()

    def keep(self, lab: Lab) -> dict[str, object]:
        self.labs.append(lab)
        return {}

    def run_all(self, page: Path) -> Iterator[tuple[str, str]]:
        """Each code cell of the page, with what it printed."""
        for cell in code_cells(page):
            yield cell.source, self.run(cell.source)
