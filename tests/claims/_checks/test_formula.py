import json
from math import comb
from pathlib import Path

import pytest
from claim_helpers import BOUNDED_CHECK, compute_double_magnitude, make_claim, verify_claim
from paper_files import temporary_working_directory  # noqa: F401 (autouse fixture)

from exactrecall import claims
from exactrecall.claims import Assumption, Claim, Correction, Damage, Definition, Paper, verify

NATURAL = {"n": "natural"}
FINITE = {"n": "0..20"}
TRUE_SUM = r"\sum_{k=0}^{n} k = \frac{n(n+1)}{2}"
FALSE_SUM = r"\sum_{k=0}^{n} k = \frac{n(n+1)}{3}"
CORRECTION = Correction("The denominator is 2.", formula=TRUE_SUM)
DAMAGE = "The denominator is illegible."
ROOT = {"formula": r"\sqrt{x^2} = x", "variables": {"x": "-9..9"}}


@pytest.mark.parametrize(
    ("fields", "verdict", "strength"),
    [
        ({}, "holds", "proved"),
        ({"formula": "2^{10} = 1024", "variables": None}, "holds", "proved"),
        ({"formula": r"\exp(x) \ge 1 + x", "variables": {"x": "real"}}, "holds", "tested"),
        ({"rests_on": ["a further step"]}, "holds", "tested"),
        ({"formula": FALSE_SUM}, "refuted", None),
        ({"formula": FALSE_SUM, "amendment": CORRECTION}, "erratum", "proved"),
        ({"formula": FALSE_SUM, "amendment": Correction("", formula="n = 1")}, "refuted", None),
        ({"amendment": CORRECTION}, "holds", "proved"),
        ({**ROOT, "amendment": Assumption("", where=r"x \ge 0")}, "conditional", "proved"),
        ({**ROOT, "amendment": Assumption("", formula=r"x \ge 0")}, "conditional", "proved"),
        ({**ROOT, "amendment": Assumption("", variables={"x": "1..9"})}, "conditional", "proved"),
        ({**ROOT, "amendment": Assumption("", where=r"x \ge -1")}, "refuted", None),
        ({**ROOT, "amendment": Assumption("", where="x > 10")}, "refuted", None),
        (
            {"formula": "n(n+1)/?", "damage": Damage(DAMAGE, restored=TRUE_SUM)},
            "illegible",
            "proved",
        ),
        ({"damage": Damage(DAMAGE, restored=FALSE_SUM)}, "refuted", None),
        ({"mutants": {"denominator": FALSE_SUM}}, "holds", "proved"),
        ({"mutants": {"true": "n = n"}}, "open", None),
        ({"formula": "n = n", "variables": {"n": "0..0"}}, "open", None),
    ],
)
def test_formula_claim_verdict_and_strength(fields, verdict, strength):
    result = verify_claim(Claim("c", "", **{"formula": TRUE_SUM, "variables": FINITE} | fields))
    assert (result.verdict, result.strength, result.formula_checked) == (verdict, strength, True)


def test_formula_witness_has_variables_and_sides():
    result = verify_claim(Claim("c", "", formula=FALSE_SUM, variables=NATURAL))
    assert result.witness == {"n": "1", "left side": "1", "right side": "2/3"}


def test_unsupported_formula_is_open_and_names_symbol():
    result = verify_claim(Claim("c", "", formula="n + m = m + n", variables=NATURAL))
    assert (result.verdict, result.formula_checked, result.mutants) == ("open", False, {})
    assert "column 5" in result.problems[1]


@pytest.mark.parametrize(
    "claim",
    [
        Claim("c", "", formula="1 = 2", expect="open"),
        Claim("c", "", damage=Damage(DAMAGE, restored="1 = 2"), expect="illegible"),
        Definition("c", "", formula="1 = 2"),
        make_claim(formula="1 = 2"),
    ],
)
def test_formula_without_declarations_stays_unchecked(claim):
    result = verify_claim(claim)
    assert (result.ok, result.formula_checked) == (True, False)


def test_surviving_automatic_mutant_is_listed_and_is_no_failure():
    claim = Claim("c", "", formula=TRUE_SUM, variables=FINITE)
    report = verify(Paper("p", [claim]))
    (survivor,) = report["c"].surviving_mutants  # the term k = 0 is zero
    assert "k=1" in survivor.replace(" ", "")
    assert report.ok
    assert survivor in claims.format_text(report)
    assert json.loads(claims.format_json(report))["claims"][0]["mutants"]["survivors"] == [survivor]


@pytest.mark.parametrize(
    ("fields", "verdict", "strength"),
    [
        ({"formula": "2n = n + n"}, "holds", "proved"),
        ({"formula": "2n = n + 1"}, "refuted", None),
        ({"formula": "2n = n + n", "statement": abs}, "refuted", None),
        (
            {"formula": "2n = n", "amendment": Correction("", formula="2n = n + n")},
            "erratum",
            "proved",
        ),
    ],
)
def test_python_claim_with_variables_has_formula_checked(fields, verdict, strength):
    result = verify_claim(make_claim(variables=FINITE, **fields))
    assert (result.verdict, result.strength, result.formula_checked) == (verdict, strength, True)
    assert not any("error" in problem for problem in result.problems)


def test_proved_formula_is_not_corrected_on_python_witness_alone():
    correction = Correction("", formula="n + n = 2n", statement=lambda n: 2 * n)
    fields = {"statement": compute_double_magnitude, "amendment": correction, "expect": "erratum"}
    assert not verify_claim(make_claim(formula="2n = n + n", variables=FINITE, **fields)).ok


def test_proof_of_formula_is_independent_of_declared_dependency():
    top = Claim("top", "", formula=TRUE_SUM, variables=FINITE, uses=["lemma"])
    report = verify(Paper("p", [top, make_claim("lemma", checks=[BOUNDED_CHECK])]))
    assert report["top"].strength == "proved"


@pytest.mark.parametrize("pattern", ["T_{n}", "T_n", "T_{m}"])
@pytest.mark.parametrize(("offset", "verdict"), [(1, "definition"), (2, "refuted")])
def test_definition_is_compared_with_python_function(pattern, offset, verdict):
    definition = Definition(
        "def:T",
        "",
        formula=r"T_{n} = \sum_{k=1}^{n} k",
        definitions={pattern: lambda n: comb(n + offset, 2)},
    )
    claim = Claim("c", "", formula="T_{n} + T_{n+1} = (n+1)^2")
    paper = Paper("p", [definition, claim], variables=FINITE, definitions=definition.notation)
    report = verify(paper)
    assert (report["def:T"].verdict, report["c"].strength) == (verdict, "proved")


@pytest.mark.slow
def test_paper_declarations_under_each_start_method(start_method, run_cli):
    source = r"""
from math import factorial
from exactrecall.claims import Assumption, Claim, Paper
paper = Paper(
    "p",
    [
        Claim("eq:step", "", formula="f(n + 1) = (n + 1) f(n)"),
        Claim("eq:sign", "", formula="|k| = k", variables={"k": "integer"}, expect="conditional",
              amendment=Assumption("k is not negative.", where=r"k \ge 0")),
    ],
    variables={"n, k": "natural"},
    definitions={"f(n)": lambda n: factorial(n)},
)
"""
    Path("claims_file.py").write_text(source)
    status, output, _ = run_cli("verify", "claims_file.py", "--format", "json")
    step, sign = json.loads(output)["claims"]
    assert (status, step["strength"], sign["witness"]["k"]) == (0, "tested", "-1")
    assert step["trusted"] == ["the Python function that defines f(n)"]
    exec(source, namespace := {})
    assert verify(namespace["paper"]).ok


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Claim("c", "", variables=NATURAL), "need a formula"),
        (lambda: Claim("c", "", formula="n = n", variables=["n"]), "variables must be a dict"),
        (lambda: Claim("c", "", formula="n = n", where=True), "where must be LaTeX"),
        (lambda: Paper("p", [make_claim()], definitions={"f": None}), "definitions must be"),
        (lambda: Paper("p", [make_claim(amendment=CORRECTION)]), "changes nothing"),
        (lambda: Definition("d", "", formula="n").notation, "pattern = body"),
    ],
)
def test_formula_declarations_reject_invalid_arguments(build, message):
    with pytest.raises((TypeError, ValueError), match=message):
        build()


def test_equiv_without_modulus_is_equality_only_in_definition():
    options = {
        "formula": r"s(n) \equiv n^2",
        "variables": {"n": "0..5"},
        "definitions": {"s(n)": lambda n: n * n},
    }
    assert verify_claim(Definition("square", "The square.", **options)).verdict == "definition"
    assert verify_claim(Claim("square", "A congruence.", **options)).verdict == "open"


def test_problem_rounds_balls_of_witness():
    result = verify_claim(Claim("root", "A false root.", formula=r"\sqrt{2} = \frac{7}{5}"))
    assert result.problems[-1].endswith("left side ≈ 1.414214, right side = 7/5")
