"""The checks of EQ 150-155."""

from fractions import Fraction

import numpy as np
import sympy
from flint import arb

from exactrecall import radial
from exactrecall.claims import Less, enclosure, symbolic, upto

from ...notation import Comparison, Comparisons, Statement
from ...oracles import radial_quadrature as quadrature
from ...oracles.radial_exact import J, a, degree, n, omega, r
from ...oracles.radial_quadrature import RADIUS, check_by_quadrature, evaluate_bessel, trust_double
from ...oracles.radial_solutions import get_radial_solution
from .spectrum import check_modes, integrate_factors


@check_by_quadrature(n=upto(3, start=1), width=[0.5, 1])
def expand_gaussian_in_modes(radius_for: Statement, n: int, width: float) -> Comparison:
    """A Gaussian is not zero on the boundary. It is expanded in the modes with $l = 0$, and the sum
    is compared with it at an inner point.
    """
    radius, order = radius_for(width), n / 2 - 1
    radii, steps = quadrature.get_interval_rule(0, radius, 96)
    pattern, total = np.exp(-((radii / width) ** 2)), 0.0
    for zero in radial.bessel_zeros(Fraction(n - 2, 2), 24, 17):
        factor, inner = (
            evaluate_bessel(order, float(zero) / radius * r) / r**order for r in (radii, width)
        )
        weighted = factor * radii ** (n - 1) * steps
        total += float(inner * (weighted @ pattern) / (weighted @ factor))
    return {"sum of modes": trust_double(total), "pattern": trust_double(np.exp(-1))}


@symbolic(general=True)
def evaluate_on_boundary(order: Statement) -> Comparison:
    """For symbolic $n$ and $l$, $R(a)$ of EQ 149 is a positive multiple of this function."""
    on_boundary = get_radial_solution(n, degree).subs(r, a)
    return J(order(n, degree), omega * a), on_boundary * (omega * a) ** (n / 2 - 1)


@enclosure(order=[-0.5, 0, 1.5, 49], index=[1, 2, 3, 10**3 + 1, 10**12])
def find_sign_changes(zero: Statement, order: float, index: int) -> Comparisons:
    """$J$ starts positive, so it falls through its odd zeros and rises through its even ones."""
    found, sign = zero(order, index).mid(), (-1) ** index
    yield Less(sign * (found - arb("1e-9")).mid().bessel_j(order), 0)
    yield Less(0, sign * (found + arb("1e-9")).mid().bessel_j(order))


@symbolic(general=True)
def solve_boundary_problem(factor: Statement) -> Comparisons:
    """For symbolic $n$, $l$ and $N$ it is $N$ times EQ 149, so it solves the linear EQ 148.
    EQ 151 makes it zero at $r = a$.
    """
    N = sympy.Symbol("N", positive=True)
    stated = factor(n, degree, N, J)
    yield stated, N * get_radial_solution(n, degree)
    yield stated.subs(r, a).xreplace({J(n / 2 - 1 + degree, omega * a): 0}), 0


@check_modes
def integrate_library_factor(integrand: Statement, n: int, degree: int, index: int) -> Comparison:
    """By quadrature of the library's radial factor."""
    return integrate_factors(integrand, n, degree, index), 1


@symbolic(general=True)
def substitute_into_eq154(normalizer: Statement) -> Comparison:
    """For symbolic $n$ and $l$, the integrand of EQ 154 is that of the bracket over the bracket's
    value, so it integrates to $1$.
    """
    bracket = sympy.Symbol("bracket", positive=True)
    factor = normalizer(n, omega, bracket) * get_radial_solution(n, degree)
    return factor**2 * r ** (n - 1), J(n / 2 - 1 + degree, omega * r) ** 2 * r / bracket


@check_modes
def compare_library_normalizer(
    normalizer: Statement, n: int, degree: int, index: int
) -> Comparison:
    """The bracket by quadrature, against the library's closed form."""
    mode = radial.Mode(n, RADIUS, degree, index)
    bracket = quadrature.compute_bessel_overlap(n, degree, index, index)
    stated = normalizer(n, float(mode.frequency()), bracket)
    return trust_double(stated), mode.normaliser(enclosure=True)
