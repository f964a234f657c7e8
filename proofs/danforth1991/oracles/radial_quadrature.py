"""The integrals of section 8 by Gauss quadrature in doubles, on points of R^n (one a row).

Of the library it uses only the frequencies of the modes, which the claim for EQ 151 checks.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import sympy
from flint import arb
from numpy.typing import NDArray
from sympy import Expr

from exactrecall import radial
from exactrecall.claims import Check, enclosure, trusted

from . import radial_exact as exact
from .radial_exact import omega, rho

Floats = NDArray[np.float64]
Field = Callable[[Floats], Floats]

_DIGITS = 9  # to which a quadrature must agree; it is trusted to two more


class Profile(NamedTuple):
    """A rule f, smooth up to `reach` and zero or negligible beyond."""

    f: Field
    reach: float


RADIUS = 1.5
SCALE = 0.25
GAUSSIAN = Profile(lambda rho: np.exp(-(rho**2) / (2 * SCALE**2)), 8.5 * SCALE)
EXPONENTIAL = Profile(lambda rho: np.exp(-rho / SCALE), 36 * SCALE)
SPHERICAL = Profile(np.ones_like, SCALE)


def check_by_quadrature(**variables: Any) -> Callable[[Callable[..., Any]], Check]:
    """Return an enclosure check whose values come from `trust_double`, as its argument states."""

    def decorate(test: Callable[..., Any]) -> Check:
        check = enclosure(digits=_DIGITS, **variables)(test)
        return replace(check, argument=f"{check.argument} The sums in doubles are not certified.")

    return decorate


def trust_double(value: Any) -> arb:
    """Return a double as a ball. Its error is absolute as well as relative, since sums cancel."""
    return trusted(float(value), _DIGITS + 2) + trusted(0, _DIGITS + 2)


def evaluate_bessel(order: Any, x: Any) -> Floats:
    """Return J_order(x) in double precision."""
    from scipy.special import jv

    return np.asarray(jv(order, x))


@cache
def compile_expression(expression: Expr, *symbols: Expr) -> Callable[..., Floats]:
    """Return a sympy expression as a function of arrays."""
    names = {"besselj": evaluate_bessel, "sqrt": np.sqrt, "exp": np.exp, "pi": np.pi}
    function: Callable[..., Floats] = sympy.lambdify(symbols, expression, [names])
    return function


@cache
def _get_gauss_rule(count: int, exponent: float = 0) -> tuple[Floats, Floats]:
    from scipy.special import roots_jacobi

    nodes, weights = roots_jacobi(count, exponent, exponent)
    return nodes, weights


def get_interval_rule(start: Any, end: Any, count: int = 40) -> tuple[Floats, Floats]:
    """Return the nodes and weights of the `count`-point Gauss rule on [start, end]."""
    nodes, weights = _get_gauss_rule(count)
    half = (end - start) / 2
    return start + half * (nodes + 1), half * weights


def integrate(function: Field, start: float, end: float, count: int = 64) -> float:
    """Integrate `function` over [start, end] with the `count`-point Gauss rule."""
    nodes, weights = get_interval_rule(start, end, count)
    return float(function(nodes) @ weights)


@cache
def get_sphere_rule(n: int, count: int) -> tuple[Floats, Floats]:
    """Return unit vectors and solid angles that integrate polynomials of degree < 2 * count."""
    if n == 1:
        return np.array([[1.0], [-1.0]]), np.ones(2)
    heights, widths = _get_gauss_rule(count, (n - 3) / 2)
    circle, angles = get_sphere_rule(n - 1, count)
    rings = [np.insert(circle * math.sqrt(1 - t * t), 0, t, axis=1) for t in heights]
    return np.concatenate(rings), np.outer(widths, angles).ravel()


def get_ball_rule(n: int, radius: float) -> tuple[Floats, Floats]:
    """Points and volumes for the ball about the origin."""
    directions, angles = get_sphere_rule(n, 5)
    radii, steps = get_interval_rule(0, radius, 24)
    points = (directions[:, None] * radii[:, None]).reshape(-1, n)
    return points, np.outer(angles, steps * radii ** (n - 1)).ravel()


def compute_norms(points: Floats) -> Floats:
    """Return the Euclidean norms along the last axis of `points`."""
    return np.asarray(np.sqrt(np.square(points).sum(-1)))


def create_point(n: int, distance: float) -> Floats:
    """Return a point at this distance from the origin, on no axis or plane of symmetry."""
    direction = np.arange(2.0, n + 2)
    return distance * direction / compute_norms(direction)


def apply_shell(psi: Field, x: Floats, radius: float) -> float:
    """Return the integral of psi over the sphere of this radius about x."""
    directions, angles = get_sphere_rule(len(x), 16)
    return float(psi(x + radius * directions) @ angles * radius ** (len(x) - 1))


def apply_rule(rule: Profile, contents: Field, x: Floats, within: float = math.inf) -> float:
    """Integrate f(|x - y|) contents(y) over the y of R^n, or of a ball about the origin."""
    n, short = len(x), rule.reach <= SCALE
    directions, angles = get_sphere_rule(n, 6 if short else 14 if n > 2 else 40)
    along = directions @ x
    to_boundary = np.sqrt(along**2 + within**2 - x @ x) - along
    radii, steps = get_interval_rule(
        0, np.minimum(to_boundary, rule.reach)[:, None], 8 if short else 32
    )
    points = (x + radii[:, :, None] * directions[:, None]).reshape(-1, n)
    volumes = angles[:, None] * steps * radii ** (n - 1)
    return float((rule.f(radii) * volumes).ravel() @ contents(points))


def compute_eigenvalue(rule: Profile, shell_eigenvalue: Expr, frequency: float) -> float:
    """Return the integral over rho of f times an expression in omega and rho."""
    function = compile_expression(shell_eigenvalue, omega, rho)
    return integrate(lambda radii: function(frequency, radii) * rule.f(radii), 0, rule.reach)


def create_solid_harmonic(n: int, degree: int, m: int) -> Field:
    """r^l times harmonic number m of degree l, not normalized."""
    terms = exact.list_harmonics(n, degree)[m].terms()
    return lambda x: np.sum(
        [float(c) * math.prod(x[..., i] ** p for i, p in enumerate(powers)) for powers, c in terms],
        axis=0,
    )


def create_wave(n: int, degree: int, frequency: float, m: int = 0) -> Field:
    """r^(1-n/2) J(omega r) times a harmonic: a solution of EQ 132 on all of R^n."""
    order, harmonic = n / 2 - 1 + degree, create_solid_harmonic(n, degree, m)
    return lambda x: (
        evaluate_bessel(order, frequency * compute_norms(x))
        / compute_norms(x) ** order
        * harmonic(x)
    )


def get_frequency(n: int, radius: float, degree: int, index: int) -> float:
    """Return the library's frequency of a mode of the ball, as a double."""
    return float(radial.Mode(n, radius, degree, index).frequency(17))


class Mode(NamedTuple):
    """An eigenfunction of EQ 158, normalized in the ball and continued beyond it."""

    omega: float
    psi: Field


@cache
def create_mode(n: int, radius: float, degree: int, index: int, m: int = 0) -> Mode:
    """Return a mode of the ball, normalized by quadrature."""
    found = get_frequency(n, radius, degree, index)
    psi = create_wave(n, degree, found, m)
    norm = math.sqrt(compute_inner_product(psi, psi, n, radius))
    return Mode(found, lambda x: psi(x) / norm)


def write_pattern(pattern: Field, n: int, get_eigenvalue: Callable[[float], float]) -> Field:
    """Expand `pattern` in the modes with l <= 1 and k <= 2, and divide each by its eigenvalue."""
    modes = [
        create_mode(n, RADIUS, degree, index, m)
        for degree, index in product((0, 1), (1, 2))
        for m in range(len(exact.list_harmonics(n, degree)))
    ]
    terms = [
        (mode.psi, compute_inner_product(mode.psi, pattern, n, RADIUS) / get_eigenvalue(mode.omega))
        for mode in modes
    ]
    return lambda x: np.sum([weight * psi(x) for psi, weight in terms], axis=0)


@cache
def compute_bessel_overlap(n: int, degree: int, index: int, other_index: int) -> float:
    """Return the integral of J(omega r) J(omega' r) r from 0 to `RADIUS`."""
    order = n / 2 - 1 + degree
    first, second = (get_frequency(n, RADIUS, degree, k) for k in (index, other_index))
    return integrate(
        lambda r: evaluate_bessel(order, first * r) * evaluate_bessel(order, second * r) * r,
        0,
        RADIUS,
    )


def compute_inner_product(first: Field, second: Field, n: int, radius: float) -> float:
    """Return the integral of `first` times `second` over the ball of this radius in R^n."""
    points, volumes = get_ball_rule(n, radius)
    return float(first(points) * second(points) @ volumes)
