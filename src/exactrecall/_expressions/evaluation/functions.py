"""The implementation of each name in `signatures` whose arguments are evaluated first."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flint import acb, arb

from exactrecall._expressions.evaluation import matrices, powers
from exactrecall._expressions.evaluation.arithmetic import IMAGINARY_UNIT, divide
from exactrecall._expressions.evaluation.comparisons import is_divisor, is_prime
from exactrecall._expressions.evaluation.context import Context
from exactrecall._expressions.evaluation.elementary import ELEMENTARY_FUNCTIONS
from exactrecall._expressions.evaluation.errors import UnsupportedOperationError
from exactrecall._expressions.evaluation.factorials import FACTORIAL_FUNCTIONS
from exactrecall._expressions.evaluation.piecewise import PIECEWISE_FUNCTIONS
from exactrecall._expressions.evaluation.sequences import SEQUENCE_FUNCTIONS
from exactrecall._expressions.evaluation.special import SPECIAL_FUNCTIONS
from exactrecall._expressions.evaluation.vectors import VECTOR_FUNCTIONS


def _compute_quotient(context: Context, numerator: Any, denominator: Any) -> Any:
    quotient = divide(numerator, denominator)
    context.charge_result(quotient)
    return quotient


def _reject_infinity(_: Context) -> None:
    raise UnsupportedOperationError("infinity is supported only as a limit or in an inequality")


def _apply_nonanalytic(function: Callable[..., Any], context: Context, *operands: Any) -> Any:
    context.reject_nonanalytic(*operands)
    return function(context, *operands)


BUILTINS: dict[str, Callable[..., Any]] = {
    "pi": lambda _: acb.pi(),
    "euler_number": lambda _: acb(arb.const_e()),
    "euler_gamma": lambda _: acb(arb.const_euler()),
    "golden_ratio": lambda _: (1 + acb(5).sqrt()) / 2,
    "imaginary_unit": lambda _: IMAGINARY_UNIT,
    "infinity": _reject_infinity,
    "divide": _compute_quotient,
    "power": powers.compute_power,
    "sqrt": powers.compute_square_root,
    "root": powers.compute_root,
    "log": powers.compute_logarithm,
    "log_base": powers.compute_base_logarithm,
    "determinant": matrices.compute_determinant,
    "adjugate": matrices.compute_adjugate,
    "matrix_rank": matrices.compute_rank,
    "trace": matrices.compute_trace,
    "transpose": matrices.transpose_matrix,
    "identity_matrix": matrices.compute_identity,
    "kronecker_product": matrices.compute_kronecker_product,
    "iverson": lambda _, truth: int(truth),
    "not": lambda _, truth: not truth,
    "is_prime": partial(_apply_nonanalytic, is_prime),
    "divides": is_divisor,
    **{name: partial(_apply_nonanalytic, item) for name, item in PIECEWISE_FUNCTIONS.items()},
    **ELEMENTARY_FUNCTIONS,
    **FACTORIAL_FUNCTIONS,
    **SEQUENCE_FUNCTIONS,
    **SPECIAL_FUNCTIONS,
    **VECTOR_FUNCTIONS,
}
"""Each function takes the context, followed by the values of its arguments."""
