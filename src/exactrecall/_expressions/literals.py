"""The types of printed numbers, the syntax of decimal literals, and exact arithmetic on them."""

import re
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from exactrecall._numeric.exact import convert_from_fmpq


class DecimalConvention(Enum):
    """The meaning of commas and points in a table. Each value is a phrase for messages."""

    POINT = "a comma groups digits"
    COMMA = "a comma is the decimal mark"
    COMMA_WITH_POINT_GROUPS = "a comma is the decimal mark and a point groups digits"


class PrintedNumber(NamedTuple):
    """A decimal whose last digit has weight `10**exponent`, or a closed form (`exponent` None)."""

    value: Any  # a Fraction, or a sympy number if it is irrational
    exponent: int | None = None
    sign: int = 0  # as printed, which matters for -0.00
    has_ellipsis: bool = False
    significant_digits: int = 0  # for a closed form, the digits of the decimals in it


class NotANumberError(ValueError):
    """The markup is not one number. The message, which may be empty, gives the cause."""


TIMES = "\N{MULTIPLICATION SIGN}·*"
MINUS = "-\N{EN DASH}"
LITERAL = r"[.,]?[0-9]++(?:[ '.,][0-9]++)*+"

_INTEGER_PART = re.compile(
    r"[0-9]*|[1-9][0-9]{0,2}([ ,'.])[0-9]{3}(?:\1[0-9]{3})*+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
)
_FRACTION_PART = re.compile(
    r"[0-9]*|(?:[0-9]{3} )+[0-9]{1,4}|(?:[0-9]{4} )+[0-9]{1,4}|(?:[0-9]{5} )+[0-9]{1,5}"
    r"|(?:[0-9]{10} )+[0-9]{1,10}|[0-9]{3},(?:[0-9]{3},)+[0-9]{1,3}|[0-9]{3},[0-9]{3}"
)
_GROUP_SEPARATORS = str.maketrans("", "", " ,.'")
_FAST_GCD_BITS = 3000


def split_literal(literal: str, convention: DecimalConvention) -> tuple[str, str]:
    """Return the digits before and after the decimal marker; reject irregular digit groups."""
    if literal.isdigit():
        return literal, ""
    has_point_groups = (
        convention is DecimalConvention.COMMA_WITH_POINT_GROUPS and _INTEGER_PART.fullmatch(literal)
    )
    marker = (
        ","
        if has_point_groups or (convention is not DecimalConvention.POINT and "," in literal)
        else "."
    )
    integer_part, _, fraction = literal.partition(marker)
    if marker in fraction or not (
        _INTEGER_PART.fullmatch(integer_part) and _FRACTION_PART.fullmatch(fraction)
    ):
        raise NotANumberError("its digits are not in regular groups")
    return integer_part.translate(_GROUP_SEPARATORS), fraction.replace(" ", "").replace(",", "")


def multiply_exactly(first: Any, second: Any) -> Any:
    """Multiply Fractions or sympy numbers. A rational product is a Fraction."""
    product = first * second
    if isinstance(product, Fraction) or not product.is_Rational:
        return product
    return Fraction(int(product.p), int(product.q))


def create_fraction(numerator: int, denominator: int) -> Fraction:
    """Return the reduced fraction. FLINT reduces long operands: Python's gcd is quadratic."""
    if denominator.bit_length() < _FAST_GCD_BITS:
        return Fraction(numerator, denominator)
    from flint import fmpq

    return convert_from_fmpq(fmpq(numerator, denominator))


@lru_cache(maxsize=256)
def compute_power_of_ten(exponent: int) -> Fraction:
    """Return `10**exponent` exactly."""
    return Fraction(10) ** exponent
