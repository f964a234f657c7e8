"""The checks of EQ 138-144."""

import sympy
from flint import arb
from sympy import Expr, Rational, gamma, pi
from sympy.polys.orthopolys import gegenbauer_poly

from exactrecall import radial
from exactrecall.claims import Induction, assume, enclosure, exhaustive, symbolic, upto

from ...notation import Comparison, Comparisons, Statement
from ...oracles import radial_balls as balls
from ...oracles import radial_exact as exact
from ...oracles.radial_exact import apply_rotation, compare_requirement, degree, n, omega, r
from .integrals import check_monomials

DIMENSIONS = upto(4, start=1, thorough=5)
DEGREES = upto(3, thorough=4)
theta = sympy.Symbol("theta", real=True)


@symbolic(general=True)
def separate_time(residual: Statement) -> Comparison:
    r"""$\Psi$ and its Laplacian are symbols. Multiply $\Psi$ by the time factor of a standing wave,
    or of a decay: either equation then becomes EQ 132.
    """
    t, psi, laplacian = sympy.symbols("t Psi laplacian_Psi", real=True)
    wave, decay = sympy.cos(omega * t), sympy.exp(-(omega**2) * t)
    return {
        "wave": residual(psi * wave, laplacian * wave, t, 2) / wave,
        "diffusion": residual(psi * decay, laplacian * decay, t, 1) / decay,
        "EQ 132": laplacian + omega**2 * psi,
    }


def apply_radial_part(n: Expr, psi: Expr) -> Expr:
    """Return the radial part of the Laplacian of psi in R^n."""
    return (r ** (n - 1) * psi.diff(r)).diff(r) / r ** (n - 1)


def apply_polar_laplacian(n: Expr, psi: Expr, L2_psi: Expr) -> Expr:
    """Return the Laplacian of psi, given its image `L2_psi` under the angular operator L^2."""
    return apply_radial_part(n, psi) - L2_psi / r**2


@symbolic(general=True)
def apply_to_exponentials(polar_form: Statement) -> Comparisons:
    r"""Two linear differential operators are equal if they agree on $e^{k \cdot x}$ for every $k$.
    By induction on $n$, $L^2$ multiplies it by $(n-1) P + P^2 - X K$, where $P = k \cdot x$, $X = x
    \cdot x$ and $K = k \cdot k$. Then the right side multiplies it by $K$, as the Laplacian does.
    """
    x, k, y, m, X, K, P, q = sympy.symbols("x k y m X K P q", real=True)

    def get_factor(n: Expr, X: Expr, K: Expr, P: Expr) -> Expr:
        return (n - 1) * P + P**2 - X * K

    wave = sympy.exp(k * x + m * y)
    pair = sympy.Poly(-apply_rotation(apply_rotation(wave, y, x), y, x) / wave, x, k)
    # A new coordinate y pairs with each of the n old ones, so each monomial becomes its sum.
    sums = {(0, 0): n, (2, 0): X, (0, 2): K, (1, 1): P}
    new_pairs = sum(coefficient * sums[powers] for powers, coefficient in pair.terms())
    yield Induction(
        base=[(get_factor(1, x**2, k**2, k * x), 0)],
        step=[
            (get_factor(n + 1, X + y**2, K + m**2, P + m * y), get_factor(n, X, K, P) + new_pairs)
        ],
    )
    on_ray = sympy.exp(q * r)  # q = k . u
    yield polar_form(n, on_ray, get_factor(n, r**2, K, q * r) * on_ray), K * on_ray


@check_monomials
def apply_to_monomials(polar_form: Statement, n: int, total: int, psi: Expr) -> Comparison:
    r"""$L^2$ is applied literally. On the ray through a unit vector $x$, a monomial of degree $d$
    grows as $r^d$. The factor $\|x\|^2 = 1$ makes the two sides the same polynomial.
    """
    x = exact.create_coordinates(n)
    rotated = exact.apply_angular_momentum_squared(exact.create_polynomial_ring(n)(psi)).as_expr()
    stated = polar_form(n, r**total * psi, r**total * rotated) / r ** (total - 2)
    return stated, exact.dot(x, x) * exact.apply_laplacian(psi, n)


def get_angular_eigenvalue(n: Expr, degree: Expr) -> Expr:
    """Return the eigenvalue of L^2 on the spherical harmonics of this degree in R^n."""
    return degree * (degree + n - 2)


@symbolic(general=True)
def solve_laplace_equation(eigenvalue: Statement) -> Comparison:
    r"""$Y$ is a harmonic of degree $l$ when $r^l Y$ is a harmonic polynomial. For symbolic $n$ and
    $l$, EQ 138 gives $\nabla^2 (r^l Y) = 0$ just when $L^2 Y$ is the stated multiple of $Y$.
    """
    Y = sympy.Symbol("Y", real=True)
    return apply_polar_laplacian(n, r**degree * Y, r**degree * eigenvalue(n, degree) * Y), 0


@exhaustive(n=DIMENSIONS, degree=DEGREES)
def apply_to_harmonic_basis(eigenvalue: Statement, n: int, degree: int) -> Comparisons:
    """$L^2$ is applied literally to a basis, which has as many members as the library counts."""
    basis = exact.list_harmonics(n, degree)
    yield len(basis), radial.harmonic_count(n, degree)
    for harmonic in basis:
        yield (
            dict(exact.apply_angular_momentum_squared(harmonic)),
            dict(eigenvalue(n, degree) * harmonic),
        )


@symbolic(n=[2], Y=[sympy.exp(sympy.I * theta) / sympy.sqrt(2 * pi)])
def integrate_complex_harmonic(integrand: Statement, n: int, Y: Expr) -> Comparison:
    """The conjugates in EQ 143 and EQ 161 allow for complex harmonics, such as this one."""
    return {"integral": sympy.integrate(integrand(Y, Y), (theta, 0, 2 * pi)), "stated": 1}


@exhaustive(n=upto(3, start=1, thorough=4), degree=DEGREES, other=lambda degree: range(degree + 1))
def integrate_real_harmonics(integrand: Statement, n: int, degree: int, other: int) -> Comparisons:
    """The squared integrals for a real basis, divided by the squared norms. Within a degree the
    basis is made orthogonal; across degrees nothing is arranged.
    """
    for first in exact.list_harmonics(n, degree):
        for second in exact.list_harmonics(n, other):
            norms = exact.compute_sphere_mean(first**2) * exact.compute_sphere_mean(second**2)
            yield (
                exact.compute_sphere_mean(integrand(first, second)) ** 2 / norms,
                int(first == second),
            )


def compare_in_plane(name: str, value: Expr, needed: Expr) -> dict[str, str]:
    """Return a comparison of `value` with `needed` that shows an undefined value as 0/0."""
    return compare_requirement(
        name, "0/0" if value is sympy.nan else value, value == needed, str(needed)
    )


@exhaustive(n=[2], degree=[0])
def evaluate_sum_rule_in_plane(right_side: Statement, n: int, degree: int) -> Comparison:
    """For $n = 2$ and $l = 0$ the left side is $1$."""
    u = exact.create_unit_vector(n, 0)
    return compare_in_plane(
        "right side", right_side(sympy.S(n), degree, exact.sum_over_m(u, u, degree)), 1
    )


@symbolic(n=DIMENSIONS, degree=DEGREES, seed=upto(1, thorough=4))
def sum_over_basis(right_side: Statement, n: int, degree: int, seed: int) -> Comparison:
    """At rational unit vectors, with an explicit basis and the library's Gegenbauer polynomial."""
    assume(n != 2)
    u_dot, u = exact.create_unit_vector(n, 0), exact.create_unit_vector(n, seed)
    return {
        "stated": right_side(sympy.S(n), degree, exact.sum_over_m(u_dot, u, degree)),
        "C_l": radial.gegenbauer(degree, Rational(n - 2, 2), exact.dot(u_dot, u)),
    }


def enclose_sum_rule_ratio(n: int, degree: int) -> arb:
    """Return the K_l that EQ 143 requires where both unit vectors are equal."""
    if not (count := len(exact.list_harmonics(n, degree))):
        raise ValueError(f"there is no harmonic of degree {degree} for n = {n}")
    at_one = sympy.rf(n - 2, degree) / sympy.factorial(degree)
    return balls.enclose_constant(exact.compute_sphere_area(n) * at_one / count)


@exhaustive(n=[2], degree=[0])
def evaluate_constant_in_plane(constant: Statement, n: int, degree: int) -> Comparison:
    """For $n = 2$ and $l = 0$, EQ 143 needs the length of the circle."""
    return compare_in_plane("K_l", constant(sympy.S(n), degree), exact.compute_sphere_area(n))


@symbolic(general=True)
def integrate_sum_rule(constant: Statement) -> Comparison:
    r"""Put $\dot{u} = u$ in EQ 143 and integrate: $K_l$ is the sphere's area times $C_l(1)$, over
    the number of harmonics. Laplace's equation fixes the terms with $x_1^{p+2}$ from those with
    $x_1^p$, so a harmonic is a free choice of its terms with $p \le 1$. For each $l$ the ratio is a
    rational function of $n$, so $n = 1$ is included. The area is $2 \pi^{n/2} / \Gamma(n/2)$.
    """

    def count_monomials(n: Expr, total: Expr) -> Expr:
        return gamma(n + total) / (gamma(n) * gamma(total + 1))

    at_one = count_monomials(n - 2, degree)  # the coefficient of s^l in (1 - s)^(2-n)
    harmonics = count_monomials(n - 1, degree) + count_monomials(n - 1, degree - 1)
    ratio = sympy.cancel(sympy.expand_func(harmonics / at_one))
    return constant(n, degree), radial.sphere_area(n) / ratio


@symbolic(general=True)
def sum_circle_harmonics(quotient: Statement) -> Comparisons:
    r"""The harmonics are a constant, and $\cos l\theta$ and $\sin l\theta$ for symbolic $l \ge 1$.
    Each square has the mean $1/2$, since it differs from $1/2$ by the derivative of a periodic
    function.
    """
    ell, theta_dot = sympy.Symbol("l", integer=True, positive=True), sympy.Symbol("theta_dot")
    cosine, plane = sympy.cos(theta - theta_dot), sympy.S(2)
    yield quotient(plane, 0, cosine), 1 / exact.compute_sphere_area(2)
    total = 0
    for wave, sign in [(sympy.cos, 1), (sympy.sin, -1)]:
        periodic = sign * sympy.sin(2 * ell * theta) / (4 * ell)
        yield (
            (wave(ell * theta) ** 2).rewrite(sympy.exp),
            (periodic + theta / 2).diff(theta).rewrite(sympy.exp),
        )
        total += wave(ell * theta) * wave(ell * theta_dot) / (exact.compute_sphere_area(2) / 2)
    in_angles = {sympy.chebyshevt(ell, cosine): sympy.cos(ell * theta - ell * theta_dot)}
    yield sympy.expand_trig(quotient(plane, ell, cosine).xreplace(in_angles)), total


@symbolic(where=sympy.Ne(n, 2), degree=upto(2, thorough=4))
def cancel_quotient(quotient: Statement, degree: int) -> Comparison:
    """For symbolic $n$ the factor $n - 2$ cancels from $C_l / K_l$, and then $n = 2$ is put in."""
    return sympy.cancel(quotient(n, degree, r)).subs(n, 2), quotient(sympy.S(2), degree, r)


@enclosure(n=DIMENSIONS, degree=DEGREES, seed=upto(1, thorough=4))
def compare_library_zonal(quotient: Statement, n: int, degree: int, seed: int) -> Comparison:
    """In and out of the plane: the quotient, the library's value and the sum over a basis."""
    u_dot, u = exact.create_unit_vector(n, 0), exact.create_unit_vector(n, seed)
    cosine = exact.dot(u_dot, u)
    return {
        "stated": balls.enclose_constant(quotient(sympy.S(n), degree, cosine)),
        "library": radial.zonal(n, degree, cosine, enclosure=True),
        "sum over m": balls.enclose_constant(exact.sum_over_m(u_dot, u, degree)),
    }


@symbolic(general=True)
def differentiate_generating_function(parameter: Statement) -> Comparison:
    r"""The sum of $r^l C_l$ is $\|x - \dot{u}\|^{-2\nu}$, where $\nu$ is the parameter. For
    symbolic $n$ it solves Laplace's equation ($z$ runs along $\dot{u}$, and $p$ across it), so each
    term is a harmonic and EQ 141 applies. For $n = 1$ the sum is linear.
    """
    z, p = sympy.Symbol("z", real=True), sympy.Symbol("p", positive=True)
    total = ((z - 1) ** 2 + p**2) ** -parameter(n)
    return (total.diff(z, 2) + total.diff(p, 2) + (n - 2) / p * total.diff(p)) / total, 0


@exhaustive(n=DIMENSIONS, degree=upto(4, thorough=8))
def apply_to_gegenbauer_polynomial(parameter: Statement, n: int, degree: int) -> Comparison:
    """$L^2$ is applied to the polynomial $r^l C_l(x_1 / r)$."""
    x = exact.create_polynomial_ring(n).gens
    terms = gegenbauer_poly(degree, parameter(sympy.S(n)), r, polys=True).terms()
    solid = sum(
        c * x[0] ** power * exact.dot(x, x) ** ((degree - power) // 2) for (power,), c in terms
    )
    return dict(exact.apply_angular_momentum_squared(solid)), dict(
        get_angular_eigenvalue(n, degree) * solid
    )
