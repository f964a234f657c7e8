"""Section 8.3.2: the hyperspherical harmonics and their sum rule (EQ 138-144)."""

import sympy

from exactrecall.claims import Assumption, Claim, Definition

from ..oracles.radial_solutions import get_sum_rule_constant, get_zonal_harmonic
from . import symbols
from .checks import harmonics as checks

VARIABLES = {
    "n": "positive integer, tested to 4 (5 thorough)",
    "l": "natural, tested to 2",
    "m": "1..n^2",  # covers every harmonic with l <= 2
}
DEFINITIONS = symbols.DEFINITIONS | symbols.POINTS

wave_diffusion_equation = Claim(
    "wave-diffusion-equation",
    "EQ 132 is the wave or diffusion equation with time taken out.",
    domain="away from any source: the report says 'point-source', but EQ 132 has no source term",
    statement=lambda u, laplacian, t, order: laplacian - u.diff(t, order),
    checks=[checks.separate_time],
    mutants={"the other sign": lambda u, laplacian, t, order: laplacian + u.diff(t, order)},
)

eq138 = Claim(
    "eq138",
    "The Laplacian is a radial part less the angular momentum operator over $r^2$.",
    formula=r"\nabla^2 = \sum_{j=1}^n \frac{\partial^2}{\partial x_j^2} = \frac{1}{r^{n-1}}"
    r" \frac{\partial}{\partial r} \left(r^{n-1} \frac{\partial}{\partial r} \right)"
    r" - \frac{L^2}{r^2}",
    not_evaluated=symbols.NO_OPERAND,
    domain="$r > 0$",
    statement=checks.apply_polar_laplacian,
    checks=[checks.apply_to_exponentials, checks.apply_to_monomials],
    mutants={"$+L^2$": lambda n, psi, L2_psi: checks.apply_polar_laplacian(n, psi, -L2_psi)},
    uses=["eq124", "eq139", "eq140"],
)

eq139 = Definition(
    "eq139",
    "The angular momentum operator sums the squared rotations of all coordinate planes.",
    formula=r"L^2 \equiv -\sum_{i>j}^{n} L^2_{i,j}",
    not_evaluated=symbols.NO_OPERAND,
)

eq140 = Definition(
    "eq140",
    "The generator of the rotations in the plane of $x_i$ and $x_j$.",
    formula=r"L_{i,j} \equiv x_i \frac{\partial}{\partial x_j} - x_j \frac{\partial}{\partial x_i}",
    not_evaluated=symbols.NO_OPERAND,
)

eq141 = Claim(
    "eq141",
    "The hyperspherical harmonics, functions of direction alone, are eigenfunctions of $L^2$.",
    formula=r"L^{2}Y_{l, m}(\Omega) = l(l+n-2)Y_{l, m}(\Omega)",
    domain="for $n = 1$ there are only $l = 0$ and $l = 1$",
    definitions={"L^{2} Y_{l,m}(v)": symbols.evaluate_angular_momentum},
    statement=checks.get_angular_eigenvalue,
    checks=[checks.solve_laplace_equation, checks.apply_to_harmonic_basis],
    mutants={"$l(l + 1)$, as for $n = 3$": lambda n, degree: degree * (degree + 1)},
    uses=["eq138"],
)

eq142 = Claim(
    "eq142",
    "The hyperspherical harmonics are orthonormal, with no conjugate in the integral.",
    formula=r"\int_{\Omega} Y_{l, m}(\Omega) Y_{l', m'}(\Omega) d\Omega"
    r" = \delta_{l, l'} \delta_{m, m'}",
    not_evaluated="the checker does not read integrals over a sphere",
    statement=lambda Y, Y_prime: Y * Y_prime,
    checks=[checks.integrate_complex_harmonic],
    amendment=Assumption(
        "The harmonics are real. For complex ones, which EQ 143 and EQ 161 allow for, one factor "
        "needs a conjugate. Our copy may have lost its asterisk.",
        checks=[checks.integrate_real_harmonics],
    ),
    mutants={"the primes dropped": lambda Y, Y_prime: Y * Y},
    uses=["eq141"],
    rests_on=["the symmetry of $L^2$ on the sphere, by integration by parts"],
    expect="conditional",
)

_NOT_THE_PLANE = (
    r"$n \ne 2$. For $n = 2$, $K_0$ is $0/0$ and $C_l = K_l = 0$ for $l \ge 1$; only the limit of "
    "$C_l / K_l$ has a meaning."
)

eq143 = Claim(
    "eq143",
    "The addition theorem: the products of the harmonics of one degree sum to a Gegenbauer "
    "polynomial.",
    formula=r"C_{l}(\dot{u} \cdot u) = K_{l} \sum_{m} Y_{l,m}^{*}(\dot{\Omega}) Y_{l,m}(\Omega)",
    domain="$C_l$ has the parameter $n/2 - 1$, which the report leaves unstated",
    statement=lambda n, degree, sum_over_m: get_sum_rule_constant(n, degree) * sum_over_m,
    checks=[checks.evaluate_sum_rule_in_plane],
    amendment=Assumption(
        _NOT_THE_PLANE, where=r"n \ne 2", checks=[checks.sum_over_basis], consequence_of="eq144"
    ),
    mutants={"$K_0$ for every $l$": lambda n, degree, total: get_sum_rule_constant(n, 0) * total},
    uses=["eq144", "gegenbauer-equation"],
    affects=["eq164", "eq165", "eq166"],
    rests_on=[
        "the invariance of the sum over $m$ under rotations",
        "the uniqueness, up to a factor, of the harmonic that is symmetric about an axis",
    ],
    expect="conditional",
)

eq144 = Claim(
    "eq144",
    "EQ 144 gives the constant $K_l$ of the sum rule in every dimension.",
    formula=r"K_{l} = 2 \frac{\left(\frac{n}{2} - 1\right) \pi^{n/2}}"
    r"{\Gamma(\frac{n}{2})\left(\frac{n}{2} - 1 + l\right)}",
    domain="given that EQ 143 holds with some constant",
    variables={"l": "natural, tested to 3 (4 thorough)"},
    definitions={
        "K_{l}": r"\operatorname{ratio}(n, l)",
        r"\operatorname{ratio}(n, l)": checks.enclose_sum_rule_ratio,
    },
    statement=get_sum_rule_constant,
    checks=[checks.evaluate_constant_in_plane],
    amendment=Assumption(_NOT_THE_PLANE, where=r"n \ne 2", checks=[checks.integrate_sum_rule]),
    mutants={"$l + 1$ for $l$": lambda n, degree: get_sum_rule_constant(n, degree + 1)},
    affects=["eq164", "eq165", "eq166"],
    expect="conditional",
)

sum_rule_limit = Claim(
    "sum-rule-limit",
    r"For $n = 2$ the sum over $m$ is $1/(2\pi)$ for $l = 0$, and $\cos(l\theta)/\pi$ otherwise. "
    r"This replaces $C_l / K_l$.",
    statement=get_zonal_harmonic,
    checks=[checks.sum_circle_harmonics, checks.cancel_quotient, checks.compare_library_zonal],
    mutants={
        r"$1/\pi$ for $l = 0$": lambda n, degree, t: (
            sympy.chebyshevt(degree, t) / sympy.pi if n == 2 else get_zonal_harmonic(n, degree, t)
        )
    },
    uses=["eq144"],
    supplementary=True,
)

gegenbauer_equation = Claim(
    "gegenbauer-equation",
    r"As a function of $u$, $C_l(\dot{u} \cdot u)$ satisfies EQ 141, like the harmonics.",
    domain="$C_l$ has the parameter $n/2 - 1$",
    statement=lambda n: n / 2 - 1,
    checks=[checks.differentiate_generating_function, checks.apply_to_gegenbauer_polynomial],
    mutants={"the parameter $n/2$": lambda n: n / 2},
    uses=["eq141"],
)
