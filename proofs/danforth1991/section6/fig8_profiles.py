"""Section 6.2: the shape of the inverse (Figures 8 and 9)."""

import sympy

from exactrecall.claims import Claim, Damage

from . import symbols
from .checks import profiles as checks
from .checks.inverse import INVERSE_MUTANTS, get_inverse_term

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

fig8 = Claim(
    "fig8",
    r"Plots of the inverse against the distance, for $n = 8$ and $1 \le r \le 7$.",
    domain="$n = 8$",
    damage=Damage(
        "Our copy has no image. The text says that it plots EQ 86, so only our own table of those "
        "values can be checked."
    ),
    statement=get_inverse_term,
    checks=[checks.compare_generated_table],
    mutants=INVERSE_MUTANTS,
    uses=["eq86"],
    expect="illegible",
)

radius_zero = Claim(
    "radius-zero",
    "For $r = 0$ the inverse is the identity.",
    domain="every $n$",
    statement=0,
    checks=[checks.compare_with_identity, checks.prove_rule_is_identity],
    mutants={"it is so for $r = 1$": 1},
    uses=["eq40"],
)

radius_n = Claim(
    "radius-n",
    "For $r = n$ every location gets the same data, and there is no inverse. The report says that "
    "this was shown earlier, but the even parity that it found there does not show it.",
    domain=r"every $n \ge 1$",
    statement=lambda n: n,
    checks=[checks.compute_rank, checks.prove_rows_equal],
    mutants={"it is so for $r = n - 1$": lambda n: n - 1},
    uses=["eq40", "eq62"],
)

both_signs = Claim(
    "both-signs",
    r"For $r \ge 1$ the inverse oscillates, in that some distances take the data with a positive "
    "sign and others with a negative one.",
    domain=r"every $n$ and $r \ge 1$ for which the rule has an inverse",
    statement=lambda r: r >= 1,
    checks=[checks.compare_extreme_signs, checks.derive_both_signs],
    mutants={"$r = 0$ too": lambda r: r >= 0},
    uses=["eq40", "eq88", "offset-read"],
)

fig9 = Claim(
    "fig9",
    "A picture of a read whose ball is offset from the center of a write.",
    damage=Damage(
        "Our copy has no image, so nothing is judged here. What the text says of it is the claim "
        "offset-read."
    ),
    expect="illegible",
)

offset_read = Claim(
    "offset-read",
    "A read away from the point of a write sums the inverse to zero, so only the data written at "
    "the point of the read is left.",
    domain="every $n$ and $r$ for which the rule has an inverse, and every offset",
    statement=lambda offset: sympy.KroneckerDelta(offset, 0),
    checks=[checks.sum_over_offset_ball, checks.cancel_signs],
    mutants={"the data decays with the offset": lambda offset: sympy.S.Half**offset},
    uses=["eq67", "eq69", "eq80", "eq84"],
)

no_decay = Claim(
    "no-decay",
    "The oscillations need not shrink with the distance. For $n = 8$ and odd $r$ they are largest "
    "at the opposite corner.",
    statement=[1, 3, 5, 7],
    checks=[checks.locate_largest_entries],
    mutants={"for even $r$": [2, 4, 6]},
    uses=["eq86"],
)
