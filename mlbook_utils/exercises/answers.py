"""Comparing a reader's answer with the expected one, and writing both down."""

from typing import Any

import numpy as np

from mlbook_utils.inputs import is_table

MOST_ITEMS = 1_000_000


class TooLarge:
    """Stands in for a value too large to look through, and equals nothing."""

    def __repr__(self) -> str:
        return f"<over {MOST_ITEMS:,} values>"


def plain(value: Any) -> Any:
    """Arrays, tuples and Series as nested lists, and NumPy scalars as Python's."""
    if hasattr(type(value), "__array__"):
        array = np.asarray(value)
        value = TooLarge() if array.size > MOST_ITEMS else array.tolist()
    if isinstance(value, list | tuple | range):
        return TooLarge() if value[MOST_ITEMS:] else [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return value


def same(got: Any, expected: Any, tolerance: float) -> bool:
    """Equal in shape and, within `tolerance`, in value, whatever the containers."""
    got, expected = plain(got), plain(expected)
    if isinstance(got, list) and isinstance(expected, list):
        pairs = zip(got, expected, strict=False)
        return len(got) == len(expected) and all(
            same(*pair, tolerance) for pair in pairs
        )
    if isinstance(got, dict) and isinstance(expected, dict):
        return got.keys() == expected.keys() and all(
            same(got[key], expected[key], tolerance) for key in got
        )
    if isinstance(got, int) and isinstance(expected, int):
        return got == expected
    if isinstance(got, int | float) and isinstance(expected, int | float):
        if got != got or expected != expected:
            return got != got and expected != expected  # NaN matches only NaN
        slack = 1e-9 if expected == 0 else tolerance * abs(expected)
        return got == expected or expected - slack <= got <= expected + slack
    return got is expected or (got == expected) is True


def unfinished(value: Any) -> bool:
    """Whether the starter's `...` is still in the answer."""
    value = plain(value)
    if isinstance(value, dict):
        value = list(value.values())
    return any(map(unfinished, value)) if isinstance(value, list) else value is ...


def written(value: Any) -> str:
    """A value on one short line."""
    if is_table(value):
        return f"<table {written(value.to_dict('list'))}>"
    if callable(value):
        return getattr(value, "__name__", type(value).__name__)
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value))})"
    value = plain(value)
    if isinstance(value, list):
        more = [f"... {len(value)} in all"] if len(value) > 8 else []
        return f"[{', '.join([*map(written, value[:8]), *more])}]"
    if isinstance(value, dict):
        pairs = (f"{written(key)}: {written(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(written, value)))}}}"
    if isinstance(value, float):
        return f"{value:.6g}" if abs(value) < 1e6 else f"{value:.12g}"
    if isinstance(value, int) and value.bit_length() > 1000:
        return "<a number with hundreds of digits>"
    return repr(value)[:600]
