"""Section 9.4: the conclusions.

Three repeat earlier claims: `error-correction-is-the-inverse`, `total-recall` and, for Kanerva's
rule, `spread-throughout`.
"""

from exactrecall.claims import Claim

from ..section7 import symbols
from .checks import conclusions as checks

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

scd_spread = Claim(
    "scd-spread",
    "A write is spread through the Selected-Coordinate Design too, though not to every location: "
    "an input with $z$ zeros changes $2^{n-z} 3^z$ of the $3^n$.",
    formula=r"\sum_{\dot{x}} I[A_{\dot{x},x}^{-1} \ne 0] = 2^{n-z} 3^z",
    definitions={"z": r"\sum_{i=1}^{n} I[x_i = 0]"},
    statement=lambda bit_count, zero_count: 2**bit_count * 3**zero_count,
    checks=[checks.extend_location_count],
    mutants={"every location": lambda bit_count, zero_count: 3 ** (bit_count + zero_count)},
    uses=["eq104"],
    supplementary=True,
)

oscillation = Claim(
    "weights-of-both-signs",
    "To cancel competing patterns, a write must oscillate: its weights have both signs.",
    domain="invertible rules of zeros and ones, in which two or more inputs activate each location",
    statement=lambda minimum, maximum: (minimum < 0) & (maximum > 0),
    checks=[checks.bound_library_weights, checks.compare_two_reads],
    mutants={"no weight is negative": lambda minimum, maximum: minimum >= 0},
    uses=["eq17"],
)

similarity = Claim(
    "similarity-matrix",
    "The matrix of activations between the observed points can be inverted in some circumstances. "
    "The report names none. One is Kanerva's rule, with the points more than $r$ apart.",
    domain="every $n$ and $r$",
    statement=lambda distance, r: distance > r,
    checks=[checks.compute_lattice_ranks, checks.exclude_off_diagonal_entries],
    mutants={"a distance of $r$ is enough": lambda distance, r: distance >= r},
    uses=["eq40"],
)
