"""The checks of the closed forms and of the published tables."""

import csv
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

import sympy
from flint import arb
from sympy import Expr, Rational

from exactrecall import latex
from exactrecall.claims import Check, exhaustive, symbolic

from ...notation import Comparisons, Statement
from ...oracles import radial_mpmath
from ...oracles.radial_exact import J, get_leading_term, n, omega, reduce_bessel_orders, rho, s
from ...oracles.radial_mpmath import format_rounded
from ...oracles.radial_solutions import get_shell_eigenvalue
from ...tables import radial as published
from ...tables.radial import DIGITS, SCALE

p = sympy.Symbol("p", positive=True)


def evaluate_hypergeometric(*arguments: Fraction) -> arb:
    """Return 1F2 of its three parameters and its argument."""
    upper, *lower, z = (arb(value.numerator) / value.denominator for value in arguments)
    return z.hypgeom([upper], [*lower])


def _read_rows(table: latex.Table) -> list[list[str]]:
    """Return the text of the cells of `table`, with the header row."""
    return list(csv.reader(latex.render(table, "csv").splitlines()))


@exhaustive()
def compare_published_zeros(find_zero: Statement) -> Comparisons:
    """Each cell, to the digits printed, against mpmath's zero. Order $-1/2$ is a cosine, and
    orders from $20$ up are eigenvalues of a matrix, refined by Newton's method. The cells are
    certified, and mpmath's values are not.
    """
    for order, *cells in _read_rows(published.create_zeros_table())[1:]:
        for index, cell in enumerate(cells, start=1):
            yield {
                f"order {order}, zero {index}": str(Decimal(cell)),
                "mpmath": format_rounded(find_zero(Fraction(order), index), DIGITS),
            }


def create_table_check(column: str, profile: Statement, shape: Any) -> Check:
    """Return the check of the published `column`, whose rule is `profile`(rho / s)."""
    parameters = {s: Rational(SCALE), p: Rational(shape or 1)}

    @exhaustive()
    def compare_published_eigenvalues(eigenvalue: Expr) -> Comparisons:
        """Each cell for $n = 1, 2, 3$, to the digits printed, against the closed form and mpmath's
        quadrature of EQ 137, at mpmath's own zero. Only the cells are certified.
        """
        for header, *rows in map(_read_rows, published.create_eigenvalue_tables().values()):
            if column not in (names := [name.lower() for name in header]):
                continue
            for row in rows:
                dimension, degree, index = map(int, row[:3])
                zero = radial_mpmath.find_zero(Fraction(dimension - 2, 2) + degree, index)
                values = {n: sympy.S(dimension), omega: sympy.Float(zero, 30)}
                stated = eigenvalue.xreplace(parameters | values).evalf(25)
                integral = radial_mpmath.compute_eigenvalue(profile, SCALE, dimension, zero)
                cell = row[names.index(column)]
                yield {"omega": row[3], "mpmath": format_rounded(zero, DIGITS)}
                yield {
                    f"n = {dimension}, l = {degree}, k = {index}": str(Decimal(cell)),
                    "stated": format_rounded(stated, DIGITS),
                    "quadrature": format_rounded(integral, DIGITS),
                }

    return compare_published_eigenvalues


@cache
def _get_step_residual(formula: Expr) -> Expr:
    residual = formula.subs(n, n + 2) + 2 * sympy.pi / omega * formula.diff(omega)
    return sympy.expand_func(reduce_bessel_orders(residual))


@symbolic()
def step_two_dimensions(eigenvalue: Expr) -> Comparisons:
    r"""For symbolic $n$, the shell eigenvalue in $n + 2$ dimensions is $-2\pi / \omega$ times the
    derivative in $\omega$ of that in $n$. The closed form satisfies the same recurrence, so
    $n = 1$ and $n = 2$ settle every $n$.
    """
    yield _get_step_residual(eigenvalue), 0
    yield _get_step_residual(get_shell_eigenvalue(n)), 0


@symbolic(general=True)
def differentiate_in_scale(eigenvalue: Expr) -> Comparisons:
    r"""For symbolic $n$, its derivative in $s$ is $\lambda$ at $\rho = s$. It starts with $s^n$, as
    the leading term of $J$ shows, so it is zero at $s = 0$.
    """
    yield reduce_bessel_orders(eigenvalue.diff(s) - get_shell_eigenvalue(n).subs(rho, s)), 0
    leading = eigenvalue.replace(J, get_leading_term)
    yield s * leading.diff(s), n * leading
