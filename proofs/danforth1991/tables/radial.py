"""Section 8: zeros of Bessel functions, and the eigenvalues of six radial rules."""

from fractions import Fraction

from exactrecall import radial
from exactrecall.latex import Caption, Math, Table

DIGITS = 12
SCALE = Fraction(1, 4)
MATERN_SMOOTHNESS = Fraction(3, 2)
MULTIQUADRIC_POWER = 6

_ORDERS = [*(Fraction(twice, 2) for twice in range(-1, 9)), 9, 24, 49, 499]
_ZEROS = 5
_MODES = [(n, degree, index) for n in (1, 2, 3) for degree, index in [(0, 1), (1, 1), (0, 2)]]


def create_zeros_table() -> Table:
    """Return a row for each order, and a column for each of its first zeros."""
    return Table(
        [Math(r"\nu", "nu"), *(Math(f"k = {k}", f"k = {k}") for k in range(1, _ZEROS + 1))],
        [[order, *radial.bessel_zeros(order, _ZEROS)] for order in _ORDERS],
        caption=Caption(
            r"The first positive zeros $z_{k,l}$ of $J_\nu$, where $\nu = n/2 - 1 + l$ (EQ 151)."
        ),
        label="tab:bessel-zeros",
        digits=DIGITS,
    )


def _create_eigenvalue_table(rules: dict[str, radial.Rule], caption: str, label: str) -> Table:
    rows = []
    for n, degree, index in _MODES:
        omega = radial.Mode(n, 1, degree, index).frequency()
        rows.append(
            [n, degree, index, omega, *(rule.eigenvalue(n, omega) for rule in rules.values())]
        )
    headers = [*(Math(letter, letter) for letter in "nlk"), Math(r"\omega_{k,l}", "omega"), *rules]
    return Table(headers, rows, caption=caption, label=label, digits=DIGITS, label_columns=3)


def create_eigenvalue_tables() -> dict[str, Table]:
    """Return tables with a row per mode of the unit ball: n, l, k, omega and a column per rule."""
    return {
        "radial-eigenvalues": _create_eigenvalue_table(
            {
                "Gaussian": radial.Gaussian(SCALE),
                "exponential": radial.Exponential(SCALE),
                "spherical": radial.Spherical(SCALE),
            },
            f"True eigenvalues (EQ 160 with EQ 159 corrected) of the report's three rules, with "
            f"scale {SCALE}, on modes of the unit ball.",
            "tab:radial-eigenvalues",
        ),
        "radial-eigenvalues-more": _create_eigenvalue_table(
            {
                "Matern": radial.Matern(SCALE, MATERN_SMOOTHNESS),
                "inverse multiquadric": radial.InverseMultiquadric(SCALE, MULTIQUADRIC_POWER),
                "Wendland": radial.Wendland(SCALE),
            },
            f"True eigenvalues of three more rules with scale {SCALE}, on modes of the unit ball. "
            f"The Matern rule has smoothness {MATERN_SMOOTHNESS}, and the inverse multiquadric has "
            f"power {MULTIQUADRIC_POWER}.",
            "tab:radial-eigenvalues-more",
        ),
    }


def build_tables() -> dict[str, Table]:
    """Return the tables of this module by file stem."""
    return {"bessel-zeros": create_zeros_table(), **create_eigenvalue_tables()}
