"""Export the chapters as `.ipynb` files."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

import nbformat

from mlbook_utils.notebooks.checksums import BLANK_SEAL, write_sealed
from mlbook_utils.notebooks.links import Repository, find_repository
from mlbook_utils.notebooks.markdown import for_any_viewer, relink
from mlbook_utils.notebooks.source import FRONT_MATTER, is_notebook, read

SOLUTION_CLASSES = ("solution", "answers")
SOLUTION_BLOCK = re.compile(rf":class:[\w ]* ({'|'.join(SOLUTION_CLASSES)})".encode())
# Without a language, JupyterLab asks which kernel to start before it shows a page.
PAGE_HEADER = "---\njupyter:\n  language_info:\n    name: python\n---\n"
INSTALL_CELL = """\
# Where the book's helpers are missing, as on Colab, this installs them.
from importlib.util import find_spec

if find_spec("mlbook_utils") is None:
    %pip install --quiet {archive}"""


@dataclass(frozen=True)
class Export:
    """The files that an export wrote, and those it left to the reader."""

    written: list[Path]
    kept: list[Path]


def write_notebooks(chapters: Path, folder: Path) -> Export:
    """Write each chapter as a notebook that stands alone, as a download must.

    Its links lead to the published site, or are plain text when none is known.
    """
    repository = find_repository(chapters.parent)

    def portable(text: str) -> str:
        return relink(for_any_viewer(text), lambda page: online(page, repository))

    files = {
        f"{page.stem}.ipynb": notebook_text(page, portable, repository)
        for page in sorted(chapters.glob("*.md"))
        if is_notebook(page)
    }
    return write_files(files, folder)


def write_course(chapters: Path, folder: Path, *, solutions: bool = True) -> Export:
    """Write the notebooks, and plain pages such as the glossary, linked together."""
    repository = find_repository(chapters.parent)
    pages = sorted(chapters.glob("*.md"))
    names = {p.stem: f"{p.stem}.ipynb" if is_notebook(p) else p.name for p in pages}

    def portable(text: str) -> str:
        text = for_any_viewer(text, drop=() if solutions else SOLUTION_CLASSES)
        return relink(text, lambda page: names.get(page) or online(page, repository))

    files = {
        names[page.stem]: notebook_text(page, portable, repository)
        if is_notebook(page)
        else page_text(page, portable)
        for page in pages
    }
    return write_files(files, folder)


def files_with_solutions(folder: Path) -> list[Path]:
    """The notebooks and pages under a folder, backups too, that hold a solution."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix in {".ipynb", ".md"}
        and path.is_file()
        and SOLUTION_BLOCK.search(path.read_bytes())
    )


def online(page: str, repository: Repository | None) -> str | None:
    """A page's address on the published site, if there is one."""
    return urljoin(repository.site, f"chapters/{page}.html") if repository else None


def notebook_text(
    page: Path, portable: Callable[[str], str], repository: Repository | None
) -> str:
    """A chapter as `.ipynb` text, the same on every export."""
    notebook = read(page)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = portable(cell.source)
    cells = [cell for cell in notebook.cells if cell.source or cell.cell_type == "code"]
    code = [index for index, cell in enumerate(cells) if cell.cell_type == "code"]
    if repository and code:
        install = INSTALL_CELL.format(archive=repository.archive)
        cells.insert(code[0], nbformat.v4.new_code_cell(install))
    for index, cell in enumerate(cells):
        cell.id = f"cell-{index}"
    metadata = {"kernelspec": notebook.metadata.kernelspec, "mlbook": BLANK_SEAL}
    exported = nbformat.v4.new_notebook(cells=cells, metadata=metadata)
    return nbformat.writes(exported) + "\n"


def page_text(page: Path, portable: Callable[[str], str]) -> str:
    """A plain page as Markdown."""
    body = FRONT_MATTER.sub("", page.read_text(encoding="utf-8"))
    return f"{PAGE_HEADER}\n{portable(body)}\n\n<!-- {BLANK_SEAL} -->\n"


def write_files(files: dict[str, str], folder: Path) -> Export:
    """Write each text under its name, but never over the reader's work."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    export = Export(written=[], kept=[])
    for name, text in files.items():
        path = folder / name
        (export.written if write_sealed(path, text) else export.kept).append(path)
    return export
