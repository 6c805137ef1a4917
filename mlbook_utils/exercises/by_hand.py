"""Exercises that are worked on paper, and end in a number or a few."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, NamedTuple

from mlbook_utils.exercises.verdicts import CORRECT, NOT_TRIED, NOT_YET


class Band(NamedTuple):
    """An answer from `low` to `high` gets this verdict."""

    low: float
    high: float
    verdict: str


class Number:
    """One number that an exercise asks for, under a `label` that says which.

    Without `decimals`, it must be exact. `mistakes` maps a piece of advice to the
    number that a mistake leads to. Ask for a share, such as 0.26, never for a
    percentage: the site reads "26%" as that share.
    """

    def __init__(
        self,
        label: str,
        value: float,
        *,
        decimals: int | None = None,
        mistakes: Mapping[str, float] | None = None,
    ) -> None:
        self.label = label
        self.value = float(value)
        self.decimals = decimals
        self.mistakes = {why: float(slip) for why, slip in (mistakes or {}).items()}
        for why, slip in self.mistakes.items():
            if self.verdict(slip) != f"{NOT_YET} {why}":
                raise ValueError(
                    f"For {label!r}, the mistake {slip:g} can't be told from the "
                    "answer or from another one. Ask for more decimals, or drop it."
                )

    def bands(self) -> list[Band]:
        # The first band that holds an answer decides. The site gets this same table.
        # A little over half a last digit allows for rounding along the way.
        places, size = self.decimals, abs(self.value)
        slack = 1e-9 * size + 1e-12 if places is None else 0.6 / 10**places

        def near(value: float, advice: str, slack: float = slack) -> Band:
            return Band(value - slack, value + slack, f"{NOT_YET} {advice}")

        bands = [Band(self.value - slack, self.value + slack, CORRECT)]
        bands += [near(slip, why) for why, slip in self.mistakes.items()]
        bands.append(near(-self.value, "The size is right. Check the sign."))
        if 0 < size <= 1:
            advice = "Is that a percentage? Give it as a share: 50% is 0.5."
            bands.append(near(100 * self.value, advice, 100 * slack))
        if places is not None:
            advice = "That is close. Keep more digits, and round only at the end."
            bands.append(near(self.value, advice, min(8 * slack, size / 20)))
        advice = "Go over your working again, or open the hint."
        return [*bands, near(0, advice, 1.7e308)]

    def verdict(self, answer: Any) -> str:
        if answer is ...:
            return f"{NOT_TRIED} Replace the ... with your number."
        if not isinstance(answer, Real) or not math.isfinite(answer):
            return f"{NOT_YET} Give one number, with no quotes, such as 0.25."
        return next(
            say for low, high, say in self.bands() if low <= float(answer) <= high
        )

    def question(self) -> str:
        if self.decimals is None:
            return self.label
        names = {0: "a whole number", 1: "1 decimal"}
        places = names.get(self.decimals, f"{self.decimals} decimals")
        return f"{self.label} (to {places})"


class ByHand:
    """The check for an exercise on paper. Call it with the reader's numbers.

    >>> check = ByHand(area=Number("The area", 12, mistakes={"Multiply.": 7}))
    >>> check(area=7)
    Not yet. Multiply.
    >>> check(area=3 * 4)
    Correct!
    """

    def __init__(self, **numbers: Number) -> None:
        if not numbers:
            raise ValueError("ByHand needs at least one Number.")
        self.numbers = numbers

    def __call__(self, **answers: Any) -> None:
        if unknown := answers.keys() - self.numbers.keys():
            asked = ", ".join(self.numbers)
            raise ValueError(f"This exercise asks for {asked}, not {min(unknown)}.")
        verdicts = {
            number.question(): number.verdict(answers.get(name, ...))
            for name, number in self.numbers.items()
        }
        if all(verdict.startswith(NOT_TRIED) for verdict in verdicts.values()):
            print(f"{NOT_TRIED} Replace each ... with your number, and try again.")
            return
        for question, verdict in verdicts.items():
            print(f"{question}: {verdict}" if len(verdicts) > 1 else verdict)
