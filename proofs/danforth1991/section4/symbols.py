"""The Python functions to which the symbols of section 4 are bound.

The library refuses the report's step, which diverges. Step 1/100 with a rule M is step 1 with the
rule A = M/10, whose contents are 10 times as large and whose sums are the same.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from typing import Any

from exactrecall import kanerva, memory

from ..oracles import cube
from ..oracles.matrices import Mask, Model, create_matrix, list_rows

SCALE = 10
STEP = Fraction(1, SCALE**2)
ONE_TRIT = Model(1)


def correct_errors(
    model: Model, y: Any, epochs: int, step: Any = STEP, exact: bool = True
) -> memory.DenseMemory:
    """Return the library's memory after `epochs` epochs on the data `y`, from empty."""
    stored = memory.DenseMemory(model.rule, inverse="none")
    stored.correct(model.addresses, y, epochs, step, exact=exact)
    return stored


def build_scaled_rule(n: int, r: int) -> Any:
    """Return the literal matrix of Kanerva's rule, divided by `SCALE`."""
    return Model(n, r).A / SCALE


def build_pseudo_inverse(n: int, r: int) -> Any:
    """Return the library's pseudo-inverse of `build_scaled_rule(n, r)`."""
    return create_matrix(cube.build_radial_matrix(kanerva.Rule(n, r).pseudo_inverse())) * SCALE


@lru_cache(maxsize=256)
def _get_memory(n: int, r: int, y: tuple[Any, ...], t: int) -> memory.DenseMemory:
    return correct_errors(Model(n, r), y, t)


def get_contents(n: int, r: int, y: tuple[Any, ...], t: int) -> Any:
    """Return the library's contents after `t` epochs."""
    return (SCALE * _get_memory(n, r, y, t).contents).tolist()


def read_every_address(n: int, r: int, y: tuple[Any, ...], t: int) -> Any:
    """Return the library's sums after `t` epochs."""
    return _get_memory(n, r, y, t).read(Model(n, r).addresses).tolist()


def select_values(values: Sequence[Any], mask: Mask) -> list[Any]:
    """Return the `values` at which `mask` is 1, or raise ValueError if there are none."""
    if not any(mask):
        raise ValueError(f"mask must select an address, not {mask}")
    return list(compress(values, mask))


def build_sparse_rule(observed: Mask, present: Mask) -> Any:
    """Return the activations of `ONE_TRIT`: a row for each point and a column for each location."""
    rows = select_values(list_rows(ONE_TRIT.A), observed)
    return create_matrix([select_values(row, present) for row in rows])


def create_sparse_memory(present: Mask) -> memory.SparseMemory:
    """Return the library's empty memory for `ONE_TRIT`, with the locations in `present`."""
    return memory.SparseMemory(ONE_TRIT.rule, select_values(ONE_TRIT.addresses, present))


def fit_data(observed: Mask, present: Mask, values: Sequence[Any]) -> Any:
    """Return the contents after the library's one-step fit of the observed `values`."""
    stored, points = create_sparse_memory(present), select_values(ONE_TRIT.addresses, observed)
    stored.fit(points, select_values(values, observed), exact=True)
    return stored.contents.tolist()
