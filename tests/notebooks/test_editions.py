"""What a second export does to the copies that a reader already has."""

import shutil

import nbformat
import pytest

from mlbook_utils.notebooks.checksums import untouched_content
from mlbook_utils.notebooks.export import write_course
from mlbook_utils.paths import book_root

CHANGES = [
    {"source": "print(6 * 8)"},
    {"outputs": [nbformat.v4.new_output("stream", text="42\n")]},
    {"metadata": {"tags": ["ask-about-this"]}},
]


@pytest.fixture
def chapters(sample_book):
    return sample_book / "chapters"


@pytest.fixture
def copy(chapters, tmp_path):
    write_course(chapters, tmp_path / "mine")
    return tmp_path / "mine" / "halving.ipynb"


def save(path, change=()):
    """Save as JupyterLab does, with each cell unfolded and the last code changed."""
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata.kernelspec.display_name = "Python 3 (ipykernel)"
    notebook.metadata.language_info = {"name": "python", "version": "3.11.7"}
    for cell in notebook.cells:
        cell.metadata.pop("jupyter", None)
    [cell for cell in notebook.cells if cell.cell_type == "code"][-1].update(change)
    nbformat.write(notebook, path)
    return path.read_bytes()


def revise(page):
    page.write_bytes(page.read_bytes() + b"\nA new ending.\n")


def news(folder):
    return "new edition" in (folder / "contents.md").read_text(encoding="utf-8")


def test_a_copy_that_was_only_opened_follows_the_chapter(chapters, copy):
    saved = save(copy)
    assert write_course(chapters, copy.parent).kept == []
    assert copy.read_bytes() == saved  # It may be open still.
    revise(chapters / "halving.md")
    assert write_course(chapters, copy.parent).kept == []
    assert b"A new ending." in copy.read_bytes()
    assert not news(copy.parent)


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_copy_is_kept_and_only_its_own_new_edition_is_news(
    chapters, copy, change, monkeypatch
):
    saved = save(copy, change)
    revise(chapters / "doubling.md")
    monkeypatch.setenv("GITHUB_REPOSITORY", "school/ml")
    page = chapters / "halving.md"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    export = write_course(chapters, copy.parent, solutions=False)
    assert (export.kept, export.outdated, news(copy.parent)) == ([copy], [], False)

    revise(page)
    export = write_course(chapters, copy.parent)
    assert (export.kept, export.outdated, news(copy.parent)) == ([copy], [copy], True)
    assert copy.read_bytes() == saved

    renamed = copy.rename(copy.with_stem("my-halving"))
    assert write_course(chapters, copy.parent).kept == []
    assert b"A new ending." in copy.read_bytes()
    assert (renamed.read_bytes(), news(copy.parent)) == (saved, False)


def test_a_changed_plain_page_has_editions_too(chapters, copy):
    revise(glossary := copy.with_name("glossary.md"))
    assert write_course(chapters, copy.parent).outdated == []
    revise(chapters / "glossary.md")
    assert write_course(chapters, copy.parent).outdated == [glossary]


def test_another_file_of_the_same_name_has_no_edition(chapters, copy):
    nbformat.write(nbformat.v4.new_notebook(), copy)
    export = write_course(chapters, copy.parent)
    assert (export.kept, export.outdated) == ([copy], [])


def test_an_export_with_no_edition_keeps_its_names_and_edits(
    version_1_export, tmp_path
):
    folder = shutil.copytree(version_1_export, tmp_path / "mine")
    old = {path: path.read_bytes() for path in folder.iterdir()}
    assert {path: untouched_content(path) for path in old} == old
    save(opened := folder / "k-means.ipynb")
    work = save(solved := folder / "softmax.ipynb", CHANGES[0])

    export = write_course(book_root() / "chapters", folder)
    assert (export.kept, export.outdated) == ([solved], [solved])
    assert solved.read_bytes() == work
    assert old.keys() - {solved} <= set(export.written)
    assert b"mlbook-edition:" in opened.read_bytes()
