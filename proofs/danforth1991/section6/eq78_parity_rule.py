"""Section 6.2: Figure 6, and the rule that the report conjectures from it (EQ 78)."""

from exactrecall.claims import Claim, Damage

from .. import lean_checks
from ..printed import transcribed
from ..tables import cube as tables
from . import symbols
from .checks import parity_rule as checks

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

fig6 = Claim(
    "fig6",
    "The parities of the binomial coefficients.",
    domain=r"$0 \le n \le 16$",
    damage=Damage(checks.describe_damage(transcribed.FIGURE_6)),
    statement=transcribed.FIGURE_6,
    checks=[checks.create_figure_check(tables.build_figure6)],
    mutants={"row $0$ is a plus": {**transcribed.FIGURE_6, 0: transcribed.Row("+")}},
    expect="illegible",
)

all_odd_rows = Claim(
    "all-odd-rows",
    "When $n$ is one less than a power of two, every binomial coefficient of row $n$ is odd.",
    formula=r"\pi(\binom{2^k - 1}{\rho}) = -1",
    variables={"k": "natural, tested to 5 (10 thorough)", r"\rho": "0..2^k - 1"},
    statement=checks.get_all_odd_row,
    checks=[checks.prove_row_is_odd],
    mutants={"$n$ is the power itself": lambda power: power},
    uses=["eq78"],
)

triangle_copies_itself = Claim(
    "triangle-copies-itself",
    "The first $2^k$ rows of Figure 6 appear twice in the next $2^k$, at the left and at the "
    "right, with only even entries between. The figure is Sierpinski's triangle.",
    domain="every $k$",
    statement=lambda odd, power, n, rho: (
        (rho <= n) & odd(n, rho) | (rho >= power) & odd(n, rho - power)
    ),
    checks=[checks.compare_copied_rows, checks.prove_rows_are_copied],
    mutants={"there is no right copy": lambda odd, power, n, rho: (rho <= n) & odd(n, rho)},
    uses=["eq78"],
)

eq78 = Claim(
    "eq78",
    r"$\binom{n}{\rho}$ is odd exactly when $\rho$ has no bit that $n$ lacks. The report offers "
    "this as a conjecture. It is Lucas' theorem modulo $2$.",
    formula=r"\pi\begin{pmatrix}n\\\rho\end{pmatrix} = \begin{cases}"
    r" -1 & \bar{n}_B \wedge \rho_B = 0, \\ +1 & \text{otherwise} \end{cases}",
    domain=r"all $n, \rho \ge 0$, padded to any number $B$ of bits that holds both",
    variables={"B": "natural, tested to 4 (8 thorough)", r"n, \rho": "0..2^B - 1"},
    definitions={
        r"\begin{pmatrix} a \\ b \end{pmatrix}": "binomial",
        r"\bar{a}_{B}": "2^B - 1 - a",
        r"\rho_{B}": r"\rho",
        r"a \wedge b": "bitwise_and",
    },
    statement=checks.get_unmatched_bits,
    checks=[
        checks.compare_small_binomials,
        checks.compare_large_binomials,
        checks.run_bit_automaton,
        lean_checks.prove_binomial_parity,
    ],
    mutants={
        "the complement is omitted": lambda n, rho: n & rho,
        r"$\rho$ is complemented, not $n$": lambda n, rho: n & ~rho,
    },
)

twelve_choose_four = Claim(
    "twelve-choose-four",
    r"For $n = 12$ and $\rho = 4$, $n_B = 1100$, $\bar{n}_B = 0011$ and $\rho_B = 0100$. The last "
    r"two share no bit, and $\binom{12}{4}$ is odd.",
    statement=("1100", "0011", "0100", "0000", "odd"),
    checks=[checks.compute_example],
    mutants={"it is even": ("1100", "0011", "0100", "0000", "even")},
)
