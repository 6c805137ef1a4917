import pickle
from itertools import islice

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.datasets import make_circles
from sklearn.metrics import log_loss

from mlbook_utils.models.network import (
    ACTIVATIONS,
    Weights,
    backpropagate,
    descend_network,
    forward,
    random_weights,
)


@pytest.mark.parametrize("sizes", [[2, 4, 3], [2, 1, 3], [2, 4, 5, 2, 3]])
@pytest.mark.parametrize("name", ACTIVATIONS)
def test_backpropagation_matches_numerical_gradients(name, sizes):
    rng, activation = np.random.default_rng(0), ACTIVATIONS[name]
    X, y = rng.normal(size=(9, 2)), np.arange(9) % 3
    parts = [rng.normal(size=part.shape) for part in random_weights(sizes, rng)]

    def loss(numbers, place):
        nudged = parts.copy()
        nudged[place] = numbers.reshape(parts[place].shape)
        return log_loss(y, forward(X, Weights(*nudged), activation)[-1])

    value, gradient = backpropagate(X, y, Weights(*parts), activation)
    assert value == pytest.approx(loss(parts[0], 0))
    for place, part in enumerate(parts):
        numerical = approx_fprime(part.ravel(), loss, 1e-8, place)
        assert gradient[place].ravel() == pytest.approx(numerical, abs=1e-5)


def test_training_can_pause_and_go_on():
    X, y = make_circles(100, noise=0.05, factor=0.4, random_state=0)
    start = random_weights([2, 8, 8, 2], np.random.default_rng(0))
    tanh = ACTIVATIONS["tanh"]

    def train(weights, steps):
        run = list(islice(descend_network(2 * X, y, weights, tanh, 0.5), steps))
        return run[-1][1], [loss for loss, _ in run]

    halfway, early = train(start, 100)
    end, late = train(halfway, 200)
    assert early + late == train(start, 300)[1]
    assert early[0] == pytest.approx(np.log(2))
    assert np.array_equal(forward(2 * X, end, tanh)[-1].argmax(axis=1), y)


def test_weights_keep_their_names_when_saved():
    weights = pickle.loads(pickle.dumps(Weights(b2=4, W2=3, b1=2, W1=1)))
    assert weights == (weights.W1, weights.b1, weights.W2, weights.b2) == (1, 2, 3, 4)


def test_momentum_keeps_a_share_of_the_last_move():
    X, y = make_circles(20, random_state=0)
    start, tanh = (
        random_weights([2, 3, 2], np.random.default_rng(0)),
        ACTIVATIONS["tanh"],
    )
    run = descend_network(X, y, start, tanh, 0.5, momentum=0.9)
    (_, first), (_, second) = next(run), next(run)
    _, plain = next(descend_network(X, y, first, tanh, 0.5))
    assert pytest.approx(plain.W2 + 0.9 * (first.W2 - start.W2)) == second.W2
    assert pytest.approx(plain.W2) != second.W2
