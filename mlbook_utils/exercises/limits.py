"""Stop a reader's program that never ends, or that prints without end."""

import io
import sys
import threading
from collections.abc import Callable
from typing import Any

SECONDS = 5
SHOWN_CHARACTERS = 5_000
MOST_CHARACTERS = 1_000_000


class Stopped(BaseException):
    """Not an `Exception`, so that the reader's own `except Exception` lets it by."""


class OutOfTime(Stopped):
    def __str__(self) -> str:
        return (
            "It ran for too long, so it was stopped. Is there a loop that never ends?"
        )


class Flood(Stopped):
    def __str__(self) -> str:
        return (
            "It printed without end, so it was stopped. Is a print in an endless loop?"
        )


class Printout(io.TextIOBase):
    """Stands in for the screen, and keeps the start of what is printed."""

    def __init__(self) -> None:
        self.start, self.length = "", 0

    def write(self, text: str) -> int:
        self.start += text[: SHOWN_CHARACTERS - len(self.start)]
        self.length += len(text)
        if self.length > MOST_CHARACTERS:
            raise Flood
        return len(text)

    def __str__(self) -> str:
        is_cut = self.length > len(self.start)
        return self.start + "\n... and more, which isn't shown.\n" * is_cut


def within(seconds: float, work: Callable[[], Any]) -> Any:
    """The result of `work()`, or `OutOfTime` once `seconds` have passed."""
    if sys.platform == "emscripten":  # A browser has no threads. The page keeps time.
        return work()
    import ctypes

    # Unlike a signal, this reaches any thread on any system, and is no Ctrl+C.
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
    worker, working = ctypes.c_ulong(threading.get_ident()), threading.Lock()

    def keep_time() -> None:
        patience = seconds
        while not working.acquire(timeout=patience):
            interrupt(worker, ctypes.py_object(OutOfTime))
            patience = 0.05  # A bare `except:` may have swallowed that one.

    timekeeper = threading.Thread(target=keep_time, daemon=True)
    try:
        with working:
            timekeeper.start()
            return work()
    finally:
        timekeeper.join()
