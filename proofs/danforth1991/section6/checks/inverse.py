"""Checks of the derivation of the inverse of Kanerva's rule (EQ 80-88)."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from exactrecall import hamming, kanerva
from exactrecall.claims import Induction, assume, exhaustive, symbolic, upto

from ...notation import BITS, Comparison, Comparisons, Statement, create_naturals, list_distances
from ...oracles import cube
from ..algebra import build_sum, raise_minus_one
from ..statements import (
    ONES,
    ZEROS,
    N,
    R,
    T,
    get_ball_eigenvalue,
    get_coefficient,
    get_generating_function,
    get_hadamard_entry,
    get_shell_eigenvalue,
    sum_coefficients_over,
)

W, D = create_naturals("w d")
P, Q = create_naturals("p q")  # the inner products of a label with the two points
EIGENVALUE = sympy.Symbol("Lambda", nonzero=True)
ANY_C = sympy.Function("C")


def get_spectral_term(eigenvalue: Any, left: Any, right: Any) -> Any:
    """Return an entry of one term of EQ 80, from two entries of its eigenvector."""
    return left * right / eigenvalue


@symbolic(general=True, x_i=BITS, y_i=BITS)
def multiply_spectral_sum(get_term: Statement, x_i: int, y_i: int) -> Comparison:
    r"""Multiply the sum by the rule, which scales the left factor of each term by its eigenvalue.
    Entry $(x, y)$ of the product is $1$ on no bits. With EQ 57, the two labels that extend a label
    by one bit contribute its term if $x$ and $y$ agree in that bit, and $0$ otherwise, whatever
    their eigenvalues are. By induction the product is the identity.
    """

    def multiply_term(n: Any, p: Any, q: Any) -> Any:
        value = sympy.Dummy("Lambda", nonzero=True)
        return get_term(value, value * get_hadamard_entry(n, p), get_hadamard_entry(n, q))

    extended = sum(multiply_term(N + 1, P + bit * x_i, Q + bit * y_i) for bit in BITS)
    return Induction(
        base=[(multiply_term(0, 0, 0), 1)],
        step=[(extended, multiply_term(N, P, Q) * int(x_i == y_i))],
    )


def list_label_terms(n: Any, eigenvalue: Any, p: Any, q: Any) -> list[Any]:
    """Return the term of one label in the first line of EQ 81, and in the other two."""
    scale = sympy.sqrt(2**n)
    return [(-1) ** p / scale * (-1) ** q / scale / eigenvalue, (-1) ** (p + q) / eigenvalue / 2**n]


@symbolic(general=True)
def compare_label_terms(list_terms: Statement) -> Comparisons:
    """For one label, each line has the term of EQ 80 with the vectors of EQ 57. By EQ 69 and 70,
    labels of one weight have the same denominator, so the last line adds their numerators.
    """
    expected = get_spectral_term(EIGENVALUE, get_hadamard_entry(N, P), get_hadamard_entry(N, Q))
    for term in list_terms(N, EIGENVALUE, P, Q):
        yield {"EQ 80": expected, "EQ 81": term}


def list_bit_factors(alpha_i: int, address_i: int, x_i: int) -> list[int]:
    """Factor i in each of the two lines of EQ 82."""
    return [raise_minus_one(alpha_i * value) for value in (address_i + x_i, address_i - x_i)]


@symbolic(general=True, alpha_i=BITS, y_i=BITS, x_i=BITS)
def append_bit_factor(list_factors: Statement, alpha_i: int, y_i: int, x_i: int) -> Comparisons:
    """Induction on $n$, from $1$ on both sides. In each of the eight cases, one more bit multiplies
    the sign on the left by that bit's factor, in either line.
    """
    for factor in list_factors(alpha_i, y_i, x_i):
        yield (-1) ** P * factor, (-1) ** (P + alpha_i * y_i + alpha_i * x_i)


def _induct_on_bits(get_polynomial: Statement) -> Induction:
    """Show that get_polynomial(n, d) is the sum over w of t^w times EQ 82, at distance d."""
    n, d = ZEROS + ONES, ONES
    steps = []
    for address_i, x_i in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        factor = sum(T**bit * list_bit_factors(bit, address_i, x_i)[1] for bit in BITS)
        extended = get_polynomial(n + 1, d + abs(address_i - x_i))
        steps.append((extended, get_polynomial(n, d) * factor))
    return Induction(base=[(get_polynomial(0, 0), 1)], step=steps)


@exhaustive(n=upto(4, thorough=5), address=cube.list_points, x=cube.list_points)
def compare_reordered_sums(get_lengths: Statement, n: int, address: int, x: int) -> Comparison:
    """The literal sums for each pair of points, and for their difference in this order."""
    ones, zeros = get_lengths(n, cube.get_distance(address, x))
    return {
        "reordered": cube.list_shell_eigenvalues(ones + zeros, cube.get_first_label(ones) << zeros),
        "original": [cube.sum_signs(n, w, address, x) for w in range(n + 1)],
    }


@symbolic(general=True)
def prove_order_irrelevant(get_lengths: Statement) -> Comparison:
    r"""Multiply the term of each label by $t^{\|\alpha\|}$. Summed over all labels, EQ 82 gains the
    factor $1 - t$ for a bit where the points differ and $1 + t$ for one where they agree. By
    induction on the bits, in any order, that gives the polynomial of the reordered string.
    """

    def get_polynomial(n: Any, d: Any) -> Any:
        ones, zeros = get_lengths(n, d)
        return (1 - T) ** ones * (1 + T) ** zeros

    return _induct_on_bits(get_polynomial)


def get_sign_sum(C: Statement, n: Any, w: Any, d: Any) -> Any:
    """Return the last line of EQ 84."""
    return C(w, n - d, d)


@symbolic(general=True)
def derive_sign_sum(get_sum: Statement) -> Comparison:
    """Times $t^w$ and summed over $w$, the left side and the second line are the same polynomial,
    by induction on the bits. The first line is the second with EQ 68 written out.
    """
    return _induct_on_bits(lambda n, d: get_sum(sum_coefficients_over(W), n, W, d))


def get_reciprocity_sides(choose: Statement, C: Statement, n: Any, w: Any, d: Any) -> Any:
    """Return the two sides of EQ 85."""
    return choose(n, w) * C(d, n - w, w), choose(n, d) * C(w, n - d, d)


@exhaustive(n=upto(20, thorough=48), w=list_distances, d=lambda w: range(w + 1))
def compare_library_coefficients(get_sides: Statement, n: int, w: int, d: int) -> Comparison:
    """Both sides, from the library's coefficients."""
    return get_sides(cube.get_binomial, hamming.coefficient, n, w, d)


def get_inverse_term(choose: Statement, C: Statement, n: Any, r: Any, d: Any, w: Any) -> Any:
    """Term w of EQ 86, with the factor 2^-n."""
    eigenvalue = build_sum("rho", 0, r, lambda rho: C(rho, n - w, w))
    return choose(n, w) * C(d, n - w, w) / (choose(n, d) * eigenvalue) / 2**n


INVERSE_MUTANTS = {
    r"$\binom{n}{d}$ is omitted": lambda choose, C, n, r, d, w: (
        choose(n, d) * get_inverse_term(choose, C, n, r, d, w)
    ),
    "$2^{n-1}$ for $2^n$": lambda *arguments: 2 * get_inverse_term(*arguments),
}


def compute_profile(get_term: Statement, n: int, r: int) -> list[Any]:
    """Return the sum of the terms over w, at each distance d."""

    def choose(n: int, k: int) -> Fraction:
        return Fraction(cube.get_binomial(n, k))

    indices = range(n + 1)
    return [sum(get_term(choose, get_coefficient, n, r, d, w) for w in indices) for d in indices]


def _sum_over_ball(offset: int, profile: Sequence[Fraction], r: int) -> Any:
    """Return the sum of profile[distance] over the ball about a point `offset` bits from 0.

    A point of the ball has i ones among those bits and j among the others.
    """
    n = len(profile) - 1
    return sum(
        cube.get_binomial(offset, i) * cube.get_binomial(n - offset, j) * profile[i + j]
        for i in range(offset + 1)
        for j in range(n - offset + 1)
        if offset - i + j <= r
    )


@exhaustive(n=upto(12, thorough=16), r=list_distances)
def compare_library_inverse(get_term: Statement, n: int, r: int) -> Comparisons:
    """The sum is the library's inverse at every distance. Summed over a ball, by counting its
    points, it gives $1$ about the center and $0$ about any other point.
    """
    assume(0 not in cube.list_ball_eigenvalues(n, r))
    stated, distances = compute_profile(get_term, n, r), range(n + 1)
    yield {
        "stated": stated,
        "library": kanerva.inverse(n, r),
        "library, by entry": [kanerva.inverse_at(n, r, d) for d in distances],
    }
    yield {"reads": [_sum_over_ball(d, stated, r) for d in distances], "identity": [1] + [0] * n}


@symbolic(general=True, where=(W <= N) & (D <= N))
def derive_inverse_term(get_term: Statement) -> Comparison:
    """For each $w$, the term is that of the last line of EQ 81, with EQ 84 for its numerator and
    EQ 85, solved for that coefficient, substituted.
    """
    eigenvalue = get_ball_eigenvalue(lambda rho: get_shell_eigenvalue(ANY_C, N, rho, W), R)
    signs = get_sign_sum(ANY_C, N, W, D)
    left, right = get_reciprocity_sides(sympy.binomial, ANY_C, N, W, D)
    derived = list_label_terms(N, eigenvalue, 0, 0)[-1] * left / (right / signs)
    return get_term(sympy.binomial, ANY_C, N, R, D, W), derived


@exhaustive(general=True, n=range(9), r=list_distances)
def multiply_literal_matrices(get_term: Statement, n: int, r: int) -> Comparison:
    """The two literal matrices are multiplied, in integers over a common denominator, for every
    pair of the domain.
    """
    assume(0 not in cube.list_ball_eigenvalues(n, r))
    profile = compute_profile(get_term, n, r)
    scale = math.lcm(*(value.denominator for value in profile))
    inverse = np.array([int(value * scale) for value in profile])[cube.build_distances(n)]
    difference = cube.build_ball(n, r) @ np.asfortranarray(inverse) - scale * np.identity(2**n, int)
    return {"entries that differ from the identity": np.count_nonzero(difference), "stated": 0}


@symbolic(general=True, where=W <= N)
def collapse_diagonal(get_shell_sum: Statement) -> Comparisons:
    r"""The two sums are exchanged. For each $w$, the sum over $d \le r$ cancels the denominator of
    EQ 86 and leaves $2^{-n} \binom{n}{w}$. By EQ 76 those binomials add up to EQ 67 at weight $0$
    and $t = 1$.
    """

    def get_term(d: Any) -> Any:
        inverse = get_inverse_term(sympy.binomial, ANY_C, N, R, d, W)
        return get_shell_sum(sympy.binomial, inverse, N, d)

    collapsed = sympy.factor_terms(build_sum("d", 0, R, get_term)).replace(
        lambda part: isinstance(part, sympy.Sum), lambda part: part.as_dummy()
    )
    yield collapsed, sympy.binomial(N, W) / 2**N
    yield get_generating_function(N, 0, 1) / 2**N, 1
