"""A memory with locations at only some addresses (EQ 5-9, footnote 4)."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, SupportsIndex

import numpy as np

from exactrecall import kanerva, radial, scd
from exactrecall._io.paths import FilePath
from exactrecall._numeric.limbs import compute_max_magnitude
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_integer
from exactrecall.memory._addresses import reject_binary_addresses
from exactrecall.memory._correction import Correction
from exactrecall.memory._data import parse_data
from exactrecall.memory._locking import InstanceLock, hold_lock
from exactrecall.memory._rationals import Array, RationalArray, select_integer_dtype
from exactrecall.memory._sparse import fitting
from exactrecall.memory._sparse.activation import Activation
from exactrecall.memory._sparse.address_record import StoredAddresses, encode_addresses
from exactrecall.memory._sparse.counters import MAX_COUNTER_BYTES, Counters
from exactrecall.memory._sparse.fitting import Fit
from exactrecall.memory._sparse.locations import (
    CubeLocations,
    RadialLocations,
    create_locations,
    has_explicit_rows,
)
from exactrecall.memory._sparse.ridge import validate_ridge
from exactrecall.memory._sparse.serialization import load_state, save_state
from exactrecall.memory._sparse.state import State, initialize_locations
from exactrecall.memory._sparse.system import (
    build_system,
    require_active_rows,
    require_covered_rows,
)

MAX_ITERATIONS = 10_000


@dataclass(frozen=True, repr=False, eq=False)
class Cleanup:
    """The result of `SparseMemory.clean_up`, with an entry for each cue.

    Attributes
    ----------
    addresses : numpy.ndarray
        The final address.
    settled : numpy.ndarray
        Whether the final address is a fixed point that reads data, without a tie in every bit.
    reads : numpy.ndarray
        The number of reads performed.

    Examples
    --------
    >>> memory = SparseMemory(scd.Rule(2), locations=[[0, 0]])
    >>> memory.write([1, -1], [1, -1])
    >>> memory.clean_up([[-1, -1]])
    <Cleanup: 1 of 1 cues settled>
    """

    addresses: Array
    settled: Array
    reads: Array

    def __repr__(self) -> str:
        return f"<Cleanup: {np.sum(self.settled):,} of {np.size(self.settled):,} cues settled>"


class SparseMemory:
    """Kanerva's sparse distributed memory, for any activation rule (EQ 5-9).

    Methods are thread-safe, and a call that raises leaves the memory unchanged.

    Parameters
    ----------
    rule : kanerva.CubeRule, scd.Rule or radial.Rule
        The activation rule.
    locations : int or array_like
        The number of random locations, or their addresses as rows. Random radial locations start
        in the unit ball, and move to the scale of the first addresses stored if necessary.
    seed : int
        The seed of random locations.
    n : int, optional
        The dimension of random locations of a radial rule.
    selected : int, optional
        The number of nonzero coordinates of each random SCD location.

    Raises
    ------
    TypeError, ValueError
        If an argument is invalid, or the locations exceed 10^8 or 4 GiB.

    Examples
    --------
    >>> memory = SparseMemory(kanerva.Rule(3, 1), locations=[[0, 0, 0], [0, 0, 1], [1, 1, 1]])
    >>> memory.write([[0, 0, 0], [0, 1, 1]], [5, 1])
    >>> memory.contents.tolist(), memory.read([[0, 0, 0], [0, 1, 1]]).tolist()
    ([5, 6, 1], [11, 7])
    """

    def __init__(
        self,
        rule: kanerva.CubeRule | scd.Rule | radial.Rule,
        locations: Any = 100_000,
        seed: SupportsIndex = 0,
        *,
        n: SupportsIndex | None = None,
        selected: SupportsIndex | None = None,
    ) -> None:
        location_set = create_locations(rule, locations, seed, n, selected)
        is_movable = isinstance(location_set, RadialLocations) and not has_explicit_rows(locations)
        placement_seed = validate_integer("seed", seed, 0) if is_movable else None
        self._state = State(
            rule, location_set, Counters(location_set.size, 2), placement_seed=placement_seed
        )
        self._lock = InstanceLock()

    def __repr__(self) -> str:
        locations = self._state.locations
        return (
            f"<SparseMemory: n = {locations.n}, {locations.size:,} locations, "
            f"{self._state.column_count or 0} columns, "
            f"{'exact' if self.exact else 'in floats'}>"
        )

    @property
    def rule(self) -> Any:
        """The activation rule, as it was given."""
        return self._state.rule

    @property
    def size(self) -> int:
        """The number of locations."""
        return self._state.locations.size

    @property
    def locations(self) -> Array:
        """The address of each location, as a row of a new array."""
        return self._state.locations.unpack_addresses()

    @property
    def exact(self) -> bool:
        """Whether the counters are exact. Once they are floats, they stay floats."""
        return self._state.counters.is_exact

    @property
    def column_count(self) -> int | None:
        """The number of data columns, or None before any data is stored."""
        return self._state.column_count

    @property
    @hold_lock
    def contents(self) -> Array:
        """The counters of EQ 7, with a row for each location, in a new array."""
        written, rows = self._state.counters.get_written_rows()
        data = self._convert_result(rows)
        shape = (self.size, data.shape[1])
        byte_count = shape[0] * shape[1] * data.itemsize
        check_limit("the size of contents", byte_count, MAX_COUNTER_BYTES, unit="bytes")
        contents = np.zeros(shape, data.dtype)
        contents[written] = data
        return np.asarray(self._state.data_format.restore_shape(contents))

    @hold_lock
    def write(self, addresses: Any, data: Any) -> None:
        """Add each datum to the locations that its address activates: the plain rule (EQ 5).

        Parameters
        ----------
        addresses, data : array_like
            One address or rows of addresses, and a number or a row for each.

        Raises
        ------
        InactiveAddressError
            If an address activates no location, or random radial locations do not cover it.
        TypeError, ValueError
            If an argument is invalid, or a size limit is exceeded.
        OverflowError
            If a float counter would exceed 1e308.

        Examples
        --------
        >>> memory = SparseMemory(scd.Rule(2), locations=[[1, 0], [0, 1], [-1, 0]])
        >>> memory.write([[1, 1]] * 200, [[1, -1]] * 200)
        >>> memory.read([1, -1]).tolist()
        [200, -200]
        """
        rows, numbers, next_state = self._parse_batch(addresses, data)
        if not len(rows):
            return
        activation = next_state.locations.compute_activation(rows)
        if next_state.data_format.exceeds_float64 and self.exact:
            numbers = numbers.to_exact()
        if (
            next_state.rounding_margin.any()
        ):  # a small fractional datum must not be rounded to an integer
            is_integer = fitting.find_integer_columns(numbers.to_floats()[:, :-1])
            next_state = replace(
                next_state, rounding_margin=next_state.rounding_margin * is_integer
            )
        previous_state = self._state
        with self._update_state(next_state, rows, activation):
            next_state.counters.write(activation, numbers)
            # These checks follow the write, which computes the row norms under a graded rule.
            require_covered_rows(previous_state, rows, activation)
            require_active_rows(activation)

    @hold_lock
    def read(self, addresses: Any) -> Any:
        """Return the sums of EQ 4 at `addresses`, without a threshold.

        Parameters
        ----------
        addresses : array_like
            One address, or rows of addresses.

        Returns
        -------
        numpy.ndarray or number
            The sums, shaped like the data: int64 if they are integers that fit, and otherwise `int`
            and `Fraction`. They are floats if floats were written or the counters are not `exact`,
            except that integers stored by `fit` are returned as integers.

        Raises
        ------
        TypeError, ValueError
            If `addresses` is invalid.

        Examples
        --------
        >>> memory = SparseMemory(scd.Rule(1), locations=[[1], [0]])
        >>> memory.write([1], 5)
        >>> memory.read([[1], [-1]]).tolist()
        [10, 5]
        """
        rows, is_single = self._parse_addresses("addresses", addresses)
        sums, data_format = self._convert_result(self._read_sums(rows)), self._state.data_format
        if self._state.rounding_margin.any():
            sums = fitting.round_near_integers(sums, self._state.rounding_margin)
            if not data_format.has_floats and _has_only_integers(sums):
                sums = sums.astype(np.int64)
        return data_format.restore_shape(sums, is_single)

    @hold_lock
    def count_active_locations(self, addresses: Any) -> Any:
        """Return the number of locations that each address activates.

        A location is active if its weight is not 0 or, under a graded radial rule, is above 1% of
        the rule's value at distance 0.

        Parameters
        ----------
        addresses : array_like
            One address, or rows of addresses.

        Returns
        -------
        numpy.ndarray or int
            A count for each address.

        Raises
        ------
        TypeError, ValueError
            If `addresses` is invalid.

        Examples
        --------
        >>> memory = SparseMemory(scd.Rule(2), [[1, 0], [-1, 0]])
        >>> memory.count_active_locations([[1, -1], [0, -1]]).tolist()
        [1, 2]
        """
        rows, is_single = self._parse_addresses("addresses", addresses)
        batches = self._state.locations.iter_activations(rows)
        counts = np.concatenate([batch.count_active_locations() for batch in batches])
        return int(counts[0]) if is_single else counts

    @hold_lock
    def fit(
        self,
        addresses: Any,
        data: Any,
        exact: bool | None = None,
        *,
        preserve: bool = True,
        ridge: Any = 0,
    ) -> Fit:
        """Add the least-norm change that makes each address read its datum (footnote 4).

        With S the activations of the addresses, the change is S^+ (y - S contents), the limit of
        error correction. Linearly dependent rows get the least-squares solution. Integers are
        recalled exactly from a fit in floats too: `read` rounds a sum that is within the measured
        rounding error of an integer.

        Parameters
        ----------
        addresses, data : array_like
            One address or rows of addresses, and a number or a row for each. A datum replaces
            what its address read before.
        exact : bool, optional
            Whether to solve in rationals or in floats. By default, small problems are exact.
        preserve : bool
            Whether to keep the sums at all other stored addresses. A row that conflicts with those
            is listed in `Fit.missed`.
        ridge : number or "auto"
            A penalty: the change minimizes the squared error plus `ridge` times its own squared
            norm. This gives up total recall for a lower error at other addresses. "auto" selects
            the largest penalty whose mean squared leave-one-out error is within one standard
            error, and within 3%, of the least.

        Returns
        -------
        Fit
            Which rows were recalled, determined by reading them back, and the condition number.

        Raises
        ------
        InactiveAddressError
            If random radial locations, placed by an earlier call, do not cover an address.
        TypeError, ValueError
            If an argument is invalid, a limit is exceeded, or the stored data cannot be preserved.

        Examples
        --------
        >>> memory = SparseMemory(kanerva.Rule(3, 1), locations=[[0, 0, 0], [0, 0, 1], [1, 1, 1]])
        >>> memory.fit([[0, 0, 0], [0, 1, 1]], [5, 1])
        <Fit: exact recall, rank 2>
        >>> memory.read([[0, 0, 0], [0, 1, 1]]).tolist()
        [5, 1]
        >>> memory.fit([[1, 1, 1], [1, 1, 0]], [2, 4])
        <Fit: rows [0, 1] missed, error 1, rank 1, linearly dependent rows [0, 1]>
        >>> memory = SparseMemory(scd.Rule(1), locations=[[1], [0]])
        >>> memory.fit([1], 5, ridge=1).ridge, memory.read([1])
        (Fraction(1, 1), Fraction(10, 3))
        """
        penalty = validate_ridge(ridge)
        rows, numbers, next_state = self._parse_batch(addresses, data)
        system = build_system(next_state, rows, preserve)
        require_covered_rows(self._state, rows, system.activation)
        with self._update_state(next_state, rows, system.adjustable):
            result, rounding_margin = fitting.fit_counters(
                next_state.counters, system, numbers, exact, next_state.rounding_margin, penalty
            )
            self._state = replace(next_state, rounding_margin=rounding_margin)
        return result

    @hold_lock
    def correct(
        self,
        addresses: Any,
        data: Any,
        epochs: SupportsIndex,
        step: Any = None,
        *,
        preserve: bool = True,
    ) -> Correction:
        """Run error correction on these points, in floats (EQ 12-15). Its limit is `fit`.

        Parameters
        ----------
        addresses, data : array_like
            One address or rows of addresses, and a number or a row for each.
        epochs : int
            The number of epochs, from 0 to 10^7.
        step : number, optional
            The step size, below 2/sigma^2 for the largest singular value sigma of the activations.
            The default is 1/sigma^2.
        preserve : bool
            Whether every epoch keeps the sums at all other stored addresses.

        Returns
        -------
        Correction
            The error at each epoch, the step and its bound.

        Raises
        ------
        InactiveAddressError
            If an address activates no location, or random radial locations do not cover it.
        TypeError, ValueError
            If an argument is invalid, `step` does not converge, a limit is exceeded, or the stored
            data cannot be preserved.

        Examples
        --------
        >>> memory = SparseMemory(kanerva.Rule(3, 1), locations=[[0, 0, 0], [0, 0, 1], [1, 1, 1]])
        >>> memory.correct([[0, 0, 0], [0, 1, 1]], [5, 1], epochs=20)
        <Correction: 20 epochs, error 3.61 to 0.000601, in floats>
        """
        rows, numbers, next_state = self._parse_batch(addresses, data)
        system = build_system(next_state, rows, preserve)
        require_covered_rows(self._state, rows, system.activation)
        require_active_rows(system.activation, system.fixed_count)
        with self._update_state(next_state, rows, system.adjustable):
            result, rounding_margin = fitting.correct_counters(
                next_state.counters,
                system,
                numbers.to_floats(),
                epochs,
                step,
                next_state.rounding_margin,
            )
            self._state = replace(next_state, rounding_margin=rounding_margin)
        return result

    @hold_lock
    def clean_up(self, cues: Any, iterations: SupportsIndex = 20) -> Cleanup:
        """Iterate reads from each cue, using each result as the next address, to a fixed point.

        Each bit is set by the majority of the data read, whether that was written as 0/1 or as
        -1/+1, and a tie keeps the bit. Under a radial rule the next address is the weighted mean
        of the data. A cue that reads no data, or a tie in every bit, is not `settled`.

        Parameters
        ----------
        cues : array_like
            One starting address, or rows of them.
        iterations : int
            The maximum number of reads for each cue, from 1 to 10,000.

        Returns
        -------
        Cleanup
            The final addresses, whether each is a fixed point, and the numbers of reads.

        Raises
        ------
        TypeError, ValueError
            If an argument is invalid, or the stored data are not addresses.

        Examples
        --------
        >>> memory = SparseMemory(kanerva.Rule(6, 2), locations=64)
        >>> patterns = [[0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0]]
        >>> memory.write(patterns, patterns)
        >>> memory.clean_up([0, 1, 0, 1, 1, 1]).addresses.tolist()
        [0, 0, 0, 1, 1, 1]
        """
        iterations = validate_integer("iterations", iterations, 1, MAX_ITERATIONS)
        locations = self._state.locations
        rows, is_single = self._parse_addresses("cues", cues)
        is_real = isinstance(locations, RadialLocations)
        if self._state.column_count != locations.n:
            raise ValueError(
                f"clean-up needs a memory whose data are addresses of length {locations.n}"
            )
        levels = self._state.levels
        is_mixed = isinstance(locations, CubeLocations) and {-1, 0} <= levels
        if is_mixed or (not is_real and levels - {-1, 0, 1}):
            raise ValueError("clean-up needs a memory whose data are all 0/1 or all -1/+1")
        rows, pending_indices = rows.copy(), np.arange(len(rows))
        read_counts, is_settled = np.zeros(len(rows), int), np.zeros(len(rows), bool)
        for _ in range(iterations):
            current = rows[pending_indices]
            sums = self._read_sums(current)
            updated, is_decided = self._compute_next_addresses(current, sums)
            rows[pending_indices] = updated
            read_counts[pending_indices] += 1
            is_unchanged = (
                np.isclose(updated, current, rtol=1e-12, atol=0) if is_real else updated == current
            )
            is_settled[pending_indices] = is_unchanged.all(axis=1) & is_decided
            pending_indices = pending_indices[~is_unchanged.all(axis=1)]
            if not len(pending_indices):
                break
        if isinstance(locations, CubeLocations):
            # Encode the bits like the cues or, if those are all ones, like the data.
            lowest = np.asarray(cues).min(initial=1)
            is_signed = lowest < 0 or (lowest == 1 and -1 in levels)
            rows = np.where(rows, 1, -1 if is_signed else 0)
        return Cleanup(
            *(array[0] if is_single else array for array in (rows, is_settled, read_counts))
        )

    @hold_lock
    def save(self, path: FilePath) -> None:
        """Write the rule, locations, counters and stored addresses to a versioned .npz file.

        Parameters
        ----------
        path : str or os.PathLike
            The file, which is replaced atomically.

        Raises
        ------
        ValueError
            If the rule is a user-defined radial rule.
        OSError
            If `path` is not writable.

        Examples
        --------
        >>> import tempfile
        >>> memory = SparseMemory(scd.Rule(1), locations=[[1]])
        >>> memory.write([1], 5)
        >>> with tempfile.TemporaryDirectory() as directory:
        ...     memory.save(f"{directory}/memory.npz")
        ...     SparseMemory.load(f"{directory}/memory.npz").contents.tolist()
        [5]
        """
        save_state(self._state, path)

    @classmethod
    def load(cls, path: FilePath) -> "SparseMemory":
        """Restore a memory from a file that `save` wrote, without unpickling. See `save`.

        Parameters
        ----------
        path : str or os.PathLike
            A file of format version 1 or 2.

        Returns
        -------
        SparseMemory
            The restored memory.

        Raises
        ------
        ValueError
            If the file is damaged, is not a saved memory, or has a newer format version.
        OSError
            If `path` is not readable.
        """
        memory = cls.__new__(cls)
        memory._state, memory._lock = load_state(path), InstanceLock()
        return memory

    def _initialize_locations(self, addresses: Any) -> None:
        """Fix random radial locations for `addresses`, as the first call that stores data does."""
        self._state = initialize_locations(
            self._state, self._parse_addresses("addresses", addresses)[0]
        )

    def _parse_addresses(self, name: str, addresses: Any) -> tuple[Array, bool]:
        rows, is_single = self._state.locations.parse_addresses(name, addresses)
        reject_binary_addresses(self.rule, name, rows, self._state.is_signed)
        return rows, is_single

    def _parse_batch(self, addresses: Any, data: Any) -> tuple[Array, RationalArray, State]:
        """Return the addresses, the data with its count column, and the state to adopt."""
        state = self._state
        rows, is_single = self._parse_addresses("addresses", addresses)
        numbers, data_format = parse_data(data, len(rows), is_single, state.column_count)
        if not len(rows):
            return rows, numbers, state
        numbers = _convert_integer_floats(numbers)
        if not state.column_count:
            counters = Counters(state.locations.size, numbers.values.shape[1] + 1)
            state = replace(
                initialize_locations(state, rows), counters=counters, stored=StoredAddresses()
            )
        is_signed = state.is_signed or (isinstance(self.rule, scd.Rule) and bool(rows.min() < 0))
        levels = state.levels | _find_levels(numbers)
        next_state = replace(
            state, data_format=state.data_format | data_format, levels=levels, is_signed=is_signed
        )
        return rows, _append_count_column(numbers), next_state

    @contextmanager
    def _update_state(
        self, next_state: State, rows: Array, activation: Activation
    ) -> Iterator[None]:
        """Adopt `next_state` and record the addresses `rows`, or undo the block if it raises."""
        previous_state, stored = self._state, next_state.stored
        key_count = len(stored.keys)
        restore_counters = next_state.counters.create_rollback(activation.active_locations)

        def rollback() -> None:
            restore_counters()
            stored.truncate_keys(key_count)
            self._state = previous_state

        with self._lock.run_transaction(rollback):
            self._state = next_state
            yield
            if stored.has_capacity(keys := encode_addresses(rows)):
                stored.keys.update(dict.fromkeys(keys))
            else:
                frozen = StoredAddresses(
                    frozen_locations=next_state.counters.get_written_locations()
                )
                self._state = replace(self._state, stored=frozen)

    def _read_sums(self, rows: Array) -> RationalArray:
        counters = self._state.counters
        batches = self._state.locations.iter_read_activations(rows, counters)
        parts = [counters.read(batch) for batch in batches]
        return RationalArray(np.concatenate([part.values for part in parts]), parts[0].denominator)

    @hold_lock
    def _read_counts(self, addresses: Any) -> Array:
        """Return the sums of the count column at `addresses`, as a column of floats."""
        sums = self._read_sums(self._parse_addresses("addresses", addresses)[0])
        return RationalArray(sums.values[:, -1:], sums.denominator).to_floats()

    def _convert_result(self, numbers: RationalArray) -> Array:
        """Return `numbers` without the count column, in the type that `read` documents."""
        data = RationalArray(numbers.values[:, :-1], numbers.denominator)
        if data.is_float or self._state.data_format.returns_floats:
            return data.to_floats()
        if data.denominator == 1 and data.values.dtype != object:
            return data.values.astype(np.int64)
        rationals = data.to_rationals()
        is_integer = all(isinstance(value, int) for value in rationals.flat)
        return (
            rationals.astype(np.int64)
            if is_integer and compute_max_magnitude(rationals) < 2**63
            else rationals
        )

    def _compute_next_addresses(self, rows: Array, totals: RationalArray) -> tuple[Array, Array]:
        """Return the next addresses, and whether the data determines any coordinate of each."""
        if rows.dtype.kind == "f":
            sums, counts = np.hsplit(totals.to_floats(), [-1])
            means = np.divide(sums, counts, out=rows.copy(), where=counts != 0)
            return means, counts[:, 0] != 0
        sums, counts = np.hsplit(totals.values, [-1])
        if not totals.is_float:
            counts = counts.astype(select_integer_dtype(2 * compute_max_magnitude(totals.values)))
        # The count column is the sum of all-ones data, so counts - sums is the vote for 0.
        opposing_votes = 0 if -1 in self._state.levels else counts - sums
        is_tied = sums == opposing_votes
        majority = np.where(sums > opposing_votes, 1, _get_low_value(rows))
        return np.where(is_tied, rows, majority), np.any(~is_tied, axis=1)


def _get_low_value(rows: Array) -> int:
    return 0 if rows.dtype == bool else -1


def _has_only_integers(floats: Array) -> bool:
    return bool(np.abs(floats).max(initial=0) <= 2**53 and (np.rint(floats) == floats).all())


def _convert_integer_floats(numbers: RationalArray) -> RationalArray:
    """Convert `numbers` to a small integer dtype if they are floats with integer values."""
    values = numbers.values
    if numbers.is_float and _has_only_integers(values):
        return RationalArray(values.astype(select_integer_dtype(compute_max_magnitude(values))))
    return numbers


def _find_levels(numbers: RationalArray) -> frozenset[int]:
    """Return those of -1, 0 and 1 that occur in `numbers`, or {2} if another value occurs."""
    if numbers.is_float or numbers.denominator != 1 or compute_max_magnitude(numbers.values) > 1:
        return frozenset({2})
    return frozenset(level for level in (-1, 0, 1) if (numbers.values == level).any())


def _append_count_column(numbers: RationalArray) -> RationalArray:
    """Append a column of ones, whose sums are the total weight of the data in a read."""
    values = numbers.values
    dtype = np.promote_types(values.dtype, select_integer_dtype(numbers.denominator))
    rows = np.full((len(values), values.shape[1] + 1), numbers.denominator, dtype)
    rows[:, :-1] = values
    return RationalArray(rows, numbers.denominator)
