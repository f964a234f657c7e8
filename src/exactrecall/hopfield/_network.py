"""The outer-product network of problem 4.1 at infinite gain, in integer arithmetic."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from exactrecall._dynamics.arithmetic import divide_exactly
from exactrecall._dynamics.blas_threads import limit_blas_threads
from exactrecall._dynamics.inputs import (
    MAX_ARRAY_SIZE,
    check_batch_size,
    convert_to_array,
    convert_to_partial_signs,
    convert_to_rows,
    convert_to_sign_rows,
    make_read_only,
)
from exactrecall._dynamics.types import BoolArray, FloatArray, FractionArray, IntArray
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_choice
from exactrecall.hopfield._updates import ThresholdUpdater

_TIE_RULES = ("keep", "up")
MAX_UNITS = 262_144


@dataclass(frozen=True)
class Stability:
    """The stability of one stored pattern under threshold updates (problem 4.1.4).

    Attributes
    ----------
    unstable_units : tuple of int
        The units whose field has the opposite sign to the pattern (crosstalk C > 1).
    tied_units : tuple of int
        The units whose field is zero (C = 1).

    Examples
    --------
    >>> Network([[1, 1, 1], [1, 1, -1]]).stability()[0]
    Stability(tied: 0 unstable units, 1 tied)
    """

    unstable_units: tuple[int, ...]
    tied_units: tuple[int, ...]

    @property
    def verdict(self) -> str:
        """One of "stable", "tied" (the tie rule decides) and "unstable"."""
        return "unstable" if self.unstable_units else "tied" if self.tied_units else "stable"

    def __repr__(self) -> str:
        return (
            f"Stability({self.verdict}: {len(self.unstable_units)} unstable units, "
            f"{len(self.tied_units)} tied)"
        )


@dataclass(frozen=True, repr=False)
class Orbits:
    """The attractors of synchronous recall, with one row for each probe.

    Attributes
    ----------
    states : numpy.ndarray
        The first state to recur.
    partners : numpy.ndarray
        Its successor: the same state at a fixed point, or the other state of a 2-cycle.

    Examples
    --------
    >>> Network([[1, 1]]).recall_synchronous([1, -1]).partners.tolist()
    [[-1, 1]]
    """

    states: IntArray
    partners: IntArray

    @property
    def cycling(self) -> BoolArray:
        """Whether each probe ended in a cycle of period 2."""
        return np.asarray((self.states != self.partners).any(axis=1))

    def __repr__(self) -> str:
        return f"Orbits({(~self.cycling).sum()} fixed, {self.cycling.sum()} in 2-cycles)"


class Network:
    """A Hopfield network of N units that stores M patterns.

    The weights are W = (P P^T - M I) / N, equation (1) of the sheet. Results are exact, and states
    are returned as +-1.

    Parameters
    ----------
    patterns : array_like
        M rows of N entries, all +-1 or all 0/1.

    Attributes
    ----------
    patterns : numpy.ndarray
        The stored patterns, as read-only rows of +-1.
    count, units : int
        M and N.

    Raises
    ------
    ValueError
        If `patterns` is not binary or exceeds a size limit.

    Examples
    --------
    >>> network = Network.hebbian([[1, 1, 1, -1, -1], [1, -1, 1, -1, 1]])
    >>> network
    Network(2 patterns, 5 units)
    >>> network.recall([-1, 1, 1, -1, -1]).tolist()
    [1, 1, 1, -1, -1]
    """

    def __init__(self, patterns: ArrayLike) -> None:
        self.patterns = make_read_only(convert_to_sign_rows("patterns", patterns))
        self.count: int = self.patterns.shape[0]
        self.units: int = self.patterns.shape[1]
        check_limit("the pattern length", self.units, MAX_UNITS, unit="units")

    @classmethod
    def hebbian(cls, patterns: ArrayLike) -> Self:
        """Create the network whose weights are the summed outer products of `patterns`.

        Parameters
        ----------
        patterns : array_like
            M rows of N entries, all +-1 or all 0/1.

        Returns
        -------
        Network
            The same network as ``Network(patterns)``; its weight matrix has a zero diagonal.

        Raises
        ------
        ValueError
            If `patterns` is not binary or exceeds a size limit.

        Examples
        --------
        >>> Network.hebbian([[1, 0, 1]])
        Network(1 patterns, 3 units)
        """
        return cls(patterns)

    def __repr__(self) -> str:
        return f"Network({self.count} patterns, {self.units} units)"

    @cached_property
    def _updater(self) -> ThresholdUpdater:
        return ThresholdUpdater(self.patterns)

    def couplings(self) -> IntArray:
        """Compute the integer matrix N W.

        Returns
        -------
        numpy.ndarray
            An N x N array of integers.

        Raises
        ------
        ValueError
            If N^2 exceeds 50,000,000.

        Examples
        --------
        >>> Network.hebbian([[1, 1, -1]]).couplings().tolist()
        [[0, 1, -1], [1, 0, -1], [-1, -1, 0]]
        """
        check_limit("the weight matrix", self.units**2, MAX_ARRAY_SIZE, unit="entries")
        return self._updater.compute_couplings(slice(None)).astype(np.int64)

    def weights(self) -> FractionArray:
        """Compute the weight matrix W.

        Returns
        -------
        numpy.ndarray
            An N x N array of Fractions.

        Raises
        ------
        ValueError
            If N^2 exceeds 50,000,000.

        Examples
        --------
        >>> Network.hebbian([[1, 1, -1]]).weights()[0, 2]
        Fraction(-1, 3)
        """
        return divide_exactly(self.couplings(), self.units)

    def fields(self, states: ArrayLike) -> IntArray:
        """Compute the scaled local fields N W S.

        Parameters
        ----------
        states : array_like
            One state or rows of states, with N entries of +-1 or 0/1.

        Returns
        -------
        numpy.ndarray
            One row of integers for each state.

        Raises
        ------
        ValueError
            If `states` is not binary, has the wrong shape or exceeds a size limit.

        Examples
        --------
        >>> Network.hebbian([[1, 1, -1]]).fields([1, 1, 1]).tolist()
        [[0, 0, -2]]
        """
        return self._updater.compute_fields(self._validate_states("states", states)).astype(
            np.int64
        )

    def energies(self, states: ArrayLike) -> list[Fraction]:
        """Compute the energy E = -S^T W S / 2.

        Parameters
        ----------
        states : array_like
            One state or rows of states, with N entries of +-1 or 0/1.

        Returns
        -------
        list of Fraction
            The energy of each state.

        Raises
        ------
        ValueError
            If `states` is not binary, has the wrong shape or exceeds a size limit.

        Examples
        --------
        >>> Network.hebbian([[1, 1, -1]]).energies([[1, 1, -1], [1, 1, 1]])
        [Fraction(-1, 1), Fraction(1, 3)]
        """
        batch = self._validate_states("states", states)
        return list(divide_exactly(-(batch * self.fields(batch)).sum(axis=1), 2 * self.units))

    def crosstalk(self) -> FractionArray:
        """Compute the crosstalk C of every unit in every stored pattern (problem 4.1.4).

        C[k, i] = M/N - (1/N) sum over l != k of P_i^k P_i^l Z_lk. It is defined by (W P^k)_i =
        P_i^k (1 - C_i^k), so it includes the term M/N from the zero diagonal.

        Returns
        -------
        numpy.ndarray
            An M x N array of Fractions.

        Raises
        ------
        ValueError
            If M^2 exceeds 50,000,000 or M^2 N exceeds 10^12.

        Examples
        --------
        >>> Network.hebbian([[1, 1, 1], [1, 1, -1]]).crosstalk()[0].tolist()
        [Fraction(1, 3), Fraction(1, 3), Fraction(1, 1)]
        """
        return divide_exactly(self.units - self._compute_margins().astype(np.int64), self.units)

    def stability(self) -> list[Stability]:
        """Determine whether each stored pattern is a fixed point.

        Returns
        -------
        list of Stability
            The unstable and tied units of each pattern.

        Raises
        ------
        ValueError
            If M^2 exceeds 50,000,000 or M^2 N exceeds 10^12.

        Examples
        --------
        >>> first, _ = Network.hebbian([[1, 1, 1], [1, 1, -1]]).stability()
        >>> first.verdict, first.tied_units
        ('tied', (2,))
        """
        return [
            Stability(*(tuple(mask.nonzero()[0].tolist()) for mask in (row < 0, row == 0)))
            for row in self._compute_margins()
        ]

    def recall(self, probes: ArrayLike, ties: str = "keep") -> IntArray:
        """Update the units in index order until the state is a fixed point.

        A fixed point is reached under either tie rule. An unknown unit starts at 0, and under
        "keep" it remains 0 for as long as its field is zero.

        Parameters
        ----------
        probes : array_like
            One probe or rows of probes, with N entries of +-1 or 0/1. An unknown entry is NaN, or
            0 if `probes` contains -1.
        ties : {"keep", "up"}, default "keep"
            Whether a unit whose field is zero keeps its state or becomes +1.

        Returns
        -------
        numpy.ndarray
            The fixed points as +-1, in the shape of `probes`.

        Raises
        ------
        ValueError
            If `probes` is not binary, has the wrong shape or is too large, or `ties` is unknown.

        Examples
        --------
        >>> network = Network.hebbian([[1, 1, 1], [1, 1, -1]])
        >>> network.recall([1, 1, -1]).tolist(), network.recall([1, 1, -1], ties="up").tolist()
        ([1, 1, -1], [1, 1, 1])
        """
        array = convert_to_array("probes", probes)
        keep_ties = validate_choice("ties", ties, _TIE_RULES) == "keep"
        batch = self._validate_probes(array)
        with limit_blas_threads(self._updater.compute_block_product_size(len(batch))):
            return self._updater.recall_sequential(batch, keep_ties).reshape(array.shape)

    def recall_synchronous(self, probes: ArrayLike, ties: str = "keep") -> Orbits:
        """Update all units simultaneously until a state recurs.

        The weights are symmetric, so the period is 1 or 2.

        Parameters
        ----------
        probes : array_like
            One probe or rows of probes, with N entries of +-1 or 0/1. An unknown entry is NaN, or
            0 if `probes` contains -1.
        ties : {"keep", "up"}, default "keep"
            Whether a unit whose field is zero keeps its state or becomes +1.

        Returns
        -------
        Orbits
            The fixed point or 2-cycle of each probe.

        Raises
        ------
        ValueError
            If `probes` is not binary, has the wrong shape or is too large, or `ties` is unknown.

        Examples
        --------
        >>> Network.hebbian([[1, 1]]).recall_synchronous([[1, 1], [1, -1]])
        Orbits(1 fixed, 1 in 2-cycles)
        """
        keep_ties = validate_choice("ties", ties, _TIE_RULES) == "keep"
        return Orbits(*self._updater.recall_synchronous(self._validate_probes(probes), keep_ties))

    def _compute_margins(self) -> FloatArray:
        """Return N (1 - C), the scaled field of each unit times its value in each pattern."""
        check_batch_size(self.count, self.count, self.units)
        margins = self._updater.compute_fields(self._updater.patterns)
        margins *= self._updater.patterns
        return margins

    def _validate_probes(self, probes: ArrayLike) -> IntArray:
        batch = convert_to_rows("probes", probes, self.units)
        check_batch_size(len(batch), self.count, self.units)
        return convert_to_partial_signs("probes", batch).astype(np.int64)

    def _validate_states(self, name: str, states: ArrayLike) -> IntArray:
        batch = convert_to_sign_rows(name, states, self.units)
        check_batch_size(len(batch), self.count, self.units)
        return batch
