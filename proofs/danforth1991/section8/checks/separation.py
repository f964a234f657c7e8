"""The checks of EQ 128-132. Each derives an equation from the one before it.

None is general, because EQ 128 rests on theorems that no program checks.
"""

import sympy
from sympy import Expr

from exactrecall import radial
from exactrecall.claims import symbolic

from ...notation import Comparison, Comparisons, Statement
from ...oracles.radial_exact import n, omega, reduce_bessel_orders, rho
from .integrals import get_surface_derivative

PSI, LAPLACIAN_PSI = sympy.symbols("Psi laplacian_Psi", real=True, nonzero=True)
LAMBDA = sympy.Function("lambda_")(rho)


def get_eq128_residual(n: Expr, shell: Expr, integral: Expr, psi: Expr, laplacian: Expr) -> Expr:
    """Return the difference between the two sides of EQ 128."""
    return shell.diff(rho) * psi - ((n - 1) * shell / rho * psi + integral * laplacian)


def get_eq129_residual(n: Expr, shell: Expr, psi: Expr, laplacian: Expr) -> Expr:
    """Return the difference between the two sides of EQ 129."""
    return shell.diff(rho, 2) * psi - ((n - 1) * (shell / rho).diff(rho) * psi + shell * laplacian)


def get_eq130_sides(n: Expr, shell: Expr, psi: Expr, laplacian: Expr) -> tuple[Expr, Expr]:
    """Return the side of EQ 130 that depends on rho, and the side that depends on x."""
    return shell.diff(rho, 2) / shell - (n - 1) / shell * (shell / rho).diff(rho), laplacian / psi


def get_eq131_residual(n: Expr, shell: Expr) -> Expr:
    """Return the residual of `shell` in the differential equation of EQ 131."""
    return shell.diff(rho).diff(rho) - (n - 1) * (shell / rho).diff(rho) + omega**2 * shell


@symbolic()
def substitute_into_eq126(residual: Statement) -> Comparison:
    r"""For symbolic $n$ and a free $\lambda$, the surface integral is $\lambda \Psi$, and the
    volume integral is $\Psi$ times a function of $\rho$ alone.
    """
    area, integral = LAMBDA * PSI, sympy.Symbol("integral", real=True)
    earlier = area.diff(rho) - get_surface_derivative(n, area, integral * LAPLACIAN_PSI)
    return residual(n, LAMBDA, integral, PSI, LAPLACIAN_PSI), earlier


@symbolic()
def substitute_library_eigenvalue(residual: Statement) -> Comparisons:
    r"""For symbolic $n$, with the library's $\lambda$. Its integral is the eigenvalue of the
    spherical rule of scale $\rho$, as differentiating confirms.
    """
    shell = radial.shell_eigenvalue(n, omega, rho)
    integral = radial.Spherical(rho).eigenvalue(n, omega)
    yield reduce_bessel_orders(integral.diff(rho) - shell), 0
    yield reduce_bessel_orders(residual(n, shell, integral, PSI, -(omega**2) * PSI)), 0


@symbolic()
def differentiate_eq128(residual: Statement) -> Comparison:
    r"""$n$ is a symbol, and $\lambda$ is the derivative of a free function."""
    integral = sympy.Function("integral")(rho)
    shell = integral.diff(rho)
    earlier = get_eq128_residual(n, shell, integral, PSI, LAPLACIAN_PSI)
    return residual(n, shell, PSI, LAPLACIAN_PSI), earlier.diff(rho)


@symbolic()
def divide_eq129(sides: Statement) -> Comparison:
    r"""$n$ is a symbol and $\lambda$ a free function."""
    left, right = sides(n, LAMBDA, PSI, LAPLACIAN_PSI)
    return left - right, get_eq129_residual(n, LAMBDA, PSI, LAPLACIAN_PSI) / (LAMBDA * PSI)


@symbolic()
def separate_variables(constant: Statement) -> Comparisons:
    r"""Each side of EQ 130 is free of the other's variable, so both are one constant. Every number
    is $-\omega^2$ for some $\omega$; $e^{kx}$ is an eigenfunction whose $\omega$ is imaginary.
    """
    x, k = sympy.symbols("x k", real=True)
    psi = sympy.Function("Psi")(x)
    left, right = get_eq130_sides(n, LAMBDA, psi, sympy.Function("laplacian_Psi")(x))
    yield [left.diff(x), right.diff(rho)], [0, 0]
    for frequency, psi in [(k, sympy.cos(k * x)), (sympy.I * k, sympy.exp(k * x))]:
        shell = sympy.expand((psi.subs(x, x + rho) + psi.subs(x, x - rho)) / psi, trig=True)
        left, right = get_eq130_sides(1, shell, psi, psi.diff(x, 2))
        yield {"stated": constant(frequency), "left": sympy.cancel(left), "right": right}


@symbolic()
def rearrange_left_side(residual: Statement) -> Comparison:
    r"""For symbolic $n$ and a free $\lambda$ this is the left side of EQ 130, set to $-\omega^2$
    and multiplied by $\lambda$.
    """
    left, _ = get_eq130_sides(n, LAMBDA, PSI, LAPLACIAN_PSI)
    return residual(n, LAMBDA), LAMBDA * (left + omega**2)


@symbolic()
def rearrange_right_side(residual: Statement) -> Comparison:
    r"""This is the right side of EQ 130, set to $-\omega^2$ and multiplied by $\Psi$."""
    _, right = get_eq130_sides(n, LAMBDA, PSI, LAPLACIAN_PSI)
    return residual(PSI, LAPLACIAN_PSI), PSI * (right + omega**2)
