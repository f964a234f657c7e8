"""Checks of the shells' block structure (EQ 43-49)."""

import sympy
import z3
from sympy import Matrix

from exactrecall.claims import Induction, smt, symbolic

from ...notation import BITS, SIGNS, Comparison, Comparisons, Statement, get_indicator
from ...oracles import cube
from ..algebra import split_last_terms
from ..statements import LAMBDA, RHO, N, extend_vector, get_blocks

PSI, PHI = sympy.symbols("Psi Phi")  # eigenvectors of every shell on n - 1 bits


@symbolic(general=True)
def split_distance_sum(distance: Statement) -> Induction:
    """On one bit the expression is that bit's distance, and each further bit adds its own."""
    d = sympy.Function("d")
    return Induction(
        base=[(distance(d, 1), d(1))],
        step=[(split_last_terms(distance(d, N + 2) - distance(d, N + 1), N), d(N + 2))],
    )


@smt(general=True, x_n=BITS, y_n=BITS)
def select_block_by_last_bits(blocks: Statement, x_n: int, y_n: int) -> Comparison:
    """For each pair of last bits, and any distance between the other bits, the block's entry is
    the indicator of EQ 44.
    """
    rest, rho = z3.Ints("rest rho")
    entry = blocks(lambda k: get_indicator(rest == k), rho)[x_n][y_n]
    return entry == get_indicator(cube.get_distance(x_n, y_n) + rest == rho)


@symbolic(general=True, sign=SIGNS)
def apply_blocks_to_extension(halves: Statement, sign: int) -> Comparisons:
    r"""Each block of EQ 45 acts on $\Psi(n-1)$ as its eigenvalue. Whatever those eigenvalues are,
    the image of the new vector is parallel to it. Its norm is that of $\Psi(n-1)$.
    """
    vector = Matrix(halves(PSI, sign))
    image = Matrix(get_blocks(LAMBDA, RHO)) * vector
    yield image[0] * vector[1], image[1] * vector[0]
    yield vector.dot(vector), PSI**2


@symbolic(general=True, sign=SIGNS, other_sign=SIGNS)
def sum_inner_products(statement: Statement, sign: int, other_sign: int) -> Comparison:
    """The inner product of the extensions of any two vectors is the sum over their two halves."""
    inner = Matrix(extend_vector(PSI, sign)).dot(Matrix(extend_vector(PHI, other_sign)))
    return statement(sign, other_sign, PSI * PHI), inner


@symbolic(general=True)
def sum_outer_products(signs: tuple[int, ...]) -> Comparison:
    """The extensions of one vector put its outer product into both diagonal blocks, and 0 into
    the others. So outer products that sum to the identity, as for $n = 0$, do so for $n + 1$.
    """
    outer = [Matrix(extend_vector(PSI, s)) * Matrix(extend_vector(PHI, s)).T for s in signs]
    return sum(outer, sympy.zeros(2)), sympy.diag(PSI * PHI, PSI * PHI)


@symbolic(general=True, sign=SIGNS)
def compare_half_multiples(halves: Statement, sign: int) -> Comparison:
    r"""The blocks act on $\Psi(n-1)$ as numbers. They multiply the lower half by the same number
    as the upper half.
    """
    vector = Matrix(halves(PSI, sign))
    image = Matrix(get_blocks(LAMBDA, RHO)) * vector
    return image, sympy.cancel(image[0] / vector[0]) * vector


@symbolic(general=True, sign=SIGNS)
def derive_extension_eigenvalue(eigenvalue: Statement, sign: int) -> Comparison:
    r"""The blocks of EQ 45, acting on $\Psi(n-1)$ as numbers, multiply both halves by this."""
    vector = Matrix(extend_vector(PSI, sign))
    return eigenvalue(LAMBDA, RHO, sign) * vector, Matrix(get_blocks(LAMBDA, RHO)) * vector
