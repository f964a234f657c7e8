"""The Python functions to which the symbols of section 3 are bound."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from math import prod
from typing import Any

import numpy as np

from exactrecall import memory, scd

from ..oracles.matrices import Mask, Model, list_masks, list_rows


def create_projection(present: Mask) -> Any:
    """Return the diagonal matrix of EQ 6."""
    return np.diag(present)


def mask_values(observed: Mask, values: Any) -> Any:
    """Return `values`, with 0 at each input that is not observed (section 3.1)."""
    return np.where(observed, np.array(values, dtype=object), 0).tolist()


def get_activation(x: Sequence[int], address: Sequence[int]) -> int:
    """Return the library's activation for the SCD."""
    return int(scd.activation(x, address))


@lru_cache(maxsize=256)
def _write_memory(n: int, present: Mask, y: tuple[Any, ...]) -> memory.SparseMemory:
    model = Model(n)
    stored = memory.SparseMemory(model.rule, list(compress(model.addresses, present)))
    # An input that activates no location adds nothing to EQ 5, and the library refuses it.
    active = [any(compress(row, present)) for row in list_rows(model.A)]
    stored.write(list(compress(model.addresses, active)), list(compress(y, active)))
    return stored


def get_contents(n: int, present: Mask, y: tuple[Any, ...]) -> list[Any]:
    """Return the library's contents after writing `y`, with 0 where there is no location."""
    contents = iter(np.ravel(_write_memory(n, present, y).contents).tolist())
    return [next(contents) if is_present else 0 for is_present in present]


def read_every_address(n: int, present: Mask, y: tuple[Any, ...]) -> list[Any]:
    """Return the library's sums after writing `y`."""
    return list(_write_memory(n, present, y).read(Model(n).addresses).tolist())


def stack_projections(m: int) -> Any:
    """Return the projection for each of `list_masks(m)`, as a column of blocks."""
    return np.vstack([create_projection(present) for present in list_masks(m)])


def stack_sums(A: Any, contents: Any, m: int) -> Any:
    """Return the sums of EQ 8 for each of `list_masks(m)`, given the dense `contents`."""
    rule = np.array(A, dtype=object).reshape(m, m)
    return [value for present in list_masks(m) for value in rule @ mask_values(present, contents)]


def compute_mean(blocks: Any, m: int, p: Any) -> Any:
    """Return the mean of a column of `blocks`, if each location exists with probability `p`."""
    weights = [prod(p if bit else 1 - p for bit in present) for present in list_masks(m)]
    return np.tensordot(weights, np.array(blocks, dtype=object).reshape(2**m, m, -1), 1).tolist()
