"""Kernel density: where the data is crowded, and where it is thin."""

import lazy_loader
import numpy as np

from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.maths.distances import squared_distances

# These two need scikit-learn and SciPy, so they load only when they are asked for.
__getattr__, _, _ = lazy_loader.attach(
    "mlbook_utils.estimators", [], {"density": ["KernelDensity", "anomaly_scores"]}
)


def log_density(points: Matrix, queries: Matrix, bandwidth: float) -> Vector:
    """Put a Gaussian kernel on each point. At each query, the log of their mean."""
    log_kernels = -squared_distances(queries, points) / (2 * bandwidth**2)
    log_mean = np.logaddexp.reduce(log_kernels, axis=1) - np.log(len(points))
    log_area = points.shape[1] * np.log(bandwidth * np.sqrt(2 * np.pi))  # of a kernel
    return log_mean - log_area
