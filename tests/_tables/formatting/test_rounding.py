"""Rounding and notation of the numbers in cells."""

import decimal
from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy
import pytest
import sympy
from flint import arb, fmpz
from hypothesis import given
from hypothesis import strategies as st
from table_checks import render_cell

from exactrecall.errors import PrecisionError
from exactrecall.latex import Rounded

X = sympy.Symbol("x")


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (0.125, 2, "0.12"),
        (0.375, 2, "0.38"),
        (2.675, 3, "2.67"),
        (-0.9996, 3, "-1.00"),
        (99.96, 3, "100"),
        (12345.0, 3, "1.23e+4"),
        (1e-7, 1, "1e-7"),
        (0.0, 4, "0"),
        (0.1, 20, "0.10000000000000000555"),
        (0.1 + 0.2, None, "0.3"),
        (100.0, None, "100.0"),
        (1e20, None, "1e+20"),
        (float("-inf"), None, "-inf"),
        (mpmath.nan, None, "nan"),
        (mpmath.mpf(2) / 3, 5, "0.66667"),
        (mpmath.mpf("1.2345678e-5000000"), 4, "1.235e-5000000"),
        (numpy.float32(0.5), 2, "0.50"),
        (arb("3.14159 +/- 0.00001"), 4, "3.142"),
        (arb("3.14159 +/- 0.00001"), None, "3.1416"),
        (Rounded(Fraction(-2, 3), places=0), None, "-1"),
        (Rounded(Fraction(1, 10**9), places=7), None, "0.0000000"),
        (Rounded(10**30, digits=2), None, "1.0e+30"),
        (Rounded(sympy.pi, digits=25), None, "3.141592653589793238462643"),
        (Rounded(sympy.sqrt(10**40 + 1) - 10**20, digits=3), None, "5.00e-21"),
        (
            Rounded(sympy.sin(1) ** 2 / 8 + sympy.cos(1) ** 2 / 8 + Fraction(1, 40), digits=1),
            None,
            "0.2",
        ),
        (Fraction(1, 3), 2, "1/3"),
        (sympy.Rational(1, 3), 2, "1/3"),
        (numpy.int64(-7), None, "-7"),
        (fmpz(7), None, "7"),
        (numpy.False_, None, "no"),
        (sympy.sqrt(2) * X, 3, "sqrt(2)*x"),
    ],
)
def test_format_cell_by_value_type(value, digits, text):
    assert render_cell(value, digits) == text


@given(st.floats(allow_nan=False, allow_infinity=False), st.integers(1, 25))
def test_rounding_matches_decimal_module(value, digits):
    assert decimal.Decimal(render_cell(value, digits)) == decimal.Context(digits).create_decimal(
        value
    )
    for equal_value in (mpmath.mpf(value), Rounded(Fraction(value), digits=digits)):
        assert render_cell(equal_value, digits) == render_cell(value, digits)


@pytest.mark.parametrize("ball", ["0.125 +/- 1e-30", "0.12 +/- 0.01", "0 +/- 1e-50", "nan"])
def test_rounding_rejects_wide_ball(ball):
    with pytest.raises(PrecisionError, match="the ball"):
        render_cell(arb(ball), 2)


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (Rounded(Fraction(999, 1000), digits=2), None, "1.0"),
        (Rounded(Fraction(-9996, 10), digits=3), None, "-1.00e+3"),
        (0.0, 3, "0"),
        (mpmath.mpf(0), 3, "0"),
        (mpmath.inf, 3, "inf"),
        (Rounded(mpmath.mpf("3e-200000"), places=2), None, "0.00"),
    ],
)
def test_rounding_handles_carries_zeros_and_extreme_exponents(value, digits, text):
    assert render_cell(value, digits) == text


def test_decimal_keeps_its_digits_by_default():
    for text in ("1.50", "-1.2345678901234567890123", "0"):
        assert render_cell(Decimal(text)) == text
    assert render_cell(Decimal("1.50"), 2) == "1.5"


@pytest.mark.parametrize(
    "source",
    [
        *("EulerGamma", "Catalan", "GoldenRatio", "zeta(3)", "Ei(2)", "Si(2)", "LambertW(2)"),
        *(f"bessel{kind}(2, 3)" for kind in "jyik"),
        *(f"{name}(2)" for name in ("cot", "sec", "csc", "coth", "sech", "csch", "asinh", "acosh")),
        *("atanh(1/3)", "erfi(2)", "factorial(1/3)"),
    ],
)
def test_rounded_special_function_matches_mpmath(source):
    value = sympy.sympify(source)
    expected = decimal.Context(20).create_decimal(str(value.evalf(40)))
    assert decimal.Decimal(render_cell(Rounded(value, digits=20), None)) == expected


def test_rounded_rejects_function_without_ball_routine():
    with pytest.raises(PrecisionError, match="cannot be certified"):
        render_cell(Rounded(sympy.elliptic_k(sympy.Rational(1, 3)), digits=5), None)


@given(
    st.sampled_from([0, 1, 10, -10, 100]),
    st.integers(-300, 300),
    st.integers(0, 300),
    st.integers(1, 4),
)
def test_ball_rounds_only_if_both_endpoints_agree(center, offset, radius, digits):
    ball = arb(center + offset / 1024, radius / 1024)
    context = decimal.Context(digits, decimal.ROUND_HALF_EVEN)
    endpoints = (ball.mid().fmpq() + sign * ball.rad().fmpq() for sign in (-1, 1))
    low, high = (context.divide(int(end.p), int(end.q)) for end in endpoints)
    if low == high:
        assert Decimal(render_cell(Rounded(ball, digits))) == low
    else:
        with pytest.raises(PrecisionError, match="too wide"):
            render_cell(Rounded(ball, digits))
