import math
from fractions import Fraction

import pytest
from claim_helpers import run_comparison
from flint import arb, ctx

from exactrecall.claims import (
    Effort,
    Less,
    enclosure,
    trusted,
)


@pytest.mark.parametrize(
    ("compare", "outcome"),
    [
        (lambda: (arb(2).sqrt() ** 2, 2), "supported"),
        (lambda: (arb(1) + arb(10) ** -40, 1), "refuted"),
        (lambda: (1, arb(1) + arb(10) ** -40), "refuted"),
        (lambda: (arb(1, 1e-19), 1), "inconclusive"),
        (lambda: (arb(1, 1e-21), 1), "supported"),
        (lambda: (arb(1000, 1e-18), 1000), "supported"),
        (lambda: (arb(1), 1), "supported"),
        (lambda: (arb(0, 1.5e-20), 0), "inconclusive"),
        (lambda: (arb("nan"), 1), "inconclusive"),
        (lambda: {"a": 1, "b": arb(1, 1), "c": Fraction(3, 2)}, "refuted"),
        (lambda: Less(3, arb.pi()), "supported"),
        (lambda: Less(arb.pi(), 3), "refuted"),
        (lambda: Less(3, 3), "refuted"),
        (lambda: Less(arb.pi(), arb.pi()), "inconclusive"),
        (lambda: (trusted(0.1, 15), Fraction(1, 10)), "inconclusive"),
        (lambda: (trusted(0.1, 25), Fraction(1, 10)), "inconclusive"),
        (lambda: (trusted(0.1000001, 25), Fraction(1, 10)), "refuted"),
        (lambda: (arb(32) ** 0.2, 2), "inconclusive"),
        (lambda: (arb(32) ** 0.2 - 2, 0), "inconclusive"),
        (lambda: Less(arb(0.1), Fraction(1, 10) + Fraction(1, 10**30)), "inconclusive"),
        (lambda: (10**16 + 1, 10**16), "refuted"),
        (lambda: (arb("inf"), 1), "inconclusive"),
        (lambda: (arb("inf"), arb(0, "inf")), "inconclusive"),
        (lambda: (trusted(0.0, 25), arb(10) ** -30), "supported"),
    ],
)
def test_enclosure_outcome_and_precision_restoration(compare, outcome):
    before = ctx.prec
    assert enclosure()(lambda statement: compare()).run(None, Effort()).outcome == outcome
    assert ctx.prec == before


def test_enclosure_reports_tolerance():
    assert run_comparison(enclosure(digits=9), (1, 1)).detail == "residuals within 1e-9"


@pytest.mark.parametrize(("value", "digits", "size"), [(0, 1, 1), (Fraction(-7, 3), 60, 7 / 3)])
def test_trusted_radius_follows_digits(value, digits, size):
    assert float(trusted(value, digits).rad()) * 10**digits == pytest.approx(size)


@pytest.mark.parametrize("value", [True, (0.5, arb(0.5))])
def test_enclosure_rejects_uncertified_values(value):
    with pytest.raises(TypeError):
        run_comparison(enclosure(), value)


@pytest.mark.parametrize(
    ("residual", "outcome"),
    [
        (lambda x: (x**3) ** (1 / 3) - x, "inconclusive"),
        (lambda x: (x * math.pi).sin(), "inconclusive"),
        (lambda x: (x**2) ** 0.5 - x + arb(10) ** -9, "refuted"),
    ],
)
def test_enclosure_refutes_against_zero_only_without_rounded_constants(residual, outcome):
    check = enclosure(x=[10**6])(lambda statement, x: (statement(arb(x)), 0))
    assert check.run(residual, Effort()).outcome.value == outcome


def test_rounded_constant_in_test_function_does_not_refute_against_zero():
    check = enclosure(x=[10**6])(lambda statement, x: (statement(arb(x) * math.pi), 0))
    assert check.run(lambda angle: angle.sin(), Effort()).outcome.value == "inconclusive"
