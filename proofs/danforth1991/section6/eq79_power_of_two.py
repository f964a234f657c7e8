"""Section 6.2: the parity of Kanerva's eigenvalues, and the power-of-two theorem (EQ 79)."""

from exactrecall.claims import Claim, Correction, Damage

from .. import lean_checks
from ..printed import transcribed
from ..tables import cube as tables
from . import symbols
from .checks import power_of_two as checks
from .checks.parity_rule import create_figure_check, describe_damage
from .statements import get_parity

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

first_r_shells = Claim(
    "first-r-shells",
    "An eigenvalue of Kanerva's rule is the sum of the first $r$ shell eigenvalues (the text "
    "before EQ 79; the formula is ours).",
    formula=r"\Lambda_{\alpha}(n,r) = \sum_{\rho=0}^{r-1} \lambda_{\alpha}(n,\rho)",
    variables={"r": "1..n"},
    statement=lambda distance, r: distance <= r - 1,
    checks=[checks.compare_with_activation],
    amendment=Correction(
        "It is the sum of the first $r + 1$, as in EQ 70 and EQ 79.",
        formula=r"\Lambda_{\alpha}(n,r) = \sum_{\rho=0}^{r} \lambda_{\alpha}(n,\rho)",
        statement=lambda distance, r: distance <= r,
        kind="wording",
    ),
    mutants={"the sum starts at $1$": lambda distance, r: (distance >= 1) & (distance <= r)},
    uses=["eq40", "eq70"],
    expect="erratum",
)

_FIRST_LINE = r"\pi(\Lambda_{\alpha}(n, r)) &= \pi(\sum_{\rho=0}^{r} \lambda_{\alpha}(n, \rho)),"
_SECOND_LINE = r" \\ &= \prod_{\rho=0}^{r} \pi(\lambda_{\alpha}(n, \rho)),"

eq79 = Claim(
    "eq79",
    "Every eigenvalue of Kanerva's rule has the parity of the sum of the binomial coefficients "
    "up to $r$.",
    formula=r"\begin{aligned} " + _FIRST_LINE + 3 * _SECOND_LINE + r" \end{aligned}",
    variables={"n": "natural, tested to 4 (7 thorough)"},
    damage=Damage(
        "The second line appears three times, and the last two are lost. The sentence before "
        "gives them in words.",
        restored=r"\begin{aligned} " + _FIRST_LINE + _SECOND_LINE + r" \\"
        r" &= \prod_{\rho=0}^{r} \pi(\binom{n}{\rho}), \\"
        r" &= \pi(\sum_{\rho=0}^{r} \binom{n}{\rho}) \end{aligned}",
    ),
    statement=checks.list_sum_parities,
    checks=[checks.prove_sum_parity, lean_checks.prove_ball_eigenvalue_parity],
    mutants={"the parities are added": lambda values, _: [sum(map(get_parity, values))]},
    uses=["eq70", "eq77"],
    expect="illegible",
)

fig7 = Claim(
    "fig7",
    "The parities of the sums of the binomial coefficients up to $r$.",
    domain=r"$0 \le n \le 16$",
    damage=Damage(describe_damage(transcribed.FIGURE_7)),
    statement=transcribed.FIGURE_7,
    checks=[create_figure_check(tables.build_figure7)],
    mutants={"row $0$ is a plus": {**transcribed.FIGURE_7, 0: transcribed.Row("+")}},
    expect="illegible",
)

cumulative_rule = Claim(
    "cumulative-rule",
    r"The sum of the binomial coefficients of row $n$ up to $r$ has the parity of "
    r"$\binom{n-1}{r}$. This gives every row of Figure 7 from Figure 6.",
    formula=r"\pi(\sum_{\rho=0}^{r} \binom{n}{\rho}) = \pi(\binom{n-1}{r})",
    variables={"n": "positive integer, tested to 8", "r": "natural, tested to 10"},
    statement=checks.get_cumulative_residue,
    checks=[
        checks.compare_cumulative_parities,
        checks.prove_by_telescoping,
        lean_checks.prove_cumulative_parity,
    ],
    mutants={"$n$ for $n - 1$": lambda choose, n, r: choose(n, r)},
    supplementary=True,
)

power_of_two_rows = Claim(
    "power-of-two-rows",
    "When $n$ is a power of two, every entry of row $n$ of Figure 7 is odd but the last.",
    formula=r"\pi(\sum_{\rho=0}^{r} \binom{2^k}{\rho})"
    r" = \begin{cases} -1 & r < 2^k, \\ +1 & \text{otherwise} \end{cases}",
    variables={"k": "natural, tested to 5 (11 thorough)", "r": "0..2^k"},
    statement=checks.is_odd_at_power,
    checks=[checks.derive_from_previous_row],
    mutants={"the first is the exception": lambda n, r: r != 0},
    uses=["all-odd-rows", "cumulative-rule"],
)

power_of_two = Claim(
    "power-of-two",
    "Kanerva's rule has an inverse whenever $n$ is a power of two and $r < n$. The report reads "
    "this theorem off the 17 rows of Figure 7. It follows from Lucas' theorem.",
    domain=r"$n = 2^k$ for every $k$, and $0 \le r < n$",
    statement=lambda is_power_of_two, n, r: is_power_of_two & (r < n),
    checks=[
        checks.search_zero_eigenvalues,
        checks.prove_eigenvalues_nonzero,
        lean_checks.prove_power_of_two,
    ],
    mutants={
        "$r$ may equal $n$": lambda is_power_of_two, n, r: is_power_of_two & (r <= n),
        "$n$ need only be even": lambda is_power_of_two, n, r: (n % 2 == 0) & (r < n),
    },
    uses=["eq79", "power-of-two-rows", "no-zero-eigenvalue"],
)
