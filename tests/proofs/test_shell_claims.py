"""The claims of EQ 40-77 evaluate their displayed formulas."""

import dataclasses

import pytest

from exactrecall.claims import Paper, Section, verify
from exactrecall.proofs.danforth1991 import paper as danforth
from exactrecall.proofs.danforth1991.section6 import symbols

CLAIMS = {claim.name: claim for claim in danforth.paper.claims}


def verify_with_misprint(name, printed, misprint):
    """Return the result of a claim whose evaluated LaTeX has `misprint` in place of `printed`."""
    claim = CLAIMS[name]
    if claim.damage:
        restored = claim.damage.restored.replace(printed, misprint)
        changes = {"damage": dataclasses.replace(claim.damage, restored=restored)}
    else:
        changes = {"formula": claim.formula.replace(printed, misprint)}
    changed_claim = dataclasses.replace(claim, uses=(), **changes)
    section = Section([changed_claim], variables=symbols.VARIABLES, definitions=symbols.DEFINITIONS)
    return verify(Paper("misprint", section))[name]


def test_shell_formulas_are_all_evaluated():
    assert all(danforth.paper.get_formulas(CLAIMS[f"eq{number}"]) for number in range(40, 78))


@pytest.mark.parametrize(
    ("name", "printed", "misprint"),
    [
        ("eq45", r"\rho-1", r"\rho+1"),
        ("eq49", r") \pm", r") \mp"),
        ("eq54", r"+1 \\ -1 \end", r"+1 \\ +1 \end"),
        ("eq57", "(-1)", "(+1)"),
        ("eq62", "[0,n]", "[0,n-1]"),
        ("eq69", CLAIMS["eq69"].formula, "1 = 2"),
        ("eq69", "n - ", "n + "),
        ("eq70", r"\rho=0", r"\rho=1"),
        ("eq72", "-1", "+1"),
    ],
)
def test_misprint_refutes_claim(name, printed, misprint):
    result = verify_with_misprint(name, printed, misprint)
    assert (result.verdict, result.ok) == ("refuted", False)
