"""The nearest-neighbour memory of problems 4.2.3 to 4.2.7."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from exactrecall._dynamics.arithmetic import divide_exactly, select_exact_dtype
from exactrecall._dynamics.inputs import (
    MAX_ARRAY_SIZE,
    MAX_PRODUCTS,
    check_batch_size,
    convert_to_partial_signs,
    convert_to_rows,
    make_read_only,
)
from exactrecall._dynamics.integrator import BatchIntegrator
from exactrecall._dynamics.results import Trajectory
from exactrecall._dynamics.types import BoolArray, FloatArray, FractionArray, IntArray, SignArray
from exactrecall._numeric.exact import format_truncated
from exactrecall._numeric.hamming_search import HammingIndex
from exactrecall._validation.arrays import validate_binary_array
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_float, validate_real
from exactrecall.winner._network import (
    MAX_RELAX_WORK,
    Competition,
    Network,
    apply_inhibition,
    compute_max_steps,
    has_tied_maximum,
    is_stable_equilibrium,
)

_PackedBits = NDArray[np.uint8]

_ENTRIES_PER_BLOCK = 2**16  # a block of rows and its masks stay in the CPU cache


@dataclass(frozen=True, repr=False)
class RecallResult:
    """The result of recall from a `Memory`, with one entry for each probe.

    Attributes
    ----------
    winners : list of int or None
        The index of the recalled pattern, or None if there is no single winner.
    outputs : numpy.ndarray
        The recalled pattern as +-1, or zeros if there is no single winner.
    tied : numpy.ndarray of bool
        Whether several patterns are at the minimum Hamming distance.
    converged : numpy.ndarray of bool
        Whether the simulation converged. It is always true for exact recall.

    Examples
    --------
    >>> Memory([[1, 1], [-1, -1]]).recall([[1, 1], [1, -1]])
    RecallResult(1 of 2 with a winner, 1 tied)
    """

    winners: list[int | None]
    outputs: IntArray
    tied: BoolArray
    converged: BoolArray

    def __repr__(self) -> str:
        winner_count = len(self.winners) - self.winners.count(None)
        return (
            f"RecallResult({winner_count} of {len(self.winners)} with a winner, "
            f"{self.tied.sum()} tied)"
        )


@dataclass(frozen=True, repr=False)
class GainSwitch:
    """The time course of one recall, before and after the gain is increased.

    Attributes
    ----------
    low, high : Trajectory
        The winner-take-all units at low gain, and then at high gain.
    outputs : numpy.ndarray
        The output activities tanh(gain U) at each step of `high`.

    Examples
    --------
    >>> run = Memory([[1, 1], [-1, -1]]).switch([1, 1])
    >>> run.low.gain, run.high.gain
    (0.05, 20.0)
    """

    low: Trajectory
    high: Trajectory
    outputs: FloatArray

    def __repr__(self) -> str:
        return f"GainSwitch({self.low}, {self.high})"


class Memory:
    """A nearest-neighbour memory with one winner-take-all unit for each pattern (problem 4.2).

    The input weights are T = scale P^T. The input remains applied at high gain, so a large scale
    activates several units.

    Parameters
    ----------
    patterns : array_like
        M rows of N entries, all +-1 or all 0/1.
    scale : float or Fraction, optional
        From 1e-9 to 1000. The default, 1 / 2N, keeps every field at least 1/2 from zero.

    Attributes
    ----------
    count, units : int
        M and N.

    Raises
    ------
    ValueError
        If `patterns` is not binary or exceeds a size limit, or `scale` is out of range.

    Examples
    --------
    >>> memory = Memory([[1, 1, 1, 1], [1, 1, -1, -1]])
    >>> result = memory.recall([[-1, 1, 1, 1], [1, 1, 1, -1]])
    >>> result.winners, result.tied.tolist()
    ([0, None], [False, True])
    >>> memory.simulate([-1, 1, 1, 1]).outputs.tolist()
    [[1, 1, 1, 1]]
    """

    def __init__(self, patterns: ArrayLike, scale: float | Fraction | None = None) -> None:
        rows = convert_to_rows("patterns", patterns)
        self._bits, _, unknown_count = _pack_signs(rows)
        if unknown_count:
            validate_binary_array("patterns", rows)  # raises, and names the first invalid entry
        self.count: int = rows.shape[0]
        self.units: int = rows.shape[1]
        self.scale = Fraction(1, 2 * self.units) if scale is None else validate_real("scale", scale)
        if scale is not None:
            validate_float("scale", scale, 1e-9, 1000)

    def __repr__(self) -> str:
        scale = format_truncated(self.scale)
        return f"Memory({self.count} patterns, {self.units} units, scale {scale})"

    @cached_property
    def patterns(self) -> IntArray:
        """The stored patterns, as rows of +-1."""
        return make_read_only(self._unpack_signs(self._bits).astype(np.int64))

    def input_weights(self) -> FractionArray:
        """Compute the input weights T = scale P^T (problem 4.2.4).

        Returns
        -------
        numpy.ndarray
            An M x N array of Fractions.

        Examples
        --------
        >>> Memory([[1, -1]]).input_weights().tolist()
        [[Fraction(1, 4), Fraction(-1, 4)]]
        """
        return np.array([-self.scale, self.scale], dtype=object)[(self.patterns + 1) // 2]

    def readout(self) -> tuple[FractionArray, FractionArray]:
        """Compute a readout that gives U = P^k in state S^k, for any M (problem 4.2.6).

        Returns
        -------
        weights : numpy.ndarray
            T-hat = P / 2, as N x M Fractions.
        bias : numpy.ndarray
            P 1 / 2, as N Fractions.

        Examples
        --------
        >>> weights, bias = Memory([[1, 1], [1, -1]]).readout()
        >>> [int(potential) for potential in weights @ [-1, 1] + bias]
        [1, -1]
        """
        return divide_exactly(self.patterns.T, 2), divide_exactly(self.patterns.sum(axis=0), 2)

    def readout_without_bias(self) -> FractionArray:
        """Compute the readout weights that problem 4.2.6 asks for.

        T-hat = (P - P J / (M - 2)) / 2, where J is the matrix of ones. At M = 2 the two states are
        opposite, so a solution exists only if the patterns are opposite too.

        Returns
        -------
        numpy.ndarray
            An N x M array of Fractions.

        Raises
        ------
        ValueError
            If there are two patterns and they are not opposite.

        Examples
        --------
        >>> weights = Memory([[1, 1], [1, -1], [-1, 1]]).readout_without_bias()
        >>> [int(potential) for potential in weights @ [-1, 1, -1]]
        [1, -1]
        """
        total = self.patterns.sum(axis=0)[:, None]
        if self.count != 2:
            return divide_exactly((self.count - 2) * self.patterns.T - total, 2 * (self.count - 2))
        if total.any():
            raise ValueError("two patterns need a bias in the readout unless they are opposite")
        return divide_exactly(self.patterns.T, 2)

    def recall(self, probes: ArrayLike) -> RecallResult:
        """Find the nearest pattern in Hamming distance: the exact high-gain limit of `simulate`.

        If `scale` is at least 1/N, the input can activate a second unit, and there is then no
        winner.

        Parameters
        ----------
        probes : array_like
            One probe or rows of probes, with N entries of +-1 or 0/1. An unknown entry is NaN, or
            0 if `probes` contains -1.

        Returns
        -------
        RecallResult
            The winner and output for each probe.

        Raises
        ------
        ValueError
            If `probes` is not binary, has the wrong shape or exceeds a size limit.

        Examples
        --------
        >>> Memory([[1, 1, 1], [0, 0, 0]]).recall([0, 1, 0]).winners
        [1]
        """
        nearest, overlaps, second_overlaps = self._find_largest_overlaps(probes)
        tied = overlaps == second_overlaps
        # A field is scale * overlap + 1 for the only active unit, and 2 less otherwise.
        activating_overlap = ceil(1 / self.scale)
        has_several_active = second_overlaps >= activating_overlap
        has_no_winner = tied | has_several_active | (overlaps <= -activating_overlap)
        outputs = self._unpack_signs(self._bits[nearest])
        outputs[has_no_winner] = 0
        winners = np.where(has_no_winner, np.array(None), nearest).tolist()
        return RecallResult(winners, outputs.astype(np.int64), tied, np.ones(len(tied), bool))

    def simulate(self, probes: ArrayLike, gain: float | None = None) -> RecallResult:
        """Recall by integrating to equilibrium at the low gain 1 / 10M, and then at `gain`.

        Parameters
        ----------
        probes : array_like
            One probe or rows of probes, with N entries of +-1 or 0/1. An unknown entry is NaN, or
            0 if `probes` contains -1.
        gain : float, optional
            The high gain. The default is max(20, 2M).

        Returns
        -------
        RecallResult
            The winner and output for each probe.

        Raises
        ------
        ValueError
            If `probes` is not binary or has the wrong shape, `gain` is out of range, or a size
            limit is exceeded.

        Examples
        --------
        >>> Memory([[1, 1, 1], [0, 0, 0]]).simulate([0, 1, 0]).winners
        [1]
        """
        overlaps, network = self._compute_overlaps(probes), Network(self.count, gain=gain)
        check_limit("probes x patterns x patterns", overlaps.size * self.count, MAX_RELAX_WORK)
        inputs = self._compute_inputs(overlaps, network)
        low = self._create_integrator(self._low_gain).relax(np.zeros_like(inputs), inputs)
        high = self._create_integrator(network.gain).relax(low.potentials, inputs)
        converged = low.converged & high.converged
        competition = Competition(
            high.potentials[:, : self.count], converged, high.steps, network.gain
        )
        winners = competition.winners
        outputs = np.sign(high.potentials[:, self.count :] @ self._float_patterns).astype(np.int64)
        outputs[[winner is None for winner in winners]] = 0
        return RecallResult(winners, outputs, has_tied_maximum(overlaps), converged)

    def switch(self, probe: ArrayLike, gain: float | None = None) -> GainSwitch:
        """Recall one probe as `simulate` does, and record every step (problem 4.2.5).

        Parameters
        ----------
        probe : array_like
            N entries of +-1 or 0/1.
        gain : float, optional
            The high gain. The default is max(20, 2M).

        Returns
        -------
        GainSwitch
            The trajectories at both gains, and the outputs.

        Raises
        ------
        ValueError
            If `probe` is not one binary vector of N entries, `gain` is out of range, or a size
            limit is exceeded.

        Examples
        --------
        >>> Memory([[1, 1, 1], [0, 0, 0]]).switch([0, 1, 0]).outputs[-1].round(6).tolist()
        [-1.0, -1.0, -1.0]
        """
        network = Network(self.count, gain=gain)
        inputs = self._compute_inputs(self._compute_overlaps(probe), network)
        low = self._create_integrator(self._low_gain).record_trajectory(
            np.zeros_like(inputs), inputs
        )
        high = self._create_integrator(network.gain).record_trajectory(low.potentials[-1:], inputs)
        check_limit("steps x units", len(high.times) * self.units, MAX_ARRAY_SIZE)
        outputs = np.tanh(network.gain * (high.potentials[:, self.count :] @ self._float_patterns))
        low, high = (
            Trajectory(run.times, run.potentials[:, : self.count], run.converged, run.gain)
            for run in (low, high)
        )
        return GainSwitch(low, high, outputs)

    @property
    def _low_gain(self) -> float:
        return 0.1 / self.count

    @cached_property
    def _float_patterns(self) -> FloatArray:
        return self._unpack_signs(self._bits).astype(select_exact_dtype(self.units))

    @cached_property
    def _index(self) -> HammingIndex:
        return HammingIndex(self._bits)

    @cached_property
    def _doubled_index(self) -> HammingIndex:
        return HammingIndex(np.tile(self._bits, 2))

    def _unpack_signs(self, bits: _PackedBits) -> SignArray:
        signs = np.unpackbits(bits, axis=1, count=self.units).view(np.int8)
        signs += signs
        signs -= 1
        return signs

    def _find_largest_overlaps(self, probes: ArrayLike) -> tuple[IntArray, IntArray, IntArray]:
        """Return each probe's nearest pattern, and its largest and second largest overlaps."""
        rows = convert_to_rows("probes", probes, self.units)
        queries, negative_bits, unknown_count = _pack_signs(rows)
        if unknown_count:
            convert_to_partial_signs("probes", rows)  # raises unless those entries are 0 or NaN
        check_limit("probes x patterns x units", rows.size * self.count, MAX_PRODUCTS)
        index, overlap_per_bit = self._index, 2
        if unknown_count:
            # An unknown entry is 0 in one copy and 1 in the other, so it is 1 from every pattern.
            nonnegative_bits = negative_bits ^ np.packbits(np.ones(self.units, bool))
            queries = np.hstack([queries, nonnegative_bits])
            index, overlap_per_bit = self._doubled_index, 1
        nearest, *distances = index.search_nearest(queries)
        largest, second_largest = self.units - overlap_per_bit * np.array(distances)
        return nearest, largest, second_largest

    def _compute_overlaps(self, probes: ArrayLike) -> FloatArray:
        batch = convert_to_partial_signs("probes", convert_to_rows("probes", probes, self.units))
        check_batch_size(len(batch), self.count, self.units)
        return batch.astype(self._float_patterns.dtype) @ self._float_patterns.T

    def _compute_inputs(self, overlaps: FloatArray, network: Network) -> FloatArray:
        drives = network.alpha + float(self.scale) * overlaps.astype(float)
        return np.hstack([drives, np.full_like(drives, 0.5)])

    def _create_integrator(self, gain: float) -> BatchIntegrator:
        """Return an integrator of V and y, with y' = -y + (S + 1) / 2. The output is U = P y."""

        def apply_weights(activities: FloatArray) -> FloatArray:
            activities[:, self.count :] = activities[:, : self.count] / 2
            apply_inhibition(activities[:, : self.count])
            return activities

        return BatchIntegrator(
            apply_weights,
            lambda state: is_stable_equilibrium(state[:, : self.count], gain),
            gain,
            None,
            compute_max_steps(self.count),
        )


def _pack_signs(rows: NDArray[Any]) -> tuple[_PackedBits, _PackedBits, int]:
    """Return masks of the positive and the negative entries, and the number of other entries.

    An entry is positive if it is 1. It is negative if it is -1, or 0 if `rows` has no -1.
    """
    positive_bits, negative_bits = _pack_masks(rows, (1, -1))
    if not negative_bits.any():
        (negative_bits,) = _pack_masks(rows, (0,))
    known_count = int(np.bitwise_count(positive_bits | negative_bits).sum())
    return positive_bits, negative_bits, rows.size - known_count


def _pack_masks(rows: NDArray[Any], values: tuple[int, ...]) -> list[_PackedBits]:
    """Return `rows == value` as packed bits for each of `values`, in one pass over `rows`."""
    row_count, width = rows.shape
    masks = [np.empty((row_count, -(-width // 8)), np.uint8) for _ in values]
    block_size = -(-_ENTRIES_PER_BLOCK // width)
    for start in range(0, row_count, block_size):
        block = slice(start, start + block_size)
        for mask, value in zip(masks, values, strict=True):
            mask[block] = np.packbits(rows[block] == value, axis=1)
    return masks
