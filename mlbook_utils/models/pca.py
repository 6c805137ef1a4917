"""Principal components: the directions in which the data varies most."""

import numpy as np

from mlbook_utils.inputs.arrays import Matrix, Vector


def covariance_matrix(X: Matrix) -> Matrix:
    """The covariance of every column with every other."""
    deviations = X - X.mean(axis=0)
    return deviations.T @ deviations / (len(X) - 1)


def principal_components(X: Matrix) -> tuple[Vector, Matrix]:
    """The covariance matrix's eigenvalues and eigenvectors, most variance first."""
    variances, directions = np.linalg.eigh(covariance_matrix(X))  # least first
    return variances[::-1], directions.T[::-1]


def project(X: Matrix, mean: Vector, components: Matrix) -> Matrix:
    """The scores: how far each row lies from the mean, along each component."""
    return (X - mean) @ components.T


def reconstruct(scores: Matrix, mean: Vector, components: Matrix) -> Matrix:
    """Start at the mean, and add each component, multiplied by its score."""
    return mean + scores @ components
