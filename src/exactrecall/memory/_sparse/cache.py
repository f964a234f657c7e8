"""Results that memories with the same locations share while their methods are compared."""

from collections.abc import Callable
from typing import Any, TypeVar

from exactrecall.memory._rationals import Array
from exactrecall.memory._sparse.activation import Activation, SparseActivation

MAX_CACHE_BYTES = 2**26

_BYTES_PER_ENTRY = 16  # of a sparse activation, with its compacted column

_System = TypeVar("_System")


class AddressCache:
    """The activations of the latest batches of addresses, and the latest system of equations."""

    def __init__(self) -> None:
        self._activations: dict[bytes, SparseActivation] = {}
        self._systems: dict[bytes, Any] = {}

    def get_activation(self, rows: Array, compute: Callable[[Array], Activation]) -> Activation:
        """Return `compute(rows)`. Beyond `MAX_CACHE_BYTES`, the oldest results are evicted."""
        key = rows.tobytes()
        activation = self._activations.get(key) or compute(rows)
        if isinstance(activation, SparseActivation):  # a dense one computes its weights on demand
            self._activations[key] = activation
            while self._count_bytes() > MAX_CACHE_BYTES:
                del self._activations[next(iter(self._activations))]
        return activation

    def get_system(self, rows: Array, build: Callable[[], _System]) -> _System:
        """Return `build()`, the system of the addresses `rows` in an empty memory."""
        key = rows.tobytes()
        if key not in self._systems:
            self._systems.clear()  # free the previous decomposition first
            self._systems[key] = build()
        system: _System = self._systems[key]
        return system

    def _count_bytes(self) -> int:
        items = self._activations.items()
        return sum(len(key) + _BYTES_PER_ENTRY * item.entry_count for key, item in items)
