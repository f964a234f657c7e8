"""The checks of recall. Each read is a quadrature of the rule, and uses no eigenvalue."""

from typing import Any

import numpy as np
import sympy
from sympy import Expr, Rational, gamma, pi

from exactrecall import radial
from exactrecall.claims import Scaled, symbolic, upto

from ...notation import Comparison, Comparisons, Statement
from ...oracles import radial_quadrature as quadrature
from ...oracles.radial_exact import omega, r, s
from ...oracles.radial_quadrature import RADIUS, SCALE, Floats, check_by_quadrature, trust_double

_PROFILES = {
    "Gaussian": quadrature.GAUSSIAN,
    "Exponential": quadrature.EXPONENTIAL,
    "Spherical": quadrature.SPHERICAL,
}


def _evaluate_pattern(x: Floats) -> Floats:
    """Evaluate a pattern that is not zero on the boundary, and is no finite sum of modes."""
    return 1 + x[..., 0] - 2 * x[..., -1] ** 2 + x[..., 0] ** 3


def _project_pattern(x: Floats) -> Any:
    return quadrature.write_pattern(_evaluate_pattern, len(x), lambda _: 1)(x)


def _create_kernel(rule: str, n: int) -> radial.InverseKernel:
    """Return the library's inverse, on the modes that `quadrature.write_pattern` keeps."""
    return radial.InverseKernel(getattr(radial, rule)(SCALE), n, RADIUS, 1, 2)


def _write_with_library(rule: str, n: int) -> radial.Contents:
    return radial.write_pattern(_create_kernel(rule, n), _evaluate_pattern, tolerance=1e-12)


@check_by_quadrature(rule=list(_PROFILES), n=upto(3, start=1, thorough=4))
def read_space_with_library(expected: Statement, rule: str, n: int) -> Comparison:
    """The library's write and read, $1/10$ from the boundary, against explicit harmonics."""
    x = quadrature.create_point(n, RADIUS - 0.1)
    recalled = _write_with_library(rule, n).read(x, over="space", tolerance=1e-12)
    return trust_double(expected(_evaluate_pattern(x), _project_pattern(x))), trust_double(recalled)


@check_by_quadrature(rule=list(_PROFILES), n=upto(2, start=1, thorough=3))
def read_space_on_grid(expected: Statement, rule: str, n: int) -> Comparisons:
    r"""The contents are a sum of modes, which agrees with the library's inside the ball. They are
    read on a grid in $\mathbb{R}^n$ that assumes no symmetry.
    """
    activation, x = getattr(radial, rule)(SCALE), quadrature.create_point(n, RADIUS - 0.1)
    contents = quadrature.write_pattern(
        _evaluate_pattern, n, lambda frequency: float(activation.eigenvalue(n, frequency))
    )
    recalled = quadrature.apply_rule(_PROFILES[rule], contents, x)
    yield trust_double(expected(_evaluate_pattern(x), _project_pattern(x))), trust_double(recalled)
    yield trust_double(contents(x)), trust_double(_write_with_library(rule, n).at(x))


@check_by_quadrature(n=upto(2, start=1, thorough=3), fraction=Scaled([1], [1, 0.5]))
def read_ball_on_grid(max_distance: Statement, n: int, fraction: float) -> Comparison:
    """With the spherical rule, the library's kernel is integrated against the pattern at each
    location that the read needs, and the read stops at the boundary.
    """
    kernel = _create_kernel("Spherical", n)
    x = quadrature.create_point(n, fraction * max_distance(RADIUS, SCALE))
    addresses, volumes = quadrature.get_ball_rule(n, RADIUS)

    def evaluate_contents(locations: Floats) -> Floats:
        pairs = np.repeat(locations, len(addresses), 0), np.tile(addresses, (len(locations), 1))
        entries = np.reshape(kernel.between(*pairs), (len(locations), -1))
        return np.asarray(entries @ (_evaluate_pattern(addresses) * volumes))

    recalled = quadrature.apply_rule(quadrature.SPHERICAL, evaluate_contents, x, within=RADIUS)
    return {"recalled": trust_double(recalled), "projection": trust_double(_project_pattern(x))}


@check_by_quadrature(rule=["Spherical", "Wendland"], n=upto(3, start=1, thorough=4))
def read_ball_with_library(max_distance: Statement, rule: str, n: int) -> Comparison:
    """The library's write, and its read over the ball, at the farthest address allowed."""
    x = quadrature.create_point(n, max_distance(RADIUS, SCALE))
    recalled = _write_with_library(rule, n).read(x, over="ball", tolerance=1e-12)
    return {"recalled": trust_double(recalled), "projection": trust_double(_project_pattern(x))}


def get_local_inverse(n: Expr, s: Expr, laplacian: Expr) -> Expr:
    """Return the inverse operator of scale s in R^n, as a function of `laplacian`."""
    eigenvalue_at_zero = (2 * s) ** n * pi ** ((n - 1) / 2) * gamma((n + 1) / 2)
    return (1 - s**2 * laplacian) ** ((n + 1) / 2) / eigenvalue_at_zero


@symbolic()
def apply_to_plane_wave(inverse: Statement) -> Comparison:
    r"""For symbolic $n$, the Laplacian multiplies a plane wave by $-\omega^2$, and the operator
    then multiplies it by $1 / \Lambda$.
    """
    n = sympy.Symbol("n", integer=True, positive=True, odd=True)
    return inverse(n, s, -(omega**2)) * radial.Exponential(s).eigenvalue(n, omega), 1


@check_by_quadrature(n=Scaled([1, 3], [1, 3, 5]), distance=Scaled([0.4], [0.4, 0]))
def recall_polynomial_bump(inverse: Statement, n: int, distance: float) -> Comparisons:
    """The pattern is $(1 - r^2)^8$ in the unit ball and $0$ outside, so the contents are a
    polynomial there. They are the library's too. The scale is $1/4$.
    """
    bump, laplacian = (1 - r**2) ** 8, sympy.Symbol("laplacian")
    operator = sympy.Poly(inverse(sympy.S(n), Rational(SCALE), laplacian), laplacian)
    written = sympy.S.Zero
    for coefficient in operator.all_coeffs():
        written = written.diff(r, 2) + (n - 1) / r * written.diff(r) + coefficient * bump
        written = sympy.expand(written)
    contents, x = quadrature.compile_expression(written, r), quadrature.create_point(n, distance)
    recalled = quadrature.apply_rule(
        quadrature.EXPONENTIAL, lambda y: contents(quadrature.compute_norms(y)), x, within=1
    )
    rule = radial.Exponential(SCALE)
    library_read = radial.read(rule, n, lambda norm, _: contents(norm), distance, radius=1)
    yield {
        "recalled": trust_double(recalled),
        "library's read": trust_double(library_read),
        "stored": trust_double(bump.subs(r, distance)),
    }
    library_contents = radial.local_inverse(rule, n, bump, r)
    yield trust_double(contents(0.3)), trust_double(library_contents.subs(r, 0.3))
