"""Section 6.1: a shell in blocks, and the recurrences that follow (EQ 43-49)."""

from typing import Any

from exactrecall.claims import Claim, Damage, Definition

from .. import lean_checks
from . import symbols
from .algebra import build_sum
from .checks import shells as checks
from .statements import extend_vector, get_blocks

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

_BIT_DISTANCE = {"d(p, q)": r"[p \ne q]"}

# In EQ 46-49, alpha labels an eigenvector on n - 1 bits, and a sign is the last bit of a label.
_EXTENSION_VARIABLES = (
    symbols.POSITIVE_DIMENSION | symbols.INTEGER_RADIUS | {r"\alpha": "{0,1}^{n-1}"}
)
_EXTENSIONS: dict[str, Any] = {
    r"\operatorname{append}(a, s)": lambda a, sign: [*a, int(sign < 0)],
    r"\operatorname{hadamard}(a)": symbols.get_library_signs,
    r"\Psi(m)": r"\Psi_{\alpha}(m)",
    r"\Psi_{\pm}(m)": r"\operatorname{hadamard}(\operatorname{append}(\alpha, \pm 1)) / \sqrt{2^m}",
    r"\lambda(m, k)": r"\lambda_{\alpha}(m, k)",
    r"\lambda_{\pm}(m, k)": r"\lambda_{\operatorname{append}(\alpha, \pm 1)}(m, k)",
}

eq43 = Definition(
    "eq43",
    r"The shell of radius $\rho$ joins the points that differ in exactly $\rho$ bits.",
    formula=r"S_{x,x}(n,\rho) = I\left[\sum_{i=1}^{n} d(x_i, \dot{x}_i) = \rho\right]",
    damage=Damage(
        "The second subscript has lost its dot.",
        restored=r"S_{x,\dot{x}}(n,\rho) = I\left[\sum_{i=1}^{n} d(x_i, \dot{x}_i) = \rho\right]",
    ),
    definitions=_BIT_DISTANCE,
)

eq44 = Claim(
    "eq44",
    "The distance that a shell tests is that of the last bit plus that of the other bits.",
    formula=r"S_{x_i, \dot{x}}(n, \rho) = I \left[d(x_n, \dot{x}_n)"
    r" + \sum_{i=1}^{n-1} d(x_i, \dot{x}_i) = \rho. \right]",
    damage=Damage(
        "The first subscript of $S$ has a stray index $i$.",
        restored=r"S_{x, \dot{x}}(n, \rho) = I \left[d(x_n, \dot{x}_n)"
        r" + \sum_{i=1}^{n-1} d(x_i, \dot{x}_i) = \rho \right]",
    ),
    variables=symbols.POSITIVE_DIMENSION,
    definitions=_BIT_DISTANCE,
    statement=lambda d, n: d(n) + build_sum("i", 1, n - 1, d),
    checks=[checks.split_distance_sum, lean_checks.prove_last_bit_split],
    mutants={"the last bit counts twice": lambda d, n: d(n) + build_sum("i", 1, n, d)},
    expect="illegible",
)

eq45 = Claim(
    "eq45",
    "A shell on $n$ bits is made of four shells on $n - 1$ bits, one for each pair of last bits.",
    formula=r"S(n, \rho) = \begin{bmatrix} S(n-1, \rho) & S(n-1, \rho-1) \\"
    r" S(n-1, \rho-1) & S(n-1, \rho) \end{bmatrix}",
    variables={
        "n": "positive integer, tested to 3 (7 thorough)",
        r"\rho": "integer, tested to 4 (8 thorough)",
    },
    statement=get_blocks,
    checks=[checks.select_block_by_last_bits, lean_checks.prove_shell_blocks],
    mutants={"the block rows are swapped": lambda smaller, rho: get_blocks(smaller, rho)[::-1]},
    uses=["eq44"],
)

eq46 = Claim(
    "eq46",
    "An eigenvector of the shells on $n - 1$ bits, followed by itself or its negative, is one on "
    "$n$ bits. This is Sylvester's construction of Hadamard matrices.",
    formula=r"\Psi_{\pm}(n) = \frac{1}{\sqrt{2}}"
    r" \begin{pmatrix} \Psi(n-1) \\ \pm \Psi(n-1) \end{pmatrix}",
    variables=_EXTENSION_VARIABLES,
    definitions=_EXTENSIONS,
    statement=extend_vector,
    checks=[checks.apply_blocks_to_extension, lean_checks.prove_extension_eigenvector],
    mutants={
        r"$1/2$ for $1/\sqrt{2}$": lambda psi, sign: [psi / 2, sign * psi / 2],
        "the lower half is kept or dropped": lambda psi, sign: extend_vector(psi, (1 + sign) // 2),
    },
    uses=["eq45"],
)

eq47 = Claim(
    "eq47",
    "Extensions with the same sign keep their inner product, and with opposite signs are "
    "orthogonal. So orthonormal vectors stay orthonormal.",
    formula=r"\begin{gathered} \Psi_{\pm}^{T}(n)\Psi_{\pm}(n) = \Psi^{T}(n-1)\Psi(n-1) = 1, \\"
    r" \Psi_{\pm}^{T}(n)\Psi_{\pm}(n) = 0 \end{gathered}",
    damage=Damage(
        "The two lines have the same left side. The text calls the second orthogonality, so we "
        r"take one of its signs for a misread $\mp$.",
        restored=r"\begin{gathered} \Psi_{\pm}^{T}(n)\Psi_{\pm}(n) = \Psi^{T}(n-1)\Psi(n-1) = 1, \\"
        r" \Psi_{\pm}^{T}(n)\Psi_{\mp}(n) = 0 \end{gathered}",
    ),
    variables=_EXTENSION_VARIABLES,
    definitions=_EXTENSIONS,
    statement=lambda sign, other_sign, inner: inner if sign == other_sign else 0,
    checks=[checks.sum_inner_products, lean_checks.prove_extension_inner_products],
    mutants={"opposite signs give $-1$": lambda sign, other_sign, inner: sign * other_sign * inner},
    expect="illegible",
)

hadamard_basis = Claim(
    "hadamard-basis",
    "Extending each vector once with each sign gives $2^n$ orthonormal vectors that span the "
    "space: the Walsh-Hadamard basis.",
    formula=r"\sum_{\alpha} \Psi_{\alpha}(n) \Psi_{\alpha}^{T}(n) = I_{2^n}",
    variables={"n": "natural, tested to 3 (4 thorough)"},
    definitions={"I_{m}": "identity_matrix"},
    statement=(+1, -1),
    checks=[checks.sum_outer_products],
    mutants={"the plus sign alone": (+1,)},
    uses=["eq46", "eq47", "eq50"],
)

eq48 = Claim(
    "eq48",
    "The block matrix of EQ 45 multiplies both halves of the vector of EQ 46 by one number.",
    formula=r"\begin{bmatrix} S(n-1,\rho) & S(n-1,\rho-1) \\ S(n-1,\rho-1) & S(n-1,\rho)"
    r" \end{bmatrix} \begin{pmatrix} \Psi(n-1) \\ \pm \Psi(n-1) \end{pmatrix}"
    r" = \lambda_{\pm}(n,\rho) \begin{pmatrix} \Psi(n-1) \\ \pm \Psi(n-1) \end{pmatrix}",
    variables=_EXTENSION_VARIABLES | {"n": "positive integer, tested to 2 (5 thorough)"},
    definitions=_EXTENSIONS,
    statement=lambda psi, sign: [psi, sign * psi],
    checks=[checks.compare_half_multiples, lean_checks.prove_extension_eigenvector],
    mutants={"the lower half is kept or dropped": lambda psi, sign: [psi, (1 + sign) // 2 * psi]},
    uses=["eq45"],
)

eq49 = Claim(
    "eq49",
    r"An extension's eigenvalue is the old one at $\rho$, plus or minus the old one at $\rho - 1$.",
    formula=r"\lambda_{+}(n,\rho) = \lambda(n-1,\rho) \pm \lambda(n-1,\rho-1)",
    damage=Damage(
        r"The subscript on the left has lost the bar of its $\pm$, which EQ 48 has.",
        restored=r"\lambda_{\pm}(n,\rho) = \lambda(n-1,\rho) \pm \lambda(n-1,\rho-1)",
    ),
    variables=_EXTENSION_VARIABLES,
    definitions=_EXTENSIONS,
    statement=lambda smaller, rho, sign: smaller(rho) + sign * smaller(rho - 1),
    checks=[checks.derive_extension_eigenvalue, lean_checks.prove_extension_eigenvector],
    mutants={r"$\mp$": lambda smaller, rho, sign: smaller(rho) - sign * smaller(rho - 1)},
    uses=["eq48"],
    expect="illegible",
)
