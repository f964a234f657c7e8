"""Checks of the rule and its eigensystem (EQ 89-102)."""

from collections import Counter
from collections.abc import Mapping
from itertools import compress
from math import prod
from typing import Any

import numpy as np
import sympy
from sympy import Matrix

from exactrecall import scd
from exactrecall.claims import Check, Induction, exhaustive, symbolic, upto

from ...notation import Comparison, Comparisons, Statement, create_naturals, create_operators
from ...oracles import ternary
from ...oracles.ternary import TRITS, Point, get_eigenvalue, get_eigenvector, list_points
from ...printed import read_back
from ...tables import scd as tables

DIMENSIONS = upto(4, thorough=5)
RULE = Matrix(ternary.build_matrix(1))
_LAMBDA = sympy.Symbol("lambda")
_A, _PSI = create_operators("A Psi")  # for the other coordinates
_LABEL_COUNTS = {a: create_naturals(f"n_{a}") for a in TRITS}


def increment_count(counts: Mapping[int, Any], key: int) -> dict[int, Any]:
    """Return a copy of `counts`, with 1 added at `key`."""
    return {**counts, key: counts[key] + 1}


def _apply_block_rule(blocks: Any, eigenvalue: Any) -> Any:
    """Return A(n + 1) times `blocks` * Psi, over Psi, given A(n) Psi = `eigenvalue` * Psi."""
    return ((RULE * _A) * (blocks * _PSI)).expand().subs(_A * _PSI, eigenvalue * _PSI) / _PSI


@exhaustive(n=DIMENSIONS, x=list_points, address=list_points)
def compare_activations(rule: Statement, n: int, x: Point, address: Point) -> Comparison:
    """The literal rule, which the other claims use, is compared with the library's."""
    return {"literal": rule(x, address), "library": scd.activation(x, address)}


@exhaustive(n=DIMENSIONS)
def compare_activation_matrix(rule: Statement, n: int) -> Comparisons:
    """The library's matrix has the same entries, in the same order."""
    yield scd.points(n), list_points(n)
    yield {"literal": ternary.build_matrix(n, rule), "library": np.array(scd.activation_matrix(n))}


@exhaustive(general=True, prefix=[([], []), ([1], [1]), ([1], [-1])], x=TRITS, address=TRITS)
def factor_rule(factor: Statement, prefix: Any, x: int, address: int) -> Comparisons:
    """Induction on $n$, from the empty product. EQ 89 depends on the earlier coordinates only
    through whether they all match. In either case one more multiplies it by the stated factor.
    """
    extended = ternary.get_activation([*prefix[0], x], [*prefix[1], address])
    yield ternary.get_activation([], []), 1
    yield {"stated": ternary.get_activation(*prefix) * factor(x, address), "EQ 89": extended}


def create_table_check(build_table: Statement) -> Check:
    """Return the comparison of a printed matrix with the result of `build_table`."""

    @exhaustive()
    def compare_with_table(printed: str) -> Comparison:
        """The table that the library generates is read back from its LaTeX."""
        return read_back.parse_matrix(printed), read_back.parse_body(build_table())

    return compare_with_table


@symbolic(general=True)
def multiply_by_adjugate(matrix: Statement) -> Comparisons:
    r"""EQ 92 is the homogeneous system with this matrix, for free $\lambda$ and $\psi$. Multiplied
    by the adjugate, it says that the determinant times $\psi$ is $0$.
    """
    psi, M = Matrix(sympy.symbols("psi:3")), Matrix(matrix(_LAMBDA))
    yield M * psi, RULE * psi - _LAMBDA * psi
    yield M.adjugate(method="laplace") * M * psi, M.det(method="laplace") * psi


@symbolic(general=True)
def expand_determinant(cubic: Statement) -> Comparison:
    r"""The determinant of $A(1) - \lambda I$ is expanded for a free $\lambda$."""
    return cubic(_LAMBDA), (RULE - _LAMBDA * sympy.eye(3)).det(method="laplace")


@symbolic(general=True)
def factor_determinant(root: Statement) -> Comparisons:
    """The determinant is the product of the three linear factors. The library has these roots."""
    determinant = (RULE - _LAMBDA * sympy.eye(3)).det(method="laplace")
    yield prod(root(a) - _LAMBDA for a in TRITS), determinant
    yield from ({"stated": root(a), "library": scd.eigenvalue([a])} for a in TRITS)


@symbolic(general=True, a=TRITS)
def apply_one_bit_rule(vector: Statement, a: int) -> Comparisons:
    r"""Each vector is an eigenvector of $A(1)$ for $\lambda_a$, and the three are orthonormal."""
    yield RULE * vector(a), get_eigenvalue(a) * vector(a)
    yield from ((vector(a).dot(vector(b)), int(a == b)) for b in TRITS)


@symbolic(general=True)
def compare_eigenvector_table(printed: str) -> Comparison:
    """The printed matrix equals its transpose, the vectors of EQ 96 and the library's table."""
    return {
        "printed": (Psi := read_back.parse_matrix(printed)),
        "transposed": Psi.T,
        "EQ 96": Matrix.hstack(*map(get_eigenvector, (1, 0, -1))),
        "library": read_back.parse_body(tables.build_eigenvector_table()),
    }


@symbolic(general=True)
def apply_rule_to_columns(labelled: tuple[str, list[int]]) -> Comparison:
    """$A(1)$ multiplies each column of EQ 97 by the eigenvalue that has its label."""
    Psi, labels = read_back.parse_matrix(labelled[0]), labelled[1]
    return RULE * Psi, Psi * sympy.diag(*map(get_eigenvalue, labels))


@symbolic(general=True, a=TRITS)
def extend_eigenvectors(combine: Statement, a: int) -> Comparison:
    """Induction on $n$. One more coordinate splits a vector into three blocks, each a multiple of
    the shorter vector. By the mixed-product rule of the Kronecker product it is an eigenvector
    again. The vectors stay orthonormal, so $3^n$ of them are independent.
    """
    Lambda, shorter = sympy.symbols("Lambda p", nonzero=True)
    blocks = {
        b: Matrix([combine([element, shorter]) / shorter for element in get_eigenvector(b)])
        for b in TRITS
    }
    step = [(_apply_block_rule(blocks[a], Lambda), get_eigenvalue(a) * Lambda * blocks[a])]
    step += [(blocks[a].dot(blocks[b]), int(a == b)) for b in TRITS]
    return Induction(base=[(combine([]), 1)], step=step)


@symbolic(general=True, a=TRITS)
def extend_eigenvalue(combine: Statement, a: int) -> Comparison:
    r"""Induction on $n$. If the shorter vector has a free eigenvalue $\Lambda$, the Kronecker
    product $A(1) \otimes A(n)$ multiplies the longer vector by $\lambda_a \Lambda$.
    """
    Lambda, blocks = sympy.Symbol("Lambda"), get_eigenvector(a)
    step = combine([get_eigenvalue(a), Lambda]) * blocks, _apply_block_rule(blocks, Lambda)
    return Induction(base=[(combine([]), ternary.get_activation([], []))], step=[step])


@exhaustive(n=upto(2, thorough=4), label=list_points)
def apply_rule_to_library_eigenvector(combine: Statement, n: int, label: Point) -> Comparisons:
    """The literal matrix times the library's eigenvector gives the library's eigenvalue."""
    stated, Psi = sympy.expand(combine([*map(get_eigenvalue, label)])), scd.eigenvector(label)
    yield {"stated": stated, "library": scd.eigenvalue(label)}
    image = [sympy.Add(*compress(Psi, row)) for row in ternary.build_matrix(n)]
    yield {"stated": [sympy.expand(stated * entry) for entry in Psi], "literal": image}


@symbolic(general=True, a=TRITS)
def extend_eigenvalue_by_counts(eigenvalue: Statement, a: int) -> Comparison:
    r"""Induction on $n$, with free counts. One more entry $a$ multiplies the last expression by
    $\lambda_a$, as it does the product of EQ 100. The others only restate it, by EQ 95.
    """
    extended = eigenvalue(increment_count(_LABEL_COUNTS, a))
    step = extended, get_eigenvalue(a) * eigenvalue(_LABEL_COUNTS)
    return Induction(base=[(eigenvalue(Counter()), 1)], step=[step])


@exhaustive(n=upto(3, thorough=7))
def compare_spectrum(eigenvalue: Statement, n: int) -> Comparisons:
    """The library has these eigenvalues, their multiplicities and their condition number."""
    spectrum: Counter[Any] = Counter()
    for label, multiplicity in Counter(tuple(sorted(each)) for each in list_points(n)).items():
        value = scd.eigenvalue_by_counts(label.count(-1), label.count(1))
        yield {"stated": eigenvalue(Counter(label)), "library": value}
        spectrum[value] += multiplicity
    yield {"stated": dict(spectrum), "library": dict(scd.spectrum(n))}
    magnitudes = [abs(value) for value in spectrum]
    yield scd.condition_number(n) * min(magnitudes), max(magnitudes)


@symbolic(general=True, a=TRITS)
def add_label_counts(total: Statement, a: int) -> Comparison:
    """Induction on $n$: one more entry raises its own count by $1$, and so the total."""
    step = total(increment_count(_LABEL_COUNTS, a)), total(_LABEL_COUNTS) + 1
    return Induction(base=[(total(Counter()), 0)], step=[step])
