"""Section 8.3.2: the radial factor of the eigenfunctions (EQ 145-149)."""

from exactrecall import radial
from exactrecall.claims import Assumption, Claim, Damage, Definition

from ..oracles.radial_exact import omega, r
from ..oracles.radial_solutions import apply_radial_operator, get_radial_solution
from . import symbols
from .checks import radial_factor as checks

VARIABLES = {
    "n": "positive integer, tested to 5 (30 thorough)",
    "l": "natural, tested to 2 (5 thorough)",
    r"\omega, r": "positive, tested to 3",
}
# R is EQ 149, which is compared with the library in turn.
DEFINITIONS = symbols.RADIAL_SOLUTION | {r"Z_{\nu}(t)": "bessel_j", "R_{w}(t)": "R_{w,l}(t)"}
_SOLVES_EQ132 = r"$R Y$ solves EQ 132, as the report supposes; $r > 0$"

eq145 = Definition(
    "eq145",
    "A solution is sought as a radial function times a harmonic.",
    formula=r"\Psi_{\omega, l, m}(x) = R_{\omega}(r)Y_{l, m}(\Omega)",
    variables={"n": "positive integer, tested to 4", "l": "natural, tested to 2", "m": "1..2"},
    definitions=symbols.POINTS | {r"\Psi_{w,l,m}(v)": symbols.evaluate_wave},
)

eq146 = Claim(
    "eq146",
    "EQ 132 for such a product, with the Laplacian in polar form.",
    formula=r"\left[\frac{1}{r^{n-1}}\frac{\partial}{\partial r}\left(r^{n-1}\frac{\partial}"
    r"{\partial r}\right) - \frac{L^2}{r^2}\right](R_{\omega}(r)Y_{l,m}(\Omega))"
    r" + \omega^2 R_{\omega}(r)Y_{l,m}(\Omega) = 0",
    not_evaluated="the checker does not apply a sum of operators in brackets to a function",
    domain=_SOLVES_EQ132,
    statement=checks.get_eq146_residual,
    checks=[checks.substitute_polar_laplacian, checks.apply_cartesian_laplacian],
    mutants={"$L^2 / r$": lambda n, RY, L2_RY: checks.get_eq146_residual(n, RY, r * L2_RY)},
    uses=["eq138", "eq145"],
)

eq147 = Claim(
    "eq147",
    "Dividing EQ 146 by $R Y$ separates the radius from the direction.",
    formula=r"r^{2}\left(\frac{\frac{1}{r^{n-1}}\frac{\partial}{\partial r}r^{n-1}\frac{\partial}"
    r"{\partial r}R_{\omega}(r)}{R_{\omega}(r)}+\omega^{2}\right)"
    r"=\frac{L^{2}Y_{l,m}(\Omega)}{Y_{l,m}(\Omega)}=\text{constant}",
    domain=_SOLVES_EQ132 + r" and $R Y \ne 0$",
    not_evaluated="without brackets, the operand of the first derivative is ambiguous",
    statement=checks.get_eq147_sides,
    checks=[checks.divide_eq146],
    mutants={"$n$ for $n - 1$": lambda n, *rest: checks.get_eq147_sides(n + 1, *rest)},
    uses=["eq146"],
)

eq148 = Claim(
    "eq148",
    "The differential equation of the radial factor.",
    formula=r"R''_{\omega,l}(r) + \frac{(n-1)}{r}R'_{\omega,l}(r) + \left(\omega^2"
    r" - \frac{l(l+n-2)}{r^2}\right)R_{\omega,l}(r) = 0",
    domain=_SOLVES_EQ132,
    statement=apply_radial_operator,
    checks=[checks.substitute_angular_eigenvalue],
    mutants={
        "$l + n - 1$": lambda n, degree, R: apply_radial_operator(n, degree, R) - degree / r**2 * R
    },
    uses=["eq138", "eq141"],
)

eq149 = Claim(
    "eq149",
    r"A power of $\omega r$ times a Bessel function solves EQ 148.",
    formula=r"R_{\omega, l}(r) = (\omega r)^{-\binom{n}{2}-1} Z_{\frac{n}{2}-1+l}(\omega r)",
    damage=Damage(
        "The bracketed fraction in the exponent was read as a binomial coefficient.",
        restored=r"R_{\omega, l}(r) = (\omega r)^{-\left(\frac{n}{2}-1\right)}"
        r" Z_{\frac{n}{2}-1+l}(\omega r)",
    ),
    definitions={
        r"\operatorname{solution}(n, l, w, t)": lambda n, degree, w, t: radial.radial_solution(
            n, degree, w, t, symbols.DIGITS, enclosure=True
        ),
        r"R_{w,l}(t)": r"\operatorname{solution}(n, l, w, t)",
    },
    statement=get_radial_solution,
    checks=[checks.substitute_into_eq148],
    mutants={
        "the bracket closed before $-1$": lambda n, degree, Z: (
            get_radial_solution(n, degree, Z) / (omega * r) ** 2
        )
    },
    uses=["eq148"],
    expect="illegible",
)

negative_power = Claim(
    "negative-radial-power",
    "The power of $r$ in EQ 149 is negative.",
    statement=lambda n: n >= 1,
    checks=[checks.get_power_in_plane],
    amendment=Assumption(
        r"$n \ge 3$. The power is $0$ for $n = 2$ and $1/2$ for $n = 1$.",
        statement=lambda n: n >= 3,
        checks=[checks.prove_power_negative],
        kind="wording",
    ),
    mutants={r"$n \ge 2$": lambda n: n >= 2},
    uses=["eq149"],
    expect="conditional",
)
