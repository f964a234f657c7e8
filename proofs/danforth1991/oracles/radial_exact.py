"""Symbols and exact oracles for section 8. Nothing here calls the library."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, product
from math import comb, prod

import sympy
from sympy import Expr, Rational, gamma
from sympy.functions.special.bessel import BesselBase
from sympy.polys.rings import PolyElement

Exponents = tuple[int, ...]

n = sympy.Symbol("n", integer=True, positive=True)
degree = sympy.Symbol("l", integer=True, nonnegative=True)
a, omega, r, r_dot, rho, s = sympy.symbols("a omega r r_dot rho s", positive=True)
x = sympy.Symbol("x", real=True)

J = sympy.besselj


def compare_requirement(name: str, found: object, met: object, requirement: str) -> dict[str, str]:
    """Return a comparison that fails, showing what was found, unless the requirement is `met`."""
    return {name: str(found), "needed": str(found) if met else requirement}


def get_leading_term(order: Expr, z: Expr) -> Expr:
    """How J starts, at z = 0."""
    return (z / 2) ** order / gamma(order + 1)


def rewrite_in_sines(expression: Expr) -> Expr:
    """Return the same expression, with J and N of the orders 1/2 and -1/2 written out."""
    waves = {J: sympy.cos, sympy.bessely: sympy.sin}
    return expression.xreplace(
        {
            call: sympy.sqrt(2 / (sympy.pi * call.argument))
            * waves[call.func](call.argument - (2 * call.order + 1) * sympy.pi / 4)
            for call in expression.atoms(*waves)
            if abs(call.order) == sympy.S.Half
        }
    )


def reduce_bessel_orders(expression: Expr) -> Expr:
    """Return the same expression, with each family of Bessel functions in its two lowest orders."""
    while True:
        calls = expression.atoms(BesselBase)
        lowered = {
            call: _apply_recurrence(call)
            for call in calls
            if any(_is_reducible(call, other) for other in calls)
        }
        if not lowered:
            return expression
        expression = expression.xreplace(lowered)


def _is_reducible(call: Expr, other: Expr) -> bool:
    gap = call.order - other.order
    return (call.func, call.argument) == (other.func, other.argument) and gap.is_Integer and gap > 1


def _apply_recurrence(call: Expr) -> Expr:
    order, z = call.args
    sign = 1 if call.func is sympy.besselk else -1
    return 2 * (order - 1) / z * call.func(order - 1, z) + sign * call.func(order - 2, z)


# Integrals of polynomials


def create_coordinates(n: int) -> Sequence[Expr]:
    """Return the real symbols x1, ..., xn."""
    return tuple(sympy.symbols(f"x1:{n + 1}", real=True))


def list_exponents(n: int, total: int) -> list[Exponents]:
    """Return the n-tuples of nonnegative exponents whose sum is `total`."""
    return [powers for powers in product(range(total + 1), repeat=n) if sum(powers) == total]


def list_monomials(n: int, total: int) -> list[Expr]:
    """Return the monomials of this degree in n coordinates, up to the order of the coordinates."""
    shapes = sorted({tuple(sorted(powers)) for powers in list_exponents(n, total)})
    return [prod(map(sympy.Pow, create_coordinates(n), shape)) for shape in shapes]


def apply_laplacian(psi: Expr, n: int) -> Expr:
    """Return the Laplacian of psi in n Cartesian coordinates."""
    return sum(psi.diff(x, 2) for x in create_coordinates(n))


@cache
def compute_sphere_moment(powers: Exponents) -> Expr:
    """Integrate a monomial over the unit sphere, by its Gaussian integral in polar coordinates."""
    if any(power % 2 for power in powers):
        return sympy.S.Zero
    halves = [Rational(power + 1, 2) for power in powers]
    return 2 * prod(map(gamma, halves)) / gamma(sum(halves))


@cache
def compute_ball_moment(powers: Exponents) -> Expr:
    """Integrate a monomial over the unit ball, as one beta integral for each coordinate."""
    if not powers:
        return sympy.S.One
    last, rest = powers[-1], powers[:-1]
    if last % 2:
        return sympy.S.Zero
    first, second = Rational(last + 1, 2), Rational(sum(rest) + len(rest) + 2, 2)
    return compute_ball_moment(rest) * gamma(first) * gamma(second) / gamma(first + second)


def _integrate_about_x(psi: Expr, n: int, moment: Callable[[Exponents], Expr]) -> Expr:
    """Integrate psi(x + rho u) over u, where `moment` integrates the monomials of u."""
    x = create_coordinates(n)
    return sympy.Add(
        *(
            weight
            * coefficient
            * rho ** sum(taken)
            * prod(comb(p, t) * c ** (p - t) for c, p, t in zip(x, powers, taken, strict=True))
            for powers, coefficient in sympy.Poly(psi, *x).terms()
            for taken in product(*(range(power + 1) for power in powers))
            if (weight := moment(taken))
        )
    )


def integrate_over_directions(psi: Expr, n: int) -> Expr:
    """Return the integral of psi(x + rho u) over the unit vectors u."""
    return _integrate_about_x(psi, n, compute_sphere_moment)


def integrate_over_sphere(psi: Expr, n: int) -> Expr:
    """Return the integral of psi over the sphere of radius rho about x."""
    return rho ** (n - 1) * integrate_over_directions(psi, n)


def integrate_over_ball(psi: Expr, n: int) -> Expr:
    """Return the integral of psi over the ball of radius rho about x."""
    return rho**n * _integrate_about_x(psi, n, compute_ball_moment)


def compute_flux(field: Sequence[Expr]) -> Expr:
    """Return the integral of u . field over the sphere of radius rho about x."""
    n = len(field)

    def get_axis_moment(axis: int) -> Callable[[Exponents], Expr]:
        return lambda powers: compute_sphere_moment(
            tuple(p + (i == axis) for i, p in enumerate(powers))
        )

    return rho ** (n - 1) * sum(
        _integrate_about_x(part, n, get_axis_moment(axis)) for axis, part in enumerate(field)
    )


def compute_gradient(psi: Expr, n: int) -> list[Expr]:
    """Return the gradient of psi in n Cartesian coordinates."""
    return [psi.diff(x) for x in create_coordinates(n)]


# Hyperspherical harmonics, as homogeneous polynomials with no Laplacian


def compute_sphere_area(n: int) -> Expr:
    """Return the area of the unit sphere in R^n."""
    return compute_sphere_moment((0,) * n)


def compute_sphere_mean(polynomial: PolyElement) -> Expr:
    """Return the mean of a polynomial on the unit sphere, which is rational."""
    domain = polynomial.ring.domain
    return domain.to_sympy(
        sum((c * _compute_mean_moment(powers) for powers, c in polynomial.items()), domain.zero)
    )


@cache
def _compute_mean_moment(powers: Exponents) -> Expr:
    return sympy.QQ.from_sympy(compute_sphere_moment(powers) / compute_sphere_area(len(powers)))


def apply_rotation(psi: Expr, x_i: Expr, x_j: Expr) -> Expr:
    """Apply the generator of EQ 140 to `psi`, which is an expression or a ring's polynomial."""
    return x_i * psi.diff(x_j) - x_j * psi.diff(x_i)


def apply_angular_momentum_squared(polynomial: PolyElement) -> PolyElement:
    """L^2 as EQ 139 and 140 define it."""
    planes = combinations(polynomial.ring.gens, 2)
    return -sum(
        (apply_rotation(apply_rotation(polynomial, x, y), x, y) for x, y in planes),
        polynomial.ring.zero,
    )


def create_polynomial_ring(n: int) -> Expr:
    """Return the ring of polynomials in n coordinates over the rationals."""
    return sympy.ring(create_coordinates(n), sympy.QQ)[0]


@cache
def list_harmonics(n: int, degree: int) -> tuple[PolyElement, ...]:
    """Return a real, orthogonal, unnormalized basis of the spherical harmonics of one degree.

    A harmonic polynomial is fixed by its terms with no x1 or a single x1.
    """
    ring = create_polynomial_ring(n)
    first, *others = ring.gens
    basis: list[tuple[PolyElement, Expr]] = []
    for powers in list_exponents(n, degree):
        if (power := powers[0]) > 1:
            continue
        term, harmonic = ring({powers: 1}), ring.zero
        while term:
            harmonic += term
            across = sum((term.diff(x).diff(x) for x in others), ring.zero)
            term = -across * first**2 / ((power + 1) * (power + 2))
            power += 2
        for earlier, mean_square in basis:
            harmonic -= earlier * (compute_sphere_mean(harmonic * earlier) / mean_square)
        basis.append((harmonic, compute_sphere_mean(harmonic**2)))
    return tuple(harmonic for harmonic, _ in basis)


@cache
def sum_over_m(u_dot: tuple[Expr, ...], u: tuple[Expr, ...], degree: int) -> Expr:
    """Return the sum of Y(u_dot) Y(u) over an orthonormal basis of one degree."""
    terms = (y(*u_dot) * y(*u) / compute_sphere_mean(y**2) for y in list_harmonics(len(u), degree))
    return sum(terms) / compute_sphere_area(len(u))


def create_unit_vector(n: int, seed: int) -> tuple[Expr, ...]:
    """Return a rational point of the sphere, by stereographic projection."""
    plane = [Rational((seed + 2) ** axis % 11 - 4, 3) for axis in range(1, n)]
    square = sum((c * c for c in plane), sympy.S.Zero)
    return (*(2 * c / (square + 1) for c in plane), (-1) ** seed * (square - 1) / (square + 1))


def dot(first: Sequence[Expr], second: Sequence[Expr]) -> Expr:
    """Return the dot product of two vectors of equal length."""
    return sum(x * y for x, y in zip(first, second, strict=True))
