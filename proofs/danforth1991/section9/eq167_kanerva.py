"""Section 9.1: the summary of the Kanerva model (EQ 167-169)."""

from exactrecall import hamming
from exactrecall.claims import Claim, Correction, Definition

from .. import lean_checks
from ..section6 import eq80_inverse, fig8_profiles
from ..section6.checks import inverse, profiles
from ..section6.checks.power_of_two import compare_with_activation
from ..section6.symbols import LIBRARY_RULE
from .checks import kanerva as checks

VARIABLES = eq80_inverse.VARIABLES
DEFINITIONS = eq80_inverse.DEFINITIONS

closer_than_r = Claim(
    "closer-than-r",
    "A location is activated by the patterns closer than $r$, and by no others (the text before "
    "EQ 167; the formula is ours).",
    formula=r"A_{x, \dot{x}}(n, r) = I[d_n(x, \dot{x}) < r]",
    variables={"r": "1..n"},
    statement=lambda distance, r: distance < r,
    checks=[compare_with_activation],
    amendment=Correction(
        "Patterns at distance $r$ activate it too, as in EQ 40 and EQ 167.",
        formula=r"A_{x, \dot{x}}(n, r) = I[d_n(x, \dot{x}) \le r]",
        statement=lambda distance, r: distance < r + 1,
        kind="wording",
    ),
    mutants={"distance $r + 1$ too": lambda distance, r: distance <= r + 1},
    uses=["eq40"],
    expect="erratum",
)

eq167 = Definition(
    "eq167",
    "Kanerva's rule, as in EQ 40.",
    formula=r"A_{x, \dot{x}}(n, r) = \begin{cases} 1 & d_n(x, \dot{x}) \le r, \\"
    r" 0 & \text{otherwise.} \end{cases}",
    definitions=LIBRARY_RULE | {"A_{x, y}(n, r)": r"\operatorname{profile}(n, r, \|x - y\|)"},
)

eq168 = Claim(
    "eq168",
    "The inverse of Kanerva's rule, as in EQ 86.",
    formula=r"A_{\dot{x},x}^{-1}(n,r) = 2^{-n} \sum_{w=0}^{n} {\binom{n}{w}}"
    r" \frac{C_d(n-w,w)}{{\binom{n}{d}} \sum_{\rho=0}^{r} C_{\rho}(n-w,w)}",
    domain=eq80_inverse.eq86.domain,
    where=eq80_inverse.INVERTIBLE,
    definitions=eq80_inverse.DISTANCE,
    statement=inverse.get_inverse_term,
    checks=[inverse.derive_inverse_term, lean_checks.prove_kanerva_inverse],
    mutants=inverse.INVERSE_MUTANTS,
    uses=["eq81", "eq84", "eq85", "eq169"],
)

eq169 = Definition(
    "eq169",
    "The Krawtchouk polynomial of EQ 68, and the distance of EQ 87.",
    formula=r"C_{\rho}(a, b) = \sum_{k=0}^{\rho} (-1)^{k} {a \choose \rho - k} {b \choose k},"
    r" \qquad d = d_n(\dot{x}, x)",
    variables={r"\rho, a, b": "natural, tested to 4 (12 thorough)"},
    definitions={r"C_{\rho}(a, b)": hamming.coefficient, "d": r"\|\dot{x} - x\|"},
)

alternating_layers = Claim(
    "alternating-layers",
    "About each location the inverse has layers of alternating sign. We read a layer as a run of "
    r"distances with one sign, and show that for $r \ge 1$ there are at least two. Single "
    r"distances do not alternate: for $n = 2$, $r = 1$ the inverse is $1/3, 1/3, -2/3$.",
    domain=fig8_profiles.both_signs.domain,
    statement=lambda r: r >= 1,
    checks=[profiles.derive_both_signs],
    mutants=fig8_profiles.both_signs.mutants,
    uses=["both-signs"],
    supplementary=True,
)

spread_throughout = Claim(
    "spread-throughout",
    "Unlike the rule, its inverse spreads through the space (sections 9.1 and 9.4). We make this "
    r"exact: for $r \ge 1$, a write changes some locations more than $n - r$ bits away.",
    domain=fig8_profiles.both_signs.domain,
    statement=lambda n, r: n - r,
    checks=[checks.search_distant_entries, checks.read_at_support_boundary],
    mutants={"one bit farther": lambda n, r: n - r + 1},
    uses=["eq86", "offset-read"],
    supplementary=True,
)

adjusts_all_of_memory = Claim(
    "adjusts-all-of-memory",
    r"A write by the inverse rule changes every location, if $r \ne 0$. We have no proof beyond "
    "the dimensions that were checked.",
    domain=r"every $n$ and $r \ge 1$ for which the rule has an inverse; the report sets $r = 0$ "
    "aside as the identity",
    statement=lambda r: r >= 1,
    checks=[checks.search_zero_entries],
    mutants={"$r = 0$ too": lambda r: r >= 0},
    uses=["eq86"],
)
