"""Check code that a reader typed into a page, where there is no notebook around it."""

import linecache
from typing import Any, NamedTuple

from mlbook_utils.exercises.crashes import Crash, outcome_of
from mlbook_utils.exercises.limits import SECONDS, Printout
from mlbook_utils.exercises.verdicts import NOT_YET, Verdict

FILE = "<your code>"


class Report(NamedTuple):
    verdict: str
    line: int | None  # where the code crashed, if it did
    printed: str


def names_from(check_cell: str) -> dict[str, Any]:
    """All that a check cell defines and imports."""
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(check_cell, "<check>", "exec"), names)
    return names


def run_code(code: str, names: dict[str, Any], printout: Printout) -> Crash | None:
    """Run a reader's code among `names`, and give its crash if it has one."""
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    return outcome_of(
        lambda: exec(compile(code, FILE, "exec"), names), FILE, SECONDS, printout
    )


def attempt(check_cell: str, check: str, function: str, code: str) -> Report:
    """Run `code`, and put the `function` that it defines to the cell's `check`."""
    given, printout = names_from(check_cell), Printout()
    names = dict(given)  # so that the code can't disturb the check's own helpers
    if crash := run_code(code, names, printout):
        verdict = Verdict(f"{NOT_YET} {crash.cause()}{crash.place()}", crash.line)
    elif callable(names.get(function)):
        verdict = given[check].judge(names[function], printout)
    else:
        verdict = Verdict(f"{NOT_YET} The check needs a function named `{function}`.")
    return Report(verdict.text, verdict.line, str(printout))
