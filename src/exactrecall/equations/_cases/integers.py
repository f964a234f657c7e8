"""Integers at which a false statement tends to fail, and the shrinking of a counterexample.

Nothing here knows about formulas, and every sequence is reproducible.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import count, groupby
from random import Random
from typing import TypeVar

from flint import fmpz

T = TypeVar("T")

SMALL_PRIMES = (2, 3, 5, 7)
_PSEUDOPRIME_LIMIT = 2048


def iter_index_tuples(lengths: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Yield each tuple of indices below `lengths`, in order of increasing sum.

    >>> list(iter_index_tuples([2, 3]))
    [(0, 0), (0, 1), (1, 0), (0, 2), (1, 1), (1, 2)]
    """

    def iter_with_sum(remaining: Sequence[int], total: int) -> Iterator[tuple[int, ...]]:
        if not remaining:
            yield ()
            return
        length, *rest = remaining
        for first in range(max(0, total - sum(rest) + len(rest)), min(length, total + 1)):
            yield from ((first, *tail) for tail in iter_with_sum(rest, total - first))

    for total in range(sum(lengths) - len(lengths) + 1):
        yield from iter_with_sum(lengths, total)


def iter_neighbors(center: int, radius: int) -> Iterator[int]:
    """Yield the integers within `radius` of `center`, nearest first.

    >>> list(iter_neighbors(0, 2))
    [0, 1, -1, 2, -2]
    """
    yield center
    for distance in range(1, radius + 1):
        yield from (center + distance, center - distance)


def list_prime_power_neighbors(limit: int, primes: Iterable[int] = SMALL_PRIMES) -> list[int]:
    """Return the powers of `primes` up to `limit` and the integers next to them, sorted.

    >>> list_prime_power_neighbors(30, [5])
    [4, 5, 6, 24, 25, 26]
    """
    values: list[int] = []  # not a set: the hashes of powers of 2 collide
    for prime in primes:
        power = prime
        while power <= limit:
            values += power - 1, power, power + 1
            power *= prime
    return [value for value, _ in groupby(sorted(values))]


@cache
def list_pseudoprimes() -> tuple[int, ...]:
    """Return the composites below 2,048 that pass a common probable-prime test.

    The tests are, in order: Fermat to base 2, Fibonacci, Bruckman-Lucas and Fermat to base 3.

    >>> list_pseudoprimes()[:4]
    (341, 561, 645, 1105)
    """
    fibonacci = [0, 1]
    while len(fibonacci) <= _PSEUDOPRIME_LIMIT:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    tests: list[Callable[[int], bool]] = [
        lambda n: pow(2, n - 1, n) == 1,
        lambda n: n % 5 != 0 and fibonacci[n - 1 if n % 5 in (1, 4) else n + 1] % n == 0,
        lambda n: (fibonacci[n - 1] + fibonacci[n + 1]) % n == 1,
        lambda n: pow(3, n - 1, n) == 1,
    ]
    composites = [n for n in range(9, _PSEUDOPRIME_LIMIT, 2) if not fmpz(n).is_prime()]
    return tuple(dict.fromkeys(n for passes in tests for n in composites if passes(n)))


def draw_structured_integer(random: Random, max_bits: int, base: int) -> int:
    """Draw a natural number below 2**max_bits whose digits in `base` form runs.

    The digits 0 and base - 1 are favored, because they decide whether an addition carries.
    """
    value, limit = 0, 1 << random.randint(1, max_bits)
    while True:
        digit = random.choice((0, base - 1, random.randrange(base)))
        scale = base ** random.randint(1, max(1, max_bits // 4))
        extended = value * scale + digit * (scale - 1) // (base - 1)
        if extended >= limit:
            return value
        value = extended


def draw_integer(random: Random, max_bits: int) -> int:
    """Draw a natural number below 2**max_bits: of uniform bit length, or with structured digits."""
    if random.random() < 0.25:
        return draw_structured_integer(random, max_bits, random.choice((*SMALL_PRIMES, 10)))
    return random.getrandbits(random.randint(1, max_bits))


def iter_smaller_integers(value: int) -> Iterator[int]:
    """Yield integers that are simpler than `value`: small ones, then a bisection toward it.

    >>> list(iter_smaller_integers(-20))
    [0, 1, -1, 2, -2, 20, -10, -15, -18, -19]
    """
    yield from (small for small in iter_neighbors(0, 2) if abs(small) < abs(value))
    if value < 0:
        yield -value
    for shift in count(1):
        if not (step := abs(value) >> shift):
            return
        yield value - step if value > 0 else value + step


def shrink_case(case: T, iter_smaller: Callable[[T], Iterable[T]], fails: Callable[[T], bool]) -> T:
    """Replace `case` by a smaller case that `fails`, until `iter_smaller` yields none.

    >>> shrink_case(10**9, iter_smaller_integers, lambda n: n >= 40)
    40
    """
    while (smaller := next(filter(fails, iter_smaller(case)), None)) is not None:
        case = smaller
    return case
