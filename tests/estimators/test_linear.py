import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import comb
from sklearn import linear_model

from mlbook_utils.estimators.linear import LinearRegression, precise_dot
from tests.estimators.exact import exact_least_squares


def problem(seed, rows=40):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3))
    return X, X @ [1, -2, 3] + 4 + rng.normal(size=rows)


@pytest.mark.parametrize("scale", [1, 1e200, 1e-200])
def test_a_line_through_five_points(scale):
    x, y = np.arange(1, 6) * scale, [1, 3, 2, 4, 5]
    model = LinearRegression().fit(x[:, None], y)
    assert_allclose([*model.coef_, model.intercept_], [0.9 / scale, 0.3])


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(0, 999), st.booleans(), st.tuples(*[st.integers(-150, 150)] * 3))
def test_agrees_with_scikit_learn_in_any_units_and_order(seed, intercept, exponents):
    X, y = problem(seed)
    units = 10.0 ** np.array(exponents)
    model = LinearRegression(intercept).fit(X[::-1] * units, y[::-1])
    reference = linear_model.LinearRegression(fit_intercept=intercept).fit(X, y)
    assert_allclose(model.coef_ * units, reference.coef_, rtol=1e-10)
    assert_allclose(model.predict(X * units), reference.predict(X), atol=1e-10)


@pytest.mark.parametrize("offset", [1e7, 1.7e9, 1e12])
def test_an_offset_changes_no_coefficient(offset):
    X, y = problem(0)
    X = np.round(X * 16) / 16  # So that adding the offset rounds nothing.
    expected = linear_model.LinearRegression().fit(X, y).coef_
    model = LinearRegression().fit(X + [offset, 0, 0], y)
    assert_allclose(model.coef_, expected, rtol=1e-10)


@pytest.mark.parametrize("rows", [10, 20_000])
@pytest.mark.parametrize(
    "extra",
    [lambda x: x, lambda x: 1.8 * x + 32, lambda x: x + 1e7, lambda x: 0 * x + 0.1],
    ids=["repeated", "other units", "shifted", "constant"],
)
def test_a_redundant_column_changes_no_prediction(extra, rows):
    (X, y), (new, _) = problem(0, rows), problem(1)
    model = LinearRegression().fit(np.c_[X, extra(X[:, 0])], y)
    expected = linear_model.LinearRegression().fit(X, y).predict(new)
    assert_allclose(model.predict(np.c_[new, extra(new[:, 0])]), expected, atol=1e-7)
    assert np.abs(model.coef_).max() < 10


def test_a_column_for_every_category():
    rng = np.random.default_rng(0)
    X, y = np.eye(3)[rng.integers(3, size=50)], rng.normal(size=50)
    expected = linear_model.LinearRegression().fit(X, y).coef_
    assert_allclose(LinearRegression().fit(X, y).coef_, expected)


def test_more_columns_than_rows():
    X, y = problem(0, rows=2)
    assert_allclose(LinearRegression().fit(X, y).predict(X), y)


def test_similar_columns_with_large_errors():
    x = np.arange(21)
    X = x[:, None] ** np.arange(1, 6)
    # These sum to zero against any polynomial of degree below 20, so the fit is exact.
    errors = 200 * (-1) ** x * comb(20, x).round()
    model = LinearRegression().fit(X, 1 + X.sum(axis=1) + errors)
    assert_allclose([model.intercept_, *model.coef_], 1, rtol=3e-8)


def test_fit_intercept_is_true_or_false():
    with pytest.raises(ValueError, match="fit_intercept must be True or False"):
        LinearRegression("no").fit(*problem(0))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("noise", [0, 1, 1e6])
@pytest.mark.parametrize("kind", ["near twins", "powers", "timestamps"])
def test_ill_conditioned_columns_match_exact_arithmetic(kind, noise, seed):
    rng = np.random.default_rng(seed)
    a, b, c, errors = rng.normal(size=(4, 30))
    X = {
        "near twins": np.c_[a, a + 1e-6 * b, 1e7 * c],
        "powers": (a[:, None] + 6) ** np.arange(1, 7),
        "timestamps": np.c_[1.7e9 + a, 1.7e9 + a + b / 100, c / 1e9],
    }[kind]
    y = 1 + X @ (1 / X.std(axis=0)) + noise * errors
    expected = exact_least_squares(np.c_[np.ones(30), X], y)[0]
    assert_allclose(LinearRegression().fit(X, y).coef_, expected[1:], rtol=1e-7)


def test_a_wide_table_needs_no_square_of_its_columns():
    rng = np.random.default_rng(0)
    X, y = rng.uniform(-1, 1, size=(30, 4000)), rng.normal(size=30)
    tracemalloc.start()
    model = LinearRegression().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15 * X.nbytes  # Columns times columns would be 133 times X.
    expected = linear_model.LinearRegression().fit(X, y).coef_
    assert_allclose(model.coef_, expected, atol=1e-12)


def test_a_precise_dot_keeps_digits_when_the_terms_cancel():
    rng = np.random.default_rng(0)
    column, weights = rng.uniform(-2, 2, size=(2, 200))
    weights -= column * (weights @ column) / (column @ column)
    exact = sum(Fraction(w) * Fraction(c) for w, c in zip(weights, column, strict=True))
    assert abs(precise_dot(weights, column[:, None])[0] - float(exact)) < 1e-18
