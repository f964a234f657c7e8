"""Plain, iterated and one-step writing of the same rows into memories with the same locations."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

import numpy as np

from exactrecall import scd
from exactrecall.memory._addresses import parse_trits, reject_binary_addresses
from exactrecall.memory._correction import compute_scale
from exactrecall.memory._data import average_groups, parse_data
from exactrecall.memory._dense.memory import DenseMemory
from exactrecall.memory._rationals import Array
from exactrecall.memory._sampling import group_addresses
from exactrecall.memory._sparse.fitting import Fit
from exactrecall.memory._sparse.least_norm import check_fit_size
from exactrecall.memory._sparse.memory import SparseMemory
from exactrecall.memory._sparse.system import InactiveAddressError

Memory = DenseMemory | SparseMemory
MemoryFactory = Callable[[str], Memory]
"""Returns an empty memory. The argument is the `inverse` of a dense one."""


@contextmanager
def open_memory_factory(
    rule: Any, rows: Array, locations: Any, seed: Any, stored: Array | slice = slice(None)
) -> Iterator[MemoryFactory]:
    """Validate `rule` and the addresses `rows`, and fix the locations for the rows `stored`.

    Within the block, sparse memories share the activations and the SVD of equal addresses.
    """
    if isinstance(rule, scd.Rule):  # validate all rows together: a subset may have no -1
        trits, _ = parse_trits("addresses", rows, rule.n)
        reject_binary_addresses(rule, "addresses", trits, is_signed=False)
        rule = scd.Rule(rule.n, zero_is_wildcard=True)
    if locations is None:
        DenseMemory(rule).read(rows)
        yield lambda inverse: DenseMemory(rule, inverse)
        return
    empty = SparseMemory(rule, locations, seed, n=None if hasattr(rule, "n") else rows.shape[1])
    check_fit_size(len(rows[stored]), empty.size)
    empty._parse_addresses("addresses", rows)
    empty._initialize_locations(rows[stored])
    with empty._state.locations.enable_cache():
        yield lambda inverse: copy(empty)


def write_plain_and_iterated(
    create_memory: MemoryFactory, x: Array, y: Array, epochs: int
) -> dict[str, Memory]:
    """Return the memories "plain" and "iterated", with the data `y` at the addresses `x`."""
    plain, iterated = create_memory("none"), create_memory("none")
    points, means = _merge_duplicates(x, y)
    try:
        plain.write(points, means)
    except InactiveAddressError as error:  # such rows read 0, which counts in the errors
        points, means = (np.delete(array, error.rows, axis=0) for array in (points, means))
        plain.write(points, means)
    if plain.read(x).any():  # otherwise nothing is activated, or there is no error to correct
        iterated.correct(points, means, epochs)
    return {"plain": plain, "iterated": iterated}


def store_in_one_step(memory: Memory, x: Array, y: Array, exact: bool | None) -> Fit | None:
    """Store `y` at `x` by a fit in a sparse memory, or by the inverse rule in a dense one."""
    if isinstance(memory, SparseMemory):
        return memory.fit(x, y, exact)
    memory.write(*_merge_duplicates(x, y))
    return None


def compute_rescaling_factor(sums: Array, data: Array) -> float:
    """Return the factor that takes `sums` nearest to `data`, or 1 if they are all 0."""
    if not sums.any():
        return 1.0
    scale = compute_scale(sums)
    return float(np.sum(sums / scale * data) / np.sum((sums / scale) ** 2) / scale)


def _merge_duplicates(x: Array, y: Array) -> tuple[Array, Array]:
    """Return each distinct address once, with the mean of its data."""
    groups = group_addresses(x)
    first_rows = np.unique(groups, return_index=True)[1]
    if len(first_rows) == len(x):
        return x, y
    numbers, data_format = parse_data(y, len(y), is_single=False, column_count=None)
    means = average_groups(numbers, groups)
    rows = means.to_floats() if numbers.is_float else means.to_rationals()
    return x[first_rows], data_format.restore_shape(rows)
