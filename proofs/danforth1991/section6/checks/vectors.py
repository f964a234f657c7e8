"""Checks of the Walsh-Hadamard vectors (EQ 51-60)."""

from typing import Any

import numpy as np
from sympy import Matrix, sqrt

from exactrecall import hamming
from exactrecall.claims import Induction, exhaustive, symbolic, upto

from ...notation import BITS, Comparison, Comparisons, Statement
from ...oracles import cube
from ...printed import read_back
from ...tables import cube as tables
from ..statements import DOT, N, extend_vector, get_hadamard_entry


def _parse_vector(label: str, signs: str) -> Any:
    return Matrix([int(f"{sign}1") for sign in signs]) / sqrt(2 ** len(label))


@exhaustive(general=True)
def build_vector_by_recurrence(vector: tuple[str, str]) -> Comparison:
    r"""EQ 46 is applied to $\Psi(0) = 1$ for each sign of the label, from the right."""
    psi = Matrix([1])
    for sign in reversed(vector[0]):
        psi = Matrix.vstack(*extend_vector(psi, int(f"{sign}1")))
    return {"printed": _parse_vector(*vector), "EQ 46": psi}


@exhaustive()
def compare_generated_table(vector: tuple[str, str]) -> Comparison:
    """The generated LaTeX table, read back, has this vector in the row with this label."""
    generated = {
        label.text: [factor.value * entry.value for entry in entries]
        for _, label, factor, *entries in read_back.parse_rows(
            tables.build_hadamard_table()
        ).values()
    }
    return {"printed": list(_parse_vector(*vector)), "table": generated.get(vector[0])}


def _build_sign_matrix(entry: Statement, n: int) -> Any:
    """Return the stated vectors as rows, times sqrt(2^n)."""
    signs = [int(entry(n, dot) * sqrt(2**n)) for dot in range(n + 1)]
    points = cube.list_points(n)
    return np.array([[signs[cube.count_ones(alpha & x)] for x in points] for alpha in points])


@exhaustive(n=upto(6, thorough=8))
def compare_library_vectors(entry: Statement, n: int) -> Comparisons:
    """These are the library's vectors, and its transforms of the unit vectors. Every literal
    shell multiplies each by the library's eigenvalue.
    """
    labels, vectors = cube.list_points(n), _build_sign_matrix(entry, n)
    units = np.eye(2**n, dtype=int).tolist()
    yield {
        "stated": vectors,
        "library": np.array([hamming.hadamard_vector(n, alpha) for alpha in labels]),
        "transforms": np.array([hamming.walsh_hadamard(unit) for unit in units]),
    }
    for rho in range(n + 1):
        eigenvalues = [hamming.shell_eigenvalue(n, rho, cube.count_ones(a)) for a in labels]
        yield {
            "shell times vectors": cube.build_shell(n, rho) @ vectors.T,
            "vectors times eigenvalues": vectors.T * eigenvalues,
        }


@exhaustive(n=upto(12, thorough=15))
def compare_library_transform(entry: Statement, n: int) -> Comparison:
    """The library's Walsh-Hadamard transform gives the inner products with these vectors, for a
    Kronecker product, whose inner products factor bit by bit.
    """
    one_bit = _build_sign_matrix(entry, 1)
    values = inner = np.array([1])
    for ratio in range(2, n + 2):
        values, inner = np.kron([1, ratio], values), np.kron(one_bit @ [1, ratio], inner)
    return {
        "stated": inner,
        "walsh_hadamard": np.array(hamming.walsh_hadamard(values.tolist())),
        "walsh_hadamard_array": hamming.walsh_hadamard_array(values),
    }


@symbolic(general=True, alpha_n=BITS, x_n=BITS)
def derive_entries_by_induction(entry: Statement, alpha_n: int, x_n: int) -> Induction:
    r"""Induction on $n$. For $n = 0$ the formula gives 1. One more bit adds $\alpha_n x_n$ to the
    inner product, and the formula then gives the half of EQ 46 that $x_n$ selects.
    """
    halves = extend_vector(entry(N, DOT), (-1) ** alpha_n)
    return Induction(
        base=[(entry(0, 0), 1)], step=[(entry(N + 1, DOT + alpha_n * x_n), halves[x_n])]
    )


@symbolic(general=True, alpha_n=BITS, x_n=BITS)
def compare_halves(half: Statement, alpha_n: int, x_n: int) -> Comparison:
    """For any $n$ and any inner product of the other bits, each half equals both EQ 57, and
    EQ 46 applied to EQ 57 on $n - 1$ bits.
    """
    return {
        "stated": half(N + 1, alpha_n, DOT, x_n),
        "EQ 57": get_hadamard_entry(N + 1, DOT + alpha_n * x_n),
        "EQ 46": extend_vector(get_hadamard_entry(N, DOT), (-1) ** alpha_n)[x_n],
    }


@exhaustive(general=True, alpha_i=BITS, x_i=BITS, u_i=BITS)
def translate_sum_by_xor(sign: Statement, alpha_i: int, x_i: int, u_i: int) -> Comparisons:
    r"""Substitute $\dot{x} = x \oplus u$, which permutes the cube. Bit by bit, the distance is
    $u_i$ and the sign of EQ 57 is that of $x_i$ times that of $u_i$. So the sum is
    $\Psi_{\alpha,x}$ times $\sum_u f(\|u\|) (-1)^{\alpha^T u}$, in which the terms of weight
    $\rho$ sum to $f(\rho) \lambda_\alpha(n, \rho)$.
    """
    yield cube.get_distance(x_i, x_i ^ u_i), u_i
    yield sign(alpha_i, x_i ^ u_i), sign(alpha_i, x_i) * sign(alpha_i, u_i)
