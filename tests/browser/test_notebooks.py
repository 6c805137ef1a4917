"""Chapters and their exported copies, in a real JupyterLab."""

import json
import re
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from mlbook_utils.notebooks.export import write_course, write_notebooks
from mlbook_utils.notebooks.markdown import relink
from mlbook_utils.notebooks.source import exercises_of
from mlbook_utils.paths import book_root
from tools.jupyterlab import mlbook_lab, run_all, running_jupyterlab, wait_for_notebook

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


@pytest.mark.parametrize(
    ("disabled", "formula"), [(False, ".katex"), (True, "mjx-container")]
)
def test_a_copy_is_rendered_with_or_without_myst(
    tab, sample_book, tmp_path, disabled, formula
):
    write_course(sample_book / "chapters", folder := tmp_path / "copies")
    with mlbook_lab(folder, str(folder)) as lab:
        settings = json.dumps({"disabledExtensions": {"jupyterlab-myst": disabled}})
        (lab.config / "labconfig" / "page_config.json").write_text(settings, "utf-8")
        check_sample(lab.open(tab, "doubling.ipynb"), formula)


def test_a_plain_page_of_the_source_opens(jupyterlab, tab):
    jupyterlab.visit(tab, "teaching.md")
    expect(tab.get_by_role("heading", name="For teachers")).to_be_attached()


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A git repository of the book as it stands."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in git(book_root(), "ls-files", "-co", "--exclude-standard").splitlines():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(book_root() / name, folder / name)
    git(folder, "init")
    git(folder, "add", "--all")
    git(folder, "-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-mA")
    return folder


@pytest.fixture(scope="module")
def reader(browser, checkout):
    """Plain `mlbook lab`, run in that repository."""
    with mlbook_lab(checkout / "mlbook-notebooks", cwd=checkout) as lab:
        yield lab


def git(folder, *arguments):
    return subprocess.check_output(["git", *arguments], cwd=folder, encoding="utf-8")


def mlbook(checkout, *arguments):
    command = [sys.executable, "-m", "mlbook_utils.cli", *arguments]
    return subprocess.check_output(command, cwd=checkout, encoding="utf-8")


def save(tab):
    with tab.expect_response(
        lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url
    ):
        tab.keyboard.press("ControlOrMeta+s")


def retype(notebook, old, new):
    """Replace the text of the first cell that holds `old`."""
    notebook.locator(".jp-CodeCell .cm-content", has_text=old).first.fill(new)


def test_a_reader_starts_on_the_contents_and_finds_drawing_code_folded(reader, tab):
    reader.visit(tab)
    first = tab.locator(".jp-MarkdownViewer h2 + ul a").first
    expect(first).to_have_text("What is machine learning?")
    expect(first).to_be_in_viewport()
    first.click()
    notebook = wait_for_notebook(tab)
    code = notebook.locator(".cm-content:visible", has_text=re.compile("@lab|@figure"))
    fold = notebook.locator(".jp-Placeholder-content", has_text="Drawing code").first
    expect(fold).to_be_visible()
    expect(code).to_have_count(0)
    fold.click()
    expect(code).to_be_editable()


def test_links_lead_to_the_term_and_to_the_home_page(reader, tab):
    notebook = reader.open(tab, "what-is-machine-learning.ipynb")
    notebook.get_by_role("link", name="Machine learning", exact=True).first.click()
    glossary = tab.locator(".jp-MarkdownViewer:visible")
    expect(glossary.locator("h2", has_text="Machine learning")).to_be_in_viewport()
    expect(glossary.locator("h1")).not_to_be_in_viewport()
    expect(tab.locator(".jp-Dialog")).to_have_count(0)

    notebook = reader.open(tab, "python-toolkit.ipynb")
    notebook.get_by_role("link", name="home page").click()
    expect(
        tab.get_by_role("heading", name="Machine Learning in Motion")
    ).to_be_visible()


def test_a_double_click_opens_a_plain_page(reader, tab):
    reader.visit(tab)
    tab.locator(".jp-DirListing-item", has_text="teaching.md").dblclick()
    page = tab.locator(".jp-MarkdownViewer:visible")
    expect(page.locator("h1")).to_contain_text("For teachers")
    for markup in [":::", "<!--", "mlbook-sha256"]:
        assert markup not in page.inner_text()


def test_a_readers_work_stays_out_of_git_and_of_handouts(reader, checkout, tab):
    """The site is built from tracked files, so a clean checkout builds as before."""
    opened = reader.folder / "k-means.ipynb"
    exported = opened.read_bytes()
    notebook = reader.open(tab, opened.name)
    notebook.locator(".jp-Placeholder-content").first.click()
    save(tab)
    assert opened.read_bytes() != exported

    exercises = exercises_of(checkout / "chapters" / "softmax.md")
    exercise = next(exercise for exercise in exercises if not exercise.by_hand)
    call = f"{exercise.check}({exercise.function})"
    notebook = reader.open(tab, "softmax.ipynb")
    retype(notebook, call, f"{exercise.answer}# my own answer\n{call}")
    run_all(tab)
    expect(notebook.locator(".jp-OutputArea", has_text="Correct!")).to_have_count(1)
    save(tab)

    retype(reader.open(tab, "your-own-data.ipynb"), "path = ", 'path = "flats.csv"')
    save(tab)

    assert re.findall("Kept.*", mlbook(checkout, "notebooks", str(reader.folder))) == [
        "Kept your own softmax.ipynb.",
        "Kept your own your-own-data.ipynb.",
    ]
    mlbook(checkout, "notebooks", "handouts", "--no-solutions")
    write_notebooks(checkout / "chapters", checkout / "_build" / "downloads")
    assert git(checkout, "status", "--porcelain") == ""
    holders = [
        path.parent.name
        for path in checkout.rglob("softmax.ipynb")
        if b"my own answer" in path.read_bytes()
    ]
    assert holders == ["mlbook-notebooks"]


def test_a_link_leads_to_a_passage_of_a_chapter(reader, tab):
    link = relink("[Go](softmax.md#exercises)", lambda page: f"{page}.ipynb")
    (reader.folder / "link.md").write_text(link, encoding="utf-8")
    reader.visit(tab, "link.md")
    tab.get_by_role("link", name="Go", exact=True).click()
    expect(wait_for_notebook(tab).locator("h2#exercises")).to_be_in_viewport()


def test_after_a_restart_a_lab_and_an_exercise_say_to_run_the_cells(
    tab, sample_book, tmp_path
):
    write_course(sample_book / "chapters", folder := tmp_path / "copies")
    with mlbook_lab(folder, str(folder)) as lab:
        lab.open(tab, "halving.ipynb")
        run_all(tab)
        save(tab)
        tab.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        notebook = lab.open(tab, "halving.ipynb")
        drawing = notebook.locator(".jp-CodeCell", has_text="Drawing code")
        expect(drawing.locator(".jp-OutputArea")).to_contain_text("model not found")
        expect(
            drawing.get_by_text("Run All Cells").locator("visible=true")
        ).to_be_visible()
        for call in ["check_paper(", "check_half(half)"]:
            starter = notebook.locator(".jp-CodeCell", has_text=call)
            starter.locator(".cm-content").press("ControlOrMeta+Enter")
            expect(starter.locator(".jp-OutputArea")).to_contain_text(
                re.compile("NameError.*Run All Cells", re.S)
            )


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
