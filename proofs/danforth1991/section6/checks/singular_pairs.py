"""Checks of the pairs (n, r) for which Kanerva's rule has no inverse."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, count
from operator import add, not_, sub
from typing import Any

import sympy
import z3

from exactrecall import kanerva
from exactrecall.claims import exhaustive, smt, symbolic, upto

from ...notation import Comparison, Comparisons, Statement, create_naturals, list_distances
from ...oracles import cube
from ...tables.cube import CENSUS_N
from ..statements import (
    ONES,
    ZEROS,
    R,
    T,
    get_expansion,
    get_generating_function,
    get_parity,
    sum_coefficients_over,
)


def get_singular_weights(n: int, r: int) -> list[int] | None:
    """Return the weights of the library's SingularRuleError, or None if it finds an inverse."""
    try:
        kanerva.inverse(n, r)
    except kanerva.SingularRuleError as error:
        return error.weights
    return None


@exhaustive(n=upto(6, thorough=7), r=list_distances)
def compare_ranks(is_allowed: Statement, n: int, r: int) -> Comparison:
    """The number of labels whose eigenvalue is allowed is the rank of the literal matrix."""
    eigenvalues = (cube.get_ball_eigenvalue(n, r, alpha) for alpha in cube.list_points(n))
    return {
        "stated": sum(map(is_allowed, eigenvalues)),
        "literal rank": cube.compute_ball_rank(n, r),
        "library": kanerva.diagnose(n, r).rank,
    }


@exhaustive(n=upto(24, thorough=48), r=list_distances)
def compare_singular_weights(is_allowed: Statement, n: int, r: int) -> Comparison:
    """The library refuses to invert exactly when an eigenvalue fails, and names its weight."""
    weights = [w for w, value in enumerate(kanerva.eigenvalues(n, r)) if not is_allowed(value)]
    return {"stated": weights or None, "library": get_singular_weights(n, r)}


@smt(general=True)
def invert_diagonal_entry(is_allowed: Statement) -> Comparisons:
    """In the Walsh-Hadamard basis the rule is diagonal. It has an inverse exactly when each entry
    of the diagonal has a reciprocal.
    """
    eigenvalue, other = z3.Reals("Lambda b")
    yield z3.Implies(is_allowed(eigenvalue), eigenvalue * (1 / eigenvalue) == 1)
    yield z3.Implies(z3.Not(is_allowed(eigenvalue)), eigenvalue * other != 1)


@exhaustive(
    n=upto(10, thorough=13),
    r=list_distances,
    sum=lambda n, r: cube.list_volumes(n, r + 1)[-1:],
    eigenvalues=lambda n, r: [cube.list_ball_eigenvalues(n, r)],
)
def compare_parity_with_eigenvalues(
    relation: Statement, n: int, r: int, sum: int, eigenvalues: list[int]
) -> Comparison:
    """The parity of the sum of binomial coefficients, against the literal eigenvalues."""
    return relation(sum % 2 == 1, 0 not in eigenvalues)


@smt(general=True)
def prove_odd_suffices(relation: Statement) -> Comparison:
    """If the rule has no inverse then some eigenvalue is zero, and by EQ 79 the sum has the parity
    of that eigenvalue.
    """
    (total, eigenvalue), invertible = z3.Ints("sum Lambda"), z3.Bool("invertible")
    premises = z3.Or(invertible, eigenvalue == 0), get_parity(eigenvalue) == get_parity(total)
    return z3.Implies(z3.And(*premises), relation(get_parity(total) == -1, invertible))


@exhaustive(general=True)
def compute_example_ranks(pairs: Sequence[tuple[int, int]]) -> Comparisons:
    """Examples suffice. In each, $n$ is no power of two and the literal matrix has full rank."""
    for n, r in pairs:
        yield n.bit_count() > 1
        yield {f"rank of $A({n}, {r})$": cube.compute_ball_rank(n, r), "full rank": 2**n}


def get_closed_form(C: Statement, n: Any, r: Any, weight: Any) -> Any:
    """Return the eigenvalue of Kanerva's rule at a positive weight."""
    return C(r, n - weight, weight - 1)


@symbolic(general=True)
def compare_generating_functions(get_eigenvalue: Statement) -> Comparison:
    """The values at $r$ and $r - 1$ must differ by the shell's eigenvalue, and start from $0$. So
    $1 - t$ times their generating function must be that of EQ 67.
    """
    n, weight = ZEROS + ONES + 1, ONES + 1
    series = get_eigenvalue(sum_coefficients_over(R), n, R, weight)
    return (1 - T) * series, get_generating_function(n, weight, T)


@exhaustive(m=upto(24, thorough=64, start=1))
def compare_zeros_at_odd_n(get_weights: Statement, m: int) -> Comparisons:
    """The library's eigenvalues are zero there."""
    n, (odd_weight, middle_weight) = 2 * m + 1, get_weights(m)
    for r, weight in [*((r, odd_weight) for r in range(1, n, 2)), (m, middle_weight)]:
        yield {"stated": 0, f"at $r = {r}$, weight ${weight}$": kanerva.eigenvalues(n, r)[weight]}


@symbolic(general=True)
def apply_symmetries(get_weights: Statement) -> Comparisons:
    r"""The eigenvalues for $0 \le r \le 2m$ are the coefficients of a polynomial. At the first
    weight it is even, so it has no odd power. At the second, reversing its coefficients changes
    their sign, so the middle one is zero.
    """
    m, t = create_naturals("j") + 1, sympy.Symbol("t", positive=True)
    n, (odd_weight, middle_weight) = 2 * m + 1, get_weights(m)

    def get_polynomial(weight: Any, t: Any) -> Any:
        return get_closed_form(lambda _, a, b: get_expansion(a, b, t), n, R, weight)

    yield get_polynomial(odd_weight, -t), get_polynomial(odd_weight, t)
    reciprocal = t ** (2 * m) * get_polynomial(middle_weight, 1 / t).subs(1 + 1 / t, (1 + t) / t)
    yield reciprocal, -get_polynomial(middle_weight, t)


def _iter_zero_weights(max_n: int) -> Iterator[tuple[int, dict[int, list[int]]]]:
    """Yield each n, and its singular radii with their zero weights, by EQ 61 and 70 alone."""
    table = [[1]]
    for n in range(max_n + 1):
        zeros: dict[int, list[int]] = {}
        for weight, row in enumerate(table):
            if 0 in (sums := list(accumulate(row))):
                for r in compress(count(), map(not_, sums)):
                    zeros.setdefault(r, []).append(weight)
        yield n, dict(sorted(zeros.items()))
        last_row = list(map(sub, [*table[-1], 0], [0, *table[-1]]))
        table = [*(list(map(add, [*row, 0], [0, *row])) for row in table), last_row]


@exhaustive(general=True)
def compare_census(is_trivial: Statement) -> Comparisons:
    """Every eigenvalue of every pair in the domain is computed exactly, by EQ 61 and 70. The zeros
    are those of the library's census, weight for weight, and of its singular radii.
    """
    witnesses = kanerva.take_census(CENSUS_N).witnesses
    pairs: dict[tuple[int, int], list[int]] = {}
    for n, zeros in _iter_zero_weights(CENSUS_N):
        trivial_radii = {r for r in range(n + 1) if is_trivial(n, r)}
        yield {
            f"singular radii at $n = {n}$": list(zeros),
            "stated": [r for r in range(n + 1) if r in trivial_radii or (n, r) in witnesses],
            "library": kanerva.singular_radii(n),
        }
        pairs |= {(n, r): weights for r, weights in zeros.items() if r not in trivial_radii}
        if n <= 20:
            yield {f"further pairs to $n = {n}$": list(pairs), "library": kanerva.census(n)}
    yield {"further pairs": pairs, "library": witnesses}
