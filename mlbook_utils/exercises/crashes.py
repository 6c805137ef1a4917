"""How a reader's program failed, and at which of its lines."""

import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any
from warnings import catch_warnings

from mlbook_utils.exercises.limits import Printout, Stopped, within

NO_MEMORY = "It asked for more memory than there is. Is an array far too large?"
PAST_ANY_MEMORY = ("array is too big", "Maximum allowed")  # NumPy's ValueErrors


@dataclass(frozen=True)
class Crash:
    """Two crashes are equal if they fail alike, wherever that happens."""

    kind: str
    message: str
    line: int | None = field(default=None, compare=False)
    code: str = field(default="", compare=False)
    stopped: bool = field(default=False, compare=False)  # at a limit, not by an error

    def __repr__(self) -> str:
        return "no answer" if self.stopped else f"an error. {self.kind}: {self.message}"

    def cause(self) -> str:
        return self.message if self.stopped else f"{self.kind}: {self.message}"

    def place(self) -> str:
        """The line, as a verdict shows it."""
        return f"\n  {f'line {self.line}:':9} {self.code}" if self.line else ""


def file_of(function: Callable[..., Any]) -> str:
    """The file, or the cell, in which a function was written."""
    code = getattr(function, "__code__", None)
    return code.co_filename if code else ""


def outcome_of(
    work: Callable[[], Any], file: str, seconds: float, printout: Printout
) -> Any:
    """What `work()` gives, or a `Crash` at its last line in the reader's `file`."""
    try:
        with (
            catch_warnings(action="ignore"),
            redirect_stdout(printout),
            redirect_stderr(printout),
        ):
            return within(seconds, work)
    except (Exception, SystemExit, Stopped) as error:
        kind, message = type(error).__name__, str(error)[:500]
        if isinstance(error, SyntaxError) and error.filename == file:
            return Crash(kind, error.msg, error.lineno, (error.text or "").strip())
        frames = traceback.extract_tb(error.__traceback__)
        places = [(f.lineno, f.line or "") for f in frames if f.filename == file]
        line, code = places[-1] if places else (None, "")
        if isinstance(error, MemoryError) or message.startswith(PAST_ANY_MEMORY):
            return Crash("MemoryError", NO_MEMORY, line, code, stopped=True)
        return Crash(kind, message, line, code, stopped=isinstance(error, Stopped))
