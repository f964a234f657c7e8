"""Checks of Kanerva's rule (EQ 40-42)."""

from exactrecall import kanerva
from exactrecall.claims import exhaustive, upto

from ...notation import Comparison, Statement, list_distances


@exhaustive(n=upto(16, thorough=64), r=list_distances)
def compare_library_rule(activation: Statement, n: int, r: int) -> Comparison:
    """The library's rule has this value at each distance."""
    stated = [activation(distance, r) for distance in range(n + 1)]
    return {"stated": stated, "library": kanerva.Rule(n, r).profile}
