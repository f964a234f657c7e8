import numpy as np
import pytest
from scipy.integrate import quad, solve_ivp

from exactrecall import winner


def test_network_default_gain_grows_with_units():
    assert [winner.Network(units).gain for units in (2, 10, 11, 100)] == [20, 20, 22, 200]


@pytest.mark.parametrize("units", [1, 2, 3, 10, 100, 400])
@pytest.mark.parametrize("size", [1e-6, 1, 100])
def test_relax_selects_largest_initial_potential(units, size):
    starts = size * np.random.default_rng(units).normal(size=(8, units))
    result = winner.Network(units).relax(starts)
    assert result.winners == starts.argmax(axis=1).tolist()
    assert not result.tied.any()


def test_relax_reports_tie_and_resolves_near_tie():
    result = winner.Network(4).relax([[0.2, 0.2, 0, 0], [0.2, 0.2 + 1e-12, 0, 0], [0, 0, 0, 0]])
    assert result.winners == [None, 1, None]
    assert result.tied.tolist() == [True, False, True]
    assert result.converged.all()


@pytest.mark.slow
def test_relax_converges_at_tie_that_needs_more_than_20000_steps():
    result = winner.Network(450).relax([0.5] * 50 + [0] * 400)
    assert (result.converged[0], result.tied[0], result.steps[0] > 20_000) == (True, True, True)


def test_relax_returns_none_without_single_winner():
    start = np.arange(10) / 1000
    assert winner.Network(10, gain=3).relax(start).winners == [None]
    assert winner.Network(10, alpha=-6).relax(start).winners == [None]
    assert winner.Network(10).relax([-1] * 9 + [2], max_steps=1).winners == [None]


def test_relax_accepts_inputs_for_each_run():
    assert winner.Network(3).relax(np.zeros((3, 3)), np.eye(3)[::-1] / 4).winners == [2, 1, 0]


def test_relax_converges_with_one_steep_unit():
    # A unit has no self-coupling, so a slope above 1 does not make it unstable.
    result = winner.Network(3, alpha=0, gain=5).relax([0.1, 1, -1], inputs=[0, 3, -3])
    assert result.converged.all()
    assert result.states.tolist() == [[0, 1, -1]]


def test_relax_does_not_converge_at_saddle_with_one_steep_unit():
    # Slopes of 2 and about 0.84 multiply to more than 1.
    saddle = np.array([0, 0.5])
    inputs = saddle + np.tanh(2 * saddle)[::-1]
    assert not winner.Network(2, 0, gain=2).relax(saddle, inputs, max_steps=0).converged[0]


def test_trajectory_matches_solve_ivp_and_decreases_lyapunov():
    network, matrix = winner.Network(4, alpha=-1.5, gain=5), np.eye(4) - 1
    start, inputs = np.array([0.3, -0.2, 0.1, 0]), np.array([0, 0.4, -0.1, 0.2])
    run = network.trajectory(start, inputs)
    expected = solve_ivp(
        lambda _, state: matrix @ np.tanh(5 * state) - state - 1.5 + inputs,
        (0, run.times[-1]),
        start,
        t_eval=run.times,
        rtol=1e-9,
        atol=1e-11,
    )
    assert np.allclose(run.potentials, expected.y.T, atol=5e-3)
    values, first = network.lyapunov(run.potentials, inputs), run.activities[0]
    integrals = sum(quad(np.arctanh, 0, bound)[0] for bound in first)
    assert values[0] == pytest.approx(
        -first @ matrix @ first / 2 - (inputs - 1.5) @ first + integrals / 5
    )
    assert np.diff(values).max() < 1e-12


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: winner.Network(10**6), "units must be at most 2,?048"),
        (lambda: winner.Network(3, alpha=float("inf")), "alpha must be a finite number"),
        (lambda: winner.Network(3, alpha=1e13), "alpha must be from"),
        (lambda: winner.Network(3).relax([0, 0]), r"rows of length 3, not of shape \(2,\)"),
        (lambda: winner.Network(2).relax(np.eye(3, 2), np.eye(2)), "1 row or 3, not 2"),
        (lambda: winner.Network(2000).relax(np.zeros((1000, 2000))), "starts x units x units"),
    ],
)
def test_network_rejects_invalid_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()
