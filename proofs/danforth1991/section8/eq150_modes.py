"""Section 8.3.3: the modes of a ball with a Dirichlet boundary (EQ 150-155)."""

import sympy

from exactrecall import radial
from exactrecall.claims import Claim, Damage, Definition

from ..oracles.radial_exact import omega, r
from ..oracles.radial_solutions import get_radial_solution
from . import symbols
from .checks import modes as checks

VARIABLES = {
    "n": "positive integer, tested to 4 (12 thorough)",
    "l": "natural, tested to 2",
    "k": "positive integer, tested to 2 (5 thorough)",
}
DEFINITIONS = symbols.DEFINITIONS

_FEW_MODES = {
    "n": "positive integer, tested to 4",
    "l": "natural, tested to 1 (2 thorough)",
    "k": "positive integer, tested to 1 (3 thorough)",
}

large_ball = Claim(
    "large-ball",
    "In a large enough ball, the zero on the boundary hardly restricts the values inside.",
    domain="patterns, as sums of modes; for recall near the boundary see complete-solution",
    statement=lambda width: 6 * width,
    checks=[checks.expand_gaussian_in_modes],
    mutants={"a ball of twice the pattern's width is enough": lambda width: 2 * width},
    rests_on=["the completeness of the modes in the ball"],
)

eq150 = Definition(
    "eq150",
    "The Dirichlet condition: the radial factor is zero on the boundary of a ball of radius $a$.",
    formula=r"R_{m,l}(a) = 0",
    damage=Damage(
        r"The subscript $m$ must be $\omega$, as in EQ 149.", restored=r"R_{\omega,l}(a) = 0"
    ),
    definitions=symbols.RADIAL_SOLUTION | {r"\omega": r"\operatorname{frequency}(n, k, l)"},
)

eq151 = Claim(
    "eq151",
    r"The boundary condition makes $\omega a$ a zero of the Bessel function.",
    formula=r"Z_{\frac{n}{2}-1+l}(\omega_{k,l}a) = 0",
    domain=r"$\omega > 0$",
    statement=lambda n, degree: n / 2 - 1 + degree,
    checks=[checks.evaluate_on_boundary],
    mutants={"the order $n/2 + l$": lambda n, degree: n / 2 + degree},
    uses=["eq149", "eq150"],
)

eq152 = Definition(
    "eq152",
    "The frequencies are the positive zeros, counted from $k = 1$, over the radius.",
    formula=r"\omega_{k,l} = \frac{z_{k,l}}{a}",
)

infinitely_many_zeros = Claim(
    "infinitely-many-zeros",
    "For each $n$ and $l$, the Bessel function has a countable infinity of zeros.",
    domain="positive zeros",
    statement=lambda order, index: radial.bessel_zero(order, index, enclosure=True),
    checks=[checks.find_sign_changes],
    mutants={"one skipped": lambda order, k: radial.bessel_zero(order, k + 1, enclosure=True)},
    rests_on=["Sturm's comparison theorem"],
)

eq153 = Claim(
    "eq153",
    "The radial factor of a mode is EQ 149 at its frequency, times a normalizer.",
    formula=r"R_{k,l}(r) = N_{k,l}(\omega_{k,l}r)^{-\binom{n}{2}-1}"
    r" Z_{\binom{n}{2}-1+l}(\omega_{k,l}r)",
    domain="$Z = J$",
    damage=Damage(
        "The fractions in the exponent and the order were read as binomial coefficients.",
        restored=r"R_{k,l}(r) = N_{k,l}(\omega_{k,l}r)^{-\left(\frac{n}{2}-1\right)}"
        r" Z_{\frac{n}{2}-1+l}(\omega_{k,l}r)",
    ),
    definitions={
        "r": "2/5",
        r"\operatorname{factor}(n, k, l, t)": symbols.evaluate_radial_factor,
        "R_{k,l}(t)": r"\operatorname{factor}(n, k, l, t)",
    },
    statement=lambda n, degree, N, Z: (
        N * (omega * r) ** -(n / 2 - 1) * Z(n / 2 - 1 + degree, omega * r)
    ),
    checks=[checks.solve_boundary_problem],
    mutants={"no $l$ in the order": lambda n, degree, N, Z: N * get_radial_solution(n, 0, Z)},
    uses=["eq149", "eq151", "eq152"],
    expect="illegible",
)

eq154 = Definition(
    "eq154",
    "The normalizer gives the radial factor unit norm in the ball.",
    formula=r"\int_{0}^{a} R^{2}_{k, f}(r) r^{n-1} dr = 1",
    damage=Damage(
        "The subscript $f$ stands for $l$.", restored=r"\int_{0}^{a} R^{2}_{k, l}(r) r^{n-1} dr = 1"
    ),
    variables=_FEW_MODES,
    where=symbols.EVEN_DIMENSION,
    statement=lambda n, R, r: R**2 * r ** (n - 1),
    checks=[checks.integrate_library_factor],
    mutants={"the weight $r$": lambda n, R, r: R**2 * r},
)

eq155 = Claim(
    "eq155",
    "The normalizer that EQ 154 asks for.",
    formula=r"N_{k,l} = \omega_{k,l}^{\frac{n}{2}-1} \left[\int_{0}^{a} Z^{2}_{\frac{n}{2}-1+l}"
    r" (\omega_{k,l}r) r dr \right]^{-1/2}",
    domain="$Z = J$",
    variables=_FEW_MODES,
    where=symbols.EVEN_DIMENSION,
    statement=lambda n, omega, bracket: omega ** (n / 2 - 1) * bracket**-sympy.S.Half,
    checks=[checks.substitute_into_eq154, checks.compare_library_normalizer],
    mutants={r"no power of $\omega$": lambda n, omega, bracket: bracket**-sympy.S.Half},
    uses=["eq149", "eq154"],
)
