"""Section 6.2: every shell eigenvalue has the parity of a binomial coefficient (EQ 72-77)."""

from exactrecall.claims import Claim, Definition

from .. import lean_checks
from . import symbols
from .checks import parity as checks
from .statements import get_parity

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

_INTEGERS = {"a, b": "integer, tested to 4"}

eq72 = Definition(
    "eq72",
    "The parity of an even number is $+1$, and of an odd number $-1$.",
    formula=r"\pi(a) = \begin{pmatrix} +1 & a \text{ even,} \\ -1 & a \text{ odd.} \end{pmatrix}",
    variables=_INTEGERS,
    definitions={r"\pi(a)": "(-1)^a"},
)

eq73 = Claim(
    "eq73",
    "The parity of a sum is the product of the parities.",
    formula=r"\pi(a+b) = \pi(a)\pi(b)",
    variables=_INTEGERS,
    checks=[lean_checks.prove_parity_of_sum],
    uses=["eq72"],
)

eq74 = Claim(
    "eq74",
    "A number and its negative have the same parity.",
    formula=r"\pi(-a) = \pi(a)",
    variables=_INTEGERS,
    checks=[lean_checks.prove_parity_of_negation],
    uses=["eq72"],
)

eq75 = Claim(
    "eq75",
    "The last bit of the label drops out of the parity of the recurrence.",
    formula=r"\begin{aligned} \pi(\lambda_{\alpha}(n,\rho))"
    r" &= \pi(\lambda_{\alpha'}(n-1,\rho) + (-1)^{\alpha_n} \lambda_{\alpha'}(n-1,\rho-1)), \\"
    r" &= \pi(\lambda_{\alpha'}(n-1,\rho))\pi((-1)^{\alpha_n} \lambda_{\alpha'}(n-1,\rho-1)), \\"
    r" &= \pi(\lambda_{\alpha'}(n-1,\rho))\pi(\lambda_{\alpha'}(n-1,\rho-1)) \end{aligned}",
    variables=symbols.POSITIVE_DIMENSION | symbols.INTEGER_RADIUS,
    definitions=symbols.LABELS,
    # a and b are the eigenvalues of alpha' at rho and at rho - 1.
    statement=lambda a, b, sign: [
        get_parity(a + sign * b),
        get_parity(a) * get_parity(sign * b),
        get_parity(a) * get_parity(b),
    ],
    checks=[checks.reduce_recurrence_modulo_two, lean_checks.prove_parity_recurrence],
    mutants={"the sign comes out": lambda a, b, sign: [get_parity(a) * sign * get_parity(b)]},
    uses=["eq61"],
)

eq76 = Claim(
    "eq76",
    "The eigenvalue of the label with no ones is a binomial coefficient.",
    formula=r"\lambda_0(n, \rho) = \binom{n}{\rho}",
    variables={r"n, \rho": "natural, tested to 8 (12 thorough)"},
    definitions=symbols.LABELS,
    statement=lambda choose, n, rho: choose(n, rho),
    checks=[
        checks.compare_library_at_weight_zero,
        checks.derive_pascal_rule,
        lean_checks.prove_zero_label_eigenvalue,
    ],
    mutants={"$n + 1$ for $n$": lambda choose, n, rho: choose(n + 1, rho)},
    uses=["eq61"],
)

eq77 = Claim(
    "eq77",
    "For every label, a shell's eigenvalue has the parity of the binomial coefficient.",
    formula=r"\pi(\lambda_{\alpha}(n,\rho)) = \pi(\lambda_{0}(n,\rho)) = \pi(\binom{n}{\rho})",
    variables={"n": "natural, tested to 3 (6 thorough)"} | symbols.NATURAL_RADIUS,
    definitions=symbols.LABELS,
    statement=lambda choose, n, rho: get_parity(choose(n, rho)),
    checks=[
        checks.compare_library_parities,
        checks.derive_parity_by_induction,
        lean_checks.prove_shell_eigenvalue_parity,
    ],
    mutants={"$n + 1$ for $n$": lambda choose, n, rho: get_parity(choose(n + 1, rho))},
    uses=["eq61", "eq76"],
)
