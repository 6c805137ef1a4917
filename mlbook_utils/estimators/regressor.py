"""What every model that predicts a number has in common."""

from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from mlbook_utils.inputs import as_vector, require_variation


class Regressor(RegressorMixin):
    """A scikit-learn regressor that gives no made-up score for a constant target."""

    def score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> float:
        """The R² of the predictions for `X`. A constant `y` has none."""
        require_variation(as_vector(y, "y"), "y", "R²")
        return super().score(X, y, sample_weight)
