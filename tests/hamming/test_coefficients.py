from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest
import sympy
from flint import fmpz, fmpz_poly
from hypothesis import given
from hypothesis import strategies as st

from exactrecall import hamming
from exactrecall.errors import PrecisionError
from exactrecall.hamming._high_degree import series


def evaluate_eq_68(rho, a, b):
    return sum((-1) ** k * comb(a, rho - k) * comb(b, k) for k in range(rho + 1))


def test_coefficient_matches_eq_68_for_small_arguments():
    for a, b, rho in product(range(14), range(14), range(-2, 30)):
        value = hamming.coefficient(rho, a, b)
        assert (value, type(value)) == (evaluate_eq_68(rho, a, b), int)


@pytest.mark.parametrize(("a", "b"), [(700, 301), (301, 700), (500, 500), (501, 498), (900, 2)])
def test_coefficient_of_high_degree_matches_polynomial(a, b):
    expected = (fmpz_poly([1, 1]) ** a * fmpz_poly([1, -1]) ** b).coeffs()
    actual = [hamming.coefficient(rho, a, b) for rho in range(a + b + 1)]
    assert actual == expected
    assert {type(value) for value in actual} == {int}


@given(st.integers(0, 230), st.integers(0, 2**70), st.integers(0, 2**70))
def test_coefficient_accepts_huge_exponents_at_low_degree(rho, a, b):
    assert hamming.coefficient(rho, a, b) == evaluate_eq_68(rho, a, b)


def test_coefficient_accepts_huge_exponents_at_high_degree():
    assert hamming.coefficient(207, 2**70, 101) == evaluate_eq_68(207, 2**70, 101)
    assert hamming.coefficient(10**30 + 4, 10**30, 5) == -(10**30) + 5


@pytest.mark.parametrize("n", [5000, 10**6, 2**70])
def test_series_is_exact_near_its_bit_bound(n):
    assert hamming.coefficient(600, n - 600, 600) == evaluate_eq_68(600, n - 600, 600)
    assert hamming.ball_volume(n, 600) == sum(comb(n, rho) for rho in range(601))


def test_series_raises_on_insufficient_precision(monkeypatch):
    monkeypatch.setattr(series, "_GUARD_BITS", -800)
    with pytest.raises(PrecisionError, match="a sum of 151 terms was not enclosed"):
        hamming.coefficient(300, 700, 300)


def test_coefficient_cancels_to_exact_zero():
    assert hamming.coefficient(451, 500, 500) == 0
    assert hamming.coefficient(32, 33, 31) == 0
    assert hamming.coefficient(6, 3, 2) == 0


@pytest.mark.parametrize("integer_type", [np.int64, np.int8, sympy.Integer, fmpz, Fraction])
def test_coefficients_do_not_overflow_for_any_integer_type(integer_type):
    assert (
        hamming.coefficient(integer_type(50), integer_type(50), integer_type(50))
        == -126410606437752
    )
    assert (
        hamming.shell_eigenvalue(integer_type(100), integer_type(50), integer_type(50))
        == -126410606437752
    )
    assert hamming.ball_volume(integer_type(64), integer_type(64)) == 2**64


def test_shell_eigenvalue_matches_hadamard_vector_sum():
    for n in range(6):
        for label, rho in product(range(2**n), range(n + 1)):
            signs = [(-1) ** (label & x).bit_count() for x in range(2**n) if x.bit_count() == rho]
            assert hamming.shell_eigenvalue(n, rho, label.bit_count()) == sum(signs)


@pytest.mark.parametrize("n", [0, 1, 2, 7, 8, 450, 451])
def test_ball_volume_matches_binomial_sum(n):
    total = 0
    for r in range(n + 3):
        total += comb(n, r)
        assert hamming.ball_volume(n, r) == total


@pytest.mark.slow
def test_coefficients_symbolic_results_match_numeric_results():
    rho, a, b, k = sympy.symbols("rho a b k", integer=True)
    assert sympy.expand_func(hamming.coefficient(1, a, b)) == a - b
    assert hamming.coefficient(-1, a, b) == 0
    for values in product(range(4), repeat=3):
        for formula, symbols in (
            (hamming.coefficient(rho, a, b), (rho, a, b)),
            (hamming.coefficient(k, a, b), (k, a, b)),
            (hamming.coefficient(rho, k, values[2]), (rho, k, b)),
            (hamming.shell_eigenvalue(a + b, rho, b), (rho, a, b)),
        ):
            assert formula.subs(zip(symbols, values, strict=True)).doit() == evaluate_eq_68(*values)
    assert hamming.ball_volume(a, 1) == a + 1
    assert hamming.ball_volume(rho, b).subs({rho: 5, b: 2}).doit() == 16
    assert hamming.shell_eigenvalue(a, 1, 3) == a - 6


@pytest.mark.parametrize(
    ("function", "arguments", "error", "message"),
    [
        ("coefficient", (1, -1, 0), ValueError, "a must be at least 0, not -1"),
        ("coefficient", (1, 0, -1), ValueError, "b must be at least 0, not -1"),
        ("coefficient", (1.0, 2, 2), TypeError, "rho must be an integer, not 1.0"),
        ("coefficient", (1, sympy.Symbol("a"), 0.5), TypeError, "b must be an integer"),
        ("coefficient", (1, sympy.Symbol("a") + 0.5, 1), TypeError, "a must be an integer"),
        ("coefficient", (1, sympy.Symbol("a") > 1, 1), TypeError, "a must be an integer"),
        ("coefficient", (1000, sympy.Symbol("a"), 1), ValueError, "at most 1,000, not 1,001"),
        ("coefficient", (10**7, 10**7, 10**7), ValueError, "50,000,000, not 250,000,000"),
        ("shell_eigenvalue", (3, 1, 4), ValueError, "weight must be at most 3, not 4"),
        ("shell_eigenvalue", (3, 1, -1), ValueError, "weight must be at least 0, not -1"),
        ("shell_eigenvalue", (-1, 1, 0), ValueError, "n must be at least 0, not -1"),
        ("ball_volume", (-1, 0), ValueError, "n must be at least 0, not -1"),
        ("ball_volume", (3, -1), ValueError, "r must be at least 0, not -1"),
        ("ball_volume", (10**12, 10**12), ValueError, "r times the bit length of n must be"),
    ],
)
def test_coefficients_reject_invalid_arguments(function, arguments, error, message):
    with pytest.raises(error, match=message):
        getattr(hamming, function)(*arguments)
