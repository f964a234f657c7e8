"""Section 6.1: the eigenvalues are Krawtchouk polynomials, and their sums (EQ 68-71)."""

from typing import Any

from exactrecall import hamming
from exactrecall.claims import Claim, Definition

from .. import lean_checks
from ..notation import Statement
from . import symbols
from .algebra import build_sum
from .checks import eigenvalues as checks
from .statements import get_ball_eigenvalue, get_coefficient, get_expansion, get_shell_eigenvalue

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

_COUNTS = {"a, b": "natural, tested to 4 (8 thorough)"}
_DIMENSION = {"n": "natural, tested to 3 (7 thorough)"}


def _get_double_sum(choose: Statement, n: Any, r: Any, w: Any) -> Any:
    """EQ 71, where `w` is the weight of alpha."""

    def sum_over_k(rho: Any) -> Any:
        return build_sum("k", 0, rho, lambda k: (-1) ** k * choose(n - w, rho - k) * choose(w, k))

    return build_sum("rho", 0, r, sum_over_k)


eq68 = Definition(
    "eq68",
    r"The expansion coefficient $C_\rho(a, b)$ is the binary Krawtchouk polynomial "
    r"$K_\rho(b; a + b)$.",
    formula=r"C_{\rho}(a, b) = \sum_{k=0}^{\rho} (-1)^{k} {a \choose \rho - k} {b \choose k}",
    variables=_COUNTS | symbols.NATURAL_RADIUS,
    definitions={r"C_{\rho}(a, b)": hamming.coefficient},
    statement=get_coefficient,
    checks=[checks.compare_library_coefficients],
    mutants={"$a$ and $b$ are swapped": lambda rho, a, b: get_coefficient(rho, b, a)},
)

expansion_coefficients = Claim(
    "expansion-coefficients",
    "Expanding $(1 + t)^a (1 - t)^b$ and collecting the powers of $t$ gives the coefficients of "
    "EQ 68.",
    formula=r"(1 + t)^a (1 - t)^b = \sum_{\rho=0}^{a+b} C_{\rho}(a, b) t^{\rho}",
    variables=_COUNTS | {"t": "real, tested to 2"},
    statement=get_expansion,
    checks=[checks.expand_polynomial, checks.derive_coefficients_by_induction],
    mutants={"$a$ and $b$ are swapped": lambda a, b, t: get_expansion(b, a, t)},
    uses=["eq68"],
)

eq69 = Claim(
    "eq69",
    r"A shell's eigenvalue is the Krawtchouk polynomial $K_\rho(\|\alpha\|; n)$: the expansion "
    "coefficient of the label's numbers of zeros and ones.",
    formula=r"\lambda_{\alpha}(n,\rho) = C_{\rho}(n - \|\alpha\|, \|\alpha\|)",
    variables=_DIMENSION | symbols.NATURAL_RADIUS,
    statement=get_shell_eigenvalue,
    checks=[
        checks.compare_library_shell_eigenvalues,
        checks.compare_library_transforms,
        checks.compare_generating_functions,
        lean_checks.prove_shell_eigenvalue_formula,
    ],
    mutants={"the arguments are swapped": lambda C, n, rho, w: C(rho, w, n - w)},
    uses=["eq67", "expansion-coefficients"],
)

eq70 = Claim(
    "eq70",
    "Kanerva's rule has the shells' eigenvectors, and the sum of their eigenvalues up to $r$.",
    formula=r"\Lambda_{\alpha}(n,r) = \sum_{\rho=0}^{r} \lambda_{\alpha}(n,\rho)",
    variables=_DIMENSION,
    statement=get_ball_eigenvalue,
    checks=[checks.sum_weighted_eigenvalues, lean_checks.prove_ball_eigenvalue_sum],
    mutants={"the sum starts at 1": lambda eigenvalue, r: build_sum("rho", 1, r, eigenvalue)},
    uses=["eq41", "eq42", "hadamard-for-every-rule"],
)

eq71 = Claim(
    "eq71",
    "The eigenvalues of Kanerva's rule are sums of Krawtchouk polynomials, written out.",
    formula=r"\Lambda_{\alpha}(n,r) = \sum_{\rho=0}^{r} \sum_{k=0}^{\rho} (-1)^{k}"
    r" {n-||\alpha|| \choose \rho-k} {||\alpha|| \choose k}",
    variables=_DIMENSION,
    statement=_get_double_sum,
    checks=[
        checks.compare_library_ball_eigenvalues,
        checks.substitute_shell_eigenvalues,
        lean_checks.prove_ball_eigenvalue_formula,
    ],
    mutants={
        "the sum stops at $r - 1$": lambda choose, n, r, w: _get_double_sum(choose, n, r - 1, w)
    },
    uses=["eq69", "eq70"],
)
