"""Key press or pointer move to new picture, timed inside the browser."""

import random
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Locator

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def time_key(box: Locator, key: str, rest: float) -> float | None:
    return time_input(box, "keydown", lambda: box.page.keyboard.press(key), rest)


def time_input(
    box: Locator, event: str, act: Callable[[], None], rest: float
) -> float | None:
    """Milliseconds until `box` shows a new picture; None if it never does."""
    # An uneven pause, so that presses fall anywhere between two screen refreshes.
    box.page.wait_for_timeout(rest + random.uniform(0, 17))
    box.evaluate(SCRIPT, event)
    act()
    return box.page.evaluate("window.lap")
