"""The cases of each stage of a search, in order of increasing size, and smaller cases."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, product
from random import Random
from typing import Any, cast

from exactrecall import claims
from exactrecall._expressions.syntax import Number, NumberSet, Statement
from exactrecall.conjecture._results import Case
from exactrecall.equations._cases.generation import CaseGenerator
from exactrecall.equations._cases.integers import (
    SMALL_PRIMES,
    draw_structured_integer,
    list_prime_power_neighbors,
    list_pseudoprimes,
)
from exactrecall.equations._cases.numbers import (
    INTEGER_SETS,
    Point,
    create_number,
    draw_value,
    iter_simpler_values,
    list_small_values,
)
from exactrecall.equations._comparison import PointEvaluator
from exactrecall.equations._enumeration import IncompleteEnumerationError, list_points

_BASES = (*SMALL_PRIMES, 10)
_DENSE_BITS = 66  # above this bit length, only lengths next to a power of two are tried
_SMALL_BITS = 16
_DRAWS_PER_SMALL_LENGTH = 150
_DRAWS_PER_LARGE_LENGTH = 20


def compute_case_size(*values: Any) -> int:
    """Return the largest magnitude of an integer, numerator or denominator in `values`."""
    size = 0
    for value in values:
        if type(value) is int:
            if abs(value) > size:
                size = abs(value)
        elif value:
            size = max(size, abs(value.numerator), value.denominator)
    return int(size)


class ConjectureCases:
    """Proposes cases with the generators of the equation checker. None is a failed proposal."""

    def __init__(self, statement: Statement, seed: int) -> None:
        self._statement = statement
        self._seed = seed
        self._random = Random(seed)
        self._generator = CaseGenerator(PointEvaluator(statement), seed)
        self.region = self._generator.region
        self._number_sets = self.region.number_sets
        self._integer_names = self._generator.integer_names
        self.is_discrete = len(self._integer_names) == len(self._number_sets)
        self._signed_names = {
            name
            for name, domain in statement.variables.items()
            if domain.number_set == "integer" and not isinstance(domain.lower, Number)
        }

    def list_finite_shells(
        self, names: list[str]
    ) -> list[tuple[int, Iterable[Case | None]]] | None:
        """Return each size with its cases, in increasing order, or None if there are too many.

        The variables of a case are in the order of `names`.
        """
        try:
            points = cast(list[dict[str, Any]], list_points(PointEvaluator(self._statement)))
        except IncompleteEnumerationError:
            return None
        enumeration_order = list(points[0]) if points else names
        if enumeration_order != names:
            points = [{name: point[name] for name in names} for point in points]
        shells: dict[int, list[Case]] = defaultdict(list)
        for point in points:
            shells[max(map(abs, point.values()))].append(point)
        indices = self.region.find_unenforced_constraints(enumeration_order)

        def select_case(point: Case) -> Case | None:
            return point if self.region.satisfies_constraints(indices, point) else None

        return [
            (size, map(select_case, shell) if indices else shell)
            for size, shell in sorted(shells.items())
        ]

    def iter_shell(self, size: int) -> Iterator[Point]:
        """Yield the points of exactly this `size`; only simple values of a rational variable."""
        names = list(self._number_sets)
        for index, name in enumerate(names):  # `name` is the first variable of this size
            columns = [
                *(self._list_values(other, 0, size - 1) for other in names[:index]),
                self._list_values(name, size, size),
                *(self._list_values(other, 0, size) for other in names[index + 1 :]),
            ]
            yield from (dict(zip(names, values, strict=True)) for values in product(*columns))

    def iter_prime_power_points(self, max_bits: int) -> Iterator[Point | None]:
        """Yield points with one integer next to a prime power, and the others related to it."""
        lengths = set(_list_bit_lengths(max_bits))
        neighbors = list_prime_power_neighbors(2**max_bits, (*SMALL_PRIMES, 11, 13))
        values = sorted(
            {*list_pseudoprimes(), *(x for x in neighbors if x.bit_length() in lengths)}
        )
        for index, value in enumerate(values):
            related = [1, value, value // 2, value // 3]
            related += self._random.choices(values[max(0, index - 24) : index + 1], k=2)
            for name, other_value in product(self._integer_names, related):
                others = dict.fromkeys(self._integer_names, other_value)
                magnitudes = {name: value} | others | {name: value}  # `name` first, to be kept
                if other_value in (1, related[-1]) or not self.is_discrete:
                    yield self._project_integers(magnitudes)
                else:  # a projection costs as much as ten cases
                    yield magnitudes

    def iter_digit_points(self, max_bits: int) -> Iterator[Point | None]:
        """Yield points whose integers have runs of digits, or subtract with no or few borrows."""
        random = self._random
        for bits in _list_bit_lengths(max_bits):
            is_small = bits <= _SMALL_BITS
            for _ in range(_DRAWS_PER_SMALL_LENGTH if is_small else _DRAWS_PER_LARGE_LENGTH):
                base = random.choice(_BASES)
                values = [
                    max(draw_structured_integer(random, bits, base) for _ in range(3))
                    if random.random() < 0.5
                    else random.getrandbits(bits)
                    for _ in self._integer_names
                ]
                values.sort(reverse=True)
                if random.random() < 0.6:
                    values[1:] = [_draw_dominated(random, values[0], base) for _ in values[1:]]
                if random.random() < 0.25:
                    random.shuffle(values)
                yield self._project_integers(dict(zip(self._integer_names, values, strict=True)))

    def iter_sweep_points(self) -> Iterator[Point | None]:
        """Yield the boundaries of the domain, then each value of each variable in turn."""
        generator = self._generator
        return chain(
            generator.iter_edge_points(),
            generator.iter_sweep_points(),
            generator.iter_long_sweep_points(),
        )

    def draw_points(
        self, example_count: int, max_size: int, on_draw: Callable[[], None]
    ) -> Iterator[Point | None]:
        """Draw with hypothesis, and return an iterator over the points by increasing size."""
        from hypothesis import strategies

        proposals: list[Case] = []

        def record_proposal(_: Any, values: tuple[int | Fraction, ...]) -> bool:
            proposals.append(dict(zip(self._number_sets, values, strict=True)))
            on_draw()
            return True

        columns = [
            _create_strategy(kind, max_size, name in self._signed_names)
            for name, kind in self._number_sets.items()
        ]
        values = strategies.tuples(*columns)
        check = claims.sampled(examples=example_count, seed=self._seed, values=values)
        check(record_proposal).run(bool, claims.Effort())
        proposals.sort(key=lambda proposal: compute_case_size(*proposal.values()))
        return (self.region.project_point(proposal, self._random) for proposal in proposals)

    def iter_smaller_points(self, case: Point) -> Iterator[Point]:
        """Yield candidates to replace the counterexample `case`. Not all are smaller."""
        integers: dict[str, Any] = {name: case[name] for name in self._integer_names}
        size = compute_case_size(0, *integers.values())
        for base in _BASES:
            for low, high in _iter_digit_ranges(size, base):
                # Removing the same digits of every integer keeps the other digits aligned.
                cleared = {name: _remove_digits(x, low, high, high) for name, x in integers.items()}
                deleted = {name: _remove_digits(x, low, high, low) for name, x in integers.items()}
                for change in (deleted, cleared, *({name: x} for name, x in cleared.items())):
                    if not change.items() <= integers.items():
                        yield {**case, **change}
        for name, value in case.items():
            for simpler in iter_simpler_values(value):
                yield {**case, name: simpler}
                # Under a condition such as a + b = n, no variable can decrease alone.
                proposal = {name: simpler} | {**case, name: simpler}
                if moved := self.region.project_point(proposal, self._random):
                    yield moved

    def _list_values(self, name: str, min_size: int, max_size: int) -> Sequence[Any]:
        if name not in self._integer_names:
            values = list_small_values(self._number_sets[name])
            return [x for x in values if min_size <= compute_case_size(x) <= max_size]
        magnitudes = range(min_size, max_size + 1)
        return [*magnitudes, *(-x for x in magnitudes if x and name in self._signed_names)]

    def _project_integers(self, magnitudes: dict[str, int]) -> Point | None:
        random = self._random
        integers = {
            name: -value if name in self._signed_names and random.random() < 0.4 else value
            for name, value in magnitudes.items()
        }
        others = {
            name: draw_value(random, kind, _SMALL_BITS)
            for name, kind in self._number_sets.items()
            if name not in integers
        }
        return self.region.project_point({**integers, **others}, random)


def _list_bit_lengths(max_bits: int) -> list[int]:
    return [
        bits
        for bits in range(1, max_bits + 1)
        if bits <= _DENSE_BITS
        or bits == max_bits
        or 1 in (bits.bit_count(), (bits - 1).bit_count())
    ]


def _iter_digit_ranges(size: int, base: int) -> Iterator[tuple[int, int]]:
    """Yield the powers of `base` that delimit ranges of the digits of `size`, widest first."""
    width = size.bit_length()
    while width:
        low, factor = 1, base**width
        while low <= size:
            yield low, low * factor
            low *= factor
        width //= 2


def _remove_digits(value: int, low: int, high: int, scale: int) -> int:
    """Remove the digits of weights from `low` up to `high`, and move the higher ones to `scale`."""
    magnitude = abs(value) // high * scale + abs(value) % low
    return -magnitude if value < 0 else magnitude


def _draw_dominated(random: Random, value: int, base: int) -> int:
    """Draw an integer whose digits in `base` are at most those of `value`, except perhaps one."""
    result, scales = 0, [1]
    while value:
        value, digit = divmod(value, base)
        result += random.randint(0, digit) * scales[-1]
        scales.append(scales[-1] * base)
    return result + random.choice((0, random.choice(scales[:-1] or [0])))


def _create_strategy(kind: NumberSet, max_size: int, is_signed: bool) -> Any:
    from hypothesis import strategies

    if kind in INTEGER_SETS:
        return strategies.integers(-max_size * is_signed, max_size)
    fractions = strategies.fractions(0 if kind == "positive" else -max_size, max_size)
    return fractions.map(create_number)
