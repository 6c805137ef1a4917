import numpy as np
import pytest
from scipy import stats

from mlbook_utils.estimators import density
from mlbook_utils.models.density import KernelDensity, anomaly_scores, log_density


def test_log_density_is_that_of_a_mixture_of_normals():
    points, queries = np.random.default_rng(0).normal(size=(2, 7, 3))
    bells = [stats.multivariate_normal(p, 0.6**2).pdf(queries) for p in points]
    expected = np.log(np.mean(bells, axis=0))
    assert log_density(points, queries, 0.6) == pytest.approx(expected)


def test_far_bells_do_not_round_to_zero():
    logs = log_density(np.array([[0], [0]]), np.array([[1000]]), 1)
    assert logs == pytest.approx([stats.norm.logpdf(1000)])


def test_the_estimator_and_the_scores_are_offered_here_too():
    assert KernelDensity is density.KernelDensity
    assert anomaly_scores is density.anomaly_scores
