"""Sections 5.0 and 5.1: an operator and its inverse as sums over eigenvectors (EQ 17-27)."""

from typing import Any

from exactrecall.claims import Claim, Definition

from ..oracles import cube
from ..section6 import symbols as cube_symbols
from . import symbols
from .checks import spectra as checks

# A is the literal matrix of any radial rule on the cube, with the value f_{d+1} at distance d.
# Its eigenvectors and eigenvalues, and the transform y of the coefficients c, are the library's.
VARIABLES = {
    "n": "positive integer, tested to 2 (4 thorough)",
    "f": "real^{n+1}",
    "c": "real^{2^n}",
    "a, b": "{0,1}^n",
}
DEFINITIONS: dict[str, Any] = {
    "I_{k}": "identity_matrix",
    "I": "I_{2^n}",
    r"\delta_{i,j}": "kronecker_delta",
    r"\operatorname{rule}(f)": symbols.build_literal_rule,
    "A": r"\operatorname{rule}(f)",
    r"\operatorname{signs}(a)": cube_symbols.get_library_signs,
    r"\Psi_{a}": r"\operatorname{signs}(a) / \sqrt{2^n}",
    r"\operatorname{eigenvalue}(f, a)": symbols.get_eigenvalue,
    r"\Lambda_{a}": r"\operatorname{eigenvalue}(f, a)",
    r"\operatorname{transform}(c)": symbols.transform_coefficients,
    "y": r"\operatorname{transform}(c) / \sqrt{2^n}",
}

ONE_BIT = {"n": "positive integer, tested to 1 (4 thorough)"}  # for the long chains

COMPLETE = "any complete orthonormal set of eigenvectors in a finite space"
INVERTIBLE = f"{COMPLETE}, with no zero eigenvalue"

eq17 = Definition(
    "eq17",
    "$B$ is the inverse of $A$, in a discrete space.",
    formula=r"\sum_{\dot{x}} A_{x, \dot{x}} B_{\dot{x}, x'} = \delta_{x, x'}",
    variables={"r": "0..n", r"x, x', \dot{x}": "{0,1}^n"},
    definitions={
        r"\operatorname{ball}(n, r)": cube.build_ball,
        "A": r"\operatorname{ball}(n, r)",
        r"\operatorname{inverse}(n, r)": symbols.build_kanerva_inverse,
        "B": r"\operatorname{inverse}(n, r)",
    },
    statement=lambda A, B: A * B,
    checks=[checks.multiply_by_closed_form],
    mutants={"$B$ twice": lambda A, B: B * B},
)

eq18 = Definition(
    "eq18",
    "$B$ is the inverse of $A$, in a continuous space.",
    formula=r"\int A(x, \dot{x})B(\dot{x}, x')d\dot{x} = \delta(x - x')",
    not_evaluated="its right side is a distribution, which has no value at a point",
)

eq19 = Definition(
    "eq19",
    r"$\Psi$ is an eigenvector of $A$, with eigenvalue $\Lambda$. On $n$ bits it has $2^n$ "
    "components.",
    formula=r"A\Psi = \Lambda\Psi",
    definitions={r"\Psi": r"\Psi_{a}", r"\Lambda": r"\Lambda_{a}"},
)

footnote5 = Definition(
    "footnote5",
    r"$\Lambda$ is an eigenvalue of a whole rule, and $\lambda$ that of a shell. EQ 31 relates "
    "the two.",
)

eq20 = Claim(
    "eq20",
    "The eigenvectors of a real symmetric operator can be taken to be orthonormal.",
    formula=r"\Psi_a^T \Psi_b = \delta_{a,b}",
    domain="finite spaces. The vectors of a repeated eigenvalue are chosen orthogonal, as the "
    "report does in EQ 57 and 98",
    statement=lambda a, b: int(a == b),
    checks=[checks.orthogonalize_eigenvectors],
    mutants={"always $1$": lambda a, b: 1, "always $0$": lambda a, b: 0},
)

eq21 = Definition(
    "eq21",
    "The eigenvectors are complete if every vector is a linear combination of them.",
    formula=r"y = \sum_{a} c_{a} \Psi_{a}",
)

eq22 = Claim(
    "eq22",
    "The outer products of a complete orthonormal set of eigenvectors sum to the identity.",
    formula=r"I = \sum_{a} \Psi_{a} \Psi_{a}^{T}",
    domain=COMPLETE,
    statement=lambda e: (1, e.sum(e.get_projector)),
    checks=[checks.apply_to_any_vector],
    mutants={"all pairs": lambda e: (1, e.sum(lambda a, b: e.Psi[a] * e.PsiT[b], 2))},
    uses=["eq21"],
)

eq23 = Claim(
    "eq23",
    "The sum of EQ 22 leaves every vector unchanged.",
    formula=r"\begin{aligned} Iy &= \left(\sum_{a} \Psi_{a} \Psi_{a}^{T}\right) "
    r"\left(\sum_{b} c_{b} \Psi_{b}\right) = \sum_{a, b} c_{b} \Psi_{a} \Psi_{a}^{T} \Psi_{b}, \\ "
    r"&= \sum_{a, b} c_{b} \Psi_{a} \delta_{a, b} = \sum_{a} c_{a} \Psi_{a} = y \end{aligned}",
    domain=COMPLETE,
    variables=ONE_BIT,
    statement=lambda e: [
        e.sum(e.get_projector) * e.y,
        e.sum(lambda a, b: e.c[b] * e.get_projector(a) * e.Psi[b], 2),
        e.sum(lambda a, b: e.c[b] * e.Psi[a] * int(a == b), 2),
        e.y,
    ],
    checks=[checks.expand_each_side],
    mutants={r"no $\delta$": lambda e: [e.sum(lambda a, b: e.c[b] * e.Psi[a], 2), e.y]},
    uses=["eq21"],
)

eq24 = Claim(
    "eq24",
    "The spectral theorem: an operator is the sum of the outer products of its eigenvectors, "
    "weighted by the eigenvalues.",
    formula=r"A = \sum_{a} \Lambda_{a} \Psi_{a} \Psi_{a}^{T}",
    domain=COMPLETE,
    statement=lambda e: (e.A, e.sum_projectors(1)),
    checks=[checks.apply_to_any_vector],
    mutants={"eigenvalues squared": lambda e: (e.A, e.sum_projectors(2))},
    uses=["eq19", "eq21"],
)

eq25 = Claim(
    "eq25",
    "The sum of EQ 24 has the operator's eigenvectors and eigenvalues.",
    formula=r"A\Psi_{b} = \left(\sum_{a} \Lambda_{a} \Psi_{a} \Psi_{a}^{T}\right)\Psi_{b} = "
    r"\sum_{a} \Lambda_{a} \Psi_{a} \delta_{a,b} = \Lambda_{b} \Psi_{b}",
    domain=COMPLETE,
    variables=ONE_BIT,
    statement=lambda e: [  # b is the first label
        e.A * e.Psi[0],
        e.sum_projectors(1) * e.Psi[0],
        e.sum(lambda a: e.Lambda[a] * e.Psi[a] * int(a == 0)),
        e.Lambda[0] * e.Psi[0],
    ],
    checks=[checks.expand_each_side],
    mutants={"no eigenvalue": lambda e: [e.sum_projectors(1) * e.Psi[0], e.Psi[0]]},
)

eq26 = Claim(
    "eq26",
    "If no eigenvalue is zero, the inverse is the sum of EQ 24 with their reciprocals.",
    formula=r"A^{-1} = \sum_{a} \Lambda_a^{-1} \Psi_a \Psi_a^T",
    domain=INVERTIBLE,
    statement=lambda e: (1, e.A * e.sum_projectors(-1)),  # both sides times A
    checks=[checks.apply_to_any_vector],
    mutants={"the negatives": lambda e: (1, -e.A * e.sum_projectors(1))},
    uses=["eq19", "eq21"],
)

eq27 = Claim(
    "eq27",
    "The product of the sums of EQ 24 and 26 is the identity.",
    formula=r"\begin{aligned} AA^{-1} &= \left(\sum_{a} \Lambda_{a} \Psi_{a} \Psi_{a}^{T}\right) "
    r"\left(\sum_{b} \Lambda_{b}^{-1} \Psi_{b} \Psi_{b}^{T}\right) = "
    r"\sum_{a,b} \Lambda_{a} \Lambda_{b}^{-1} \Psi_{a} \Psi_{a}^{T} \Psi_{b} \Psi_{b}^{T}, \\ "
    r"&= \sum_{a} \Lambda_{a} \Lambda_{a}^{-1} \Psi_{a} \Psi_{a}^{T} = "
    r"\sum_{a} \Psi_{a} \Psi_{a}^{T} = I \end{aligned}",
    domain=INVERTIBLE,
    variables=ONE_BIT,
    statement=lambda e: [
        e.sum_projectors(1) * e.sum_projectors(-1),
        e.sum(lambda a, b: e.Lambda[a] / e.Lambda[b] * e.get_projector(a) * e.get_projector(b), 2),
        e.sum(e.get_projector),
    ],
    checks=[checks.expand_each_side],
    mutants={"$A^2$": lambda e: [e.sum_projectors(1) ** 2, e.sum(e.get_projector)]},
    uses=["eq22"],
)

natural_data = Claim(
    "natural-data",
    "Data that form an eigenvector are stored times the eigenvalue, and read times its square "
    "(section 5.1).",
    formula=r"\dot{y} = \Lambda_a \Psi_a, \qquad s = \Lambda_a^2 \Psi_a",
    domain="the same rule for writing and reading",
    definitions={
        r"\operatorname{contents}(f, v)": symbols.get_contents,
        r"\dot{y}": r"\operatorname{contents}(f, \operatorname{signs}(a)) / \sqrt{2^n}",
        r"\operatorname{reads}(f, v)": symbols.read_every_address,
        "s": r"\operatorname{reads}(f, \operatorname{signs}(a)) / \sqrt{2^n}",
    },
    statement=lambda e: [
        e.A * e.A * e.Psi[0],
        e.Lambda[0] * e.A * e.Psi[0],
        e.Lambda[0] ** 2 * e.Psi[0],
    ],
    checks=[checks.expand_each_side],
    mutants={"not squared": lambda e: [e.A * e.A * e.Psi[0], e.Lambda[0] * e.Psi[0]]},
    uses=["eq19"],
)
