"""The network at finite gain: V' = -V + W S with S = tanh(gain V), in floating point.

Problem 4.1 does not print its equation; this is that of problem 4.2, without input.
"""

import numpy as np
from numpy.typing import ArrayLike

from exactrecall._dynamics.blas_threads import limit_blas_threads
from exactrecall._dynamics.inputs import check_batch_size, convert_to_float_rows
from exactrecall._dynamics.integrator import (
    DEFAULT_MAX_STEPS,
    BatchIntegrator,
    compute_chunk_size,
    integrate_inverse_activation,
    validate_gain,
)
from exactrecall._dynamics.results import Relaxation, Trajectory
from exactrecall._dynamics.types import BoolArray, FloatArray
from exactrecall.hopfield._network import Network

DEFAULT_GAIN = 10.0
MAX_RELAX_PRODUCTS = 10**10
"""Starts x patterns x units, in one call; a run takes some hundreds of steps."""
_CHUNK_ENTRIES = 1 << 15


def relax(
    network: Network,
    potentials: ArrayLike,
    gain: float = DEFAULT_GAIN,
    step: float | None = None,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Relaxation:
    """Integrate V' = -V + W tanh(gain V) from each initial state to a stable equilibrium.

    By default each run uses adaptive steps with error control. `step` selects the sheet's Euler
    method; see `safe_step`.

    Parameters
    ----------
    network : Network
        The network that supplies the weights W.
    potentials : array_like
        The initial potentials V: one vector of N entries, or rows of them.
    gain : float, default 10
        The gain of the activation function, from 1e-6 to 1e6.
    step : float, optional
        The step size eta of Euler's method, from 1e-9 to 1. By default the step size is adaptive.
    max_steps : int, default 20000
        The maximum number of steps in a run.

    Returns
    -------
    Relaxation
        The final state of each run, and whether it converged.

    Raises
    ------
    ValueError
        If an argument has the wrong shape or is out of range, or a size limit is exceeded.

    Examples
    --------
    >>> result = relax(Network.hebbian([[1, 1, -1, -1]]), [0.1, 0.2, -0.1, 0.05])
    >>> result.states.tolist(), result.converged.tolist()
    ([[1, 1, -1, -1]], [True])
    """
    integrator = _create_integrator(network, gain, step, max_steps)
    batch = _validate_potentials(network, potentials)
    row_count = min(len(batch), compute_chunk_size(network.units))
    with limit_blas_threads(row_count * network.count * network.units):
        return integrator.relax(batch, mixed_precision=True)


def trajectory(
    network: Network,
    potentials: ArrayLike,
    gain: float = DEFAULT_GAIN,
    step: float | None = None,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Trajectory:
    """Integrate from one initial state as `relax` does, and record every step.

    Parameters
    ----------
    network : Network
        The network that supplies the weights W.
    potentials : array_like
        The N initial potentials V.
    gain : float, default 10
        The gain of the activation function, from 1e-6 to 1e6.
    step : float, optional
        The step size eta of Euler's method, from 1e-9 to 1. By default the step size is adaptive.
    max_steps : int, default 20000
        The maximum number of steps in a run.

    Returns
    -------
    Trajectory
        The time and potentials after each step.

    Raises
    ------
    ValueError
        If an argument has the wrong shape or is out of range, or a size limit is exceeded.

    Examples
    --------
    >>> trajectory(Network.hebbian([[1, 1]]), [1, -1], step=1, max_steps=50)
    Trajectory(50 steps to t = 50, not converged)
    """
    return _create_integrator(network, gain, step, max_steps).record_trajectory(
        _validate_potentials(network, potentials)
    )


def safe_step(network: Network, gain: float = DEFAULT_GAIN) -> float:
    """Compute an Euler step size that never increases the Lyapunov function (problem 4.1.1).

    No eigenvalue of W is below -M/N, so any eta <= 1 with eta (1 + gain M/N) < 2 descends. Descent
    does not imply accuracy: Euler's method can reach a different attractor than the differential
    equation does.

    Parameters
    ----------
    network : Network
        The network that supplies the weights W.
    gain : float, default 10
        The gain of the activation function, from 1e-6 to 1e6.

    Returns
    -------
    float
        eta = 1 / (1 + gain M/N).

    Raises
    ------
    ValueError
        If `gain` is out of range.

    Examples
    --------
    >>> safe_step(Network.hebbian([[1, 1]]), gain=6)
    0.25
    """
    return 1 / (1 + validate_gain(gain) * network.count / network.units)


def lyapunov(network: Network, potentials: ArrayLike, gain: float = DEFAULT_GAIN) -> FloatArray:
    """Evaluate the Lyapunov function at finite gain (problem 4.1.1).

    L = -S^T W S / 2 + (1/gain) sum over i of the integral of atanh from 0 to S_i. It is computed
    from V, so it is finite even where S rounds to +-1.

    Parameters
    ----------
    network : Network
        The network that supplies the weights W.
    potentials : array_like
        The potentials V: one vector of N entries, or rows of them.
    gain : float, default 10
        The gain of the activation function, from 1e-6 to 1e6.

    Returns
    -------
    numpy.ndarray
        L for each row.

    Raises
    ------
    ValueError
        If an argument has the wrong shape or is out of range, or a size limit is exceeded.

    Examples
    --------
    >>> lyapunov(Network.hebbian([[1, 1]]), [[0, 0], [1000, 1000]]).round(6).tolist()
    [0.0, -0.361371]
    """
    gain = validate_gain(gain)
    batch, patterns = _validate_potentials(network, potentials), network.patterns.T.astype(float)

    def evaluate_chunk(scaled: FloatArray) -> FloatArray:
        activities = np.tanh(scaled)
        overlaps = activities @ patterns
        quadratic_form: FloatArray = (overlaps**2).sum(axis=1) - network.count * (
            activities**2
        ).sum(axis=1)
        integrals: FloatArray = integrate_inverse_activation(scaled).sum(axis=1)
        return integrals / gain - quadratic_form / (2 * network.units)

    chunks = np.array_split(batch, 1 + batch.size // _CHUNK_ENTRIES)
    return np.concatenate([evaluate_chunk(gain * chunk) for chunk in chunks])


def _validate_potentials(network: Network, potentials: ArrayLike) -> FloatArray:
    batch = convert_to_float_rows("potentials", potentials, network.units)
    check_batch_size(len(batch), network.count, network.units, MAX_RELAX_PRODUCTS)
    return batch


def _create_integrator(
    network: Network, gain: float, step: float | None, max_steps: int
) -> BatchIntegrator:
    gain = validate_gain(gain)
    patterns = network.patterns.astype(float)
    load = network.count / network.units
    factors: dict[type, tuple[FloatArray, FloatArray]] = {
        dtype: (np.ascontiguousarray(patterns.T / network.units, dtype), patterns.astype(dtype))
        for dtype in (np.float32, np.float64)
    }

    def apply_weights(activities: FloatArray) -> FloatArray:
        projection, expansion = factors[activities.dtype.type]
        fields: FloatArray = activities.dot(projection).dot(expansion)
        activities *= load
        fields -= activities
        return fields

    def is_stable_equilibrium(potentials: FloatArray) -> BoolArray:
        # The Hessian of L is diag(1/weights) - P^T P / N. A trace bound decides most rows.
        slopes = gain * (1 - np.tanh(gain * potentials) ** 2)
        weights = slopes / (1 + load * slopes)
        is_stable: BoolArray = load * weights.sum(axis=1) < 1
        for row in np.flatnonzero(~is_stable):
            scaled = patterns * np.sqrt(weights[row] / network.units)
            is_stable[row] = np.linalg.norm(scaled, 2) < 1
        return is_stable

    return BatchIntegrator(apply_weights, is_stable_equilibrium, gain, step, max_steps)
