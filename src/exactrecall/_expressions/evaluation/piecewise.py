"""Functions that are not holomorphic: rounding, signs, extrema and parts of a complex number."""

from collections.abc import Callable
from typing import Any

from flint import acb, arb

from exactrecall._expressions.evaluation.arithmetic import (
    add,
    divide,
    is_zero,
    map_entries,
    multiply,
    negate,
    require_nonzero,
    subtract,
)
from exactrecall._expressions.evaluation.context import Context
from exactrecall._expressions.evaluation.errors import (
    AmbiguousValueError,
    PrecisionError,
    ShapeError,
)
from exactrecall._expressions.evaluation.powers import compute_square_root
from exactrecall._expressions.evaluation.values import (
    Gaussian,
    MatrixValue,
    Rational,
    convert_to_ball,
    get_parts,
    normalize_scalar,
    require_real,
)


def compute_floor(context: Context, number: Any) -> int:
    """Return the floor of the real `number`."""
    if type(number) is int:
        return number
    real = require_real(number)
    if isinstance(real, Rational):
        return int(real.numerator // real.denominator)
    # The bound prevents the expansion of a ball with a huge exponent.
    floor = real.floor().unique_fmpz() if abs(real) < 1 << context.precision else None
    if floor is None:
        raise PrecisionError(
            "cannot decide the floor or ceiling of a ball that contains an integer"
        )
    return int(floor)


def compute_ceiling(context: Context, number: Any) -> int:
    """Return the ceiling of the real `number`."""
    return -compute_floor(context, negate(number))


def compute_modulo(context: Context, dividend: Any, modulus: Any) -> Any:
    """Return `dividend - modulus * floor(dividend / modulus)` for real operands."""
    if type(dividend) is int and type(modulus) is int and modulus > 0:
        return dividend % modulus
    if isinstance(dividend, MatrixValue):
        context.charge_result(dividend)
        return map_entries(lambda entry: _reduce_entry(context, entry, modulus), dividend)
    is_positive = require_real(modulus) > 0
    quotient = compute_floor(context, divide(dividend, modulus))
    remainder = subtract(dividend, multiply(modulus, quotient))
    if not is_positive and not is_zero(remainder):
        raise AmbiguousValueError("conventions differ for a remainder with a negative modulus")
    return remainder


def _reduce_entry(context: Context, entry: Any, modulus: Any) -> Any:
    if type(entry) is not int:
        raise AmbiguousValueError("a fraction before mod may denote a modular inverse")
    return compute_modulo(context, entry, modulus)


def compute_absolute_value(context: Context, number: Any) -> Any:
    """Return the modulus of the scalar `number`."""
    if isinstance(number, Rational):
        return abs(number)
    if isinstance(number, Gaussian):
        return compute_square_root(context, multiply(number, compute_conjugate(context, number)))
    if isinstance(number, MatrixValue) and number.shape != (1, 1):
        raise ShapeError(r"|...| of a vector or matrix is ambiguous; write \|...\| or \det")
    return normalize_scalar(abs(convert_to_ball(number)))


def compute_sign(context: Context, number: Any) -> Any:
    """Return `number / |number|`, or 0 if `number` is 0."""
    real, imag = get_parts(number)
    if imag == 0 and (real > 0 or real < 0 or real == 0):
        return (real > 0) - (real < 0)
    return divide(number, compute_absolute_value(context, number))


def compute_conjugate(context: Context, number: Any) -> Any:
    """Return the complex conjugate of a scalar, or of each entry of a matrix."""
    if isinstance(number, MatrixValue):
        return map_entries(lambda entry: compute_conjugate(context, entry), number)
    if isinstance(number, Gaussian):
        return Gaussian(number.real, -number.imag)
    return number.conjugate() if isinstance(number, acb) else number


def compute_argument(context: Context, number: Any) -> Any:
    """Return the argument of the nonzero `number`, in (-pi, pi]."""
    require_nonzero(number, "the argument of zero")
    context.charge_transcendental()
    return normalize_scalar(convert_to_ball(number).arg())


def compute_maximum(_: Context, *numbers: Any) -> Any:
    """Return the largest of the real `numbers`. It is a ball only if a ball may be largest."""
    largest, *others = map(require_real, numbers)
    for other in others:
        difference = require_real(add(normalize_scalar(other), -normalize_scalar(largest)))
        if difference >= 0:
            largest = other
        elif not difference <= 0:
            largest = arb(largest).max(arb(other))
    return normalize_scalar(largest)


PIECEWISE_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "floor": compute_floor,
    "ceiling": compute_ceiling,
    "abs": compute_absolute_value,
    "sign": compute_sign,
    "conjugate": compute_conjugate,
    "argument": compute_argument,
    "real_part": lambda _, number: normalize_scalar(get_parts(number)[0]),
    "imaginary_part": lambda _, number: normalize_scalar(get_parts(number)[1]),
    "max": compute_maximum,
    "min": lambda context, *numbers: negate(compute_maximum(context, *map(negate, numbers))),
}
