"""Chapters and their exported copies, in a real JupyterLab."""

import json
import shutil
import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from mlbook_utils.notebooks.export import write_course
from tools.jupyterlab import run_all, running_jupyterlab, wait_for_notebook

expect.set_options(timeout=30_000)


@pytest.fixture
def tab(browser):
    with browser.new_context(viewport={"width": 1200, "height": 1600}) as context:
        yield context.new_page()


def check_sample(notebook, formula):
    """Blocks are rendered; the solution stays folded after Run All, until a click."""
    run_all(notebook.page)
    expect(notebook.locator(".jp-OutputArea-output")).to_have_text("42")
    solution = notebook.locator("details", has_text="Since")
    expect(solution.locator("pre")).to_have_count(1)
    expect(solution.locator("pre")).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("pre")).to_be_visible()
    expect(solution.locator(formula)).to_have_count(2)
    for markup in [":::", ":class:", "<!--", "-->", "%"]:
        assert markup not in notebook.inner_text()


def test_a_double_click_opens_a_chapter_ready_to_run(jupyterlab, tab):
    jupyterlab.visit(tab)
    tab.locator(".jp-DirListing-item", has_text="gradient-descent.md").dblclick()
    notebook = wait_for_notebook(tab)
    expect(notebook.locator(".katex").first).to_be_visible()
    expect(notebook.locator("details:not([open])").first).to_be_attached()
    assert ":::" not in notebook.inner_text()
    run_all(tab)
    expect(notebook.locator(".jupyter-widgets svg").first).to_be_attached()


def test_a_chapters_blocks_are_rendered(jupyterlab, tab, sample_book):
    shutil.copy(sample_book / "chapters" / "doubling.md", jupyterlab.folder)
    check_sample(jupyterlab.open(tab, "doubling.md"), formula=".katex")


def test_an_exported_copy_is_rendered_and_its_links_open(jupyterlab, tab, sample_book):
    write_course(sample_book / "chapters", jupyterlab.folder / "copies")
    notebook = jupyterlab.open(tab, "copies/doubling.ipynb")
    check_sample(notebook, formula=".katex")
    notebook.get_by_role("link", name="learning rate").click()
    expect(tab.get_by_text("The size of a step.").last).to_be_visible()
    wait_for_notebook(tab)
    expect(tab.locator(".jp-Dialog")).to_have_count(0)


def test_an_exported_copy_is_rendered_without_myst(tab, sample_book):
    with running_jupyterlab() as lab:
        config = lab.folder.parent / "config" / "labconfig" / "page_config.json"
        disabled = {"disabledExtensions": {"jupyterlab-myst": True}}
        config.write_text(json.dumps(disabled), encoding="utf-8")
        write_course(sample_book / "chapters", lab.folder / "copies")
        check_sample(lab.open(tab, "copies/doubling.ipynb"), formula="mjx-container")


def test_a_failed_cell_fails_run_all(jupyterlab, tab, sample_book):
    chapter = (sample_book / "chapters" / "doubling.md").read_bytes()
    (jupyterlab.folder / "broken.md").write_bytes(chapter.replace(b"6 * 7", b"1 / 0"))
    jupyterlab.open(tab, "broken.md")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        run_all(tab)


def test_jupyterlab_steps_past_a_busy_port_and_stays_local():
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        with running_jupyterlab(port=busy) as lab:
            assert urlsplit(lab.url).port != busy
            assert urlsplit(lab.url).hostname == "127.0.0.1"
