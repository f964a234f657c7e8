"""sympy's own evaluation of an expression at a point."""

import math
from typing import Any

import sympy

from exactrecall.claims._checks.identities.sample_points import Point, is_scalar, substitute_values

_MAX_TERMS = 1000


def evaluate_at(expression: Any, point: Point) -> Any:
    """Substitute the numbers, matrices and polynomials of `point` into `expression`."""
    for name, value in point.items():
        if isinstance(value, sympy.Lambda):
            expression = expression.replace(name, value)
    if expression.has(sympy.Derivative, sympy.Subs):
        expression = expression.doit()
    scalars = {name: value for name, value in point.items() if is_scalar(value)}
    matrices = {name: value for name, value in point.items() if value.is_Matrix}
    # Sequential substitution of n = 0 would remove the pole of n / k at k = 0.
    expression = expand_finite_sums(substitute_values(expression, scalars)).doit()
    return _evaluate_at_matrices(expression, matrices) if matrices else expression


def expand_finite_sums(expression: Any) -> Any:
    """Expand finite sums and products. A descending range is empty, unlike in sympy."""
    if not expression.has(sympy.Sum, sympy.Product):
        return expression
    if isinstance(expression, sympy.Sum | sympy.Product):
        *inner_limits, (index, first, last) = expression.limits
        if first.is_Integer and last.is_Integer and last - first <= _MAX_TERMS:
            term = (
                expression.func(expression.function, *inner_limits)
                if inner_limits
                else expression.function
            )
            terms = [
                expand_finite_sums(term.subs(index, value)) for value in range(first, last + 1)
            ]
            return (sympy.Add if isinstance(expression, sympy.Sum) else sympy.Mul)(*terms)
    return expression.func(*map(expand_finite_sums, expression.args))


def _evaluate_at_matrices(expression: Any, matrices: Point) -> Any:
    """Substitute 2 x 2 `matrices` for the noncommutative symbols of `expression`."""
    if expression.is_commutative:
        return expression * sympy.eye(2)
    if expression in matrices:
        return matrices[expression]
    if expression.is_Pow and expression.exp.is_Integer:
        return _evaluate_at_matrices(expression.base, matrices) ** expression.exp
    parts = [_evaluate_at_matrices(part, matrices) for part in expression.args]
    if expression.is_Add:
        return sum(parts, sympy.zeros(2))
    if expression.is_Mul:
        return math.prod(parts, start=sympy.eye(2))
    raise TypeError(f"no matrix value for {expression}")
