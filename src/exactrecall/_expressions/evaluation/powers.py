"""Powers, roots and logarithms, on their principal branches."""

from typing import Any

from flint import acb, fmpq, fmpz

from exactrecall._expressions.evaluation.arithmetic import (
    IMAGINARY_UNIT,
    divide,
    is_zero,
    multiply,
    require_nonzero,
)
from exactrecall._expressions.evaluation.context import Context
from exactrecall._expressions.evaluation.errors import (
    AmbiguousValueError,
    PrecisionError,
    ShapeError,
    UndefinedError,
)
from exactrecall._expressions.evaluation.matrices import create_identity, invert_matrix
from exactrecall._expressions.evaluation.values import (
    Gaussian,
    MatrixValue,
    Rational,
    convert_to_ball,
    create_complex,
    get_parts,
    normalize_scalar,
    unwrap_scalar,
)

_HALF = fmpq(1, 2)


def check_branch_cut(context: Context, number: Any, endpoint: int = 0) -> None:
    """Apply `context.require_analytic` to a function whose cut is (-infinity, endpoint]."""
    if type(number) is acb and number.imag.contains(0) and not number.real > endpoint:
        context.reject_nonanalytic(number)


def compute_power(context: Context, base: Any, exponent: Any) -> Any:
    """Return the principal value of `base ** exponent`, with 0^0 = 1."""
    base, exponent = unwrap_scalar(base), unwrap_scalar(exponent)
    if type(exponent) is int:
        return _compute_integer_power(context, base, exponent)
    if type(base) is MatrixValue or type(exponent) is MatrixValue:
        raise ShapeError("a matrix power needs a matrix base and an integer exponent")
    if is_zero(base):
        real = get_parts(exponent)[0]
        if real > 0:
            return 0
        if real < 0 or type(exponent) is Gaussian:
            raise UndefinedError("0 to a power whose real part is not positive")
        raise PrecisionError("cannot decide the sign of an exponent of 0")
    check_branch_cut(context, base)
    context.charge_transcendental(2)
    if type(exponent) is fmpq:
        degree = int(exponent.q)
        root = _find_exact_root(base, degree)
        if root is None and degree == 2:  # Keeps the root of a negative real imaginary.
            root = normalize_scalar(convert_to_ball(base).sqrt())
        if root is not None:
            numerator = int(exponent.p)
            return root if numerator == 1 else _compute_integer_power(context, root, numerator)
    return normalize_scalar(convert_to_ball(base) ** convert_to_ball(exponent))


def compute_square_root(context: Context, radicand: Any) -> Any:
    """Return the principal square root of `radicand`."""
    return compute_power(context, radicand, _HALF)


def compute_root(context: Context, degree: Any, radicand: Any) -> Any:
    """Return the principal root, except where the radical sign may also denote the real root."""
    if type(degree) is int and degree % 2 and abs(degree) > 1:
        real, imag = get_parts(radicand)
        if imag == 0 and real < 0:
            raise AmbiguousValueError("an odd root of a negative number may be real or principal")
        if type(radicand) is acb and imag.contains(0) and not real >= 0:
            raise PrecisionError("cannot exclude an odd root of a negative number")
    return compute_power(context, radicand, divide(1, degree))


def compute_logarithm(context: Context, number: Any) -> Any:
    """Return the principal natural logarithm of `number`."""
    require_nonzero(number, "the logarithm of zero")
    check_branch_cut(context, number)
    context.charge_transcendental()
    return normalize_scalar(convert_to_ball(number).log())


def compute_base_logarithm(context: Context, base: Any, number: Any) -> Any:
    """Return `log(number) / log(base)`, exactly if it is an integer and both are rational."""
    quotient = divide(compute_logarithm(context, number), compute_logarithm(context, base))
    if type(quotient) is acb and isinstance(base, Rational) and isinstance(number, Rational):
        candidate = quotient.unique_fmpz()
        is_positive = base > 0 and number > 0
        if is_positive and candidate and compute_power(context, base, int(candidate)) == number:
            return int(candidate)
    return quotient


def _compute_integer_power(context: Context, base: Any, exponent: int) -> Any:
    kind = type(base)
    if kind is int and exponent >= 0:
        if -1 <= base <= 1:
            return base ** (exponent and 2 - (exponent & 1))
        bit_count = base.bit_length() * exponent
        if bit_count > 512:
            context.charge_bits(bit_count)
        return base**exponent
    if exponent < 0:
        inverse = invert_matrix(context, base) if kind is MatrixValue else divide(1, base)
        return _compute_integer_power(context, inverse, -exponent)
    if kind is fmpq:
        context.charge_bits(base.height_bits() * exponent)
        return normalize_scalar(base**exponent)
    if kind is acb:
        context.charge_work(exponent.bit_length() * (1 + (context.precision >> 8)))
        return normalize_scalar(base**exponent)
    if kind is MatrixValue and exponent == 1 and base.shape[0] == base.shape[1]:
        return base
    result = create_identity(base) if kind is MatrixValue else 1
    for bit in f"{exponent:b}":
        result = multiply(result, result)
        if bit == "1":
            result = multiply(result, base)
        context.charge_result(result)
    return result


def _find_integer_root(radicand: int | fmpz, degree: int) -> int | None:
    """Return the root of the positive integer `radicand`, or None if it is irrational."""
    if degree >= radicand.bit_length():
        return 1 if radicand == 1 else None
    root = fmpz(radicand).root(degree)
    return int(root) if root**degree == radicand else None


def _find_exact_root(radicand: Any, degree: int) -> Any:
    """Return the principal root of the nonzero `radicand`, or None if no exact one is found."""
    if type(radicand) is acb:
        return None
    real, imag = get_parts(radicand)
    if not imag and real > 0:
        numerator = _find_integer_root(real.numerator, degree)
        denominator = numerator and _find_integer_root(real.denominator, degree)
        return denominator and divide(numerator, denominator)
    if degree != 2:
        return None
    if not imag:
        magnitude = _find_exact_root(-real, 2)
        return magnitude and multiply(magnitude, IMAGINARY_UNIT)
    modulus = _find_exact_root(real * real + imag * imag, 2)
    root_real = modulus and _find_exact_root(fmpq(modulus + real) / 2, 2)
    return root_real and create_complex(root_real, fmpq(imag) / (2 * root_real))
