"""Export the chapters as `.ipynb` files."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urljoin

import nbformat

from mlbook_utils.notebooks.answers import SOLUTION_CLASSES, refuse_solved_starters
from mlbook_utils.notebooks.cells import prepare, setup_cell, without_paper_checks
from mlbook_utils.notebooks.checksums import (
    BLANK_CHECKSUM,
    KERNEL,
    edition_of,
    is_outdated,
    write_unless_changed,
)
from mlbook_utils.notebooks.contents import CONTENTS, contents_text
from mlbook_utils.notebooks.links import Repository, find_repository
from mlbook_utils.notebooks.markdown import (
    cell_id,
    for_any_viewer,
    relink,
    sections,
    with_anchors,
)
from mlbook_utils.notebooks.source import FRONT_MATTER, is_notebook, read
from mlbook_utils.paths import pages_of

Rewrite = Callable[[str], str]


@dataclass(frozen=True)
class Export:
    """What became of each file of an export."""

    written: list[Path] = field(default_factory=list)  # or already as it should be
    kept: list[Path] = field(default_factory=list)  # because the reader changed it
    outdated: list[Path] = field(default_factory=list)  # kept, and has a new edition

    def write(self, path: Path, text: str) -> None:
        """Write a file, but never over the reader's work."""
        path.parent.mkdir(parents=True, exist_ok=True)
        if write_unless_changed(path, text):
            self.written.append(path)
            return
        self.kept.append(path)
        if is_outdated(path, text):
            self.outdated.append(path)


def write_notebooks(chapters: Path, folder: Path) -> Export:
    """Write each chapter as a notebook that stands alone, as a download must.

    Its links lead to the published site, or are plain text when none is known.
    """
    check_export(chapters, folder)
    repository, export = find_repository(chapters.parent), Export()

    def portable(text: str) -> str:
        return relink(for_any_viewer(text), lambda page: online(page, repository))

    for page in filter(is_notebook, sorted(chapters.glob("*.md"))):
        text = notebook_text(page, read(page).cells, portable, repository)
        export.write(folder / f"{page.stem}.ipynb", text)
    return export


def write_course(chapters: Path, folder: Path, *, solutions: bool = True) -> Export:
    """Write every page of the book, linked together, and a page of contents."""
    check_export(chapters, folder)
    book = chapters.parent
    repository, pages, export = find_repository(book), pages_of(book), Export()
    names = {p.stem: f"{p.stem}.ipynb" if is_notebook(p) else p.name for p in pages}

    def portable(text: str) -> str:
        text = for_any_viewer(text, drop=() if solutions else SOLUTION_CLASSES)
        return relink(text, lambda page: names.get(page.rpartition("/")[2]))

    for page in pages:
        if is_notebook(page):
            cells = read(page).cells
            cells = cells if solutions else without_paper_checks(cells)
            text = notebook_text(page, cells, portable, repository)
        else:
            text = page_text(page.read_text(encoding="utf-8"), portable)
        export.write(folder / names[page.stem], text)
    contents = contents_text(book, [path.name for path in export.outdated])
    export.write(folder / CONTENTS, page_text(contents, portable))
    return export


def check_export(chapters: Path, folder: Path) -> None:
    """Refuse an export that can't be right, before anything is written."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    if folder.resolve() in (chapters.resolve(), chapters.parent.resolve()):
        raise ValueError(f"{folder} holds the book's source. Name another folder.")
    refuse_solved_starters(chapters)


def online(page: str, repository: Repository | None) -> str | None:
    """A page's address on the published site, if there is one."""
    return urljoin(repository.site, f"chapters/{page}.html") if repository else None


def notebook_text(
    page: Path,
    cells: list[nbformat.NotebookNode],
    portable: Rewrite,
    repository: Repository | None,
) -> str:
    """These cells of a page as `.ipynb` text, the same on every export."""
    by_id: dict[str, nbformat.NotebookNode] = {}

    def add(cell: nbformat.NotebookNode, name: str = "") -> None:
        cell.id = name if name and name not in by_id else f"cell-{len(by_id)}"
        by_id[cell.id] = cell

    first_code = next((cell for cell in cells if cell.cell_type == "code"), None)
    for cell in cells:
        if cell is first_code:
            add(setup_cell(repository))
        if cell.cell_type == "markdown":
            for anchor, section in sections(cell.source):
                if text := portable(section):
                    add(nbformat.v4.new_markdown_cell(text), cell_id(anchor))
        else:
            prepare(cell)
            add(cell)
    metadata = {
        "kernelspec": KERNEL,
        "mlbook": BLANK_CHECKSUM,
        "mlbook_edition": edition_of(page.read_text(encoding="utf-8")),
    }
    exported = nbformat.v4.new_notebook(cells=[*by_id.values()], metadata=metadata)
    return nbformat.writes(exported) + "\n"


def page_text(source: str, portable: Rewrite) -> str:
    """A plain page as Markdown."""
    body = portable(with_anchors(FRONT_MATTER.sub("", source)))
    return f"{body}\n\n<!-- {edition_of(source)} {BLANK_CHECKSUM} -->\n"
