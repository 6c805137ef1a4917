"""Checks on items, and on baskets of them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from mlbook_utils.inputs.shapes import is_missing, is_table


def as_items(items: Iterable[Any]) -> set[Any]:
    """A lone item, such as "jam", counts as a set of one, not as its letters."""
    is_lone = isinstance(items, str) or not isinstance(items, Iterable)
    return {items} if is_lone else set(items)


def as_baskets(baskets: Iterable[Iterable[Any]]) -> list[set[Any]]:
    """A list of sets of items, all named one way, with none missing."""
    listed = list(baskets) if isinstance(baskets, Iterable) else [baskets]
    is_labeled = is_table(baskets) or isinstance(baskets, Mapping)
    if is_labeled or not all(map(_is_basket, listed)):
        raise ValueError(
            "baskets must be a list with a set of items for each basket, such as "
            "[{'bread', 'jam'}, {'tea'}]. From a table with a row for each purchase, "
            "use table.groupby('basket')['item'].agg(set)."
        )
    if not listed:
        raise ValueError("baskets is empty. It needs at least one basket.")
    sets = [set(basket) for basket in listed]
    items = list(set().union(*sets))
    if any(map(is_missing, items)):
        raise ValueError("baskets contains missing values (NaN). Remove them first.")
    if len({isinstance(item, str) for item in items}) > 1:
        raise ValueError("baskets mixes text and numbers. Name every item one way.")
    if set(items) <= {0, 1} and _are_flags(listed):
        raise ValueError(
            "baskets looks like a table of 0s and 1s. List each basket's items "
            "instead, as in [set(np.flatnonzero(row)) for row in table]."
        )
    return sets


def _is_basket(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def _are_flags(baskets: list[Any]) -> bool:
    """Rows of one length, unlike sets, in which a place could stand for an item."""
    are_rows = all(isinstance(row, Sequence | np.ndarray) for row in baskets)
    return are_rows and len(set(map(len, baskets))) == 1
