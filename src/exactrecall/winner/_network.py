"""The winner-take-all network of problem 4.2: every unit inhibits every other with weight -1."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from exactrecall._dynamics.inputs import MAX_MAGNITUDE, convert_to_float_rows
from exactrecall._dynamics.integrator import (
    DEFAULT_MAX_STEPS,
    BatchIntegrator,
    integrate_inverse_activation,
    validate_gain,
)
from exactrecall._dynamics.results import Relaxation, Trajectory
from exactrecall._dynamics.types import BoolArray, FloatArray
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_float, validate_integer

MAX_UNITS = 2048
"""Units in a simulation. The number of steps in a run is proportional to it."""
MAX_RELAX_WORK = 2 * 10**9
"""Starts x units x units."""


@dataclass(frozen=True, repr=False)
class Competition(Relaxation):
    """The final states of a batch of winner-take-all runs, with one row for each run.

    Attributes
    ----------
    potentials : numpy.ndarray
        The final potentials V.
    converged : numpy.ndarray of bool
        Whether each run reached a stable equilibrium or an exact tie.
    steps : numpy.ndarray of int
        The number of steps attempted in each run.
    gain : float
        The gain of the activation function.

    Examples
    --------
    >>> Network(2).relax([0.1, 0.2]).winners
    [1]
    """

    @property
    def tied(self) -> BoolArray:
        """Whether several units have exactly the maximum potential, which the dynamics preserve."""
        return has_tied_maximum(self.potentials)

    @property
    def winners(self) -> list[int | None]:
        """The index of the only active unit in each converged run, and None for other runs."""
        states = self.states
        has_winner = (
            self.converged & (states.max(axis=1) == 1) & (states.sum(axis=1) == 2 - len(states.T))
        )
        leaders = states.argmax(axis=1).tolist()
        return [
            unit if is_winner else None for unit, is_winner in zip(leaders, has_winner, strict=True)
        ]


class Network:
    """A winner-take-all network of M mutually inhibiting units (problem 4.2).

    V_i' = -V_i - sum over j != i of S_j + alpha + input_i, with S = tanh(gain V).

    Parameters
    ----------
    units : int
        The number of units M, at most 2048.
    alpha : float, optional
        The tonic input. The default is 2 - M, the midpoint of `alpha_range`.
    gain : float, optional
        The gain. The default is max(20, 2M); below about M/2, a state with no winner is also
        stable.

    Raises
    ------
    ValueError
        If an argument is out of range.

    Examples
    --------
    >>> network = Network(3)
    >>> network
    Network(3 units, alpha -1, gain 20)
    >>> result = network.relax([[0.1, 0.3, 0.2], [0.3, 0.3, 0.2]])
    >>> result.winners, result.tied.tolist()
    ([1, None], [False, True])
    """

    def __init__(self, units: int, alpha: float | None = None, gain: float | None = None) -> None:
        self.units = validate_integer("units", units, 1, MAX_UNITS)
        tonic_input = 2 - self.units if alpha is None else alpha
        self.alpha = validate_float("alpha", tonic_input, -MAX_MAGNITUDE, MAX_MAGNITUDE)
        self.gain = validate_gain(max(20, 2 * self.units) if gain is None else gain)

    def __repr__(self) -> str:
        return f"Network({self.units} units, alpha {self.alpha:g}, gain {self.gain:g})"

    def relax(
        self,
        potentials: ArrayLike,
        inputs: ArrayLike | None = None,
        step: float | None = None,
        max_steps: int | None = None,
    ) -> Competition:
        """Integrate from each initial state to an equilibrium.

        Parameters
        ----------
        potentials : array_like
            The initial potentials V: one vector of M entries, or rows of them.
        inputs : array_like, optional
            The external inputs: one row of M entries for all runs, or one row for each run.
        step : float, optional
            The step size eta of Euler's method, from 1e-9 to 1. By default the step size is
            adaptive.
        max_steps : int, optional
            The maximum number of steps in a run. The default is max(20000, 100 M).

        Returns
        -------
        Competition
            The final state and the winner of each run.

        Raises
        ------
        ValueError
            If an argument has the wrong shape or is out of range, or a size limit is exceeded.

        Examples
        --------
        >>> Network(3).relax([0, 0, 0], inputs=[0, 0, 0.25]).winners
        [2]
        """
        initial = convert_to_float_rows("potentials", potentials, self.units)
        check_limit("starts x units x units", initial.size * self.units, MAX_RELAX_WORK)
        result = self._create_integrator(step, max_steps).relax(
            initial, self._compute_drives(inputs, len(initial))
        )
        return Competition(result.potentials, result.converged, result.steps, result.gain)

    def trajectory(
        self,
        potentials: ArrayLike,
        inputs: ArrayLike | None = None,
        step: float | None = None,
        max_steps: int | None = None,
    ) -> Trajectory:
        """Integrate from one initial state as `relax` does, and record every step.

        Parameters
        ----------
        potentials : array_like
            The M initial potentials V.
        inputs : array_like, optional
            The M external inputs.
        step : float, optional
            The step size eta of Euler's method, from 1e-9 to 1. By default the step size is
            adaptive.
        max_steps : int, optional
            The maximum number of steps in a run. The default is max(20000, 100 M).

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
        >>> Network(2).trajectory([0.1, 0.2]).activities[-1].round(6).tolist()
        [-1.0, 1.0]
        """
        initial = convert_to_float_rows("potentials", potentials, self.units)
        return self._create_integrator(step, max_steps).record_trajectory(
            initial, self._compute_drives(inputs, len(initial))
        )

    def lyapunov(self, potentials: ArrayLike, inputs: ArrayLike | None = None) -> FloatArray:
        """Evaluate the Lyapunov function at finite gain.

        L = -S^T W S / 2 - (alpha + input) . S + (1/gain) sum over i of the integral of atanh from 0
        to S_i.

        Parameters
        ----------
        potentials : array_like
            The potentials V: one vector of M entries, or rows of them.
        inputs : array_like, optional
            The external inputs: one row of M entries for all runs, or one row for each run.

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
        >>> Network(2).lyapunov([100, -100]).round(4).tolist()
        [-0.9307]
        """
        scaled = self.gain * convert_to_float_rows("potentials", potentials, self.units)
        activities = np.tanh(scaled)
        unit_terms = integrate_inverse_activation(scaled) / self.gain - activities**2 / 2
        unit_terms -= self._compute_drives(inputs, len(scaled)) * activities
        values: FloatArray = activities.sum(axis=1) ** 2 / 2 + unit_terms.sum(axis=1)
        return values

    def _compute_drives(self, inputs: ArrayLike | None, run_count: int) -> FloatArray:
        external = (
            np.zeros((1, 1))
            if inputs is None
            else convert_to_float_rows("inputs", inputs, self.units)
        )
        if len(external) not in (1, run_count):
            raise ValueError(f"inputs must have 1 row or {run_count}, not {len(external)}")
        return np.broadcast_to(self.alpha + external, (run_count, self.units))

    def _create_integrator(self, step: float | None, max_steps: int | None) -> BatchIntegrator:
        return BatchIntegrator(
            apply_inhibition,
            lambda state: is_stable_equilibrium(state, self.gain),
            self.gain,
            step,
            compute_max_steps(self.units) if max_steps is None else max_steps,
        )


def compute_max_steps(units: int) -> int:
    """Return the default step limit. A tie is stiff, and takes up to about 55 steps per unit."""
    return max(DEFAULT_MAX_STEPS, 100 * units)


def apply_inhibition(activities: FloatArray) -> FloatArray:
    """Overwrite S with W S. Equal activities give equal results, so ties are preserved."""
    activities -= activities.sum(axis=1, keepdims=True)
    return activities


def is_stable_equilibrium(potentials: FloatArray, gain: float) -> BoolArray:
    """Return whether each equilibrium is a minimum of the Lyapunov function or an exact tie."""
    slopes = gain * (1 - np.tanh(gain * potentials) ** 2)
    # The Hessian is diag(1/slopes - 1) plus a matrix of ones, which can offset one negative entry.
    is_steep = slopes >= 1
    with np.errstate(divide="ignore"):
        is_positive_definite = (slopes / (1 - slopes)).sum(axis=1) < -1
    lowest = potentials.min(axis=1, where=is_steep, initial=np.inf)
    is_tied = potentials.max(axis=1, where=is_steep, initial=-np.inf) <= lowest
    is_stable: BoolArray = np.where(is_steep.sum(axis=1) == 1, is_positive_definite, is_tied)
    return is_stable


def has_tied_maximum(potentials: FloatArray) -> BoolArray:
    """Return whether the maximum of each row occurs more than once."""
    return np.asarray((potentials == potentials.max(axis=1, keepdims=True)).sum(axis=1) > 1)
