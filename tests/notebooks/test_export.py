import shutil
import sys
from unittest.mock import Mock

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from mlbook_utils.notebooks.export import (
    files_with_solutions,
    write_course,
    write_notebooks,
)
from mlbook_utils.paths import book_root


@pytest.fixture
def chapters(sample_book):
    return sample_book / "chapters"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "my class" / "week 1"


def read(folder):
    return nbformat.read(folder / "doubling.ipynb", as_version=4)


def cells(folder, kind):
    return [cell for cell in read(folder).cells if cell.cell_type == kind]


def prose(folder):
    return "\n".join(cell.source for cell in cells(folder, "markdown"))


def test_downloads_are_valid_notebooks_with_every_code_cell(chapters, out):
    write_notebooks(chapters, out)
    assert [path.name for path in out.iterdir()] == ["doubling.ipynb"]
    nbformat.validate(read(out))
    assert read(out).metadata.kernelspec.name == "python3"
    shown, check = cells(out, "code")
    assert (shown.source, check.source) == ("print(6 * 7)", "samples = {1: 2}")
    assert check.metadata.jupyter.source_hidden


def test_a_download_has_no_dead_links(chapters, out):
    write_notebooks(chapters, out)
    assert "# Doubling θ\n\nSee the learning rate and this chapter." in prose(out)


def test_a_download_links_to_the_published_site(chapters, out, monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "school/ml")
    write_notebooks(chapters, out)
    glossary = "https://school.github.io/ml/chapters/glossary.html"
    assert f"[learning rate]({glossary}#learning-rate)" in prose(out)


def test_the_package_is_installed_only_where_it_is_missing(chapters, out, monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "school/ml")
    write_notebooks(chapters, out)
    program = TransformerManager().transform_cell(cells(out, "code")[0].source)
    shell = Mock()
    exec(program, {"get_ipython": lambda: shell})
    shell.run_line_magic.assert_not_called()
    monkeypatch.setitem(sys.modules, "mlbook_utils", None)
    exec(program, {"get_ipython": lambda: shell})
    shell.run_line_magic.assert_called_once_with(
        "pip", "install --quiet https://github.com/school/ml/archive/HEAD.zip"
    )


def test_a_course_links_to_its_own_files(chapters, out):
    write_course(chapters, out)
    assert "[learning rate](glossary.md#learning-rate)" in prose(out)
    assert "[this chapter](doubling.ipynb)" in prose(out)
    glossary = (out / "glossary.md").read_text(encoding="utf-8")
    assert "[doubling](doubling.ipynb)" in glossary


def test_a_handout_loses_solutions_and_answers_only(chapters, out):
    write_course(chapters, out)
    assert files_with_solutions(out) == [out / "doubling.ipynb"]
    write_course(chapters, out, solutions=False)
    assert files_with_solutions(out) == []
    for secret in ["return x + x", "Solution", "Answers", "adds one"]:
        assert secret not in prose(out)
    for kept in ["Write `twice`", "Add it to **itself**", "2. Four", "The end."]:
        assert kept in prose(out)
    assert len(cells(out, "code")) == 2


def test_solutions_are_found_in_backups_and_chapter_sources(chapters, out):
    write_course(chapters, out / ".ipynb_checkpoints")
    shutil.copy(chapters / "doubling.md", out)
    backup = out / ".ipynb_checkpoints" / "doubling.ipynb"
    assert files_with_solutions(out) == [backup, out / "doubling.md"]


def test_an_untouched_copy_follows_the_chapter(chapters, out):
    write_course(chapters, out)
    with (chapters / "doubling.md").open("a", encoding="utf-8") as chapter:
        chapter.write("\nA new ending.\n")
    assert write_course(chapters, out).kept == []
    assert prose(out).endswith("A new ending.")


@pytest.mark.parametrize(
    "change",
    [
        {"source": "print(6 * 8)"},
        {"outputs": [nbformat.v4.new_output("stream", text="42\n")]},
        {"metadata": {"tags": ["ask-about-this"]}},
    ],
)
def test_a_changed_copy_is_kept(chapters, out, change):
    write_course(chapters, out)
    notebook, path = read(out), out / "doubling.ipynb"
    notebook.cells[1].update(change)
    nbformat.write(notebook, path)
    before = path.read_bytes()
    export = write_course(chapters, out)
    assert (export.kept, export.written) == ([path], [out / "glossary.md"])
    assert path.read_bytes() == before


def test_the_real_handout_holds_no_solution_or_fence_in_plain_sight(out):
    chapters = book_root() / "chapters"
    assert files_with_solutions(chapters)
    write_course(chapters, out, solutions=False)
    assert files_with_solutions(out) == []
    for path in out.glob("*.ipynb"):
        text = path.read_text(encoding="utf-8")
        assert text.count("<div><!--") == 2 * text.count("{admonition}"), path.name
