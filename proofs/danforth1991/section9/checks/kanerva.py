"""The checks of section 9.1."""

import z3

from exactrecall.claims import assume, exhaustive, smt, upto

from ...notation import Comparison, Statement, list_distances
from ...section6.checks.profiles import assume_inverse
from ...section6.statements import get_activation


@exhaustive(n=upto(20, thorough=48), r=lambda n: range(1, n))
def search_distant_entries(get_distance: Statement, n: int, r: int) -> Comparison:
    """The library's inverse has a nonzero entry beyond that distance."""
    return any(assume_inverse(n, r)[get_distance(n, r) + 1 :])


@smt(general=True)
def read_at_support_boundary(get_distance: Statement) -> Comparison:
    """Suppose that the farthest nonzero entry lay at a distance $m$ within the stated one, and read
    $m + r$ bits from the write. A point of that ball has $i$ of those bits set and $j$ others. It
    lies within $m$ of the write just when $i = m$ and $j = 0$. So the read is a positive multiple
    of the entry at $m$. But it must be zero.
    """
    n, r, m, i, j = z3.Ints("n r m i j")
    offset = m + r
    premises = z3.And(r >= 1, m >= 0, m <= get_distance(n, r), i >= 0, i <= offset, j >= 0)
    is_in_both = z3.And(get_activation(offset - i + j, r) == 1, i + j <= m)
    is_boundary = is_in_both == z3.And(i == m, j == 0)
    return z3.Implies(premises, z3.And(offset >= 1, offset <= n, is_boundary))


@exhaustive(n=upto(32, thorough=80), r=list_distances)
def search_zero_entries(applies: Statement, n: int, r: int) -> Comparison:
    """The library's inverse is not zero at any distance."""
    assume(applies(r))
    return {"stated": 0, "zero entries": list(assume_inverse(n, r)).count(0)}
