import os
import time
from fractions import Fraction
from itertools import count, product
from math import comb

import numpy as np
import pytest
import sympy
from platforms import START_METHODS

from exactrecall.conjecture import find_counterexample

NATURAL = {"n": "natural"}
TRIANGLE = {"n": "natural", "k": "0..n"}


def run_small_search(rule, oracle=None, variables=NATURAL, **options):
    options = {"max_bits": 4, "examples": 1, "seed": 0} | options
    return find_counterexample(rule, oracle, variables=variables, **options)


def multiply_ternary_digits(n, k, digit_count):
    residue = 1
    for index in range(digit_count):
        residue *= comb(n // 3**index % 3, k // 3**index % 3)
    return residue % 3


def count_carries(n, k):
    return (k ^ (n - k) ^ n).bit_count()


def compute_valuation(n, k):
    return sympy.multiplicity(2, comb(n, k))


def compute_stirling(n, k):
    if n == 0 or k == 0:
        return int(n == k)
    return k * compute_stirling(n - 1, k) + compute_stirling(n - 1, k - 1)


@pytest.mark.slow
def test_lucas_rule_with_six_digits_is_refuted_by_default():
    result = find_counterexample(
        lambda n, k: multiply_ternary_digits(n, k, 6),
        lambda n, k: comb(n, k) % 3,
        variables=TRIANGLE,
    )
    # The first seventh digits whose binomial is not 1 are (2, 1).
    assert result.witness == {"n": 2 * 3**6, "k": 3**6}
    assert (result.rule_value, result.oracle_value) == ("1", "2")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "oracle"),
    [
        (lambda n, k: multiply_ternary_digits(n, k, 3), r"\binom{n}{k} \bmod 3"),
        (count_carries, compute_valuation),
        (lambda k, n: k & ~n == 0, r"\binom{n}{k} \equiv 1 \pmod 2"),
        (lambda a, b: [np.int64(a), Fraction(b)], lambda *, k, n: (sympy.Integer(n), k)),
        (comb, r"\frac{n!}{k! (n-k)!}"),
    ],
)
def test_true_conjecture_passes_every_small_case(rule, oracle):
    result = run_small_search(rule, oracle, TRIANGLE)
    assert (result.witness, result.cases, result.exhaustive_size) == (None, 16 * 17 // 2, 15)
    assert result.largest == {"n": 15, "k": 15}


@pytest.mark.parametrize(
    ("rule", "options", "witness"),
    [
        (lambda n: sympy.isprime(n * n + n + 41), {}, {"n": 40}),
        (r"2^n > n^2", {"where": r"n \ge 3"}, {"n": 3}),
        (lambda n: n > -5, {"variables": {"n": "integer"}}, {"n": -5}),
        (lambda n: n < 10**6 + 7, {"variables": {"n": "10^6..10^7"}}, {"n": 10**6 + 7}),
        (lambda x: x * x >= x, {"variables": {"x": "rational"}}, {"x": Fraction(1, 2)}),
        (lambda rho: rho < 3, {"variables": {r"\rho": "natural"}}, {r"\rho": 3}),
        ("f(n) < 9", {"definitions": {"f(n)": lambda n: n * n}}, {"n": 3}),
    ],
)
def test_predicate_witness_is_minimal(rule, options, witness):
    assert run_small_search(rule, max_bits=24, **options).witness == witness


def test_finite_domain_is_enumerated():
    variables = {"n": "100..110", "k": "0..n"}
    result = run_small_search(lambda n, k: True, variables=variables, max_bits=7)
    assert (result.is_exhaustive, result.cases) == (True, sum(range(101, 112)))
    result = run_small_search(lambda n, k: (n, k) != (107, 83), variables=variables, max_bits=7)
    assert (result.is_exhaustive, result.witness) == (False, {"n": 107, "k": 83})
    assert not run_small_search(lambda n: True, variables={"n": "0..16"}).is_exhaustive


def test_formula_counts_undefined_and_inexact_cases():
    result = run_small_search(lambda n: 1, r"\frac{n}{n}")
    assert (result.witness, result.cases, result.excluded_cases) == (None, 15, 1)
    result = run_small_search(lambda n: 1, r"\sin^2 n + \cos^2 n")
    assert (result.witness, result.inexact_cases) == (None, 15)
    assert run_small_search(lambda n: 1, r"\cos n").witness == {"n": 1}


@pytest.mark.parametrize("error", [RecursionError, MemoryError, OverflowError, None])
def test_resource_limit_ends_growth_and_is_reported(error):
    def compute_oracle(n):
        if n > 20 and error:
            raise error
        time.sleep(60 * (n > 20))
        return n

    result = run_small_search(lambda n: n, compute_oracle, max_bits=8, budget=0.5)
    assert (result.witness, result.exhaustive_size, result.largest) == (None, 20, {"n": 20})
    assert "at n = 21" in result.limits[0]


@pytest.mark.slow
def test_exponential_oracle_ends_within_budget():
    result = find_counterexample(
        lambda n, k: n == 0 if k == 0 else (n - k) & ((k - 1) // 2) == 0,
        lambda n, k: compute_stirling(n, k) % 2,
        variables=TRIANGLE,
        budget=0.5,
        examples=1,
    )
    assert result.witness is None and result.limits and 8 <= result.exhaustive_size < 40


@pytest.mark.parametrize(
    ("rule", "oracle", "message"),
    [
        (lambda n: None, None, "not None"),
        (lambda n: "0", "n", r"\(str\) at n = 0"),
        ("n", lambda n: n / 1, r"oracle must return .*\(float\)"),
        (lambda n: sympy.Float(n), "n", "must return"),
        (lambda n: n % 2 == 0, "n", "only with a truth value, 0 or 1"),  # differs at 0 already
        (lambda n: n % 3, None, "must be a predicate"),
        (lambda n: [n], "n", "sequence cannot be compared"),
        (lambda n, m: 0, "n", "must match the variables"),
        (lambda n, calls=count(): next(calls), "n + 1", "deterministic"),  # noqa: B008
    ],
)
def test_wrong_answer_type_is_not_a_refutation(rule, oracle, message):
    with pytest.raises(TypeError, match=message):
        run_small_search(rule, oracle)


@pytest.mark.parametrize(
    ("rule", "options", "message"),
    [
        (lambda n: 1 // n, {}, "ZeroDivisionError at n = 0"),
        (lambda n: n < 3 or os._exit(7), {}, "rule failed at n = 3.*status 7"),
        (lambda n: n < 3 or compute_stirling(-1, -1), {}, "RecursionError at n = 3"),
        (lambda n: True, {"where": "n < 0"}, "no case was found"),
        (r"\frac{1}{n - n} = 1", {}, "undefined at every case"),
        ("m = 1", {}, "the rule, read as LaTeX"),
        ("z = z", {"variables": {"z": "complex"}}, "must not be complex"),
        ("n = n", {"variables": {"n": "natural, tested to 5"}}, "a number set or a range"),
        ("s = s", {"variables": {"s": "{-1,1}"}}, "a number set or a range"),
    ],
)
def test_invalid_conjecture_is_rejected(rule, options, message):
    with pytest.raises(ValueError, match=message):
        run_small_search(rule, **options)


@pytest.mark.parametrize("method", START_METHODS)
def test_sides_run_only_in_worker(method, monkeypatch):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", method)
    parent_pid = os.getpid()
    assert run_small_search(lambda n: os.getpid() != parent_pid and n < 9).witness == {"n": 9}


def test_file_with_both_sides_is_executed_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sides.py").write_text(
        "with open('loads.txt', 'a') as log:\n    log.write('x')\n"
        "def double(n):\n    return 2 * n\ndef square(n):\n    return n * n\n"
    )
    assert run_small_search("sides.py:double", f"{tmp_path}/sides.py:square").witness == {"n": 1}
    assert (tmp_path / "loads.txt").read_text() == "x"


@pytest.mark.parametrize(
    ("variables", "where", "is_in_domain"),
    [
        ({"a": "0..9", "b": "0..a"}, r"b < a", lambda a, b: 0 <= b < a <= 9),
        ({"a": "0..b", "b": "1..6"}, None, lambda a, b: 0 <= a <= b and 1 <= b <= 6),
        (
            {"a": "0..b^2", "b": "-3..3"},
            r"a \le 5",
            lambda a, b: 0 <= a <= min(b * b, 5) and b * b <= 9,
        ),
        ({"a": "0..9", "b": "0..9"}, r"a \ge 2b", lambda a, b: 9 >= a >= 2 * b >= 0),
        ({"a": "0..9", "b": "0..9"}, r"b \le \frac{a}{2}", lambda a, b: 9 >= a >= 2 * b >= 0),
        ({"a": "0..9", "b": "0..9"}, r"b \le a - b", lambda a, b: 9 >= a >= 2 * b >= 0),
        (
            {"a": "1..9", "b": "natural"},
            r"b \le a, b \mid a",
            lambda a, b: 0 < b <= a <= 9 and a % b == 0,
        ),
        ({"a": "integer", "b": "0..4"}, r"|a| \le b", lambda a, b: abs(a) <= b <= 4),
    ],
)
def test_enumeration_calls_rule_exactly_in_domain(variables, where, is_in_domain):
    expected_count = sum(is_in_domain(a, b) for a, b in product(range(-10, 11), repeat=2))
    result = run_small_search(is_in_domain, variables=variables, where=where)
    assert (result.witness, result.is_exhaustive, result.cases) == (None, True, expected_count)
    assert list(result.largest) == list(variables)


def test_crash_in_enumeration_names_side_and_case():
    with pytest.raises(ValueError, match=r"oracle failed at n = 13, k = 5.*status 7"):
        run_small_search(
            lambda n, k: 0,
            lambda n, k: os._exit(7) if (n, k) == (13, 5) else 0,
            {"n": "0..15", "k": "0..n"},
        )


@pytest.mark.slow
def test_timeout_keeps_counts_up_to_aborted_case():
    def is_true_after_delay(n):
        time.sleep(60 * (n == 21))
        return True

    result = run_small_search(is_true_after_delay, None, {"n": "0..99"}, max_bits=8, budget=0.5)
    assert (result.cases, result.exhaustive_size, result.largest) == (21, 20, {"n": 20})
    assert result.limits[0].endswith("the rule exceeded the time budget (--budget) at n = 21")
