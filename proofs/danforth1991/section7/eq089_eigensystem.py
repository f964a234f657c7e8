"""Sections 7.0 and 7.1: the rule and its eigensystem (EQ 89-102)."""

from math import prod

from sympy import Matrix, sqrt

from exactrecall import scd
from exactrecall.claims import Claim, Damage, Definition

from .. import lean_checks
from ..oracles import ternary
from ..tables import scd as tables
from . import symbols
from .checks import eigensystem as checks

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

eq89 = Definition(
    "eq89",
    "A location is active unless some coordinate of the input is opposite to its own.",
    formula=r"A_{x, \dot{x}}(n) = \begin{cases} 1 & x_i \dot{x}_i \ge 0, i = 1, 2, ..., n, \\ "
    r"0 & \text{otherwise}, \end{cases} \qquad x, \dot{x} \in \{-1, 0, 1\}^n",
    definitions={"L(n)": lambda n: scd.activation_matrix(n), "A_{u, v}(n)": "(L(n))_{u, v}"},
    statement=lambda x, address: ternary.get_activation(x, address),
    checks=[checks.compare_activations, checks.compare_activation_matrix],
    mutants={"$0$ matches nothing": lambda x, address: int(x == address and all(x))},
)

dont_care = Claim(
    "dont-care",
    "A $0$ matches every value, and two values that differ match only if one of them is $0$.",
    formula=r"I[a b \ge 0] = I[a = b \lor a = 0 \lor b = 0]",
    domain="the values of one coordinate of an input and an address",
    uses=["eq89"],
)

eq90 = Claim(
    "eq90",
    "The rule is a product with a factor for each coordinate: $A(n)$ is the Kronecker product of "
    "$n$ copies of $A(1)$.",
    formula=r"A_{x, \dot{x}}(n) = \prod_{i=1}^{n} I[x_i \dot{x}_i \ge 0]",
    statement=lambda x_i, address_i: x_i * address_i >= 0,
    checks=[checks.factor_rule, lean_checks.prove_scd_product],
    mutants={"a strict inequality": lambda x_i, address_i: x_i * address_i > 0},
    uses=["eq89"],
)

eq91 = Claim(
    "eq91",
    "The rule for one bit, as a matrix over the values $-1$, $0$ and $1$.",
    formula="A(1) = " + symbols.ONE_BIT_RULE,
    definitions={  # EQ 89 at n = 1
        "m(a, b)": r"\begin{cases} 1 & a b \ge 0 \\ 0 & \text{otherwise} \end{cases}",
        "A(1)": r"\begin{bmatrix} m(-1, -1) & m(-1, 0) & m(-1, 1) \\ m(0, -1) & m(0, 0) & m(0, 1) "
        r"\\ m(1, -1) & m(1, 0) & m(1, 1) \end{bmatrix}",
    },
    statement=symbols.ONE_BIT_RULE,
    checks=[checks.create_table_check(tables.build_activation_table)],
    mutants={"a corner filled": symbols.ONE_BIT_RULE.replace("1 & 1 & 0", "1 & 1 & 1")},
    uses=["eq89"],
)

eq92 = Definition(
    "eq92",
    "The eigenvalue problem for one bit.",
    formula=r"A(1)\psi = \lambda\psi",
    definitions={r"\psi": r"\Psi_{a}", r"\lambda": r"\lambda_{a}"},
)

_DETERMINANT = (
    r"\begin{vmatrix} 1 - \lambda & 1 & 0 \\ 1 & 1 - \lambda & 1 \\ "
    r"0 & 1 & 1 - \lambda \end{vmatrix}"
)
eq93 = Claim(
    "eq93",
    r"EQ 92 has a nonzero solution only if the determinant of $A(1) - \lambda I$ is zero.",
    formula=_DETERMINANT,
    not_evaluated="it is an expression with no relation; characteristic-polynomial evaluates it",
    statement=lambda value: [[1 - value, 1, 0], [1, 1 - value, 1], [0, 1, 1 - value]],
    checks=[checks.multiply_by_adjugate],
    mutants={r"no $\lambda$ in row 3": lambda v: [[1 - v, 1, 0], [1, 1 - v, 1], [0, 1, 1]]},
    uses=["eq91"],
)

characteristic_polynomial = Claim(
    "characteristic-polynomial",
    "The determinant that EQ 93 displays is the characteristic polynomial of $A(1)$.",
    formula=_DETERMINANT + r" = \det(A(1) - \lambda I)",
    variables={r"\lambda": "real, tested to 4"},
    definitions={"I_{m}": "identity_matrix", "I": "I_{3}"},
    covers=["characteristic-polynomial", "eq93"],
    supplementary=True,
)

eq94 = Claim(
    "eq94",
    r"The eigenvalues solve this cubic equation, whose left side is the determinant of EQ 93.",
    formula=r"(1-\lambda)^{3}-2(1-\lambda) = 0",
    definitions={r"\lambda": r"\lambda_{a}"},
    statement=lambda value: (1 - value) ** 3 - 2 * (1 - value),
    checks=[checks.expand_determinant],
    mutants={"$+2$ for $-2$": lambda value: (1 - value) ** 3 + 2 * (1 - value)},
    uses=["eq93"],
)

eq95 = Claim(
    "eq95",
    r"The eigenvalues for one bit are $1 - \sqrt{2}$, $1$ and $1 + \sqrt{2}$.",
    formula=r"\lambda_a = 1 + a\sqrt{2} \quad \text{for } a = -1, 0, 1",
    statement=ternary.get_eigenvalue,
    checks=[checks.factor_determinant],
    mutants={r"$2$ for $\sqrt{2}$": lambda a: 1 + a * 2},
    uses=["eq94"],
)

_VECTOR = r"\frac{1}{\sqrt{2+2a^{2}}} \begin{bmatrix} 1\\ a\sqrt{2}\\ 2a^{2}-1 \end{bmatrix}"
eq96 = Claim(
    "eq96",
    "The three unit eigenvectors for one bit.",
    formula=r"\Psi_{a} = " + _VECTOR,
    statement=ternary.get_eigenvector,
    checks=[checks.apply_one_bit_rule],
    mutants={"not normalized": lambda a: Matrix([1, a * sqrt(2), 2 * a**2 - 1])},
    uses=["eq95"],
)

_EIGENVECTORS = (
    r"\Psi = \begin{bmatrix} \frac{1}{2} & \frac{1}{\sqrt{2}} & \frac{1}{2} \\ "
    r"\frac{1}{\sqrt{2}} & 0 & \frac{-1}{\sqrt{2}} \\ "
    r"\frac{1}{2} & \frac{-1}{\sqrt{2}} & \frac{1}{2} \end{bmatrix}"
)
eq97 = Claim(
    "eq97",
    "The three eigenvectors are the columns of a symmetric matrix.",
    formula=_EIGENVECTORS,
    domain="the columns in the order $a = 1, 0, -1$",
    definitions={
        r"\Psi_{a}": _VECTOR,
        r"\Psi": r"\begin{bmatrix} \Psi_1 & \Psi_0 & \Psi_{-1} \end{bmatrix}",
    },
    statement=_EIGENVECTORS,
    checks=[checks.compare_eigenvector_table],
    mutants={"minus signs lost": _EIGENVECTORS.replace("{-1}", "{1}")},
    uses=["eq96"],
)

label_order = Claim(
    "eigenvector-labels",
    "The columns of EQ 97 have the labels $1, 0, -1$, which is the reverse of the list in EQ 95. "
    "The report does not give their order.",
    statement=(_EIGENVECTORS, [1, 0, -1]),
    checks=[checks.apply_rule_to_columns],
    mutants={"the order $-1, 0, 1$": (_EIGENVECTORS, [-1, 0, 1])},
    uses=["eq95"],
    supplementary=True,
)

eq98 = Claim(
    "eq98",
    "For $n$ bits there are $3^n$ eigenvectors, each a Kronecker product of one-bit eigenvectors.",
    formula=r"\Psi_{\alpha, \dot{x}}(n) = \prod_{i=1}^{n} \Psi_{\alpha_{i}, \dot{x}_{i}}",
    domain="every $n$, with the elements labelled as in EQ 96",
    definitions={r"\Psi_{a}": _VECTOR, r"\Psi_{a, b}": r"(\Psi_{a})_{b + 2}"},
    statement=prod,
    checks=[checks.extend_eigenvectors],
    mutants={"the first factor left out": lambda factors: prod(factors[1:])},
    uses=["eq90", "eq96"],
)

eq99 = Definition(
    "eq99",
    "The label of an eigenvector is a string of $-1$, $0$ and $1$.",
    formula=r"\alpha_{i} \in \{-1, 0, 1\}",
    variables={"n": "positive integer, tested to 2", "i": "1..n", "j": "1..3^n"},
    definitions={
        "L(n, j)": lambda n, j: scd.points(n)[j - 1],  # the library's labels are its points
        r"\alpha": "L(n, j)",
    },
)

eq100 = Claim(
    "eq100",
    "The eigenvalue for $n$ bits is the product of the one-bit eigenvalues.",
    formula=r"\Lambda_{\alpha} = \prod_{i=1}^{n} \lambda_{\alpha_{i}}",
    statement=prod,
    checks=[checks.extend_eigenvalue, checks.apply_rule_to_library_eigenvector],
    mutants={"a sum": sum},
    uses=["eq90", "eq95", "eq96", "eq98"],
)

eq101 = Claim(
    "eq101",
    "The eigenvalue depends only on how many entries of the label are $-1$ and how many are $+1$.",
    formula=r"\begin{aligned} \Lambda_{\alpha} &= "
    r"\lambda_{-}^{n_{-}} \lambda_{0}^{n_{0}} \lambda_{+}^{n_{*}}, \\ "
    r"&= (1 - \sqrt{2})^{n_{\star}} 1^{n_{0}} (1 + \sqrt{2})^{n_{\star}}, \\ "
    r"&= (1 - \sqrt{2})^n (1 + \sqrt{2})^{n_*} \end{aligned}",
    damage=Damage(
        "The signs in the exponents have become stars or are lost. EQ 102 names the counts.",
        restored=r"\Lambda_{\alpha} = \lambda_{-}^{n_{-}} \lambda_{0}^{n_{0}} \lambda_{+}^{n_{+}} "
        r"= (1 - \sqrt{2})^{n_{-}} 1^{n_{0}} (1 + \sqrt{2})^{n_{+}} "
        r"= (1 - \sqrt{2})^{n_{-}} (1 + \sqrt{2})^{n_{+}}",
    ),
    statement=lambda n: (1 - sqrt(2)) ** n[-1] * (1 + sqrt(2)) ** n[1],
    checks=[checks.extend_eigenvalue_by_counts, checks.compare_spectrum],
    mutants={
        "$n$ for $n_-$, as our copy has it": lambda n: (
            (1 - sqrt(2)) ** sum(n.values()) * (1 + sqrt(2)) ** n[1]
        )
    },
    uses=["eq100"],
    expect="illegible",
)

eq102 = Claim(
    "eq102",
    "The counts of $-1$, $0$ and $+1$ in a label add up to $n$.",
    formula=r"n = n_{-} + n_{0} + n_{+}",
    statement=lambda n: n[-1] + n[0] + n[1],
    checks=[checks.add_label_counts],
    mutants={"zeros not counted": lambda n: n[-1] + n[1]},
    uses=["eq99"],
)
