"""The checks of section 9.3."""

import numpy as np
import sympy
from flint import fmpq, fmpq_mat

from exactrecall import radial
from exactrecall.claims import exhaustive, upto

from ...notation import Comparison, Statement
from ...oracles import radial_exact as exact
from ...oracles import radial_quadrature as quadrature
from ...oracles.radial_exact import omega, r
from ...oracles.radial_quadrature import SCALE, Floats, check_by_quadrature, trust_double
from ...oracles.radial_solutions import get_radial_solution

t = sympy.Symbol("t")


@check_by_quadrature(n=upto(3, start=2, thorough=4), degree=upto(3, thorough=5))
def apply_rule_to_product(zonal: Statement, n: int, degree: int) -> Comparison:
    """The spherical rule is applied to EQ 149 times the polynomial in $x_1 / r$."""
    product = get_radial_solution(sympy.S(n), degree) * zonal(sympy.S(n), degree, t)
    function = quadrature.compile_expression(product, omega, r, t)

    def evaluate_product(points: Floats) -> Floats:
        norms = quadrature.compute_norms(points)
        return function(2, norms, points[..., 0] / norms)

    x = quadrature.create_point(n, 0.9)
    applied = quadrature.apply_rule(quadrature.SPHERICAL, evaluate_product, x)
    eigenvalue = radial.Spherical(SCALE).eigenvalue(n, 2, enclosure=True)
    return trust_double(applied), eigenvalue * trust_double(evaluate_product(x))


@exhaustive(n=upto(3, start=2), degree=upto(2, thorough=3))
def compute_zonal_rank(zonal: Statement, n: int, degree: int) -> Comparison:
    """Over several axes, the polynomials span as many dimensions as there are harmonics."""
    axes = [exact.create_unit_vector(n, seed) for seed in range(10)]
    normalized = zonal(sympy.S(n), degree, t) / zonal(sympy.S(n), degree, 1)
    polynomial = sympy.Poly(normalized, t, domain="QQ")
    gram = fmpq_mat([[fmpq(str(polynomial(exact.dot(u, v)))) for u in axes] for v in axes])
    return gram.rank(), len(exact.list_harmonics(n, degree))


@check_by_quadrature(n=upto(3, start=1), frequency=[1, 3])
def convolve_at_origin(bessel_function: Statement, n: int, frequency: int) -> Comparison:
    r"""A Gaussian rule is convolved with the function over $\mathbb{R}^n$."""
    function = quadrature.compile_expression(bessel_function(sympy.S(n)), omega, r)
    convolution = quadrature.apply_rule(
        quadrature.GAUSSIAN, lambda x: function(frequency, quadrature.compute_norms(x)), np.zeros(n)
    )
    eigenvalue = radial.Gaussian(SCALE).eigenvalue(n, frequency, enclosure=True)
    return trust_double(convolution), eigenvalue
