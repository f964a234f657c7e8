"""Correct rounding to decimal, in integer arithmetic. Ties round to even."""

import math
from contextlib import suppress
from fractions import Fraction
from typing import Any

from exactrecall._numeric.binary_floats import is_multiprecision_float, split_float
from exactrecall._numeric.exact import format_exact_number, format_truncated
from exactrecall._tables import formatting
from exactrecall._tables.formatting.enclosure import (
    MAX_BINARY_EXPONENT,
    IntegerBounds,
    compute_ball_bounds,
    split_midpoint,
)
from exactrecall._tables.formatting.value_types import is_ball, is_expression
from exactrecall._validation.scalars import validate_real
from exactrecall.errors import PrecisionError

DEFAULT_DIGITS = 15
_MIN_POSITIONAL_EXPONENT = -5  # smaller numbers are written in scientific notation

ScaledInteger = tuple[int, int]
"""The coefficient and the exponent of the number `coefficient * 10**exponent`."""


def compute_decimal_exponent(value: int | Fraction) -> int:
    """Return floor(log10(abs(value))), exactly, for a nonzero `value`."""
    return _compute_ratio_exponent(abs(value.numerator), value.denominator)


def round_to_digits(value: int | Fraction, digits: int) -> ScaledInteger:
    """Return `value` rounded to `digits` significant digits."""
    return _round_ratio_to_digits(value.numerator, value.denominator, digits)


def round_value(value: Any, digits: int | None, decimal_places: int | None = None) -> ScaledInteger:
    """Return the decimal to which every point of the enclosure of `value` rounds.

    If both `digits` and `decimal_places` are None, the result has as many digits as the enclosure
    determines, at most DEFAULT_DIGITS, without trailing zeros. Raise PrecisionError if the bounds
    of the enclosure round differently.
    """
    if is_expression(value):
        return _round_expression(value, digits, decimal_places)
    (low, high, denominator), shift = _compute_scaled_bounds(value, digits or DEFAULT_DIGITS)
    if decimal_places is not None:
        exponent = -decimal_places
        if shift < 0:
            return 0, exponent
        if not shift:
            coefficient = _round_ratio(low, denominator, exponent)
            if low == high or coefficient == _round_ratio(high, denominator, exponent):
                return coefficient, exponent
        accuracy = f"{decimal_places} decimal places"
        if shift:
            raise ValueError(f"{format_truncated(value)} is too large to round to {accuracy}")
    else:
        inner, outer = (high, low) if high < 0 else (low, high)  # by distance from zero
        for digit_count in (digits,) if digits else range(DEFAULT_DIGITS, 0, -1):
            coefficient, exponent = _round_ratio_to_digits(inner, denominator, digit_count)
            if low == high or (
                coefficient and coefficient == _round_ratio(outer, denominator, exponent)
            ):
                if not digits:
                    coefficient, exponent = _strip_trailing_zeros(coefficient, exponent)
                return coefficient, exponent + shift
        accuracy = f"{digits or 1} digits"
    raise PrecisionError(f"the ball {format_truncated(value)} is too wide to round to {accuracy}")


def split_decimal(number: ScaledInteger, is_fixed_point: bool = False) -> tuple[str, int | None]:
    """Return the mantissa of `number` as text, and its exponent or None for positional notation.

    Scientific notation is used where positional notation would need insignificant trailing zeros,
    and for very small numbers unless `is_fixed_point`.
    """
    coefficient, exponent = number
    sign, digits = "-" if coefficient < 0 else "", format_exact_number(abs(coefficient))
    leading_exponent = exponent + len(digits) - 1
    if exponent == 0:
        return sign + digits, None
    if exponent < 0 and (is_fixed_point or leading_exponent >= _MIN_POSITIONAL_EXPONENT):
        digits = digits.rjust(1 - exponent, "0")
        return f"{sign}{digits[:exponent]}.{digits[exponent:]}", None
    return f"{sign}{digits[0]}.{digits[1:]}".rstrip("."), leading_exponent


def _compute_ratio_exponent(numerator: int, denominator: int) -> int:
    """Return floor(log10(numerator / denominator)) for positive integers."""
    estimate = math.log10(numerator) - math.log10(denominator)
    exponent = math.floor(estimate)
    if 1e-6 < estimate - exponent < 1 - 1e-6:
        return exponent
    nearest = round(estimate)
    is_below = numerator * 10 ** max(-nearest, 0) < denominator * 10 ** max(nearest, 0)
    return nearest - 1 if is_below else nearest


def _round_ratio(numerator: int, denominator: int, exponent: int) -> int:
    """Return the integer nearest to `numerator / denominator / 10**exponent`."""
    if exponent < 0:
        numerator *= 10**-exponent
    else:
        denominator *= 10**exponent
    quotient, remainder = divmod(numerator, denominator)
    return quotient + (2 * remainder + (quotient & 1) > denominator)


def _round_ratio_to_digits(numerator: int, denominator: int, digits: int) -> ScaledInteger:
    if not numerator:
        return 0, 0
    exponent = _compute_ratio_exponent(abs(numerator), denominator) - digits + 1
    coefficient = _round_ratio(numerator, denominator, exponent)
    if coefficient % 10 == 0 and abs(coefficient) == 10**digits:  # a carry into a new digit
        return coefficient // 10, exponent + 1
    return coefficient, exponent


def _strip_trailing_zeros(coefficient: int, exponent: int) -> ScaledInteger:
    """Remove trailing zeros, except for the first decimal place of a number such as 100.0."""
    while exponent not in (0, -1) and coefficient and coefficient % 10 == 0:
        coefficient, exponent = coefficient // 10, exponent + 1
    return coefficient, exponent


def _round_expression(
    expression: Any, digits: int | None, decimal_places: int | None
) -> ScaledInteger:
    is_estimated = formatting.balls.is_estimated(expression)
    for multiplier in (1, 4, 16, 64):
        working_digits = multiplier * ((digits or decimal_places or 0) + 10)
        with suppress(PrecisionError):
            ball = formatting.balls.enclose_expression(expression, working_digits)
            if is_estimated:
                break
            return round_value(ball, digits, decimal_places)
    simplified = expression.simplify()  # no precision decides an exact tie or an exact zero
    if simplified.is_Rational:
        return round_value(simplified, digits, decimal_places)
    if is_estimated:
        raise PrecisionError(
            f"the digits of {format_truncated(expression)} cannot be certified: pass a "
            "python-flint ball, or the result of `evalf` to accept sympy's estimate"
        )
    raise PrecisionError(f"the rounding of {format_truncated(expression)} could not be decided")


def _compute_scaled_bounds(value: Any, digits: int) -> tuple[IntegerBounds, int]:
    """Return bounds on `value / 10**shift`, and `shift`, which is 0 unless they would be huge."""
    if is_ball(value):
        mantissa, exponent = parts = split_midpoint(value)
        if abs(exponent) <= MAX_BINARY_EXPONENT:
            return compute_ball_bounds(value, parts), 0
    elif is_multiprecision_float(value) and (float_parts := split_float(value)):
        mantissa, exponent = float_parts
        if abs(exponent) <= MAX_BINARY_EXPONENT:
            numerator = mantissa << max(exponent, 0)
            return (numerator, numerator, 1 << max(-exponent, 0)), 0
    else:
        numerator, denominator = validate_real("a value", value).as_integer_ratio()
        return (numerator, numerator, denominator), 0
    ball, shift = formatting.balls.extract_power_of_ten(value, digits, exponent)
    return compute_ball_bounds(ball, split_midpoint(ball)), shift
