"""The further work that section 8 leaves: eigenvalues in closed form, and the published tables.

Each formula is evaluated with f and Lambda bound to the library. Its checks compare the library
with the Hankel transform of EQ 137.
"""

from collections.abc import Sequence
from typing import Any

import mpmath

from exactrecall import radial
from exactrecall.claims import Check, Claim

from ..notation import Statement
from ..oracles import radial_mpmath
from ..oracles.radial_exact import n, omega, s
from ..oracles.radial_solutions import get_missing_factor
from ..tables.radial import MATERN_SMOOTHNESS, MULTIQUADRIC_POWER
from . import symbols
from .checks import eigenvalues as checks
from .unchecked import UNDER_THE_INTEGRAL

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

bessel_zeros_table = Claim(
    "bessel-zeros-table",
    "Column $k$ of the table of Bessel zeros holds positive zero number $k$.",
    statement=radial_mpmath.find_zero,
    checks=[checks.compare_published_zeros],
    mutants={"one zero skipped": lambda order, index: radial_mpmath.find_zero(order, index + 1)},
    uses=["eq151"],
    rests_on=["Sturm's theory, by which the library certifies the index of a zero"],
    supplementary=True,
)


def _create_claim(
    name: str,
    rule_class: Statement,
    description: str,
    formula: str,
    *,
    profile: Statement,
    shape: Any = None,
    where: str | None = None,
    general_checks: Sequence[Check] = (),
) -> Claim:
    """Return the claim for a rule. In its table, f is `profile`(rho / s) and p is `shape`."""
    parameters, arguments = ("s", [s]) if shape is None else ("s, p", [s, checks.p])

    def compute_activation(rho: Any, *parameters: Any) -> Any:
        return rule_class(*parameters).activation(rho, symbols.DIGITS, enclosure=True)

    def compute_eigenvalue(n: int, omega: Any, *parameters: Any) -> Any:
        return rule_class(*parameters).eigenvalue(n, omega, symbols.DIGITS, enclosure=True)

    activation = rf"\operatorname{{activation}}(t, {parameters})"
    eigenvalue = rf"\operatorname{{eigenvalue}}(n, t, {parameters})"
    statement = rule_class(*arguments).eigenvalue(n, omega)
    steps = [UNDER_THE_INTEGRAL, "the cases $n = 1$ and $n = 2$, beyond the frequencies tried"]
    return Claim(
        f"{name}-eigenvalue",
        f"The Hankel transform of EQ 137, with EQ 136 corrected, for {description}.",
        formula=formula,
        domain=r"the volume is $\mathbb{R}^n$",
        variables={
            "n": "positive integer, tested to 9 (20 thorough)",
            r"\omega, \rho, s, p": "positive, tested to 8 (40 thorough)",
        },
        where=where,
        definitions={
            activation: compute_activation,
            eigenvalue: compute_eigenvalue,
            "f(t)": activation,
            r"\Lambda(n, t)": eigenvalue,
            r"K_{\nu}(t)": "bessel_k",
            "F(b; c, d; t)": checks.evaluate_hypergeometric,
        },
        statement=statement,
        checks=[
            *general_checks,
            checks.create_table_check(name.replace("-", " "), profile, shape),
            checks.step_two_dimensions,
        ],
        mutants={"on the scale of EQ 136 as printed": statement / get_missing_factor(n)},
        rests_on=[] if general_checks else steps,
        supplementary=True,
    )


gaussian_eigenvalue = _create_claim(
    "gaussian",
    radial.Gaussian,
    "the Gaussian rule",
    r"f(\rho) = e^{-\rho^2 / (2 s^2)}, \qquad"
    r" \Lambda(n, \omega) = (2\pi s^2)^{n/2} e^{-s^2\omega^2/2}",
    profile=lambda t: mpmath.exp(-(t**2) / 2),
)

exponential_eigenvalue = _create_claim(
    "exponential",
    radial.Exponential,
    "the exponential rule",
    r"f(\rho) = e^{-\rho / s}, \qquad \Lambda(n, \omega) = 2^n \pi^{(n-1)/2}"
    r" \Gamma\left(\tfrac{n+1}{2}\right) s^n (1 + s^2\omega^2)^{-(n+1)/2}",
    profile=lambda t: mpmath.exp(-t),
)

spherical_eigenvalue = _create_claim(
    "spherical",
    radial.Spherical,
    "the spherical rule",
    r"f(\rho) = [\rho \le s], \qquad"
    r" \Lambda(n, \omega) = (2\pi s / \omega)^{n/2} J_{n/2}(\omega s)",
    profile=lambda t: int(t <= 1),
    general_checks=[checks.differentiate_in_scale],
)

matern_eigenvalue = _create_claim(
    "matern",
    radial.Matern,
    "the Matern rule of smoothness $p > 0$",
    r"f(\rho) = \frac{2^{1-p}}{\Gamma(p)} (\rho/s)^p K_p(\rho/s), \qquad \Lambda(n, \omega) ="
    r" 2^n \pi^{n/2} \frac{\Gamma(p + n/2)}{\Gamma(p)} s^n (1 + s^2\omega^2)^{-p-n/2}",
    profile=lambda t: (1 + t) * mpmath.exp(-t),
    shape=MATERN_SMOOTHNESS,
)

inverse_multiquadric_eigenvalue = _create_claim(
    "inverse-multiquadric",
    radial.InverseMultiquadric,
    "the inverse multiquadric of power $p > n/2$",
    r"f(\rho) = (s^2 + \rho^2)^{-p}, \qquad \Lambda(n, \omega) = (2\pi)^{n/2}"
    r" \frac{2^{1-p}}{\Gamma(p)} (\omega / s)^{p-n/2} K_{p-n/2}(s\omega)",
    profile=lambda t: (16 / (1 + t**2)) ** MULTIQUADRIC_POWER,
    shape=MULTIQUADRIC_POWER,
    where="p > n/2",
)

wendland_eigenvalue = _create_claim(
    "wendland",
    radial.Wendland,
    "Wendland's rule, where $F$ is the hypergeometric function ${}_1F_2$",
    r"f(\rho) = [\rho \le s] (1 - \rho/s)^4 (4\rho/s + 1), \qquad \Lambda(n, \omega) ="
    r" \frac{2\pi^{n/2} s^n}{\Gamma(n/2)} \frac{120 (n+1) \Gamma(n)}{\Gamma(n+6)}"
    r" F\left(\tfrac{n+3}{2}; \tfrac{n+6}{2}, \tfrac{n+7}{2}; -\tfrac{\omega^2 s^2}{4}\right)",
    profile=lambda t: max(1 - t, 0) ** 4 * (4 * t + 1),
)
