"""The tables of section 6: coefficients, eigenvalues, parities and the inverse."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import comb

from sympy import latex, sqrt

from exactrecall import hamming, kanerva, parity
from exactrecall.latex import Caption, Math, Table

from ..printed import transcribed

LAST_ROW = 16  # of Figures 6 and 7
BITS = 8  # of Figure 8
CENSUS_N = 200

_N = Math("n", "n")


def build_tables() -> dict[str, Table]:
    """Return the tables of this module by file stem."""
    return {
        "hadamard-vectors": build_hadamard_table(),
        "expansion-coefficients": build_coefficient_table(),
        "shell-eigenvalues": build_eigenvalue_table(),
        "figure6": build_figure6(),
        "figure6-damage": build_damage_table(
            6, transcribed.FIGURE_6, parity.binomial_rows(LAST_ROW)
        ),
        "figure7": build_figure7(),
        "figure7-damage": build_damage_table(
            7, transcribed.FIGURE_7, parity.cumulative_rows(LAST_ROW)
        ),
        "eq85-grid": build_reciprocity_table(),
        "figure8": build_figure8(),
        "census": build_census_table(),
    }


def build_hadamard_table() -> Table:
    """EQ 51-56. A label is a sign for each bit of alpha, the last bit first."""
    labels = [(n, alpha) for n in (1, 2) for alpha in range(2**n)]
    return Table(
        ["EQ", _N, "label", "factor", *(Math(f"x={x}", f"x={x}") for x in range(4))],
        [
            [
                number,
                n,
                _format_signs(f"{alpha:0{n}b}".replace("0", "+").replace("1", "-")),
                Math(rf"1/{latex(sqrt(2**n))}", f"1/{sqrt(2**n)}"),
                *_pad_cells(hamming.hadamard_vector(n, alpha), 4),
            ]
            for number, (n, alpha) in enumerate(labels, 51)
        ],
        caption="The eigenvectors for one and two bits (EQ 51-56), each a factor times its signs.",
        label="tab:hadamard-vectors",
    )


def build_coefficient_table() -> Table:
    """EQ 68 for a and b up to 4."""
    return Table(
        [Math("a", "a"), Math("b", "b"), *(Math(rf"\rho={k}", f"rho={k}") for k in range(9))],
        [
            [a, b, *(hamming.coefficient(rho, a, b) for rho in range(9))]
            for a in range(5)
            for b in range(5)
        ],
        caption=Caption(r"The expansion coefficients $C_\rho(a, b)$ (EQ 68)."),
        label="tab:expansion-coefficients",
        label_columns=2,
    )


def build_eigenvalue_table() -> Table:
    """EQ 69 on the cube of Figure 8."""
    return Table(
        [Math(r"w \backslash \rho", r"w \ rho"), *range(BITS + 1)],
        [[weight, *row] for weight, row in enumerate(hamming.shell_table(BITS))],
        caption=Caption(
            rf"The eigenvalues of the shell of radius $\rho$ at weight $w$, for $n = {BITS}$ "
            "(EQ 69)."
        ),
        label="tab:shell-eigenvalues",
    )


def build_figure6() -> Table:
    """Return Figure 6, the parities of the binomial coefficients."""
    corner = Math(r"n \backslash \rho", r"n \ rho")
    return _build_triangle(6, "binomial coefficients", corner, parity.binomial_rows(LAST_ROW))


def build_figure7() -> Table:
    """Return Figure 7, the parities of the cumulative binomial coefficients."""
    corner = Math(r"n \backslash r", r"n \ r")
    rows = parity.cumulative_rows(LAST_ROW)
    return _build_triangle(7, "cumulative binomial coefficients", corner, rows)


def build_damage_table(
    figure: int, copy: Mapping[int, transcribed.Row], true_rows: Sequence[str]
) -> Table:
    """Return the rows of a figure that are declared damaged, beside the true ones."""
    rows = [
        [n, _format_signs(row.text), _format_signs(true_rows[n]), row.damage]
        for n, row in copy.items()
        if row.damage
    ]
    return Table(
        [_N, "our copy", "true row", "damage"],
        rows,
        caption=f"The {len(rows)} of the {len(copy)} rows of Figure {figure} that are illegible "
        "in our copy of the report.",
        label=f"tab:figure{figure}-damage",
    )


def build_reciprocity_table() -> Table:
    """Return the left side of EQ 85. The right side is its transpose."""
    span = range(BITS + 1)
    return Table(
        [Math(r"w \backslash d", r"w \ d"), *span],
        [[w, *(comb(BITS, w) * hamming.shell_eigenvalue(BITS, d, w) for d in span)] for w in span],
        caption=Caption(
            rf"The values of $\binom{{n}}{{w}} C_d(n - w, w)$ for $n = {BITS}$. "
            "EQ 85 says that this grid is symmetric."
        ),
        label="tab:eq85-grid",
    )


def build_figure8() -> Table:
    """EQ 86 at the radii that Figure 8 plots."""
    inverses = [kanerva.inverse(BITS, r) for r in range(1, BITS)]
    return Table(
        [Math(r"d \backslash r", r"d \ r"), *range(1, BITS)],
        # With a slash the digits keep their full size, and one row does not touch the next.
        [[d, *(Math(str(b[d]), str(b[d])) for b in inverses)] for d in range(BITS + 1)],
        caption=Caption(
            f"Figure 8 as exact fractions: EQ 86 for $n = {BITS}$, by distance $d$ and radius $r$."
        ),
        label="tab:figure8",
    )


def build_census_table() -> Table:
    """Return the singular pairs that no simple rule gives, each with the weights that show it."""
    witnesses = kanerva.take_census(CENSUS_N).witnesses
    rows = []
    for n, pairs in groupby(witnesses, key=lambda pair: pair[0]):
        radii = [r for _, r in pairs]
        listed = (f"{r} ({', '.join(map(str, witnesses[n, r]))})" for r in radii)
        rows.append([n, "; ".join(listed)])
    return Table(
        [_N, "singular radii, each with the weights at which its eigenvalue is zero"],
        rows,
        caption=Caption(
            rf"The {len(witnesses)} pairs with $r < n \le {CENSUS_N}$ that have no inverse, apart "
            r"from odd $n \ge 3$ with $r$ odd or $r = (n - 1)/2$."
        ),
        label="tab:census",
    )


def _build_triangle(figure: int, subject: str, corner: Math, rows: Sequence[str]) -> Table:
    return Table(
        [corner, *range(LAST_ROW + 1)],
        [
            [n, *_pad_cells([Math(sign, sign) for sign in row], LAST_ROW + 1)]
            for n, row in enumerate(rows)
        ],
        caption=f"Figure {figure}: the parity of the {subject}. Minus is odd and plus is even.",
        label=f"tab:figure{figure}",
    )


def _pad_cells(cells: Sequence[object], length: int) -> list[object]:
    return [*cells, *[None] * (length - len(cells))]


def _format_signs(text: str) -> Math:
    # The braces keep two hyphens from being set as one dash.
    return Math(rf"\texttt{{{text.replace('-', '{-}')}}}" if text else "", text)
