"""Exercises that check themselves."""

from mlbook_utils.exercises.by_hand import ByHand, Number
from mlbook_utils.exercises.check import Case, Check

__all__ = ["ByHand", "Case", "Check", "Number"]
