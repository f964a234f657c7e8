"""The checks of EQ 117-127."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
import sympy
from sympy import Expr

from exactrecall import radial
from exactrecall.claims import Check, Induction, exhaustive, symbolic, upto

from ...notation import Comparison, Comparisons, Statement
from ...oracles import radial_exact as exact
from ...oracles import radial_quadrature as quadrature
from ...oracles.radial_exact import n, rho
from ...oracles.radial_quadrature import check_by_quadrature, trust_double


def check_monomials(test: Callable[..., Any]) -> Check:
    """Return a check that `test` gives two equal polynomials for each monomial `psi`."""

    @wraps(test)
    def expand_sides(statement: Statement, **case: Any) -> Any:
        return tuple(map(sympy.expand, test(statement, **case)))

    dimensions, totals = upto(3, start=1, thorough=5), upto(3, thorough=6)
    return exhaustive(n=dimensions, total=totals, psi=exact.list_monomials)(expand_sides)


@check_monomials
def differentiate_ball_integral(surface: Statement, n: int, total: int, psi: Expr) -> Comparison:
    r"""$\delta$ is the derivative of a step, so the left side is the derivative in $\rho$ of the
    integral over the ball, which is done in Cartesian slices.
    """
    return surface(n, exact.integrate_over_directions(psi, n)), exact.integrate_over_ball(
        psi, n
    ).diff(rho)


@check_by_quadrature(n=upto(4, start=1, thorough=5), radius=[0.5, 1.5], frequency=[0, 1, 2.5])
def integrate_plane_wave(
    left_side: Statement, n: int, radius: float, frequency: float
) -> Comparison:
    """A plane wave is summed over directions, and compared with the library's eigenvalue."""
    x, k = quadrature.create_point(n, 0.4), quadrature.create_point(n, frequency)[::-1]
    directions, angles = quadrature.get_sphere_rule(n, 12)
    stated = left_side(lambda y: np.cos(y @ k), n, x, radius, directions) @ angles
    eigenvalue = radial.shell_eigenvalue(n, frequency, radius, enclosure=True)
    return {"stated": trust_double(stated), "lambda Psi": eigenvalue * trust_double(np.cos(x @ k))}


@symbolic(general=True)
def induct_on_coordinates(term: Statement) -> Comparison:
    r"""Both sides are linear in the gradient of $\Psi$ at the point, and $e^{k \cdot x}$ has every
    gradient. It has a factor for each coordinate, and each new factor adds its term to the sum.
    """
    x, u, k, rate = sympy.symbols("x u k rate", real=True)
    factor = sympy.exp(k * (x + rho * u))
    so_far = sympy.Function("so_far")(rho)
    grown = (so_far * factor).diff(rho).subs(so_far.diff(rho), rate * so_far)
    return Induction(
        base=[(factor.diff(rho), term(u, k * factor))],
        step=[(grown, rate * so_far * factor + term(u, k * so_far * factor))],
    )


@symbolic(general=True)
def apply_product_rule(right_side: Statement) -> Comparison:
    r"""$n$ is a symbol, and $\Psi$ on the ray a free function with the derivative $u \cdot \nabla
    \Psi$.
    """
    psi = sympy.Function("Psi")(rho)
    return right_side(n, psi, psi.diff(rho)), (psi * rho ** (n - 1)).diff(rho)


@check_monomials
def differentiate_surface_integral(
    right_side: Statement, n: int, total: int, psi: Expr
) -> Comparison:
    r"""Both surface integrals are exact polynomials in $x$ and $\rho$."""
    area = exact.integrate_over_sphere(psi, n)
    return right_side(n, area, exact.compute_flux(exact.compute_gradient(psi, n))), area.diff(rho)


@check_monomials
def compute_gradient_flux(integrand: Statement, n: int, total: int, psi: Expr) -> Comparison:
    """The surface integral is by moments of the sphere, the volume integral by slices."""
    return exact.compute_flux(exact.compute_gradient(psi, n)), exact.integrate_over_ball(
        integrand(psi, n), n
    )


@check_monomials
def compute_field_flux(divergence: Statement, n: int, total: int, psi: Expr) -> Comparison:
    """Component $i$ of the field is $i$ times the monomial, so it is seldom a gradient."""
    field = [(axis + 1) * psi for axis in range(n)]
    return exact.compute_flux(field), exact.integrate_over_ball(
        divergence(field, exact.create_coordinates(n)), n
    )


@symbolic(general=True)
def shift_coordinate(right_side: Statement) -> Comparison:
    r"""The other coordinates are fixed, so $\Psi$ is a free function of one."""
    psi, (x, x_dot, u) = sympy.Function("Psi"), sympy.symbols("x x_dot u", real=True)
    return right_side(psi, x, u).subs(x, x_dot - rho * u).doit(), psi(x_dot).diff(x_dot)


def get_surface_derivative(n: Expr, area: Expr, laplacian_of_volume: Expr) -> Expr:
    """Return the right side of EQ 126."""
    return (n - 1) / rho * area + laplacian_of_volume


@check_monomials
def apply_laplacian_to_ball_integral(
    right_side: Statement, n: int, total: int, psi: Expr
) -> Comparison:
    """The Laplacian acts on the center $x$ of the exact volume integral."""
    area, volume = exact.integrate_over_sphere(psi, n), exact.integrate_over_ball(psi, n)
    return right_side(n, area, exact.apply_laplacian(volume, n)), area.diff(rho)


def integrate_from_zero(polynomial: Expr) -> Expr:
    """Return the integral from 0 to rho of a polynomial in rho."""
    return sympy.Poly(polynomial, rho).integrate().as_expr()


@check_monomials
def integrate_over_shells(radial_integral: Statement, n: int, total: int, psi: Expr) -> Comparison:
    """The first line, against the volume integral by Cartesian slices."""
    return radial_integral(exact.integrate_over_sphere(psi, n)), exact.integrate_over_ball(psi, n)


@exhaustive(n=upto(3, start=1, thorough=5), degree=upto(2, thorough=4))
def integrate_harmonic_over_ball(radial_integral: Statement, n: int, degree: int) -> Comparisons:
    r"""The last line, for harmonic polynomials: the eigenfunctions with $\omega = 0$."""
    for harmonic in exact.list_harmonics(n, degree):
        psi = harmonic.as_expr()
        stated = radial_integral(radial.shell_eigenvalue(n, 0, rho)) * psi
        yield stated.expand(), exact.integrate_over_ball(psi, n).expand()
