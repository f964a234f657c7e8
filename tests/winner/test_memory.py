from fractions import Fraction

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from exactrecall import hopfield, winner

DIGITS = hopfield.digits()


@pytest.mark.parametrize("method", ["recall", "simulate"])
@pytest.mark.parametrize(("count", "units"), [(1, 5), (2, 8), (3, 8), (10, 100), (100, 30)])
def test_memory_returns_nearest_pattern_or_tie(method, count, units):
    patterns, probes = np.split(
        hopfield.generate_random_patterns(count + 300 // count, units), [count]
    )
    result = getattr(winner.Memory(patterns), method)(probes)
    assert result.converged.all()
    for index, probe in enumerate(probes):
        distances = (patterns != probe).sum(axis=1)
        best, *others = np.flatnonzero(distances == distances.min())
        assert result.tied[index] == bool(others)
        assert result.winners[index] == (None if others else best)
        assert np.array_equal(result.outputs[index], patterns[best] * (not others))


def test_memory_default_scale_is_half_over_units():
    assert winner.Memory([1, 1, -1]).scale == Fraction(1, 6)


def test_simulate_has_no_winner_at_scale_one():
    result = winner.Memory(DIGITS, scale=1).simulate(DIGITS[3])
    assert (result.winners, result.tied.tolist()) == ([None], [False])
    assert not result.outputs.any()


def test_switch_matches_solve_ivp():
    memory = winner.Memory(DIGITS[:3])
    run, probe = memory.switch(DIGITS[1]), DIGITS[1]
    input_layer, readout_layer, bias = (
        part.astype(float) for part in (memory.input_weights(), *memory.readout())
    )

    def compute_velocity(_, state, gain):
        activities = np.tanh(gain * state[:3])
        fields = (np.eye(3) - 1) @ activities - 1 + input_layer @ probe
        return np.concatenate([fields, readout_layer @ activities + bias]) - state

    state = np.zeros(103)
    for phase in (run.low, run.high):
        span = (0, phase.times[-1])
        solution = solve_ivp(
            compute_velocity,
            span,
            state,
            t_eval=phase.times,
            args=[phase.gain],
            rtol=1e-8,
            atol=1e-10,
        ).y.T
        assert np.allclose(phase.potentials, solution[:, :3], atol=5e-3)
        state = solution[-1]
    assert np.allclose(run.outputs, np.tanh(20 * solution[:, 3:]), atol=0.05)
    assert np.allclose(run.outputs[-1], probe)


@pytest.mark.parametrize("count", [1, 2, 3, 10])
def test_readouts_reproduce_patterns_exactly(count):
    memory, states = winner.Memory(DIGITS[:count]), 2 * np.eye(count, dtype=int) - 1
    weights, bias = memory.readout()
    assert np.array_equal(states @ weights.T + bias, DIGITS[:count])
    assert np.array_equal(memory.input_weights() * 200, DIGITS[:count])
    if count == 2:
        with pytest.raises(ValueError, match="need a bias"):
            memory.readout_without_bias()
        memory = winner.Memory([DIGITS[0], -DIGITS[0]])
    assert np.array_equal(states @ memory.readout_without_bias().T, memory.patterns)


@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize("scale", [Fraction(1, 14), Fraction(1, 4), Fraction(1, 2), 2])
def test_recall_matches_high_gain_simulation_at_any_scale(count, scale):
    patterns, probes = np.split(hopfield.generate_random_patterns(count + 30, 7, count), [count])
    memory = winner.Memory(patterns, scale)
    exact, simulated = memory.recall(probes), memory.simulate(probes, gain=200)
    assert exact.winners == simulated.winners
    assert np.array_equal(exact.outputs, simulated.outputs)


def test_recall_has_no_winner_at_zero_field():
    assert winner.Memory([[1, 1, 1], [1, 1, -1]], 1).recall([1, 1, 1]).winners == [None]
    assert winner.Memory([1, 1], Fraction(1, 2)).recall([[-1, -1], [1, -1]]).winners == [None, 0]


@pytest.mark.parametrize("units", [63, 64, 65, 255, 256, 65_535, 65_536])
def test_recall_is_correct_at_word_and_counter_boundaries(units):
    patterns = np.ones((2, units), int)
    patterns[1, -1] = -1
    assert winner.Memory(patterns).recall([*patterns, *-patterns]).winners == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: winner.Memory(DIGITS, scale=0), "scale must be from"),
        (lambda: winner.Memory(DIGITS).recall([1, 1]), "rows of length 100"),
        (lambda: winner.Memory(DIGITS).switch(DIGITS), "one initial state, not 10"),
    ],
)
def test_memory_rejects_invalid_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_memory_validates_entries_across_blocks(monkeypatch):
    monkeypatch.setattr("exactrecall.winner._memory._ENTRIES_PER_BLOCK", 3)
    rows = [[1, 0, 0], [1, 1, 1], [-1, 1, 1]]
    with pytest.raises(ValueError, match=r"some entries are -1, not 0 \(at index \[0, 1\]\)"):
        winner.Memory(rows)
    memory = winner.Memory([[1, 1, 1], [-1, -1, -1]])
    assert memory.recall(rows).winners == [0, 0, 0]  # the -1 of the last row makes 0 unknown
    assert memory.recall(rows[:2]).winners == [1, 0]
    with pytest.raises(ValueError, match=r"not 2 \(at index \[3, 2\]\)"):
        memory.recall([*rows, [1, 1, 2]])
