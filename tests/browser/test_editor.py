"""One exercise on the site, and what a reader might do to it."""

import pytest
from playwright.sync_api import expect

from mlbook_utils.exercises.attempt import names_from
from mlbook_utils.notebooks.source import exercises_of
from mlbook_utils.paths import build_folder
from tools.chapter import notebooks
from tools.editor import code_in, editor_of, paste, submit, verdict_of

CHAPTER = "chapters/mean-squared-error.html"
EXERCISES = exercises_of(notebooks()["mean-squared-error"])
[COST] = [e for e in EXERCISES if e.check == "check_cost_of_line"]
DEF = "def cost_of_line(x, y, slope, intercept):\n    "


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture(scope="module")
def form(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site + CHAPTER)
        yield editor_of(page, COST.check)


def test_python_is_fetched_only_when_reached_for_and_only_from_the_site(page, site):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(site + CHAPTER)
    form = editor_of(page, COST.check)
    assert not [address for address in asked if "_python" in address]
    assert submit(form, COST.answer).startswith("Correct!")
    assert any(address.endswith(".wasm") for address in asked)
    assert all(address.startswith(site) for address in asked)
    asked.clear()
    page.reload()
    assert submit(editor_of(page, COST.check), COST.answer).startswith("Correct!")
    assert not [address for address in asked if address.endswith((".wasm", ".bin"))]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (DEF + "while True: pass", "a loop that never ends?"),
        (DEF + "while True: print('again' * 9)", "printed without end"),
        (DEF + "return np.ones(10**8)", "more memory than there is"),
        (DEF + "return np.ones((10**5, 10**5))", "more memory than there is"),
        (DEF + "return np.ones(10**12)", "more memory than there is"),
        (DEF + "return np.ones(10**7)", "over 1,000,000 values"),
        ("rows = []\nwhile True: rows.append([0] * 9999)", "memory"),
        (DEF + "return cost_of_line(x, y, 0, 0)", "RecursionError"),
        (DEF + "return input()", "an error."),
        ("np.mean = np.sum = None\nexit()", "Not yet."),
        ("import os\nos._exit(1)", "starts afresh"),
    ],
)
def test_a_runaway_gets_a_plain_message_and_the_next_try_works(form, code, words):
    assert words in submit(form, code)
    assert len(form.inner_text()) < 7000
    right = DEF + "return np.mean((slope * x + intercept - y) ** 2)"
    assert submit(form, right).startswith("Correct!")


def test_output_and_errors_stay_text_and_the_line_is_marked(form):
    verdict = submit(
        form, DEF + "print('<b>hi</b>')\n    raise ValueError('<i>no</i>')"
    )
    assert "ValueError: <i>no</i>" in verdict
    expect(form.locator(".printed")).to_contain_text("<b>hi</b>")
    expect(form.locator("b, i")).to_have_count(0)
    expect(form.locator(".crashed")).to_contain_text("raise ValueError")


@pytest.mark.parametrize(
    "code",
    ["import pandas", "from mlbook_utils import KMeans", DEF + "import sklearn.tree"],
)
def test_a_missing_library_is_named_with_a_link_to_the_notebook(form, code):
    assert "isn't in this page" in submit(form, code)
    link = form.get_by_role("link", name="the notebook")
    assert form.page.request.get(link.evaluate("link => link.href")).ok


def test_it_indents_highlights_and_undoes_a_reset(form):
    paste(form, "# ")
    keys = form.page.keyboard
    keys.type("a / b\nif x:\ny")
    keys.press("Tab")
    assert code_in(form) == "# a / b\nif x:\n        y"
    expect(form.locator(".tok-keyword")).to_have_text("if")
    form.get_by_role("button", name="Reset").click()
    assert code_in(form) == COST.starter
    form.get_by_role("button", name="Undo").click()
    assert code_in(form) == "# a / b\nif x:\n        y"


def test_the_keyboard_is_never_trapped(form):
    keys, check = form.page.keyboard, form.get_by_role("button", name="Check")
    paste(form, "x")
    keys.press("Escape")
    keys.press("Tab")
    expect(check).to_be_focused()
    keys.press("Shift+Tab")
    expect(form.get_by_role("textbox")).to_be_focused()
    keys.press("Tab")  # Passing through changes nothing.
    expect(check).to_be_focused()
    assert code_in(form) == "x"


def test_it_works_by_touch(browser, site):
    phone = {"viewport": {"width": 375, "height": 740}, "has_touch": True}
    with browser.new_context(is_mobile=True, **phone) as context:
        page = context.new_page()
        page.goto(site + CHAPTER)
        form = editor_of(page, COST.check)
        form.get_by_role("textbox").tap()
        paste(
            form, DEF.rstrip(" ") + "return np.mean((slope * x + intercept - y) ** 2)"
        )
        form.get_by_role("button", name="Indent").tap()
        form.get_by_role("button", name="Check").tap()
        assert verdict_of(form).startswith("Correct!")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize("file", ["libraries.bin", "pyodide.asm.wasm", "worker.js"])
def test_a_failed_download_keeps_the_code_and_can_be_tried_again(page, site, file):
    page.context.route(f"**/{file}", lambda route: route.abort())
    page.goto(site + CHAPTER)
    form = editor_of(page, COST.check)
    assert "Python didn't load" in submit(form, COST.answer)
    page.context.unroute_all()
    form.get_by_role("button", name="Check").click()
    assert verdict_of(form).startswith("Correct!")


def test_from_a_file_the_editor_says_how_to_serve_the_site(page, site):
    page.goto((build_folder() / "html" / CHAPTER).as_uri())
    assert "python -m http.server" in submit(editor_of(page, COST.check), COST.answer)


def test_in_a_site_without_python_the_editor_says_why_and_keeps_code(page, site):
    page.route(
        "**/runtime.js*", lambda route: route.fulfill(body="mlbook.runtime=null")
    )
    page.goto(site + CHAPTER)
    form = page.locator(f"[data-check={COST.check}]")
    assert "built without Python" in submit(form, "kept")
    page.reload()
    expect(form.get_by_role("textbox")).to_have_value("kept")


def test_print_and_a_page_without_scripts_show_the_starter(browser, site, form):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site + CHAPTER)
        shown = page.locator(f"[data-check={COST.check}]").inner_text()
    assert shown.strip() == COST.starter.strip()
    form.page.emulate_media(media="print")
    assert form.inner_text().strip() == COST.starter.strip()
    form.page.emulate_media(media="screen")


def test_numbers_are_read_as_people_write_them_with_no_python(page, site):
    page.context.route("**/_python/**", lambda route: pytest.fail("Python was fetched"))
    page.goto(site + CHAPTER)
    paper = next(exercise for exercise in EXERCISES if exercise.by_hand)
    [number] = names_from(paper.check_cell)[paper.check].numbers.values()
    form = page.locator(f"[data-check={paper.check}]")
    hundredths = round(100 * number.value)
    right = ["0.{}", "0,{}", " ,{} ", "{}%", "{} %", "{}/100", "+{}e-2", "0,{}0"]
    verdicts = {form.format(hundredths): "Correct!" for form in right} | {
        f"−0.{hundredths}": "Check the sign",
        f"{hundredths}": "Is that a percentage?",
        "1,250": "Is that 1250 or 1.250?",
        "1,250.5": "Not yet",
        "1.250,5": "Not yet",
        "1 250": "Not yet",
        "": "Not tried yet",
        **dict.fromkeys(
            ["1/0", "1,2,3", "0x1", "<b>", "%", "1/2/3"], "Type one number"
        ),
    }
    for typed, words in verdicts.items():
        form.get_by_role("textbox").fill(typed)
        form.get_by_role("button").click()
        assert words in form.get_by_role("status").inner_text(), typed
