"""The exact numbers that a variable takes: their order of simplicity, and how they are drawn."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from random import Random

from exactrecall._expressions.syntax import NumberSet
from exactrecall._numeric.exact import format_exact_number
from exactrecall.equations._cases.integers import (
    draw_integer,
    iter_neighbors,
    iter_smaller_integers,
)

INTEGER_SETS = ("natural", "positive integer", "integer")
SMALL_INTEGER_LIMIT = 64
EPSILON = Fraction(1, 1024)


@dataclass(frozen=True)
class ComplexRational:
    """An exact complex number in a witness. `complex()` converts it.

    Attributes
    ----------
    real, imag : Fraction
        The real and the imaginary part.

    Examples
    --------
    >>> print(ComplexRational(Fraction(-1), Fraction(1, 2)))
    -1 + (1/2)i
    """

    real: Fraction
    imag: Fraction

    def __complex__(self) -> complex:
        return complex(self.real, self.imag)

    def __str__(self) -> str:
        size = format_exact_number(abs(self.imag))
        term = "i" if size == "1" else f"({size})i" if "/" in size else f"{size}i"
        if not self.real:
            return f"-{term}" if self.imag < 0 else term
        return f"{format_exact_number(self.real)} {'-' if self.imag < 0 else '+'} {term}"


ExactNumber = int | Fraction | ComplexRational
Point = Mapping[str, ExactNumber]
ExactValue = ExactNumber | tuple["ExactValue", ...]
"""A number, a vector as a tuple, or a matrix as a tuple of rows."""


def create_number(real: int | Fraction, imag: int | Fraction = 0) -> ExactNumber:
    """Return real + imag i in the simplest type that holds it."""
    if imag:
        return ComplexRational(Fraction(real), Fraction(imag))
    return real.numerator if real.denominator == 1 else real


def format_number(value: ExactValue) -> str:
    """Format `value` with every digit."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(format_number, value))}]"
    return str(value) if isinstance(value, ComplexRational) else format_exact_number(value)


def format_point(point: Mapping[str, ExactValue]) -> str:
    """Format an assignment, such as ``n = 3, x = 1/2``."""
    return ", ".join(f"{name} = {format_number(value)}" for name, value in point.items())


def is_member(value: ExactNumber, number_set: NumberSet) -> bool:
    """Return whether `value`, a result of `create_number`, is in `number_set`."""
    if isinstance(value, ComplexRational):
        return number_set == "complex"
    if number_set in INTEGER_SETS and not isinstance(value, int):
        return False
    return value > 0 if "positive" in number_set else value >= 0 or number_set != "natural"


def compute_size(*values: ExactNumber) -> int:
    """Return the key that orders witnesses: 0, 1, -1, 2, -2, 1/2, and so on, summed."""
    return sum(
        2 * abs(part.numerator) - (part > 0) + 4 * (part.denominator - 1)
        for value in values
        for part in (value.real, value.imag)
    ) + 3 * sum(isinstance(value, ComplexRational) for value in values)


@cache
def list_small_values(number_set: NumberSet) -> list[ExactNumber]:
    """Return the simplest members of `number_set`, in order of `compute_size`."""
    if number_set in INTEGER_SETS:
        values: set[ExactNumber] = {*iter_neighbors(0, SMALL_INTEGER_LIMIT)}
    else:
        values = {create_number(Fraction(n, d)) for n in range(-4, 5) for d in (1, 2, 3, 4)}
        values |= {create_number(a, b) for a in (-1, 0, 1) for b in (-2, -1, 1, 2)}
    members = [value for value in values if is_member(value, number_set)]
    return sorted(members, key=lambda value: (compute_size(value), value.real, value.imag))


@cache
def list_special_values(number_set: NumberSet) -> list[ExactNumber]:
    """Return the members of `number_set` on and beside the usual branch cuts, and far from 0.

    The cuts of the builtins lie on the axes, and end at 0, 1, -1, i or -i. A composition such as
    log(exp(z)) has cuts at multiples of pi, which 2, 4 and 7 lie between.
    """
    sizes: list[int | Fraction]
    sizes = [2, Fraction(1, 2), 4, 7, 1, Fraction(5, 2), EPSILON, 1 - EPSILON, 20, 101]
    sizes.append(Fraction(11, 7))  # near pi/2
    parts: list[tuple[int | Fraction, int | Fraction]] = []
    for position in (sign * size for size in sizes for sign in (-1, 1)):
        for offset in (0, EPSILON, -EPSILON) if -2 <= position <= 2 else (0, Fraction(3, 4)):
            parts += [(position, offset), (offset, position)]
    for a, b, c in ((3, 4, 5), (12, 5, 13)):  # on the unit circle
        for x in (Fraction(a, c), Fraction(-a, c)):
            parts += [(x, 0), (x, Fraction(b, c)), (x, Fraction(-b, c))]
    values = dict.fromkeys(create_number(*pair) for pair in parts)
    return [value for value in values if is_member(value, number_set)]


def draw_generic_value(random: Random, number_set: NumberSet, denominator: int) -> ExactNumber:
    """Draw a value that is cheap to evaluate at, and unlikely to make a term vanish."""
    if number_set in INTEGER_SETS:
        return random.randint(2, 7)
    real, imag = (Fraction(random.randrange(5, 32, 2), denominator) for _ in range(2))
    return create_number(real, imag if number_set == "complex" else 0)


def draw_value(random: Random, number_set: NumberSet, max_bits: int) -> ExactNumber:
    """Draw a member of `number_set`. An integer has at most `max_bits` bits."""
    if number_set in INTEGER_SETS:
        value = draw_integer(random, max_bits) + (number_set == "positive integer")
        return -value if number_set == "integer" and random.random() < 0.4 else value
    if random.random() < 0.25:
        return random.choice(list_special_values(number_set))
    # A ball holds a dyadic rational exactly, so a point on a branch cut stays on it.
    real, imag = (
        Fraction(random.choice((-1, 1)) * random.randint(1, 255), 2 ** random.randint(4, 8))
        for _ in range(2)
    )
    is_complex = number_set == "complex" and random.random() < 0.8
    return create_number(abs(real) if number_set == "positive" else real, imag * is_complex)


def iter_simpler_values(value: ExactNumber) -> Iterator[ExactNumber]:
    """Yield candidates to replace `value` in a witness."""
    if isinstance(value, int):
        yield from iter_smaller_integers(value)
    elif isinstance(value, Fraction):
        yield from iter_neighbors(int(value), 1)
        yield from (create_number(value.limit_denominator(limit)) for limit in (2, 4, 10, 100))
    else:
        yield create_number(value.real)
        for part in iter_simpler_values(create_number(value.real)):
            yield create_number(part.real, value.imag)
        for part in iter_simpler_values(create_number(value.imag)):
            yield create_number(value.real, part.real)
