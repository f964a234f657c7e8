"""Checks of the shape of the inverse of Kanerva's rule (Figures 8 and 9)."""

from collections.abc import Sequence
from typing import Any

import sympy
import z3

from exactrecall import kanerva
from exactrecall.claims import assume, exhaustive, smt, symbolic, upto

from ...notation import Comparison, Comparisons, Statement, get_indicator, list_distances
from ...oracles import cube
from ...printed import read_back
from ...tables import cube as tables
from ..statements import ONES, ZEROS, get_activation, get_generating_function
from .inverse import compute_profile, get_inverse_term
from .singular_pairs import get_singular_weights


def assume_inverse(n: int, r: int) -> Sequence[Any]:
    """Return the library's inverse, or skip the case if there is none."""
    assume(0 not in kanerva.eigenvalues(n, r))
    return kanerva.inverse(n, r)


@exhaustive()
def compare_generated_table(get_term: Statement) -> Comparison:
    """The generated LaTeX table of the figure, read back, has the values of EQ 86 at all 63
    points.
    """
    profiles = [compute_profile(get_term, tables.BITS, r) for r in range(1, tables.BITS)]
    rows = read_back.parse_rows(tables.build_figure8()).values()
    return {
        "stated": list(zip(*profiles, strict=True)),
        "table": [[cell.value for cell in row] for row in rows],
    }


@exhaustive(n=upto(24, thorough=64, start=1))
def compare_with_identity(r: int, n: int) -> Comparison:
    """The library's inverse is $1$ at distance $0$, and $0$ elsewhere."""
    return {"stated": [1] + [0] * n, "library": assume_inverse(n, r)}


@smt(general=True)
def prove_rule_is_identity(r: int) -> Comparison:
    """The rule itself is then the identity matrix, which is its own inverse."""
    distance = z3.Int("distance")
    return z3.Implies(distance >= 0, get_activation(distance, r) == get_indicator(distance == 0))


@exhaustive(n=upto(6, thorough=8, start=1))
def compute_rank(get_radius: Statement, n: int) -> Comparisons:
    """The literal matrix has rank $1$, and the library refuses to invert it."""
    yield {"stated": 1, "literal rank": cube.compute_ball_rank(n, get_radius(n))}
    yield {"stated": range(1, n + 1), "singular weights": get_singular_weights(n, get_radius(n))}


@smt(general=True)
def prove_rows_equal(get_radius: Statement) -> Comparison:
    """Every entry of the matrix is $1$. It has at least two rows, so it is singular."""
    n, d = z3.Ints("n d")
    return z3.Implies(z3.And(d >= 0, d <= n), get_activation(d, get_radius(n)) == 1)


@exhaustive(n=upto(20, thorough=48), r=list_distances)
def compare_extreme_signs(applies: Statement, n: int, r: int) -> Comparison:
    """The library's inverse has a positive and a negative value."""
    assume(applies(r))
    inverse = assume_inverse(n, r)
    return min(inverse) < 0 < max(inverse)


@smt(general=True)
def derive_both_signs(applies: Statement) -> Comparisons:
    r"""Let $b_d$ be the inverse at distance $d$, and $s$ its sum over the points closer than $r$.
    The ball about a neighbour of the center has those points, and those at distance $r$ or $r + 1$
    that share the neighbour's bit. So the reads at the center and at the neighbour are
    $s + \binom{n}{r} b_r = 1$ and $s + \binom{n-1}{r-1} b_r + \binom{n-1}{r} b_{r+1} = 0$. Then one
    of $s$, $b_r$ and $b_{r+1}$ is positive, and one is negative.
    """
    r, i, j = z3.Ints("r i j")  # a point has i ones in the neighbour's bit, and j in the others
    is_listed = z3.Or(i + j < r, z3.And(i == 1, i + j <= r + 1))
    is_point = z3.And(i >= 0, i <= 1, j >= 0)
    yield z3.Implies(is_point, get_activation(1 - i + j, r) == get_indicator(is_listed))
    s, inner, outer = values = z3.Reals("s b_r b_{r+1}")
    with_bit, without_bit = z3.Reals("u v")  # the two binomials of row n - 1
    premises = [
        z3.If(r >= 1, with_bit >= 1, with_bit == 0),
        without_bit >= 0,
        s + (with_bit + without_bit) * inner == 1,
        s + with_bit * inner + without_bit * outer == 0,
    ]
    has_both = z3.And(z3.Or([x > 0 for x in values]), z3.Or([x < 0 for x in values]))
    yield z3.Implies(z3.And(applies(r), *premises), has_both)


@exhaustive(n=upto(8, thorough=12), r=list_distances)
def sum_over_offset_ball(get_read: Statement, n: int, r: int) -> Comparisons:
    """The library's inverse is summed over the literal ball at each offset. The library's own
    terms of that read, distance by distance, are the same.
    """
    assume(0 not in cube.list_ball_eigenvalues(n, r))
    inverse = kanerva.inverse(n, r)
    for offset in range(n + 1):
        center, counts = cube.get_first_label(offset), [0] * (n + 1)
        for x in cube.list_points(n):
            counts[cube.count_ones(x)] += cube.get_distance(x, center) <= r
        terms = [count * value for count, value in zip(counts, inverse, strict=True)]
        yield {f"stated at offset ${offset}$": get_read(offset), "literal": sum(terms)}
        yield {"literal": terms, "library": kanerva.Rule(n, r).read_terms(offset)}


@symbolic(general=True, offset=[0, ONES + 1])
def cancel_signs(get_read: Statement, offset: Any) -> Comparison:
    """The rule cancels each eigenvalue of EQ 80, which leaves $2^{-n}$ times the sum of EQ 84 over
    all weights. That is the polynomial of EQ 67 at $t = 1$, with the offset for the weight.
    """
    n = ZEROS + offset
    return get_read(offset), get_generating_function(n, offset, sympy.S.One) / 2**n


@exhaustive(general=True)
def locate_largest_entries(radii: Sequence[int]) -> Comparisons:
    """Examples suffice: for these radii of Figure 8, EQ 86 is largest in size at $d = 8$ alone."""
    for r in radii:
        sizes = [abs(value) for value in compute_profile(get_inverse_term, tables.BITS, r)]
        distances = [d for d, size in enumerate(sizes) if size == max(sizes)]
        yield {"stated": [tables.BITS], f"largest for $r = {r}$": distances}
