"""Work an exercise on the site as a reader does."""

from playwright.sync_api import Locator, Page, expect

PATIENCE = 120_000  # milliseconds


def editor_of(page: Page, check: str) -> Locator:
    """The form of the exercise that has this check, once its editor has arrived."""
    form = page.locator(f'form.attempt[data-check="{check}"]')
    form.scroll_into_view_if_needed()
    form.locator(".cm-editor").wait_for(timeout=PATIENCE)
    return form


def paste(form: Locator, code: str) -> None:
    form.get_by_role("textbox").focus()
    form.page.keyboard.press("ControlOrMeta+a")
    form.page.keyboard.insert_text(code)


def code_in(form: Locator) -> str:
    return "\n".join(form.locator(".cm-line").all_text_contents())


def verdict_of(form: Locator) -> str:
    """The verdict, once the check that is under way has ended."""
    status = form.get_by_role("status")
    expect(status).not_to_have_text("Checking…", timeout=PATIENCE)
    return status.inner_text()


def submit(form: Locator, code: str) -> str:
    """Put this code in the editor, check it, and give the verdict."""
    paste(form, code)
    form.page.keyboard.press("Control+Enter")
    return verdict_of(form)
