"""Section 8.2: the shell problem separates into two differential equations (EQ 128-132)."""

from exactrecall.claims import Claim

from ..oracles.radial_exact import omega
from . import symbols
from .checks import separation as checks
from .unchecked import GAUSS, UNDER_THE_INTEGRAL

# Psi is a plane wave, x is the coordinate along it, and lambda is its shell eigenvalue.
VARIABLES = {"n": "positive integer, tested to 5 (12 thorough)", r"\rho": "positive, tested to 3"}
DEFINITIONS = (
    symbols.DEFINITIONS
    | symbols.SHELL
    | {
        r"\omega": "3",
        "x": "1/7",
        r"\Psi(t)": r"\cos(\omega t)",
        r"\Psi": r"\Psi(x)",
        r"\nabla^2 \Psi(t)": r"\Psi''(t)",
        r"\text{constant}": r"-\omega^2",
    }
)

eq128 = Claim(
    "eq128",
    "EQ 126 for an eigenfunction, with each integral replaced by its value.",
    formula=r"\frac{\partial \lambda}{\partial \rho} \Psi = (n-1) \frac{\lambda}{\rho} \Psi"
    r" + \left(\int_{0}^{\rho} \lambda(n, r) dr \right) \nabla^2 \Psi(x)",
    where=symbols.EVEN_DIMENSION + r", \rho = 7/5",
    statement=checks.get_eq128_residual,
    checks=[checks.substitute_into_eq126, checks.substitute_library_eigenvalue],
    mutants={
        "the last sign flipped": lambda n, shell, integral, *rest: checks.get_eq128_residual(
            n, shell, -integral, *rest
        )
    },
    uses=["eq119", "eq126", "eq127"],
    rests_on=[GAUSS, UNDER_THE_INTEGRAL],
)

eq129 = Claim(
    "eq129",
    r"Differentiating EQ 128 in $\rho$ removes its integral.",
    formula=r"\frac{\partial^2 \lambda}{\partial \rho^2} \Psi = (n-1) \frac{\partial}{\partial"
    r" \rho} \left(\frac{\lambda}{\rho} \right) \Psi + \lambda \nabla^2 \Psi(x)",
    statement=checks.get_eq129_residual,
    checks=[checks.differentiate_eq128],
    mutants={"$n$ for $n - 1$": lambda n, *rest: checks.get_eq129_residual(n + 1, *rest)},
    uses=["eq128"],
)

eq130 = Claim(
    "eq130",
    r"Dividing EQ 129 by $\lambda \Psi$ leaves $\rho$ on one side and $x$ on the other.",
    formula=r"\frac{1}{\lambda}\frac{\partial^2 \lambda}{\partial \rho^2} - \frac{(n-1)}{\lambda}"
    r"\frac{\partial}{\partial \rho}\left(\frac{\lambda}{\rho}\right)"
    r" = \frac{1}{\Psi}\nabla^2\Psi(x) = \text{constant}",
    domain=r"$\lambda \Psi \ne 0$",
    statement=checks.get_eq130_sides,
    checks=[checks.divide_eq129],
    mutants={"$1 - n$ for $n - 1$": lambda n, *rest: checks.get_eq130_sides(2 - n, *rest)},
    uses=["eq129"],
)

separation_constant = Claim(
    "separation-constant",
    r"Both sides of EQ 130 equal one constant, which is written $-\omega^2$. Nothing so far makes "
    r"$\omega$ real.",
    domain=r"$\omega$ may be imaginary; the report goes on with real $\omega$ only",
    statement=lambda omega: -(omega**2),
    checks=[checks.separate_variables],
    mutants={r"$+\omega^2$": lambda omega: omega**2},
    uses=["eq130"],
)

eq131 = Claim(
    "eq131",
    r"EQ 130 gives this equation for the shell eigenvalue. It leaves the scale of $\lambda$ open.",
    formula=r"\left(\frac{d^2\lambda}{d\rho^2} - (n-1)\frac{d}{d\rho}\left(\frac{\lambda}{\rho}"
    r"\right)\right) + \omega^2\lambda = 0",
    statement=checks.get_eq131_residual,
    checks=[checks.rearrange_left_side],
    mutants={"$n$ for $n - 1$": lambda n, shell: checks.get_eq131_residual(n + 1, shell)},
    uses=["eq130", "separation-constant"],
)

eq132 = Claim(
    "eq132",
    "EQ 130 gives Helmholtz's equation for the eigenfunctions.",
    formula=r"\nabla^2 \Psi(x) + \omega^2 \Psi = 0",
    variables={r"\omega, x": "positive, tested to 3"},
    statement=lambda psi, laplacian: laplacian + omega**2 * psi,
    checks=[checks.rearrange_right_side],
    mutants={r"$-\omega^2$": lambda psi, laplacian: laplacian - omega**2 * psi},
    uses=["eq130", "separation-constant"],
)
