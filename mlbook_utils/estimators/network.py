"""A neural network as an estimator."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain
from typing import Self

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils import check_random_state

from mlbook_utils.estimators.scaling import Scale
from mlbook_utils.estimators.validation import classification_data, query_features
from mlbook_utils.inputs import as_count, as_positive
from mlbook_utils.inputs.arrays import Labels, Matrix
from mlbook_utils.models.network import (
    ACTIVATIONS,
    Activation,
    Weights,
    descend_network,
    forward,
    random_weights,
)

DIVERGED = "Training diverged. Lower learning_rate_init."


class NeuralNetwork(ClassifierMixin, BaseEstimator):
    """A classifier with `hidden_layer_sizes` units: one number, or one for each layer.

    It standardizes the columns, then takes `max_iter` steps of gradient descent on
    the cross-entropy, with no penalty. A step uses all the rows, or `batch_size`
    random ones if there are more. `activation` is "relu", "tanh" or "identity". The
    default learning rate is 0.3, or less where many columns move together.

    Fitting sets `coefs_` and `intercepts_`, which act on standardized columns, the same
    arrays as `weights_`, `n_iter_`, the number of steps, and `loss_curve_`, the loss
    just before each of them.

    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> NeuralNetwork(hidden_layer_sizes=8, random_state=0).fit(X, y).predict(X)
    array([0, 1, 1, 0])
    """

    def __init__(
        self,
        hidden_layer_sizes: int | tuple[int, ...] = 32,
        activation: str = "relu",
        *,
        learning_rate_init: float | None = None,
        max_iter: int = 1000,
        batch_size: int = 2000,
        random_state: int | RandomState | None = None,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.activation = activation
        self.learning_rate_init = learning_rate_init
        self.max_iter = max_iter
        self.batch_size = batch_size
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train from random weights. A loss that ends at twice its start is refused."""
        next(self._train(X, y, [as_count(self.max_iter, "max_iter", minimum=0)]))
        if self.n_iter_ and min(self.loss_curve_[-10:]) > 2 * self.loss_curve_[0]:
            raise ValueError(DIVERGED)
        return self

    def snapshots(
        self, X: ArrayLike, y: ArrayLike, steps: Iterable[int]
    ) -> dict[int, Self]:
        """Train once, and give a fitted copy of the network after each of `steps`.

        >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
        >>> after = NeuralNetwork(random_state=0).snapshots(X, y, steps=[0, 10, 100])
        >>> after[100].score(X, y), len(after[10].loss_curve_)
        (1.0, 10)
        """
        stops = sorted({as_count(step, "steps", minimum=0) for step in steps})
        return {
            model.n_iter_: copy(model).set_params(max_iter=model.n_iter_)
            for model in clone(self)._train(X, y, stops)
        }

    @property
    def weights_(self) -> Weights:
        """`coefs_` and `intercepts_`, as `forward` and `backpropagate` take them."""
        return Weights(*chain(*zip(self.coefs_, self.intercepts_, strict=True)))

    @weights_.setter
    def weights_(self, weights: Weights) -> None:
        self.coefs_, self.intercepts_ = list(weights[::2]), list(weights[1::2])

    def hidden(self, X: ArrayLike) -> Matrix:
        """The output of each unit of the last hidden layer, for each row."""
        return self._forward(X)[-2]

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """The probability of each class, for each row."""
        return self._forward(X)[-1]

    def predict(self, X: ArrayLike) -> Labels:
        """The likeliest class for each row."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def _forward(self, X: ArrayLike) -> list[Matrix]:
        rows = query_features(self, X)
        return forward(self._scale.standardize(rows), self.weights_, self._activation())

    def _activation(self) -> Activation:
        if self.activation not in ACTIVATIONS:
            raise ValueError(
                f"activation must be in {list(ACTIVATIONS)}, not {self.activation!r}."
            )
        return ACTIVATIONS[self.activation]

    def _rate(self, table: Matrix) -> float:
        if self.learning_rate_init is not None:
            return as_positive(self.learning_rate_init, "learning_rate_init")
        # Columns that move together push the same way, so their steps add up.
        sample = table[:: 1 + len(table) // 1000]
        largest_variance = np.linalg.norm(sample, ord=2) ** 2 / len(sample)
        return 0.3 / max(1.0, float(largest_variance) / 4)

    def _train(self, X: ArrayLike, y: ArrayLike, stops: list[int]) -> Iterator[Self]:
        """Train in place, pausing after each number of steps in `stops`."""
        features, self.classes_, codes = classification_data(self, X, y)
        self._scale = Scale(features)
        table, n = self._scale.standardize(features), len(features)
        activation, size = self._activation(), as_count(self.batch_size, "batch_size")
        layers = np.ravel(self.hidden_layer_sizes).tolist() or [0]
        units = [as_count(layer, "hidden_layer_sizes") for layer in layers]
        rng, rate = check_random_state(self.random_state), self._rate(table)
        weights = random_weights([table.shape[1], *units, len(self.classes_)], rng)
        losses: list[float] = []
        for stop in stops:
            with np.errstate(all="ignore"):  # A runaway is refused below.
                while len(losses) < stop:
                    rows = rng.randint(n, size=size) if n > size else slice(None)
                    batch = table[rows], codes[rows]
                    step = descend_network(*batch, weights, activation, rate)
                    loss, weights = next(step)
                    losses.append(loss)
            if not all(np.abs(part).max() < 1e100 for part in weights):
                raise ValueError(DIVERGED)
            self.weights_, self.loss_curve_, self.n_iter_ = weights, losses.copy(), stop
            yield self
