"""The report's equations are evaluated as transcribed, so a wrong sign in one is detected."""

import re
from dataclasses import replace

import pytest

from exactrecall.claims import Definition, Effort, Outcome
from exactrecall.claims._checks.formula import FormulaChecker
from exactrecall.proofs.danforth1991 import paper as danforth

TIMEOUT = 120
EQUATION_CLAIMS = [danforth.paper.get_claim(f"eq{number}") for number in range(1, 175)]
# The formula of each claim's final reading, which is the amended one if there is an amendment.
FORMULAS = {
    claim.name: formulas[-1]
    for claim in danforth.paper.claims
    if (formulas := danforth.paper.get_formulas(claim))
}

SIGN = re.compile(r"\^\{-1\}|[+-]|\\pm\b|\\mp\b")
OPPOSITE_SIGNS = {"^{-1}": "", "+": "-", "-": "+", r"\pm": r"\mp", r"\mp": r"\pm"}

# For each claim, the indices of the signs whose change leaves its formula true.
TRUE_VARIANTS = {
    "example-exact-read": [22, 23, 24],  # the sign of 0
    # The sign of a term in an exponent of -1.
    "eq58": [1, 3],
    "eq81": [6, 10],
    "eq82": [1, 3, 5],
    "eq84": [1],
    # A sign in the argument of a parity.
    "eq73": [0],
    "eq74": [0],
    "eq75": [1, 2, 6],
    # The domain {-1, 0, 1} becomes its subset {0, 1}.
    "eq89": [0],
    "eq95": [1],
    "eq170": [0],
    "scd-spread": [0],  # a column of A has as many nonzero entries as that of its inverse
    "eq96": [0],  # 1 / sqrt(2 - 2 a^2) is unchanged at a = 0, and undefined at a = -1 and a = 1
}
# These formulas have no sign, and compare a value with 0, so negating a side has no effect.
WITHOUT_SIGN_MUTANT = {"eq62", "eq150", "scd-invertible"}


def iter_sign_mutant_findings(formula, is_definition):
    """Yield a finding for each changed sign of the LaTeX, or else for each negated side."""
    latex = formula.latex
    if matches := list(SIGN.finditer(latex)):
        for match in matches:
            mutant = latex[: match.start()] + OPPOSITE_SIGNS[match[0]] + latex[match.end() :]
            checker = FormulaChecker(replace(formula, latex=mutant), TIMEOUT, is_definition)
            yield checker.check.run(None, Effort())
    else:
        checker = FormulaChecker(formula, TIMEOUT, is_definition)
        for description, statement in checker.iter_mutants():
            if description.startswith("sign:"):
                yield checker.mutant_check.run(statement, Effort())


def test_at_least_120_equations_are_evaluated():
    assert sum(claim.name in FORMULAS for claim in EQUATION_CLAIMS) >= 120


def test_unevaluated_equations_give_reason():
    unevaluated = [claim for claim in EQUATION_CLAIMS if claim.name not in FORMULAS]
    assert [claim.name for claim in unevaluated if not claim.not_evaluated] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMULAS)
def test_changed_sign_fails_formula_check(name):
    is_definition = isinstance(danforth.paper.get_claim(name), Definition)
    findings = iter_sign_mutant_findings(FORMULAS[name], is_definition)
    outcomes = [finding.outcome for finding in findings]
    assert bool(outcomes) == (name not in WITHOUT_SIGN_MUTANT)
    supported = [index for index, outcome in enumerate(outcomes) if outcome is Outcome.SUPPORTED]
    assert supported == TRUE_VARIANTS.get(name, [])
