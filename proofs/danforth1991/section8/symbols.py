"""The symbols of sections 8 and 9.3.

Formulas are evaluated in a ball of radius 3/2, with rules of scale 1/4. A symbol is
bound to its defining equation, or to a certified value from the library.
"""

from fractions import Fraction
from functools import cache
from math import prod
from typing import Any

import sympy
from flint import acb, arb

from exactrecall import radial

from ..oracles import radial_exact as exact
from ..oracles.radial_balls import enclose_constant

RADIUS = Fraction(3, 2)
SCALE = Fraction(1, 4)
DIGITS = 60  # above the accuracy that the equation checker asks of a case
MAX_DEGREE, ZERO_COUNT = 2, 2

EVALUATED_IN_BALL = f"The formula is evaluated for $a = {RADIUS}$"

_RULE = radial.Gaussian(SCALE)


@cache
def _get_zero(n: int, k: int, degree: int) -> Any:
    return radial.bessel_zero(Fraction(n - 2, 2) + degree, k, DIGITS, enclosure=True)


@cache
def _get_frequency(n: int, k: int, degree: int) -> Any:
    return radial.Mode(n, RADIUS, degree, k).frequency(DIGITS, enclosure=True)


@cache
def _get_normalizer(n: int, k: int, degree: int) -> Any:
    return radial.Mode(n, RADIUS, degree, k).normaliser(DIGITS, enclosure=True)


@cache
def _get_kernel(n: int, max_degree: int) -> radial.InverseKernel:
    return radial.InverseKernel(_RULE, n, RADIUS, max_degree, ZERO_COUNT, DIGITS)


@cache
def _get_exponential_eigenvalue(k: int, degree: int, n: int) -> Any:
    radial.Mode(n, RADIUS, degree, k)  # raises ValueError if there is no such mode
    kernel = radial.InverseKernel(radial.Exponential(SCALE), n, RADIUS, degree, k, DIGITS)
    return kernel.eigenvalues(enclosure=True)[-1]


def _create_point(n: int, seed: int, norm: Fraction) -> list[Fraction]:
    return [norm * Fraction(part) for part in exact.create_unit_vector(n, seed)]


def _evaluate_harmonic(degree: int, m: int, u: Any, operator: Any = None) -> acb:
    """Return harmonic m of an orthonormal basis, or 0 if the basis is smaller.

    Each real harmonic has the phase exp(i m), so that a missing conjugate changes the value.
    `operator`, if given, is applied to the harmonic's polynomial first.
    """
    if m > len(exact.list_harmonics(len(u), degree)):
        return acb(0)
    harmonic = exact.list_harmonics(len(u), degree)[m - 1]
    terms = (operator(harmonic) if operator else harmonic).terms()
    value = sum(Fraction(str(c)) * prod(map(pow, u, powers)) for powers, c in terms)
    norm = enclose_constant(_get_squared_norm(len(u), degree, m)).sqrt()
    return acb(0, m).exp() * arb(value.numerator) / value.denominator / norm


@cache
def _get_squared_norm(n: int, degree: int, m: int) -> Any:
    harmonic = exact.list_harmonics(n, degree)[m - 1]
    return exact.compute_sphere_mean(harmonic**2) * exact.compute_sphere_area(n)


def evaluate_angular_momentum(degree: int, m: int, u: Any) -> acb:
    """Return L^2 of a harmonic at `u`, by the derivatives of EQ 139 and 140."""
    return _evaluate_harmonic(degree, m, u, exact.apply_angular_momentum_squared)


def evaluate_radial_factor(n: int, k: int, degree: int, radius: Fraction) -> Any:
    """Return the library's normalized radial factor of a mode."""
    return radial.Mode(n, RADIUS, degree, k).eigenfunction(radius, DIGITS, enclosure=True)


def evaluate_wave(frequency: Any, degree: int, m: int, x: Any) -> Any:
    """Return the library's radial solution times a harmonic, at a point of rational norm."""
    norm = Fraction(sympy.sqrt(exact.dot(x, x)))
    factor = radial.radial_solution(len(x), degree, frequency, norm, DIGITS, enclosure=True)
    return factor * _evaluate_harmonic(degree, m, [part / norm for part in x])


def evaluate_mode(k: int, degree: int, m: int, x: Any) -> Any:
    """Return the library's radial factor times a harmonic, at a point of rational norm."""
    norm = Fraction(sympy.sqrt(exact.dot(x, x)))
    factor = evaluate_radial_factor(len(x), k, degree, norm)
    return factor * _evaluate_harmonic(degree, m, [part / norm for part in x])


def evaluate_inverse(x_dot: Any, x: Any, max_degree: int = MAX_DEGREE) -> Any:
    """Return the library's inverse on the modes with l <= `max_degree` and k <= `ZERO_COUNT`."""
    return _get_kernel(len(x), max_degree).between(x_dot, x, enclosure=True)


def evaluate_rule(x: Any, x_dot: Any) -> Any:
    """Return the library's rule without a norm: a Gaussian is a product over the coordinates."""
    gaps = (abs(first - second) for first, second in zip(x, x_dot, strict=True))
    return prod(_RULE.activation(gap, DIGITS, enclosure=True) for gap in gaps)


VARIABLES = {
    "n": "positive integer, tested to 4 (8 thorough)",
    "l": "natural, tested to 1 (2 thorough)",
    "k, k'": "positive integer, tested to 2 (3 thorough)",
}

# An integral of Bessel functions of half-integral order is several times slower than one of
# integer order, so the Python checks cover odd n.
EVEN_DIMENSION = r"n \text{ is even}"

DEFINITIONS: dict[str, Any] = {
    "a": str(RADIUS),
    "e": "euler_number",
    r"\delta_{i,j}": "kronecker_delta",
    r"J_{\nu}(t)": "bessel_j",
    r"Z_{\nu}(t)": "bessel_j",  # footnote 10
    r"f(t)": rf"e^{{-t^2 / (2 ({SCALE})^2)}}",
    # The library's values.
    r"\operatorname{zero}(n, k, l)": _get_zero,
    r"\operatorname{frequency}(n, k, l)": _get_frequency,
    r"\operatorname{normalizer}(n, k, l)": _get_normalizer,
    r"z_{k,l}": r"\operatorname{zero}(n, k, l)",
    r"\omega_{k,l}": r"\operatorname{frequency}(n, k, l)",
    r"N_{k,l}": r"\operatorname{normalizer}(n, k, l)",
    # EQ 143, 144 and 153.
    r"\operatorname{gegenbauer}(l, \nu, t)": "gegenbauer",
    r"C_{l}(t)": r"\operatorname{gegenbauer}(l, n/2 - 1, t)",
    r"K_{l}": r"\frac{2 (n/2 - 1) \pi^{n/2}}{\Gamma(n/2) (n/2 - 1 + l)}",
    r"R_{k,l}(t)": r"N_{k,l} (\omega_{k,l} t)^{-(n/2 - 1)} Z_{n/2-1+l}(\omega_{k,l} t)",
}

RADIAL_SOLUTION = {"R_{w,l}(t)": r"(w t)^{1 - n/2} Z_{n/2-1+l}(w t)"}  # EQ 149

NO_OPERAND = "it equates differential operators, with no function to apply them to"

# The shell eigenvalue, by EQ 136 as corrected.
SHELL = {
    r"\lambda(n, w, t)": r"(2\pi)^{n/2} w^{1-n} (w t)^{n/2} J_{n/2-1}(w t)",
    r"\lambda(n, t)": r"\lambda(n, \omega, t)",
    r"\lambda(t)": r"\lambda(n, t)",
    r"\lambda": r"\lambda(\rho)",
}

# The same for the frequency w and the radius t, by EQ 119 for a plane wave, as an integral over
# the angle from its axis.
PLANE_WAVE_EIGENVALUE = (
    r"\begin{cases} 2 \cos(w t) & n = 1 \\ \frac{2 \pi^{(n-1)/2} t^{n-1}}{\Gamma((n-1)/2)}"
    r" \int_0^\pi \cos(w t \cos\theta) (\sin\theta)^{n-2} d\theta & n > 1 \end{cases}"
)

MISSING_FACTOR = r"(2\pi)^{n/2} \omega_{k,l}^{1-n} "  # of EQ 136

# The exponential rule, whose Hankel transform is the quickest to integrate.
LIBRARY_EIGENVALUE: dict[str, Any] = {
    "f(t)": f"e^{{-t / ({SCALE})}}",
    r"\Lambda_{k,l}(n)": _get_exponential_eigenvalue,
    r"\Lambda(n, w)": lambda n, w: radial.Exponential(SCALE).eigenvalue(
        n, w, DIGITS, enclosure=True
    ),
}

# Two points of the ball with rational norms, and the harmonics of their directions.
POINTS: dict[str, Any] = {
    r"\operatorname{point}(n, j, t)": _create_point,
    "x": r"\operatorname{point}(n, 0, 11/10)",
    r"\dot{x}": r"\operatorname{point}(n, 1, 2/5)",
    "r": r"\|x\|",
    r"\dot{r}": r"\|\dot{x}\|",
    "u": r"\frac{1}{r} x",
    r"\dot{u}": r"\frac{1}{\dot{r}} \dot{x}",
    r"\Omega": "u",
    r"\dot{\Omega}": r"\dot{u}",
    r"Y_{l,m}(v)": _evaluate_harmonic,
}
