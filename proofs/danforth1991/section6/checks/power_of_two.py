"""Checks of EQ 79 and of the power-of-two theorem."""

import math
from collections.abc import Sequence
from typing import Any

import z3

from exactrecall import hamming, kanerva, parity
from exactrecall.claims import Scaled, assume, exhaustive, smt, upto

from ...notation import Comparison, Comparisons, Statement, get_indicator, list_distances
from ...oracles import cube
from ..statements import CHOOSE, get_activation, get_parity, state_pascal_rule
from .parity_rule import get_all_odd_row


@smt(general=True)
def compare_with_activation(is_included: Statement) -> Comparison:
    """For every $r$, the shells that are included are those on which EQ 40 is $1$."""
    distance, r = z3.Ints("distance r")
    is_equal = get_indicator(is_included(distance, r)) == get_activation(distance, r)
    return z3.Implies(z3.And(distance >= 0, r >= 0), is_equal)


def list_sum_parities(eigenvalues: Sequence[Any], binomials: Sequence[Any]) -> list[Any]:
    """Return the last three lines of EQ 79, restored. The two lists run over rho = 0..r."""
    return [
        math.prod(map(get_parity, eigenvalues)),
        math.prod(map(get_parity, binomials)),
        get_parity(sum(binomials)),
    ]


@smt(general=True, term_count=[1, 2])
def prove_sum_parity(list_lines: Statement, term_count: int) -> Comparison:
    """Induction on $r$. One term is the base. In the step the first of two terms stands for the
    partial sum, whose parity is the partial product. Terms agree in parity by EQ 77.
    """
    values, binomials = z3.IntVector("lambda", term_count), z3.IntVector("binomial", term_count)
    premises = [get_parity(a) == get_parity(b) for a, b in zip(values, binomials, strict=True)]
    links = [line == get_parity(z3.Sum(values)) for line in list_lines(values, binomials)]
    return z3.Implies(z3.And(premises), z3.And(links))


def get_cumulative_residue(choose: Statement, n: Any, r: Any) -> Any:
    """Return a number with the parity of the sum of row n up to r."""
    return choose(n - 1, r)


@exhaustive(n=upto(96, thorough=256))
def compare_cumulative_parities(get_residue: Statement, n: int) -> Comparisons:
    """The sums themselves have this parity, for $r$ up to $n + 128$, and the library agrees, on
    single values and in its Figure 7.
    """
    sums = cube.list_volumes(n, n + 129)
    is_odd = [value % 2 == 1 for value in sums]
    if n >= 1:
        stated = [get_residue(cube.get_binomial, n, r) % 2 == 1 for r in range(len(sums))]
        yield {"stated": stated, "sum": is_odd}
    yield {"sum": is_odd, "library": [parity.cumulative_is_odd(n, r) for r in range(len(sums))]}
    yield {"sum": is_odd[: n + 1], "row": [sign == "-" for sign in parity.cumulative_rows(n)[n]]}
    yield {"sum": sums[: n + 2], "volume": [hamming.ball_volume(n, r) for r in range(n + 2)]}


@smt(general=True)
def prove_by_telescoping(get_residue: Statement) -> Comparisons:
    """Induction on $r$: by Pascal's rule, each term cancels the one before, modulo $2$."""
    n, r, total = z3.Ints("n r sum")

    def state_parity(value: Any, r: Any) -> Any:
        return get_parity(value) == get_parity(get_residue(CHOOSE, n, r))

    is_edge = z3.And(CHOOSE(n, 0) == 1, CHOOSE(n - 1, 0) == 1)
    yield z3.Implies(is_edge, state_parity(CHOOSE(n, 0), 0))
    premises = z3.And(state_pascal_rule(n - 1, r + 1), state_parity(total, r))
    yield z3.Implies(premises, state_parity(total + CHOOSE(n, r + 1), r + 1))


def is_odd_at_power(n: Any, r: Any) -> Any:
    """Return whether entry r of row n of Figure 7 is odd, if n is a power of two."""
    return r != n


@smt(general=True)
def derive_from_previous_row(is_odd: Statement) -> Comparison:
    """The sum has the parity of an entry of row $n - 1$. That row is all odd, and is followed by
    zeros.
    """
    n, r, total = z3.Ints("n r sum")
    row = get_all_odd_row(n)
    premises = [
        get_parity(total) == get_parity(get_cumulative_residue(CHOOSE, n, r)),
        z3.If(r <= row, get_parity(CHOOSE(row, r)) == -1, CHOOSE(row, r) == 0),
    ]
    return z3.Implies(z3.And(*premises, r >= 0, r <= n), is_odd(n, r) == (get_parity(total) == -1))


@exhaustive(n=Scaled([*range(1, 33), 64, 128], [*range(1, 65), 128, 256, 512]), r=list_distances)
def search_zero_eigenvalues(applies: Statement, n: int, r: int) -> Comparison:
    """Where the theorem applies, none of the library's eigenvalues is zero."""
    assume(applies(n.bit_count() == 1, n, r))
    return {"stated": 0, "zero eigenvalues": list(kanerva.eigenvalues(n, r)).count(0)}


@smt(general=True)
def prove_eigenvalues_nonzero(applies: Statement) -> Comparison:
    r"""Every eigenvalue has the parity of the sum (EQ 79), which is odd if $n$ is a power of two
    and $r \ne n$. An odd number is not zero.
    """
    n, r, total, eigenvalue = z3.Ints("n r sum Lambda")
    is_power = z3.Bool("n is a power of two")
    premises = [
        get_parity(eigenvalue) == get_parity(total),
        z3.Implies(is_power, is_odd_at_power(n, r) == (get_parity(total) == -1)),
    ]
    return z3.Implies(z3.And(*premises, r >= 0, r <= n, applies(is_power, n, r)), eigenvalue != 0)
