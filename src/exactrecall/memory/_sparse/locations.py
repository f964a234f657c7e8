"""The locations of a sparse memory, and the search for those that an address activates."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sized
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

import numpy as np

from exactrecall import kanerva, radial, scd
from exactrecall._numeric.exact import format_truncated
from exactrecall._numeric.hamming_search import HammingIndex
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_integer
from exactrecall.memory import _addresses
from exactrecall.memory._rationals import Array, RationalArray, create_rational_array
from exactrecall.memory._sparse.activation import Activation, DenseActivation, SparseActivation
from exactrecall.memory._sparse.cache import AddressCache
from exactrecall.memory._sparse.counters import Counters
from exactrecall.memory._sparse.radial_weights import create_weight_function

MAX_LOCATIONS = 10**8
MAX_ADDRESS_LENGTH = 10**6
MAX_LOCATION_BYTES = 2**32
MAX_ACTIVATIONS = 3 * 10**8
"""The limit on the pairs of an address and an active location in one write, fit or correction."""

_PAIRS_PER_BATCH = 2**25
_INDEXING_COST = 20  # the time to copy and index a location, in comparisons with an address
_BLOCK_SIZE = 2**13  # locations; a multiple of 64


class Locations(ABC):
    """`size` addresses of length `n`, held in the array `packed`."""

    n: int
    size: int
    packed: Array
    cache: AddressCache | None = None

    @abstractmethod
    def parse_addresses(self, name: str, addresses: Any) -> tuple[Array, bool]:
        """Return validated rows, and whether `addresses` was a single address."""

    @abstractmethod
    def unpack_addresses(self) -> Array:
        """Return the locations as the rows of a new array."""

    @abstractmethod
    def _compute_batch(self, rows: Array) -> Any: ...

    @contextmanager
    def enable_cache(self) -> Iterator[None]:
        """Set `cache` within the block, in which only one thread may use these locations."""
        self.cache = AddressCache()
        try:
            yield
        finally:
            del self.cache

    def iter_activations(self, rows: Array) -> Iterator[Activation]:
        """Yield the activations of `rows` in batches, which bounds memory use."""
        cache, compute = self.cache, self._compute_batch
        for batch in _split_rows(rows, self.size):
            yield cache.get_activation(batch, compute) if cache else compute(batch)

    def iter_read_activations(self, rows: Array, counters: Counters) -> Iterator[Activation]:
        """Like `iter_activations`, but may omit locations that add nothing to a read."""
        return self.iter_activations(rows)

    def compute_activation(self, rows: Array) -> Activation:
        """Return the activations of all `rows`, or raise ValueError if there are too many."""
        parts: list[Any] = []
        row_count = entry_count = 0
        for part in self.iter_activations(rows):
            parts.append(part)
            row_count, entry_count = row_count + part.row_count, entry_count + part.entry_count
            check_limit(
                "the estimated number of active pairs of an address and a location",
                -(-entry_count * len(rows) // max(row_count, 1)),
                MAX_ACTIVATIONS,
                hint="pass fewer addresses per call",
            )
        activation: Activation = parts[0] if len(parts) == 1 else parts[0].concatenate(parts)
        return activation


class CubeLocations(Locations):
    """Rows of packed bits, zero-padded to 64-bit words, and searched by Hamming distance."""

    def __init__(self, rule: kanerva.CubeRule, packed: Array) -> None:
        self.n, self.size, self.packed = rule.n, len(packed), packed
        self._radius = max((d for d, weight in enumerate(rule.profile) if weight), default=-1)
        profile = list(rule.profile[: self._radius + 1])
        self._weights = None if set(profile) <= {1} else create_rational_array(profile)

    @staticmethod
    def pack_rows(rows: Array) -> Array:
        return _pack_into(np.zeros((len(rows), count_word_bytes(rows.shape[1])), np.uint8), rows)

    @staticmethod
    def draw_random(n: int, size: int, rng: np.random.Generator) -> Array:
        """Return uniform packed locations, which are distinct if n < 63 and `size` <= 2^n."""
        if n < 63 and size <= 2**n:
            words = rng.choice(2**n, (size, 1), replace=False)
        else:
            words = rng.bit_generator.random_raw((size, count_word_bytes(n) // 8))
            words[:, -1] >>= np.uint64(64 * words.shape[1] - n)
        return words.astype("<u8", copy=False).view(np.uint8)

    def parse_addresses(self, name: str, addresses: Any) -> tuple[Array, bool]:
        return _addresses.parse_bits(name, addresses, self.n)

    def unpack_addresses(self) -> Array:
        return np.unpackbits(self.packed, axis=1, count=self.n, bitorder="little").view(np.int8)

    def _compute_batch(self, rows: Array) -> SparseActivation:
        return self._search_index(self._index, rows)

    def iter_read_activations(self, rows: Array, counters: Counters) -> Iterator[Activation]:
        """Search only the written locations, if that saves more time than indexing them takes.

        Float counters are excluded, because omitting terms could change the rounding of a sum.
        With a `cache`, other memories need the complete activations too.
        """
        written_count = counters.written_count
        saved_pair_count = len(rows) * (self.size - written_count)
        # A scan for the written locations costs less than one comparison for each location.
        is_faster = saved_pair_count > self.size + _INDEXING_COST * written_count
        if self.cache or not (is_faster and written_count and counters.is_exact):
            yield from self.iter_activations(rows)
            return
        written = counters.get_written_locations()
        index = HammingIndex(self.packed.take(written, axis=0))
        for batch in _split_rows(rows, written_count):
            part = self._search_index(index, batch)
            yield SparseActivation(part.starts, written[part.locations], part.weights)

    @cached_property
    def _index(self) -> HammingIndex:
        return HammingIndex(self.packed)

    def _search_index(self, index: HammingIndex, rows: Array) -> SparseActivation:
        counts, locations, distances = index.search_range(self.pack_rows(rows), self._radius)
        starts = np.zeros(len(rows) + 1, np.intp)
        np.add.accumulate(counts, out=starts[1:])
        weights = self._weights and RationalArray(
            self._weights.values[distances], self._weights.denominator
        )
        return SparseActivation(starts, locations, weights)


class ScdLocations(Locations):
    """The SCD: packed[s, i] has a bit for each location whose coordinate i is -1 (s = 0) or 1."""

    def __init__(self, packed: Array, size: int) -> None:
        self.n, self.size, self.packed = packed.shape[1], size, packed

    @staticmethod
    def pack_rows(rows: Array) -> Array:
        columns = np.ascontiguousarray(rows.T)
        packed = np.zeros((2, len(columns), count_word_bytes(len(rows))), np.uint8)
        return _pack_into(packed, np.stack([columns == -1, columns == 1]))

    @classmethod
    def draw_random(cls, n: int, size: int, selected: int, rng: np.random.Generator) -> Array:
        packed = np.empty((2, n, count_word_bytes(size)), np.uint8)
        for start in range(0, size, _BLOCK_SIZE):
            location_indices = np.arange(min(_BLOCK_SIZE, size - start))
            columns = np.zeros((n, len(location_indices)), np.int8)
            # Floyd's subset sampling algorithm, vectorized over the locations of the block.
            for last in range(n - selected, n):
                coordinates = rng.integers(last + 1, size=len(location_indices))
                coordinates[columns[coordinates, location_indices] != 0] = last
                columns[coordinates, location_indices] = (
                    2 * rng.integers(2, size=len(location_indices), dtype=np.int8) - 1
                )
            packed[:, :, start // 8 : (start + _BLOCK_SIZE) // 8] = cls.pack_rows(columns.T)
        return packed

    def parse_addresses(self, name: str, addresses: Any) -> tuple[Array, bool]:
        return _addresses.parse_trits(name, addresses, self.n)

    def unpack_addresses(self) -> Array:
        signs = np.unpackbits(self.packed, axis=2, count=self.size, bitorder="little").view(np.int8)
        return np.ascontiguousarray((signs[1] - signs[0]).T)

    def _compute_batch(self, rows: Array) -> SparseActivation:
        words = self.packed.view(np.uint64)
        conflicts = np.zeros((len(rows), words.shape[2]), np.uint64)
        # A location conflicts with an address if they have opposite signs in some coordinate.
        if len(rows) < self.n // 8:
            for conflict, row in zip(conflicts, rows, strict=True):
                nonzero_indices = np.flatnonzero(row)
                np.bitwise_or.reduce(
                    words[(1 - row[nonzero_indices]) // 2, nonzero_indices], axis=0, out=conflict
                )
        else:
            opposite = np.zeros((3, words.shape[2]), np.uint64)
            for index, column in enumerate(rows.T):
                opposite[1:] = words[:, index]
                conflicts |= opposite[column]
        active = np.unpackbits(
            ~conflicts.view(np.uint8), axis=1, count=self.size, bitorder="little"
        )
        pairs = np.flatnonzero(active.view(bool))
        starts = np.searchsorted(pairs, self.size * np.arange(len(rows) + 1))
        return SparseActivation(starts, (pairs % self.size).astype(np.int32))


class RadialLocations(Locations):
    """Points of R^n, weighted by a function of Euclidean distance."""

    def __init__(self, rule: Any, packed: Array) -> None:
        (self.size, self.n), self.packed = packed.shape, packed
        self._is_binary = type(rule) is radial.Spherical
        self._compute_weights, self._rule = create_weight_function(rule, packed), rule

    @cached_property
    def _peak(self) -> float:
        """The magnitude of the rule at distance 0, or 0 if the rule is singular there."""
        with suppress(ArithmeticError, ValueError), np.errstate(all="ignore"):
            return float(np.nan_to_num(np.abs(self._rule(np.zeros(1))), posinf=0)[0])
        return 0.0

    @cached_property
    def _bounding_ball(self) -> tuple[Array, float]:
        center = (self.packed.min(axis=0) + self.packed.max(axis=0)) / 2
        return center, float(np.linalg.norm(self.packed - center, axis=1).max())

    def find_distant_rows(self, rows: Array) -> list[int]:
        """Return the indices of `rows` that are too far outside the locations' bounding ball.

        The rule at their distance from the ball is below half of its value at distance 0.
        """
        center, radius = self._bounding_ball
        gaps = np.linalg.norm(rows - center, axis=1) - radius
        outside = np.flatnonzero(gaps > 0)
        if len(outside):
            outside = outside[np.abs(self._rule(gaps[outside])) < self._peak / 2]
        return list(map(int, outside))

    @staticmethod
    def draw_random(n: int, size: int, rng: np.random.Generator) -> Array:
        """Return points drawn uniformly from the unit ball."""
        points = rng.standard_normal((size, n))
        points *= (rng.random(size) ** (1 / n) / np.linalg.norm(points, axis=1))[:, None]
        return points

    def parse_addresses(self, name: str, addresses: Any) -> tuple[Array, bool]:
        return _addresses.parse_reals(name, addresses, self.n)

    def unpack_addresses(self) -> Array:
        return self.packed.copy()

    def _compute_batch(self, rows: Array) -> Activation:
        if not self._is_binary:
            return DenseActivation(self._compute_weights, rows, self.size, self._peak)
        weights = np.empty((len(rows), self.size), bool)
        self._compute_weights(rows, weights)
        row_indices, locations = np.nonzero(weights)
        return SparseActivation(np.searchsorted(row_indices, np.arange(len(rows) + 1)), locations)


def create_locations(rule: Any, locations: Any, seed: Any, n: Any, selected: Any) -> Locations:
    """Validate the arguments of `SparseMemory`, and create its locations."""
    is_cube, is_scd = isinstance(rule, kanerva.CubeRule), isinstance(rule, scd.Rule)
    has_rows = has_explicit_rows(locations)
    if selected is not None and (has_rows or not is_scd):
        raise ValueError("selected applies only to random locations of an scd.Rule")
    n = validate_address_length(rule, locations if has_rows else None, n)
    size = validate_integer(
        "locations", len(locations) if has_rows else locations, 1, MAX_LOCATIONS
    )
    byte_count = size * count_word_bytes(n) if is_cube else size * n * (2 if is_scd else 64) // 8
    check_limit(
        "the size of the locations",
        byte_count,
        MAX_LOCATION_BYTES,
        unit="bytes",
        hint=f"there are {size:,} of length {n:,}",
    )
    if has_rows:
        if is_cube:
            rows, _ = _addresses.parse_bits("locations", locations, n)
            return CubeLocations(rule, CubeLocations.pack_rows(rows))
        if is_scd:
            rows, _ = _addresses.parse_trits("locations", locations, n)
            return ScdLocations(ScdLocations.pack_rows(rows), len(rows))
        return RadialLocations(rule, _addresses.parse_reals("locations", locations, n)[0])
    rng = create_generator(seed)
    if is_cube:
        return CubeLocations(rule, CubeLocations.draw_random(n, size, rng))
    if not is_scd:
        return RadialLocations(rule, RadialLocations.draw_random(n, size, rng))
    if selected is None:
        selected = compute_default_selected(n, size)
    selected = validate_integer("selected", selected, 0, n)
    return ScdLocations(ScdLocations.draw_random(n, size, selected, rng), size)


def compute_default_selected(n: int, size: int) -> int:
    """Return the default number of nonzero coordinates in each of `size` SCD locations."""
    return min((n + 1) // 2, round(0.6 * math.log2(size)))


def has_explicit_rows(locations: Any) -> bool:
    """Return whether the argument `locations` holds rows, as opposed to a count."""
    return np.iterable(locations) and isinstance(locations, Sized)


def create_generator(seed: Any, stream: int = 91) -> np.random.Generator:
    """Return a stream that is independent of addresses drawn from the same `seed`."""
    return np.random.default_rng(
        np.random.SeedSequence(validate_integer("seed", seed, 0), spawn_key=[stream])
    )


def count_word_bytes(bit_count: int) -> int:
    """Return the size in bytes of the 64-bit words that hold `bit_count` bits."""
    return 8 * max(1, -(-bit_count // 64))


def _split_rows(rows: Array, location_count: int) -> Iterator[Array]:
    """Yield batches of `rows` with a bounded number of pairs; one batch if `rows` is empty."""
    batch_size = max(1, _PAIRS_PER_BATCH // location_count)
    for start in range(0, max(len(rows), 1), batch_size):
        yield rows[start : start + batch_size]


def _pack_into(packed: Array, bits: Array) -> Array:
    packed[..., : -(-bits.shape[-1] // 8)] = np.packbits(bits, axis=-1, bitorder="little")
    return packed


def validate_address_length(rule: Any, rows: Any, n: Any) -> int:
    if isinstance(rule, kanerva.CubeRule | scd.Rule):
        if n not in (None, rule.n):
            raise ValueError(f"n must be that of the rule, {rule.n}, not {format_truncated(n)}")
        return validate_integer("n", rule.n, 1, MAX_ADDRESS_LENGTH)
    if not isinstance(rule, radial.Rule):
        raise TypeError(
            f"rule must be a rule of kanerva, scd or radial, not {format_truncated(rule)}"
        )
    if n is None and (rows is None or not len(rows) or not np.iterable(rows[0])):
        raise ValueError("a radial rule needs n, the dimension, or locations given as rows")
    return validate_integer("n", len(rows[0]) if n is None else n, 1, MAX_ADDRESS_LENGTH)
