"""The checks of section 9.4."""

from itertools import combinations

import z3
from flint import fmpz_mat

from exactrecall import kanerva, scd
from exactrecall.claims import Induction, exhaustive, smt, symbolic, upto

from ...notation import Comparison, Comparisons, Statement, create_naturals
from ...oracles import cube
from ...oracles.ternary import TRITS, get_inverse_factor
from ...section6.statements import get_activation


@symbolic(general=True, x=TRITS)
def extend_location_count(count: Statement, x: int) -> Comparison:
    """Induction on $n$, with free counts. By EQ 104, one more coordinate multiplies the number of
    locations by the number of nonzero entries in its column of the one-bit inverse.
    """
    bits, zeros = create_naturals("b z")
    factor = sum(get_inverse_factor(address, x) != 0 for address in TRITS)
    extended = count(bits + int(x != 0), zeros + int(x == 0))
    return Induction(base=[(count(0, 0), 1)], step=[(extended, factor * count(bits, zeros))])


@exhaustive(n=upto(5, thorough=6, start=1))
def bound_library_weights(oscillates: Statement, n: int) -> Comparisons:
    r"""The library's inverses: Kanerva's for each invertible $r \ge 1$, and that of the
    Selected-Coordinate Design on $n - 1$ bits, for each input.
    """
    radii = (r for r in range(1, n + 1) if cube.compute_ball_rank(n, r) == 2**n)
    writes = [kanerva.inverse(n, r) for r in radii] + (scd.inverse_matrix(n - 1) if n > 1 else [])
    yield from (oscillates(min(weights), max(weights)) for weights in writes)


@smt(general=True)
def compare_two_reads(oscillates: Statement) -> Comparison:
    """The read at the point written adds some of the weights and gives $1$, so the largest of them,
    $w$, is positive. Another input that activates its location adds $w$ to others and gives $0$.
    """
    minimum, maximum, w = z3.Reals("minimum maximum w")
    own_count, other_count = z3.Ints("own_count other_count")
    own_read = z3.And(own_count >= 0, own_count * w >= 1, w <= maximum)
    other_read = z3.And(other_count >= 0, w + other_count * minimum <= 0)
    return z3.Implies(z3.And(own_read, other_read), oscillates(minimum, maximum))


@exhaustive(n=upto(3, thorough=4, start=1), r=lambda n: range(n), point_count=[2, 3])
def compute_lattice_ranks(is_separated: Statement, n: int, r: int, point_count: int) -> Comparisons:
    """The literal matrix has full rank on each set of points that meets the condition."""
    A = cube.build_ball(n, r)
    for lattice in map(list, combinations(cube.list_points(n), point_count)):
        if all(is_separated(cube.get_distance(*pair), r) for pair in combinations(lattice, 2)):
            rank = fmpz_mat(A[lattice][:, lattice].tolist()).rank()
            yield {f"rank on {lattice}": rank, "points": point_count}


@smt(general=True)
def exclude_off_diagonal_entries(is_separated: Statement) -> Comparison:
    """Under that condition no point activates another, so the matrix is the identity."""
    distance, r = z3.Ints("distance r")
    return z3.Implies(z3.And(r >= 0, is_separated(distance, r)), get_activation(distance, r) == 0)
