"""Let the reader's answer to an exercise drive a playground, right or wrong."""

import copy
from collections.abc import Callable
from typing import Any

from mlbook_utils.exercises.answers import unfinished
from mlbook_utils.exercises.check import left_blank
from mlbook_utils.exercises.crashes import Crash, file_of, outcome_of
from mlbook_utils.exercises.limits import SECONDS, Printout
from mlbook_utils.labs.controls import Toggle

Function = Callable[..., Any]


class OwnFunction(Toggle):
    """A checkbox that puts the reader's answer to an exercise in place of `usual`.

    `name` is the function that the exercise asks for. A playground's `update` gets
    whichever of the two is chosen.
    """

    def __init__(self, name: str, usual: Function, *, label: str) -> None:
        super().__init__(label=label)
        self.name, self.usual = name, usual


class OwnFunctionError(Exception):
    """Nothing can be drawn with the reader's function; the message says why."""


def with_own_function(
    update: Function, keyword: str, name: str, names: dict[str, Any]
) -> Function:
    """`update`, given the reader's function `name` as its `keyword`."""
    function = names.get(name)
    unwritten = (
        f"Write {name} in its exercise first, and check it. Then try this again."
    )

    def on_copies(*inputs: Any) -> Any:
        answer = names[name](*copy.deepcopy(inputs))
        if answer is None or unfinished(answer):
            raise OwnFunctionError(unwritten)
        return answer

    def watched(**values: Any) -> Any:
        if not callable(function):
            raise OwnFunctionError(unwritten)
        values[keyword] = on_copies
        said = outcome_of(
            lambda: update(**values), file_of(function), SECONDS, Printout()
        )
        if not isinstance(said, Crash):
            return said
        if said.kind == OwnFunctionError.__name__ or left_blank(said):
            raise OwnFunctionError(unwritten)
        raise OwnFunctionError(
            f"Your {name} failed at line {said.line}. {said.cause()}"
            if said.line
            else f"What your {name} returns can't be drawn. Its check will say why."
        )

    return watched
