"""Section 8.2: the shell operator as a surface integral, and its derivative (EQ 117-127)."""

import sympy

from exactrecall.claims import Claim, Definition

from ..oracles.radial_exact import apply_laplacian, rho
from . import symbols
from .checks import integrals as checks
from .unchecked import GAUSS, MEAN_VALUE, POLAR_COORDINATES, UNDER_THE_INTEGRAL

VARIABLES = {"n": symbols.VARIABLES["n"], r"\rho": "positive, tested to 3"}
DEFINITIONS = {"e": "euler_number", "[t]": "t"}

_MULTIPLE_INTEGRAL = "the checker does not read integrals over a sphere or a ball"
_SMOOTH_IN_BALL = r"$\Psi$ is twice continuously differentiable throughout the ball"

eq117 = Definition(
    "eq117",
    "A location is written by its distance $r$ and direction $u$ from the address.",
    formula=r"\dot{x_i} = x_i + ru_i",
    variables={r"x, \dot{x}": "real^n", "i": "1..n"},
    definitions={"r": r"\|\dot{x} - x\|", "u": r"\frac{1}{r} (\dot{x} - x)"},
)

eq118 = Claim(
    "eq118",
    r"The shell operator integrates over a sphere: the volume element is $r^{n-1} dr d\Omega$.",
    formula=r"\begin{aligned} \int_{Volume} S(n, \rho, x, \dot{x}) \Psi(\dot{x}) d\dot{x}"
    r" &= \int_{Volume} \delta(\rho - ||x - \dot{x}||) \Psi(\dot{x}) d\dot{x} \\"
    r" &= \int_{\Omega} \left[\int_{0}^{\infty} \delta(\rho - r) \Psi(x + ru) r^{n-1} dr \right]"
    r" d\Omega \\ &= \int_{\Omega} \Psi(x + \rho u) \rho^{n-1} d\Omega \end{aligned}",
    not_evaluated=_MULTIPLE_INTEGRAL,
    domain=r"$\rho > 0$, and $\Psi$ is continuous",
    statement=lambda n, over_directions: over_directions * rho ** (n - 1),
    checks=[checks.differentiate_ball_integral],
    mutants={r"$\rho^n$": lambda n, over_directions: over_directions * rho**n},
    rests_on=[POLAR_COORDINATES],
)

eq119 = Claim(
    "eq119",
    r"The shell eigenvalue problem, as an integral over directions. It fixes the scale of "
    r"$\lambda$.",
    formula=r"\int_{\Omega} \Psi(x + \rho u) \rho^{n-1} d\Omega = \lambda(n, \rho) \Psi(x)",
    not_evaluated=_MULTIPLE_INTEGRAL,
    statement=lambda psi, n, x, rho, u: psi(x + rho * u) * rho ** (n - 1),
    checks=[checks.integrate_plane_wave],
    mutants={r"no $\rho^{n-1}$": lambda psi, n, x, rho, u: psi(x + rho * u)},
    uses=["eq115", "eq118"],
    rests_on=[MEAN_VALUE, POLAR_COORDINATES],
)

eq120 = Claim(
    "eq120",
    r"The derivative of $\Psi$ along the radius is $u \cdot \nabla \Psi$.",
    formula=r"\frac{\partial}{\partial \rho} \Psi(\dot{x}) = \sum_{i=1}^{n} \frac{\partial"
    r" \dot{x}_{i}}{\partial \rho} \frac{\partial}{\partial \dot{x}_{i}} \Psi(\dot{x})"
    r" = \sum_{i=1}^{n} u_{i} \frac{\partial}{\partial \dot{x}_{i}} \Psi(\dot{x})"
    r" = u \cdot \nabla \Psi",
    not_evaluated="the checker does not differentiate with respect to a component of a vector",
    domain=r"$\Psi$ is differentiable",
    statement=lambda u_i, partial_i: u_i * partial_i,
    checks=[checks.induct_on_coordinates],
    mutants={r"a factor $\rho$": lambda u_i, partial_i: rho * u_i * partial_i},
    uses=["eq117"],
)

eq121 = Claim(
    "eq121",
    r"The derivative in $\rho$ of the integrand of EQ 119.",
    formula=r"\frac{\partial}{\partial \rho} [\Psi \rho^{n-1}] = (n-1) \rho^{-1} [\Psi \rho^{n-1}]"
    r" + (u \cdot \nabla \Psi) \rho^{n-1}",
    # A plane wave at x + rho u, in the plane of u and its wave vector k.
    definitions={
        "u": r"\begin{bmatrix} 3/5 \\ 4/5 \end{bmatrix}",
        "k": r"\begin{bmatrix} 1 \\ 2 \end{bmatrix}",
        r"\Psi": r"e^{(1 + 3\rho/5) + 2 (4\rho/5)}",
        r"\nabla \Psi": r"\Psi k",
    },
    statement=lambda n, psi, slope: (n - 1) / rho * psi * rho ** (n - 1) + slope * rho ** (n - 1),
    checks=[checks.apply_product_rule],
    mutants={"$n$ for $n - 1$": lambda n, psi, slope: (n / rho * psi + slope) * rho ** (n - 1)},
    uses=["eq120"],
)

eq122 = Claim(
    "eq122",
    "EQ 121, integrated over directions.",
    formula=r"\frac{\partial}{\partial \rho} \int_{Area} \Psi da = (n-1) \rho^{-1} \int_{Area} \Psi"
    r" da + \int_{Area} (u \cdot \nabla \Psi) da",
    not_evaluated=_MULTIPLE_INTEGRAL,
    domain=r"$\Psi$ is continuously differentiable",
    statement=lambda n, area, flux: (n - 1) / rho * area + flux,
    checks=[checks.differentiate_surface_integral],
    mutants={"inward normal": lambda n, area, flux: (n - 1) / rho * area - flux},
    uses=["eq121"],
    rests_on=[UNDER_THE_INTEGRAL],
)

eq123 = Claim(
    "eq123",
    r"The flux of $\nabla \Psi$ through the sphere is the integral of $\nabla^2 \Psi$ over the "
    r"ball.",
    formula=r"\int_{Area} (u \cdot \nabla \Psi) \, da = \int_{Volume} \left(\nabla^2 \Psi \right)"
    r" d\dot{x}",
    not_evaluated=_MULTIPLE_INTEGRAL,
    domain=_SMOOTH_IN_BALL,
    statement=lambda psi, n: apply_laplacian(psi, n),
    checks=[checks.compute_gradient_flux],
    mutants={"inward normal": lambda psi, n: -apply_laplacian(psi, n)},
    uses=["gauss-theorem"],
    rests_on=[GAUSS],
)

gauss_theorem = Claim(
    "gauss-theorem",
    "In any dimension, the flux of a field is the integral of its divergence over the inside.",
    domain="continuously differentiable fields on a ball",
    statement=lambda field, x: sum(map(sympy.diff, field, x)),
    checks=[checks.compute_field_flux],
    mutants={"coordinates reversed": lambda field, x: sum(map(sympy.diff, field, x[::-1]))},
    rests_on=["Gauss's theorem, beyond polynomial fields"],
)

eq124 = Definition(
    "eq124",
    "The Laplacian is the sum of the second derivatives.",
    formula=r"\nabla^2 = \sum_{j=1}^n \frac{\partial^2}{\partial x_j^2}",
    not_evaluated=symbols.NO_OPERAND,
)

eq125 = Claim(
    "eq125",
    r"Differentiating $\Psi$ in the location is the same as differentiating in the address.",
    formula=r"\frac{\partial}{\partial \dot{x}}\Psi(\dot{x})"
    r" = \frac{\partial}{\partial x}\Psi(x+\rho u)",
    # One coordinate; a partial derivative holds the others fixed.
    variables={r"x, \dot{x}, u": "real, tested to 3"},
    where=r"\dot{x} = x + \rho u",
    definitions={r"\Psi(t)": r"e^{t/2} \sin t"},
    statement=lambda psi, x, u: psi(x + rho * u).diff(x),
    checks=[checks.shift_coordinate],
    mutants={"the shift reversed": lambda psi, x, u: psi(x - rho * u).diff(x)},
    uses=["eq117"],
)

eq126 = Claim(
    "eq126",
    "EQ 122, with the flux replaced by the Laplacian of a volume integral.",
    formula=r"\frac{\partial}{\partial \rho} \int_{Area} \Psi da = (n-1) \rho^{-1} \int_{Area} \Psi"
    r" da + \nabla^2 \int_{Volume} \Psi d\dot{x}",
    not_evaluated=_MULTIPLE_INTEGRAL,
    domain=_SMOOTH_IN_BALL,
    statement=checks.get_surface_derivative,
    checks=[checks.apply_laplacian_to_ball_integral],
    mutants={"$n$ for $n - 1$": lambda n, area, laplacian: n / rho * area + laplacian},
    uses=["eq122", "eq123", "eq125"],
    rests_on=[GAUSS, UNDER_THE_INTEGRAL],
)

eq127 = Claim(
    "eq127",
    r"The integral of an eigenfunction over a ball is the integral of $\lambda$, times $\Psi$.",
    formula=r"\begin{aligned} \int_{Volume} \Psi d\dot{x} &= \int_{0}^{\rho} \left[\int_{Area}"
    r" \Psi(x + ru) da \right] dr = \int_{0}^{\rho} \left[\lambda(n, r) \Psi(x) \right] dr \\"
    r" &= \left(\int_{0}^{\rho} \lambda(n, r) dr \right) \Psi(x) \end{aligned}",
    not_evaluated=_MULTIPLE_INTEGRAL,
    statement=checks.integrate_from_zero,
    checks=[checks.integrate_over_shells, checks.integrate_harmonic_over_ball],
    mutants={"weighted by $r$": lambda on_shell: checks.integrate_from_zero(rho * on_shell)},
    uses=["eq119"],
    rests_on=[POLAR_COORDINATES],
)
