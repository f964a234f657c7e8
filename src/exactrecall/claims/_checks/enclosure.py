"""Checks in ball arithmetic."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from flint import arb, ctx

from exactrecall._numeric.exact import convert_to_fmpq
from exactrecall._numeric.precision import convert_to_ball, working_precision
from exactrecall._validation.scalars import validate_integer, validate_rational, validate_real
from exactrecall.claims._checks.cases import run_cases
from exactrecall.claims._checks.equality import get_named_operands, is_rounding_residual
from exactrecall.claims._checks.grid import Grid, Values
from exactrecall.claims._checks.observation import find_rounded_constants
from exactrecall.claims._checks.trust import attach_trust, record_trust
from exactrecall.claims._model.check import (
    Check,
    Effort,
    Finding,
    Outcome,
    TestFunction,
    create_check,
    extend_detail,
)
from exactrecall.claims._model.witness import Witness
from exactrecall.errors import UndecidedError

_WITNESS_DIGITS = 7
_BITS_PER_DIGIT = 8  # the excess over log2(10) provides guard bits for the test function


@dataclass(frozen=True)
class Less:
    """The return value of an `enclosure` test for the strict inequality ``small < large``.

    Attributes
    ----------
    small, large : arb, int or Fraction
        The two sides.

    Examples
    --------
    >>> check = enclosure()(lambda bound: Less(arb.pi(), bound))
    >>> check.run(Fraction(22, 7), Effort()).outcome.value
    'supported'
    """

    small: Any
    large: Any


def trusted(value: Any, digits: int) -> arb:
    """Convert an uncertified number to a ball, assuming that it has `digits` correct digits.

    Parameters
    ----------
    value : mpf, float or exact number
        The midpoint.
    digits : int
        The radius is ``abs(value) * 10**-digits``, or ``10**-digits`` if `value` is zero.

    Returns
    -------
    arb
        The ball.

    Raises
    ------
    TypeError, ValueError
        If `value` is not a finite real number, or `digits` is not a positive integer.

    Examples
    --------
    >>> trusted(3.14159, 5).contains(arb.pi())
    True
    """
    midpoint = validate_real("value", value)
    record_trust(f"{digits} digits of each value that a check computed without an error bound")
    radius = (abs(midpoint) or 1) * Fraction(1, 10 ** validate_integer("digits", digits, 1))
    with working_precision(max(ctx.prec, _BITS_PER_DIGIT * digits)):
        return convert_to_ball(midpoint) + arb(0, 1) * convert_to_fmpq(radius)


def enclosure(*, digits: int = 20, **variables: Values) -> Callable[[TestFunction], Check]:
    """Create a check that compares python-flint balls on every case.

    The decorated ``test(statement, **case)`` returns a pair or a dict of balls that should be
    equal, or a `Less`; or it yields several. Disjoint balls refute, unless the residual has the
    size of a double's rounding error. Overlapping balls support only if they are finite and the
    residual is within the tolerance. This evidence is never general.

    Parameters
    ----------
    digits : int, default 20
        The tolerance is ``10**-digits``, which is relative for values above 1. The test runs at
        a precision of ``64 + 8 * digits`` bits.
    **variables : collection, Scaled or callable
        The values of each variable, as for `exhaustive`.

    Returns
    -------
    callable
        A decorator that converts the test to a `Check`.

    Raises
    ------
    TypeError, ValueError
        If `digits` is not a positive integer, or a variable is invalid.

    Examples
    --------
    >>> @enclosure(x=[1, 2, 3])
    ... def check_unit_circle(statement, x):
    ...     return statement(arb(x)), 1
    >>> check_unit_circle.run(lambda x: x.sin() ** 2 + x.cos() ** 2, Effort()).detail
    'x = 1, 2, 3; residuals within 1e-20'
    """
    digits = validate_integer("digits", digits, 1)
    grid = Grid(variables)

    def decorate(test: TestFunction) -> Check:
        def run(statement: Any, effort: Effort) -> Finding:
            has_float = bool(find_rounded_constants(statement) or find_rounded_constants(test))
            find_witness = partial(_compare_balls, digits=digits, has_float=has_float)
            with working_precision(64 + _BITS_PER_DIGIT * digits):
                finding = run_cases(test, statement, grid, effort, find_witness)
            if finding.outcome is not Outcome.SUPPORTED:
                return finding
            return extend_detail(finding, f"residuals within 1e-{digits}")

        return create_check("enclosure", test, attach_trust(run))

    return decorate


def _validate_ball(value: Any) -> arb:
    if isinstance(value, arb):
        if not value.is_finite():
            raise UndecidedError(f"the ball {value} is not finite, so it encloses no number")
        return value
    return convert_to_ball(validate_rational("a value that is neither a ball nor `trusted`", value))


def _format_ball(ball: arb) -> str:
    """Return only certified digits, so that a witness is the same on every machine."""
    if ball.contains(0):
        return "0" if ball.is_exact() else "about 0"
    return str(ball.str(_WITNESS_DIGITS, radius=False))


def _compare_balls(comparison: Any, digits: int, has_float: bool) -> Witness | None:
    if isinstance(comparison, Less):
        return _compare_order(comparison, has_float)
    operands = get_named_operands(comparison)
    (first_name, first), *others = ((x, _validate_ball(operands[x])) for x in operands)
    residuals = [(name, other, first - other) for name, other in others]
    for name, other, residual in residuals:
        if residual > 0 or residual < 0:
            _exclude_rounding(operands[first_name], operands[name], has_float)
            balls = {first_name: first, name: other, "residual": residual}
            return {key: _format_ball(ball) for key, ball in balls.items()}
    tolerance = arb(10) ** -digits * first.abs_lower().max(arb(1))
    for name, _, residual in residuals:
        if not residual.abs_upper() <= tolerance:
            raise UndecidedError(f"{first_name} - {name} is only known to be {residual.str(3)}")
    return None


def _exclude_rounding(left: Any, right: Any, has_float: bool) -> None:
    """Raise UndecidedError if a float in a ball's computation could explain the residual."""
    if not (isinstance(left, arb) or isinstance(right, arb)):
        return
    first, second = _validate_ball(left), _validate_ball(right)
    # A comparison with zero does not show the size of the terms that cancelled.
    is_scale_unknown = first.contains(0) or second.contains(0)
    scale = arb(1) if is_scale_unknown else abs(first)
    if is_rounding_residual(first - second, scale):
        raise UndecidedError(
            f"the residual {(first - second).str(3, radius=False)} has the size of a double's "
            "rounding error, so it refutes nothing: replace each float, such as 1 / 3, by a "
            "quotient of balls, such as arb(1) / 3"
        )
    if is_scale_unknown and has_float:
        raise UndecidedError(
            "the statement or the test has a rounded float constant, so a comparison with zero "
            "refutes nothing: replace it by a ball, such as arb(1) / 3 or arb.pi()"
        )


def _compare_order(order: Less, has_float: bool) -> Witness | None:
    small, large = _validate_ball(order.small), _validate_ball(order.large)
    if small >= large:
        _exclude_rounding(order.small, order.large, has_float)
        return {"should be smaller": _format_ball(small), "should be larger": _format_ball(large)}
    if not small < large:
        raise UndecidedError(f"{small.str(20)} and {large.str(20)} overlap")
    return None
