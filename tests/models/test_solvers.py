import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime

from mlbook_utils.datasets import load_mpg
from mlbook_utils.models import solvers

rng = np.random.default_rng(0)
X = np.c_[np.ones(200), rng.normal(size=(200, 2))]
Y = X @ [3, 2, -1] + rng.normal(size=200)
BEST = np.linalg.lstsq(X, Y)[0]


def test_the_gradient_is_the_slope_of_the_cost():
    theta = np.array([0.5, -1, 2])
    numerical = approx_fprime(theta, lambda theta: solvers.cost(X, Y, theta))
    assert_allclose(solvers.gradient(X, Y, theta), numerical, rtol=1e-5)


@pytest.mark.parametrize(
    "solve", [solvers.solve_by_least_squares, solvers.solve_by_newton]
)
@pytest.mark.parametrize("units", [[1, 1, 1], [1, 1e9, 1e-9]])
def test_one_jump_reaches_the_answer_in_any_units(solve, units):
    assert_allclose(solve(X * units, Y) * units, [np.zeros(3), BEST])


@pytest.mark.parametrize(
    "solve", [solvers.solve_by_least_squares, solvers.solve_by_newton]
)
def test_a_repeated_column(solve):
    repeated = np.c_[X, X[:, 1]]
    assert_allclose(repeated @ solve(repeated, Y)[-1], X @ BEST)


@pytest.mark.parametrize(
    "solve", [solvers.solve_by_least_squares, solvers.solve_by_newton]
)
def test_a_column_of_timestamps(solve):
    shifted = X + [0, 1.7e9, 0]
    assert_allclose(shifted @ solve(shifted, Y)[-1], X @ BEST, atol=1e-4)


def test_descent_reaches_the_answer():
    assert_allclose(solvers.solve_by_descent(X, Y, 0.2, 100)[-1], BEST)


def test_stochastic_descent_comes_close_and_repeats_by_seed():
    first, again, other = (
        solvers.solve_by_stochastic_descent(
            X, Y, 0.1, 1000, batch_size=10, random_state=seed
        )
        for seed in (0, 0, 1)
    )
    assert_allclose(first[-1], BEST, atol=0.1)
    assert_array_equal(first, again)
    assert not np.allclose(first, other)


def test_a_batch_of_every_row_is_plain_descent():
    path = solvers.solve_by_stochastic_descent(X, Y, 0.1, 5, batch_size=200, decay=0)
    assert_allclose(path, solvers.solve_by_descent(X, Y, 0.1, 5))


def test_refuses():
    with pytest.raises(ValueError, match="X must be a table"):
        solvers.solve_by_newton(Y, Y)
    with pytest.raises(ValueError, match="same length"):
        solvers.solve_by_least_squares(X, Y[1:])
    with pytest.raises(ValueError, match="batch_size can be at most 200"):
        solvers.solve_by_stochastic_descent(X, Y, 0.1, 5, batch_size=201)


def test_newton_reaches_a_huge_answer():
    assert_allclose(solvers.solve_by_newton(X, Y * 1e200)[-1], BEST * 1e200)


@pytest.mark.parametrize(
    "name", [name for name in vars(solvers) if name.startswith("solve_by")]
)
def test_each_solver_says_that_an_intercept_needs_a_column_of_ones(name):
    assert "needs a column of ones" in getattr(solvers, name).__doc__


def test_only_a_column_of_ones_gives_an_intercept():
    x, y = load_mpg()[["displ", "hwy"]].to_numpy().T
    with_ones = solvers.solve_by_least_squares(np.c_[x, np.ones(len(x))], y)
    assert_allclose(with_ones[-1], np.polyfit(x, y, 1))
    assert_allclose(solvers.solve_by_least_squares(x[:, None], y)[-1], x @ y / (x @ x))
