"""What a check says. Each verdict opens with one of three phrases."""

from typing import NamedTuple

CORRECT = "Correct!"
NOT_YET = "Not yet."
NOT_TRIED = "Not tried yet."


class Verdict(NamedTuple):
    text: str
    line: int | None = None  # where the reader's code crashed, if it did
