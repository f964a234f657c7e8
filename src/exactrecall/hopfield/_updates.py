"""Threshold updates as exact matrix products.

Every value is a multiple of 1/2 that its float type represents exactly. W is never formed:
N W S = P^T (P S) - M S. Adding +-1/2 to an integer field applies the tie rule.
"""

from functools import cached_property

import numpy as np

from exactrecall._dynamics.arithmetic import select_exact_dtype
from exactrecall._dynamics.types import FloatArray, IntArray

_BLOCK_UNITS = 128
_CHUNK_PROBES = 256


class ThresholdUpdater:
    """The discrete dynamics of a network, on validated batches of +-1, with 0 where unknown."""

    def __init__(self, patterns: IntArray) -> None:
        self.count, self.units = patterns.shape
        # A field is at most M N, its corrections 2 M N, and halves take one more bit.
        self.dtype = select_exact_dtype(8 * patterns.size)
        self.patterns: FloatArray = patterns.astype(self.dtype)

    def compute_couplings(self, units: slice) -> FloatArray:
        """Return the diagonal block of N W that `units` selects."""
        block = self.patterns[:, units]
        couplings = block.T @ block
        np.fill_diagonal(couplings, 0)
        return couplings

    def compute_fields(self, states: IntArray | FloatArray) -> FloatArray:
        """Return N W S for each row S of `states`."""
        floats = states.astype(self.dtype, copy=False)
        fields: FloatArray = (floats @ self.patterns.T) @ self.patterns - self.count * floats
        return fields

    @cached_property
    def _blocks(self) -> list[tuple[slice, FloatArray, FloatArray]]:
        """For each block of units: its slice, pattern columns and strictly upper couplings."""
        unit_slices = [
            slice(start, start + _BLOCK_UNITS) for start in range(0, self.units, _BLOCK_UNITS)
        ]
        upper_mask = np.tri(min(_BLOCK_UNITS, self.units), k=-1, dtype=self.dtype).T.copy()
        blocks = []
        for unit_slice in unit_slices:
            couplings = self.compute_couplings(unit_slice)
            couplings *= upper_mask[: len(couplings), : len(couplings)]
            blocks.append((unit_slice, self.patterns[:, unit_slice], couplings))
        return blocks

    def compute_block_product_size(self, probe_count: int) -> int:
        """Return the multiplications in the largest product that updates one block of units."""
        block_units = min(_BLOCK_UNITS, self.units)
        return min(probe_count, _CHUNK_PROBES) * block_units * max(block_units, self.count)

    def recall_sequential(self, probes: IntArray, keep_ties: bool) -> IntArray:
        """Return the fixed point that each probe reaches under updates in index order."""
        final_states = np.empty_like(probes)
        for start in range(0, len(probes), _CHUNK_PROBES):
            states = probes[start : start + _CHUNK_PROBES].astype(self.dtype)
            active_rows = np.arange(start, start + len(states))
            overlaps = states @ self.patterns.T
            while len(active_rows):
                previous = states.copy()
                self._update_all_units(states, overlaps, keep_ties)
                is_changed = (states != previous).any(axis=1)
                final_states[active_rows[~is_changed]] = states[~is_changed]
                active_rows = active_rows[is_changed]
                states, overlaps = states[is_changed], overlaps[is_changed]
        return final_states

    def _update_all_units(self, states: FloatArray, overlaps: FloatArray, keep_ties: bool) -> None:
        """Update every unit once, in index order and in place.

        Within a block, the new states solve new = sgn(fields + (new - old) U), where U is strictly
        upper triangular. The solution is therefore unique, and each fixed-point iteration
        determines at least one more unit. A few iterations usually suffice.
        """
        for unit_slice, patterns, upper_couplings in self._blocks:
            old_states = states[:, unit_slice]
            fields = overlaps @ patterns
            fields += (
                (0.5 - self.count) * old_states if keep_ties else 0.5 - self.count * old_states
            )
            change = np.sign(fields) - old_states
            if not change.any():
                continue
            while True:
                previous_change = change
                change = np.sign(fields + change @ upper_couplings) - old_states
                if (change == previous_change).all():
                    break
            old_states += change
            overlaps += change @ patterns.T

    def recall_synchronous(self, probes: IntArray, keep_ties: bool) -> tuple[IntArray, IntArray]:
        """Return the first recurring state of each probe, and that state's successor."""

        def update_states(states: FloatArray) -> FloatArray:
            tie_offset = states / 2 if keep_ties else 0.5
            return np.asarray(np.sign(self.compute_fields(states) + tie_offset))

        final_states, partners = np.empty_like(probes), np.empty_like(probes)
        for start in range(0, len(probes), _CHUNK_PROBES):
            states = probes[start : start + _CHUNK_PROBES].astype(self.dtype)
            active_rows, successors = np.arange(start, start + len(states)), update_states(states)
            while len(active_rows):
                second_successors = update_states(successors)
                is_periodic = (second_successors == states).all(axis=1)
                final_states[active_rows[is_periodic]] = states[is_periodic]
                partners[active_rows[is_periodic]] = successors[is_periodic]
                active_rows = active_rows[~is_periodic]
                states, successors = successors[~is_periodic], second_successors[~is_periodic]
        return final_states, partners
