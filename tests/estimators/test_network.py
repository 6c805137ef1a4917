import numpy as np
import pytest
from sklearn.datasets import load_digits, make_circles
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from mlbook_utils.estimators.network import NeuralNetwork
from mlbook_utils.models.network import ACTIVATIONS

RINGS = make_circles(200, noise=0.05, factor=0.5, random_state=0)


@pytest.mark.parametrize("layers", [(5,), (5, 4, 6)])
@pytest.mark.parametrize("name", ACTIVATIONS)
def test_takes_the_same_steps_as_scikit_learn(name, layers):
    X = StandardScaler().fit_transform(np.random.default_rng(0).normal(size=(60, 3)))
    y = X.argmax(axis=1)
    ours = NeuralNetwork(layers, name, learning_rate_init=0.1, random_state=0)
    after = ours.snapshots(X, y, [0, 20])
    theirs = MLPClassifier(
        layers,
        activation=name,
        solver="sgd",
        alpha=0,
        momentum=0,
        learning_rate_init=0.1,
    ).partial_fit(X, y, classes=[0, 1, 2])
    theirs.coefs_, theirs.intercepts_ = after[0].coefs_, after[0].intercepts_
    for _ in range(20):
        theirs.partial_fit(X, y)
    new = np.random.default_rng(1).normal(size=(2500, 3))
    assert after[20].predict_proba(new) == pytest.approx(theirs.predict_proba(new))
    assert after[20].loss_curve_ == pytest.approx(theirs.loss_curve_[1:])


@pytest.mark.parametrize("batch_size", [50, 2000])
def test_a_snapshot_is_the_fit_that_stops_there(batch_size):
    model = NeuralNetwork((4,), max_iter=30, batch_size=batch_size, random_state=0)
    after = model.snapshots(*RINGS, steps=[50, 7, 30])
    assert not hasattr(model, "weights_")
    assert after[30].loss_curve_ == model.fit(*RINGS).loss_curve_
    assert np.array_equal(after[30].hidden(RINGS[0]), model.hidden(RINGS[0]))


def test_editing_the_weights_changes_the_predictions():
    model = NeuralNetwork(3, max_iter=20, random_state=0).fit(*RINGS)
    model.coefs_[1], model.intercepts_[1] = np.zeros((3, 2)), np.log([1, 3])
    assert model.predict_proba(RINGS[0])[:, 1] == pytest.approx(0.75)
    model.weights_.b2[:] = np.log([4, 1])
    assert model.predict_proba(RINGS[0])[:, 1] == pytest.approx(0.2)


def test_only_an_activation_can_separate_rings():
    assert NeuralNetwork(random_state=0).fit(*RINGS).score(*RINGS) == 1
    straight = NeuralNetwork(activation="identity", random_state=0).fit(*RINGS)
    assert straight.score(*RINGS) < 0.7


def test_defaults_read_digits():
    X, y = load_digits(return_X_y=True)
    model = NeuralNetwork(random_state=0).fit(X[::2], y[::2])
    assert model.score(X[1::2], y[1::2]) > 0.94


def test_the_default_rate_is_steady_on_many_copies_of_a_column():
    x, noise = np.random.default_rng(0).normal(size=(2, 100))
    model = NeuralNetwork(max_iter=100, random_state=0)
    losses = model.fit(np.tile(x[:, None], 300), x + noise > 0).loss_curve_
    assert losses == sorted(losses, reverse=True)


@pytest.mark.parametrize(
    "setting",
    [
        {"hidden_layer_sizes": (4, 0)},
        {"hidden_layer_sizes": ()},
        {"hidden_layer_sizes": 0},
        {"activation": "cube"},
        {"learning_rate_init": 1000},
    ],
)
def test_a_bad_setting_is_refused(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        NeuralNetwork(random_state=0, **setting).fit(*RINGS)
