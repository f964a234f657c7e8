"""The checks of EQ 133-137 and footnote 9."""

from fractions import Fraction
from typing import Any

import numpy as np
import sympy
import z3
from sympy import Expr, Rational, gamma, pi

from exactrecall import radial
from exactrecall.claims import Scaled, assume, enclosure, exhaustive, smt, symbolic, upto

from ...notation import Comparison, Comparisons, Statement
from ...oracles import radial_balls as balls
from ...oracles import radial_quadrature as quadrature
from ...oracles.radial_exact import J, n, omega, r, rho
from ...oracles.radial_quadrature import check_by_quadrature, trust_double
from ...oracles.radial_solutions import (
    CylinderFunction,
    get_shell_eigenvalue,
    replace_cylinder_functions,
)
from .separation import LAMBDA, get_eq131_residual

alpha, nu = sympy.symbols("alpha nu", real=True)
beta, z = sympy.symbols("beta z", positive=True)


def get_eq133_residual(u: Expr, z: Expr, alpha: Expr, beta: Expr, nu: Expr) -> Expr:
    """Return the residual of u(z) in the differential equation of EQ 133."""
    slope = u.diff(z)
    return slope.diff(z) + (1 - 2 * alpha) / z * slope + (beta**2 + (alpha**2 - nu**2) / z**2) * u


@symbolic(general=True)
def reduce_to_bessel_equation(residual: Statement) -> Comparison:
    r"""With $u = z^\alpha w$ for a free function $w$, it is $z^\alpha$ times Bessel's equation for
    $w$ in the variable $\beta z$. The three parameters are symbols.
    """
    w = sympy.Function("w")(z)
    bessels = w.diff(z, 2) + w.diff(z) / z + (beta**2 - nu**2 / z**2) * w
    return residual(z**alpha * w, z, alpha, beta, nu), z**alpha * bessels


@symbolic(general=True)
def substitute_into_eq133(solution: Statement) -> Comparison:
    """The parameters are symbols, and $Z$ is any solution of Bessel's equation."""
    residual = get_eq133_residual(solution(CylinderFunction), z, alpha, beta, nu)
    return replace_cylinder_functions(residual), 0


@symbolic()
def expand_eq131(residual: Statement) -> Comparison:
    r"""$n$ is a symbol and $\lambda$ a free function. In EQ 133, $\alpha = n/2$, $\nu = n/2 - 1$
    and $\beta = \omega$.
    """
    return {
        "stated": residual(n, LAMBDA),
        "EQ 131": get_eq131_residual(n, LAMBDA),
        "EQ 133": get_eq133_residual(LAMBDA, rho, n / 2, omega, n / 2 - 1),
    }


@symbolic(general=True)
def substitute_power_argument(bracket: Statement) -> Comparison:
    """All four parameters are symbols, and $Z$ is any solution of Bessel's equation."""
    power = sympy.Symbol("gamma", positive=True)
    u = z**alpha * CylinderFunction(nu, beta * z**power)
    residual = u.diff(z).diff(z) + (1 - 2 * alpha) / z * u.diff(z) + bracket(power) * u
    return replace_cylinder_functions(residual), 0


@symbolic()
def compare_series_terms(eigenvalue: Statement) -> Comparisons:
    """For symbolic $n$ and $j$, term $j$ of the series of $J$ is term $j$ of the cosine's series,
    integrated over the sphere. The formula is also the library's.
    """
    j = sympy.Symbol("j", integer=True, nonnegative=True)
    half = Rational(1, 2)

    def get_term(order: Expr, x: Expr) -> Expr:
        return (-1) ** j * (x / 2) ** (2 * j + order) / (gamma(j + 1) * gamma(j + order + 1))

    moment = 2 * pi ** ((n - 1) / 2) * gamma(j + half) / gamma(j + n / 2)  # of u1^(2j)
    factorial = 4**j * gamma(j + 1) * gamma(j + half) / sympy.sqrt(pi)  # of 2j, by duplication
    integrated = (-1) ** j * (omega * rho) ** (2 * j) / factorial * moment * rho ** (n - 1)
    yield eigenvalue(n).replace(J, get_term).expand(), integrated.expand()
    yield eigenvalue(n).expand(), radial.shell_eigenvalue(n, omega, rho).expand()


@enclosure(n=upto(4, start=1, thorough=12), radius=Scaled([1], [1, 3, 10]))
def compare_library_eigenvalue(eigenvalue: Statement, n: int, radius: int) -> Comparison:
    r"""Arb's own $J$ against the library's enclosure, at $\omega = 2$."""
    stated = eigenvalue(sympy.S(n)).xreplace({omega: 2, rho: radius})
    return balls.enclose_constant(stated), radial.shell_eigenvalue(n, 2, radius, enclosure=True)


@enclosure(Z=["N", "J"], n=[3], omega=[2], rho=[1])
def apply_shell_at_two_centers(admits: Statement, Z: str, n: int, **values: int) -> Comparison:
    r"""$\Psi$ is EQ 149 with $l = 0$. For an eigenfunction, $S\Psi / \Psi$ is the same at every
    center $x$. For $n = 3$ the band of the shell between $r$ and $r + dr$ from the origin has the
    area $2\pi \rho r dr / \|x\|$, and Arb encloses the integral.
    """
    assume(admits(Z))
    frequency, radius, half = values["omega"], values["rho"], Rational(n, 2)
    psi = r ** (1 - half) * {"J": J, "N": sympy.bessely}[Z](half - 1, frequency * r)

    def enclose_quotient(center: Expr) -> Any:
        band = 2 * pi * radius * r / center
        on_shell = balls.enclose_integral(band * psi, r, abs(radius - center), radius + center)
        return on_shell / balls.enclose_constant(psi.subs(r, center))

    return {
        **{
            rf"$S\Psi / \Psi$ at $r = {c}$": enclose_quotient(c)
            for c in (Rational(1, 4), sympy.S(2))
        },
        "library": radial.shell_eigenvalue(n, frequency, radius, enclosure=True),
    }


@smt(general=True)
def prove_order_parity(is_half_integral: Statement) -> Comparison:
    """For every $n$ and $l$, the order $n/2 - 1 + l$ is half-integral just when twice it is odd."""
    n, degree = z3.Ints("n l")
    return z3.Implies(n >= 1, is_half_integral(n) == ((n - 2 + 2 * degree) % 2 == 1))


@exhaustive(n=upto(40, start=1, thorough=1000))
def compare_library_order(is_half_integral: Statement, n: int) -> Comparison:
    """The fractional part of the library's order."""
    return radial.Mode(n, 1, 0, 1).order % 1, Fraction(is_half_integral(n), 2)


@check_by_quadrature(n=upto(3, start=1, thorough=4), frequency=[0.5, 3])
def apply_rule_to_plane_wave(integrand: Statement, n: int, frequency: float) -> Comparison:
    r"""A Gaussian rule is applied to $\cos \omega x_1$ by quadrature over $\mathbb{R}^n$."""
    rule, shell = (
        quadrature.GAUSSIAN,
        quadrature.compile_expression(get_shell_eigenvalue(sympy.S(n)), omega, rho),
    )
    stated = quadrature.integrate(
        lambda rho: integrand(shell(frequency, rho), rule.f(rho), rho), 0, rule.reach
    )
    applied = quadrature.apply_rule(rule, lambda x: np.cos(frequency * x[:, 0]), np.zeros(n))
    return {
        "stated": trust_double(stated),
        "A Psi": trust_double(applied),
        "library": radial.Gaussian(quadrature.SCALE).eigenvalue(n, frequency, enclosure=True),
    }
