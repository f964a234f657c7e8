"""Python checks of EQ 17-27."""

from itertools import product
from typing import Any

import sympy

from exactrecall import scd
from exactrecall.claims import exhaustive, symbolic

from ...notation import Comparison, Comparisons, Statement, create_operators, label_sides
from ...oracles.matrices import SIZES, Model, create_identity, create_matrix, list_invertible_models
from ..symbols import build_kanerva_inverse

LABELS = (0, 1)


class SymbolicBasis:
    """An operator `A` with two orthonormal eigenvectors, and the general vector `y` of EQ 21.

    After EQ 20 no term mixes two labels, so two labels represent any number of them.
    """

    def __init__(self) -> None:
        self.A = create_operators("A")
        self.Psi, self.PsiT = create_operators("Psi_a Psi_b"), create_operators("PsiT_a PsiT_b")
        self.Lambda = sympy.symbols("Lambda_a Lambda_b", nonzero=True)
        self.c = sympy.symbols("c_a c_b")
        self.y = self.sum(lambda a: self.c[a] * self.Psi[a])

    def sum(self, term: Statement, index_count: int = 1) -> Any:
        """Return the sum of `term` over `index_count` labels."""
        return sympy.Add(*(term(*labels) for labels in product(LABELS, repeat=index_count)))

    def get_projector(self, a: int) -> Any:
        """Return the outer product of eigenvector `a` with itself."""
        return self.Psi[a] * self.PsiT[a]

    def sum_projectors(self, exponent: int) -> Any:
        """Return the sum of the projectors, weighted by their eigenvalues to `exponent`."""
        return self.sum(lambda a: self.Lambda[a] ** exponent * self.get_projector(a))

    def reduce_sides(self, sides: list[Any]) -> dict[str, Any]:
        """Return the comparison of `sides`, expanded and rewritten by EQ 19 and EQ 20."""
        rules = [(self.PsiT[a] * self.Psi[b], int(a == b)) for a in LABELS for b in LABELS]
        rules += [(self.A * self.Psi[a], self.Lambda[a] * self.Psi[a]) for a in LABELS] * 2
        return label_sides([sympy.expand(side).subs(rules) for side in sides])


@exhaustive(n=SIZES, model=list_invertible_models)
def multiply_by_closed_form(multiply: Statement, n: int, model: Model) -> Comparison:
    """The literal rule, Kanerva's or the SCD's, times the library's inverse of it."""
    if model.r is None:
        B = create_matrix(scd.inverse_matrix(model.n))
    else:
        B = build_kanerva_inverse(model.n, model.r)
    return multiply(model.A, B), create_identity(B.nrows())


@symbolic(general=True)
def orthogonalize_eigenvectors(inner_product: Statement) -> Comparisons:
    r"""As $A$ is symmetric, $\Psi_a^T A = \Lambda_a \Psi_a^T$. If $\Lambda_a \ne \Lambda_b$, then
    $\Psi_a^T \Psi_b$ is a combination of that equation and EQ 19, so it is $0$. If they are equal,
    a Gram-Schmidt step gives an eigenvector orthogonal to the unit vector $\Psi_a$. Any nonzero
    vector can be scaled to norm $1$.
    """
    A, PsiT_a, Psi_a, Psi_b = create_operators("A PsiT_a Psi_a Psi_b")
    Lambda, overlap = sympy.symbols("Lambda overlap")
    difference, norm = sympy.symbols("difference norm", nonzero=True)
    left, right = PsiT_a * A - (Lambda + difference) * PsiT_a, A * Psi_b - Lambda * Psi_b
    yield PsiT_a * Psi_b - inner_product(0, 1), (PsiT_a * right - left * Psi_b) / difference
    chosen = Psi_b - overlap * Psi_a
    yield A * chosen - Lambda * chosen, right - overlap * (A * Psi_a - Lambda * Psi_a)
    products = {PsiT_a * Psi_a: 1, PsiT_a * Psi_b: overlap}
    yield sympy.expand(PsiT_a * chosen).subs(products), inner_product(0, 1)
    yield (PsiT_a / norm * Psi_a / norm).subs(PsiT_a * Psi_a, norm**2), inner_product(0, 0)


@symbolic(general=True)
def apply_to_any_vector(sides: Statement) -> Comparison:
    """Both sides are applied to the general vector of EQ 21, with free coefficients and
    eigenvalues. A term is $0$ unless its labels are all equal, so two represent any number.
    """
    basis = SymbolicBasis()
    return basis.reduce_sides([side * basis.y for side in sides(basis)])


@symbolic(general=True)
def expand_each_side(sides: Statement) -> Comparison:
    """Each side is expanded by EQ 19 and 20, with free coefficients and eigenvalues. A term is $0$
    unless its labels are all equal, so two represent any number.
    """
    basis = SymbolicBasis()
    return basis.reduce_sides(sides(basis))
