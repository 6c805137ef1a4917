"""Try exercises and playgrounds as a browser will, with only its libraries.

`proof.py` runs this file as a script, in a process of its own. It reads them as
JSON, and writes each one's fault, or null.
"""

import json
import sys
from typing import Any

IN_THE_BROWSER = {
    "numpy",
    "contourpy",
    "lazy_loader",
    "mlbook_utils",
    *sys.stdlib_module_names,
}


class OnlyNumPy:
    """An import hook that hides every other library."""

    def find_spec(self, name: str, *_where: object) -> None:
        if name.partition(".")[0] not in IN_THE_BROWSER and name[0] != "_":
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def playground_fault(cell: str) -> str | None:
    from mlbook_utils.labs.in_page import playground_in

    try:
        playground_in(cell)
    except Exception as error:
        return f"its cell can't run alone. {type(error).__name__}: {error}"
    return None


def exercise_fault(exercise: dict[str, Any]) -> str | None:
    from mlbook_utils.exercises.attempt import attempt, names_from
    from mlbook_utils.exercises.verdicts import CORRECT, NOT_TRIED, NOT_YET

    cell, name, function = (
        exercise[key] for key in ("check_cell", "check", "function")
    )
    try:
        check = names_from(cell)[name]
    except Exception as error:
        return f"its check cell can't run alone. {type(error).__name__}: {error}"
    for part, opening in (("starter", NOT_TRIED), ("answer", CORRECT)):
        verdict = attempt(cell, name, function, exercise[part]).verdict
        if not verdict.startswith(opening):
            return f"its {part} should get {opening!r}, but gets: {verdict}"
    for advice, program in check.mistakes.items():
        verdict = check.verdict(program)
        is_self_contained = not any(
            map(verdict.count, ["NameError", "No module named"])
        )
        if not (verdict.startswith(f"{NOT_YET} {advice}") and is_self_contained):
            return f"the mistake {advice!r} gets: {verdict}"
    return None


if __name__ == "__main__":
    sys.meta_path.insert(0, OnlyNumPy())
    exercises, cells = json.load(sys.stdin)
    faults = [*map(exercise_fault, exercises)], [*map(playground_fault, cells)]
    json.dump(faults, sys.stdout)
