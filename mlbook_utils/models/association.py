"""Association rules: which items turn up in the same baskets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, groupby
from typing import TYPE_CHECKING, Any, TypeAlias

from mlbook_utils.inputs import as_baskets, as_items, as_positive, require_share

if TYPE_CHECKING:
    import pandas as pd

Item: TypeAlias = Any
Itemset: TypeAlias = tuple[Item, ...]  # Sorted, so that equal sets are equal tuples.
Baskets: TypeAlias = Iterable[Iterable[Item]]

MAX_ITEMSETS = 100_000
MAX_RULES = 500_000


def support(items: Iterable[Item], baskets: Baskets) -> float:
    """The share of baskets that hold every one of the items.

    >>> baskets = [{"bread", "jam"}, {"bread"}, {"bread", "jam"}, {"tea"}]
    >>> support({"bread", "jam"}, baskets)
    0.5
    """
    wanted, baskets = as_items(items), as_baskets(baskets)
    return sum(wanted <= basket for basket in baskets) / len(baskets)


def confidence(given: Iterable[Item], then: Iterable[Item], baskets: Baskets) -> float:
    """Among the baskets that hold `given`, the share that also hold `then`.

    >>> baskets = [{"bread", "jam"}, {"bread"}, {"bread", "jam"}, {"tea"}]
    >>> round(confidence({"bread"}, {"jam"}, baskets), 2)
    0.67
    """
    given = as_items(given)
    matching = [basket for basket in as_baskets(baskets) if given <= basket]
    if not matching:
        raise ValueError(f"No basket holds {given}, so it has no confidence or lift.")
    return support(then, matching)


def lift(given: Iterable[Item], then: Iterable[Item], baskets: Baskets) -> float:
    """How many times likelier `then` is once `given` is in the basket.

    A lift of 1 means that `given` tells us nothing.

    >>> baskets = [{"bread", "jam"}, {"bread"}, {"bread", "jam"}, {"tea"}]
    >>> round(lift({"bread"}, {"jam"}, baskets), 2)
    1.33
    """
    then, baskets = as_items(then), as_baskets(baskets)
    usual = support(then, baskets)
    if usual == 0:
        raise ValueError(f"No basket holds {then}, so it has no lift.")
    return confidence(given, then, baskets) / usual


def apriori(baskets: list[set[Item]], min_support: float) -> dict[Itemset, int]:
    """Count the frequent single items, then pairs, then triples, until none is left."""
    holding = baskets_holding(baskets)
    counts = {}
    worth_counting: list[Itemset] = [(item,) for item in sorted(holding)]
    while worth_counting:
        frequent = []
        for items in worth_counting:
            count = len(set.intersection(*(holding[item] for item in items)))
            if count / len(baskets) >= min_support:
                counts[items] = count
                frequent.append(items)
        worth_counting = candidates(frequent)
    return counts


def baskets_holding(baskets: list[set[Item]]) -> dict[Item, set[int]]:
    """For each item, the numbers of the baskets that hold it."""
    holding = defaultdict(set)
    for number, basket in enumerate(baskets):
        for item in basket:
            holding[item].add(number)
    return holding


def candidates(frequent: list[Itemset]) -> list[Itemset]:
    """Sets one item larger that could be frequent, because all their subsets are."""
    known, found = set(frequent), []
    for stem, group in groupby(sorted(frequent), key=lambda items: items[:-1]):
        for pair in combinations([items[-1] for items in group], 2):
            if known.issuperset(combinations(stem + pair, len(stem) + 1)):
                found.append(stem + pair)
            if len(found) > MAX_ITEMSETS:
                raise ValueError(
                    f"There are over {MAX_ITEMSETS:,} sets of {len(stem) + 2} items "
                    "to count. Raise min_support."
                )
    return found


def frequent_itemsets(baskets: Baskets, min_support: float) -> dict[Itemset, float]:
    """The support of every set of items that reaches `min_support`.

    A search that would count over 100,000 sets of one size is refused.

    >>> baskets = [{"bread", "jam"}, {"bread"}, {"bread", "jam"}, {"tea"}]
    >>> frequent_itemsets(baskets, min_support=0.5)
    {('bread',): 0.75, ('jam',): 0.5, ('bread', 'jam'): 0.5}
    """
    baskets = as_baskets(baskets)
    counts = _count(baskets, min_support)
    return {items: count / len(baskets) for items, count in counts.items()}


def association_rules(
    baskets: Baskets, min_support: float, min_confidence: float = 0
) -> "pd.DataFrame":
    """Every rule that reaches both thresholds, highest lift first.

    The columns are `given` and `then`, each a sorted tuple of items, and `support`,
    `confidence` and `lift`. Having over 500,000 rules to weigh is refused.

    >>> baskets = [{"bread", "jam"}, {"bread"}, {"bread", "jam"}, {"tea"}]
    >>> association_rules(baskets, min_support=0.5).round(2)
          given      then  support  confidence  lift
    0    (jam,)  (bread,)      0.5        1.00  1.33
    1  (bread,)    (jam,)      0.5        0.67  1.33
    """
    import pandas as pd

    baskets = as_baskets(baskets)
    require_share(min_confidence, "min_confidence")
    counts, n = _count(baskets, min_support), len(baskets)
    if sum(2 ** len(items) - 2 for items in counts) > MAX_RULES:
        raise ValueError(f"There are over {MAX_RULES:,} rules. Raise min_support.")
    rules = [
        (given, then, both / n, share, both * n / (counts[given] * counts[then]))
        for items, both in counts.items()
        for given, then in _two_sides(items)
        if (share := both / counts[given]) >= min_confidence
    ]
    rules.sort(key=lambda rule: (-rule[4], -rule[3]))
    return pd.DataFrame(
        rules, columns=["given", "then", "support", "confidence", "lift"]
    )


def _two_sides(items: Itemset) -> Iterator[tuple[Itemset, Itemset]]:
    for size in range(1, len(items)):
        for given in combinations(items, size):
            yield given, tuple(item for item in items if item not in given)


def _count(baskets: list[set[Item]], min_support: float) -> dict[Itemset, int]:
    require_share(as_positive(min_support, "min_support"), "min_support")
    return apriori(baskets, min_support)
