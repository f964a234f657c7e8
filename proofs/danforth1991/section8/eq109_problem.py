"""Sections 8.0 and 8.1: the eigenvalue problem of a radial rule (EQ 109-116)."""

from math import factorial

from exactrecall.claims import Claim, Definition

from . import symbols
from .checks import problem as checks
from .checks.shell_eigenvalue import prove_order_parity
from .unchecked import DOMINATED, FUBINI, MEAN_VALUE

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS | symbols.SHELL | {r"\omega": "3"}

_DISTRIBUTION = r"Dirac's $\delta$ is a distribution, which has no values"

spherical_bessel_functions = Claim(
    "spherical-bessel-functions",
    "The radial dependence is given by spherical Bessel functions, which have half-integral order.",
    domain="$n$ is odd, as the report says under EQ 136. For even $n$ the order is an integer",
    statement=lambda n: n % 2 == 1,
    checks=[prove_order_parity],
    mutants={"$n$ is even": lambda n: n % 2 == 0},
)

eq109 = Definition(
    "eq109",
    r"The eigenvalue problem of a rule $A$. The volume is all of $\mathbb{R}^n$ until section "
    r"8.3.3.",
    formula=r"\begin{gathered} A\Psi = \Lambda\Psi, \\ \int_{Volume} A(n, x, \dot{x})\Psi(\dot{x})"
    r"d\dot{x} = \Lambda(n)\Psi(x) \end{gathered}",
    not_evaluated="it poses the problem, with an integral over an unspecified volume",
)

eq110 = Definition(
    "eq110",
    r"Addresses and locations are points of $\mathbb{R}^n$.",
    formula=r"x, \dot{x} \in \mathbb{R}^n",
    not_evaluated="it only declares the domain of two variables",
)

eq111 = Definition(
    "eq111",
    "A radial rule is a function $f$ of the distance between its arguments.",
    formula=r"A(n, x, \dot{x}) = f(||x - \dot{x}||_{n})",
    definitions=symbols.POINTS
    | {r"\|v\|_{n}": r"\|v\|", "A(n, v, w)": lambda n, v, w: symbols.evaluate_rule(v, w)},
)

fredholm_determinant = Claim(
    "fredholm-determinant",
    "The eigenvalues of EQ 109 are given by the zeros of the Fredholm determinant. The report "
    "mentions this method for the equation's analogue in one dimension, and does not use it.",
    domain="the volume is bounded, and $f$ is continuous",
    statement=checks.get_fredholm_coefficient,
    checks=[checks.expand_determinant_on_interval],
    mutants={
        "no factorial": lambda m, *rest: checks.get_fredholm_coefficient(m, *rest) * factorial(m)
    },
    rests_on=["Fredholm's theorem, for kernels of infinite rank"],
    supplementary=True,
)

eq112 = Claim(
    "eq112",
    "A radial rule is a superposition of shell operators, weighted by $f$.",
    formula=r"A(n, x, \dot{x}) = \int_{0}^{\infty} f(\rho) S(n, \rho, x, \dot{x}) d\rho",
    not_evaluated=_DISTRIBUTION,
    domain="$f$ is continuous, and the two points differ",
    statement=lambda f, shell, rho: f(rho) * shell,
    checks=[checks.integrate_delta],
    mutants={r"weighted by $\rho$": lambda f, shell, rho: rho * f(rho) * shell},
    uses=["eq113", "eq114"],
)

eq113 = Definition(
    "eq113",
    r"The shell operator joins the points that lie a distance $\rho$ apart.",
    formula=r"S(n, \rho, x, \dot{x}) = \delta(\rho - ||x - \dot{x}||_n)",
    not_evaluated=_DISTRIBUTION,
)

eq114 = Definition(
    "eq114",
    r"Dirac's $\delta$ picks out the value of a continuous function at $0$.",
    formula=r"\int_{-\infty}^{\infty} \delta(x) \varphi(x) dx = \varphi(0)",
    not_evaluated=_DISTRIBUTION,
)

shells_commute = Claim(
    "radial-shells-commute",
    r"On $\mathbb{R}^n$, shell operators of different radii commute.",
    domain=r"the volume is $\mathbb{R}^n$, as in EQ 110; footnote 6 sets aside spaces with a "
    r"boundary",
    statement=lambda S, rho, sigma, psi: (S(rho, S(sigma, psi)), S(sigma, S(rho, psi))),
    checks=[checks.apply_shells_to_monomials],
    mutants={
        "radii add": lambda S, rho, sigma, psi: (S(rho, S(sigma, psi)), S(rho + sigma, psi)),
    },
    uses=["eq113", "footnote6"],
    rests_on=["Fubini's theorem, to exchange two integrals over spheres"],
)

eq115 = Claim(
    "eq115",
    r"On $\mathbb{R}^n$, the shell operators have common eigenfunctions, which do not depend on "
    r"$\rho$.",
    formula=r"\int_{Volume} S(n, \rho, x, \dot{x}) \Psi(\dot{x}) d\dot{x}"
    r" = \lambda(n, \rho) \Psi(x)",
    not_evaluated=_DISTRIBUTION,
    domain=r"the volume is $\mathbb{R}^n$; the eigenfunctions are bounded but not square "
    r"integrable",
    statement=lambda eigenvalue, psi, rho, x: eigenvalue(rho) * psi(x),
    checks=[checks.apply_shell_to_wave],
    mutants={
        r"$\Psi$ depends on $\rho$": lambda eigenvalue, psi, rho, x: eigenvalue(rho) * psi(rho * x)
    },
    uses=["commuting-operators", "radial-shells-commute"],
    rests_on=[MEAN_VALUE],
)

eq116 = Claim(
    "eq116",
    "The eigenvalue of a rule is the integral of the shell eigenvalues, weighted by $f$.",
    formula=r"\Lambda(n) = \int_{0}^{\infty} \lambda(n, \rho) f(\rho) d\rho",
    domain=r"the volume is $\mathbb{R}^n$, $\Psi$ is bounded, and $f$ is integrable over "
    r"$\mathbb{R}^n$",
    variables={"n": "positive integer, tested to 4 (8 thorough)"},
    where=symbols.EVEN_DIMENSION,
    definitions=symbols.LIBRARY_EIGENVALUE | {r"\Lambda(n)": r"\Lambda(n, \omega)"},
    statement=lambda shell_eigenvalue, f, n, rho: shell_eigenvalue * f,
    checks=[checks.apply_gaussian_by_coordinates],
    mutants={r"$\rho^{n-1}$ counted twice": lambda shell, f, n, rho: shell * f * rho ** (n - 1)},
    uses=["eq31", "eq112", "eq115"],
    rests_on=[FUBINI],
)

smoothness_suffices = Claim(
    "smoothness-suffices",
    r"EQ 116 asks of $f$ only that its integral exist. That depends on decay more than on "
    r"smoothness: it is enough that $f$ be bounded and fall like $\rho^{-p}$ with $p > n$.",
    domain="the integral exists, as the report requires",
    statement=lambda n, power: power > n,
    checks=[checks.compare_half_waves],
    mutants={"any decay is enough": lambda n, power: power > 0},
    rests_on=[DOMINATED],
)

common_eigenfunctions = Claim(
    "common-radial-eigenfunctions",
    "One set of eigenfunctions serves every integrable rule; $f$ need not decrease.",
    domain=r"the volume is $\mathbb{R}^n$, and $f$ is integrable over it",
    statement=lambda eigenvalue, psi: eigenvalue * psi,
    checks=[checks.apply_nonmonotone_rules],
    mutants={"eigenvalues are positive": lambda eigenvalue, psi: abs(eigenvalue) * psi},
    uses=["eq116"],
    rests_on=[MEAN_VALUE, FUBINI],
)
