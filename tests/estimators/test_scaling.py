import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from mlbook_utils.estimators.scaling import Scale


@pytest.mark.parametrize("unit", [1, 1e200, 1e-200])
def test_matches_scikit_learn_in_any_unit(unit):
    X = np.random.default_rng(0).normal([5, -3], [1, 100], (50, 2))
    ours = Scale(X * unit).standardize(X * unit)
    assert ours == pytest.approx(StandardScaler().fit_transform(X))


def test_a_column_constant_but_for_rounding_becomes_zero():
    scale = Scale(np.array([[0.3], [0.1 + 0.2], [0.3]]))
    assert scale.standardize(np.array([[0.3], [7.0]])).tolist() == [[0], [0]]
