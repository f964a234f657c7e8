"""Rigorous values and integrals of sympy expressions, in Arb's balls.

Nothing here calls the library.
"""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from math import prod
from typing import Any

import sympy
from flint import acb, arb, fmpq
from sympy import Expr

from exactrecall.claims import Check, enclosure

from .radial_exact import rewrite_in_sines, rho, x

_ENTIRE = {sympy.exp: acb.exp, sympy.sin: acb.sin, sympy.cos: acb.cos}
_OF_CONSTANTS: dict[Any, Callable[..., acb]] = {
    sympy.gamma: acb.gamma,
    sympy.besselj: lambda order, z: z.bessel_j(order),
    sympy.bessely: lambda order, z: z.bessel_y(order),
}


def enclose_case(**case: Any) -> Callable[[Callable[..., Any]], Check]:
    """Return an enclosure check of one case. The test may omit parameters; the witness has all."""
    variables: dict[str, Any] = {name: [value] for name, value in case.items()}

    def decorate(test: Callable[..., Any]) -> Check:
        parameter_names = list(signature(test).parameters)[1:]

        @wraps(test)
        def call_test(statement: Any, **values: Any) -> Any:
            return test(statement, *(values[name] for name in parameter_names))

        return enclosure(**variables)(call_test)

    return decorate


def enclose_constant(constant: Any) -> arb:
    """Return a ball that contains a real constant."""
    return _get_real_part(_enclose(sympy.S(constant), {}, analytic=False))


def enclose_integral(integrand: Expr, variable: Expr, start: Any, end: Any) -> arb:
    """Return a ball that contains the integral. Bessel functions must have order 1/2 or -1/2."""
    elementary = rewrite_in_sines(integrand)  # so that the branch points at 0 cancel
    return _get_real_part(
        acb.integral(
            lambda z, analytic: _enclose(elementary, {variable: z}, analytic),
            enclose_constant(start),
            enclose_constant(end),
        )
    )


def read_on_interval(f: Expr, contents: Expr, address: Any, reach: Any = 2) -> arb:
    """Integrate f(|address - x|) contents(x) over [-1, 1]; f is zero beyond `reach`."""
    right, left = (
        enclose_integral(
            f * contents.subs(x, address + side * rho), rho, 0, min(reach, 1 - side * address)
        )
        for side in (1, -1)
    )
    return right + left


def _get_real_part(ball: acb) -> arb:
    if not ball.imag.contains(0):
        raise ValueError(f"the value must be real, not {ball}")
    return ball.real


def _enclose(expression: Expr, values: dict[Expr, acb], analytic: bool) -> acb:
    """If `analytic`, a ball on a branch cut gives no finite answer, as Arb's integrator needs."""
    if expression in values:
        return values[expression]
    if expression.is_Rational:
        return acb(fmpq(expression.p, expression.q))
    if expression is sympy.pi:
        return acb.pi()
    if expression is sympy.E:
        return acb(1).exp()
    parts = [_enclose(part, values, analytic) for part in expression.args]
    if expression.is_Add:
        return sum(parts, acb(0))
    if expression.is_Mul:
        return prod(parts, start=acb(1))
    if expression.is_Pow and expression.exp.is_Integer:
        return parts[0] ** int(expression.exp)
    if expression.is_Pow:
        return parts[0].pow(parts[1], analytic=analytic)
    if expression.func in _ENTIRE:
        return _ENTIRE[expression.func](*parts)
    if expression.func in _OF_CONSTANTS and not expression.free_symbols:
        return _OF_CONSTANTS[expression.func](*parts)
    raise TypeError(f"no enclosure is known for {expression}")
