"""The counters of a sparse memory, whose integer dtype widens instead of overflowing."""

import math
from collections.abc import Callable

import numpy as np

from exactrecall._numeric.limbs import compute_max_magnitude
from exactrecall._validation.limits import check_limit
from exactrecall.memory._rationals import Array, RationalArray, select_integer_dtype
from exactrecall.memory._sparse.activation import Activation, SparseActivation

MAX_COUNTER_BYTES = 2**33

_FLOAT = np.dtype(np.float64)
_OBJECT_BYTES = 40


class Counters:
    """A row for each location that has been written, over one denominator; or float64 rows.

    Location i has row slots[i] of the table. Row 0 stays zero, for unwritten locations.
    """

    def __init__(self, location_count: int, column_count: int) -> None:
        self._slots = np.zeros(location_count, np.int32)
        self._table = RationalArray(np.zeros((1, column_count), np.int8))
        self._row_count = 1
        self._bound = 0  # an upper bound on the magnitude of the numerators

    @property
    def column_count(self) -> int:
        return int(self._table.values.shape[1])

    @property
    def entry_count(self) -> int:
        return self._row_count * self.column_count

    @property
    def written_count(self) -> int:
        return self._row_count - 1

    @property
    def is_exact(self) -> bool:
        return not self._table.is_float

    @property
    def max_bit_length(self) -> int:
        return max(self._bound, self._table.denominator).bit_length()

    def get_written_locations(self) -> Array:
        return np.flatnonzero(self._slots)

    def get_written_rows(self) -> tuple[Array, RationalArray]:
        """Return the indices of the written locations, and their rows."""
        locations = self.get_written_locations()
        rows = self._table.values[self._slots[locations]]
        return locations, RationalArray(rows, self._table.denominator)

    def create_rollback(self, active_locations: Array) -> Callable[[], None]:
        """Return a function that undoes all later changes to `active_locations`."""
        table, row_count, bound = self._table, self._row_count, self._bound
        slots = self._slots[active_locations]
        occupied = slots[slots > 0]
        rows = table.values.take(occupied, axis=0)

        def rollback() -> None:
            table.values[occupied] = rows
            table.values[row_count : row_count + len(slots)] = 0
            self._slots[active_locations] = slots
            self._table, self._row_count, self._bound = table, row_count, bound

        return rollback

    def read(self, activation: Activation) -> RationalArray:
        table = self._get_used_table()
        if isinstance(activation, SparseActivation) and self.is_exact:
            dtype = select_integer_dtype(max(self._bound, 1) * activation.max_row_sum)
            sums = activation.gather_sum(table.values, self._slots, dtype)
            return RationalArray(sums, table.denominator * activation.denominator)
        with np.errstate(over="ignore", invalid="ignore"):
            return RationalArray(
                _check_finite(activation.gather_sum(table.to_floats(), self._slots, _FLOAT))
            )

    def estimate_read_error(self, activation: Activation) -> Array:
        """Return the size of the rounding error in each sum that `read` takes from floats."""
        table = self._get_used_table()
        magnitudes = activation.gather_sum(np.abs(table.values), self._slots, _FLOAT)
        return np.asarray(np.abs(magnitudes) * np.finfo(_FLOAT).eps)

    def write(self, activation: Activation, data: RationalArray) -> None:
        """Add S^T data (EQ 5)."""
        active_locations = activation.active_locations
        if not isinstance(activation, SparseActivation) or data.is_float or not self.is_exact:
            rows = self._get_float_rows(active_locations)
            with np.errstate(over="ignore", invalid="ignore"):
                activation.scatter_add(data.to_floats(), rows)
            self.set_rows(active_locations, RationalArray(_check_finite(rows)))
            return
        old_denominator = self._table.denominator
        denominator = math.lcm(old_denominator, data.denominator * activation.denominator)
        numerators = data.scale_numerators(denominator // activation.denominator)
        bound = self._bound * (denominator // old_denominator)
        bound += activation.max_column_sum * max(compute_max_magnitude(numerators), 1)
        self.check_capacity(len(active_locations), bound.bit_length())
        dtype = select_integer_dtype(bound)
        if self._row_count == 1:  # the new rows can be the table, without a copy
            row_count = len(active_locations) + 1
            table = self._allocate_table(row_count, dtype)
            activation.scatter_add(numerators, table[1:row_count])
            self._table = RationalArray(table, denominator)
            self._row_count, self._bound = row_count, bound
            self._slots[active_locations] = np.arange(1, row_count)
            return
        rows = self._get_rows(active_locations).scale_numerators(denominator)
        rows = rows.astype(dtype, copy=False)
        activation.scatter_add(numerators, rows)
        self.set_rows(active_locations, RationalArray(rows, denominator))

    def add_floats(self, active_locations: Array, change: Array) -> None:
        """Add `change` to the rows of `active_locations`. Overwrites `change`."""
        if self._row_count > 1:
            with np.errstate(over="ignore", invalid="ignore"):
                change += self._get_float_rows(active_locations)
        self.set_rows(active_locations, RationalArray(_check_finite(change)))

    def set_rows(self, active_locations: Array, rows: RationalArray) -> None:
        """Store `rows`, which are floats or have a multiple of the current denominator."""
        old_table, slots = self._table, self._slots[active_locations]
        new_indices = np.flatnonzero(slots == 0)
        row_count = self._row_count + len(new_indices)
        slots[new_indices] = np.arange(self._row_count, row_count)
        if (rows.is_float, rows.denominator) != (old_table.is_float, old_table.denominator):
            old_table = self._get_used_table()  # spare rows need no conversion
        if rows.is_float:
            bound, dtype, values = 0, _FLOAT, old_table.to_floats()
        else:
            values = old_table.scale_numerators(rows.denominator)
            bound = max(
                self._bound * (rows.denominator // old_table.denominator),
                compute_max_magnitude(rows.values),
            )
            dtype = select_integer_dtype(bound)
        if row_count > len(values) or dtype != values.dtype:
            table = self._allocate_table(row_count, dtype)
            table[: self._row_count] = values[: self._row_count]
            values = table
        values[slots] = rows.values
        self._table = RationalArray(values, rows.denominator)
        self._row_count, self._bound = row_count, bound
        self._slots[active_locations] = slots

    def check_capacity(self, new_row_count: int, bits: int) -> None:
        """Raise ValueError if `new_row_count` more rows of `bits` bits would exceed the limit."""
        entry_bytes = (
            select_integer_dtype(2**bits - 1).itemsize if bits < 64 else _OBJECT_BYTES + bits // 8
        )
        row_count = min(self._row_count + new_row_count, len(self._slots))
        check_limit(
            "the size of the counters",
            row_count * self.column_count * entry_bytes,
            MAX_COUNTER_BYTES,
            unit="bytes",
            hint="use fewer columns or locations",
        )

    def _allocate_table(self, row_count: int, dtype: np.dtype) -> Array:
        """Return zeros for `row_count` rows, and up to as many spare rows.

        The spare rows of a numeric table occupy no physical memory until they are written.
        """
        max_row_count = MAX_COUNTER_BYTES // (self.column_count * dtype.itemsize)
        capacity = min(2 * row_count, len(self._slots) + 1, max_row_count)
        return np.zeros((max(capacity, row_count), self.column_count), dtype)

    def _get_used_table(self) -> RationalArray:
        """Return a view of the table without its spare rows."""
        return RationalArray(self._table.values[: self._row_count], self._table.denominator)

    def _get_rows(self, active_locations: Array) -> RationalArray:
        rows = self._table.values.take(self._slots[active_locations], axis=0)
        return RationalArray(rows, self._table.denominator)

    def _get_float_rows(self, active_locations: Array) -> Array:
        self.check_capacity(len(active_locations), 63)
        if self._row_count == 1:
            return np.zeros((len(active_locations), self.column_count))
        return self._get_rows(active_locations).to_floats()


def _check_finite(values: Array) -> Array:
    if not np.isfinite(values).all():
        raise OverflowError("a sum of floats exceeds 1e308: scale the data, or give it exactly")
    return values
