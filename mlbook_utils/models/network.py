"""A neural network with one hidden layer, trained by backpropagation."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils import check_random_state

from mlbook_utils.estimators.validation import classification_data, query_features
from mlbook_utils.inputs import as_count, as_positive
from mlbook_utils.inputs.arrays import Indices, Labels, Matrix, Vector
from mlbook_utils.maths.scaling import measure_scale
from mlbook_utils.maths.softmax import average_surprise, to_probabilities
from mlbook_utils.models.descent import descend

BATCH = 1000  # How many rows a prediction sends through the network at once.
DIVERGED = "Training diverged. Lower learning_rate_init."


class Weights(NamedTuple):
    """Everything that a network learns."""

    W1: Matrix  # a row for each feature, a column for each hidden unit
    b1: Vector
    W2: Matrix  # a row for each hidden unit, a column for each class
    b2: Vector


class Activation(NamedTuple):
    """What a hidden unit does to its weighted sum."""

    bend: Callable[[Matrix], Matrix]
    slope: Callable[[Matrix], Matrix]  # the bend's slope, given the bend's output


ACTIVATIONS = {
    "relu": Activation(lambda z: np.maximum(z, 0), lambda h: (h > 0).astype(float)),
    "tanh": Activation(np.tanh, lambda h: 1 - h**2),
    "identity": Activation(lambda z: z, np.ones_like),
}


def forward(
    X: Matrix, weights: Weights, activation: Activation
) -> tuple[Matrix, Matrix]:
    """From the features to the hidden units, and on to each class's probability."""
    W1, b1, W2, b2 = weights
    hidden = activation.bend(X @ W1 + b1)
    logits = hidden @ W2 + b2
    return hidden, to_probabilities(logits)


def backpropagate(
    X: Matrix, y: Indices, weights: Weights, activation: Activation
) -> tuple[float, Weights]:
    """The cross-entropy, and its gradient: the errors, passed back layer by layer."""
    hidden, probabilities = forward(X, weights, activation)
    targets = y[:, None] == np.arange(len(weights.b2))  # 1 for the true class
    output_errors = (probabilities - targets) / len(X)
    hidden_errors = (output_errors @ weights.W2.T) * activation.slope(hidden)
    gradient = Weights(
        W1=X.T @ hidden_errors,
        b1=hidden_errors.sum(axis=0),
        W2=hidden.T @ output_errors,
        b2=output_errors.sum(axis=0),
    )
    return average_surprise(probabilities, y), gradient


def random_weights(
    features: int, units: int, classes: int, rng: RandomState
) -> Weights:
    """A start. Units that began alike would stay alike, so each gets its own."""
    return Weights(
        W1=rng.normal(0, 1 / np.sqrt(features), (features, units)),
        b1=rng.normal(0, 0.5, units),
        W2=np.zeros((units, classes)),  # so every class starts out equally likely
        b2=np.zeros(classes),
    )


def flatten(weights: Weights) -> Vector:
    """All the weights in one list, which is how gradient descent sees them."""
    return np.concatenate([part.ravel() for part in weights])


def unflatten(numbers: Vector, like: Weights) -> Weights:
    """Undo `flatten`."""
    parts, start = [], 0
    for part in like:
        parts.append(numbers[start : start + part.size].reshape(part.shape))
        start += part.size
    return Weights(*parts)


class NeuralNetwork(ClassifierMixin, BaseEstimator):
    """A classifier with one hidden layer of `hidden_layer_sizes` units.

    It standardizes the columns, then takes `max_iter` steps of gradient descent on
    the cross-entropy, with no penalty. A step uses all the rows, or `batch_size`
    random ones if there are more. `activation` is "relu", "tanh" or "identity". The
    default learning rate is 0.3, or less where many columns move together.

    Fitting sets `weights_`, which act on standardized columns, the same arrays as
    `coefs_` and `intercepts_`, and `loss_curve_`, the loss just before each step.

    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> NeuralNetwork(hidden_layer_sizes=8, random_state=0).fit(X, y).predict(X)
    array([0, 1, 1, 0])
    """

    def __init__(
        self,
        hidden_layer_sizes: int | tuple[int] = 32,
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

    def hidden(self, X: ArrayLike) -> Matrix:
        """The output of each hidden unit, for each row."""
        return np.vstack([hidden for hidden, _ in self._forward(X)])

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """The probability of each class, for each row."""
        return np.vstack([probabilities for _, probabilities in self._forward(X)])

    def predict(self, X: ArrayLike) -> Labels:
        """The likeliest class for each row."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def _forward(self, X: ArrayLike) -> Iterator[tuple[Matrix, Matrix]]:
        queries = query_features(self, X)
        for start in range(0, len(queries), BATCH):
            batch = self._scale.standardize(queries[start : start + BATCH])
            yield forward(batch, self.weights_, self._activation())

    def _activation(self) -> Activation:
        if self.activation not in ACTIVATIONS:
            raise ValueError(
                f"activation must be in {list(ACTIVATIONS)}, not {self.activation!r}."
            )
        return ACTIVATIONS[self.activation]

    def _units(self) -> int:
        sizes = np.ravel(self.hidden_layer_sizes).tolist()
        if len(sizes) != 1:
            raise ValueError(
                "There is one hidden layer, so hidden_layer_sizes is one number."
            )
        return as_count(sizes[0], "hidden_layer_sizes")

    def _rate(self, sample: Matrix) -> float:
        if self.learning_rate_init is not None:
            return as_positive(self.learning_rate_init, "learning_rate_init")
        # Columns that move together push the same way, so their steps add up.
        largest_variance = np.linalg.norm(sample, ord=2) ** 2 / len(sample)
        return 0.3 / max(1.0, float(largest_variance) / 4)

    def _train(self, X: ArrayLike, y: ArrayLike, stops: list[int]) -> Iterator[Self]:
        """Train in place, pausing after each number of steps in `stops`."""
        features, self.classes_, codes = classification_data(self, X, y)
        self._scale = measure_scale(features)
        table = np.ascontiguousarray(self._scale.standardize(features))
        activation, size = self._activation(), as_count(self.batch_size, "batch_size")
        rng = check_random_state(self.random_state)
        weights = random_weights(table.shape[1], self._units(), len(self.classes_), rng)
        rate = self._rate(table[:: 1 + len(table) // 1000])
        losses: list[float] = []

        def gradient(numbers: Vector) -> Vector:
            n = len(table)
            rows = rng.randint(n, size=size) if n > size else slice(None)
            current = unflatten(numbers, like=weights)
            with np.errstate(divide="ignore"):
                loss, slopes = backpropagate(
                    table[rows], codes[rows], current, activation
                )
            losses.append(loss)
            return flatten(slopes)

        for done, stop in pairwise([0, *stops]):
            path = descend(
                gradient, flatten(weights), rate, stop - done, keep_every=stop + 1
            )
            if len(losses) < stop:
                raise ValueError(DIVERGED)
            self.weights_ = weights = unflatten(path[-1], like=weights)
            self.coefs_ = [weights.W1, weights.W2]
            self.intercepts_ = [weights.b1, weights.b2]
            self.loss_curve_, self.n_iter_ = losses.copy(), stop
            yield self
