"""Integration of V' = -V + W tanh(gain V) + I for a batch, with a step size for each row."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from exactrecall._dynamics.inputs import MAX_ARRAY_SIZE
from exactrecall._dynamics.results import Relaxation, Trajectory
from exactrecall._dynamics.types import BoolArray, FloatArray, IntArray
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_float, validate_integer

MIN_GAIN, MAX_GAIN = 1e-6, 1e6
MAX_STEPS = 1_000_000
DEFAULT_MAX_STEPS = 20_000

_EQUILIBRIUM_SPEED = 1e-6  # in units of gain * V
_RELATIVE_TOLERANCE = 1e-4  # the error of one step, relative to the norm of V
_MAX_STEP_SIZE = 1.0  # a longer step could swap the order of two potentials
_CHUNK_ENTRIES = 2**17


def validate_gain(gain: float) -> float:
    """Return `gain` as a float from MIN_GAIN to MAX_GAIN."""
    return validate_float("gain", gain, MIN_GAIN, MAX_GAIN)


def validate_step(step: float | None) -> float | None:
    """Return the step size of Euler's method as a float, or None for adaptive steps."""
    return None if step is None else validate_float("step", step, 1e-9, _MAX_STEP_SIZE)


def compute_chunk_size(units: int) -> int:
    """Return the number of rows of length `units` that `BatchIntegrator` advances together."""
    return max(_CHUNK_ENTRIES // units, 32)


def integrate_inverse_activation(x: FloatArray) -> FloatArray:
    """Return the integral of atanh from 0 to tanh(x). It tends to ln 2 without overflow."""
    exponent = 2 * np.abs(x)
    decay = np.exp(-exponent)
    integral: FloatArray = np.log(2) - np.log1p(decay) - exponent * decay / (1 + decay)
    return integral


class _BatchState(NamedTuple):
    potentials: FloatArray
    step_sizes: FloatArray
    step_counts: IntArray
    converged: BoolArray


class BatchIntegrator:
    """Euler's method if `step` is given, and otherwise the Bogacki-Shampine 3(2) pair.

    `apply_weights(S)` returns W S and may overwrite S. `is_stable_equilibrium(V)` distinguishes
    stable equilibria from saddle points, near which a run also slows down.
    """

    def __init__(
        self,
        apply_weights: Callable[[FloatArray], FloatArray],
        is_stable_equilibrium: Callable[[FloatArray], BoolArray],
        gain: float,
        step: float | None,
        max_steps: int,
    ) -> None:
        self._apply_weights = apply_weights
        self._is_stable_equilibrium = is_stable_equilibrium
        self._gain = gain
        self._step = validate_step(step)
        self._max_steps = validate_integer("max_steps", max_steps, 0, MAX_STEPS)

    def relax(
        self, initial: FloatArray, inputs: FloatArray | None = None, mixed_precision: bool = False
    ) -> Relaxation:
        """Integrate each row of `initial` to an equilibrium.

        With `mixed_precision`, the transient is integrated in float32. Its rounding error is far
        below the error of a step, but can make nearly equal potentials equal.
        """
        batch = self._create_batch(initial)
        chunk_size = compute_chunk_size(initial.shape[1])
        for start in range(0, len(initial), chunk_size):
            rows = np.arange(start, min(start + chunk_size, len(initial)))
            if mixed_precision and self._step is None:
                self._integrate_rows(batch, rows, inputs, np.float32)
            self._integrate_rows(batch, rows, inputs, np.float64)
        return Relaxation(batch.potentials, batch.converged, batch.step_counts, self._gain)

    def record_trajectory(
        self, initial: FloatArray, inputs: FloatArray | None = None
    ) -> Trajectory:
        """Integrate the single row of `initial`, and record every accepted step."""
        if len(initial) != 1:
            raise ValueError(f"a trajectory must have one initial state, not {len(initial)}")
        samples = [(0.0, initial[0])]

        def record_step(elapsed: float, potentials: FloatArray) -> None:
            size = len(samples) * len(potentials)
            check_limit("steps x units", size, MAX_ARRAY_SIZE, hint="reduce max_steps")
            samples.append((samples[-1][0] + elapsed, potentials))

        batch = self._create_batch(initial)
        self._integrate_rows(batch, np.arange(1), inputs, np.float64, record_step)
        times, potentials = map(np.array, zip(*samples, strict=True))
        return Trajectory(times, potentials, bool(batch.converged[0]), self._gain)

    def _create_batch(self, initial: FloatArray) -> _BatchState:
        row_count = len(initial)
        step_sizes = np.full(row_count, self._step or 0.05 / max(self._gain, 1))
        return _BatchState(
            initial.copy(), step_sizes, np.zeros(row_count, int), np.zeros(row_count, bool)
        )

    def _compute_velocity(self, potentials: FloatArray, inputs: FloatArray | None) -> FloatArray:
        activities = self._gain * potentials
        velocity = self._apply_weights(np.tanh(activities, out=activities))
        velocity -= potentials
        if inputs is not None:
            velocity += inputs
        return velocity

    def _integrate_rows(
        self,
        batch: _BatchState,
        rows: IntArray,
        inputs: FloatArray | None,
        dtype: type[np.floating[Any]],
        record_step: Callable[[float, FloatArray], None] | None = None,
    ) -> None:
        """Advance `rows` of `batch` in place until their speed is negligible in `dtype`."""
        scale = max(self._gain, 1)
        epsilon, units = float(np.finfo(dtype).eps), batch.potentials.shape[1]
        state = batch.potentials[rows].astype(dtype)
        step_size = batch.step_sizes[rows].astype(dtype)
        inputs = None if inputs is None else inputs[rows].astype(dtype)
        velocity = self._compute_velocity(state, inputs)
        step_budget = self._max_steps - batch.step_counts[rows]
        for step_count in count():
            speed, norm = _compute_norms(velocity), _compute_norms(state)
            roundoff = epsilon * (norm + scale * units**0.5)
            is_stationary = speed <= np.maximum(_EQUILIBRIUM_SPEED / scale, 50 * roundoff)
            # The tolerance decreases with the speed; otherwise a run oscillates near equilibrium.
            tolerance = np.minimum(_RELATIVE_TOLERANCE * (norm / step_size + speed), speed / 10)
            tolerance += roundoff
            if np.count_nonzero(is_done := is_stationary | (step_budget == step_count)):
                if dtype is np.float64:
                    is_stable = self._is_stable_equilibrium(state[is_stationary])
                    batch.converged[rows[is_stationary]] = is_stable
                    is_done = batch.converged[rows] | (speed == 0) | (step_budget == step_count)
                if step_count:
                    batch.potentials[rows[is_done]] = state[is_done]
                    batch.step_sizes[rows[is_done]] = step_size[is_done]
                    batch.step_counts[rows[is_done]] += step_count
                if is_done.all():
                    return
                rows, state, velocity, step_size, tolerance, step_budget = (
                    array[~is_done]
                    for array in (rows, state, velocity, step_size, tolerance, step_budget)
                )
                inputs = None if inputs is None else inputs[~is_done]
            if self._step is None:
                state, velocity, elapsed, step_size = self._attempt_step(
                    state, velocity, inputs, step_size, tolerance
                )
            else:
                state, elapsed = state + self._step * velocity, step_size
                velocity = self._compute_velocity(state, inputs)
            if record_step and elapsed[0]:
                record_step(float(elapsed[0]), state[0])

    def _attempt_step(
        self,
        state: FloatArray,
        k1: FloatArray,
        inputs: FloatArray | None,
        step_size: FloatArray,
        tolerance: FloatArray,
    ) -> tuple[FloatArray, FloatArray, FloatArray, FloatArray]:
        """Return each row's new state, its velocity, the elapsed time and the next step size.

        `k1` is the velocity at `state`, and `tolerance` the error allowed per unit time.
        """

        def extrapolate_state(fraction: float, slope: FloatArray) -> FloatArray:
            result: FloatArray = slope * (fraction * step_size[:, None])
            result += state
            return result

        k2 = self._compute_velocity(extrapolate_state(1 / 2, k1), inputs)
        k3 = self._compute_velocity(extrapolate_state(3 / 4, k2), inputs)
        k3 *= 4 / 3
        k3 += k2
        slope_sum = (2 / 3) * k1
        slope_sum += k3
        next_state = extrapolate_state(1 / 3, slope_sum)
        k4 = self._compute_velocity(next_state, inputs)
        # In place, slope_sum becomes 8 times the error estimate per unit time.
        slope_sum *= 2 / 3
        slope_sum -= k1
        slope_sum -= k4
        error_ratio = _compute_norms(slope_sum) / (8 * tolerance)
        is_rejected = error_ratio > 1
        elapsed = step_size
        if np.count_nonzero(is_rejected):
            next_state[is_rejected], k4[is_rejected] = state[is_rejected], k1[is_rejected]
            elapsed = step_size * ~is_rejected
        factor = np.maximum(0.85 / np.cbrt(np.maximum(error_ratio, 0.01)), 0.2)
        return next_state, k4, elapsed, np.minimum(step_size * factor, _MAX_STEP_SIZE)


def _compute_norms(vectors: FloatArray) -> FloatArray:
    norms: FloatArray = np.sqrt(np.vecdot(vectors, vectors))
    return norms
