"""Exact numbers, balls and matrices, and the conversions between them.

A scalar is normalized: an integer is an `int`, another rational an `fmpq`, another Gaussian
rational a `Gaussian`, and anything else a finite `acb`. A ball is certainly real if its imaginary
part is exactly zero.
"""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from flint import acb, arb, fmpq, fmpz

from exactrecall._expressions.evaluation.errors import (
    PrecisionError,
    ShapeError,
    UndefinedError,
)

Rational = int | fmpq

_MAX_EXACT_BALL = arb(2**64)  # A larger exact ball may have too many digits to expand.


@dataclass(frozen=True, slots=True)
class Gaussian:
    """An exact complex number with rational parts and `imag != 0`. See `create_complex`."""

    real: Rational
    imag: Rational

    def __str__(self) -> str:
        return format_value(self)


Scalar = int | fmpq | Gaussian | acb


@dataclass(frozen=True, slots=True)
class MatrixValue:
    """A matrix of scalars. A vector is a column, and may be empty.

    An element of a finite set has its code and the size of that set as `position`. A matrix with
    `is_nested` reaches a Python function as rows, even if it has one column.
    """

    rows: tuple[tuple[Scalar, ...], ...]
    position: tuple[int, int] | None = field(default=None, compare=False)
    is_nested: bool = field(default=False, compare=False)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return len(self.rows), len(self.rows[0]) if self.rows else 1

    @property
    def entries(self) -> list[Scalar]:
        """The entries in row-major order."""
        return [entry for row in self.rows for entry in row]


@dataclass(slots=True)
class Value:
    """The result of an evaluation. If `is_certified` is False, `number` is only an estimate."""

    number: Scalar | MatrixValue
    is_certified: bool = True


def unwrap_scalar(number: Any) -> Any:
    """Return the entry of a 1 x 1 matrix, and any other value as it is."""
    return number.rows[0][0] if type(number) is MatrixValue and number.shape == (1, 1) else number


def normalize_scalar(number: Any) -> Any:
    """Return a result of FLINT arithmetic as a normalized scalar."""
    kind = type(number)
    if kind is fmpq:
        return int(number.p) if number.q == 1 else number
    if kind is fmpz:
        return int(number)
    if kind is arb:
        number = acb(number)
    elif kind is not acb:
        return number
    if not number.is_finite():
        raise PrecisionError("a ball is unbounded at the working precision")
    if number.is_exact() and number.abs_upper() < _MAX_EXACT_BALL:
        integer = number.unique_fmpz()
        return number if integer is None else int(integer)
    return number


def create_complex(real: Rational | Fraction, imag: Rational | Fraction) -> Any:
    """Return the normalized exact scalar `real + imag i`."""
    real_part, imaginary_part = convert_input(real), convert_input(imag)
    return Gaussian(real_part, imaginary_part) if imaginary_part else real_part


def convert_input(number: Any) -> Any:
    """Return a `Fraction`, a FLINT number or a scalar as a normalized scalar."""
    if type(number) is int:
        return number
    if type(number) is Fraction:
        numerator, denominator = number.as_integer_ratio()
        return numerator if denominator == 1 else fmpq(numerator, denominator)
    return normalize_scalar(number)


def get_parts(number: Any) -> tuple[Any, Any]:
    """Return the real and imaginary parts of a scalar: rationals if it is exact, else `arb`."""
    number = unwrap_scalar(number)
    if isinstance(number, Rational):
        return number, 0
    if not isinstance(number, Gaussian):
        number = convert_to_ball(number)
    return number.real, number.imag


def clear_denominators(number: Any) -> tuple[int, int, int]:
    """Return the integers a, b and d > 0 for which the exact scalar `number` is (a + b i) / d."""
    real, imag = get_parts(number)
    denominator = math.lcm(int(real.denominator), int(imag.denominator))
    return int(real * denominator), int(imag * denominator), denominator


def is_exact(number: Any) -> bool:
    """Return whether a scalar or a matrix contains no ball."""
    if isinstance(number, MatrixValue):
        return all(map(is_exact, number.entries))
    return not isinstance(number, acb)


def format_value(number: Any, digits: int = 20) -> str:
    """Return a scalar or a matrix as text. A ball shows at most `digits` digits and its radius."""
    if isinstance(number, MatrixValue):
        rows = (", ".join(format_value(entry, digits) for entry in row) for row in number.rows)
        return f"[[{'], ['.join(rows)}]]"
    real, imag = (
        part.str(digits) if isinstance(part, arb) else str(fmpq(part)) for part in get_parts(number)
    )
    if imag == "0":
        return real
    imag = f"{imag} i".replace("1 i", "i") if imag in ("1", "-1") else f"{imag} i"
    return imag if real == "0" else f"{real} + {imag}".replace("+ -", "- ")


def convert_to_ball(number: Any) -> acb:
    """Return a ball that contains the scalar `number`, at the working precision."""
    kind = type(number)
    if kind is Gaussian:
        return acb(arb(number.real), arb(number.imag))
    if kind is not MatrixValue:
        return acb(number)
    if number.shape != (1, 1):
        raise ShapeError("expected a scalar operand, got a matrix")
    return convert_to_ball(number.rows[0][0])


def require_real(number: Any) -> Any:
    """Return `number` as a rational or an `arb`. It is undefined if it is certainly not real."""
    number = unwrap_scalar(number)
    if isinstance(number, Rational):
        return number
    ball = convert_to_ball(number)
    if ball.imag.is_zero():
        return ball.real
    if ball.imag.contains(0):
        raise PrecisionError("cannot decide whether a ball is real")
    raise UndefinedError("expected a real operand, got a complex number")


def require_integer(number: Any) -> int:
    """Return `number` as an `int`. It is undefined if it is certainly not an integer."""
    number = unwrap_scalar(number)
    if isinstance(number, int):
        return number
    if isinstance(number, fmpq | Gaussian) or not convert_to_ball(number).contains_integer():
        raise UndefinedError("expected an integer operand, got a non-integer")
    raise PrecisionError("cannot decide whether a ball is an integer")
