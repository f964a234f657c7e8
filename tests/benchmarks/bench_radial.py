"""Bessel zeros, radial eigenvalues, the inverse kernel and recall."""

import math
from fractions import Fraction
from functools import partial
from itertools import pairwise

import mpmath
import numpy as np
import sympy
from cypari import pari
from harness import Row, run_function_script, run_json_command, run_script
from scipy import integrate, optimize, special

from exactrecall import radial


def convert_to_mpf(value):
    return mpmath.mpf(Fraction(value).numerator) / Fraction(value).denominator


def compare_values(actual, expected, digits):
    with mpmath.workdps(digits + 10):
        value_pairs = zip(map(mpmath.mpf, actual), map(mpmath.mpf, expected), strict=True)
        return [abs(a - b) <= abs(b) / 10**digits for a, b in value_pairs]


def build_digit_comparison(digits):
    return lambda actual, expected: all(compare_values(actual, expected, digits))


def are_arrays_close(actual, expected):
    return np.abs(actual - expected).max() <= 1e-8 * np.abs(expected).max()


def are_most_values_close(actual, expected):
    """PARI returns a few wrong zeros, so this shows only that it did the same job."""
    return sum(compare_values(actual, expected, 45)) >= 0.8 * len(actual)


def compute_mpmath_zeros(order, count, digits):
    with mpmath.workdps(digits):
        return [mpmath.besseljzero(convert_to_mpf(order), k) for k in range(1, count + 1)]


def compute_pari_zeros(order, count, digits):
    zero = f"iferr(besseljzero({order}, k), E, 0)"  # it also raises on some
    code = f'localprec({digits}); vector({count}, k, strprintf("%.{digits}f", {zero}))'
    return [str(zero) for zero in pari(code)]


def build_order_generator(centre, spread, count=100, digits=50):
    return lambda rng: (Fraction(centre) + rng.randint(-spread, spread), count, digits)


def compute_mpmath_zonal(n, degree, t):
    h = mpmath.mpf(n) / 2
    weight = mpmath.gamma(h) * (h - 1 + degree) / (2 * (h - 1) * mpmath.pi**h)
    return weight * mpmath.gegenbauer(degree, h - 1, t)


def evaluate_bump(rho):
    return mpmath.exp(-rho * rho) / (1 + rho)


@mpmath.workdps(32)
def compute_mpmath_quadratures(cases):
    def evaluate_integrand(h, w, rho):
        return (
            evaluate_bump(rho) * (2 * mpmath.pi * rho / w) ** h * w * mpmath.besselj(h - 1, w * rho)
        )

    return [mpmath.quad(partial(evaluate_integrand, n / 2, w), [0, 2, 5, 10]) for n, w in cases]


def compute_quadratures(cases):
    rule = radial.CustomRule(evaluate_bump)
    return [rule.eigenvalue(n, omega) for n, omega in cases]


def build_pair_generator(count, size):
    def generate_arguments(rng):
        generator = np.random.default_rng(rng.getrandbits(32))
        r_dot, r = generator.uniform(0.01, 1, (2, count))
        return rng.uniform(0.1, 0.3), size, r_dot, r, generator.uniform(-1, 1, count)

    return generate_arguments


def build_kernel(scale, size):
    """Invert the exponential rule in the unit ball of R^3, on size x size modes."""
    return radial.InverseKernel(radial.Exponential(scale), 3, 1, size - 1, size)


def iter_scipy_modes(scale, size):
    """Yield (degree, zeros, 2 / (J_(nu+1)(z)^2 Lambda)), the zeros bracketed by interlacing."""
    zeros = np.pi * np.arange(1, 2 * size + 1)
    for degree in range(size):
        z = zeros[:size]
        inverse = (1 + (scale * z) ** 2) ** 2 / (8 * np.pi * scale**3)
        yield degree, z, 2 * inverse / special.jv(degree + 1.5, z) ** 2
        next_bessel = partial(special.jv, degree + 1.5)
        zeros = np.array(
            [optimize.brentq(next_bessel, *ends, xtol=1e-14) for ends in pairwise(zeros)]
        )


def compute_scipy_kernel(modes, r_dot, r, t):
    total = 0
    for degree, z, weights in modes:
        first, second = (special.jv(degree + 0.5, np.multiply.outer(x, z)) for x in (r_dot, r))
        angular = (2 * degree + 1) / (4 * np.pi) * special.eval_legendre(degree, t)
        total += (first * second) @ weights * angular
    return total / np.sqrt(r_dot * r)


@mpmath.workdps(40)
def compute_mpmath_kernel(scale, size, *locations):
    modes = []
    for degree in range(size):
        for z in compute_mpmath_zeros(degree + 0.5, size, 40):
            inverse = (1 + (scale * z) ** 2) ** 2 / (8 * mpmath.pi * mpmath.mpf(scale) ** 3)
            modes.append((degree, z, 2 * inverse / mpmath.besselj(degree + 1.5, z) ** 2))
    values = []
    for r_dot, r, t in zip(*locations, strict=True):
        angular = [compute_mpmath_zonal(3, degree, t) for degree in range(size)]
        terms = (
            w * mpmath.besselj(d + 0.5, z * r_dot) * mpmath.besselj(d + 0.5, z * r) * angular[d]
            for d, z, w in modes
        )
        values.append(mpmath.fsum(terms) / mpmath.sqrt(mpmath.mpf(r_dot) * r))
    return values


def compute_recall(scale, source, address):
    contents = radial.write_points(build_kernel(scale, 4), [[0, 0, source]], [1])
    return contents.read([0, 0, address])


def compute_scipy_read(scale, contents, address, max_rho):
    """Adaptive in the distance; a fixed Gauss rule, vectorised, in the angle."""
    cosines, weights = np.polynomial.legendre.leggauss(48)

    def integrate_shell(rho):
        along = address + rho * cosines
        length = np.sqrt(along**2 + rho**2 * (1 - cosines**2))
        mean = weights @ contents(length, along / length)
        return 2 * np.pi * rho**2 * math.exp(-rho / scale) * mean

    return integrate.quad(integrate_shell, 0, max_rho, epsrel=1e-10, limit=500)[0]


def compute_scipy_recall(scale, source, address):
    modes = list(iter_scipy_modes(scale, 4))
    return compute_scipy_read(
        scale, partial(compute_scipy_kernel, modes, source), address, 35 * scale
    )


def evaluate_pattern(x):
    return np.exp(x @ [1.0, 2.0, -1.0])


def compute_scipy_write(scale, locations):
    """Integrate the kernel times the pattern, on one fixed Gauss grid."""
    nodes, weights = np.polynomial.legendre.leggauss(20)
    r, t, phi = np.meshgrid((nodes + 1) / 2, nodes, np.arange(20) * np.pi / 10, indexing="ij")
    ring = r * np.sqrt(1 - t * t)
    values = evaluate_pattern(np.stack([ring * np.cos(phi), ring * np.sin(phi), r * t], axis=-1))
    modes, weighted = list(iter_scipy_modes(scale, 4)), (r * r * values).sum(axis=2) * np.pi / 20
    kernels = (compute_scipy_kernel(modes, x, r[:, :1, 0], nodes) for x in locations)
    return np.array([weights @ (kernel * weighted) @ weights for kernel in kernels])


def compute_sympy_local_inverse(n, expression, r):
    for _ in range((n + 1) // 2):
        expression -= expression.diff(r, 2) + (n - 1) / r * expression.diff(r)
    return expression / (2**n * sympy.pi ** ((n - 1) // 2) * sympy.factorial((n - 1) // 2))


MODES_SCRIPT = """
import sys, mpmath
mpmath.mp.dps = 32
n, size = map(int, sys.argv[1:])
for degree in range(size):
    for k in range(1, size + 1):
        z = mpmath.besseljzero(n / 2 - 1 + degree, k)
        print((2 * mpmath.pi) ** (n / 2) * mpmath.exp(-z * z / 2))
"""


def read_last_column(*arguments):
    return [row[-1] for row in run_json_command(*arguments)["rows"]]


ORDERS = [("1", 1), ("7/2", 1), ("50", 3), ("500", 10)]
ROWS = [
    *(
        Row(
            name,
            f"100 zeros, 50 digits, order near {centre}",
            build_order_generator(centre, spread),
            radial.bessel_zeros,
            peer,
            peer_name,
            compare,
            draw_larger=build_order_generator(centre, spread, 1000),
        )
        for name, peer, peer_name, compare in [
            (
                "radial.bessel_zeros, mpmath",
                compute_mpmath_zeros,
                "mpmath.besseljzero",
                build_digit_comparison(47),
            ),
            ("radial.bessel_zeros", compute_pari_zeros, "PARI besseljzero", are_most_values_close),
        ]
        for centre, spread in ORDERS
    ),
    Row(
        "radial.bessel_zeros",
        "20 zeros, 1,000 digits, order near 10/3",
        build_order_generator("10/3", 1, 20, 1000),
        radial.bessel_zeros,
        compute_pari_zeros,
        "PARI besseljzero",
        are_most_values_close,
    ),
    Row(
        "radial.bessel_zeros",
        "10,000 zeros, 50 digits, order near 1",
        build_order_generator(1, 1, 10_000),
        radial.bessel_zeros,
        compute_pari_zeros,
        "PARI besseljzero",
        are_most_values_close,
    ),
    Row(
        "radial.CustomRule.eigenvalue",
        "10 calls, 30 digits",
        lambda rng: ([(rng.randint(1, 6), rng.uniform(0.5, 4)) for _ in range(10)],),
        compute_quadratures,
        compute_mpmath_quadratures,
        "mpmath.quad, told where f ends",
        build_digit_comparison(27),
    ),
    Row(
        "radial.InverseKernel.at",
        "10 single values, 10 x 10 modes, 30 digits",
        build_pair_generator(10, 10),
        lambda scale, size, *locations: list(map(build_kernel(scale, size).at, *locations)),
        compute_mpmath_kernel,
        "the sum in mpmath",
        build_digit_comparison(28),
    ),
    *(
        Row(
            "radial.InverseKernel.at",
            f"{count:,} pairs, {size} x {size} modes, set-up included",
            build_pair_generator(count, size),
            lambda scale, size, *locations: build_kernel(scale, size).at(*locations),
            lambda scale, size, *locations: compute_scipy_kernel(
                iter_scipy_modes(scale, size), *locations
            ),
            "a vectorised scipy sum",
            are_arrays_close,
            draw_larger=build_pair_generator(10 * count, size),
        )
        for count, size in [(1000, 5), (10_000, 20)]
    ),
    Row(
        "radial.write_points, Contents.read",
        "one address, 4 x 4 modes",
        lambda rng: (rng.uniform(0.1, 0.3), rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)),
        compute_recall,
        compute_scipy_recall,
        "scipy.integrate.quad of a scipy sum",
        are_arrays_close,
    ),
    Row(
        "radial.write_pattern, Contents.at",
        "10 locations, 4 x 4 modes",
        lambda rng: (rng.uniform(0.1, 0.3), [rng.uniform(0.1, 0.9) for _ in range(10)]),
        lambda scale, locations: radial.write_pattern(build_kernel(scale, 4), evaluate_pattern).at(
            np.outer(locations, [0, 0, 1])
        ),
        compute_scipy_write,
        "a scipy sum on a Gauss grid",
        are_arrays_close,
    ),
    Row(
        "radial.local_inverse",
        "n = 9",
        lambda rng: (9, sympy.exp(-rng.randint(2, 9) * sympy.Symbol("r") ** 2), sympy.Symbol("r")),
        partial(radial.local_inverse, radial.Exponential(1)),
        compute_sympy_local_inverse,
        "repeated sympy.diff",
        lambda actual, expected: sympy.expand(actual - expected) == 0,
    ),
    *(
        Row(
            "exactrecall bessel-zeros",
            f"{count:,} zeros, 50 digits, order near 50",
            lambda rng, count=count: (rng.randint(47, 53), count),
            lambda *arguments: read_last_column("bessel-zeros", *arguments, "--digits", 50),
            lambda *arguments: run_function_script(
                "from cypari import pari", [compute_pari_zeros], *arguments, 50
            ),
            "a PARI script",
            are_most_values_close,
        )
        for count in (10, 1000)
    ),
    Row(
        "exactrecall radial",
        "20 x 20 modes",
        lambda rng: (rng.randint(2, 9), 20),
        lambda n, size: read_last_column(
            "radial", "gaussian", n, "--max-degree", size - 1, "--zeros-per-degree", size
        ),
        lambda *arguments: run_script(MODES_SCRIPT, *arguments).split(),
        "an mpmath script",
        build_digit_comparison(26),
    ),
]
