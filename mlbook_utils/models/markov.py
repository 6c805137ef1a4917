"""Markov chains, and hidden states seen only through a noisy sensor."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from mlbook_utils.inputs import (
    as_chain,
    as_column_numbers,
    as_count,
    as_labels,
    as_shares,
    as_transitions,
    in_state_order,
    require_same_length,
)
from mlbook_utils.inputs.arrays import Indices, Matrix, Vector
from mlbook_utils.maths.softmax import to_probabilities

if TYPE_CHECKING:
    import pandas as pd

MAX_STATES = 2000


def forward(log_start: Vector, log_transitions: Matrix, log_evidence: Matrix) -> Matrix:
    """For each day and state, the log chance of that state and the readings so far.

    `log_evidence[day, state]` is the log chance of that day's reading in that state.
    """
    scores = [log_start + log_evidence[0]]
    for evidence in log_evidence[1:]:
        routes = scores[-1][:, None] + log_transitions  # from a row, to a column
        scores.append(np.logaddexp.reduce(routes, axis=0) + evidence)  # all, added up
    return np.array(scores)


def viterbi(
    log_start: Vector, log_transitions: Matrix, log_evidence: Matrix
) -> Indices:
    """The likeliest path of states: `forward`, keeping only the best route to each."""
    scores = log_start + log_evidence[0]
    came_from = []
    for evidence in log_evidence[1:]:
        routes = scores[:, None] + log_transitions
        came_from.append(routes.argmax(axis=0))
        scores = routes.max(axis=0) + evidence

    path = [scores.argmax()]
    for best_before in reversed(came_from):
        path.append(best_before[path[-1]])
    return np.array(path[::-1])


def transition_matrix(sequence: ArrayLike) -> "pd.DataFrame":
    """The chance of each next state (a column), given the current one (a row).

    The states are in sorted order, and there may be up to 2,000 of them.

    >>> transition_matrix(["dry", "dry", "wet", "dry"])
    ... # doctest: +NORMALIZE_WHITESPACE
    next  dry  wet
    now
    dry   0.5  0.5
    wet   1.0  0.0
    """
    import pandas as pd

    states, names = pd.factorize(as_labels(sequence, "sequence"), sort=True)
    as_count(len(names), "The number of different states", maximum=MAX_STATES)
    counts = np.zeros((len(names), len(names)))
    np.add.at(counts, (states[:-1], states[1:]), 1)  # today's row, tomorrow's column
    totals = counts.sum(axis=1, keepdims=True)
    if not totals.all():
        raise ValueError(
            f"{names.tolist()[states[-1]]!r} appears only at the end of sequence, so "
            "nothing shows what follows it. Drop it, or use a longer sequence."
        )
    return pd.DataFrame(
        counts / totals, pd.Index(names, name="now"), pd.Index(names, name="next")
    )


def mix_after(start: ArrayLike, transitions: ArrayLike, steps: int) -> Vector:
    """The chance of each state after some steps, from today's chances, `start`.

    The result is in the order of the rows of `transitions`. Where pandas labels name
    the states in both arguments, they are matched by name.

    >>> mix_after([1, 0], [[0.9, 0.1], [0.5, 0.5]], steps=2).round(2)
    array([0.86, 0.14])
    """
    today, moves = as_chain(start, transitions)
    steps = as_count(steps, "steps", minimum=0, maximum=1_000_000)
    return today @ np.linalg.matrix_power(moves, steps)


def long_run_mix(transitions: ArrayLike) -> Vector:
    """The stationary distribution: each state's share of the time in the long run.

    >>> long_run_mix([[0.9, 0.1], [0.5, 0.5]]).round(3)
    array([0.833, 0.167])
    """
    moves = as_transitions(transitions)
    if not _all_lead_to_one_state(moves):
        raise ValueError(
            "This chain can get stuck in more than one group of states, so its long "
            "run depends on where it starts. Use mix_after with a start."
        )
    # One more step changes nothing: mix @ moves = mix. The last of those equations
    # follows from the others, so swap in "the shares add up to 1".
    equations, answers = moves.T - np.eye(len(moves)), np.zeros(len(moves))
    equations[-1], answers[-1] = 1, 1
    return np.linalg.solve(equations, answers).clip(min=0)


def _all_lead_to_one_state(moves: Matrix) -> bool:
    routes = np.sign(moves + np.eye(len(moves)))  # 1 where a row can reach a column
    for _ in range(len(moves).bit_length()):
        routes = np.sign(routes @ routes)  # in twice as many steps
    return bool(routes.all(axis=0).any())


class HiddenMarkovModel:
    """A chain whose states are hidden, and a sensor that gives one reading a day.

    `start` is the chance of each state on the first day. `emissions` has a row for
    each state and a column for each reading. States and readings are numbered from 0.

    >>> sticky, noisy = [[0.9, 0.1], [0.1, 0.9]], [[0.8, 0.2], [0.2, 0.8]]
    >>> model = HiddenMarkovModel([0.5, 0.5], transitions=sticky, emissions=noisy)
    >>> model.decode([0, 0, 1, 0, 0]).tolist()
    [0, 0, 0, 0, 0]
    >>> model.beliefs([0, 0]).round(2).tolist()
    [[0.8, 0.2], [0.92, 0.08]]
    """

    def __init__(
        self, start: ArrayLike, transitions: ArrayLike, emissions: ArrayLike
    ) -> None:
        self.start, self.transitions = as_chain(start, transitions)
        self.emissions = as_shares(in_state_order(emissions, transitions), "emissions")
        require_same_length(self.start, self.emissions, ("start", "emissions"))

    def log_likelihood(self, readings: ArrayLike) -> float:
        """The natural log of the readings' chance; minus infinity if impossible."""
        return float(np.logaddexp.reduce(forward(*self.logs(readings))[-1]))

    def beliefs(self, readings: ArrayLike) -> Matrix:
        """For each day, the chance of each state given the readings up to that day."""
        return to_probabilities(forward(*self._possible_logs(readings)))

    def decode(self, readings: ArrayLike) -> Indices:
        """The likeliest path of states, given all the readings."""
        return viterbi(*self._possible_logs(readings))

    def logs(self, readings: ArrayLike) -> tuple[Vector, Matrix, Matrix]:
        """The three arguments that `forward` and `viterbi` take."""
        columns = as_column_numbers(readings, "readings", self.emissions, "emissions")
        evidence = self.emissions.T[columns]
        with np.errstate(divide="ignore"):  # The log of "never" is minus infinity.
            return np.log(self.start), np.log(self.transitions), np.log(evidence)

    def _possible_logs(self, readings: ArrayLike) -> tuple[Vector, Matrix, Matrix]:
        if self.log_likelihood(readings) == -np.inf:
            raise ValueError(
                "This model can't produce these readings: every path meets a "
                "probability of 0. Replace the zeros with small numbers."
            )
        return self.logs(readings)
