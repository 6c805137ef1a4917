"""Every function of two lists of numbers accepts and refuses the same things."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import mlbook_utils as ml
from mlbook_utils import inputs


def descent_slope(x, y):
    return ml.gradient_descent(x, y, 1e-5, 3).slope


def curve_slope(x, y):
    return ml.fit_curve(lambda x, a: a * x, x, y, [1]).parameters[0]


FUNCTIONS = {
    **dict.fromkeys([ml.mae, ml.mse, ml.rmse, ml.rae, ml.rse, ml.r2], "y_true y_pred"),
    **dict.fromkeys([ml.cosine_similarity, ml.cosine_distance], "a b"),
    **dict.fromkeys([ml.covariance, ml.correlation, descent_slope, curve_slope], "x y"),
}
A, B = [1, 200, 30], [250, 3, 90]


def read_only(values):
    array = np.array(values, dtype=float)
    array.flags.writeable = False
    return array


FORMS = [
    list,
    tuple,
    np.uint8,
    np.float16,
    read_only,
    pd.DataFrame,
    lambda values: np.reshape(values, (-1, 1)),
    lambda values: pd.Series(values, index=values),
    lambda values: pd.Series(values, dtype="Int64"),
    lambda values: pd.Series(values, dtype=object),
    lambda values: [Decimal(value) for value in values],
]
FAULTS = [
    ([1, np.nan, 3], "contains missing"),
    ([1, None, 3], "contains missing"),
    ([1, pd.NA, 3], "contains missing"),
    (pd.Series([1, None, 3], dtype="Int64"), "contains missing"),
    (np.ma.masked_equal([1, 2, 3], 2), "has masked"),
    ([1, np.inf, 3], "contains infinity"),
    ([1, "two", 3], "contains text, such as 'two'"),
    (pd.Series(["1", "2", "3"]), "contains text"),
    ([1, 2j, 3], "holds complex"),
    (pd.date_range("2020", periods=3), "holds dates"),
    (pd.date_range("2020", periods=3, tz="UTC"), "holds dates"),
    ([], "is empty"),
    ([[1, 2], [3]], "must all be the same length"),
    ({1, 2, 3}, "must be a list or array"),
]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_container_makes_no_difference(function):
    expected = pytest.approx(function(np.float64(A), np.float64(B)))
    for form in FORMS:
        assert function(form(A), form(B)) == expected
        assert function(A, form(B)) == expected


@pytest.mark.parametrize("function", FUNCTIONS)
def test_bad_data_is_refused_by_name(function):
    first, second = FUNCTIONS[function].split()
    for bad, message in FAULTS:
        with pytest.raises(ValueError, match=rf"\b{first} {message}"):
            function(bad, B)
        with pytest.raises(ValueError, match=rf"\b{second} {message}"):
            function(A, bad)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_shapes_that_do_not_pair_up_are_refused(function):
    with pytest.raises(ValueError, match="same length"):
        function(A, [1])
    with pytest.raises(ValueError, match="flat list or one column"):
        function(A, np.ones((3, 3)))
    with pytest.raises(ValueError, match="not a single value"):
        function(A, 1)


@pytest.mark.parametrize("value", [0, -1, 2.5, "3", None, True, 11])
def test_a_count_is_a_whole_number_in_range(value):
    with pytest.raises(ValueError, match="^k "):
        inputs.as_count(value, "k", maximum=10)


@pytest.mark.parametrize(
    ("labels", "message"),
    [(["a", np.nan], "missing"), (["a", None], "missing"), (["a", 1], "mixes text")],
)
def test_bad_labels_are_refused(labels, message):
    with pytest.raises(ValueError, match=message):
        inputs.as_labels(labels, "y")


@pytest.mark.parametrize("function", [ml.correlation, ml.r2, ml.rae, ml.rse])
@pytest.mark.parametrize("n", [10, 30, 100])
def test_equal_steps_that_differ_by_rounding_are_a_constant(function, n):
    with pytest.raises(ValueError, match="is the same"):
        function(np.diff(np.linspace(0, 1, n + 1)), range(n))


def test_microsecond_timestamps_are_not_a_constant():
    assert ml.correlation(1.7e15 + np.arange(3), [1, 3, 2]) == pytest.approx(0.5)
