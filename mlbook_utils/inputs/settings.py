"""Checks on single values, such as a number of steps or a learning rate."""

import math
from numbers import Integral, Real

import numpy as np


def as_count(
    value: object, name: str, minimum: int = 1, maximum: float = math.inf
) -> int:
    """A whole number from `minimum` to `maximum`."""
    if not isinstance(value, Integral) or value is True or int(value) < minimum:
        raise ValueError(
            f"{name} must be a whole number, {minimum} or more, but it is {value!r}."
        )
    if int(value) > maximum:
        raise ValueError(f"{name} can be at most {maximum:,}, but it is {value}.")
    return int(value)


def as_number(value: object, name: str, minimum: float = -math.inf) -> float:
    """One finite number that is at least `minimum`."""
    if not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be one finite number, but it is {value!r}.")
    if float(value) < minimum:
        raise ValueError(f"{name} must be {minimum} or more, but it is {value}.")
    return float(value)


def as_positive(value: object, name: str) -> float:
    """One finite number above zero."""
    number = as_number(value, name)
    if number <= 0:
        raise ValueError(f"{name} must be greater than 0, but it is {value}.")
    return number


def as_flag(value: object, name: str) -> bool:
    """True or False, and nothing that merely counts as one."""
    if not isinstance(value, bool | np.bool):
        raise ValueError(f"{name} must be True or False, but it is {value!r}.")
    return bool(value)


def require_share(value: float, name: str) -> None:
    """Refuse a number that is not from 0 to 1."""
    if as_number(value, name, minimum=0) > 1:
        raise ValueError(f"{name} must be at most 1, such as 0.05 for 5%, not {value}.")
