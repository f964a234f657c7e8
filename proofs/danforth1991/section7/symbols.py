"""The symbols of sections 7 and 9.2.

The rule is a Kronecker power of EQ 91, which eq90 and eq91 compare with EQ 89. Its inverse is found
by elimination. The unit eigenvectors are the library's.
"""

from typing import Any

from flint import fmpz_mat

from exactrecall import scd

from ..oracles import ternary
from ..oracles.radial_balls import enclose_constant


def _enclose_eigenvector(label: Any) -> list[Any]:
    """Return the library's eigenvector. A scalar `label` is a label of one bit."""
    vector = scd.eigenvector(label if isinstance(label, tuple) else [label])
    balls = {entry: enclose_constant(entry) for entry in set(vector)}
    return [balls[entry] for entry in vector]


def _enclose_element(label: ternary.Point, address: ternary.Point, n: int) -> Any:
    return enclose_constant(scd.eigenvector(label)[ternary.list_points(n).index(tuple(address))])


def _enclose_root(a: int) -> Any:
    """Return the smallest, middle or largest eigenvalue of A(1), for `a` = -1, 0 or 1."""
    roots: Any = fmpz_mat(ternary.build_matrix(1).tolist()).charpoly().complex_roots()
    return sorted(root.real for root, _ in roots)[a + 1]


ONE_BIT_RULE = r"\begin{bmatrix} 1 & 1 & 0 \\ 1 & 1 & 1 \\ 0 & 1 & 1 \end{bmatrix}"  # EQ 91

VARIABLES = {
    "n": "positive integer, tested to 2 (4 thorough)",
    r"x, \dot{x}, \alpha": "{-1,0,1}^n",
    "a, b, c, d": "{-1,0,1}",
}

# A formula indexes a matrix with x_1 as the least significant digit, and the library with x_1 as
# the most significant. The matrices agree, because EQ 89 treats all coordinates alike.
DEFINITIONS: dict[str, Any] = {
    r"P \otimes Q": "kronecker_product",
    "A(1)": ONE_BIT_RULE,
    "A(n)": r"A(1) \otimes A(n-1)",
    "A": "A(n)",
    r"\Psi_{a}": _enclose_eigenvector,
    r"\Psi_{a, x}(n)": _enclose_element,
    r"\lambda_{a}": _enclose_root,
    r"\lambda_{\pm}": r"\lambda_{\pm 1}",
    r"\Lambda_{\alpha}": r"\Psi_{\alpha}^T A \Psi_{\alpha}",  # the Rayleigh quotient
    "n_{a}": r"\sum_{i=1}^{n} I[\alpha_i = a]",
    r"n_{\pm}": r"n_{\pm 1}",
    "k_{t}": r"\sum_{i=1}^{n} I[t = |\dot{x}_i + x_i|]",  # EQ 107
}

# The inverse for one bit, and its entries by the values -1, 0 and 1.
ONE_BIT_INVERSE = {"A^{-1}(1)": "(A(1))^{-1}", "B(a, b)": "(A^{-1}(1))_{a + 2, b + 2}"}
