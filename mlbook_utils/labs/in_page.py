"""Playgrounds as a web page runs them: from the text of their cells."""

from functools import cache, lru_cache
from typing import Any

from mlbook_utils.exercises.attempt import names_from, run_code
from mlbook_utils.exercises.crashes import Crash
from mlbook_utils.exercises.limits import Printout
from mlbook_utils.labs.playgrounds import IN_A_PAGE, Picture, Playground, State


@cache
def playground_in(cell: str) -> Playground:
    """The playground that a cell defines."""
    names: dict[str, Any] = {"__name__": IN_A_PAGE}
    exec(compile(cell, "<playground>", "exec"), names)
    [found] = [value for value in names.values() if isinstance(value, Playground)]
    return found


@lru_cache(maxsize=1)
def run_once(check_cell: str, code: str) -> tuple[dict[str, Any], Crash | None]:
    names = names_from(check_cell)
    return names, run_code(code, names, Printout())


def draw(cell: str, state: State, own: list[str] | None = None) -> Picture:
    """Draw a state. `own` is an exercise's check cell, and the reader's code for it."""
    names, crash = run_once(*own) if own else ({}, None)
    if crash:
        caption = f"Your code failed at line {crash.line}. {crash.cause()}"
        return playground_in(cell).blank(caption)
    return playground_in(cell).draw(state, names)
