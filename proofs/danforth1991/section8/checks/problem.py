"""The checks of EQ 109-116."""

import math

import numpy as np
import sympy
from sympy import Expr, oo
from sympy.integrals.deltafunctions import deltaintegrate

from exactrecall import radial
from exactrecall.claims import Less, assume, exhaustive, symbolic, upto

from ...notation import Comparison, Comparisons, Statement
from ...oracles import radial_exact as exact
from ...oracles import radial_quadrature as quadrature
from ...oracles.radial_exact import a, omega, r, rho, x
from ...oracles.radial_quadrature import Profile, check_by_quadrature, trust_double

NONMONOTONE_RULES = {
    "ring": Profile(lambda rho: rho**4 * np.exp(-8 * rho**2), 2.2),
    "oscillating": Profile(lambda rho: np.cos(9 * rho) * np.exp(-8 * rho**2), 2.2),
    "step": quadrature.SPHERICAL,
}


def get_fredholm_coefficient(m: int, f: Statement, integrate: Statement) -> Expr:
    """Return the coefficient of order m in the Fredholm determinant of the kernel f."""
    points = exact.create_coordinates(m)
    minor = sympy.Matrix(m, m, lambda i, j: f(points[i] - points[j])).det(method="laplace")
    return (-1) ** m * integrate(minor, points) / sympy.factorial(m)


@symbolic()
def expand_determinant_on_interval(coefficient: Statement) -> Comparison:
    r"""On $[-a, a]$ the rule $1 - \rho^2$ maps everything to quadratics, so its eigenvalues are
    those of a $3 \times 3$ matrix. Fredholm's series has the coefficients of $\det(1 - \mu A)$.
    """

    def integrate_over_interval(term: Expr, variables: list[Expr]) -> Expr:
        for variable in variables:
            primitive = sympy.Poly(term, variable).integrate()
            term = sympy.expand(primitive(a) - primitive(-a))
        return term

    def f(distance: Expr) -> Expr:
        return 1 - distance**2

    y = sympy.Symbol("y", real=True)
    images = [integrate_over_interval(f(x - y) * y**power, [y]) for power in range(3)]
    matrix = sympy.Matrix(3, 3, lambda row, column: images[column].coeff(x, row))
    return [
        coefficient(m, f, integrate_over_interval) for m in (1, 2, 3)
    ], matrix.charpoly().all_coeffs()[1:]


@symbolic(general=True)
def integrate_delta(integrand: Statement) -> Comparison:
    """$f$ is a free function and the distance $r$ any positive number; $n$ does not enter."""
    f = sympy.Function("f")
    primitive = deltaintegrate(integrand(f, sympy.DiracDelta(rho - r), rho), rho)
    return primitive.subs(rho, oo) - primitive.subs(rho, 0), f(r)


@exhaustive(n=upto(3, start=1, thorough=4), total=upto(4, start=4, thorough=6))
def apply_shells_to_monomials(both_orders: Statement, n: int, total: int) -> Comparisons:
    """Two shells of any radii are applied exactly to each monomial."""

    def apply_shell(radius: Expr, psi: Expr) -> Expr:
        return exact.integrate_over_sphere(psi, n).xreplace({rho: radius})

    for psi in exact.list_monomials(n, total):
        yield tuple(map(sympy.expand, both_orders(apply_shell, r, a, psi)))


@check_by_quadrature(n=upto(3, start=1, thorough=4), degree=[0, 1], radius=[0.5, 1.25])
def apply_shell_to_wave(right_side: Statement, n: int, degree: int, radius: float) -> Comparisons:
    """A Bessel function times a harmonic is integrated over spheres about two points."""
    psi = quadrature.create_wave(n, degree, 2)
    for at in (quadrature.create_point(n, 0.3), quadrature.create_point(n, -1.1)):
        stated = right_side(lambda rho: float(radial.shell_eigenvalue(n, 2, rho)), psi, radius, at)
        yield {
            "stated": trust_double(stated),
            "S Psi": trust_double(quadrature.apply_shell(psi, at, radius)),
        }


def compile_shell_eigenvalue(n: int) -> quadrature.Field:
    """Return the library's shell eigenvalue at omega = 2, as a function of rho."""
    function = quadrature.compile_expression(radial.shell_eigenvalue(n, omega, rho), omega, rho)
    return lambda radii: function(2, radii)


@check_by_quadrature(n=upto(5, start=1, thorough=12))
def apply_gaussian_by_coordinates(integrand: Statement, n: int) -> Comparison:
    r"""A Gaussian rule applied to $\cos 2x_1$ is a product of $n$ integrals on the line."""
    f, reach = quadrature.GAUSSIAN
    along = quadrature.integrate(lambda x: f(x) * np.cos(2 * x), -reach, reach)
    across = quadrature.integrate(f, -reach, reach)
    shell = compile_shell_eigenvalue(n)
    stated = quadrature.integrate(lambda rho: integrand(shell(rho), f(rho), n, rho), 0, reach)
    return {"stated": trust_double(stated), "Cartesian": trust_double(along * across ** (n - 1))}


@check_by_quadrature(n=[3, 2, 1], power=[-1, 0.25, 1.5, 2.5, 3.5])
def compare_half_waves(admits: Statement, n: int, power: float) -> Comparison:
    r"""For the smooth rule $(1 + \rho^2)^{-p/2}$, a far half-wave of the integral in EQ 116 must be
    smaller than a near one.
    """
    assume(admits(n, power))
    shell = compile_shell_eigenvalue(n)

    def integrate_half_wave(number: int) -> float:
        start = (number + (n + 1) / 4) * math.pi / 2  # near a zero of lambda
        return quadrature.integrate(
            lambda rho: shell(rho) * (1 + rho**2) ** (-power / 2), start, start + math.pi / 2
        )

    return Less(
        trust_double(abs(integrate_half_wave(100))), trust_double(abs(integrate_half_wave(10)))
    )


@check_by_quadrature(rule=list(NONMONOTONE_RULES), n=upto(3, start=1), degree=[0, 1])
def apply_nonmonotone_rules(right_side: Statement, rule: str, n: int, degree: int) -> Comparison:
    """Each rule is applied by quadrature to the same functions."""
    profile = NONMONOTONE_RULES[rule]
    psi, x = quadrature.create_wave(n, degree, 2), quadrature.create_point(n, 0.7)
    eigenvalue = quadrature.compute_eigenvalue(profile, radial.shell_eigenvalue(n, omega, rho), 2)
    applied = quadrature.apply_rule(profile, psi, x)
    return trust_double(right_side(eigenvalue, psi(x))), trust_double(applied)
