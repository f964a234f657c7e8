"""The figures and matrices that the report prints, exactly as our copy has it.

Damage is declared here, and can be seen without computing anything: row n of a figure must have
n + 1 signs. Whatever is not declared damaged must be right.
"""

from typing import NamedTuple

# Section 1.1. Cells are keyed by (x_1, x_2). Figures 1, 2 and 4 have only their captions.

Cells = dict[tuple[int, int], str]

FIGURE_3: Cells = {
    (0, 1): "A + C + D",
    (1, 1): "B + C + D",
    (0, 0): "A + B + C",
    (1, 0): "A + B + D",
}

FIGURE_5: Cells = {
    (0, 1): r"\frac{1}{3}(A+C+D-2B)",
    (0, 0): r"\frac{1}{3}(A+B+C-2D)",
    (1, 0): r"\frac{1}{3}(A+B+D-2C)",
}
FIGURE_5_LOST = [(1, 1)]

# The lines of the two reads at (0, 0).
PLAIN_READ = ["(A + C + D) + (A + B + C) + (A + B + D)", "3A + 2B + 2C + 2D"]
EXACT_READ = [
    "((A + C + D - 2B) + (A + B + C - 2D) + (A + B + D - 2C))/3",
    "(A + A + A + B + B - 2B + C + C - 2C + D + D - 2D)/3",
    "(3A + 0 + 0 + 0)/3",
    "A",
]


def format_figure(cells: Cells) -> str:
    """Return the LaTeX of Figure 3 or 5. An address that is not in `cells` is marked lost."""
    rows = "".join(
        rf"x_2 = {x_2} & "
        + " & ".join(cells.get((x_1, x_2), r"\text{lost}") for x_1 in (0, 1))
        + r" \\ "
        for x_2 in (1, 0)
    )
    return r"\begin{array}{c|cc} " + rows + r"\hline & x_1 = 0 & x_1 = 1 \end{array}"


def format_read(lines: list[str]) -> str:
    """Return the LaTeX of a read at (0, 0)."""
    return r"\begin{aligned} y &= M(0,0) \\ &= " + r" \\ &= ".join(lines) + r" \end{aligned}"


# Section 6.


class Row(NamedTuple):
    """A row of Figure 6 or 7."""

    text: str
    damage: str = ""

    @property
    def signs(self) -> list[str]:
        """The characters of `text` without spaces, with each em dash read as a minus sign."""
        return list(self.text.replace(" ", "").replace("\N{EM DASH}", "-"))


EMPTY = "empty"
SHORT = "too few signs"
RUNS_ON = "too many signs"

FIGURE_6 = {
    0: Row("-"),
    1: Row("", EMPTY),
    2: Row("-+-"),
    3: Row("", EMPTY),
    4: Row("-+++", SHORT),
    5: Row("++", SHORT),
    6: Row("-+-+-", SHORT),
    7: Row("", EMPTY),
    8: Row("-++++-", SHORT),
    9: Row("++++", SHORT),
    10: Row("-+-++++-+-", SHORT),
    11: Row("", EMPTY),
    12: Row("-+++-+++-", SHORT),
    13: Row("++++", SHORT),
    14: Row("-+-+-+-+-+-", SHORT),
    15: Row("", EMPTY),
    16: Row("-++++++++++++++++++++++++++++++++++++++", RUNS_ON),
}

FIGURE_7 = {
    0: Row("\N{EM DASH}"),
    1: Row("- +"),
    2: Row("+", SHORT),
    3: Row("-+-+"),
    4: Row("+", SHORT),
    5: Row("-+++-+"),
    6: Row("+", SHORT),
    7: Row("-+-+-+", SHORT),
    8: Row("+", SHORT),
    9: Row("+++++-+", SHORT),
    10: Row("++++++", SHORT),
    11: Row("-+-++++-+-+", SHORT),
    12: Row("+", SHORT),
    13: Row("-+++-++++++++++++++++++++++++++++++++++", RUNS_ON),
    14: Row("+++++", SHORT),
    15: Row("-+-+-+-+-+-+-+", SHORT),
    16: Row("+", SHORT),
}
