"""The checks of EQ 145-149."""

import sympy
import z3
from sympy import Expr

from exactrecall import radial
from exactrecall.claims import Scaled, assume, exhaustive, smt, symbolic, upto

from ...notation import Comparison, Comparisons, Statement
from ...oracles import radial_exact as exact
from ...oracles.radial_exact import J, compare_requirement, degree, n, omega, r
from ...oracles.radial_solutions import (
    CylinderFunction,
    apply_radial_operator,
    get_radial_solution,
    replace_cylinder_functions,
)
from .harmonics import apply_polar_laplacian, apply_radial_part, get_angular_eigenvalue

R = sympy.Function("R")(r)
Y, L2_Y = sympy.symbols("Y L2_Y", real=True, nonzero=True)


def get_eq146_residual(n: Expr, RY: Expr, L2_RY: Expr) -> Expr:
    """Return the residual of the product `RY` in EQ 146, given its image `L2_RY` under L^2."""
    return apply_radial_part(n, RY) - L2_RY / r**2 + omega**2 * RY


@symbolic(general=True)
def substitute_polar_laplacian(residual: Statement) -> Comparisons:
    """$n$ is a symbol and $R$ a free function. No rotation of a plane changes a function of $r$,
    so $L^2$ passes through $R$.
    """
    x, y, rest = sympy.symbols("x y rest", positive=True)
    radius = sympy.sqrt(x**2 + y**2 + rest)
    yield x * radius.diff(y), y * radius.diff(x)
    yield residual(n, R * Y, R * L2_Y), apply_polar_laplacian(n, R * Y, R * L2_Y) + omega**2 * R * Y


@exhaustive(n=upto(3, start=1, thorough=5), degree=upto(2, thorough=4), power=Scaled([1], [1, 2]))
def apply_cartesian_laplacian(residual: Statement, n: int, degree: int, power: int) -> Comparisons:
    r"""With $R = r^{l + 2p}$, $\Psi$ is a polynomial, whose Laplacian is taken literally."""
    x = exact.create_coordinates(n)
    for harmonic in exact.list_harmonics(n, degree)[-1:]:
        solid, rotated = (
            harmonic.as_expr(),
            exact.apply_angular_momentum_squared(harmonic).as_expr(),
        )
        factor, psi = r ** (degree + 2 * power), exact.dot(x, x) ** power * solid
        stated = sympy.expand(residual(n, factor * Y, factor * L2_Y) / r**degree)
        stated = stated.xreplace({Y: solid, L2_Y: rotated, r: sympy.sqrt(exact.dot(x, x))})
        yield stated.expand(), (exact.apply_laplacian(psi, n) + omega**2 * psi).expand()


def get_eq147_sides(n: Expr, R: Expr, Y: Expr, L2_Y: Expr) -> tuple[Expr, Expr]:
    """Return the radial side and the angular side of EQ 147."""
    return r**2 * (apply_radial_part(n, R) / R + omega**2), L2_Y / Y


@symbolic(general=True)
def divide_eq146(sides: Statement) -> Comparisons:
    """$n$ is a symbol and $R$ a free function. The left side is free of the direction and the
    right side of $r$, so both are constant.
    """
    left, right = sides(n, R, Y, L2_Y)
    yield left - right, r**2 * get_eq146_residual(n, R * Y, R * L2_Y) / (R * Y)
    yield [left.diff(Y), left.diff(L2_Y), right.diff(r)], [0, 0, 0]


@symbolic(general=True)
def substitute_angular_eigenvalue(residual: Statement) -> Comparison:
    """For symbolic $n$ and $l$ and a free $R$, this is EQ 132 for $R Y$, divided by $Y$, with the
    Laplacian of EQ 138 and the eigenvalue of EQ 141.
    """
    laplacian = apply_polar_laplacian(n, R, get_angular_eigenvalue(n, degree) * R)
    return residual(n, degree, R), laplacian + omega**2 * R


@symbolic(general=True)
def substitute_into_eq148(solution: Statement) -> Comparisons:
    """$n$ and $l$ are symbols, and $Z$ is any solution of Bessel's equation. With $Z = J$ it is
    the library's formula.
    """
    residual = apply_radial_operator(n, degree, solution(n, degree, CylinderFunction))
    yield replace_cylinder_functions(residual), 0
    yield solution(n, degree, J), radial.radial_solution(n, degree, omega, r)


@exhaustive(n=[2])
def get_power_in_plane(admits: Statement, n: int) -> Comparison:
    """The power is read off EQ 149, with the Bessel function left out."""
    assume(admits(n))
    factor = get_radial_solution(sympy.S(n), degree, lambda order, argument: 1)
    power = r * factor.diff(r) / factor
    return compare_requirement("power", power, power < 0, "negative")


@smt(general=True)
def prove_power_negative(admits: Statement) -> Comparison:
    r"""Twice the power in EQ 149 is $2 - n$, for every $n \ge 1$."""
    n = z3.Int("n")
    return z3.Implies(z3.And(n >= 1, admits(n)), 2 - n < 0)
