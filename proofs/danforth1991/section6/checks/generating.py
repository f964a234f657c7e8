"""Checks of the eigenvalues' recurrence and of their generating function (EQ 61-67)."""

import sympy
import z3
from flint import fmpz_poly
from sympy import Matrix

from exactrecall import hamming
from exactrecall.claims import Induction, exhaustive, smt, symbolic, upto

from ...notation import BITS, Comparison, Comparisons, Statement, get_indicator, list_distances
from ...oracles import cube
from ..algebra import split_last_terms
from ..statements import (
    DOT,
    INTEGER_LAMBDA,
    LAMBDA,
    ONES,
    RHO,
    ZEROS,
    N,
    T,
    extend_eigenvalue,
    extend_generating_function,
    get_blocks,
    get_hadamard_entry,
)


@exhaustive(n=upto(12, thorough=40), weight=list_distances, last_bit=BITS)
def compare_library_recurrence(
    recurrence: Statement, n: int, weight: int, last_bit: int
) -> Comparison:
    """The library's eigenvalues on $n + 1$ bits follow from those on $n$ bits by this rule."""
    radii = range(-1, n + 3)
    return {
        "stated": {
            rho: recurrence(lambda k: hamming.shell_eigenvalue(n, k, weight), rho, last_bit)
            for rho in radii
        },
        "library": {rho: hamming.shell_eigenvalue(n + 1, rho, weight + last_bit) for rho in radii},
    }


@symbolic(general=True, alpha_n=BITS)
def apply_blocks_to_hadamard_vector(recurrence: Statement, alpha_n: int) -> Comparison:
    r"""Both halves of $\Psi_\alpha$ are multiples of $\Psi_{\alpha'}$, on which each block of
    EQ 45 acts as a number. Together the blocks multiply $\Psi_\alpha$ by this.
    """
    vector = Matrix([get_hadamard_entry(N + 1, DOT + alpha_n * x_n) for x_n in BITS])
    return recurrence(LAMBDA, RHO, alpha_n) * vector, Matrix(get_blocks(LAMBDA, RHO)) * vector


@exhaustive(n=upto(12, thorough=48), weight=list_distances)
def compare_library_support(truncate: Statement, n: int, weight: int) -> Comparison:
    """The library gives 0 at radii up to 32 beyond each end."""
    library = {rho: hamming.shell_eigenvalue(n, rho, weight) for rho in range(-32, n + 33)}
    return {"stated": {rho: truncate(library[rho], n, rho) for rho in library}, "library": library}


@smt(general=True, alpha_n=BITS)
def derive_support_by_induction(truncate: Statement, alpha_n: int) -> Comparisons:
    r"""Induction on $n$. For $n = 0$ the shell is the number $I[\rho = 0]$. If the eigenvalues of
    $\alpha'$ are zero outside $[0, n]$, then by EQ 61 those of $\alpha$ are zero outside
    $[0, n + 1]$. So the boundary conditions follow from the shells, and are not a choice.
    """
    smaller, (n, rho) = INTEGER_LAMBDA, z3.Ints("n rho")
    yield truncate(get_indicator(rho == 0), 0, rho) == get_indicator(rho == 0)
    hypotheses = [truncate(smaller(k), n, k) == smaller(k) for k in (rho, rho - 1)]
    eigenvalue = extend_eigenvalue(smaller, rho, alpha_n)
    yield z3.Implies(z3.And(n >= 0, *hypotheses), truncate(eigenvalue, n + 1, rho) == eigenvalue)


@symbolic(general=True, alpha_n=BITS)
def sum_recurrence(statement: Statement, alpha_n: int) -> Comparison:
    r"""EQ 61 is multiplied by $t^\rho$ and summed over all integers $\rho$. By EQ 62 the sums are
    finite, and that of $\lambda(n-1, \rho-j)$ is $t^j g(n-1, t)$.
    """
    g = sympy.Symbol("g")
    return statement(g, T, alpha_n), extend_eigenvalue(lambda k: T ** (RHO - k) * g, RHO, alpha_n)


@symbolic(general=True)
def derive_product_by_induction(product: Statement) -> Induction:
    """Induction on $n$, for any bits. For $n = 0$ the only shell is 1, and the step is EQ 65."""
    alpha = sympy.Function("alpha")
    extended = extend_generating_function(product(alpha, N, T), T, alpha(N + 1))
    return Induction(
        base=[(product(alpha, 0, T), cube.build_shell(0, 0).item())],
        step=[(split_last_terms(product(alpha, N + 1, T), N), extended)],
    )


@exhaustive(n=upto(16, thorough=96))
def compare_library_tables(polynomial: Statement, n: int) -> Comparison:
    """The coefficients are the library's eigenvalues, as a table, by rows and by columns."""
    span = range(n + 1)
    return {
        "stated": [polynomial(n, weight, fmpz_poly([0, 1])) for weight in span],
        "shell_table": hamming.shell_table(n),
        "shell_row": [hamming.shell_row(n, weight) for weight in span],
        "shell_column": list(zip(*(hamming.shell_column(n, rho) for rho in span), strict=True)),
    }


@symbolic(general=True, alpha_n=BITS)
def derive_powers_by_induction(polynomial: Statement, alpha_n: int) -> Induction:
    """Induction on $n$: for either value of the next bit, the formula gains the factor of EQ 65."""
    n = ZEROS + ONES
    extended = extend_generating_function(polynomial(n, ONES, T), T, alpha_n)
    return Induction(
        base=[(polynomial(0, 0, T), 1)], step=[(polynomial(n + 1, ONES + alpha_n, T), extended)]
    )
