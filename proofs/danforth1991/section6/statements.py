"""Equations of section 6 as Python functions, for the arguments that hold for every n.

They take integers, sympy symbols or z3 terms. Each is the statement of its claim, so a check
that calls one depends on that claim.
"""

from functools import cache
from typing import Any

import sympy
import z3

from ..notation import Statement, create_integers, create_naturals, get_indicator
from ..oracles import cube
from .algebra import build_sum

N, R = create_naturals("n r")
ZEROS, ONES = create_naturals("zeros ones")  # the numbers of bits of a label that are 0 and 1
DOT = create_naturals("dot")  # the inner product of the first N bits of a label and of a point
RHO = create_integers("rho")
T = sympy.Symbol("t")

# On an eigenvector of every shell on n - 1 bits, S(n - 1, rho) acts as the number LAMBDA(rho).
LAMBDA = sympy.Function("lambda")

# An uninterpreted function: z3 knows only what the hypotheses of a proof state about it.
CHOOSE = z3.Function("binomial", z3.IntSort(), z3.IntSort(), z3.IntSort())
INTEGER_LAMBDA = z3.Function("lambda", z3.IntSort(), z3.IntSort())  # LAMBDA, for z3


def state_pascal_rule(n: Any, rho: Any) -> Any:
    """Return Pascal's rule for `CHOOSE` at (n + 1, rho)."""
    return CHOOSE(n + 1, rho) == CHOOSE(n, rho) + CHOOSE(n, rho - 1)


def get_activation(distance: Any, r: Any) -> Any:
    """EQ 40 and EQ 41."""
    return get_indicator(distance <= r)


def get_blocks(smaller: Statement, rho: Any) -> list[list[Any]]:
    """EQ 45, where smaller(rho) is S(n - 1, rho)."""
    return [[smaller(rho), smaller(rho - 1)], [smaller(rho - 1), smaller(rho)]]


def extend_vector(psi: Any, sign: int) -> list[Any]:
    """EQ 46: the upper and the lower half."""
    return [psi / sympy.sqrt(2), sign * psi / sympy.sqrt(2)]


def get_hadamard_entry(n: Any, dot: Any) -> Any:
    """EQ 57, where `dot` is the inner product of alpha and x."""
    return (-1) ** dot / sympy.sqrt(2**n)


def extend_eigenvalue(smaller: Statement, rho: Any, alpha_n: int) -> Any:
    """EQ 61, where smaller(rho) is the eigenvalue of alpha' on n - 1 bits."""
    return smaller(rho) + (-1) ** alpha_n * smaller(rho - 1)


def extend_generating_function(g: Any, t: Any, alpha_n: Any) -> Any:
    """EQ 65, where `g` is the generating function of alpha'."""
    return (1 + (-1) ** alpha_n * t) * g


def get_generating_function(n: Any, weight: Any, t: Any) -> Any:
    """EQ 67, restored."""
    return (1 - t) ** weight * (1 + t) ** (n - weight)


def get_coefficient_term(choose: Statement, k: Any, rho: Any, a: Any, b: Any) -> Any:
    """Term k of EQ 68."""
    return (-1) ** k * choose(a, rho - k) * choose(b, k)


@cache
def get_coefficient(rho: Any, a: Any, b: Any) -> Any:
    """EQ 68."""
    choose = cube.get_binomial if isinstance(rho + a + b, int) else sympy.binomial
    return build_sum("k", 0, rho, lambda k: get_coefficient_term(choose, k, rho, a, b))


def get_expansion(a: Any, b: Any, t: Any) -> Any:
    """Return the polynomial in t whose coefficients are the C_rho(a, b)."""
    return (1 + t) ** a * (1 - t) ** b


def sum_coefficients_over(index: Any, polynomial: Statement = get_expansion) -> Statement:
    """Return a substitute for C that gives the sum over all `index` of t^index C_rho(a, b).

    The argument rho must be `index` plus a constant, and a and b must not depend on `index`.
    """
    return lambda rho, a, b: T ** (index - rho) * polynomial(a, b, T)


def get_shell_eigenvalue(C: Statement, n: Any, rho: Any, weight: Any) -> Any:
    """EQ 69."""
    return C(rho, n - weight, weight)


def get_ball_eigenvalue(eigenvalue: Statement, r: Any) -> Any:
    """EQ 70, where eigenvalue(rho) belongs to the shell of radius rho."""
    return build_sum("rho", 0, r, eigenvalue)


def get_parity(a: Any) -> Any:
    """EQ 72."""
    return 1 - 2 * get_indicator(a % 2 == 1)
