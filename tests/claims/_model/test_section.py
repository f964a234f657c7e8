"""Sections, reasons for not evaluating a formula, and the attribution of errors."""

import inspect

import pytest

from exactrecall.claims import (
    Claim,
    Correction,
    Definition,
    Paper,
    Section,
    exhaustive,
    verify,
)
from exactrecall.claims._runner.isolation import open_papers

NATURAL = {"n": "natural"}


def create_erratum(name, **options):
    correction = Correction("The factor is 2.", formula="n + n = 2n", **options)
    return Claim(name, "", formula="n + n = 3n", amendment=correction, expect="erratum")


def test_section_declarations_apply_to_its_claims_only():
    first, second = (Claim(name, "", formula="f(n) = 2n") for name in ("first", "second"))
    sections = {
        "1": Section([first], definitions={"f(n)": "n + n"}),
        "2": [Section([second], definitions={"f(n)": "n^2"})],
    }
    report = verify(Paper("p", sections, variables=NATURAL))
    assert [(result.section, result.verdict) for result in report.results] == [
        ("1", "holds"),
        ("2", "refuted"),
    ]


@pytest.mark.parametrize(("reason", "verdict"), [("", "refuted"), ("It is a sketch.", "holds")])
def test_section_checks_formula_beside_python_checks_unless_not_evaluated(reason, verdict):
    check = exhaustive(n=range(5))(lambda statement, n: (statement(n), n + n))
    code = {"statement": lambda n: 2 * n, "checks": [check], "mutants": {"n": abs}}
    claim = Claim("eq1", "", formula="1 = 2", not_evaluated=reason, **code)
    result = verify(Paper("p", Section([claim])))["eq1"]
    assert (result.verdict, result.formula_checked) == (verdict, not reason)


@pytest.mark.parametrize("options", [{}, {"formula": "n = n", "variables": NATURAL}])
def test_not_evaluated_needs_formula_without_declarations(options):
    with pytest.raises(ValueError, match="not_evaluated needs a formula"):
        Claim("eq1", "", not_evaluated="It is a sketch.", **options)


def test_definition_compared_with_itself_is_rejected():
    definition = Definition("eq1", "", formula="T_{n} = n (n + 1) / 2")
    section = Section([definition], variables=NATURAL, definitions=definition.notation)
    with pytest.raises(ValueError, match="p:eq1 would be compared with itself"):
        Paper("p", section)


def test_consequences_are_listed_under_their_cause():
    cause, repeat = create_erratum("eq1"), create_erratum("eq2", consequence_of="eq1")
    paper = Paper("p", [cause, repeat], variables=NATURAL)
    assert (paper.get_consequences(cause), paper.get_consequences(repeat)) == ([repeat], [])
    assert (paper.get_cause(cause), paper.get_cause(repeat)) == (None, cause)


@pytest.mark.parametrize("label", ["eq1", "eq2", "eq3"])
def test_consequence_of_must_name_an_original_error(label):
    claims = [Claim("eq1", "", formula="n = n"), create_erratum("eq2", consequence_of=label)]
    with pytest.raises(ValueError, match=f"p:eq2.*{label}"):
        Paper("p", claims, variables=NATURAL)


def test_correction_rejects_unknown_kind():
    with pytest.raises(ValueError, match="kind"):
        create_erratum("eq1", kind="typo")


@pytest.mark.parametrize("cls", [Claim, Definition])
def test_claim_source_is_the_constructor_call(cls):
    claim, line = cls("eq1", ""), inspect.currentframe().f_lineno
    assert claim.source == (__file__, line)


def test_paper_loaded_in_worker_keeps_sections_and_attribution(tmp_path):
    path = tmp_path / "doubling.py"
    path.write_text(
        "from exactrecall.claims import Claim, Correction, Paper, Section\n"
        "fix = Correction('', formula='f(n) = 2n', kind='wording')\n"
        "claim = Claim('eq1', '', formula='f(n) = 3n', amendment=fix, supplementary=True)\n"
        "section = Section([claim], variables={'n': 'natural'}, definitions={'f(n)': abs})\n"
        "paper = Paper('p', {'1': section}, inline_math=True)\n"
    )
    with open_papers([str(path)]) as (paper,):
        claim = paper.get_claim("eq1")
        assert paper.get_formulas(claim)[0].variables == NATURAL
        assert (paper.inline_math, claim.supplementary) == (True, True)
        assert (claim.amendment.kind, claim.source) == ("wording", (str(path), 3))


def test_section_pattern_survives_definition_with_plus_minus_subscript():
    claim = Claim("eq1", "", formula="f_{+} + f_{-} = 0", definitions={r"f_{\pm}": r"f_{\pm 2}"})
    assert verify(Paper("p", Section([claim], definitions={"f_{k}": "k^3"}))).ok
