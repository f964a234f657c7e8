"""The solutions of section 8 as sympy expressions, for Python checks. None calls the library."""

import sympy
from sympy import Expr, gamma, pi
from sympy.polys.orthopolys import gegenbauer_poly

from .radial_exact import J, omega, r, rho


class CylinderFunction(sympy.Function):  # type: ignore[misc]
    """Any solution Z(order, argument) of Bessel's equation, such as J, N or H."""

    def fdiff(self, argindex: int = 2) -> Expr:
        """Return the derivative with respect to argument `argindex`; SymPy calls this."""
        return _CylinderDerivative(*self.args) if argindex == 2 else super().fdiff(argindex)


class _CylinderDerivative(sympy.Function):  # type: ignore[misc]
    """Z'(order, argument), whose own derivative is given by Bessel's equation."""

    def fdiff(self, argindex: int = 2) -> Expr:
        order, z = self.args
        second_derivative = -self / z - (1 - order**2 / z**2) * CylinderFunction(order, z)
        return second_derivative if argindex == 2 else super().fdiff(argindex)


def replace_cylinder_functions(expression: Expr) -> Expr:
    """Replace each value of Z and Z' by a free symbol: the solution may have any initial values."""
    calls = sympy.ordered(expression.atoms(CylinderFunction, _CylinderDerivative))
    symbols = sympy.numbered_symbols("Z", real=True)
    return expression.xreplace(dict(zip(calls, symbols, strict=False)))


def get_printed_shell_eigenvalue(n: Expr) -> Expr:
    """Return EQ 136 as restored, which lacks `get_missing_factor(n)`."""
    return (omega * rho) ** (n / 2) * J(n / 2 - 1, omega * rho)


def get_missing_factor(n: Expr) -> Expr:
    """Return the factor that EQ 136 lacks."""
    return (2 * pi) ** (n / 2) * omega ** (1 - n)


def get_shell_eigenvalue(n: Expr) -> Expr:
    """Return EQ 136 as corrected."""
    return get_missing_factor(n) * get_printed_shell_eigenvalue(n)


SCALE_MUTANTS = {
    r"no power of $\omega$": lambda n: (2 * pi) ** (n / 2) * get_printed_shell_eigenvalue(n),
    r"$\pi$ for $2\pi$": lambda n: get_shell_eigenvalue(n) / 2 ** (n / 2),
}


def get_sum_rule_constant(n: Expr, degree: Expr) -> Expr:
    """Return K_l of EQ 144."""
    return 2 * (n / 2 - 1) * pi ** (n / 2) / (gamma(n / 2) * (n / 2 - 1 + degree))


def get_zonal_harmonic(n: Expr, degree: int, cosine: Expr) -> Expr:
    """Return C_l / K_l of EQ 143, or its limit if n = 2."""
    if n == 2:
        return sympy.chebyshevt(degree, cosine) / (pi if degree else 2 * pi)
    return gegenbauer_poly(degree, n / 2 - 1, cosine) / get_sum_rule_constant(n, degree)


def get_radial_solution(n: Expr, degree: Expr, Z: Expr = J) -> Expr:
    """Return EQ 149 as restored."""
    return (omega * r) ** -(n / 2 - 1) * Z(n / 2 - 1 + degree, omega * r)


def apply_radial_operator(n: Expr, degree: Expr, R: Expr) -> Expr:
    """Return the left side of EQ 148."""
    barrier = degree * (degree + n - 2) / r**2
    return R.diff(r).diff(r) + (n - 1) / r * R.diff(r) + (omega**2 - barrier) * R
