"""The equations that a sparse memory must satisfy to store new data and preserve the old."""

from dataclasses import dataclass, field

import numpy as np

from exactrecall._validation.limits import check_limit
from exactrecall.memory._rationals import Array
from exactrecall.memory._sparse.activation import Activation, DenseActivation, SparseActivation
from exactrecall.memory._sparse.address_record import (
    StoredAddresses,
    decode_addresses,
    encode_addresses,
)
from exactrecall.memory._sparse.least_norm import (
    MAX_FIT_RANK,
    Decomposition,
    check_fit_size,
    compute_svd,
)
from exactrecall.memory._sparse.locations import Locations, RadialLocations
from exactrecall.memory._sparse.state import State

_MAX_ROWS_LISTED = 100
_MIN_COVERED_NORM = 1e-3  # of an address's weights, relative to the rule at distance 0


class InactiveAddressError(ValueError):
    """Some addresses activate no location, so nothing was stored.

    Parameters
    ----------
    rows : list of int
        The indices of those addresses, also available as the attribute `rows`.

    Examples
    --------
    >>> from exactrecall import memory, scd
    >>> try:
    ...     memory.SparseMemory(scd.Rule(1), [[1]]).write([[1], [-1]], [5, 6])
    ... except InactiveAddressError as error:
    ...     print(error.rows)
    [1]
    """

    _reason = (
        "activate no location, so nothing was stored: use more locations, locations nearer to "
        "them, or a wider rule"
    )

    def __init__(self, rows: list[int]) -> None:
        super().__init__(rows)
        self.rows = rows

    def __str__(self) -> str:
        omitted_count = len(self.rows) - _MAX_ROWS_LISTED
        suffix = f" and {omitted_count:,} more" if omitted_count > 0 else ""
        listed_rows = f"{self.rows[:_MAX_ROWS_LISTED]}{suffix}"
        return f"addresses in rows {listed_rows} (counting from 0) {self._reason}"


class UncoveredAddressError(InactiveAddressError):
    """Some addresses are too far from the random locations placed for earlier ones."""

    _reason = (
        "are too far from the random locations, which were placed for the first addresses stored, "
        "so nothing was stored: store all addresses in the first call, pass locations that cover "
        "them, or use a wider rule"
    )


@dataclass
class System:
    """The activations of `fixed_count` stored addresses that keep their sums, then the given ones.

    `adjustable` is `activation` without the locations that must not change. `given_keys` has the
    encoded address of each given row.
    """

    activation: Activation
    adjustable: Activation
    fixed_count: int
    given_keys: list[bytes]
    _svd: Decomposition | None = field(default=None, init=False)

    @property  # in Python 3.11, cached_property would hold one lock for all instances
    def svd(self) -> Decomposition:
        """The decomposition of `adjustable` with the default cutoff, computed on first use."""
        if self._svd is None:
            self._svd = compute_svd(self.adjustable, self.fixed_count)
        return self._svd


def require_active_rows(activation: Activation, start: int = 0) -> None:
    """Raise InactiveAddressError if a row from index `start` on activates no location."""
    if rows := [row - start for row in activation.find_inactive_rows() if row >= start]:
        raise InactiveAddressError(rows)


def require_covered_rows(state: State, rows: Array, activation: Activation) -> None:
    """Raise UncoveredAddressError if locations placed by an earlier call do not cover `rows`.

    `state` precedes the call, and `rows` are the last rows of `activation`. At such an address,
    crosstalk dominates a written datum, and a fit needs counters far larger than the data.
    """
    if not (state.is_auto_placed and state.levels and isinstance(activation, DenseActivation)):
        return
    assert isinstance(state.locations, RadialLocations)
    start = activation.row_count - len(rows)
    weak_rows = activation.find_inactive_rows(_MIN_COVERED_NORM)
    uncovered = {row - start for row in weak_rows if row >= start}
    if uncovered := uncovered.union(state.locations.find_distant_rows(rows)):
        raise UncoveredAddressError(sorted(uncovered))


def build_system(state: State, rows: Array, preserve: bool) -> System:
    """Return the equations for new data at the addresses `rows`."""
    locations, stored = state.locations, state.stored if preserve else StoredAddresses()
    if locations.cache and not stored.keys and not len(stored.frozen_locations):
        return locations.cache.get_system(rows, lambda: _create_system(locations, stored, rows))
    return _create_system(locations, stored, rows)


def _create_system(locations: Locations, stored: StoredAddresses, rows: Array) -> System:
    if not len(rows):
        raise ValueError("addresses must hold at least one address, not none")
    check_fit_size(len(rows), locations.size)
    given_keys = encode_addresses(rows)
    distinct_keys = set(given_keys)
    if keys := [key for key in stored.keys if key not in distinct_keys]:
        check_limit(
            "the number of addresses, counting the stored addresses to preserve,",
            min(len(keys) + len(rows), locations.size),
            MAX_FIT_RANK,
            hint="use write, or preserve=False to let the stored data change",
        )
        rows = np.vstack([decode_addresses(keys, rows.dtype, locations.n), rows])
    activation = locations.compute_activation(rows)
    if not len(stored.frozen_locations):
        return System(activation, activation, len(keys), given_keys)
    if isinstance(activation, SparseActivation):
        adjustable = activation.select_entries(
            ~np.isin(activation.locations, stored.frozen_locations)
        )
        blocked_rows = set(adjustable.find_inactive_rows()) - set(activation.find_inactive_rows())
        if all(row < len(keys) for row in blocked_rows):
            return System(activation, adjustable, len(keys), given_keys)
    raise ValueError(
        "some addresses activate only locations that hold data of unrecorded addresses (from a "
        "version-1 file, or beyond the limit of the record), so nothing was stored: store all "
        "the data in a new memory, or pass preserve=False to let that data change"
    )
