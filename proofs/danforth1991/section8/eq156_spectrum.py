"""Section 8.3.3: the modes of the ball and their eigenvalues (EQ 156-160, footnote 10)."""

from exactrecall.claims import Claim, Correction, Damage

from ..oracles.radial_exact import degree, r
from ..oracles.radial_solutions import SCALE_MUTANTS, get_shell_eigenvalue
from . import symbols
from .checks import spectrum as checks
from .unchecked import FUBINI, MEAN_VALUE

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

eq156 = Claim(
    "eq156",
    "The radial factors of one degree are orthonormal.",
    formula=r"\int_{0}^{a} R_{k,l}(r) R_{k',l}(r) r^{n-1} dr = \delta_{k,k'}",
    domain="$Z = J$, as footnote 10 says",
    variables={"n": "positive integer, tested to 2 (4 thorough)"},
    where=symbols.EVEN_DIMENSION,
    statement=lambda n, R, R_prime, r: R * R_prime * r ** (n - 1),
    checks=[checks.reduce_to_lommel_integral, checks.integrate_library_factors],
    mutants={"the weight $r$": lambda n, R, R_prime, r: R * R_prime * r},
    uses=["eq155", "footnote10"],
)

# A correction shares its text with the reading that it corrects, so a misprint there refutes it.
_DIAGONAL = r"N_{k, l}^{-2} \delta_{k, k'}"
_OVERLAP = (
    r"\int_{0}^{a} Z_{\frac{n}{2}-1+l}(\omega_{k,l} r) Z_{\frac{n}{2}-1+l}(\omega_{k',l} r) r dr"
)

eq157 = Claim(
    "eq157",
    "The Bessel functions of different zeros are orthogonal, with squared norm $N^{-2}$.",
    formula=r"\int_{0}^{\infty} \frac{Z_{n}}{2} - 1 + i \left(\omega_{k, l} r \right) Z_{n}"
    r" \frac{(\omega_{k', l} r) r dr}{2} = N_{k, l}^{-2} \delta_{k, k'}",
    domain=f"$Z = J$. {symbols.EVALUATED_IN_BALL}",
    where=symbols.EVEN_DIMENSION,
    damage=Damage(
        "The orders are scrambled, and the upper limit $a$ stands on a line of its own. The "
        r"weight $r \, dr$ and the right side are legible, and EQ 155 has the same integral.",
        restored=f"{_OVERLAP} = {_DIAGONAL}",
    ),
    amendment=Correction(
        r"The right side lacks the factor $\omega_{k,l}^{n-2}$, which EQ 155 requires. The "
        "factor is $1$ for $n = 2$. The left side is our restoration.",
        formula=_OVERLAP + r" = \omega_{k,l}^{n-2} " + _DIAGONAL,
        statement=lambda n, omega, N: omega ** (n - 2) * N**-2,
        checks=[checks.solve_eq155_for_integral, checks.integrate_bessel_products],
    ),
    mutants={r"$\omega^{n-1}$": lambda n, omega, N: omega ** (n - 1) * N**-2},
    uses=["eq155", "footnote10"],
    expect="erratum",
)

footnote10 = Claim(
    "footnote10",
    "The integral in EQ 157 is Lommel's, which has a closed form for any Bessel function. For "
    r"$Z = J$ it is zero when $k \ne k'$. The page of Gradshteyn's tables is not checked.",
    domain=r"$\omega_{k,l} a$ and $\omega_{k',l} a$ are different positive zeros of $Z$",
    statement=checks.get_lommel_antiderivative,
    checks=[checks.differentiate_lommel_antiderivative],
    mutants={"the opposite sign": lambda Z, order: -checks.get_lommel_antiderivative(Z, order)},
)

eq158 = Claim(
    "eq158",
    "A radial factor times a harmonic is a mode: it solves EQ 132 and is zero on the boundary.",
    formula=r"\Psi_{k, l, m}(x) = R_{k, l}(r) Y_{l, m}(\Omega)",
    domain="$Z = J$. For whether it is an eigenfunction of the rule, see complete-solution",
    variables={"m": "positive integer, tested to 2"},
    definitions=symbols.POINTS | {r"\Psi_{k,l,m}(v)": symbols.evaluate_mode},
    statement=lambda R, Y: R * Y,
    checks=[checks.solve_dirichlet_problem],
    mutants={"times $r^l$, as for a solid harmonic": lambda R, Y: R * r**degree * Y},
    uses=["eq148", "eq153"],
)

_SHELL_EIGENVALUE = r"(\omega_{k,l}\rho)^{n/2} Z_{n/2-1}(\omega_{k,l}\rho)"
_TRUE_SHELL_EIGENVALUE = symbols.MISSING_FACTOR + _SHELL_EIGENVALUE

eq159 = Claim(
    "eq159",
    "The shell eigenvalue of a mode is EQ 136 at its frequency.",
    formula=r"\lambda_{k,l}(n,\rho) = (\omega_{k,l}\rho)^{n/2} Z_{n-1}(\omega_{k,l}\rho)",
    domain=rf"$Z = J$. {symbols.EVALUATED_IN_BALL}, at $\rho = 3/5$",
    definitions={
        r"\rho": "3/5",
        r"\lambda(n, w, t)": symbols.PLANE_WAVE_EIGENVALUE,
        r"\lambda_{k,l}(n,t)": r"\lambda(n, \omega_{k,l}, t)",
    },
    damage=Damage(
        "The order $n/2 - 1$ of EQ 136 has lost its denominator.",
        restored=r"\lambda_{k,l}(n,\rho) = " + _SHELL_EIGENVALUE,
    ),
    amendment=Correction(
        r"Multiply by $(2\pi)^{n/2} \omega_{k,l}^{1-n}$, as in EQ 136.",
        formula=r"\lambda_{k,l}(n,\rho) = " + _TRUE_SHELL_EIGENVALUE,
        statement=get_shell_eigenvalue,
        checks=[checks.apply_shell_to_mode],
        consequence_of="eq136",
    ),
    mutants=SCALE_MUTANTS,
    uses=["eq136", "eq152"],
    rests_on=[MEAN_VALUE],
    expect="erratum",
)

eq160 = Claim(
    "eq160",
    "The eigenvalue of a rule on a mode is EQ 137 at the mode's frequency.",
    formula=r"\Lambda_{k,l}(n) = \int_{0}^{\infty} \lambda_{k,l}(n,\rho) f(\rho) d\rho",
    domain=r"as for EQ 137: the volume is $\mathbb{R}^n$, $f$ is integrable over it, and $\lambda$ "
    "is the true shell eigenvalue. For the ball, see complete-solution",
    variables={"n": "positive integer, tested to 2 (8 thorough)"},
    where=symbols.EVEN_DIMENSION,
    definitions=symbols.LIBRARY_EIGENVALUE | {r"\lambda_{k,l}(n,\rho)": _TRUE_SHELL_EIGENVALUE},
    statement=lambda shell_eigenvalue, f: shell_eigenvalue * f,
    checks=[checks.apply_rule_over_all_space],
    mutants={"$f$ squared": lambda shell_eigenvalue, f: shell_eigenvalue * f**2},
    uses=["eq137", "eq159"],
    rests_on=[MEAN_VALUE, FUBINI],
)

shells_in_a_ball = Claim(
    "shells-in-a-ball",
    "In a ball, shells need not commute. Its boundary is one of those that footnote 6 sets aside.",
    statement=lambda first_order, second_order: first_order != second_order,
    checks=[checks.count_paths_on_interval],
    mutants={"they commute": lambda first_order, second_order: first_order == second_order},
    supplementary=True,
)

complete_solution = Claim(
    "complete-solution",
    "The Dirichlet modes of the ball and their eigenvalues are the complete solution of the "
    "eigenvalue problem (the text after EQ 160).",
    domain="the volume of EQ 109 is the ball, in which the modes are orthonormal (EQ 156). "
    "Footnote 6 sets boundaries aside, but section 8.3.3 introduces this one",
    statement=lambda eigenvalue, psi: eigenvalue * psi,
    checks=[checks.apply_rule_on_boundary],
    amendment=Correction(
        r"The modes are eigenfunctions of the rule on $\mathbb{R}^n$, but not in the ball, whose "
        r"boundary cuts the shells. In the ball, $A\Psi = \Lambda\Psi$ holds at the points from "
        "which $f$ does not reach the boundary. So the series of EQ 161 to 166 need not recall "
        "every pattern in the ball.",
        formula=r"\int_{\|\dot{x}\| \le a} f(\|x - \dot{x}\|) \Psi_{k,l,m}(\dot{x}) d\dot{x}"
        r" = \Lambda_{k,l} \Psi_{k,l,m}(x) \quad \text{if } f(\rho) = 0"
        r" \text{ for } \rho > a - \|x\|",
        checks=[checks.apply_rule_inside_ball],
    ),
    mutants={r"divided by $\Lambda$": lambda eigenvalue, psi: psi / eigenvalue},
    uses=["eq160"],
    affects=["eq161", "eq166", "eq173"],
    rests_on=[MEAN_VALUE, FUBINI],
    expect="erratum",
)
