"""Three-valued decisions on values. None means that a ball is too wide to decide."""

import math
from typing import Any

from flint import acb, arb, fmpq, fmpz

from exactrecall._expressions.evaluation.arithmetic import divide, is_zero, subtract
from exactrecall._expressions.evaluation.context import Context
from exactrecall._expressions.evaluation.errors import (
    AmbiguousValueError,
    PrecisionError,
    UndefinedError,
)
from exactrecall._expressions.evaluation.values import (
    MatrixValue,
    Rational,
    convert_to_ball,
    get_parts,
    normalize_scalar,
    require_integer,
    require_real,
)


def compare_values(operator: str, left: Any, right: Any) -> bool | None:
    """Return the truth of `left operator right`. An order of complex numbers is undefined."""
    if operator in ("=", "!="):
        is_equal = _decide_zero(subtract(left, right))
        return is_equal if is_equal is None else is_equal == (operator == "=")
    left, right = require_real(left), require_real(right)
    if operator in (">", ">="):
        left, right = right, left
    if isinstance(left, arb) or isinstance(right, arb):
        left, right = arb(left), arb(right)
    if operator in ("<", ">"):
        return True if left < right else False if left >= right else None
    return True if left <= right else False if left > right else None


def bound_magnitude(number: Any) -> arb:
    """Return an upper bound of the absolute value of a scalar, or of each entry of a matrix."""
    entries = number.entries if isinstance(number, MatrixValue) else [number]
    return max((convert_to_ball(entry).abs_upper() for entry in entries), default=arb(0))


def decide_congruence(left: Any, right: Any, modulus: Any) -> bool | None:
    """Return whether `left - right` is a multiple of `modulus`.

    For an integer `modulus`, a rational difference must have an invertible denominator.
    """
    difference = subtract(left, right)
    if isinstance(difference, MatrixValue):
        return _combine_all([decide_congruence(entry, 0, modulus) for entry in difference.entries])
    if is_zero(modulus):
        return _decide_zero(difference)
    if type(modulus) is int and type(difference) is fmpq:
        if abs(modulus) == 1:
            raise AmbiguousValueError("modulo 1, a fraction is 0 as a residue but not as a real")
        if math.gcd(int(difference.q), modulus) != 1:
            raise UndefinedError("a denominator is not invertible for the modulus")
        return int(difference.p) % modulus == 0
    if type(modulus) is int and decide_membership(difference, "integer") is False:
        raise AmbiguousValueError("a congruence with an integer modulus requires rational sides")
    return decide_membership(divide(difference, modulus), "integer")


def decide_membership(number: Any, number_set: str) -> bool | None:
    """Return whether the scalar `number` is in `number_set`."""
    real, imag = get_parts(number)
    if number_set == "complex":
        return True
    truths = [_decide_zero(normalize_scalar(imag))]
    if number_set == "rational":
        truths.append(isinstance(real, Rational) or None)
    elif number_set not in ("real", "positive"):
        may_be_integer = isinstance(real, arb) and real.contains_integer()
        truths.append(None if may_be_integer else isinstance(real, int))
    if number_set in ("natural", "positive", "positive integer"):
        operator = ">=" if number_set == "natural" else ">"
        truths.append(compare_values(operator, normalize_scalar(real), 0))
    return _combine_all(truths)


def require_decision(truth: bool | None) -> bool:
    """Return `truth`, or raise `PrecisionError` if it is None."""
    if truth is None:
        raise PrecisionError("cannot decide a condition on overlapping balls")
    return truth


def is_prime(context: Context, number: Any) -> bool:
    """Return whether `number` is a prime, by a primality proof."""
    if type(number) is not int and not require_decision(decide_membership(number, "integer")):
        return False
    number = require_integer(number)
    context.charge_work(number.bit_length() ** 4 >> 18)
    return number > 1 and bool(fmpz(number).is_prime())


def is_divisor(_: Context, divisor: Any, multiple: Any) -> bool:
    """Return whether the integer `divisor` divides the integer `multiple`."""
    divisor, multiple = require_integer(divisor), require_integer(multiple)
    return bool((multiple % divisor if divisor else multiple) == 0)


def _decide_zero(number: Any) -> bool | None:
    if isinstance(number, MatrixValue):
        return _combine_all([_decide_zero(entry) for entry in number.entries])
    if is_zero(number):
        return True
    return None if isinstance(number, acb) and number.contains(0) else False


def _combine_all(truths: list[bool | None]) -> bool | None:
    return False if False in truths else None if None in truths else True
