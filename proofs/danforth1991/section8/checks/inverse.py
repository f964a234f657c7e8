"""The checks of EQ 161-166 and of the remarks on them."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

import numpy as np
import sympy
from flint import arb
from sympy import Expr, Rational, pi

from exactrecall import radial
from exactrecall.claims import Less, Scaled, assume, enclosure, exhaustive, symbolic, trusted, upto

from ...notation import Comparison, Comparisons, Statement
from ...oracles import radial_balls as balls
from ...oracles import radial_quadrature as quadrature
from ...oracles.radial_exact import J, a, degree, dot, n, omega, r, r_dot, rho, x
from ...oracles.radial_quadrature import (
    GAUSSIAN,
    RADIUS,
    SCALE,
    SPHERICAL,
    Field,
    Floats,
    check_by_quadrature,
    trust_double,
)
from ...oracles.radial_solutions import (
    get_radial_solution,
    get_shell_eigenvalue,
    get_zonal_harmonic,
)
from .spectrum import LOWEST_MODE

LAMBDA, NORM = sympy.symbols("Lambda norm", positive=True)

# Two rules for n = 1, each as a weighted sum of the library's. The second is (5 + 3 rho) exp(-rho).
WeightedRules = Sequence[tuple[int, radial.Rule]]
EXPONENTIAL_RULE: WeightedRules = [(1, radial.Exponential(1))]
NONLOCAL_RULE: WeightedRules = [(2, radial.Exponential(1)), (3, radial.Matern(1, "3/2"))]

_TAIL_START = 56  # exp(-56) is below 10^-24
_TERM_COUNT = 1000


@balls.enclose_case(n=1, a=1, f=sympy.exp(-rho), pattern=LOWEST_MODE)
def recall_lowest_mode(read_radius: float, n: int, f: Expr, pattern: Expr) -> Comparison:
    r"""The pattern is the lowest mode, so the whole series writes $\Psi / \Lambda$. No eigenvalue
    of this rule is zero. Arb encloses the read, with a bound for its tail.
    """
    eigenvalue = balls.enclose_constant(radial.Exponential(1).eigenvalue(n, pi / 2))
    end = Rational(min(read_radius, _TAIL_START))
    half = balls.enclose_integral(f * pattern.subs(x, rho), rho, 0, end)
    if read_radius > end:
        half += arb(0, 1) * arb(-_TAIL_START).exp()
    return {"recalled at the center": 2 * half / eigenvalue, "stored at the center": 1}


def _create_two_modes(n: int) -> Field:
    """Return a pattern to which all other modes are orthogonal, so that no truncation matters."""
    first, second = (quadrature.create_mode(n, RADIUS, *mode) for mode in [(0, 1), (1, 2)])
    return lambda x: first.psi(x) + 2 * second.psi(x)


@check_by_quadrature(n=upto(2, start=1, thorough=3), distance=[1.25, 0.4])
def recall_two_modes(read_radius: float, n: int, distance: float) -> Comparison:
    """A sum of two modes is written in a ball of radius $3/2$, with the true eigenvalues, and read
    with a Gaussian rule of scale $1/4$.
    """
    pattern, address = _create_two_modes(n), quadrature.create_point(n, distance)
    shell = get_shell_eigenvalue(sympy.S(n))
    contents = quadrature.write_pattern(
        pattern, n, lambda frequency: quadrature.compute_eigenvalue(GAUSSIAN, shell, frequency)
    )
    recalled = quadrature.apply_rule(GAUSSIAN, contents, address, within=read_radius * RADIUS)
    return {"recalled": trust_double(recalled), "stored": trust_double(pattern(address))}


def get_bessel_term(n: Expr, degree: Expr) -> Expr:
    """Return the factor of C_l / K_l in EQ 166, for one k. `NORM` is the integral."""
    order = n / 2 - 1 + degree
    numerator = J(order, omega * r_dot) * J(order, omega * r)
    return (r_dot * r) ** -(n / 2 - 1) * numerator / (LAMBDA * NORM)


@symbolic(general=True)
def substitute_radial_factor(term: Statement) -> Comparison:
    r"""For symbolic $n$ and $l$, the powers of $\omega$ in $R$ and in $N$ cancel."""
    factor = omega ** (n / 2 - 1) / sympy.sqrt(NORM) * get_radial_solution(n, degree)
    return term(n, degree), factor.subs(r, r_dot) * factor / LAMBDA


@balls.enclose_case(
    n=3, a=1, rule="spherical", s=Rational(1, 2), pattern=sympy.sin(pi * r) / (pi * r)
)
def recall_at_center(shell_eigenvalue: Statement, n: int, a: int, pattern: Expr) -> Comparison:
    r"""The pattern is the lowest mode, so only that mode's term writes anything. The read does not
    reach the boundary. Arb encloses the integrals of the norm, $\Lambda$, the write and the read.
    """
    dimension, scale = sympy.S(n), Rational(1, 2)
    norm = balls.enclose_integral(J(dimension / 2 - 1, pi * r) ** 2 * r, r, 0, a)
    eigenvalue = balls.enclose_integral(shell_eigenvalue(dimension).subs(omega, pi), rho, 0, scale)
    term = get_bessel_term(dimension, 0).xreplace({omega: pi, LAMBDA: 1, NORM: 1})
    term = sympy.expand_power_base(term * get_zonal_harmonic(dimension, 0, 1))
    at_address, at_location = term.as_independent(r_dot)
    written = balls.enclose_integral(at_address * pattern * 4 * pi * r**2, r, 0, a)
    read = balls.enclose_integral(at_location * 4 * pi * r_dot**2, r_dot, 0, scale)
    recalled = written * read / (eigenvalue * norm)
    return {"recalled at the center": recalled, "stored at the center": 1}


def _evaluate_kernel(shell_eigenvalue: Statement, locations: Floats, addresses: Floats) -> Floats:
    """Return EQ 166 for the spherical rule, with l <= 1 and k <= 2: a row for each location."""
    n, t = addresses.shape[1], sympy.Symbol("t")
    norms_dot = quadrature.compute_norms(locations)[:, None]
    norms = quadrature.compute_norms(addresses)
    cosines = locations @ addresses.T / (norms_dot * norms)
    kernel = np.zeros_like(cosines)
    for ell, k in product((0, 1), (1, 2)):
        term = get_bessel_term(sympy.S(n), ell) * get_zonal_harmonic(sympy.S(n), ell, t)
        function = quadrature.compile_expression(term, omega, r_dot, r, t, LAMBDA, NORM)
        frequency = quadrature.get_frequency(n, RADIUS, ell, k)
        shell = shell_eigenvalue(sympy.S(n))
        eigenvalue = quadrature.compute_eigenvalue(SPHERICAL, shell, frequency)
        norm = quadrature.compute_bessel_overlap(n, ell, k, k)
        kernel += function(frequency, norms_dot, norms, cosines, eigenvalue, norm)
    return kernel


@check_by_quadrature(n=Scaled([2, 1], [2, 1, 3]), distance=[0.4, 1.4])
def write_and_read(shell_eigenvalue: Statement, n: int, distance: float) -> Comparison:
    r"""A sum of two modes is written in a ball of radius $3/2$, and read over $\mathbb{R}^n$ with
    the spherical rule of radius $1/4$. At distance $0.4$ the read does not reach the boundary.
    """
    pattern, x = _create_two_modes(n), quadrature.create_point(n, distance)
    addresses, volumes = quadrature.get_ball_rule(n, RADIUS)
    data = pattern(addresses) * volumes
    recalled = quadrature.apply_rule(
        SPHERICAL, lambda y: _evaluate_kernel(shell_eigenvalue, y, addresses) @ data, x
    )
    return {"recalled": trust_double(recalled), "stored": trust_double(pattern(x))}


@check_by_quadrature(n=upto(4, start=1, thorough=11))
def compare_with_library(shell_eigenvalue: Statement, n: int) -> Comparison:
    """The same kernel at two points, and the library's."""
    kernel = radial.InverseKernel(radial.Spherical(SCALE), n, RADIUS, 1, 2)
    x_dot, x = quadrature.create_point(n, 0.4), quadrature.create_point(n, -1.1)[::-1]
    stated = _evaluate_kernel(shell_eigenvalue, x_dot[None], x[None]).item()
    return trust_double(stated), kernel.between(x_dot, x, enclosure=True)


@enclosure(digits=15, rule=["Gaussian", "Exponential", "Spherical"], n=upto(3, start=1, thorough=6))
def compare_terms_at_center(term: Statement, rule: str, n: int) -> Comparisons:
    """At the center only $l = 0$ counts. The term with $k = 1$ is the library's kernel for one
    mode, and the terms grow from $k = 1$ to $10$ to $100$. Each eigenvalue is taken at a rounded
    frequency, so it is not certified.
    """
    activation = getattr(radial, rule)(SCALE)
    terms = []
    for index in (1, 10, 100):
        mode = radial.Mode(n, RADIUS, 0, index)
        eigenvalue = trusted(activation.eigenvalue(n, mode.frequency()), 20)
        value = term(mode.eigenfunction(0, enclosure=True), eigenvalue)
        terms.append(abs(value) / radial.sphere_area(n, enclosure=True))
    yield terms[0], radial.InverseKernel(activation, n, RADIUS, 0, 1).at(0, 0, 1, enclosure=True)
    yield from (Less(*pair) for pair in pairwise(terms))


def _get_eigenvalue_formula(rules: WeightedRules) -> Expr:
    return sum(weight * rule.eigenvalue(1, omega) for weight, rule in rules)


def compute_recall_error(rules: WeightedRules, mode_count: int) -> float:
    """Return the largest error of recall over [-1, 1] at nine addresses, for a bump of height 1."""
    frequencies = np.arange(1, mode_count + 1) * np.pi / 2

    def evaluate_modes(points: Floats) -> Floats:
        return np.sin(np.outer(points + 1, frequencies))

    def evaluate_bump(points: Floats) -> Floats:
        return np.exp(1 - 1 / np.maximum(1 - ((points - 0.1) / 0.8) ** 2, 1e-3))

    nodes, weights = quadrature.get_interval_rule(-0.7, 0.9, 400)
    eigenvalues = quadrature.compile_expression(_get_eigenvalue_formula(rules), omega)(frequencies)
    coefficients = (weights * evaluate_bump(nodes)) @ evaluate_modes(nodes) / eigenvalues

    def read_side(address: float, end: float) -> float:
        locations, steps = quadrature.get_interval_rule(min(address, end), max(address, end), 400)
        f = sum(weight * rule(abs(locations - address)) for weight, rule in rules)
        return float((f * steps) @ evaluate_modes(locations) @ coefficients)

    addresses = np.linspace(-0.8, 0.8, 9)
    recalled = [read_side(address, -1) + read_side(address, 1) for address in addresses]
    return float(max(abs(recalled - evaluate_bump(addresses))))


@check_by_quadrature()
def measure_recall_error(rules: WeightedRules) -> Comparisons:
    r"""The pattern is $\exp(1 - 1/(1 - t^2))$ with $t = (x - 0.1)/0.8$, and zero for $|t| \ge 1$.
    It is written with each partial sum and read over the ball, at nine addresses.
    """
    errors = [trust_double(compute_recall_error(rules, count)) for count in (320, 160, 40, 10)]
    yield Less(errors[0], Fraction(1, 10**5))
    yield from (Less(*pair) for pair in pairwise(errors))


def compute_squared_distance(x_dot: Sequence[Any], x: Sequence[Any]) -> Any:
    """Return the squared Euclidean distance between `x_dot` and `x`."""
    return sum((first - second) ** 2 for first, second in zip(x_dot, x, strict=True))


def enclose_off_diagonal(eigenvalue: Expr, x_dot: Fraction, x: Fraction) -> arb:
    """Enclose the full series on [-1, 1] at two different points.

    Raises ValueError unless 1 / `eigenvalue` is a polynomial in omega^2 plus c / (omega^2 + b),
    with b >= 0.
    """
    numerator, denominator = sympy.fraction(sympy.cancel(1 / eigenvalue))
    c = sympy.rem(numerator, denominator, omega) / sympy.LC(denominator, omega)
    b = sympy.expand(denominator / sympy.LC(denominator, omega) - omega**2) if c else sympy.S.Zero
    if not (c.is_number and b.is_number and b >= 0 and numerator.subs(omega, -omega) == numerator):
        raise ValueError(f"1 / eigenvalue has no supported partial fractions: {eigenvalue}")
    first, second, shift = map(balls.enclose_constant, ((x_dot + 1) / 2, (x + 1) / 2, b))
    total = sum(
        (j * first).sin_pi() * (j * second).sin_pi() / ((j * arb.pi() / 2) ** 2 + shift)
        for j in range(1, _TERM_COUNT + 1)
    )
    tail = arb(0, 4) / (arb.pi() ** 2 * _TERM_COUNT)
    return balls.enclose_constant(c) * (total + tail)


@balls.enclose_case(n=1, a=1, f=(5 + 3 * rho) * sympy.exp(-rho))
def compare_off_diagonal(arguments: Statement) -> Comparison:
    r"""Here $1/\Lambda = (\omega^2 - 2)/4 + 9/(4(\omega^2 + 4))$. The polynomial gives $\delta$ and
    its second derivative, which vanish for $\dot{x} \ne x$, as the identity does. The other term
    gives an absolutely convergent series, which Arb encloses with a bound for its tail.
    """
    pairs = [(Fraction(-1, 4), Fraction(1, 4)), (Fraction(1, 4), Fraction(3, 4))]
    assume(len({arguments([x_dot], [x]) for x_dot, x in pairs}) == 1)
    eigenvalue = _get_eigenvalue_formula(NONLOCAL_RULE)
    return {f"$A^{{-1}}({p}, {q})$": enclose_off_diagonal(eigenvalue, p, q) for p, q in pairs}


def _create_small_kernel(n: int) -> radial.InverseKernel:
    return radial.InverseKernel(radial.Gaussian("0.3"), n, 2, max_degree=2, zeros_per_degree=2)


@enclosure(n=upto(2, start=1, thorough=3))
def compare_lattice_pairs(arguments: Statement, n: int) -> Comparisons:
    r"""On a lattice, pairs with the same arguments have the same value of the library's kernel,
    for a Gaussian rule of scale $0.3$, $a = 2$ and $k, l \le 2$.
    """
    kernel, halves = _create_small_kernel(n), (0, 1, 4, 3) if n == 1 else (-1, 0, 2)
    lattice = list(product((Fraction(half, 2) for half in halves), repeat=n))
    first_values: dict[Any, dict[str, Any]] = {}
    for pair in product(lattice, repeat=2):
        name = ", ".join(" ".join(map(str, point)) for point in pair)
        value = {f"inverse at ({name})": kernel.between(*pair, enclosure=True)}
        if (first := first_values.setdefault(arguments(*pair), value)) is not value:
            yield first | value


@symbolic(general=True)
def recover_inner_product(arguments: Statement) -> Comparisons:
    """EQ 166 depends on two norms and an inner product, and the arguments give all three. Each
    is a sum over the coordinates, so one coordinate settles every $n$.
    """
    x_dot = sympy.Symbol("x_dot", real=True)
    *squares, squared_distance = arguments([x_dot], [x])
    yield [*squares, (sum(squares) - squared_distance) / 2], [x_dot**2, x**2, x_dot * x]


@symbolic(general=True)
def transform_coordinate_plane(arguments: Statement) -> Comparisons:
    """Every orthogonal map is a product of rotations and reflections of coordinate planes. These
    fix the other coordinates, and preserve the plane's part of each norm and inner product.
    """
    t = sympy.Symbol("t", real=True)
    cos, sin = (1 - t**2) / (1 + t**2), 2 * t / (1 + t**2)
    x_dot, x = sympy.symbols("p1 p2", real=True), sympy.symbols("q1 q2", real=True)
    for matrix in ([(cos, -sin), (sin, cos)], [(1, 0), (0, -1)], [(-1, 0), (0, 1)]):
        images = ([dot(row, point) for row in matrix] for point in (x_dot, x))
        yield arguments(*images), arguments(x_dot, x)


@enclosure(n=upto(4, start=2, thorough=10))
def reflect_library_kernel(arguments: Statement, n: int) -> Comparison:
    """The library's kernel at the stated arguments, and at the reflections of the two points."""
    zeros = (Fraction(0),) * (n - 2)
    x_dot, x = (Fraction(3, 5), Fraction(4, 5), *zeros), (Fraction(0), Fraction(1, 2), *zeros)
    *squares, inner_product = arguments(x_dot, x)
    r_dot, r = (sympy.sqrt(square) for square in squares)
    reflections = (np.array(point) - 2 * sum(point) / n for point in (x_dot, x))
    kernel = _create_small_kernel(n)
    return (
        kernel.at(r_dot, r, inner_product / (r_dot * r), enclosure=True),
        kernel.between(*reflections, enclosure=True),
    )


@exhaustive(
    n=[1],
    a=[1],
    rule=["spherical"],
    scale=Scaled(
        [Fraction(sixths, 6) for sixths in (6, 2, 4, 3)],
        [Fraction(twelfths, 12) for twelfths in range(12, 0, -1)],
    ),
    zeros=upto(2, start=1, thorough=6),
)
def invert_spherical_rule(
    has_inverse: Statement, n: int, a: int, rule: str, scale: Fraction, zeros: int
) -> Comparison:
    r"""The frequencies are $(2k - 1 + l) \pi / 2$, and the eigenvalue is exactly
    $2 \sin(\omega s) / \omega$. The library must build the kernel if and only if it is said to
    exist, and otherwise name a mode whose eigenvalue is zero.
    """
    frequencies = [j * pi / (2 * a) for j in range(1, 2 * zeros + 1)]
    eigenvalues = [2 * sympy.sin(frequency * scale) / frequency for frequency in frequencies]
    found = "an inverse"
    try:
        radial.InverseKernel(radial.Spherical(scale), n, a, 1, zeros)
    except radial.SingularModeError as error:
        k, degree = error.mode.index, error.mode.degree
        eigenvalue = eigenvalues[2 * k - 2 + degree]
        found = (
            f"none, as the eigenvalue is ${sympy.latex(eigenvalue)}$ at $k = {k}$, $l = {degree}$"
        )
        if eigenvalue == 0 and not has_inverse(eigenvalues):
            return True
    return {"stated": "an inverse" if has_inverse(eigenvalues) else "none", "found": found}


@symbolic(general=True)
def factor_spherical_eigenvalue(degree: int) -> Comparison:
    r"""For symbolic $n$, the eigenvalue at $\omega = z / a$ is a positive multiple of the Bessel
    function that EQ 151 sets to zero.
    """
    z = sympy.Symbol("z", positive=True)
    eigenvalue = radial.Spherical(a).eigenvalue(n, z / a)
    return eigenvalue / (2 * pi * a**2 / z) ** (n / 2), J(n / 2 - 1 + degree, z)
