"""Validation of scalar arguments, and their conversion to `int` and `Fraction`."""

import numbers
import operator
import sys
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any

from exactrecall._numeric.binary_floats import is_multiprecision_float, split_float
from exactrecall._numeric.exact import create_coprime_fraction, format_truncated

MAX_DECIMAL_EXPONENT = 100_000
_FINITE_REQUIREMENT = "be a finite number such as 3, -0.25 or 7/2"


def is_symbolic(*values: object) -> bool:
    """Return whether any value is a sympy expression with a free symbol. Never imports sympy."""
    sympy = sys.modules.get("sympy")
    return sympy is not None and any(
        isinstance(value, sympy.Basic) and value.free_symbols for value in values
    )


def validate_integer(
    name: str, value: Any, minimum: int | None = None, maximum: int | None = None
) -> int:
    """Return a Python, numpy, sympy or flint integer as an `int` from `minimum` to `maximum`."""
    try:
        integer = operator.index(value)
    except TypeError:
        if not (isinstance(value, Fraction) and value.denominator == 1):
            raise TypeError(_format_error(name, "be an integer", value)) from None
        integer = int(value.numerator)
    if minimum is not None and integer < minimum:
        raise ValueError(_format_error(name, f"be at least {format_truncated(minimum)}", integer))
    if maximum is not None and integer > maximum:
        raise ValueError(_format_error(name, f"be at most {format_truncated(maximum)}", integer))
    return integer


def validate_rational(name: str, value: Any) -> Fraction:
    """Return an exact number or its text as a Fraction. A float is a TypeError."""
    if isinstance(value, str | Decimal):
        return _parse_rational(name, str(value))
    flint = sys.modules.get("flint")
    if isinstance(value, numbers.Rational) or (flint and isinstance(value, flint.fmpq)):
        return create_coprime_fraction(int(value.numerator), int(value.denominator))
    if hasattr(value, "__index__") and not getattr(value, "ndim", 0):
        return Fraction(validate_integer(name, value))
    requirement = "be an exact number (an integer, a Fraction or text such as '3/10')"
    raise TypeError(_format_error(name, requirement, value))


def validate_real(name: str, value: Any) -> Fraction:
    """Return a real number as a Fraction. A float or mpf becomes the fraction that it equals."""
    if is_multiprecision_float(value):
        parts = split_float(value)
        if parts and abs(parts[1]) <= 4 * MAX_DECIMAL_EXPONENT:
            return parts[0] * Fraction(2) ** parts[1]
    elif isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational):
        floating: Any = value
        if abs(floating) < float("inf"):
            return Fraction(*floating.as_integer_ratio())
    else:
        return validate_rational(name, value)
    requirement = f"be a finite number with an exponent of at most {MAX_DECIMAL_EXPONENT}"
    raise ValueError(_format_error(name, requirement, value))


def validate_float(name: str, value: object, minimum: float, maximum: float) -> float:
    """Return a real number from `minimum` to `maximum` as a float."""
    number = validate_real(name, value)
    if not minimum <= number <= maximum:
        raise ValueError(
            f"{name} must be from {minimum:g} to {maximum:g}, not {format_truncated(value)}"
        )
    return float(number)


def validate_choice(name: str, value: Any, allowed: tuple[str, ...]) -> str:
    """Return `value`, which must be one of the strings in `allowed`."""
    if not isinstance(value, str) or value not in allowed:
        raise ValueError(_format_error(name, f"be one of {', '.join(allowed)}", value))
    return value


def _parse_rational(name: str, text: str) -> Fraction:
    numerator_text, slash, denominator_text = text.partition("/")
    numerator = _parse_decimal(name, text, numerator_text)
    if not slash:
        return numerator
    if denominator := _parse_decimal(name, text, denominator_text):
        return numerator / denominator
    raise ValueError(_format_error(name, _FINITE_REQUIREMENT, text))


def _parse_decimal(name: str, text: str, part: str) -> Fraction:
    """Return the value of `part`, which is all of `text` or one side of its slash."""
    try:
        number = Decimal(part)
    except InvalidOperation:
        raise ValueError(_format_error(name, _FINITE_REQUIREMENT, text)) from None
    if not number.is_finite():
        raise ValueError(_format_error(name, _FINITE_REQUIREMENT, text))
    if abs(number.adjusted()) > MAX_DECIMAL_EXPONENT:
        requirement = f"have an exponent of at most {MAX_DECIMAL_EXPONENT}"
        raise ValueError(_format_error(name, requirement, text))
    return Fraction(*number.as_integer_ratio())


def _format_error(name: str, requirement: str, value: object) -> str:
    return f"{name} must {requirement}, not {format_truncated(value)}"
