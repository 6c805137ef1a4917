import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import mutual_info_score

from mlbook_utils.maths.entropy import entropy, gain, information_gain, surprise


@pytest.mark.parametrize(("number", "log"), [(8, 3), (1, 0), (1 / 4, -2)])
def test_surprise_is_minus_the_log_to_base_two(number, log):
    assert -surprise(np.array(number)) == log


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([9, 5], 0.940285958670631),
        ([7, 7], 1),
        ([14, 0], 0),
        ([1, 1, 1, 1], 2),
        ([0.5, 0.25, 0.25], 1.5),
        ([1e308, 1e308], 1),
    ],
)
def test_known_entropies(counts, expected):
    assert entropy(counts) == pytest.approx(expected, abs=1e-14)


def test_a_pure_group_prints_without_a_minus_sign():
    assert str(entropy([5, 0])) == "0.0"


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(0, 999), min_size=1).filter(any), st.floats(1e-9, 1e9))
def test_agrees_with_scipy_at_any_scale_and_order(counts, scale):
    expected = stats.entropy(counts, base=2)
    assert entropy(np.array(counts[::-1]) * scale) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_information_gain_is_mutual_information(seed):
    groups = np.random.default_rng(seed).integers(6, size=(3, 4))
    expected = mutual_info_score(None, None, contingency=groups) / np.log(2)
    assert information_gain(groups) == pytest.approx(expected)


def test_gain_scores_each_split_of_a_stack():
    splits = np.random.default_rng(0).integers(1, 9, size=(5, 2, 3))
    nats = [mutual_info_score(None, None, contingency=split) for split in splits]
    assert gain(splits) * np.log(2) == pytest.approx(nats)


def test_a_useless_split_gains_nothing():
    assert 0 <= information_gain([[9, 5], [0, 0]]) < 1e-15
    assert 0 <= information_gain([[1, 2], [3, 6]]) < 1e-15


@pytest.mark.parametrize(
    ("counts", "message"), [([3, -1], "negative"), ([0, 0], "all zero")]
)
def test_refuses_impossible_counts(counts, message):
    with pytest.raises(ValueError, match=message):
        entropy(counts)
    with pytest.raises(ValueError, match=message):
        information_gain([counts, counts])
