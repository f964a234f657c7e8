"""Section 6.1: the eigenvectors are the Walsh-Hadamard vectors (EQ 50-60)."""

from typing import Any

from sympy import sqrt

from exactrecall.claims import Claim, Damage, Definition

from .. import lean_checks
from ..oracles import cube
from . import symbols
from .checks import vectors as checks
from .statements import get_hadamard_entry

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

# In EQ 50-56 a label has a sign for each bit, the last bit first. The vectors are the library's.
_SIGN_LABELS: dict[str, Any] = {
    r"\operatorname{hadamard}(s)": lambda s: symbols.get_library_signs([s < 0]),
    r"\operatorname{hadamard}(s, t)": lambda s, t: symbols.get_library_signs([t < 0, s < 0]),
    r"\Psi(0)": lambda: symbols.get_library_signs([]),
    r"\Psi_{\pm}(1)": r"\operatorname{hadamard}(\pm 1) / \sqrt{2}",
    r"\Psi_{\pm +}(2)": r"\operatorname{hadamard}(\pm 1, +1) / 2",
    r"\Psi_{\pm -}(2)": r"\operatorname{hadamard}(\pm 1, -1) / 2",
}

# In EQ 58-60 the left side is the column of its values at x_n = 0 and x_n = 1.
_SPLIT_VARIABLES = symbols.POSITIVE_DIMENSION | {
    r"\alpha', x'": "{0,1}^{n-1}",
    r"\alpha_n, x_n": "0..1",
}
_SPLIT_VECTOR: dict[str, Any] = {
    r"\operatorname{append}(a, k)": lambda a, bit: [*a, bit],
    r"\operatorname{entry}(a, x)": lambda a, x: symbols.get_library_signs(a)[cube.encode_bits(x)],
    r"\Psi_{p a, q x}(m)": r"\frac{1}{\sqrt{2^m}} \begin{bmatrix}"
    r" \operatorname{entry}(\operatorname{append}(a, p), \operatorname{append}(x, 0)) \\"
    r" \operatorname{entry}(\operatorname{append}(a, p), \operatorname{append}(x, 1))"
    r" \end{bmatrix}",
}


def _declare_vector(label: str, signs: str) -> dict[str, Any]:
    """Return the arguments of Claim for the vector with `label`, whose entries have `signs`."""
    return {
        "says": f"The eigenvector with the label ${{{'}{'.join(label)}}}$ for $n = {len(label)}$.",
        "definitions": _SIGN_LABELS,
        "statement": (label, signs),
        "checks": [checks.build_vector_by_recurrence, checks.compare_generated_table],
        "mutants": {"the first sign is flipped": (label, "-" + signs[1:])},
        "uses": ["eq46", "eq50"],
    }


eq50 = Definition(
    "eq50",
    "The eigenvector on no bits is the number 1.",
    formula=r"\Psi(0) \equiv 1",
    definitions=_SIGN_LABELS,
)

eq51 = Claim(
    "eq51",
    formula=r"\Psi_{+}(1) = \frac{1}{\sqrt{2}} \begin{pmatrix} +1 \\ +1 \end{pmatrix}",
    **_declare_vector("+", "++"),
)

eq52 = Claim(
    "eq52",
    formula=r"\Psi_{-}(1) = \frac{1}{\sqrt{2}} \begin{pmatrix} +1 \\ -1 \end{pmatrix}",
    **_declare_vector("-", "+-"),
)

_EXTRA_ENTRY = "There are five entries for four points. The repeat of the last is dropped."

eq53 = Claim(
    "eq53",
    formula=r"\Psi_{++}(2) = \frac{1}{2} \begin{pmatrix} +1 \\ +1 \\ +1 \\ +1 \\ +1 \end{pmatrix}",
    damage=Damage(
        _EXTRA_ENTRY,
        restored=r"\Psi_{++}(2) = \frac{1}{2} \begin{pmatrix} +1 \\ +1 \\ +1 \\ +1 \end{pmatrix}",
    ),
    expect="illegible",
    **_declare_vector("++", "++++"),
)

eq54 = Claim(
    "eq54",
    formula=r"\Psi_{+-}(2) = \frac{1}{2} \begin{pmatrix} +1 \\ -1 \\ +1 \\ -1 \end{pmatrix}",
    **_declare_vector("+-", "+-+-"),
)

eq55 = Claim(
    "eq55",
    formula=r"\Psi_{-+}(2) = \frac{1}{2} \begin{pmatrix} +1 \\ +1 \\ -1 \\ -1 \\ -1 \end{pmatrix}",
    damage=Damage(
        _EXTRA_ENTRY,
        restored=r"\Psi_{-+}(2) = \frac{1}{2} \begin{pmatrix} +1 \\ +1 \\ -1 \\ -1 \end{pmatrix}",
    ),
    expect="illegible",
    **_declare_vector("-+", "++--"),
)

eq56 = Claim(
    "eq56",
    formula=r"\Psi_{-}(2) = \frac{1}{2} \begin{pmatrix} +1 \\ -1 \\ -1 \\ +1 \end{pmatrix}",
    damage=Damage(
        "The label has one sign for two bits. The only label left is two minus signs.",
        restored=r"\Psi_{--}(2) = \frac{1}{2} \begin{pmatrix} +1 \\ -1 \\ -1 \\ +1 \end{pmatrix}",
    ),
    expect="illegible",
    **_declare_vector("--", "+--+"),
)

eq57 = Claim(
    "eq57",
    "The eigenvectors of every shell are the Walsh-Hadamard vectors, one for each bit string "
    r"$\alpha$.",
    formula=r"\Psi_{\alpha, x}(n) = \frac{1}{\sqrt{2^n}} (-1)^{\alpha^r x}",
    damage=Damage(
        "The exponent has $r$ for the transpose sign, which the next sentence has right.",
        restored=r"\Psi_{\alpha, x}(n) = \frac{1}{\sqrt{2^n}} (-1)^{\alpha^T x}",
    ),
    statement=get_hadamard_entry,
    checks=[
        checks.compare_library_vectors,
        checks.compare_library_transform,
        checks.derive_entries_by_induction,
        lean_checks.prove_hadamard_eigenvectors,
    ],
    mutants={"the sign is flipped": lambda n, dot: get_hadamard_entry(n, dot + 1)},
    uses=["eq46", "eq50"],
    expect="illegible",
)

_LEFT_SIDE = r"\Psi_{\alpha_{n}\alpha', x_{n}x'}(n) = "
_HALF = r"\frac{1}{\sqrt{2^{n-1}}} (-1)^{(\alpha'^{T}x')}"
_EQUAL_HALVES = {"both halves are equal": lambda n, alpha_n, dot, x_n: (-1) ** dot / sqrt(2**n)}

eq58 = Claim(
    "eq58",
    "The last bit of $x$ splits a Walsh-Hadamard vector into two halves.",
    formula=_LEFT_SIDE + r"\frac{1}{\sqrt{2^{n}}} \begin{bmatrix}"
    r" (-1)^{(\alpha_{n} \cdot 0 + \alpha'^{T}x')} \\"
    r" (-1)^{(\alpha_{n} \cdot 1 + \alpha'^{T}x')} \end{bmatrix}",
    variables=_SPLIT_VARIABLES,
    definitions=_SPLIT_VECTOR,
    statement=lambda n, alpha_n, dot, x_n: (-1) ** (alpha_n * x_n + dot) / sqrt(2**n),
    checks=[checks.compare_halves],
    mutants=_EQUAL_HALVES,
)

eq59 = Claim(
    "eq59",
    r"A factor $1/\sqrt{2}$ comes out of both halves, and $(-1)^{\alpha_n}$ out of the lower.",
    formula=rf"{_LEFT_SIDE}\frac{{1}}{{\sqrt{{2}}}} \begin{{bmatrix}} {_HALF} \\"
    rf" (-1)^{{\alpha_{{n}}}} {_HALF} \\ (-1)^{{\alpha_{{n}}}} {_HALF} \end{{bmatrix}}",
    damage=Damage(
        "The lower half appears twice.",
        restored=rf"{_LEFT_SIDE}\frac{{1}}{{\sqrt{{2}}}} \begin{{bmatrix}} {_HALF} \\"
        rf" (-1)^{{\alpha_{{n}}}} {_HALF} \end{{bmatrix}}",
    ),
    variables=_SPLIT_VARIABLES,
    definitions=_SPLIT_VECTOR,
    statement=lambda n, alpha_n, dot, x_n: (
        (-1) ** (alpha_n * x_n) * (-1) ** dot / (sqrt(2) * sqrt(2 ** (n - 1)))
    ),
    checks=[checks.compare_halves],
    mutants=_EQUAL_HALVES,
    expect="illegible",
)

eq60 = Claim(
    "eq60",
    "Each half is the Walsh-Hadamard vector on $n - 1$ bits, so EQ 57 satisfies EQ 46.",
    formula=_LEFT_SIDE + r"\frac{1}{\sqrt{2}} \begin{bmatrix} \Psi_{\alpha', x'}(n-1) \\"
    r" (-1)^{\alpha_{n}}\Psi_{\alpha', x'}(n-1) \end{bmatrix}",
    variables=_SPLIT_VARIABLES,
    definitions=_SPLIT_VECTOR,
    statement=lambda n, alpha_n, dot, x_n: (
        (-1) ** (alpha_n * x_n) * get_hadamard_entry(n - 1, dot) / sqrt(2)
    ),
    checks=[checks.compare_halves],
    mutants=_EQUAL_HALVES,
)

hadamard_for_every_rule = Claim(
    "hadamard-for-every-rule",
    "The Walsh-Hadamard vectors are eigenvectors of every rule on the cube that depends on the "
    "distance alone. Each shell adds its eigenvalue times the rule's value there.",
    formula=r"\sum_{\dot{x}} f(d_n(x, \dot{x})) \Psi_{\alpha, \dot{x}}(n)"
    r" = \Psi_{\alpha, x}(n) \sum_{\rho=0}^{n} f(\rho) \lambda_{\alpha}(n, \rho)",
    domain="every $n$ and every function $f$ of the distance",
    variables={"c": "real^{n+1}"},
    definitions={"f(k)": "c_{k+1}"},
    statement=lambda alpha_i, x_i: (-1) ** (alpha_i * x_i),
    checks=[checks.translate_sum_by_xor],
    mutants={"0 for $-1$": lambda alpha_i, x_i: 1 - alpha_i * x_i},
    uses=["eq57"],
)
