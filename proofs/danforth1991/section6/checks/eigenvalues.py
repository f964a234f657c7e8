"""Checks of the eigenvalues as Krawtchouk polynomials (EQ 68-71)."""

from typing import Any

import sympy
from flint import fmpz_poly

from exactrecall import hamming, kanerva
from exactrecall.claims import Induction, exhaustive, symbolic, upto

from ...notation import (
    Comparison,
    Comparisons,
    Statement,
    create_integers,
    create_naturals,
    list_distances,
)
from ...oracles import cube
from ..algebra import apply_pascal_rule, split_last_terms
from ..statements import (
    LAMBDA,
    ONES,
    RHO,
    ZEROS,
    R,
    T,
    get_coefficient,
    get_coefficient_term,
    get_generating_function,
    get_shell_eigenvalue,
    sum_coefficients_over,
)


@exhaustive(a=upto(12, thorough=28), b=upto(12, thorough=28))
def compare_library_coefficients(coefficient: Statement, a: int, b: int) -> Comparison:
    r"""The library's coefficient is this sum, for $-32 \le \rho \le a + b + 32$."""
    radii = range(-32, a + b + 33)
    return {
        "stated": {rho: coefficient(rho, a, b) for rho in radii},
        "library": {rho: hamming.coefficient(rho, a, b) for rho in radii},
    }


@exhaustive(a=upto(12, thorough=24), b=upto(12, thorough=24))
def expand_polynomial(polynomial: Statement, a: int, b: int) -> Comparison:
    """The expanded polynomial has the library's coefficients."""
    library = [hamming.coefficient(rho, a, b) for rho in range(a + b + 1)]
    return {"stated": polynomial(a, b, fmpz_poly([0, 1])), "library": library}


@symbolic(general=True)
def derive_coefficients_by_induction(polynomial: Statement) -> Induction:
    r"""Induction on $a$ and on $b$, with $k$ running over all integers, as the added terms are
    zero. By Pascal's rule, term by term, incrementing $a$ turns $C_\rho$ into
    $C_\rho + C_{\rho-1}$, and incrementing $b$ turns it into $C_\rho - C_{\rho-1}$. The
    polynomial's coefficients have the same initial values and recurrences.
    """
    (a, b), k = create_naturals("a b"), create_integers("k")

    def get_term(k: Any, rho: Any, a: Any, b: Any) -> Any:
        return get_coefficient_term(apply_pascal_rule, k, rho, a, b)

    return Induction(
        base=[
            (get_term(0, RHO, 0, 0), sympy.KroneckerDelta(RHO, 0)),
            (get_term(sympy.Symbol("k", integer=True, nonzero=True), RHO, 0, 0), 0),
            (polynomial(0, 0, T), 1),
        ],
        step=[
            (get_term(k, RHO, a + 1, b), get_term(k, RHO, a, b) + get_term(k, RHO - 1, a, b)),
            (polynomial(a + 1, b, T), polynomial(a, b, T) + T * polynomial(a, b, T)),
            (get_term(k, RHO, a, b + 1), get_term(k, RHO, a, b) - get_term(k - 1, RHO - 1, a, b)),
            (polynomial(a, b + 1, T), polynomial(a, b, T) - T * polynomial(a, b, T)),
        ],
    )


@exhaustive(n=upto(12, thorough=15), weight=list_distances)
def compare_library_shell_eigenvalues(eigenvalue: Statement, n: int, weight: int) -> Comparison:
    """The formula and the library give the sum of a Walsh-Hadamard vector over each shell."""
    radii = range(n + 1)
    return {
        "stated": [eigenvalue(get_coefficient, n, rho, weight) for rho in radii],
        "literal": cube.list_shell_eigenvalues(n, cube.get_first_label(weight)),
        "library": [hamming.shell_eigenvalue(n, rho, weight) for rho in radii],
    }


@exhaustive(n=upto(12, thorough=28))
def compare_library_transforms(eigenvalue: Statement, n: int) -> Comparisons:
    """The library's Krawtchouk transform and its transpose multiply by the table of these values:
    for each unit vector, and for dense vectors with and without a mirror symmetry.
    """
    span = range(n + 1)
    table = [[eigenvalue(get_coefficient, n, rho, weight) for rho in span] for weight in span]
    vectors = [[int(i == j) for j in span] for i in span]
    vectors += [[3**j + mirror * 3 ** (n - j) for j in span] for mirror in (0, 1, -1)]
    for values in vectors:
        yield {
            "stated": [sum(values[w] * table[w][rho] for w in span) for rho in span],
            "krawtchouk_transform": hamming.krawtchouk_transform(values),
        }
        yield {
            "stated": [sum(values[rho] * table[w][rho] for rho in span) for w in span],
            "spectrum": hamming.spectrum(values),
        }


@symbolic(general=True)
def compare_generating_functions(eigenvalue: Statement) -> Comparison:
    r"""Multiplied by $t^\rho$ and summed over $\rho$, the formula gives EQ 67."""
    n = ZEROS + ONES
    return eigenvalue(sum_coefficients_over(RHO), n, RHO, ONES), get_generating_function(n, ONES, T)


@symbolic(general=True)
def sum_weighted_eigenvalues(eigenvalue: Statement) -> Induction:
    r"""By EQ 42 the eigenvalue is $\sum_{\rho=0}^{n} f(\rho, r) \lambda_\alpha(n, \rho)$, with the
    step function of EQ 41. By induction on $m$, its terms up to $\rho = m$ sum to the stated value
    at the radius $\min(m, r)$. There is one step for $m < r$ and one for $m \ge r$.
    """
    m, gap = create_naturals("m gap")

    def get_step(m: Any, r: Any) -> tuple[Any, Any]:
        before, after = (eigenvalue(LAMBDA, sympy.Min(last, r)) for last in (m, m + 1))
        return split_last_terms(after - before, m - 1), get_term(m + 1, r)

    def get_term(rho: Any, r: Any) -> Any:
        return sympy.Piecewise((1, sympy.expand(rho - r) <= 0), (0, True)) * LAMBDA(rho)

    return Induction(
        base=[(eigenvalue(LAMBDA, 0), get_term(0, R))],
        step=[get_step(m, m + 1 + gap), get_step(R + gap, R)],
    )


@exhaustive(n=upto(12, thorough=28), r=list_distances)
def compare_library_ball_eigenvalues(double_sum: Statement, n: int, r: int) -> Comparison:
    """The double sum gives the library's eigenvalues."""
    weights = range(n + 1)
    return {
        "stated": [double_sum(cube.get_binomial, n, r, weight) for weight in weights],
        "eigenvalues": kanerva.eigenvalues(n, r),
        "eigenvalue": [kanerva.eigenvalue(n, r, weight) for weight in weights],
    }


@symbolic(general=True)
def substitute_shell_eigenvalues(double_sum: Statement) -> Induction:
    """Induction on $r$: as in EQ 70, each radius adds its eigenvalue, which EQ 69 gives."""
    n = ZEROS + ONES
    first, before, after = (double_sum(sympy.binomial, n, r, ONES) for r in (0, R, R + 1))
    added = get_shell_eigenvalue(get_coefficient, n, R + 1, ONES)
    return Induction(
        base=[(first, get_shell_eigenvalue(get_coefficient, n, 0, ONES))],
        step=[(split_last_terms(after, R) - before, added)],
    )
