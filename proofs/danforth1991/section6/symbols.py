"""The symbols of the binary cube, for sections 5, 6 and 9.1.

Operators are the literal matrices, and their eigenvalues are sums over a row of them. The
eigenvectors are built by EQ 46 from EQ 50. No symbol in `DEFINITIONS` calls the library.
"""

from collections.abc import Sequence
from typing import Any

from exactrecall import hamming, kanerva

from ..oracles import cube

Bits = Sequence[int]


def _build_signs(alpha: Bits) -> list[int]:
    """Return the vector of EQ 46 and EQ 50 with the label `alpha`, times sqrt(2^n)."""
    signs = [1]
    for bit in alpha:
        signs += [-sign if bit else sign for sign in signs]
    return signs


def get_library_signs(alpha: Bits) -> Sequence[int]:
    """Return the library's Walsh-Hadamard vector with the label `alpha`."""
    return hamming.hadamard_vector(len(alpha), cube.encode_bits(alpha))


def _get_shell_eigenvalue(alpha: Bits, n: int, rho: int) -> int:
    return cube.get_shell_eigenvalue(n, rho, cube.encode_bits(alpha))


def _get_ball_eigenvalue(alpha: Bits, n: int, r: int) -> int:
    return cube.get_ball_eigenvalue(n, r, cube.encode_bits(alpha))


VARIABLES = {
    "n": "natural, tested to 3 (5 thorough)",
    r"x, \dot{x}, \alpha": "{0,1}^n",
    r"\rho, r": "0..n",
}

DEFINITIONS: dict[str, Any] = {
    r"\|x\|": "hamming_weight",
    r"d_{n}(x, y)": r"\sum_{i=1}^{n} [x_i \ne y_i]",
    r"S(n, \rho)": cube.build_shell,
    "A(n, r)": cube.build_ball,
    r"\operatorname{signs}(a)": _build_signs,
    r"\Psi_{a}(n)": r"\operatorname{signs}(a) / \sqrt{2^n}",
    r"\Psi_{a, x}(n)": r"(\operatorname{signs}(a))_{x} / \sqrt{2^n}",
    r"\lambda_{a}(n, \rho)": _get_shell_eigenvalue,
    r"\Lambda_{a}(n, r)": _get_ball_eigenvalue,
    # EQ 68 and EQ 72.
    r"C_{\rho}(a, b)": r"\sum_{k=0}^{\rho} (-1)^{k} {a \choose \rho - k} {b \choose k}",
    r"\pi(a)": r"\begin{cases} +1 & a \text{ even,} \\ -1 & a \text{ odd.} \end{cases}",
}

# The first n - 1 bits of a label, and the label with no ones.
LABELS: dict[str, Any] = {
    r"\operatorname{prefix}(a)": lambda a: a[:-1],
    r"\alpha'": r"\operatorname{prefix}(\alpha)",
    r"\lambda_{0}(n, \rho)": lambda n, rho: cube.get_shell_eigenvalue(n, rho, 0),
}

# The library's value of Kanerva's rule at the distance d.
LIBRARY_RULE: dict[str, Any] = {
    r"\operatorname{profile}(n, r, d)": lambda n, r, d: kanerva.Rule(n, r).profile[d]
}

POSITIVE_DIMENSION = {"n": "positive integer, tested to 3 (5 thorough)"}
INTEGER_RADIUS = {r"\rho": "integer, tested to 3 (6 thorough)"}
NATURAL_RADIUS = {r"\rho": "natural, tested to 4 (6 thorough)"}
