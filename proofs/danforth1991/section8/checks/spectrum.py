"""The checks of EQ 156-160."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
import sympy
from sympy import Expr, pi

from exactrecall import radial
from exactrecall.claims import Scaled, exhaustive, symbolic, upto

from ...notation import Comparison, Comparisons, Statement
from ...oracles import radial_balls as balls
from ...oracles import radial_exact as exact
from ...oracles import radial_quadrature as quadrature
from ...oracles.radial_exact import J, a, degree, n, omega, r, reduce_bessel_orders, rho, x
from ...oracles.radial_quadrature import GAUSSIAN, RADIUS, check_by_quadrature, trust_double
from ...oracles.radial_solutions import (
    apply_radial_operator,
    get_radial_solution,
    get_shell_eigenvalue,
)

LOWEST_MODE = sympy.cos(pi * x / 2)  # of the interval [-1, 1], with norm 1

omega_prime = sympy.Symbol("omega_prime", positive=True)
check_modes = check_by_quadrature(
    n=Scaled([3, 1], [3, 1, 2, *range(4, 13)]),
    degree=lambda n: range(2 if n == 1 else 3),
    index=upto(2, start=1, thorough=5),
)
check_low_modes = check_by_quadrature(
    n=[3, 2, 1], degree=[0, 1], index=upto(1, start=1, thorough=2)
)


@symbolic(general=True)
def reduce_to_lommel_integral(integrand: Statement) -> Comparison:
    r"""For symbolic $n$ and $l$, the integrand is a constant times that of footnote 10, whose
    integral is zero for $k \ne k'$. For $k = k'$ this is EQ 154, which EQ 155 satisfies.
    """
    first, order = get_radial_solution(n, degree), n / 2 - 1 + degree
    product = J(order, omega * r) * J(order, omega_prime * r) * r
    stated = integrand(n, first, first.subs(omega, omega_prime), r)
    return stated, (omega * omega_prime) ** (1 - n / 2) * product


def integrate_factors(integrand: Statement, n: int, degree: int, *indices: int) -> Any:
    """Integrate `integrand`(n, R, ..., r), with the library's radial factor R of each index."""
    radii, steps = quadrature.get_interval_rule(0, RADIUS, 16 + 4 * max(indices))
    modes = (radial.Mode(n, RADIUS, degree, index) for index in indices)
    factors = (np.array([float(mode.eigenfunction(r, 15)) for r in radii]) for mode in modes)
    return trust_double(integrand(n, *factors, radii) @ steps)


@check_modes
def integrate_library_factors(integrand: Statement, n: int, degree: int, index: int) -> Comparison:
    """The library's radial factor is integrated against that of $k' = 1$."""
    return integrate_factors(integrand, n, degree, index, 1), int(index == 1)


@symbolic(general=True)
def solve_eq155_for_integral(diagonal: Statement) -> Comparison:
    r"""For $k = k'$ the integral is the bracket of EQ 155, for symbolic $n$. For $k \ne k'$ it is
    zero by footnote 10.
    """
    bracket = sympy.Symbol("bracket", positive=True)
    return diagonal(n, omega, omega ** (n / 2 - 1) / sympy.sqrt(bracket)), bracket


@check_modes
def integrate_bessel_products(diagonal: Statement, n: int, degree: int, index: int) -> Comparisons:
    """In a ball of radius $3/2$, with the library's $N$, for $k' = k$ and $k' = k + 1$."""
    mode = radial.Mode(n, RADIUS, degree, index)
    yield {
        "stated": diagonal(n, mode.frequency(enclosure=True), mode.normaliser(enclosure=True)),
        "integral": trust_double(quadrature.compute_bessel_overlap(n, degree, index, index)),
        "closed form": mode.bessel_norm(enclosure=True),
    }
    yield trust_double(quadrature.compute_bessel_overlap(n, degree, index, index + 1)), 0


def get_lommel_antiderivative(Z: Statement, order: Expr) -> Expr:
    """Return Lommel's antiderivative of r Z(order, omega r) Z(order, omega' r)."""

    def get_term(first: Expr, second: Expr) -> Expr:
        return first * Z(order + 1, first * r) * Z(order, second * r)

    difference = get_term(omega, omega_prime) - get_term(omega_prime, omega)
    return r * difference / (omega**2 - omega_prime**2)


@symbolic(general=True)
def differentiate_lommel_antiderivative(antiderivative: Statement) -> Comparisons:
    r"""For any order $\nu > -1$, the derivative is the integrand. Both are quadratic in $Z$, so
    $J$, $N$ and $J + iN$ settle every $Z$. It vanishes where both functions do, as at $r = a$.
    For $J$ it starts with $r^{2\nu + 2}$, so it vanishes at $r = 0$ too.
    """
    order = sympy.Symbol("order_plus_1", positive=True) - 1
    for Z in (J, sympy.bessely, sympy.hankel1):
        first, second = Z(order, omega * r), Z(order, omega_prime * r)
        stated = antiderivative(Z, order)
        yield sympy.cancel(reduce_bessel_orders(stated.diff(r) - first * second * r)), 0
        yield stated.xreplace({first: 0, second: 0}), 0
    leading = antiderivative(exact.get_leading_term, order)
    yield r * leading.diff(r), (2 * order + 2) * leading


@symbolic(general=True)
def solve_dirichlet_problem(product: Statement) -> Comparisons:
    """For symbolic $n$ and $l$, the product solves EQ 148, which is EQ 132 on a harmonic of
    degree $l$. By EQ 151 it is zero at $r = a$.
    """
    psi = product(get_radial_solution(n, degree), sympy.Symbol("Y", positive=True))
    yield reduce_bessel_orders(apply_radial_operator(n, degree, psi)), 0
    yield psi.subs(r, a).xreplace({J(n / 2 - 1 + degree, omega * a): 0}), 0


@check_low_modes
def apply_shell_to_mode(eigenvalue: Statement, n: int, degree: int, index: int) -> Comparison:
    """A mode of the unit ball is integrated over a sphere of radius $0.6$ that lies inside it."""
    mode, address = quadrature.create_mode(n, 1, degree, index), quadrature.create_point(n, 0.3)
    stated = quadrature.compile_expression(eigenvalue(sympy.S(n)), omega, rho)
    applied = quadrature.apply_shell(mode.psi, address, 0.6)
    return {
        "stated": trust_double(stated(mode.omega, 0.6)),
        r"$S\Psi / \Psi$": trust_double(applied / mode.psi(address)),
        "library": radial.shell_eigenvalue(n, mode.omega, 0.6, enclosure=True),
    }


@check_low_modes
def apply_rule_over_all_space(integrand: Statement, n: int, degree: int, index: int) -> Comparison:
    """A Gaussian rule of scale $1/4$, at a point $1/2$ inside a ball of radius $2$, is applied to
    the mode continued beyond the ball by its formula.
    """
    mode, address = quadrature.create_mode(n, 2, degree, index), quadrature.create_point(n, 1.5)
    shell = quadrature.compile_expression(get_shell_eigenvalue(sympy.S(n)), omega, rho)
    stated = quadrature.integrate(
        lambda radii: integrand(shell(mode.omega, radii), GAUSSIAN.f(radii)), 0, GAUSSIAN.reach
    )
    applied = quadrature.apply_rule(GAUSSIAN, mode.psi, address)
    return {
        "stated": trust_double(stated),
        r"$A\Psi / \Psi$": trust_double(applied / mode.psi(address)),
        "library": radial.Gaussian(quadrature.SCALE).eigenvalue(n, mode.omega, enclosure=True),
    }


@exhaustive(general=True)
def count_paths_on_interval(relation: Statement) -> Comparison:
    """One example settles it. For $n = 1$ and $a = 1$ a shell is at most two points, so two shells
    applied to the function $1$ count paths: from $x = 1/2$, by steps of $3/10$ and $6/10$.
    """

    def apply_shell(radius: Fraction, psi: Callable[[Fraction], int]) -> Callable[[Fraction], int]:
        return lambda x: sum(psi(y) for y in (x - radius, x + radius) if abs(y) <= 1)

    steps = Fraction(3, 10), Fraction(6, 10)
    counts = (
        apply_shell(first, apply_shell(second, lambda _: 1))(Fraction(1, 2))
        for first, second in (steps, steps[::-1])
    )
    return relation(*counts)


@balls.enclose_case(n=1, a=1, f=sympy.exp(-rho), Psi=LOWEST_MODE)
def apply_rule_on_boundary(right_side: Statement, n: int, a: int, f: Expr, Psi: Expr) -> Comparison:
    r"""The lowest mode is zero at $x = a$ and $A\Psi$ is not, so it has no eigenvalue."""
    eigenvalue = radial.Exponential(1).eigenvalue(n, pi / 2)
    stated = right_side(eigenvalue, Psi.subs(x, a))
    return {
        r"$\Lambda\Psi$ on the boundary": balls.enclose_constant(stated),
        r"$A\Psi$ on the boundary": balls.read_on_interval(f, Psi, a),
    }


@check_low_modes
def apply_rule_inside_ball(right_side: Statement, n: int, degree: int, index: int) -> Comparison:
    """The spherical rule of scale $1/4$ is applied over the unit ball, at a point $1/4$ inside."""
    mode = quadrature.create_mode(n, 1, degree, index)
    address = quadrature.create_point(n, 1 - quadrature.SCALE)
    eigenvalue = float(radial.Spherical(quadrature.SCALE).eigenvalue(n, mode.omega))
    applied = quadrature.apply_rule(quadrature.SPHERICAL, mode.psi, address, within=1)
    return {
        r"$\Lambda\Psi$": trust_double(right_side(eigenvalue, mode.psi(address))),
        r"$A\Psi$": trust_double(applied),
    }
