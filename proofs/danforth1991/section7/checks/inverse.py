"""Checks of the inverse (EQ 103-108)."""

from collections import Counter
from typing import Any

import numpy as np
import sympy
import z3

from exactrecall import scd
from exactrecall.claims import Induction, assume, exhaustive, smt, symbolic

from ...notation import Comparison, Comparisons, Statement, create_naturals, create_operators
from ...oracles import ternary
from ...oracles.ternary import TRITS, Point, get_eigenvalue, get_eigenvector, list_points
from .eigensystem import DIMENSIONS, RULE, increment_count

_SUM_COUNTS = dict(enumerate(create_naturals("k_0:4")))


@symbolic(general=True)
def sum_one_bit_projections(term: Statement) -> Comparison:
    """By EQ 98 and 100, each term for $n$ bits is a Kronecker product of one-bit terms, so the sum
    is the Kronecker power of the one-bit sum. That inverts $A(1)$, so the power inverts $A(n)$.
    """
    total = sum((term(get_eigenvalue(a), get_eigenvector(a)) for a in TRITS), sympy.zeros(3))
    return RULE * total.applyfunc(sympy.radsimp), sympy.eye(3)


@smt(general=True, a=TRITS)
def exclude_eigenvalue(excluded: Any, a: int) -> Comparison:
    r"""Induction on $n$, by EQ 100. The empty product is not the excluded number, and a factor
    $1 + a \sqrt{2}$ turns no other number into it.
    """
    Lambda, root = z3.Reals("Lambda root")
    hypothesis = z3.And(root * root == 2, Lambda != excluded)
    return z3.Implies(hypothesis, z3.And(excluded != 1, Lambda * (1 + a * root) != excluded))


@symbolic(general=True)
def invert_blocks(combine: Statement) -> Comparison:
    r"""Induction on $n$. If the earlier factors give the inverse of $A(n)$, the stated block matrix
    is the inverse of the Kronecker product $A(n + 1) = A(1) \otimes A(n)$.
    """
    A = create_operators("A")
    blocks = RULE.inv().applyfunc(lambda entry: combine([entry, A**-1]))
    base = combine([]) * ternary.get_activation([], []), 1
    return Induction(base=[base], step=[((RULE * A) * blocks, sympy.eye(3))])


@exhaustive(general=True)
def invert_by_cofactors(invert: Statement) -> Comparison:
    """Cofactors invert $A(1)$ in integers, and the argument for EQ 104 uses only block matrices."""
    return RULE * invert(RULE), sympy.eye(3)


@symbolic(general=True)
def compare_diagonal_entries(values: tuple[int, int]) -> Comparison:
    """Let every coordinate of input and address have one value. Their distance is $0$ whatever the
    value, yet by EQ 104 the inverse has magnitude $1$ for the first value and $0$ for the other.
    """
    n = sympy.Symbol("n", integer=True, positive=True)
    return [abs(ternary.get_inverse_factor(value, value)) ** n for value in values], [1, 0]


@exhaustive(n=DIMENSIONS, x=list_points, address=list_points)
def compare_inverse_entries(inverse: Statement, n: int, x: Point, address: Point) -> Comparison:
    """Each entry is compared with the library's."""
    return {"stated": inverse(ternary.count_sums(x, address)), "library": scd.inverse(x, address)}


@exhaustive(n=DIMENSIONS)
def multiply_by_rule(inverse: Statement, n: int) -> Comparisons:
    """The literal rule times the stated matrix $B$ is the identity, and $B$ is the library's."""
    B = ternary.build_matrix(n, lambda address, x: inverse(ternary.count_sums(x, address)))
    yield {"$A B$": ternary.build_matrix(n) @ B, "I": np.eye(3**n, dtype=int)}
    yield {"stated": B, "library": np.array(scd.inverse_matrix(n))}


@symbolic(general=True, k_2=[0, sympy.Symbol("m", integer=True, positive=True)])
def extend_inverse(inverse: Statement, k_2: Any) -> Comparison:
    """Induction on $n$, with $k_2$ zero or positive. One more coordinate multiplies the formula by
    an entry of the inverse of $A(1)$, as EQ 104 requires.
    """
    k = _SUM_COUNTS | {2: k_2, 3: 0}
    step = [
        (inverse(increment_count(k, abs(a + b))), ternary.get_inverse_factor(a, b) * inverse(k))
        for a, b in list_points(2)
    ]
    return Induction(base=[(inverse(Counter()), 1)], step=step)


@symbolic(general=True, x=TRITS, address=TRITS)
def add_sum_counts(total: Statement, x: int, address: int) -> Comparison:
    """Induction on $n$: one more coordinate raises one count by $1$, and so the total."""
    step = total(increment_count(_SUM_COUNTS, abs(address + x))), total(_SUM_COUNTS) + 1
    return Induction(base=[(total(Counter()), 0)], step=[step])


@exhaustive(general=True, first=list_points(2), second=list_points(2))
def compare_factors_by_key(key: Statement, first: Point, second: Point) -> Comparison:
    """Entries of the one-bit inverse that add to the same count are equal. By EQ 104 the inverse is
    the product of such entries, in any order.
    """
    assume(key(*first) == key(*second))
    return ternary.get_inverse_factor(*first), ternary.get_inverse_factor(*second)


@exhaustive(general=True, x=TRITS, address=TRITS)
def compare_factor_magnitudes(factor: Statement, x: int, address: int) -> Comparison:
    """By EQ 104 both sides are products over the coordinates, so $n = 1$ settles every $n$."""
    return int(factor(x, address)), abs(ternary.get_inverse_factor(address, x))
