"""A neural network: layers of weighted sums and activations, and backpropagation."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator, RandomState

from mlbook_utils.inputs.arrays import Array, Indices, Matrix, Vector
from mlbook_utils.maths.softmax import average_surprise, to_probabilities


class Weights(tuple[Array, ...]):
    """Everything that a network learns: W1, b1, W2, b2, and so on, a pair a layer.

    A W has a row for each of its layer's inputs, and a column for each unit or class.
    """

    W1, b1, W2, b2 = (property(itemgetter(place)) for place in range(4))

    def __new__(
        cls, W1: Matrix, b1: Vector, W2: Matrix, b2: Vector, *more: Array
    ) -> Self:
        return super().__new__(cls, (W1, b1, W2, b2, *more))

    def __getnewargs__(self) -> tuple[Array, ...]:  # for copying and saving
        return tuple(self)

    def layers(self) -> list[tuple[Matrix, Vector]]:
        """Each layer's W and b."""
        return list(zip(self[::2], self[1::2], strict=True))


class Activation(NamedTuple):
    """What a hidden unit does to its weighted sum."""

    function: Callable[[Matrix], Matrix]
    slope: Callable[[Matrix], Matrix]  # the function's slope, given its output


ACTIVATIONS = {
    "relu": Activation(lambda z: np.maximum(z, 0), lambda h: (h > 0).astype(float)),
    "tanh": Activation(np.tanh, lambda h: 1 - h**2),
    "identity": Activation(lambda z: z, np.ones_like),
}


def random_weights(sizes: Sequence[int], rng: Generator | RandomState) -> Weights:
    """A start, given the numbers of features, of each layer's units, and of classes."""
    parts = []
    for inputs, units in pairwise(sizes[:-1]):  # Units that began alike would stay so.
        parts.append(rng.normal(0, 1 / np.sqrt(inputs), (inputs, units)))
        parts.append(rng.normal(0, 0.5, units))
    # With zeros in the last layer, every class starts out equally likely.
    return Weights(*parts, np.zeros(sizes[-2:]), np.zeros(sizes[-1]))


def forward(X: Matrix, weights: Weights, activation: Activation) -> list[Matrix]:
    """Each hidden layer's outputs, and after them each class's probability.

    >>> from mlbook_utils.models.network import ACTIVATIONS, Weights
    >>> weights = Weights(np.ones((2, 3)), np.zeros(3), np.ones((3, 2)), np.zeros(2))
    >>> forward(np.array([[1.0, 2.0]]), weights, ACTIVATIONS["relu"])
    [array([[3., 3., 3.]]), array([[0.5, 0.5]])]
    """
    *hidden_layers, (last_W, last_b) = weights.layers()
    inputs, hidden = X, []
    for W, b in hidden_layers:
        inputs = activation.function(inputs @ W + b)
        hidden.append(inputs)
    logits = inputs @ last_W + last_b
    return [*hidden, to_probabilities(logits)]


def backpropagate(
    X: Matrix, y: Indices, weights: Weights, activation: Activation
) -> tuple[float, Weights]:
    """The cross-entropy, and its gradient, found layer by layer from the last."""
    *hidden, probabilities = forward(X, weights, activation)
    targets = y[:, None] == np.arange(probabilities.shape[1])  # 1 for the true class
    errors = (probabilities - targets) / len(X)  # rule 1
    gradient: list[Array] = []
    for W, _ in reversed(weights.layers()[1:]):
        inputs = hidden.pop()
        gradient = [inputs.T @ errors, errors.sum(axis=0), *gradient]  # rule 3
        errors = (errors @ W.T) * activation.slope(inputs)  # rule 2
    gradient = [X.T @ errors, errors.sum(axis=0), *gradient]  # rule 3
    return average_surprise(probabilities, y), Weights(*gradient)


def descend_network(
    X: Matrix,
    y: Indices,
    weights: Weights,
    activation: Activation,
    learning_rate: float,
    momentum: float = 0,
) -> Iterator[tuple[float, Weights]]:
    """Step after step, yield the loss before the step and the weights after it."""
    moves = [np.zeros_like(part) for part in weights]
    while True:
        loss, gradient = backpropagate(X, y, weights, activation)
        pairs = zip(moves, gradient, strict=True)
        moves = [momentum * move - learning_rate * slope for move, slope in pairs]
        weights = Weights(*map(np.add, weights, moves))
        yield loss, weights
