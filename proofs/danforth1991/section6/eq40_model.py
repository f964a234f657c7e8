"""Section 6.0: Kanerva's activation rule (EQ 40-42)."""

from exactrecall.claims import Claim, Definition

from .. import lean_checks
from ..section5.checks.shells import induct_on_radius
from . import symbols
from .checks import model as checks
from .statements import get_activation

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

eq40 = Definition(
    "eq40",
    "Kanerva's rule activates a location within Hamming distance $r$ of the input.",
    formula=r"A_{x, \dot{x}}(n, r) = \begin{cases} 1 & d_n(x, \dot{x}) \le r, \\"
    r" 0 & \text{otherwise,} \end{cases} \quad \text{for } x, \dot{x} \in \{0, 1\}^n",
    statement=get_activation,
    checks=[checks.compare_library_rule],
    mutants={"the boundary is left out": lambda distance, r: get_activation(distance, r - 1)},
)

eq41 = Definition(
    "eq41",
    "As a radial kernel, the rule is a step function of the distance.",
    formula=r"f(\rho, r) = \begin{cases} 1 & \rho \le r, \\ 0 & \text{otherwise.} \end{cases}",
    variables={"n": "natural, tested to 8 (64 thorough)"},
    definitions=symbols.LIBRARY_RULE | {r"f(\rho, r)": r"\operatorname{profile}(n, r, \rho)"},
)

eq42 = Claim(
    "eq42",
    "Kanerva's rule is the sum of the shells, each weighted by the step function.",
    formula=r"A(n, r) = \sum_{\rho=0}^{n} f(\rho, r) S(n, \rho)",
    variables={"n": "natural, tested to 3 (6 thorough)"},
    definitions=eq41.notation,
    statement=lambda S, f, rho: f(rho) * S(rho),  # a term of the sum
    checks=[induct_on_radius, lean_checks.prove_shell_sum],
    mutants={r"$f(\rho + 1, r)$": lambda S, f, rho: f(rho + 1) * S(rho)},
    uses=["eq40", "eq41", "eq43"],
)
