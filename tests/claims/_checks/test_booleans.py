from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
import sympy
from claim_helpers import make_claim, run_comparison, verify_claim
from hypothesis.strategies import integers

from exactrecall.claims import Effort, exhaustive, sampled, symbolic

ROOT = sympy.sqrt(2)


@dataclass(frozen=True)
class Formulas:
    half: object


@pytest.mark.parametrize("decorator", [exhaustive(n=[3]), symbolic(n=[3]), sampled(n=integers())])
@pytest.mark.parametrize("value", [0.5, [1, 0.5], np.array([0.5]), ROOT, sympy.Matrix([ROOT])])
def test_bare_boolean_is_rejected_after_inexact_result(decorator, value):
    check = decorator(lambda statement, n: statement(n) is value)
    with pytest.raises(TypeError, match="return the pair"):
        check.run(lambda n: value, Effort())


def test_bare_boolean_is_rejected_for_constant_and_dataclass_statements():
    with pytest.raises(TypeError, match="floating-point"):
        exhaustive()(lambda statement: statement == 0.1 + 0.2).run(0.3, Effort())
    with pytest.raises(TypeError, match="floating-point"):
        exhaustive()(lambda x: x.half(1) > 0).run(Formulas(lambda n: n / 2), Effort())


@pytest.mark.parametrize("expected", [(1 + ROOT) * (ROOT - 1), 0.1 * 3 / 0.3 + 1e-15])
def test_bare_false_is_rejected_for_inexact_value_of_check(expected):
    with pytest.raises(TypeError, match="the check compares"):
        exhaustive()(lambda statement: expected == statement()).run(lambda: Fraction(1), Effort())


def test_bare_boolean_on_exact_values_is_recorded_as_trusted():
    check = exhaustive(n=range(4))(lambda statement, n: statement(n) == n)
    finding = check.run(sympy.Integer, Effort())
    assert finding.outcome == "supported"
    assert "own comparison" in finding.trusted[0]
    assert check.run(lambda n: Fraction(n, 2), Effort()).witness["n"] == "1"
    assert run_comparison(exhaustive(), (1, 1)).trusted == ()


def test_converted_float_does_not_refute():
    assert run_comparison(exhaustive(), (Fraction(1 / 3), Fraction(1, 3))).outcome == "inconclusive"
    assert run_comparison(exhaustive(), (Fraction(1 / 3), Fraction(1, 4))).outcome == "refuted"


def test_witness_can_exceed_digit_limit():
    check = exhaustive()(lambda statement: (sympy.Integer(7) ** 9000 * ROOT, statement))
    assert (
        verify_claim(make_claim(statement=1, checks=[check], mutants={"2": 2})).verdict == "refuted"
    )


@pytest.mark.parametrize(
    ("sizes", "expected"), [([0], ("inconclusive", 0)), ([0, 1, 2], ("supported", 2))]
)
def test_vacuous_true_is_not_counted_as_a_case(sizes, expected):
    check = exhaustive(n=sizes)(lambda statement, n: all(statement(k) for k in range(n)))
    finding = check.run(lambda k: k >= 0, Effort())
    assert (finding.outcome.value, finding.cases) == expected
