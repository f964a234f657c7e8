"""Integer sequences and arithmetic functions."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from flint import fmpq, fmpz

from exactrecall._expressions.evaluation.context import Context
from exactrecall._expressions.evaluation.errors import ShapeError, UndefinedError
from exactrecall._expressions.evaluation.factorials import compute_binomial
from exactrecall._expressions.evaluation.values import (
    MatrixValue,
    normalize_scalar,
    require_integer,
)


def require_index(number: Any, function: str, minimum: int = 0) -> int:
    """Return `number` as an integer. Below `minimum`, `function` is undefined."""
    index = require_integer(number)
    if index < minimum:
        raise UndefinedError(f"{function} requires an integer of at least {minimum}")
    return index


def compute_bernoulli(context: Context, number: Any) -> Any:
    """Return a Bernoulli number, with B_1 = -1/2."""
    index = require_index(number, "bernoulli")
    context.charge_work(index * index >> 9)
    return normalize_scalar(fmpq.bernoulli(index))


def _compute_fibonacci(context: Context, number: Any) -> int:
    index = require_integer(number)
    context.charge_bits(abs(index))
    value = int(fmpz.fib_ui(fmpz(abs(index))))
    return -value if index < 0 and index % 2 == 0 else value


def _compute_lucas(context: Context, number: Any) -> int:
    index = require_integer(number)
    return _compute_fibonacci(context, index - 1) + _compute_fibonacci(context, index + 1)


def _compute_catalan(context: Context, number: Any) -> Any:
    index = require_index(number, "catalan")
    return compute_binomial(context, 2 * index, index) // (index + 1)


def _compute_totient(context: Context, number: Any) -> int:
    index = require_index(number, "totient", 1)
    context.charge_work(1 << min(index.bit_length() // 8, 64))
    return int(fmpz(index).euler_phi())


def _compute_stirling(method: Callable[..., Any], context: Context, size: Any, parts: Any) -> int:
    n, k = require_index(size, "a Stirling number"), require_integer(parts)
    if not 0 <= k <= n:
        return 0
    context.charge_work(n + (n**3 >> 16))
    return int(method(n, k))


def _apply_to_integers(function: Callable[..., int], context: Context, *numbers: Any) -> int:
    integers = [require_integer(number) for number in numbers]
    context.charge_bits(sum(integer.bit_length() for integer in integers))
    return function(*integers)


def _apply_bitwise(function: Callable[..., int], context: Context, left: Any, right: Any) -> Any:
    """Apply `function` to two integers, or to the corresponding entries of two arrays."""
    if not (isinstance(left, MatrixValue) and isinstance(right, MatrixValue)):
        return _apply_to_integers(function, context, left, right)
    if left.shape != right.shape:
        raise ShapeError(f"a bitwise operation needs one shape, not {left.shape} and {right.shape}")
    context.charge_result(left)
    combine = partial(_apply_to_integers, function, context)
    rows = zip(left.rows, right.rows, strict=True)
    return MatrixValue(tuple(tuple(map(combine, *pair)) for pair in rows))


SEQUENCE_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "bernoulli": compute_bernoulli,
    "fibonacci": _compute_fibonacci,
    "lucas": _compute_lucas,
    "catalan": _compute_catalan,
    "totient": _compute_totient,
    "stirling_first_signed": partial(_compute_stirling, fmpz.stirling_s1),
    "stirling_first_unsigned": partial(_compute_stirling, lambda n, k: abs(fmpz.stirling_s1(n, k))),
    "stirling_second": partial(_compute_stirling, fmpz.stirling_s2),
    "gcd": partial(_apply_to_integers, math.gcd),
    "lcm": partial(_apply_to_integers, math.lcm),
    "bitwise_and": partial(_apply_bitwise, operator.and_),
    "bitwise_or": partial(_apply_bitwise, operator.or_),
    "bitwise_xor": partial(_apply_bitwise, operator.xor),
}
