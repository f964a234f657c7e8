"""Generated claims of known truth never get the opposite outcome, by any method."""

import math
import random
from fractions import Fraction
from pathlib import Path

import pytest
import sympy
import z3
from claim_helpers import needs_lean
from flint import arb
from hypothesis.strategies import integers

from exactrecall import claims

n, k = sympy.symbols("n k", integer=True, nonnegative=True)
x = sympy.Symbol("x", real=True)


# A generator yields (check, statement) pairs. The claim is true exactly if `error` is 0.
def generate_exhaustive(rng, error):
    a, index = rng.randint(2, 9), rng.randrange(1, 20)
    decorate = claims.exhaustive(m=range(1, 20))
    for divide in (Fraction, lambda p, q: p / q):

        def compute_total(m, divide=divide):
            return sum(divide(a, j * (j + 1)) for j in range(1, m + 1))

        def statement(m, divide=divide):
            return divide(a * m, m + 1) + error * (m == index)

        yield decorate(lambda f, m: (f(m), compute_total(m))), statement
        yield decorate(lambda f, m: f(m) == compute_total(m)), statement
    root = sympy.sqrt(a * a + 1)
    for test in (lambda f, m: f(m) == 1, lambda f, m: (f(m), 1)):
        yield decorate(test), lambda m: ((root + a) * (root - a)) ** m + error * (m == index)


def generate_symbolic(rng, error):
    c, pole = rng.randint(1, 40), sympy.Rational(1, rng.randint(2, 9))
    inversion = sympy.Sum((-1) ** k * sympy.binomial(n, k) * sympy.binomial(k, c), (k, 0, n))
    unit = sympy.exp(sympy.I * x)
    order = rng.randint(0, 3)
    for sides in [
        (inversion, (1 - error) * (-1) ** c * sympy.KroneckerDelta(n, c)),
        (sympy.Integral(unit / (unit - pole), (x, 0, 2 * sympy.pi)), (1 - error) * 2 * sympy.pi),
        (sympy.jn(order, -x), (-1) ** (order + error) * sympy.jn(order, x)),
        (sympy.sqrt((x - c) ** 2), c - x if error else abs(x - c)),
    ]:
        yield claims.symbolic()(lambda statement: statement), sides
    check = claims.symbolic()(lambda f: (f(n), sympy.Sum(2 * k, (k, 0, n))))
    yield check, lambda m: c * (c + 1) + error if m == c else m * (m + 1)


def generate_smt(rng, error):
    c, integer, real = rng.randint(2, 40), z3.Int("n"), z3.Real("x")
    for variable, statement in [
        (integer, lambda m: (c * m + error) / c == m),
        (integer, lambda m: m * m >= (c * c + error if m == c else 0)),
        (integer, lambda m: m + c == c + m == m + c + error),
        (real, lambda y: y * (1 / c) * c == y + error),
        (real, lambda y: z3.Implies(y >= -error, z3.Sqrt(y) >= 0)),
        (real, lambda y: y * y + c * c >= 2 * c * y + error),
    ]:
        yield claims.smt(y=[variable])(lambda f, y: f(y)), statement


def generate_enclosure(rng, error):
    degree, offset = rng.randint(3, 11), error * Fraction(1, 10 ** rng.randint(1, 19))
    check = claims.enclosure(y=[2, 30, 500])(lambda f, y: (f(arb(y) ** degree), y + offset))
    yield check, lambda y: y ** (1 / degree) if not error else y.root(degree)
    yield check, lambda y: y.root(degree)
    if error:
        yield check, lambda y: y / 0


def generate_sampled(rng, error):
    index = 2 ** rng.randint(3, 12) + rng.randint(-1, 1)
    check = claims.sampled(m=integers(0, 5000))(lambda f, m: (f(m), math.comb(m, 2)))
    yield check, lambda m: m * (m - 1) // 2 + error * (m == index)


def generate_monte_carlo(rng, error):
    probability = rng.uniform(0.2, 0.6)

    def estimate_probability(bound, trials, seed):
        draws = random.Random(seed)
        mean = sum(draws.random() < probability for _ in range(trials)) / trials
        return claims.Estimate("p", (mean - 0.06, mean + 0.06), trials, at_least=bound)

    for gap in (0.001, 0.2):
        check = claims.monte_carlo(trials=2000, seed=rng.randrange(99))(estimate_probability)
        yield check, probability + (gap if error else -gap)


def generate_printed_table(rng, error):
    a, b = rng.randint(1, 99), rng.randint(1, 99)
    Path("table.csv").write_text(
        f"n,2,3\n{a},{2 * a},{3 * a}\n{a + b},{2 * (a + b)},{3 * (a + b) + error}\n"
    )
    yield claims.printed_table("table.csv"), lambda row, column: row * column


def generate_lean(rng, error):
    c = rng.randint(2, 99)
    Path("Scale.lean").write_text(
        f"def scale (n : Nat) := {c} * n\ntheorem t : scale 1 = {c} := rfl"
    )
    yield claims.lean("Scale.lean", "t")(lambda f: ("scale 3", f(3))), lambda m: c * m + error


@pytest.mark.slow
@pytest.mark.parametrize("is_true", [True, False])
@pytest.mark.parametrize(
    ("generate", "round_count"),
    [
        (generate_exhaustive, 3),
        (generate_symbolic, 2),
        (generate_smt, 3),
        (generate_enclosure, 10),
        (generate_sampled, 2),
        (generate_monte_carlo, 10),
        (generate_printed_table, 3),
        pytest.param(generate_lean, 1, marks=needs_lean),
    ],
)
def test_method_never_gives_opposite_outcome(generate, round_count, is_true, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    expected, opposite = ("supported", "refuted") if is_true else ("refuted", "supported")
    rng, outcomes = random.Random(14), []
    for _ in range(round_count):
        for check, statement in generate(rng, int(not is_true)):
            try:
                outcomes.append(check.run(statement, claims.Effort(lean=True)).outcome)
            except TypeError:
                outcomes.append("error")
    assert opposite not in outcomes
    assert expected in outcomes
