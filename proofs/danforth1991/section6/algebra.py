"""Sums, signs and binomials that take integers and symbols alike, for section 6."""

import math
from collections.abc import Callable
from typing import Any

import sympy

from ..notation import create_integers


def raise_minus_one(power: Any) -> Any:
    """(-1)^power. Python's own gives a float for a negative power."""
    return (-1) ** (power % 2 if isinstance(power, int) else power)


def build_sum(index: str, first: int, last: Any, term: Callable[[Any], Any]) -> Any:
    """term(first) + ... + term(last): a sympy Sum over `index` if `last` is symbolic."""
    if isinstance(last, int):
        return sum(map(term, range(first, last + 1)))
    return sympy.Sum(term(create_integers(index)), (create_integers(index), first, last))


def build_product(index: str, first: int, last: Any, factor: Callable[[Any], Any]) -> Any:
    """As `build_sum`, for a product."""
    if isinstance(last, int):
        return math.prod(map(factor, range(first, last + 1)))
    return sympy.Product(factor(create_integers(index)), (create_integers(index), first, last))


def split_last_terms(expression: Any, last: Any) -> Any:
    """`expression`, with each sum or product that runs to last + k split after its term `last`.

    >>> n, f = create_integers("n"), sympy.Function("f")
    >>> split_last_terms(build_sum("i", 1, n + 1, f), n)
    f(n + 1) + Sum(f(i), (i, 1, n))
    """

    def split(series: Any) -> Any:
        *inner, (index, first, end) = series.limits
        if not ((end - last).is_Integer and end - last > 0):
            return series
        term = series.func(series.function, *inner) if inner else series.function
        further = [term.subs(index, last + k + 1) for k in range(end - last)]
        join = sympy.Add if isinstance(series, sympy.Sum) else sympy.Mul
        return join(series.func(term, (index, first, last)), *further)

    return expression.replace(lambda part: isinstance(part, sympy.Sum | sympy.Product), split)


def apply_pascal_rule(top: Any, k: Any) -> Any:
    """binomial(top, k) for any integer k, with Pascal's rule used to take top + 1 down to top.

    >>> n, k = create_integers("n k")
    >>> apply_pascal_rule(n + 1, k), apply_pascal_rule(0, k)
    (binomial(n, k) + binomial(n, k - 1), KroneckerDelta(0, k))
    """
    if top == 0:
        return sympy.KroneckerDelta(k, 0)
    if sympy.sympify(top).as_coeff_Add()[0] > 0:
        return apply_pascal_rule(top - 1, k) + apply_pascal_rule(top - 1, k - 1)
    return sympy.binomial(top, k)
