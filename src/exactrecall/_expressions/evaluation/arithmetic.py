"""The field operations on normalized scalars, and the ring operations on matrices."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from flint import acb, fmpq

from exactrecall._expressions.evaluation.errors import (
    PrecisionError,
    ShapeError,
    UndefinedError,
)
from exactrecall._expressions.evaluation.values import (
    Gaussian,
    MatrixValue,
    convert_to_ball,
    create_complex,
    get_parts,
    normalize_scalar,
    unwrap_scalar,
)
from exactrecall._expressions.syntax import Call, Node

IMAGINARY_UNIT = Gaussian(0, 1)

_NATIVE_TYPES = frozenset({int, fmpq, acb})


def get_infinity_sign(node: Node) -> int:
    """Return 1 if `node` is infinity, -1 if it is negative infinity, and otherwise 0."""
    match node:
        case Call("infinity"):
            return 1
        case Call("negate", (operand,)):
            return -get_infinity_sign(operand)
    return 0


def is_zero(number: Any) -> bool:
    """Return whether the scalar `number` is certainly zero."""
    return bool(number.is_zero() if type(number) is acb else type(number) is int and number == 0)


def require_nonzero(number: Any, message: str) -> None:
    """Raise `UndefinedError(message)` if `number` is zero, or `PrecisionError` if it may be."""
    if is_zero(number):
        raise UndefinedError(message)
    if type(number) is acb and number.contains(0):
        raise PrecisionError(f"cannot exclude {message}")


def map_entries(transform: Callable[[Any], Any], matrix: MatrixValue) -> MatrixValue:
    """Return the matrix of `transform(entry)`."""
    return MatrixValue(tuple(tuple(map(transform, row)) for row in matrix.rows))


def add(left: Any, right: Any) -> Any:
    """Return `left + right`. The scalar 0 also denotes a zero matrix."""
    left_type, right_type = type(left), type(right)
    if left_type in _NATIVE_TYPES and right_type in _NATIVE_TYPES:
        return normalize_scalar(left + right)
    if left_type is MatrixValue or right_type is MatrixValue:
        return _add_matrices(left, right)
    if left_type is acb or right_type is acb:
        return normalize_scalar(convert_to_ball(left) + convert_to_ball(right))
    (a, b), (c, d) = get_parts(left), get_parts(right)
    return create_complex(a + c, b + d)


def negate(number: Any) -> Any:
    """Return `-number`."""
    if type(number) in _NATIVE_TYPES:
        return -number
    if type(number) is Gaussian:
        return Gaussian(-number.real, -number.imag)
    return map_entries(negate, number)


def subtract(left: Any, right: Any) -> Any:
    """Return `left - right`."""
    return add(left, negate(right))


def multiply(left: Any, right: Any) -> Any:
    """Return `left * right`. A matrix product with a single entry is a scalar."""
    left_type, right_type = type(left), type(right)
    if left_type in _NATIVE_TYPES and right_type in _NATIVE_TYPES:
        return normalize_scalar(left * right)
    if left_type is MatrixValue or right_type is MatrixValue:
        return _multiply_matrices(left, right)
    if left_type is acb or right_type is acb:
        return normalize_scalar(convert_to_ball(left) * convert_to_ball(right))
    (a, b), (c, d) = get_parts(left), get_parts(right)
    if not b or not d:
        return create_complex(a * c, a * d if d else b * c)
    return create_complex(a * c - b * d, a * d + b * c)


def divide(numerator: Any, denominator: Any) -> Any:
    """Return `numerator / denominator`, where `denominator` is a scalar."""
    denominator = unwrap_scalar(denominator)
    require_nonzero(denominator, "division by zero")
    kind = type(denominator)
    if kind is int and type(numerator) is int:
        return numerator if denominator == 1 else normalize_scalar(fmpq(numerator, denominator))
    if kind in _NATIVE_TYPES and type(numerator) in _NATIVE_TYPES:
        return normalize_scalar(numerator / denominator)
    if kind is Gaussian:
        real, imag = denominator.real, denominator.imag
        norm = fmpq(real * real + imag * imag)
        return multiply(numerator, create_complex(real / norm, -imag / norm))
    if kind is MatrixValue:
        raise ShapeError("division by a matrix is ambiguous; use the power -1")
    return multiply(numerator, divide(1, denominator))


def _add_matrices(left: Any, right: Any) -> Any:
    if is_zero(left) or is_zero(right):
        return right if is_zero(left) else left
    if type(left) is not type(right):
        left, right = unwrap_scalar(left), unwrap_scalar(right)
        if MatrixValue not in (type(left), type(right)):
            return add(left, right)
    if type(left) is not type(right) or left.shape != right.shape:
        for zero, other in ((left, right), (right, left)):  # A times the scalar 0 has A's shape.
            if type(zero) is type(other) and all(map(is_zero, zero.entries)):
                return other
        raise _create_shape_error("add or compare", left, right)
    rows = zip(left.rows, right.rows, strict=True)
    return MatrixValue(tuple(tuple(map(add, *pair)) for pair in rows))


def _multiply_matrices(left: Any, right: Any) -> Any:
    if type(left) is not type(right):
        matrix, scalar = (left, right) if type(left) is MatrixValue else (right, left)
        return map_entries(lambda entry: multiply(scalar, entry), matrix)
    if left.shape[1] != right.shape[0]:
        if (1, 1) in (left.shape, right.shape):
            return multiply(unwrap_scalar(left), unwrap_scalar(right))
        raise _create_shape_error("multiply", left, right)
    columns = list(zip(*right.rows, strict=True)) or [()]
    is_native = _NATIVE_TYPES.issuperset(map(type, left.entries + right.entries))

    def multiply_vectors(row: tuple[Any, ...], column: tuple[Any, ...]) -> Any:
        if is_native:  # several times faster than the normalization of each term
            return normalize_scalar(sum(map(operator.mul, row, column)))
        return reduce(add, map(multiply, row, column))

    rows = tuple(tuple(multiply_vectors(row, column) for column in columns) for row in left.rows)
    return rows[0][0] if len(rows) == len(columns) == 1 else MatrixValue(rows)


def _create_shape_error(operation: str, *operands: Any) -> ShapeError:
    left, right = (
        "a {} x {} matrix".format(*operand.shape) if type(operand) is MatrixValue else "a scalar"
        for operand in operands
    )
    return ShapeError(f"cannot {operation} {left} and {right}")
