import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime

from mlbook_utils.models.descent import (
    descend,
    gradient_descent,
    line_cost,
    line_gradient,
)

X, Y = np.arange(1.0, 6), np.array([5.0, 7, 9, 11, 13])


def bowl(position):
    return 2 * position


def test_five_points_step_by_step():
    run = gradient_descent(X, Y, 0.008, 10_000)
    rows = [0, 1, 2, 1000]
    lines = [
        [0, 0],
        [0.496, 0.144],
        [0.897792, 0.261888],
        [2.041932999393225, 2.8486085669218],
    ]
    assert run.path.shape == (10_001, 2)
    assert_allclose(run.path[rows], lines, rtol=1e-12)
    assert_allclose(run.costs[rows], [89, 58.811456, 38.968558260224, 0.00417172560026])
    assert (run.slope, run.intercept) == pytest.approx((2, 3))
    assert run.costs[-1] < 1e-20
    assert not run.diverged


@pytest.mark.parametrize(
    ("rate", "diverged"), [(0.05, False), (0.08, False), (0.0845, False), (0.085, True)]
)
def test_the_edge_of_divergence(rate, diverged):
    assert gradient_descent(X, Y, rate, 100).diverged is diverged


@pytest.mark.parametrize("rate", [0.1, 1, 1e10, 1e308])
def test_a_runaway_keeps_a_finite_path(rate):
    run = gradient_descent(X, Y, rate, 5000)
    assert run.diverged
    assert 1 <= len(run.path) == len(run.costs) < 5000
    assert np.isfinite(run.costs).all()


def test_starting_at_the_minimum_is_not_divergence():
    assert not gradient_descent([0.1, 0.2, 0.3], [0.1, -0.2, 0.1], 0.5, 100).diverged


def test_the_gradient_is_the_slope_of_the_cost():
    numerical = approx_fprime([0.7, -2], lambda line: line_cost(X, Y, *line))
    assert_allclose(line_gradient(X, Y, 0.7, -2), numerical, rtol=1e-6)


def test_parameters_of_any_shape():
    start = np.arange(6.0).reshape(2, 3)
    assert_array_equal(descend(bowl, start, 0.25, 2), [start, start / 2, start / 4])
    assert_array_equal(descend(bowl, start, 0.25, 0), [start])


def test_a_falling_rate():
    path = descend(np.ones_like, 0, 1, 3, decay=1)
    assert_allclose(path, [0, -1, -1 - 1 / 2, -1 - 1 / 2 - 1 / 3])


def test_stops_once_the_ground_is_flat():
    assert_array_equal(descend(bowl, 8, 0.25, 99, tolerance=3), [8, 4, 2, 1, 0.5])


@pytest.mark.parametrize(("steps", "kept"), [(4, [32, 8, 2]), (5, [32, 8, 2, 1])])
def test_a_thinned_path_still_ends_at_the_end(steps, kept):
    assert_array_equal(descend(bowl, 32, 0.25, steps, keep_every=2), kept)


def test_a_thinned_path_saves_memory():
    start = np.ones(1000)
    tracemalloc.start()
    descend(bowl, start, 0.001, 500, keep_every=500)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * start.nbytes


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"learning_rate": 0}, "learning_rate must be greater than 0"),
        ({"steps": 2.5}, "steps must be a whole number"),
        ({"steps": 10**12}, "steps can be at most"),
        ({"decay": -1}, "decay must be 0 or more"),
        ({"start": [1, np.nan]}, "start contains missing"),
        ({"start": [1, 1e200]}, "start has values of"),
        ({"gradient": np.sum}, "one number for each parameter"),
        ({"gradient": lambda at: at * np.nan}, "gradient is NaN or infinite"),
    ],
)
def test_refuses(change, message):
    arguments = {"gradient": bowl, "start": [1, 2], "learning_rate": 0.1, "steps": 5}
    with pytest.raises(ValueError, match=message):
        descend(**arguments | change)


def test_refuses_data_whose_cost_would_overflow():
    with pytest.raises(ValueError, match="y has values of"):
        gradient_descent(X, Y * 1e200, 0.01, 10)


@pytest.mark.parametrize("broken", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("edge", [5, 3, 0.1])
def test_a_gradient_that_breaks_on_the_way_is_refused(broken, edge):
    with pytest.raises(ValueError, match="gradient is NaN or infinite"):
        descend(lambda x: 2 * x if x > edge else broken, 8, 0.25, 20)


def test_a_gradient_that_overflows_in_a_runaway_keeps_its_path():
    path = descend(lambda x: x**7 - x**6, 2, 1, 20)
    assert_array_equal(path[:2], [2, -62])
    assert 1e50 < abs(path[-1]) < 1e100
