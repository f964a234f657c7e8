"""Exact rational bounds on a real value."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exactrecall._numeric.exact import format_truncated
from exactrecall._tables import formatting
from exactrecall._tables.formatting.value_types import is_ball, is_expression
from exactrecall._validation.limits import format_limit_error
from exactrecall._validation.scalars import MAX_DECIMAL_EXPONENT, validate_real
from exactrecall.errors import PrecisionError

if TYPE_CHECKING:
    from flint import arb

MAX_BINARY_EXPONENT = 4 * MAX_DECIMAL_EXPONENT

IntegerBounds = tuple[int, int, int]
"""The numerators of a lower and an upper bound, and their positive common denominator."""


def compute_bounds(value: Any, digits: int = 0) -> tuple[Fraction, Fraction]:
    """Return a lower and an upper bound on `value`.

    A sympy number is evaluated to `digits` digits. A float is taken as the binary fraction that it
    represents, so its two bounds are equal.
    """
    if is_expression(value):
        value = formatting.balls.enclose_expression(value, digits)
    if not is_ball(value):
        exact_value = validate_real("a value", value)
        return exact_value, exact_value
    low, high, denominator = compute_ball_bounds(value, split_midpoint(value))
    return Fraction(low, denominator), Fraction(high, denominator)


def split_midpoint(ball: "arb") -> tuple[int, int]:
    """Return the binary mantissa and exponent of the midpoint of `ball`, which must be finite."""
    if not ball.is_finite():
        raise PrecisionError(f"the ball {format_truncated(ball)} is not finite")
    mantissa, exponent = ball.mid().man_exp()
    return int(mantissa), int(exponent)


def compute_ball_bounds(ball: "arb", midpoint_parts: tuple[int, int]) -> IntegerBounds:
    """Return the endpoints of `ball`, given the result of `split_midpoint` as `midpoint_parts`."""
    midpoint, midpoint_exponent = midpoint_parts
    radius, radius_exponent = map(int, ball.rad().man_exp())
    _check_magnitude(midpoint_exponent + midpoint.bit_length())
    _check_magnitude(radius_exponent + radius.bit_length())
    exponent = min(midpoint_exponent, radius_exponent, 0)
    midpoint <<= midpoint_exponent - exponent
    radius <<= radius_exponent - exponent
    return midpoint - radius, midpoint + radius, 1 << -exponent


def _check_magnitude(binary_exponent: int) -> None:
    if abs(binary_exponent) > 2 * MAX_BINARY_EXPONENT:
        decimal_exponent = abs(binary_exponent) * 30103 // 100_000
        raise ValueError(format_limit_error("an exponent", decimal_exponent, MAX_DECIMAL_EXPONENT))
