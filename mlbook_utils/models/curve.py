"""Fit any curve by least squares, and refuse a fit that is not one.

SciPy does the searching. What it returns is then refined and examined, because a
search also reports success on a plateau, or halfway to infinity.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lstsq, norm
from scipy.optimize import least_squares, leastsq

from mlbook_utils.inputs import (
    as_array,
    as_floats,
    as_vector,
    require_rows,
    require_same_length,
)
from mlbook_utils.inputs.arrays import Array, Matrix, Vector
from mlbook_utils.maths.magnitude import magnitude

Model: TypeAlias = Callable[..., ArrayLike]

STEP = 6e-6  # The cube root of the rounding error: the best step for a central slope.


@dataclass(frozen=True, eq=False)
class Curve:
    """A model with the parameters that fit it to the data."""

    model: Model
    parameters: Vector

    def predict(self, x: ArrayLike) -> Array:
        """The curve's height at each `x`."""
        return np.asarray(self.model(as_array(x, "x"), *self.parameters))


def fit_curve(model: Model, x: ArrayLike, y: ArrayLike, start: ArrayLike) -> Curve:
    """Find the parameters that bring `model(x, *parameters)` closest to `y`.

    The search goes downhill from the guess `start`, so it finds a nearby minimum,
    which may not be the lowest. It raises ValueError if it can't move, if it doesn't
    converge, or if the data doesn't determine every parameter.

    >>> def growth(x, size, factor):
    ...     return size * factor**x
    >>> curve = fit_curve(growth, [0, 1, 2, 3], [3, 6, 12, 24], start=[1, 1.5])
    >>> curve.parameters.round(3), curve.predict([4]).round(3)
    (array([3., 2.]), array([48.]))
    """
    xs, ys = as_array(x, "x").view(), as_vector(y, "y")
    guess = as_vector(np.atleast_1d(as_array(start, "start")), "start")
    require_same_length(np.atleast_1d(xs), ys, ("x", "y"))
    require_rows(ys, len(guess), f"A curve with {len(guess)} parameters")
    xs.flags.writeable = False  # A model must not change the reader's data.
    with np.errstate(all="ignore"):  # A search tries wild values, and then retreats.
        _check_start(model, xs, ys, guess)
        fit = _Fit(model, xs, ys, guess)
        for search in (fit.quick_search, fit.patient_search, fit.measured_search):
            found = search()
            parameters = fit.settle(found)
            if parameters is not None:
                return Curve(model, parameters)
    if np.array_equal(found, guess):
        raise ValueError(
            "The fit can't move from its start: small changes to the parameters don't "
            "improve the curve there. Plot the starting curve over the data and "
            "choose a closer start, or rescale x and y to be near 1."
        )
    raise ValueError(
        "The fit did not converge: the data doesn't pin down every parameter, or "
        "start is too far off. Choose a start whose curve is near the data, or a "
        "model with fewer parameters."
    )


def _check_start(model: Model, x: Array, y: Vector, start: Vector) -> None:
    try:
        heights = model(x, *start)
    except (TypeError, IndexError) as error:
        raise ValueError(
            f"The model must take all of x, as a NumPy array of shape {x.shape}, and "
            f"then the {len(start)} numbers in start, but that failed: {error}"
        ) from error
    name = "The model's output at start"
    flat = as_vector(as_floats(heights, name).ravel(), name)
    if len(flat) != 1:
        require_same_length(flat, y, (name, "y"))


class _Fit:
    """One fitting problem: three ways to search, and one judge of what they find."""

    def __init__(self, model: Model, x: Array, y: Vector, start: Vector) -> None:
        self.model, self.x, self.start = model, x, start
        self.unit = magnitude(y)
        self.y = y / self.unit
        self.height = norm(self.y) or 1
        self.sizes = np.where(start == 0, 1, np.abs(start))

    def quick_search(self) -> Vector:
        """Levenberg-Marquardt, in compiled code. Enough for most fits."""
        scaled, *_ = leastsq(
            lambda scaled: self.misses(scaled * self.sizes),
            self.start / self.sizes,
            full_output=True,  # Failure is then reported, not warned of.
            ftol=1e-12,
            xtol=1e-10,
            factor=1,
            diag=np.ones(len(self.start)),
        )
        return scaled * self.sizes

    def patient_search(self) -> Vector:
        """A trust-region search: slower, but it finds its way from worse starts."""
        try:
            result = least_squares(
                lambda scaled: self.misses(scaled * self.sizes),
                self.start / self.sizes,
                jac="3-point",
                ftol=1e-15,
                xtol=1e-15,
                gtol=1e-15,
                max_nfev=1000,
            )
        except ValueError:  # It reached the edge of where the model is defined.
            return self.start
        return result.x * self.sizes

    def measured_search(self) -> Vector:
        """For a start whose size says nothing of how far it should move."""
        found, *_ = leastsq(
            self.misses,
            self.start.copy(),
            Dfun=lambda at: self.slopes(at, self.steps(at)),
            full_output=True,
            ftol=1e-15,
            xtol=1e-15,
            maxfev=200,
        )
        return found

    def settle(self, at: Vector) -> Vector | None:
        """Finish with Gauss-Newton steps. Gives None unless they end at a minimum."""
        best, least_gain = at, np.inf
        steps = self.steps(at)
        for _ in range(50):
            slopes = self.slopes(at, steps)
            strengths = np.linalg.norm(slopes, axis=0)
            if not self.every_parameter_matters(at, strengths):
                break
            slopes /= strengths
            move, _, rank, _ = lstsq(
                slopes, -self.misses(at), 1e-10, check_finite=False
            )
            gain = float(np.linalg.norm(slopes @ move))  # How far the curve would move.
            if rank < len(at) or not gain < least_gain:
                break
            best, least_gain = at, gain
            at = at + move / strengths
            still = (np.abs(at - best) <= 1e-9 * np.abs(best)).all()
            if still and gain <= 1e-9 * self.height:
                best = at
                break
        negligible = 1e-5 * np.linalg.norm(self.misses(best)) + 1e-12 * self.height
        return best if least_gain <= negligible else None

    def every_parameter_matters(self, at: Vector, strengths: Vector) -> bool:
        """False on a plateau, where a slope is zero or fades before it counts."""
        to_be_seen = 1e-9 * self.height / strengths
        if not (np.isfinite(to_be_seen) & (to_be_seen > 0)).all():
            return False
        if (to_be_seen < STEP * np.abs(at)).all():
            return True
        wide = self.slopes(at, np.maximum(to_be_seen, self.steps(at)))
        return np.allclose(np.linalg.norm(wide, axis=0) / strengths, 1, atol=0.5)

    def heights(self, at: Vector) -> Vector:
        """The curve at each x, in the same unit as `self.y`."""
        heights = np.asarray(self.model(self.x, *at)).ravel() / self.unit
        return heights if len(heights) > 1 else heights.repeat(len(self.y))

    def misses(self, at: Vector) -> Vector:
        """How far the curve is from each point."""
        return self.heights(at) - self.y

    def steps(self, at: Vector) -> Vector:
        """How far to nudge each parameter: clear of rounding, short of any bend."""
        here, sizes = self.heights(at), np.maximum(self.sizes, np.abs(at))
        steps = STEP * sizes
        for i, direction in enumerate(np.eye(len(at))):
            for _ in range(4):
                tried = steps[i]
                up = self.heights(at + tried * direction) - here
                down = self.heights(at - tried * direction) - here
                change = np.linalg.norm(up)
                to_reshape = tried * self.height / change
                to_bend = tried * change / np.linalg.norm(up + down)
                # A peak in the year 2000 is reshaped by a move far smaller than 2000.
                length = np.fmax(np.fmin(sizes[i], to_reshape), to_bend)
                steps[i] = min(max(STEP * length, 1e-10 * to_reshape), sizes[i] / 100)
                if steps[i] > tried / 1000:
                    break
        return steps

    def slopes(self, at: Vector, steps: Vector) -> Matrix:
        """How each height changes with each parameter, by central differences."""
        slopes = np.empty((len(self.y), len(at)), order="F")
        for i, nudge in enumerate(np.diag(steps)):
            above, below = at + nudge, at - nudge
            rise = self.heights(above) - self.heights(below)
            slopes[:, i] = rise / (above[i] - below[i])
        return slopes
