"""Section 6.2: the inverse of Kanerva's rule (EQ 80-88, footnote 7)."""

from typing import Any

from exactrecall.claims import Claim, Damage, Definition

from .. import lean_checks
from ..oracles import cube
from . import symbols
from .checks import inverse as checks

VARIABLES = symbols.VARIABLES | {"n": "natural, tested to 3 (4 thorough)", "w": "0..n"}
DEFINITIONS: dict[str, Any] = symbols.DEFINITIONS | {r"\Psi_{a}": r"\Psi_{a}(n)"}
# The report states this condition before EQ 80: "Knowing the Kanerva model has an inverse".
INVERTIBLE = r"\det(A(n, r)) \ne 0"
DISTANCE = {"d": r"d_n(\dot{x}, x)"}  # EQ 87

eq80 = Claim(
    "eq80",
    "The inverse is the sum of the outer products of the eigenvectors, each over its eigenvalue.",
    formula=r"A^{-1}(n,r) = \sum_{\alpha} \Lambda_{\alpha}^{-1}(n,r)"
    r" \Psi_{\alpha} \Psi_{\alpha}^{T}",
    where=INVERTIBLE,
    statement=checks.get_spectral_term,
    checks=[checks.multiply_spectral_sum, lean_checks.prove_spectral_sum],
    mutants={
        "the eigenvalue is not inverted": lambda value, left, right: value * left * right,
        "the transpose is omitted": lambda value, left, right: left / value,
    },
    uses=["eq57", "eq70", "hadamard-basis", "no-zero-eigenvalue"],
)

_EQ81 = (
    r"\begin{aligned} A_{\vec{x},x}^{-1}(n,r) &= \sum_{\alpha}"
    r" \frac{1}{\sum_{\rho=0}^{r} C_{\rho}(n - \|\alpha\|, \|\alpha\|)}"
    r" \frac{(-1)^{\alpha^{T} \vec{x}}}{2^{n/2}} \frac{(-1)^{\alpha^{T} x}}{2^{n/2}}, \\"
    r" &= 2^{-n} \sum_{\alpha} \frac{(-1)^{\alpha^{T} (\vec{x} + x)}}"
    r"{\sum_{\rho=0}^{r} C_{\rho}(n - \|\alpha\|, \|\alpha\|)}, \\"
    r" &= 2^{-n} \sum_{w=0}^{n} \frac{\alpha \|\|\alpha\| = w}"
    r"{\sum_{\rho=0}^{r} C_{\rho}(n - w, w)} \end{aligned}"
)

eq81 = Claim(
    "eq81",
    "An entry of the inverse is a sum over the labels, which can be grouped by weight.",
    formula=_EQ81,
    where=INVERTIBLE,
    damage=Damage(
        "The last numerator keeps only the range of its sum; EQ 82 has it whole. The address "
        "has an arrow for its dot.",
        restored=_EQ81.replace(r"\vec", r"\dot").replace(
            r"\alpha \|\|\alpha\| = w",
            r"\sum_{\alpha \mid \|\alpha\| = w} (-1)^{\alpha^{T}(\dot{x} + x)}",
        ),
    ),
    statement=checks.list_label_terms,
    checks=[checks.compare_label_terms, lean_checks.prove_inverse_by_weight],
    mutants={
        "the exponents are multiplied": lambda n, value, p, q: checks.list_label_terms(
            n, value, p * q, 0
        )
    },
    uses=["eq57", "eq69", "eq70", "eq80"],
    expect="illegible",
)

eq82 = Claim(
    "eq82",
    "Each sign in EQ 81 is a product over the bits, in which the points may be subtracted instead "
    "of added.",
    formula=r"\begin{aligned} \sum_{\alpha \mid || \alpha || = w} (-1)^{\alpha^{T}(\dot{x} + x)}"
    r" &= \sum_{\alpha \mid || \alpha || = w} \prod_{i=1}^{n}"
    r" (-1)^{\alpha_{i}(\dot{x}_{i} + x_{i})}, \\ &= \sum_{\alpha \mid || \alpha || = w}"
    r" \prod_{i=1}^{n} (-1)^{\alpha_{i}(\dot{x}_{i} - x_{i})} \end{aligned}",
    statement=checks.list_bit_factors,
    checks=[checks.append_bit_factor, lean_checks.prove_sign_sum_factors],
    mutants={"the bits are multiplied": lambda a, address, x: [(-1) ** (a * address * x)]},
)

eq83 = Claim(
    "eq83",
    "The sum of EQ 82 is unchanged if the $d$ bits where the points differ are moved to the front.",
    formula=r"|\dot{x} - x| = \underbrace{11...1}_{n} \underbrace{00...0}_{n}",
    not_evaluated="it shows an order of the coordinates that may be assumed, and is not an "
    "identity. The checks show that the order does not change the sum.",
    domain="every $n$, weight and pair of points",
    damage=Damage(
        "Both braces say $n$, for a string of $n$ bits. The next sentences give $d$ and $n - d$.",
        restored=r"|\dot{x} - x| = \underbrace{11...1}_{d} \underbrace{00...0}_{n-d}",
    ),
    statement=lambda n, d: (d, n - d),
    checks=[checks.compare_reordered_sums, checks.prove_order_irrelevant],
    mutants={"the lengths are exchanged": lambda n, d: (n - d, d)},
    uses=["eq82"],
    expect="illegible",
)

_EQ84_RIGHT = (
    r" \prod_{i=1}^{n} (-1)^{\alpha_{i}(\dot{x}_{i}-x_{i})} &= \sum_{k=0}^{w} (-1)^{k}"
    r" \binom{n-d}{w-k} \binom{d}{k}, \\ &= C_{w}(n-d, d) \end{aligned}"
)

eq84 = Claim(
    "eq84",
    "The sum of the signs over the labels of weight $w$ is the Krawtchouk polynomial $K_w(d; n)$.",
    formula=r"\begin{aligned} \sum_{|\alpha|} \prod_{|\alpha||}^{n}" + _EQ84_RIGHT,
    definitions=DISTANCE,
    damage=Damage(
        "The range of the sum is broken in two, and half has become a product. EQ 82 has it whole.",
        restored=r"\begin{aligned} \sum_{\alpha \mid \|\alpha\| = w}" + _EQ84_RIGHT,
    ),
    statement=checks.get_sign_sum,
    checks=[checks.derive_sign_sum, lean_checks.prove_sign_sum],
    mutants={"$d$ and $n - d$ are exchanged": lambda C, n, w, d: C(w, d, n - d)},
    uses=["eq68", "eq82", "expansion-coefficients"],
    expect="illegible",
)

eq85 = Claim(
    "eq85",
    "The reciprocity of the Krawtchouk polynomials, which exchanges the weight and the distance. "
    "The report gives no proof.",
    formula=r"\binom{n}{w}C_d(n-w,w) = \binom{n}{d}C_w(n-d,d)",
    variables={"n": "natural, tested to 6 (12 thorough)", "d": "0..n"},
    statement=checks.get_reciprocity_sides,
    checks=[checks.compare_library_coefficients, lean_checks.prove_reciprocity],
    mutants={"no binomials": lambda choose, C, n, w, d: (C(d, n - w, w), C(w, n - d, d))},
    uses=["eq68"],
)

eq86 = Claim(
    "eq86",
    "The inverse of Kanerva's rule depends on the distance $d$ alone, and is a sum over the "
    "weights.",
    formula=r"A_{\dot{x},x}^{-1}(n,r) = 2^{-n} \sum_{w=0}^{n} {\binom{n}{w}}"
    r" \frac{C_d(n-w,w)}{\binom{n}{d} \sum_{\rho=0}^{r} C_{\rho}(n-w,w)}",
    domain="the rule has an inverse, as the report states before EQ 80",
    where=INVERTIBLE,
    definitions=DISTANCE,
    statement=checks.get_inverse_term,
    checks=[
        checks.compare_library_inverse,
        checks.derive_inverse_term,
        lean_checks.prove_kanerva_inverse,
    ],
    mutants=checks.INVERSE_MUTANTS,
    uses=["eq81", "eq84", "eq85", "eq87"],
)

eq87 = Definition(
    "eq87",
    "In EQ 86, $d$ is the Hamming distance between the address and the input.",
    formula=r"d = d_n(\dot{x}, x)",
    definitions={"d": r"\|\dot{x} - x\|"},
)

footnote7 = Claim(
    "footnote7",
    "For $n$ up to $8$, the rule times the inverse of EQ 86 is the identity matrix.",
    domain=r"the 30 of the 45 pairs $0 \le r \le n \le 8$ for which the rule has an inverse",
    statement=checks.get_inverse_term,
    checks=[checks.multiply_literal_matrices],
    mutants=checks.INVERSE_MUTANTS,
)

_PAIR = r"A_{x,x'}^{-1}(n,r)A_{x',x}(n,r)"
_INTACT_LINES = (
    rf"\begin{{aligned}} (A^{{-1}}A)_{{x,x}}(n,r) &= \sum_{{x'}} {_PAIR}, \\"
    rf" &= \sum_{{d=0}}^{{n}} \sum_{{x'|d_{{n}}(x,x') = d}} {_PAIR}, \\"
    rf" &= \sum_{{d=0}}^{{n}} {_PAIR}\sum_{{x'|d_{{n}}(x,x') = d}} 1, \\"
)

eq88 = Claim(
    "eq88",
    "On the diagonal, the inverse times the rule collapses to $1$.",
    formula=rf"{_INTACT_LINES} &= \sum_{{d=0}}^{{n}} {_PAIR}, \\"
    + 2 * rf" &= 2^{{-n}} \sum_{{w=0}}^{{n}} \binom{{n}}{{d}} {_PAIR}, \\"
    + r" &= 1 \end{aligned}",
    domain="outside a sum over $x'$, that symbol is a point at distance $d$ from $x$. By EQ 40 "
    "and EQ 86, the entries are the same for all such points",
    variables={"n": "natural, tested to 2 (3 thorough)", "d": "0..n", "x'": "{0,1}^n"},
    where=INVERTIBLE,
    definitions={
        r"\operatorname{flip}(x, d)": lambda x, d: [bit ^ (i < d) for i, bit in enumerate(x)],
        "x'": r"\operatorname{flip}(x, d)",
        r"\operatorname{index}(x)": lambda x: 1 + cube.encode_bits(x),
        "A_{x,y}(n, r)": r"(A(n, r))_{\operatorname{index}(x), \operatorname{index}(y)}",
        "A^{-1}_{x,y}(n, r)": r"(A(n, r)^{-1})_{\operatorname{index}(x), \operatorname{index}(y)}",
    },
    damage=Damage(
        "After the third line one summand is repeated, the count of points is lost, and $d$ is "
        "left free. The restored lines are one way from the third line to the last.",
        restored=_INTACT_LINES + r" &= \sum_{d=0}^{r} \binom{n}{d} A_{x,x'}^{-1}(n,r), \\"
        r" &= 2^{-n} \sum_{w=0}^{n} \binom{n}{w}, \\ &= 1 \end{aligned}",
    ),
    statement=lambda choose, inverse, n, d: choose(n, d) * inverse,
    checks=[checks.collapse_diagonal, lean_checks.prove_inverse_diagonal],
    mutants={"the count of points is lost": lambda choose, inverse, n, d: inverse},
    uses=["eq67", "eq76", "eq86"],
    expect="illegible",
)
