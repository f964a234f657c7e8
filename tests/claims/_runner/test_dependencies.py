import inspect
from functools import cache

import pytest
from claim_helpers import (
    BOUNDED_CHECK,
    GENERAL_CHECK,
    compute_double,
    compute_double_magnitude,
    make_claim,
)

from exactrecall.claims import Claim, Correction, Effort, Paper, exhaustive, explain, verify
from exactrecall.claims._runner import verification


def make_double():
    factor = 2
    return lambda n, *, offset=0: factor * n + offset


def make_caller(name, call):
    check = exhaustive(general=True, n=range(-3, 4))(lambda double, n: (double(n), call(n)))
    return make_claim(name, statement=make_double(), checks=[check])


@pytest.mark.parametrize("only", [[], ["top"]])
@pytest.mark.parametrize(
    ("check", "strength"), [(GENERAL_CHECK, "argued"), (BOUNDED_CHECK, "tested")]
)
def test_called_statement_limits_strength_transitively(check, strength, only):
    lemma = make_claim("lemma", checks=[check])
    step = make_caller("step", compute_double)  # called directly, not through the claim
    top = make_caller("top", lambda n: step.statement(n))
    report = verify(Paper("p", [top, step, lemma]), only=only)
    assert len(report.results) == (1 if only else 3)
    assert (report["top"].strength, report["top"].called_claims) == (strength, ["step"])


def test_called_statement_is_found_under_each_start_method(start_method):
    lemma = make_claim("lemma", statement=make_double(), checks=[BOUNDED_CHECK])
    top = make_caller("top", lemma.statement)
    result = verify(Paper("p", [top, lemma]), only="top")["top"]
    assert result.strength == "tested"
    assert "uses lemma, not shown in general" in explain(result)


def test_cached_statement_is_found_after_its_own_checks_ran():
    lemma = make_claim("lemma", statement=cache(make_double()), checks=[BOUNDED_CHECK])
    callers = [make_caller(name, lemma.statement) for name in "ab"]
    report = verify(Paper("p", [lemma, *callers]), jobs=1)
    assert [result.called_claims for result in report.results] == [[], ["lemma"], ["lemma"]]


def test_statement_that_is_not_a_function_is_found():
    check = exhaustive()(lambda factor: (factor, 1 + 1))
    lemma = make_claim("lemma", statement=2, checks=[check], mutants={"three": 3})
    top = make_caller("top", lambda n: lemma.statement * n)
    assert verify(Paper("p", [top, lemma]))["top"].strength == "tested"


def test_tracking_preserves_signature_keywords_and_generators():
    def generate_double(n):
        yield 2 * n

    check = exhaustive(n=range(3))(lambda generate, n: (*generate(n), n + n))
    mutants = {"constant": lambda n: [1]}
    generator = make_claim("generator", statement=generate_double, checks=[check], mutants=mutants)
    lemma = make_claim("lemma", statement=make_double())

    def call_both(n):
        assert list(inspect.signature(lemma.statement).parameters) == ["n", "offset"]
        return lemma.statement(n, offset=next(generate_double(n))) // 2

    result = verify(Paper("p", [make_caller("top", call_both), generator, lemma]))["top"]
    assert (result.verdict, result.called_claims) == ("holds", ["generator", "lemma"])


def test_circular_calls_establish_neither_claim():
    first = make_caller("first", lambda n: second.statement(n))
    second = make_caller("second", lambda n: first.statement(n))
    assert [item.strength for item in verify(Paper("p", [first, second])).results] == ["tested"] * 2


def test_call_of_refuted_reading_limits_strength_and_is_affected():
    correction = Correction("", statement=make_double())
    lemma = make_claim(
        "lemma", statement=compute_double_magnitude, amendment=correction, expect="erratum"
    )
    original = make_caller("original", lambda n: compute_double_magnitude(1) * n)
    report = verify(Paper("p", [lemma, original, make_caller("amended", correction.statement)]))
    assert [result.strength for result in report.results] == ["argued", "tested", "argued"]
    assert original in report["lemma"].affected


def test_only_runs_declared_dependency_that_fails():
    lemma = make_claim("lemma", statement=compute_double_magnitude)
    report = verify(Paper("p", [make_claim("top", uses=["lemma"]), lemma]), only="top")
    assert (report.ok, report["top"].strength) == (True, "tested")


def test_call_by_mutant_or_bounded_check_does_not_limit_strength():
    lemma = make_claim("lemma", statement=make_double(), checks=[BOUNDED_CHECK])
    bounded = exhaustive(n=range(4))(lambda double, n: (double(n), lemma.statement(n)))
    mutants = {"shifted": lambda n: lemma.statement(n + 1)}
    top = make_claim("top", checks=[GENERAL_CHECK, bounded], mutants=mutants)
    result = verify(Paper("p", [top, lemma]))["top"]
    assert (result.strength, result.called_claims) == ("argued", ["lemma"])


def test_declared_dependencies_of_every_level_run_in_one_pool():
    claims = [
        make_claim(name, statement=make_double(), uses=uses)
        for name, uses in [("top", ["step"]), ("step", ["lemma"]), ("lemma", []), ("other", [])]
    ]
    counts = []
    report = verify(Paper("p", claims), only="top", progress=lambda *pair: counts.append(pair))
    assert (report["top"].strength, counts) == ("argued", [(1, 3), (2, 3), (3, 3)])


def test_dependency_of_bounded_claim_does_not_run():
    top = make_claim("top", statement=make_double(), checks=[BOUNDED_CHECK], uses=["lemma"])
    counts = []
    verify(Paper("p", [top, make_claim("lemma")]), only="top", progress=lambda *x: counts.append(x))
    assert counts == [(1, 1)]


def make_formula_paper(formula, **options):
    lemma = Claim("lemma", "A lemma.", formula=formula, variables={"n": "natural"}, **options)
    return Paper("p", [make_claim("top", uses=["lemma"]), lemma])


@pytest.mark.parametrize("only", [[], ["top"]])
@pytest.mark.parametrize(
    ("formula", "mutants", "strength"),
    [
        ("(n + 1)^2 = n^2 + 2 n + 1", {}, "argued"),
        ("(n + 1)^2 = n^2 + 2 n + 1", {"equivalent": "(1 + n)^2 = n^2 + 2 n + 1"}, "tested"),
        ("n = n", {}, "argued"),
        ("(n + 1)^2 = n^2 + 1", {}, "tested"),
    ],
)
def test_strength_is_independent_of_selecting_formula_dependency(formula, mutants, strength, only):
    report = verify(make_formula_paper(formula, mutants=mutants), only=only)
    assert report["top"].strength == strength


def test_reused_verifier_keeps_all_mutants_of_dependency():
    paper = make_formula_paper("(n + 1)^2 = n^2 + 2 n + 1")
    verifier = verification.Verifier(Effort())
    _, (lemma,) = (verifier.verify_claims([(paper, claim)]) for claim in paper.claims)
    assert len(lemma.mutants) > 1
    assert lemma.mutants == verify(paper, only="lemma")["lemma"].mutants
