import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.polynomial import Chebyshev
from numpy.testing import assert_allclose

from mlbook_utils.estimators.polynomial import PolynomialRegression
from tests.estimators.exact import exact_polynomial


def test_visitors_and_clicks():
    rng = np.random.RandomState(2)
    x = rng.normal(3, 1, 1000)
    y = rng.normal(50, 10, 1000) / x
    model = PolynomialRegression(4).fit(x[:, None], y)
    assert model.intercept_ == pytest.approx(147.6050661980812, rel=1e-10)
    assert_allclose(
        model.coef_,
        [-135.3442281532495, 52.253783738760255, -8.856413177188692, 0.540055965828735],
        rtol=1e-10,
    )
    assert model.score(x[:, None], y) == pytest.approx(0.8293766396303073)


@pytest.mark.parametrize(
    ("low", "high", "degree"),
    [(-9, -3, 10), (1990, 2020, 5), (1.5e5, 3e6, 2), (0, 1e-6, 4), (4e9, 4e9 + 30, 3)],
)
def test_coefficients_match_exact_arithmetic(low, high, degree):
    rng = np.random.default_rng(0)
    x, y = rng.uniform(low, high, 30), rng.normal(size=30)
    model = PolynomialRegression(degree).fit(x[:, None], y)
    assert_allclose(
        [model.intercept_, *model.coef_], exact_polynomial(x, y, degree)[0], 1e-9
    )


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    st.integers(0, 999),
    st.integers(0, 15),
    st.sampled_from([0, 1990, 4e9]),
    st.integers(-600, 600),
)
def test_predictions_ignore_offset_and_scale(seed, degree, offset, exponent):
    x, y = np.arange(31.0), np.random.default_rng(seed).normal(size=31)
    X = (x[:, None] + offset) * 2.0**exponent
    predicted = PolynomialRegression(degree).fit(X, y).predict(X)
    assert_allclose(predicted, Chebyshev.fit(x, y, degree)(x), atol=1e-9)


def test_the_highest_degree_is_still_least_squares():
    x, y = np.linspace(0, 2, 200), np.random.default_rng(0).normal(size=200)
    predicted = PolynomialRegression(30).fit(x[:, None], y).predict(x[:, None])
    assert_allclose(predicted, Chebyshev.fit(x, y, 30)(x), atol=1e-4)


def awkward_x(kind):
    x = np.random.default_rng(0).normal(size=40)
    x = {
        "outlier": np.append(x, 100),
        "far outliers": np.append(x, [-1e6, 1e12]),
        "lognormal": np.exp(1.5 * x),
        "two clumps": x + 1e4 * (np.arange(40) % 2),
    }[kind]
    return np.round(x * 256) / 256  # Short fractions keep exact arithmetic quick.


@pytest.mark.parametrize(
    ("kind", "degree"),
    [("outlier", 10), ("far outliers", 8), ("lognormal", 20), ("two clumps", 9)],
)
def test_awkward_x_is_still_least_squares(kind, degree):
    x = awkward_x(kind)
    y = np.random.default_rng(1).normal(size=len(x))
    model = PolynomialRegression(degree).fit(x[:, None], y)
    coefficients, fitted = exact_polynomial(x, y, degree)
    assert_allclose(model.predict(x[:, None]), fitted, atol=1e-8)
    assert_allclose([model.intercept_, *model.coef_], coefficients, rtol=1e-6)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("degree", [29, 30])
def test_thirty_terms_pass_through_thirty_points(seed, degree):
    x, y = np.random.default_rng(seed).normal(size=(2, 30))
    predicted = PolynomialRegression(degree).fit(x[:, None], y).predict(x[:, None])
    assert_allclose(predicted, y, atol=1e-8)


def test_a_curve_too_steep_for_a_float_still_meets_its_outlier():
    x, y = np.append(np.linspace(-1, 1, 30), 1e15), np.cos(np.arange(31))
    predicted = PolynomialRegression(30).fit(x[:, None], y).predict(x[:, None])
    assert_allclose(predicted, y, atol=1e-8)


def test_an_outlier_in_one_of_several_columns():
    a = awkward_x("outlier")
    b = np.random.default_rng(1).uniform(-1, 1, len(a))
    X = np.column_stack([b, a, b > 0])
    y = (a / 2) ** 9 * (1 - a / 100) + b**3 + (b > 0)
    assert_allclose(PolynomialRegression(10).fit(X, y).predict(X), y, atol=1e-7)


def test_values_that_differ_only_by_rounding_count_as_one():
    X = [[0.3], [0.1 + 0.2], [1], [2]]
    predicted = PolynomialRegression(3).fit(X, [1, 5, 0, 7]).predict(X)
    assert_allclose(predicted, [3, 3, 0, 7], atol=1e-9)


def test_several_columns_lowest_power_first():
    X = np.random.default_rng(0).normal([5, -20], [1, 10], size=(30, 2))
    a, b = X.T
    model = PolynomialRegression(2).fit(X, 7 + a + 2 * b + 3 * a**2 + 4 * b**2)
    assert_allclose([model.intercept_, *model.coef_], [7, 1, 2, 3, 4])


def test_a_degree_above_the_number_of_points_passes_through_them():
    X, y = [[1], [2], [4]], [3, -1, 5]
    assert_allclose(PolynomialRegression(9).fit(X, y).predict(X), y)


@pytest.mark.parametrize("degree", [-1, 2.5, "2", 31, 10**9])
def test_refuses_a_bad_degree(degree):
    with pytest.raises(ValueError, match="^degree"):
        PolynomialRegression(degree).fit([[1], [2]], [1, 2])


def test_a_column_that_varies_only_by_rounding_is_ignored():
    X = [[0.3], [0.1 + 0.2], [0.3]]
    assert_allclose(PolynomialRegression(2).fit(X, [1, 5, 3]).predict([[0.4]]), 3)


def test_edited_parameters_change_the_predictions():
    X = np.random.default_rng(0).normal(size=(30, 2))
    a, b = X.T
    model = PolynomialRegression(2).fit(X, 7 + a + 2 * b + 3 * a**2 + 4 * b**2)
    model.intercept_ += 1
    assert_allclose(model.predict([[2, 3]]), 8 + 2 + 6 + 12 + 36)
    model.coef_[2] = 0
    assert_allclose(model.predict([[2, 3]]), 8 + 2 + 6 + 36)
    model.coef_ = [1, 0, 0, -1]
    assert_allclose(model.predict([[2, 3]]), 8 + 2 - 9)
    assert_allclose(model.fit(X, a**2).predict([[2, 3]]), 4)
