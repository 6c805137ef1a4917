from itertools import product

import numpy as np
import pandas as pd
import pytest

from mlbook_utils.models.markov import (
    HiddenMarkovModel,
    long_run_mix,
    mix_after,
    transition_matrix,
)

STAY = np.eye(2)


def test_transitions_match_a_crosstab():
    days = np.random.default_rng(0).choice(["sun", "fog", "rain"], 200)
    expected = pd.crosstab(days[:-1], days[1:], normalize="index")
    ours = transition_matrix(pd.Series(days, index=range(200, 0, -1)))
    assert ours.to_numpy() == pytest.approx(expected.to_numpy())
    assert list(ours.index) == list(ours.columns) == ["fog", "rain", "sun"]


@pytest.mark.parametrize("seed", range(5))
def test_the_long_run_is_where_many_steps_lead(seed):
    moves = np.random.default_rng(seed).dirichlet(np.ones(4), 4)
    mix = np.array([1.0, 0, 0, 0])
    for step in range(300):
        if step < 3:
            assert mix_after([1, 0, 0, 0], moves, step) == pytest.approx(mix)
        mix = mix @ moves
    assert long_run_mix(moves) == pytest.approx(mix)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([[0, 1], [1, 0]], [0.5, 0.5]),
        ([[0.5, 0.5], [0, 1]], [0, 1]),
        (np.eye(9)[[1, 2, 3, 4, 5, 6, 7, 8, 8]], np.eye(9)[8]),
        ([[1]], [1]),
        ([[1 - 1e-9, 1e-9], [3e-9, 1 - 3e-9]], [0.75, 0.25]),
    ],
)
def test_long_run_of_cycles_traps_and_rare_moves(moves, expected):
    assert long_run_mix(moves) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(6))
def test_forward_and_viterbi_match_trying_every_path(seed):
    rng = np.random.default_rng(seed)
    start, moves = rng.dirichlet(np.ones(3)), rng.dirichlet(np.ones(3), 3)
    moves[0] = 0, 0.3, 0.7
    emissions, readings = rng.dirichlet(np.ones(4), 3), rng.integers(4, size=seed + 1)
    paths = np.array(list(product(range(3), repeat=len(readings))))
    chances = (
        start[paths[:, 0]]
        * moves[paths[:, :-1], paths[:, 1:]].prod(axis=1)
        * emissions[paths, readings].prod(axis=1)
    )
    model = HiddenMarkovModel(start, moves, emissions)
    assert model.log_likelihood(readings) == pytest.approx(np.log(chances.sum()))
    assert model.decode(readings).tolist() == paths[chances.argmax()].tolist()
    last_day = np.bincount(paths[:, -1], chances) / chances.sum()
    assert model.beliefs(readings)[-1] == pytest.approx(last_day)


def test_long_sequences_do_not_underflow():
    readings = np.random.default_rng(0).integers(2, size=3000)
    model = HiddenMarkovModel(
        [0.5, 0.5], np.full((2, 2), 0.5), [[0.9, 0.1], [0.1, 0.9]]
    )
    assert model.log_likelihood(readings) == pytest.approx(3000 * np.log(0.5))
    assert np.array_equal(model.decode(readings == 1), readings)
    assert model.beliefs(readings)[:, 1] == pytest.approx(0.1 + 0.8 * readings)


def test_impossible_readings_have_no_chance_and_no_path():
    model = HiddenMarkovModel([1, 0], STAY, STAY)
    assert model.log_likelihood([0, 1]) == -np.inf
    for method in model.decode, model.beliefs:
        with pytest.raises(ValueError, match="can't produce"):
            method([0, 1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: transition_matrix(["a", "a", "b"]), "'b' appears only at the end"),
        (lambda: transition_matrix(["a", None]), "missing"),
        (lambda: transition_matrix(range(5000)), "2,000"),
        (lambda: long_run_mix(STAY), "where it starts"),
        (lambda: long_run_mix([[1, 0, 0], [0.5, 0, 0.5], [0, 0, 1]]), "it starts"),
        (lambda: long_run_mix([[0.5, 0.5]]), "shape"),
        (lambda: long_run_mix([[0.9, 0.5], [0.1, 0.5]]), "add up to 1"),
        (lambda: mix_after([1], STAY, 1), "same length"),
        (lambda: mix_after([1, 0], STAY, -1), "steps"),
        (lambda: HiddenMarkovModel([1, 0], STAY, [[1]]), "emissions"),
        (lambda: HiddenMarkovModel([1, 0], STAY, STAY).decode([-1]), "0 to 1"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_labeled_states_are_matched_by_name():
    moves = pd.DataFrame({"wet": [0.1, 0.5], "dry": [0.9, 0.5]}, index=["dry", "wet"])
    today = pd.Series({"wet": 1, "dry": 0})
    assert mix_after(today, moves, steps=2) == pytest.approx([0.7, 0.3])
    assert long_run_mix(moves) == pytest.approx([5 / 6, 1 / 6])
    sensor = pd.DataFrame([[0.2, 0.8], [1, 0]], index=["wet", "dry"])
    model = HiddenMarkovModel(today, moves, sensor)
    assert model.log_likelihood([1]) == pytest.approx(np.log(0.8))


def test_row_numbers_are_not_names_of_states():
    today = pd.Series([1, 0], index=[1, 0])
    assert mix_after(today, pd.DataFrame(STAY), steps=1).tolist() == [1, 0]
