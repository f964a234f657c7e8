"""Comparison of plain, iterated and one-step writing as the load of a memory grows."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np

from exactrecall._validation.scalars import validate_integer
from exactrecall.memory._correction import validate_epochs
from exactrecall.memory._data import parse_data
from exactrecall.memory._dense.memory import DenseMemory
from exactrecall.memory._rationals import Array
from exactrecall.memory._sampling import group_addresses, validate_address_rows
from exactrecall.memory._scoring import read_floats
from exactrecall.memory._sparse.fitting import FIT_TOLERANCE, Fit
from exactrecall.memory._sparse.memory import SparseMemory
from exactrecall.memory._writing import (
    compute_rescaling_factor,
    open_memory_factory,
    store_in_one_step,
    write_plain_and_iterated,
)

METHODS = ("plain", "iterated", "one-step")
MAX_LOADS = 1000


@dataclass(frozen=True, repr=False, eq=False)
class Comparison:
    """The result of `compare_writes`.

    A repeated address is one point, which reads the mean of its data, as in `SparseMemory.fit`.

    Attributes
    ----------
    loads : list of int
        The number of points stored at each load.
    errors : dict
        For "plain", "iterated" and "one-step", the root mean square error at each load, relative
        to that of the data.
    wrong_bits : dict or None
        The bit error rates, with the same keys, if the data is all 0/1 or all -1/+1.
    recalled : numpy.ndarray
        What each address reads after one-step writing of all rows.
    exact : bool
        Whether `recalled` equals the data.
    fit : Fit or None
        The result of that fit, for a sparse memory.
    missed : list of int
        The rows of `recalled` that differ from the data by more than rounding.
    memory : DenseMemory or SparseMemory
        The memory that `recalled` was read from.

    Examples
    --------
    >>> from exactrecall import kanerva
    >>> result = compare_writes(kanerva.Rule(2, 1), [[0, 0], [0, 1]], [3, 4])
    >>> result.loads, result.exact
    ([1, 2], True)
    """

    loads: list[int]
    errors: dict[str, list[float]]
    wrong_bits: dict[str, list[float]] | None
    recalled: Array
    exact: bool
    fit: Fit | None
    missed: list[int]
    memory: DenseMemory | SparseMemory

    def __repr__(self) -> str:
        errors = ", ".join(f"{method} {self.errors[method][-1]:.3g}" for method in METHODS)
        return f"<Comparison: error at {self.loads[-1]:,} points: {errors}>"


def compare_writes(
    rule: Any,
    addresses: Any,
    data: Any,
    locations: Any = None,
    *,
    epochs: SupportsIndex = 1000,
    loads: SupportsIndex = 8,
    seed: SupportsIndex = 0,
    progress: Callable[[int, int], None] | None = None,
) -> Comparison:
    """Measure the recall error of plain, iterated and one-step writing at increasing loads.

    Plain sums are multiples of the data, so they are rescaled by the least-squares factor.

    Parameters
    ----------
    rule : kanerva.CubeRule, scd.Rule or radial.Rule
        The activation rule.
    addresses, data : array_like
        Rows of addresses, and a number or a row for each.
    locations : int or array_like, optional
        The locations of a sparse memory, as in `SparseMemory`. By default the memory is dense.
    epochs : int
        The number of epochs of error correction for iterated writing.
    loads : int
        The maximum number of loads, evenly spaced on a logarithmic scale; at most 1,000.
    seed : int
        The seed of random locations.
    progress : callable, optional
        Called before each load with the number of completed steps and the total.

    Returns
    -------
    Comparison
        The errors at each load, and what one-step writing recalls of all rows.

    Raises
    ------
    TypeError, ValueError
        If an argument is invalid or exceeds a limit, or the rule of a dense memory is singular.

    Examples
    --------
    >>> from exactrecall import kanerva
    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> compare_writes(kanerva.Rule(2, 1), corners, [1, -2, 3, 4], epochs=10)
    <Comparison: error at 4 points: plain 0.733, iterated 0.258, one-step 0>
    """
    epochs, load_count = validate_epochs(epochs), validate_integer("loads", loads, 1, MAX_LOADS)
    address_rows = validate_address_rows("addresses", addresses)
    with open_memory_factory(rule, address_rows, locations, seed) as create_memory:
        numbers, _ = parse_data(data, len(address_rows), is_single=False, column_count=None)
        target = numbers.values if numbers.is_float else numbers.to_rationals()
        groups = group_addresses(address_rows)
        values = np.asarray(target / (np.abs(target).max() or 1), float)  # errors are relative
        is_binary = any(((target == 1) | (target == low)).all() for low in (0, -1))
        # Bits are compared as -1 and +1, so that the threshold is 0 however they were given.
        trial_data = np.where(values > 0, 1, -1) if is_binary else values
        point_count = int(groups.max()) + 1
        load_sizes = sorted(
            {round(point_count ** ((step + 1) / load_count)) for step in range(load_count)}
        )
        errors: dict[str, list[float]] = {method: [] for method in METHODS}
        wrong_bits: dict[str, list[float]] = {method: [] for method in METHODS}
        for load_index, load_size in enumerate(load_sizes):
            if progress:
                progress(load_index, len(load_sizes) + 1)
            is_loaded = groups < load_size
            x, y = address_rows[is_loaded], trial_data[is_loaded]
            memories = write_plain_and_iterated(create_memory, x, y, epochs)
            memories["one-step"] = create_memory("write")
            store_in_one_step(memories["one-step"], x, y, exact=False)
            for method, memory in memories.items():
                sums = read_floats(memory, x)
                errors[method].append(_compute_relative_error(sums, y, rescale=method == "plain"))
                if is_binary:  # a tie counts as an error, whatever the sign of its rounding error
                    margin = 0 if method == "plain" else FIT_TOLERANCE * np.abs(sums).max()
                    wrong_bits[method].append(float(np.mean(sums * y <= margin)))
        memory = create_memory("write")
        fit = store_in_one_step(memory, address_rows, target, exact=None)
        recalled = memory.read(address_rows)
    missed = fit.missed if fit else np.flatnonzero((recalled != target).any(axis=1)).tolist()
    exact = fit.recall == "exact" if fit else not missed
    bit_error_rates = wrong_bits if is_binary else None
    return Comparison(load_sizes, errors, bit_error_rates, recalled, exact, fit, missed, memory)


def _compute_relative_error(sums: Array, data: Array, rescale: bool) -> float:
    if rescale:
        sums = sums * compute_rescaling_factor(sums, data)
    return math.sqrt(np.sum((sums - data) ** 2) / (np.sum(data**2) or 1))
