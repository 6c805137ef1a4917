"""A reader's work is kept in the browser, and travels in a file."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mlbook_utils.notebooks.source import exercises_of
from tools.chapter import notebooks
from tools.editor import code_in, editor_of, paste, submit

CHAPTER, PROGRESS = "chapters/mean-squared-error.html", "chapters/progress.html"
EXERCISES = exercises_of(notebooks()["mean-squared-error"])
[COST] = [e for e in EXERCISES if e.check == "check_cost_of_line"]
VERSION_1 = Path(__file__).parents[1] / "stored" / "progress-version-1.json"
STORED = "Object.entries(localStorage).filter(([key]) => /^mlbook/.test(key)).sort()"
BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("", "SecurityError") } })"""
FILL_UP = """for (let size = 2 ** 22, n = 0; size >= 1; )
    try { localStorage.setItem(n++, "x".repeat(size)) } catch { size /= 2 }"""


@pytest.fixture
def visit(browser, site):
    with browser.new_context() as context:

        def in_a_new_tab(address):
            page = context.new_page()
            page.goto(site + address)
            return page

        in_a_new_tab.context = context
        yield in_a_new_tab


def load(page, content):
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": content}
    page.locator("[type=file]").set_input_files(file)
    status = page.locator(".progress-page [role=status]")
    expect(status).not_to_be_empty()
    return status.inner_text()


def saved_by(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def file_of(work, version=1):
    return json.dumps(
        {"format": "mlbook-progress", "version": version, "work": work}
    ).encode()


def test_work_survives_a_reload_and_shows_in_the_contents_and_at_home(visit):
    home = visit("index.html")
    expect(home.locator(".resume")).to_be_hidden()
    page = visit(CHAPTER)
    page.locator(".quiz .right input").first.check()
    page.locator(".by-hand input").first.fill("0,1")
    submit(editor_of(page, COST.check), COST.answer)
    page.reload()
    assert code_in(editor_of(page, COST.check)) == COST.answer
    expect(page.locator(".by-hand input").first).to_have_value("0,1")
    expect(page.locator(".quiz .right .reason").first).to_be_visible()
    expect(page.locator(".tick:visible")).to_have_count(2)
    expect(page.locator(".bd-sidenav .current .tally")).to_contain_text("2 of ")
    home.get_by_role("link", name="Continue: Mean squared error").click()
    expect(home.locator(f"#{COST.name}")).to_be_in_viewport()


def test_two_tabs_follow_each_other_and_lose_nothing(visit):
    one, two = visit(CHAPTER), visit(CHAPTER)
    first, second = editor_of(one, COST.check), editor_of(two, COST.check)
    paste(first, "# one")
    expect(second.get_by_role("textbox")).to_have_text("# one")
    two.locator(".by-hand input").first.fill("7")
    paste(second, "# two")
    expect(first.get_by_role("textbox")).to_have_text("# two")
    one.reload()
    assert code_in(editor_of(one, COST.check)) == "# two"
    expect(one.locator(".by-hand input").first).to_have_value("7")


def test_a_version_1_file_loads_whole_and_runs_nothing(visit):
    visit.context.route(
        "**/_python/**", lambda route: pytest.fail("Python was fetched")
    )
    progress = visit(PROGRESS)
    assert "added" in load(progress, b"\xef\xbb\xbf" + VERSION_1.read_bytes())
    assert json.loads(saved_by(progress, "Save")) == json.loads(VERSION_1.read_bytes())
    page = visit(CHAPTER)
    assert "θ <b>" in code_in(editor_of(page, COST.check))
    # Its tick was for another edition of the check.
    expect(page.locator(f"#{COST.name} .tick")).to_be_hidden()


def test_work_is_saved_cleared_and_loaded_again(visit):
    page, progress = visit(CHAPTER), visit(PROGRESS)
    page.locator(".quiz .right input").first.check()
    paste(form := editor_of(page, COST.check), "# mine")
    expect(progress.locator(".progress-page")).to_contain_text("You have done 1 of")
    file = saved_by(progress, "Save")
    progress.once("dialog", lambda dialog: dialog.dismiss())
    progress.get_by_role("button", name="Clear").click()
    assert progress.evaluate(STORED)
    progress.once("dialog", lambda dialog: dialog.accept())
    progress.get_by_role("button", name="Clear").click()
    assert not progress.evaluate(STORED)
    expect(form.get_by_role("textbox")).to_contain_text("return ...")
    load(progress, file)
    expect(form.get_by_role("textbox")).to_have_text("# mine")
    expect(page.locator(".tick:visible")).to_have_count(1)


def test_different_code_is_replaced_only_on_request(visit):
    paste(form := editor_of(visit(CHAPTER), COST.check), "# here")
    progress = visit(PROGRESS)
    assert "yours was kept" in load(progress, file_of({COST.name: {"code": "<img>"}}))
    expect(progress.locator(".clash pre")).to_have_text(["# here", "<img>"])
    assert code_in(form) == "# here"
    progress.get_by_role("button", name="Use the file's").click()
    expect(form.get_by_role("textbox")).to_have_text("<img>")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (file_of({"a": {"code": "x"}})[:-3], "damaged"),
        (b"", "damaged"),
        (b"null", "isn't one that this page saved"),
        (file_of([]), "damaged"),
        (file_of({"a": {"code": "fine"}, "b": {"code": 3}}), "damaged, at “b”"),
        (file_of({"a": {"answers": {"x": []}}}), "damaged"),
        (file_of({"a": {"code": "x"}}, version=2), "newer edition"),
        (b" " * 10_000_001, "over 10 MB"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_and_changes_nothing(visit, content, words):
    progress = visit(PROGRESS)
    load(progress, file_of({COST.name: {"code": "# mine"}}))
    before = progress.evaluate(STORED)
    progress.reload()
    assert words in load(progress, content)
    assert progress.evaluate(STORED) == before


@pytest.mark.parametrize(
    ("script", "words"),
    [(BLOCKED, "doesn't let the book store"), (FILL_UP, "no room")],
    ids=["blocked", "full"],
)
def test_work_that_cannot_be_stored_is_checked_and_offered_as_a_file(
    visit, script, words
):
    visit.context.add_init_script(script)
    page = visit(CHAPTER)
    expect(page.locator(".storage-trouble")).to_have_count(0)
    assert submit(editor_of(page, COST.check), COST.answer).startswith("Correct!")
    expect(page.locator(".storage-trouble")).to_contain_text(words)
    work = json.loads(saved_by(page, "Save it to a file"))["work"]
    assert work[COST.name]["code"] == COST.answer
