"""Checks of the parity of the shell eigenvalues (EQ 75-77)."""

import sympy
import z3

from exactrecall import hamming
from exactrecall.claims import Induction, exhaustive, smt, symbolic, upto

from ...notation import BITS, Comparison, Comparisons, Statement, get_indicator
from ...oracles import cube
from ..algebra import apply_pascal_rule
from ..statements import (
    CHOOSE,
    INTEGER_LAMBDA,
    RHO,
    N,
    extend_eigenvalue,
    get_parity,
    state_pascal_rule,
)


@smt(general=True, alpha_n=BITS)
def reduce_recurrence_modulo_two(lines: Statement, alpha_n: int) -> Comparison:
    r"""Each line is the parity of EQ 61, whatever integers the eigenvalues of $\alpha'$ are."""
    rho = z3.Int("rho")
    parity = get_parity(extend_eigenvalue(INTEGER_LAMBDA, rho, alpha_n))
    stated = lines(INTEGER_LAMBDA(rho), INTEGER_LAMBDA(rho - 1), (-1) ** alpha_n)
    return z3.And([line == parity for line in stated])


@exhaustive(n=upto(64, thorough=256))
def compare_library_at_weight_zero(eigenvalue: Statement, n: int) -> Comparison:
    """The library's eigenvalues at weight 0 are Python's binomial coefficients."""
    radii = range(-1, n + 2)
    return {
        "stated": {rho: eigenvalue(cube.get_binomial, n, rho) for rho in radii},
        "library": {rho: hamming.shell_eigenvalue(n, rho, 0) for rho in radii},
    }


@symbolic(general=True)
def derive_pascal_rule(eigenvalue: Statement) -> Induction:
    r"""Induction on $n$. For $n = 0$ the eigenvalue is $I[\rho = 0]$, and for $\alpha_n = 0$,
    EQ 61 is Pascal's rule.
    """
    extended = extend_eigenvalue(lambda k: eigenvalue(apply_pascal_rule, N, k), RHO, 0)
    return Induction(
        base=[(eigenvalue(apply_pascal_rule, 0, RHO), sympy.KroneckerDelta(RHO, 0))],
        step=[(eigenvalue(apply_pascal_rule, N + 1, RHO), extended)],
    )


@exhaustive(n=upto(24, thorough=64))
def compare_library_parities(parity: Statement, n: int) -> Comparisons:
    """Every row of the library's table of eigenvalues has these parities."""
    stated = [parity(cube.get_binomial, n, rho) for rho in range(n + 1)]
    for weight, row in enumerate(hamming.shell_table(n)):
        yield {"stated": stated, f"at weight {weight}": [get_parity(value) for value in row]}


@smt(general=True, alpha_n=BITS)
def derive_parity_by_induction(parity: Statement, alpha_n: int) -> Comparisons:
    r"""Induction on $n$, for either value of $\alpha_n$: if the eigenvalues of $\alpha'$ have these
    parities, then by EQ 61 and Pascal's rule so do those of $\alpha$.
    """
    n, rho = z3.Ints("n rho")
    initial = get_indicator(rho == 0)
    yield z3.Implies(CHOOSE(0, rho) == initial, get_parity(initial) == parity(CHOOSE, 0, rho))
    hypotheses = [get_parity(INTEGER_LAMBDA(k)) == parity(CHOOSE, n, k) for k in (rho, rho - 1)]
    yield z3.Implies(
        z3.And(*hypotheses, state_pascal_rule(n, rho)),
        get_parity(extend_eigenvalue(INTEGER_LAMBDA, rho, alpha_n)) == parity(CHOOSE, n + 1, rho),
    )
