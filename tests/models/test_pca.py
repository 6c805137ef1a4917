import numpy as np
import pytest

from mlbook_utils.models.pca import (
    covariance_matrix,
    principal_components,
    project,
    reconstruct,
)


@pytest.mark.parametrize("seed", range(3))
def test_components_match_the_singular_vectors(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(5, 1, (30, 4)) @ rng.normal(size=(4, 4))
    mean = X.mean(axis=0)
    left, sizes, right = np.linalg.svd(X - mean, full_matrices=False)
    variances, components = principal_components(X)
    assert covariance_matrix(X) == pytest.approx(np.cov(X.T))
    assert variances == pytest.approx(sizes**2 / 29)
    copies = reconstruct(project(X, mean, components[:2]), mean, components[:2])
    assert copies == pytest.approx(mean + left[:, :2] * sizes[:2] @ right[:2])
