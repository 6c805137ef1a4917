from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest

from mlbook_utils.models.association import (
    association_rules,
    candidates,
    confidence,
    frequent_itemsets,
    lift,
    support,
)


def shop(seed):
    """Baskets, and the share holding each possible set, by brute force."""
    bought = np.random.default_rng(seed).random((40, 6)) < 0.55
    shares = {
        items: bought[:, items].all(axis=1).mean()
        for size in range(1, 7)
        for items in combinations(range(6), size)
    }
    return [np.flatnonzero(row).tolist() for row in bought], shares


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("threshold", [0.025, 0.1, 0.3, 1])
def test_apriori_matches_brute_force(seed, threshold):
    baskets, shares = shop(seed)
    expected = {items: s for items, s in shares.items() if s >= threshold}
    assert frequent_itemsets(baskets, threshold) == expected


@pytest.mark.parametrize("seed", range(3))
def test_rules_match_brute_force(seed):
    baskets, shares = shop(seed)
    expected = {}
    for given, then in permutations(shares, 2):
        both = shares.get(tuple(sorted(given + then)), 0)
        if both >= 0.15 and both / shares[given] >= 0.51:
            share = both / shares[given]
            expected[given, then] = both, share, share / shares[then]
    rules = association_rules(baskets, 0.15, 0.51)
    assert len(rules) == len(expected) > 0
    assert rules["lift"].is_monotonic_decreasing
    assert rules.equals(association_rules(baskets[::-1], 0.15, 0.51))
    for given, then, *numbers in rules.itertuples(index=False):
        assert numbers == pytest.approx(expected[given, then])
        assert numbers == pytest.approx(
            [
                support(given + then, baskets),
                confidence(given, then, baskets),
                lift(given, then, baskets),
            ]
        )


def test_a_set_with_a_rare_subset_is_never_counted():
    assert candidates([(1, 2), (1, 3), (2, 3), (1, 4)]) == [(1, 2, 3)]


def test_a_rule_exactly_at_the_thresholds_is_kept():
    baskets = [["a", "b"]] * 3 + [["a"]] + [[]] * 6
    assert len(association_rules(baskets, 0.3, 0.75)) == 2


def test_lone_items_repeats_series_and_generators():
    baskets = pd.Series([["jam", "jam"], ["tea"]], index=[9, 4])
    assert support("jam", baskets) == 0.5
    assert lift("jam", "tea", iter(baskets)) == 0
    assert association_rules(baskets, 0.5).empty


@pytest.mark.parametrize(
    ("baskets", "threshold", "message"),
    [
        ([], 0.5, "empty"),
        (["jam", "tea"], 0.5, "set of items"),
        (pd.DataFrame({"jam": [True]}), 0.5, "groupby"),
        ([["jam", np.nan]], 0.5, "missing"),
        ([["jam", 1]], 0.5, "mixes"),
        ([["jam"]], 0, "min_support"),
        ([["jam"]], 5, "at most 1"),
        ([range(1000)], 0.5, "Raise min_support"),
        ([range(13)], 0.5, "rules"),
    ],
)
def test_bad_input_is_refused(baskets, threshold, message):
    with pytest.raises(ValueError, match=message):
        association_rules(baskets, threshold)


@pytest.mark.parametrize("rule", [("ham", "jam"), ("jam", "ham")])
def test_an_item_nobody_bought_has_no_lift(rule):
    with pytest.raises(ValueError, match="ham"):
        lift(*rule, [["jam"]])


@pytest.mark.parametrize(
    "table",
    [np.eye(3), [[True, False], [True, True]], [{"jam": 1, "tea": 0}], None],
)
def test_a_table_of_flags_is_not_taken_for_baskets(table):
    with pytest.raises(ValueError, match="baskets (looks like|must be)"):
        frequent_itemsets(table, 0.5)


def test_items_may_be_called_0_and_1():
    assert support(0, [{0, 1}, {0, 1}]) == 1
    assert support(0, [[0, 1], [1]]) == 0.5
