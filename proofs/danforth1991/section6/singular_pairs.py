"""Section 6.2: which pairs (n, r) have an inverse, beyond the report's theorem."""

from exactrecall.claims import Claim, Correction

from .. import lean_checks
from ..tables.cube import CENSUS_N
from . import symbols
from .checks import singular_pairs as checks

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

no_zero_eigenvalue = Claim(
    "no-zero-eigenvalue",
    "Kanerva's rule has an inverse exactly when none of its eigenvalues is zero.",
    domain="every $n$ and $r$",
    statement=lambda eigenvalue: eigenvalue != 0,
    checks=[
        checks.compare_ranks,
        checks.compare_singular_weights,
        checks.invert_diagonal_entry,
        lean_checks.prove_invertibility_criterion,
    ],
    mutants={"they must be positive": lambda eigenvalue: eigenvalue > 0},
    uses=["hadamard-basis", "eq70"],
)

parity_decides = Claim(
    "parity-decides",
    "Whether Kanerva's rule has an inverse is determined by the parity of a binomial coefficient "
    "(the start of section 6.2).",
    domain="every $n$ and $r$",
    statement=lambda odd, invertible: odd == invertible,
    checks=[checks.compare_parity_with_eigenvalues, checks.prove_odd_suffices],
    amendment=Correction(
        r"If $\sum_{\rho=0}^{r} \binom{n}{\rho}$, which has the parity of $\binom{n-1}{r}$, is odd "
        "there is an inverse. An even sum decides nothing: $(n, r) = (6, 2)$ has an inverse and "
        "$(3, 1)$ has none. The report's next sentence and its theorem use only the true "
        "direction. Its later remark on $r = n$ needs the converse, but is true (radius-n).",
        statement=lambda odd, invertible: (odd & invertible) == odd,
        kind="wording",
    ),
    mutants={"odd parity is necessary": lambda odd, invertible: (odd & invertible) == invertible},
    uses=["eq79", "no-zero-eigenvalue"],
    expect="erratum",
)

other_combinations = Claim(
    "other-combinations",
    "Some pairs $(n, r)$ outside the theorem have an inverse too, such as $(3, 2)$ and $(6, 2)$.",
    statement=[(3, 2), (6, 2)],
    checks=[checks.compute_example_ranks],
    mutants={"$(3, 1)$ is one": [(3, 1)]},
)

eigenvalue_closed_form = Claim(
    "eigenvalue-closed-form",
    "At a weight of $1$ or more, the double sum of EQ 71 is a single Krawtchouk polynomial.",
    formula=r"\Lambda_{\alpha}(n, r) = C_r(n - \|\alpha\|, \|\alpha\| - 1)",
    variables={"n": "natural, tested to 4 (15 thorough)"},
    where=r"\|\alpha\| \ge 1",
    statement=checks.get_closed_form,
    checks=[checks.compare_generating_functions],
    mutants={"the weight is not reduced": lambda C, n, r, weight: C(r, n - weight, weight)},
    uses=["eq67", "eq70", "expansion-coefficients"],
    supplementary=True,
)

odd_n = Claim(
    "odd-n",
    r"For $n = 2m + 1 \ge 3$ the rule has no inverse if $r$ is odd (the eigenvalue at weight "
    "$m + 1$ is zero) or $r = m$ (the one at weight $2$ is). The report leaves this open.",
    domain=r"every odd $n \ge 3$",
    statement=lambda m: (m + 1, 2),
    checks=[checks.compare_zeros_at_odd_n, checks.apply_symmetries],
    mutants={
        "weight $m$ for $m + 1$": lambda m: (m, 2),
        "weight $1$ for $2$": lambda m: (m + 1, 1),
    },
    uses=["eigenvalue-closed-form", "no-zero-eigenvalue"],
    supplementary=True,
)

census = Claim(
    "census",
    rf"Up to $n = {CENSUS_N}$, the pairs with no inverse are those with $r = n \ge 1$, the cases "
    "for odd $n$, and those in the census table. They are the integer zeros of Krawtchouk "
    "polynomials. The report leaves this open.",
    domain=rf"$0 \le r \le n \le {CENSUS_N}$",
    statement=lambda n, r: r == n >= 1 or (n % 2 == 1 and n >= 3 and (r % 2 == 1 or r == n // 2)),
    checks=[checks.compare_census],
    mutants={"the middle radius is omitted": lambda n, r: r == n >= 1 or n % 2 == r % 2 == 1},
    uses=["eq61", "eq70", "no-zero-eigenvalue"],
    supplementary=True,
)
