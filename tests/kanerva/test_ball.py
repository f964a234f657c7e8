import pickle
from fractions import Fraction
from math import comb

import pytest
import sympy
from flint import fmpq, fmpq_mat, fmpz, fmpz_poly

from exactrecall import kanerva


def test_inverse_matches_worked_example():
    assert kanerva.inverse(2, 1) == [Fraction(1, 3), Fraction(1, 3), Fraction(-2, 3)]


@pytest.mark.parametrize(("n", "r"), [(200, 91), (200, 90), (199, 88)])
def test_inverse_matches_eq_86_in_lowest_terms(n, r):
    rows = [(fmpz_poly([1, -1]) ** w * fmpz_poly([1, 1]) ** (n - w)).coeffs() for w in range(n + 1)]
    reciprocals = fmpq_mat(n + 1, 1, [fmpq(1, 2**n * sum(row[: r + 1])) for row in rows])
    expected = [(value.p, value.q) for value in (fmpq_mat(rows) * reciprocals).entries()]
    assert [value.as_integer_ratio() for value in kanerva.inverse(n, r)] == expected
    general_rule = kanerva.CubeRule(kanerva.Rule(n, r).profile)
    assert [value.as_integer_ratio() for value in general_rule.inverse()] == expected


@pytest.mark.slow
def test_inverse_satisfies_eq_88_at_n_1000():
    inverse, prime = kanerva.inverse(1000, 451), 2**61 - 1
    residues = [b.numerator * pow(b.denominator, -1, prime) for b in inverse[:452]]
    assert sum(comb(1000, d) * b for d, b in enumerate(residues)) % prime == 1  # EQ 88
    for d in 0, 333, 1000:
        assert inverse[d] == kanerva.inverse_at(1000, 451, d)
        assert fmpz(inverse[d].numerator).gcd(inverse[d].denominator) == 1


@pytest.mark.parametrize(
    ("n", "r", "reason"),
    [
        (1, 0, "theorem"),
        (256, 103, "theorem"),
        (1000, 451, "parity"),
        (6, 1, "parity"),
        (6, 2, "computation"),
        (1000, 447, "computation"),
    ],
)
def test_diagnose_reports_simplest_reason(n, r, reason):
    diagnosis = kanerva.diagnose(n, r)
    assert (diagnosis.invertible, diagnosis.reason) == (True, reason)


def test_inverse_raises_for_hamming_code_parameters():
    diagnosis = kanerva.diagnose(7, 1)
    assert (diagnosis.zero_weights, diagnosis.rank) == ([4], 93)
    with pytest.raises(
        ValueError, match=r"n=7, r=1\) has no inverse.* weights \[4\]"
    ) as exception_info:
        kanerva.inverse(7, 1)
    assert pickle.loads(pickle.dumps(exception_info.value)).weights == [4]


@pytest.mark.slow
def test_kanerva_symbolic_results_match_numeric_results():
    n, r, w = sympy.symbols("n r w", integer=True)
    for weight, value in enumerate([22, 10, 2, -2, -2, 2, 10]):
        assert kanerva.eigenvalue(n, r, w).subs({n: 6, r: 2, w: weight}).doit() == value
        assert kanerva.eigenvalue(n, 2, weight).subs(n, 6) == value
    for distance, value in enumerate(kanerva.inverse(4, 2)):
        values = {n: 4, r: 2, w: distance}
        for arguments in (n, r, w), (4, 2, w), (4, r, distance), (n, 2, distance):
            assert kanerva.inverse_at(*arguments).subs(values).doit() == value
    with pytest.raises(kanerva.SingularRuleError):
        kanerva.inverse_at(3, 1, w)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: kanerva.Rule(3, 4), ValueError, "r must be at most 3, not 4"),
        (lambda: kanerva.Rule(3, -1), ValueError, "r must be at least 0"),
        (lambda: kanerva.Rule(-1, 0), ValueError, "n must be at least 0"),
        (lambda: kanerva.inverse(10**9, 5), ValueError, "n must be at most 100000"),
        (lambda: kanerva.inverse(20_000, 1), ValueError, "inverse, must be at most 19,999"),
        (lambda: kanerva.inverse(10_000, 4800), ValueError, "size of an exact result"),
        (lambda: kanerva.inverse_at(20_002, 1, 0), ValueError, "inverse, must be at most 19,999"),
        (
            lambda: kanerva.CubeRule([1 << 2**28, 0]).inverse_at(0),
            ValueError,
            "size of an exact result",
        ),
        (lambda: kanerva.inverse(2600, 1171), ValueError, "must be at most 1,073,741,824 bits"),
        (lambda: kanerva.inverse_at(4, 1, 5), ValueError, "distance must be at most 4"),
        (lambda: kanerva.inverse_at(sympy.Symbol("n"), 33, 0), ValueError, "at most 32, not 33"),
        (lambda: kanerva.eigenvalue(4, 5, 0), ValueError, "r must be at most 4"),
        (lambda: kanerva.eigenvalue(4, 1, 5), ValueError, "weight must be at most 4"),
        (lambda: kanerva.Rule(4, 1).read_terms(5), ValueError, "offset must be at most 4"),
        (lambda: kanerva.Rule(1026, 1).read_terms(1), ValueError, "n must be at most 1,024"),
        (lambda: kanerva.CubeRule([1, 0.5]), TypeError, "each of profile must be an exact"),
        (lambda: kanerva.CubeRule([]), ValueError, "profile must not be empty"),
    ],
)
def test_kanerva_rejects_invalid_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
