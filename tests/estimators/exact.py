"""Least squares with no rounding at all, as a reference for ill-conditioned cases."""

from fractions import Fraction

import numpy as np


def exact_least_squares(design, y):
    """The coefficients and the fitted values, by Gauss-Jordan elimination."""
    design = np.array([[Fraction(entry) for entry in row] for row in design])
    system = design.T @ np.column_stack([design, [Fraction(v) for v in y]])
    for i in range(len(system)):
        pivot = system[i] / system[i, i]
        system -= np.outer(system[:, i], pivot)
        system[i] = pivot
    return system[:, -1].astype(float), (design @ system[:, -1]).astype(float)


def exact_polynomial(x, y, degree):
    """The same for the powers of x, which are not rounded either."""
    design = [[Fraction(v) ** power for power in range(degree + 1)] for v in x]
    return exact_least_squares(design, y)
