import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from claim_helpers import (
    BOUNDED_CHECK,
    CORRECTION,
    LEAN_CHECK,
    compute_double_magnitude,
    make_claim,
    verify_claim,
)

from exactrecall import claims, latex
from exactrecall.claims import Check, Claim, Definition, Finding, Outcome, Paper, exhaustive, verify
from exactrecall.claims._model.check import ProofFinding

THEOREM = "double (n : Int) : 2 * n = n + n"
PROOF_CHECK = replace(
    LEAN_CHECK, run=lambda *_: ProofFinding(Outcome.SUPPORTED, 1, theorem=THEOREM)
)


def render_all_formats(*paper_claims):
    report = verify(Paper("p", paper_claims))
    names = ["format_text", "format_json", "format_junit"]
    names += ["render_status_page", "render_latex_document"]
    return [*(getattr(claims, name)(report) for name in names), claims.explain(report.results[0])]


@pytest.mark.parametrize(
    ("fields", "strength"),
    [
        ({}, "argued"),
        ({"checks": [BOUNDED_CHECK]}, "tested"),
        ({"rests_on": ["Fubini"]}, "tested"),
        ({"checks": [PROOF_CHECK], "mutants": {}}, "proved"),
        ({"checks": [BOUNDED_CHECK, replace(PROOF_CHECK, general=False)]}, "tested"),
        ({"statement": compute_double_magnitude, "amendment": CORRECTION}, "argued"),
        ({"statement": compute_double_magnitude}, None),
        ({"mutants": {"same": lambda n: 2 * n}}, None),
        ({"kind": Definition}, None),
    ],
)
def test_strength_follows_from_evidence(fields, strength):
    assert verify_claim(make_claim(**fields)).strength == strength


@pytest.mark.parametrize("method", ["lean", "formula"])
def test_strength_of_user_defined_check_is_at_most_argued(method):
    def run(statement, effort):
        return Finding(
            Outcome.SUPPORTED if statement(1) == 2 else Outcome.REFUTED, 1, "", {"n": "1"}
        )

    checks = [BOUNDED_CHECK, Check(method, "c", "", run, general=True)]
    result = verify_claim(make_claim(formula="1 = 2", checks=checks))
    assert (result.strength, result.formula_checked) == ("argued", False)


def test_reports_quote_lean_theorem():
    for output in render_all_formats(make_claim(checks=[PROOF_CHECK], mutants={})):
        assert "proved" in output
        assert "n = n + n" in output


def test_reports_state_unchecked_formula_and_trusted_items():
    for output in render_all_formats(make_claim(formula="1 = 2", rests_on=["Fubini"])):
        assert any(text in output for text in ("not checked", "checked: false", 'checked": false'))
        assert "match the displayed formula" in " ".join(output.split())
        assert "Fubini" in output


def test_json_junit_and_csv_give_strength():
    report = verify(Paper("p", [make_claim(), Definition("d", "")]))
    entries = json.loads(claims.format_json(report))["claims"]
    assert [(entry["strength"], entry["formula_checked"]) for entry in entries] == [
        ("argued", False),
        (None, False),
    ]
    assert "strength: argued" in ElementTree.fromstring(claims.format_junit(report)).findtext(
        ".//system-out"
    )
    assert ",argued,no," in latex.render(claims.build_table(report), "csv")


def test_text_explains_expected_erratum():
    claim = make_claim(statement=compute_double_magnitude, amendment=CORRECTION, expect="erratum")
    line = render_all_formats(claim)[0].splitlines()[1]
    assert line.split()[:3] == ["known", "c", "erratum"]
    assert "false as stated, true as corrected" in line


@pytest.mark.parametrize(
    ("claim", "attempt", "step"),
    [
        (Claim("c", "", expect="open"), "has no check", "`formula` with its `variables`"),
        (
            make_claim(checks=[exhaustive()(lambda _: (1, 1))]),
            "refutes no mutant",
            "use its statement",
        ),
        (make_claim(checks=[exhaustive()(lambda _: 1 // 0)]), "ZeroDivisionError", "the error"),
    ],
)
def test_open_verdict_gives_attempts_and_next_steps(claim, attempt, step):
    report = verify(Paper("p", [claim]), only="c")
    for output in claims.format_text(report), claims.explain(report["c"]):
        assert attempt in " ".join(output.split())
        assert step in " ".join(output.split())
    assert "**Next.**" in claims.render_errata_page(report)


@pytest.mark.parametrize("name", ["eq:sum", "thm:a/b [2]", "eq:a*"])
def test_claim_name_may_be_latex_label(name):
    assert verify(Paper("p", [make_claim(name)]), only=name)[name].id == f"p:{name}"
