"""Section 6.1: the recurrence of the shell eigenvalues, and its generating function (EQ 61-67)."""

from typing import Any

from exactrecall import hamming
from exactrecall.claims import Claim, Damage, Definition

from .. import lean_checks
from ..notation import get_indicator
from ..oracles import cube
from . import symbols
from .algebra import build_product
from .checks import generating as checks
from .statements import extend_eigenvalue, extend_generating_function, get_generating_function

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

_PARAMETER = {"t": "real, tested to 2"}


def _multiply_first_row(alpha: Any, n: int, rho: int) -> int:
    """Return the literal S(n, rho) times the vector of `alpha`, at x = 0, for any integer `rho`."""
    return int(cube.build_shell(n, rho)[0] @ cube.build_hadamard(n)[cube.encode_bits(alpha)])


def _evaluate_library_row(alpha: Any, n: int, t: Any) -> Any:
    return sum(value * t**rho for rho, value in enumerate(hamming.shell_row(n, sum(alpha))))


eq61 = Claim(
    "eq61",
    r"The last bit of the label says whether the eigenvalues at $\rho$ and $\rho - 1$ are added or "
    "subtracted.",
    formula=r"\lambda_{\alpha}(n,\rho) = \lambda_{\alpha'}(n-1,\rho)"
    r" + (-1)^{\alpha_{n}}\lambda_{\alpha'}(n-1,\rho-1)",
    variables=symbols.POSITIVE_DIMENSION | symbols.INTEGER_RADIUS,
    definitions=symbols.LABELS,
    statement=extend_eigenvalue,
    checks=[
        checks.compare_library_recurrence,
        checks.apply_blocks_to_hadamard_vector,
        lean_checks.prove_eigenvalue_recurrence,
    ],
    mutants={"the sign is flipped": lambda smaller, rho, a: extend_eigenvalue(smaller, rho, 1 - a)},
    uses=["eq45", "eq57"],
)

eq62 = Claim(
    "eq62",
    "The eigenvalue is zero at a radius that is not a possible distance.",
    formula=r"\lambda_{\alpha}(n,\rho) = 0, \qquad \rho \notin [0,n]",
    variables={r"\rho": "integer, tested to 4 (8 thorough)"},
    definitions={r"\lambda_{a}(n, \rho)": _multiply_first_row},
    statement=lambda eigenvalue, n, rho: (
        eigenvalue * get_indicator(rho >= 0) * get_indicator(rho <= n)
    ),
    checks=[
        checks.compare_library_support,
        checks.derive_support_by_induction,
        lean_checks.prove_eigenvalue_support,
    ],
    mutants={
        r"zero at $\rho = n$": lambda eigenvalue, n, rho: eigenvalue * get_indicator(rho < n),
        r"zero at $\rho = 0$": lambda eigenvalue, n, rho: eigenvalue * get_indicator(rho > 0),
    },
    uses=["eq61"],
)

eq63 = Definition(
    "eq63",
    "The generating function has the shell eigenvalues of one label as its coefficients.",
    formula=r"g_{\alpha}(n,t) \equiv \sum_{\rho=0}^{n} \lambda_{\alpha}(n,\rho) t^{\rho}",
    variables={"n": "natural, tested to 5 (12 thorough)"} | _PARAMETER,
    definitions={"g_{a}(n, t)": _evaluate_library_row},
)

eq64 = Claim(
    "eq64",
    "The recurrence of the eigenvalues becomes one of their generating functions.",
    formula=r"g_{\alpha}(n, t) = g_{\alpha'}(n-1, t) + (-1)^{\alpha_n} t g_{\alpha'}(n-1, t)",
    variables=symbols.POSITIVE_DIMENSION | _PARAMETER,
    definitions=symbols.LABELS | eq63.notation,
    statement=lambda g, t, alpha_n: g + (-1) ** alpha_n * t * g,
    checks=[checks.sum_recurrence, lean_checks.prove_generating_recurrence],
    mutants={"$t$ is on the wrong term": lambda g, t, alpha_n: t * g + (-1) ** alpha_n * g},
    uses=["eq61", "eq62", "eq63"],
)

eq65 = Claim(
    "eq65",
    "Each bit of the label multiplies the generating function by $1 + t$ or $1 - t$.",
    formula=r"g_{\alpha}(n,t) = [1 + (-1)^{\alpha_{n}}t] g_{\alpha'}(n-1,t)",
    variables=symbols.POSITIVE_DIMENSION | _PARAMETER,
    definitions=symbols.LABELS | eq63.notation,
    statement=extend_generating_function,
    checks=[checks.sum_recurrence, lean_checks.prove_generating_recurrence],
    mutants={"$-t$ for $t$": lambda g, t, alpha_n: extend_generating_function(g, -t, alpha_n)},
    uses=["eq61", "eq62", "eq63"],
)

eq66 = Claim(
    "eq66",
    "The generating function is a product with one factor for each bit of the label.",
    formula=r"g_{\alpha}(n,t) = \prod_{i=1}^{n} [1 + (-1)^{\alpha_i} t]",
    variables={"n": "natural, tested to 4 (9 thorough)"} | _PARAMETER,
    definitions=eq63.notation,
    statement=lambda alpha, n, t: build_product("i", 1, n, lambda i: 1 + (-1) ** alpha(i) * t),
    checks=[checks.derive_product_by_induction, lean_checks.prove_generating_product],
    mutants={"every factor is $1 + t$": lambda alpha, n, t: (1 + t) ** n},
    uses=["eq65"],
)

eq67 = Claim(
    "eq67",
    "The generating function depends on the weight of the label, not on the order of its bits. It "
    "is that of the binary Krawtchouk polynomials.",
    formula=r"g_{\alpha}(n, t) = (1-t)^{||\alpha||} (1+t)^{|\alpha||}",
    damage=Damage(
        r"The second exponent has unmatched bars. EQ 66 has $n$ factors, and EQ 69 has "
        r"$n - \|\alpha\|$ in this position.",
        restored=r"g_{\alpha}(n, t) = (1-t)^{\|\alpha\|} (1+t)^{n - \|\alpha\|}",
    ),
    variables=_PARAMETER,
    definitions=eq63.notation,
    statement=get_generating_function,
    checks=[
        checks.compare_library_tables,
        checks.derive_powers_by_induction,
        lean_checks.prove_generating_powers,
    ],
    mutants={r"both exponents are $\|\alpha\|$": lambda n, w, t: (1 - t) ** w * (1 + t) ** w},
    uses=["eq65"],
    expect="illegible",
)
