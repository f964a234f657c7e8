"""Section 1: footnote 1, and the worked example in the patterns A, B, C and D (Figures 1-5)."""

from fractions import Fraction

from exactrecall.claims import Claim, Damage, Definition

from ..printed import transcribed
from .checks import example as checks
from .checks.example import DATA, PLAIN_RULE, A, B, C, D

_WRITE = (
    "{0}(u + v) A + {0}(1 - u + v) B + {0}(1 + u - v) C + {0}(2 - u - v) D"  # by distance to (u, v)
)

# A pattern is a real number, which represents any one component of a numeric pattern.
VARIABLES = {"A, B, C, D, Q": "real, tested to 3"}
DEFINITIONS = {
    "f(d)": r"[d \le 1]",  # the original rule
    "g(d)": r"\frac{1}{3} [d \le 1] - \frac{2}{3} [d = 2]",  # the new write rule
    "W(u, v)": _WRITE.format("f"),  # the contents of a location
    "M(p, q)": r"\sum_{u=0}^{1} \sum_{v=0}^{1} f(|p - u| + |q - v|) W(u, v)",  # a read
    "y": "W(0, 0) + W(1, 0) + W(0, 1)",
}

NEW_RULE = (Fraction(1, 3), Fraction(1, 3), Fraction(-2, 3))  # the weight at each distance
NO_PICTURE = Damage("Our copy has the caption and no picture. The figure is read from the text.")
IS_A_TABLE = "it is a table, not an equation; a Python check parses and compares each legible cell"

footnote1 = Claim(
    "footnote1",
    "The inverse of a symmetric rule may be used for reading instead, with the rule itself for "
    "writing.",
    formula=r"AB = I \implies BA = I",
    domain="symmetric rules with an inverse",
    variables={"m": "positive integer, tested to 3", "A": r"real^{m \times m}"},
    definitions={"B": "A^{-1}", "I_{k}": "identity_matrix", "I": "I_{m}"},
    statement=lambda A, B: B * A,
    checks=[checks.read_with_inverse, checks.transpose_product],
    mutants={"the inverse on both sides": lambda A, B: B * B},
)

fig1 = Definition(
    "fig1",
    "The patterns $A$, $B$, $C$ and $D$ go with the four addresses of two bits.",
    damage=NO_PICTURE,
    statement=DATA,
    checks=[checks.create_column_check("Figure 1")],
    mutants={"$B$ and $C$ exchanged": DATA | {(1, 0): C, (0, 1): B}},
)

fig2 = Definition(
    "fig2",
    "The pattern $A$ is written to every location within one bit of $(0, 0)$.",
    damage=NO_PICTURE,
    statement={(0, 0): A, (1, 0): A, (0, 1): A, (1, 1): 0},
    checks=[checks.create_column_check("Figure 2")],
    mutants={"written everywhere": dict.fromkeys(DATA, A)},
)

fig3 = Claim(
    "fig3",
    "Writing each of the four patterns within one bit leaves each location a sum of three.",
    formula=transcribed.format_figure(transcribed.FIGURE_3),
    not_evaluated=IS_A_TABLE,
    statement=transcribed.FIGURE_3,
    checks=[checks.create_cell_check(PLAIN_RULE, "Figure 3")],
    mutants={"$C$ for $D$ at $(1, 0)$": transcribed.FIGURE_3 | {(1, 0): "A + B + C"}},
)

plain_read = Claim(
    "example-plain-read",
    "Reading Figure 3 at $(0, 0)$ by the same rule mixes all four patterns.",
    formula=transcribed.format_read(transcribed.PLAIN_READ),
    statement=transcribed.PLAIN_READ[-1],
    checks=[checks.create_read_check("Read from Figure 3")],
    mutants={"$D$ once": "3A + 2B + 2C + D"},
)

interference = Claim(
    "example-interference",
    "If $B = C = D = Q$, then $Q$ outweighs $A$ by six to three in the plain read at $(0, 0)$.",
    formula="y = 6Q + 3A",
    definitions={"B": "Q", "C": "Q", "D": "Q"},
)

fig4 = Claim(
    "fig4",
    "A rule that writes $A/3$ within one bit and $-2A/3$ two bits away gives all four patterns "
    "back exactly.",
    damage=NO_PICTURE,
    statement=NEW_RULE,
    checks=[checks.read_every_address, checks.compare_with_inverse],
    mutants={"no minus sign": tuple(map(abs, NEW_RULE))},
    expect="illegible",
)

fig5 = Claim(
    "fig5",
    "The new rule leaves at each location a third of each near pattern, less two thirds of the "
    "far one.",
    formula=r"\begin{array}{c} x_{2} \\ 1 \\ \hline \frac{1}{3}(A+C+D-2B) \\ 0 \\ "
    r"\hline \frac{1}{3}(A+B+C-2D) \\ 0 \\ \hline \frac{1}{3}(A+B+D-2C) \\ 0 \\ "
    r"\hline x_{1} \end{array}",
    not_evaluated=IS_A_TABLE,
    domain="the three legible cells",
    damage=Damage(
        "The cell at $(1, 1)$ is lost, and is not judged. The other three are run into one column, "
        "in the order in which the text lists them; they are placed as in Figure 3.",
        restored=transcribed.format_figure(transcribed.FIGURE_5),
    ),
    statement=transcribed.FIGURE_5,
    checks=[checks.create_cell_check(NEW_RULE, "Figure 5", transcribed.FIGURE_5_LOST)],
    mutants={"$D$ taken once": transcribed.FIGURE_5 | {(0, 0): r"\frac{1}{3}(A+B+C-D)"}},
    expect="illegible",
)

exact_read = Claim(
    "example-exact-read",
    "Reading Figure 5 at $(0, 0)$ by the original rule gives $A$ exactly.",
    formula=transcribed.format_read(transcribed.EXACT_READ),
    definitions={"W(u, v)": _WRITE.format("g")},
    statement=transcribed.EXACT_READ[-1],
    checks=[checks.create_read_check("Read from Figure 5")],
    mutants={"not divided by $3$": "3A"},
)

addresses = Claim(
    "example-addresses",
    "The patterns $B$, $C$ and $D$ are at $(0, 1)$, $(1, 0)$ and $(1, 1)$.",
    domain="a pair is read as $(x_2, x_1)$, like the digits of EQ 58. The report does not state "
    "the order, and only this one agrees with Figure 3",
    statement={A: (0, 0), B: (0, 1), C: (1, 0), D: (1, 1)},
    checks=[checks.reproduce_figure_3],
    mutants={"the order $(x_1, x_2)$": {A: (0, 0), B: (1, 0), C: (0, 1), D: (1, 1)}},
)
