"""Section 8.3.1: the shell eigenvalue as a Bessel function (EQ 133-137, footnote 9)."""

from exactrecall.claims import Assumption, Claim, Correction, Damage

from ..oracles.radial_exact import omega, rho
from ..oracles.radial_solutions import SCALE_MUTANTS, get_shell_eigenvalue
from . import symbols
from .checks import shell_eigenvalue as checks
from .checks.shell_eigenvalue import alpha, beta, nu, z
from .unchecked import FUBINI, MEAN_VALUE

VARIABLES = {
    "n": "positive integer, tested to 4 (12 thorough)",
    r"z, \beta, \gamma, \rho": "positive, tested to 3",
    r"\alpha, \nu, v": "real, tested to 3",
}
DEFINITIONS = (
    symbols.DEFINITIONS
    | symbols.SHELL
    | {r"\omega": "3", "u(t)": r"t^{\alpha} J_{\nu}(\beta t)", "u": "u(z)"}
)

eq133 = Claim(
    "eq133",
    "This equation is Bessel's, after a change of variables.",
    formula=r"u'' + \frac{1 - 2\alpha}{z}u' + \left[\beta^2 + \frac{\alpha^2 - \nu^2}{z^2}\right]u"
    r" = 0",
    statement=checks.get_eq133_residual,
    checks=[checks.reduce_to_bessel_equation],
    mutants={
        r"$1 + 2\alpha$": lambda u, z, alpha, *rest: checks.get_eq133_residual(u, z, -alpha, *rest)
    },
)

eq134 = Claim(
    "eq134",
    "A power times any Bessel function $Z$ ($J$, Neumann's $N$ or Hankel's $H$) solves EQ 133.",
    formula=r"u = z^{\alpha} Z_{\nu}(\beta z)",
    variables={r"\nu": "positive, tested to 3"},
    # The Frobenius series of EQ 133 for the exponent alpha + nu.
    definitions={
        "u(t)": r"t^{\alpha} (\beta t / 2)^{\nu} \sum_{j=0}^{\infty}"
        r" \frac{(-\beta^2 t^2 / 4)^j}{j! \Gamma(j + \nu + 1)}"
    },
    statement=lambda Z: z**alpha * Z(nu, beta * z),
    checks=[checks.substitute_into_eq133],
    mutants={r"$z^{-\alpha}$": lambda Z: z**-alpha * Z(nu, beta * z)},
    uses=["eq133"],
)

eq135 = Claim(
    "eq135",
    "EQ 131, expanded, has the form of EQ 133.",
    formula=r"\lambda'' + \frac{1-n}{\rho}\lambda' + \left(\omega^2 + \frac{n-1}{\rho^2}\right)"
    r"\lambda = 0",
    statement=lambda n, shell: (
        shell.diff(rho, 2) + (1 - n) / rho * shell.diff(rho) + (omega**2 + (n - 1) / rho**2) * shell
    ),
    checks=[checks.expand_eq131],
    mutants={"no first derivative": lambda n, shell: shell.diff(rho, 2) + omega**2 * shell},
    uses=["eq131", "eq133"],
)

footnote9 = Claim(
    "footnote9",
    "The corrected form of a formula in Gradshteyn's tables. The book itself is not checked.",
    formula=r"u'' + \frac{1-2\alpha}{z}u' + \left[\left(\beta\gamma z^{\gamma-1}\right)^{2} +"
    r" \frac{\alpha^{2} - v^{2}\gamma^{2}}{z^{2}}\right]u = 0, \qquad"
    r" u = z^{\alpha}Z_{v}(\beta z^{\gamma})",
    # The first equation tests this solution, and the second identifies it with the printed one.
    definitions={"u(t)": r"t^{\alpha} J_{v}(\beta t^{\gamma})"},
    statement=lambda gamma: (
        (beta * gamma * z ** (gamma - 1)) ** 2 + (alpha**2 - nu**2 * gamma**2) / z**2
    ),
    checks=[checks.substitute_power_argument],
    mutants={
        r"no $\gamma$ beside $v$": lambda gamma: (
            (beta * gamma * z ** (gamma - 1)) ** 2 + (alpha**2 - nu**2) / z**2
        )
    },
)

# The correction shares its text with the reading that it corrects, so a misprint there refutes it.
_LEFT_SIDE = r"\lambda(n, \omega, \rho) = "
_RIGHT_SIDE = r"(\omega \rho)^{n/2} Z_{n/2-1}(\omega \rho)"

eq136 = Claim(
    "eq136",
    r"The shell eigenvalue in $\mathbb{R}^n$ is $(\omega \rho)^{n/2} Z_{n/2-1}(\omega \rho)$.",
    formula=r"\lambda(n, \omega, \rho) = (\omega \rho)^{n/2} Z_n(\omega \rho)",
    domain=r"$\omega > 0$ and $Z = J$. The formula is evaluated at $\omega = 3$",
    variables={r"\rho": "positive, tested to 2 (10 thorough)"},
    definitions={r"\lambda(n, w, t)": symbols.PLANE_WAVE_EIGENVALUE},
    damage=Damage(
        "The order reads $n$, and the next sentence gives it as $n/2 - 1$.",
        restored=_LEFT_SIDE + _RIGHT_SIDE,
    ),
    amendment=Correction(
        r"Multiply by $(2\pi)^{n/2} \omega^{1-n}$, with $Z = J$. EQ 135 leaves the scale open, but "
        r"EQ 119 fixes it: as $\omega \to 0$, $\lambda$ must tend to the shell's area.",
        formula=_LEFT_SIDE + r"(2\pi)^{n/2} \omega^{1-n} " + _RIGHT_SIDE,
        statement=get_shell_eigenvalue,
        checks=[checks.compare_series_terms, checks.compare_library_eigenvalue],
    ),
    mutants=SCALE_MUTANTS,
    uses=["eq119", "eq134", "eq135"],
    affects=["eq159", "eq166", "eq173", "eq174"],
    rests_on=[MEAN_VALUE, "integrating the cosine's series term by term"],
    expect="erratum",
)

any_bessel_function = Claim(
    "any-bessel-function",
    "In the eigenvalues and eigenfunctions (EQ 136 and EQ 149), $Z$ may be a Bessel function of "
    "any kind: $J$, $N$ or $H$.",
    statement=lambda kind: True,
    checks=[checks.apply_shell_at_two_centers],
    amendment=Assumption(
        "$Z = J$. The others solve the differential equations, but are not smooth at the origin, "
        "and give no eigenfunction of a shell that encloses it.",
        statement=lambda kind: kind == "J",
    ),
    mutants={"$Z = N$": lambda kind: kind == "N"},
    affects=["eq136", "eq156", "eq158"],
    rests_on=[MEAN_VALUE],
    expect="conditional",
)

bessel_order = Claim(
    "bessel-order",
    "The order $n/2 - 1$ is an integer for even $n$. For odd $n$ it is half-integral, and the "
    "functions are the spherical ones.",
    statement=lambda n: n % 2 == 1,
    checks=[checks.prove_order_parity, checks.compare_library_order],
    mutants={"odd and even exchanged": lambda n: n % 2 == 0},
)

eq137 = Claim(
    "eq137",
    r"The eigenvalue of a rule at the frequency $\omega$ is the Fourier transform of $f$, written "
    r"as a Hankel transform.",
    formula=r"\Lambda(n, \omega) = \int_{0}^{\infty} \lambda(n, \omega, \rho) f(\rho) d\rho",
    domain=r"the volume is $\mathbb{R}^n$, $f$ is integrable over it, and $\lambda$ is the true "
    r"shell eigenvalue (EQ 136 as corrected)",
    variables={"n": "positive integer, tested to 4 (8 thorough)"},
    where=symbols.EVEN_DIMENSION,
    definitions=symbols.LIBRARY_EIGENVALUE,
    statement=lambda shell, f, rho: shell * f,
    checks=[checks.apply_rule_to_plane_wave],
    mutants={r"weighted by $\rho$": lambda shell, f, rho: shell * f * rho},
    uses=["eq116", "eq136"],
    rests_on=[FUBINI],
)
