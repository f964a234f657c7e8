"""Section 7.2: the inverse (EQ 103-108)."""

from math import prod

from exactrecall.claims import Claim, Definition

from .. import lean_checks
from ..oracles import ternary
from ..tables import scd as tables
from . import symbols
from .checks import inverse as checks
from .checks.eigensystem import create_table_check, factor_rule

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

eq103 = Claim(
    "eq103",
    "The inverse is the sum of the outer products of the eigenvectors, over their eigenvalues.",
    formula=r"A^{-1} = \sum_{\alpha} \Lambda_{\alpha}^{-1} \Psi_{\alpha} \Psi_{\alpha}^{T}",
    variables={"n": "positive integer, tested to 2 (3 thorough)"},
    statement=lambda Lambda, Psi: Psi * Psi.T / Lambda,
    checks=[checks.sum_one_bit_projections],
    mutants={"no reciprocal": lambda Lambda, Psi: Lambda * Psi * Psi.T},
    uses=["eq98", "eq100"],
)

invertible = Claim(
    "scd-invertible",
    "No eigenvalue is zero, so the design has an inverse.",
    formula=r"\det A \ne 0",
    domain="every $n$, with all $3^n$ inputs and locations",
    statement=0,  # the number that is no eigenvalue
    checks=[checks.exclude_eigenvalue],
    mutants={"no eigenvalue is $1$": 1, "no eigenvalue is $-1$": -1},
    uses=["eq95", "eq98", "eq100"],
)

eq104 = Claim(
    "eq104",
    "The inverse is the Kronecker product of the one-bit inverses. Factor $i$ is taken at "
    "coordinate $i$ of the two points, which the formula leaves understood.",
    formula=r"A_{\dot{x},x}^{-1}(n) = \prod_{i=1}^{n} A_{\dot{x},x}^{-1}(1)",
    variables={"i": "1..n"},
    definitions=symbols.ONE_BIT_INVERSE | {"A_{u,v}^{-1}(1)": "B(u_i, v_i)"},
    statement=prod,
    checks=[checks.invert_blocks, lean_checks.prove_scd_inverse_factors],
    mutants={"a sum": sum},
    uses=["eq90"],
)

_INVERSE = r"A^{-1}(1) = \begin{bmatrix} 0 & 1 & -1 \\ 1 & -1 & 1 \\ -1 & 1 & 0 \end{bmatrix}"
eq105 = Claim(
    "eq105",
    "The inverse for one bit.",
    formula=_INVERSE,
    definitions=symbols.ONE_BIT_INVERSE,
    statement=_INVERSE,
    checks=[create_table_check(tables.build_inverse_table), lean_checks.prove_scd_inverse_factors],
    mutants={"the middle sign lost": _INVERSE.replace("1 & -1 & 1", "1 & 1 & 1")},
    uses=["eq91"],
)

footnote8 = Claim(
    "footnote8",
    "The inverse can be found without the eigenvalue problem: by cofactors, for instance.",
    statement=lambda A: A.adjugate() / A.det(),
    checks=[checks.invert_by_cofactors],
    mutants={"not divided by the determinant": lambda A: A.adjugate()},
    uses=["eq104", "eq105"],
)

inverse_by_sum = Claim(
    "scd-inverse-by-sum",
    "An entry $B(a, b)$ of the one-bit inverse depends only on the absolute value of the sum of "
    "address and input, so the matrix is constant along its rising diagonals.",
    formula=r"B(a, b) = B(c, d) \quad \text{if } |a + b| = |c + d|",
    definitions=symbols.ONE_BIT_INVERSE,
    uses=["eq105"],
)

not_radial = Claim(
    "scd-inverse-not-radial",
    "The inverse is not a function of the distance, or the difference, of input and address.",
    domain=r"every $n \ge 1$",
    statement=(0, 1),  # two values of a coordinate that show it
    checks=[checks.compare_diagonal_entries],
    mutants={"$-1$ and $1$ show it": (-1, 1)},
    uses=["eq104"],
)

rule_by_difference = Claim(
    "scd-rule-by-difference",
    "The rule itself is a function of the difference: it activates unless the two points differ by "
    "$2$ in some coordinate.",
    formula=r"A_{x, \dot{x}}(n) = \prod_{i=1}^{n} I[|x_i - \dot{x}_i| \le 1]",
    statement=lambda x_i, address_i: abs(x_i - address_i) <= 1,
    checks=[factor_rule],
    mutants={"no coordinate may differ": lambda x_i, address_i: x_i == address_i},
    uses=["eq89"],
)

eq106 = Claim(
    "eq106",
    "An entry of the inverse is $(-1)^{k_0}$ if $k_2 = 0$, and is otherwise $0$.",
    formula=r"A_{\dot{x},x}^{-1}(n) = (-1)^{k_0} (1)^{k_1} (0)^{k_2}",
    domain="every $n$, with $0^0 = 1$",
    statement=lambda k: (-1) ** k[0] * 1 ** k[1] * 0 ** k[2],
    checks=[
        checks.compare_inverse_entries,
        checks.multiply_by_rule,
        checks.extend_inverse,
        lean_checks.prove_scd_inverse,
    ],
    mutants={"$k_0$ and $k_1$ exchanged": lambda k: (-1) ** k[1] * 1 ** k[0] * 0 ** k[2]},
    uses=["eq104", "eq107"],
)

eq107 = Definition(
    "eq107",
    "$k_t$ counts the coordinates in which the sum of input and address has absolute value $t$.",
    formula=r"k_t = \sum_{i=1}^{n} I [t = |\dot{x}_i + x_i|]",
    variables={"t": "0..3"},
    definitions={
        "K(x, y, t)": lambda x, address, t: ternary.count_sums(x, address)[t],
        "k_{t}": r"K(x, \dot{x}, t)",
    },
)

eq108 = Claim(
    "eq108",
    "The three counts of EQ 107 add up to $n$.",
    formula="n = k_0 + k_1 + k_2",
    statement=lambda k: k[0] + k[1] + k[2],
    checks=[checks.add_sum_counts, lean_checks.prove_scd_counts_sum],
    mutants={"counted from $1$": lambda k: k[1] + k[2] + k[3]},
    uses=["eq107"],
)

level_sets = Claim(
    "scd-level-sets",
    "Pairs of points with the same counts $k_0$, $k_1$ and $k_2$ have the same entry in the "
    "inverse.",
    domain="every $n$",
    statement=lambda x_i, address_i: abs(x_i + address_i),  # what the k count
    checks=[checks.compare_factors_by_key],
    mutants={"counts of the difference": lambda x_i, address_i: abs(x_i - address_i)},
    uses=["eq104"],
)

equal_bits = Claim(
    "scd-equal-bits",
    "A location is not modified if it shares a $+1$ or a $-1$ with the input. Otherwise the datum "
    "is added or subtracted.",
    formula=r"|A_{\dot{x},x}^{-1}(n)| = \prod_{i=1}^{n} I[x_i \dot{x}_i \ne 1]",
    statement=lambda x_i, address_i: x_i * address_i != 1,
    checks=[checks.compare_factor_magnitudes],
    mutants={"a shared $0$ stops the write too": lambda x_i, address_i: x_i != address_i},
    uses=["eq104"],
)
