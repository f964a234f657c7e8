"""Ball arithmetic for rounding: enclosures of sympy numbers, and scaling of extreme exponents."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from operator import add, mul
from typing import Any

from flint import arb

from exactrecall._numeric.exact import format_truncated
from exactrecall._numeric.precision import (
    convert_digits_to_bits,
    convert_to_ball,
    working_precision,
)
from exactrecall._validation.scalars import MAX_DECIMAL_EXPONENT

# Each is the name of both a sympy function and a method of arb.
_FUNCTION_NAMES = (
    *("exp", "log", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"),
    *("cot", "sec", "csc", "coth", "sech", "csch", "asinh", "acosh", "atanh"),
    *("gamma", "erf", "erfc", "erfi"),
)
# The ball routine of each other sympy function, by its name and its number of arguments.
_BALL_FUNCTIONS: dict[tuple[str, int], Callable[..., arb]] = {
    ("Pi", 0): arb.pi,
    ("Exp1", 0): arb.const_e,
    ("EulerGamma", 0): arb.const_euler,
    ("Catalan", 0): arb.const_catalan,
    ("GoldenRatio", 0): lambda: (1 + arb(5).sqrt()) / 2,
    ("Abs", 1): abs,
    ("factorial", 1): lambda x: (x + 1).gamma(),
    ("zeta", 1): arb.zeta,
    ("Ei", 1): arb.ei,
    ("Si", 1): arb.si,
    ("LambertW", 1): arb.lambertw,
    ("log", 2): lambda x, base: x.log() / base.log(),
    ("besselj", 2): lambda order, x: x.bessel_j(order),
    ("bessely", 2): lambda order, x: x.bessel_y(order),
    ("besseli", 2): lambda order, x: x.bessel_i(order),
    ("besselk", 2): lambda order, x: x.bessel_k(order),
    **{(name, 1): getattr(arb, name) for name in _FUNCTION_NAMES},
}


def enclose_expression(expression: Any, digits: int) -> arb:
    """Return a ball around a sympy number, computed with `digits` digits plus guard bits."""
    with working_precision(convert_digits_to_bits(digits) + 64):
        return _enclose_node(expression, digits + 20)


def is_estimated(expression: Any) -> bool:
    """Return whether the ball of `enclose_expression` has an estimated radius, not a proved one."""
    import sympy

    return not all(
        node.is_Number or _has_ball_routine(node) for node in sympy.preorder_traversal(expression)
    )


def extract_power_of_ten(value: Any, digits: int, binary_exponent: int) -> tuple[arb, int]:
    """Return `value / 10**shift` and `shift`, for a ball or mpf with an extreme exponent.

    `shift` is the decimal exponent of `value`, or 0 if that is at most MAX_DECIMAL_EXPONENT.
    """
    with working_precision(convert_digits_to_bits(digits) + 2 * binary_exponent.bit_length() + 200):
        ball = convert_to_ball(value)
        mantissa, exponent = (abs(ball.mid()).log() / arb(10).log()).mid().floor().man_exp()
        shift = int(mantissa) << int(exponent)
        shift = shift if abs(shift) > MAX_DECIMAL_EXPONENT else 0
        return ball / arb(10) ** shift, shift


def _get_ball_function(node: Any) -> Callable[..., arb] | None:
    cls = type(node)
    is_builtin = str(cls.__module__).startswith("sympy.")
    return _BALL_FUNCTIONS.get((cls.__name__, len(node.args))) if is_builtin else None


def _has_ball_routine(node: Any) -> bool:
    return bool(_get_ball_function(node) or node.is_Add or node.is_Mul or node.is_Pow)


def _enclose_node(node: Any, digits: int) -> arb:
    if node.is_Rational:
        return convert_to_ball(Fraction(int(node.p), int(node.q)))
    if node.is_Float:
        return convert_to_ball(node)
    if not _has_ball_routine(node):
        return _estimate_with_evalf(node, digits)
    try:
        operands = [_enclose_node(argument, digits) for argument in node.args]
    except TypeError:  # an operand is complex, but the result may be real
        return _estimate_with_evalf(node, digits)
    if function := _get_ball_function(node):
        return function(*operands)
    return reduce(add if node.is_Add else mul if node.is_Mul else pow, operands)


def _estimate_with_evalf(node: Any, digits: int) -> arb:
    """Return sympy's value of a node that has no ball routine, with an estimated error radius.

    Even with `strict=True`, `evalf` rounds the arguments of most functions and ignores the loss of
    accuracy near a zero or far from the origin. The difference between two precisions estimates it.
    """
    values = [node.evalf(digits + guard_digits, strict=True) for guard_digits in (10, 40)]
    if not all(value.is_Float or value.is_zero for value in values):
        raise TypeError(f"a value must be a real number, not {format_truncated(node)}")
    coarse, fine = (arb(0) if value.is_zero else convert_to_ball(value) for value in values)
    magnitude = arb(1) if fine.is_zero() else abs(fine)  # cancellation can produce a false zero
    error: arb = abs(fine - coarse) + magnitude / 10**digits
    return fine + arb(0, error)
