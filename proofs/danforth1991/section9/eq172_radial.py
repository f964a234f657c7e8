"""Section 9.3: the summary for radial rules (EQ 172-174)."""

from sympy import gamma

from exactrecall.claims import Assumption, Claim, Correction, Damage, Definition

from ..oracles.radial_solutions import get_radial_solution, get_zonal_harmonic
from ..section8 import eq161_inverse, symbols
from ..section8.unchecked import FUBINI, MEAN_VALUE, POLAR_COORDINATES
from .checks import radial as checks

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

eq172 = Definition(
    "eq172",
    "A radial rule, as in EQ 111.",
    formula=r"A(x, \dot{x}) = f(||x - \dot{x}||)",
    definitions=symbols.POINTS | {"A(v, w)": symbols.evaluate_rule},
)

arbitrary_radial_rule = Claim(
    "arbitrary-radial-rule",
    "The inverse of section 9.3 exists for an arbitrary real function $f$.",
    domain="the integral of EQ 174 exists, as section 8.1 requires; finitely many modes",
    statement=lambda eigenvalues: True,
    checks=eq161_inverse.inverse_for_every_rule.checks,
    amendment=Assumption(
        "No eigenvalue is zero. An integrable rule need not satisfy this condition.",
        statement=lambda eigenvalues: 0 not in eigenvalues,
        consequence_of="inverse-for-every-rule",
    ),
    mutants=eq161_inverse.inverse_for_every_rule.mutants,
    uses=["inverse-for-every-rule"],
    rests_on=[MEAN_VALUE, FUBINI],
    expect="conditional",
)

bessel_times_gegenbauer = Claim(
    "bessel-times-gegenbauer",
    "The eigenvectors are Bessel functions in the radius and Gegenbauer polynomials in the angle.",
    domain=r"on $\mathbb{R}^n$, with every axis allowed: most harmonics are sums of such "
    "polynomials about several axes. For $n = 2$ they are Chebyshev polynomials",
    statement=get_zonal_harmonic,
    checks=[checks.apply_rule_to_product, checks.compute_zonal_rank],
    mutants={"the parameter $n/2$": lambda n, degree, t: get_zonal_harmonic(n + 2, degree, t)},
    uses=["eq143", "eq149", "common-radial-eigenfunctions"],
    rests_on=[MEAN_VALUE, "the sum rule, by which every harmonic is a sum of such polynomials"],
)

eigenvalues_as_convolutions = Claim(
    "eigenvalues-as-convolutions",
    "The eigenvalues are a convolution of Bessel functions with the rule: one over "
    r"$\mathbb{R}^n$, taken at the origin. As an integral over $\rho$ it is a Hankel transform.",
    domain="the function is EQ 149 for $l = 0$, scaled to $1$ at the origin",
    statement=lambda n: gamma(n / 2) * 2 ** (n / 2 - 1) * get_radial_solution(n, 0),
    checks=[checks.convolve_at_origin],
    mutants={"EQ 149 unscaled": lambda n: get_radial_solution(n, 0)},
    uses=["eq137"],
    rests_on=[POLAR_COORDINATES],
)

eq173 = Claim(
    "eq173",
    "The inverse of a radial rule. It begins as EQ 166 does, and presumably repeats it.",
    formula=r"A^{-1}(\dot{x}, x) = (\dot{r}r)^{-\binom{n}{2}-1} \sum_{l} \Big(\sum_{k}"
    r" \frac{Z_{n}}{\frac{1}{2}-1+l} (\omega_{k,l}\dot{r}) Z_{n}^{*} \cdots",
    not_evaluated="our copy breaks off in the middle of it",
    damage=Damage(
        "After the part quoted, our copy repeats one fragment until it breaks off, and the label "
        "is lost. Nothing is restored; see EQ 166."
    ),
    expect="illegible",
)

_EIGENVALUE = r"\begin{gathered} \Lambda_{k,l}(n) = "
_INTEGRAL_AND_ZEROS = (
    r"\int_{0}^{\infty} \left((\omega_{k,l}\rho)^{n/2} Z_{n/2-1}(\omega_{k,l}\rho) \right)"
    r" f(\rho) d\rho, \\ \omega_{k,l} = \frac{z_{k,l}}{a}, \qquad Z_{n/2-1+l}(z_{k,l}) = 0"
    r" \end{gathered}"
)

eq174 = Claim(
    "eq174",
    "The eigenvalues in the inverse, their frequencies, and the zeros that give them.",
    formula=r"\begin{gathered} \Lambda_{k,l}(n) = \int_{0}^{\infty} \left((\omega_{k,l}\rho)^{n/2}"
    r" Z_{n}(\omega_{k,l}\rho) \right) f(\rho) d\rho, \\ \omega_{k,l} = \frac{z_{k,l}}{a}, \qquad"
    r" Z_{n}(z_{k,l}) = 0 \end{gathered}",
    domain=r"$Z = J$; $f$ is integrable over $\mathbb{R}^n$. "
    rf"{symbols.EVALUATED_IN_BALL} and $f = e^{{-{1 / symbols.SCALE}\rho}}$",
    variables={"k": "positive integer, tested to 1 (3 thorough)"},
    where=symbols.EVEN_DIMENSION,
    definitions=symbols.LIBRARY_EIGENVALUE,
    damage=Damage(
        "Both orders are cut down to $n$. They are restored from EQ 136 and EQ 151.",
        restored=_EIGENVALUE + _INTEGRAL_AND_ZEROS,
    ),
    amendment=Correction(
        r"Multiply the integral by $(2\pi)^{n/2} \omega_{k,l}^{1-n}$, as in EQ 136.",
        formula=_EIGENVALUE + symbols.MISSING_FACTOR + _INTEGRAL_AND_ZEROS,
        consequence_of="eq136",
    ),
    uses=["eq151", "eq152", "eq159", "eq160"],
    affects=["eq173"],
    rests_on=[MEAN_VALUE, FUBINI],
    expect="erratum",
)
