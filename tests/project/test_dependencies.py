"""What the code assumes of other libraries, where their documentation is silent or misleading."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
import sympy
import z3
from flint import acb, arb, ctx, fmpq

from exactrecall import latex
from exactrecall._numeric.precision import working_precision
from exactrecall._tables.parsing.flattener import _load_accents
from exactrecall.claims import Effort, smt, symbolic

# The prefix zero of J_0, to 100 digits.
NEAR_ZERO = sympy.Rational(
    "2.4048255576957727686216318793264546431242449091459671357069990905967658386771940292044436"
    "34376014525"
)


def run_check(decorator, value):
    return decorator(lambda statement: value).run(None, Effort())


def test_flint_has_one_precision_for_all_threads():
    with working_precision(77), ThreadPoolExecutor(1) as pool:
        assert pool.submit(lambda: ctx.prec).result() == 77


def test_arb_conversions_are_exact():
    large_integer = 3**200
    with working_precision(20):
        assert arb(large_integer).is_exact() and arb(large_integer).mid().fmpq() == large_integer
        assert arb((large_integer, -5)).fmpq() == fmpq(large_integer, 32)
        assert arb(0, arb(-3, 1)).contains(4)


@pytest.mark.parametrize("ball", [arb(0, 1), arb("nan")])
def test_arb_undecided_comparison_is_false(ball):
    assert not (ball < 0 or ball <= 0 or ball > 0 or ball >= 0 or ball.rel_accuracy_bits() > 0)


def test_acb_truncated_hypgeom_bounds_tail():
    with working_precision(100):
        assert (6 * acb(1).hypgeom([-5, 1], [2], n=6)).unique_fmpz() == 1
        assert (6 * acb(1).hypgeom([-5, 1], [2], n=3)).contains(1)


@pytest.mark.parametrize(
    ("expression", "by_arb"),
    [
        (sympy.besselj(0, NEAR_ZERO), lambda: arb(fmpq(NEAR_ZERO.p, NEAR_ZERO.q)).bessel_j(0)),
        (sympy.cot(sympy.Rational(10**70, 3)), lambda: (arb(10**70) / 3).cot()),
        (sympy.acosh(1 + sympy.Rational(1, 10**70)), lambda: (1 + arb(10) ** -70).acosh()),
        (sympy.acosh(1 + sympy.exp(-500)), lambda: (1 + arb(-500).exp()).acosh()),
        (sympy.log(10, 3, evaluate=False), lambda: arb(10).log_base(3)),
    ],
)
def test_evalf_lost_digits_are_not_printed(expression, by_arb):
    table = latex.Table(["value"], [[latex.Rounded(expression, digits=10)]])
    printed = Fraction(latex.render(table, "csv").split()[-1])
    with working_precision(2000):
        assert abs(fmpq(printed.numerator, printed.denominator) / by_arb() - 1) < 1e-9


def test_binomial_symmetry_needs_nonnegative_top():
    m, k = sympy.symbols("m k", integer=True)
    finding = run_check(symbolic(), (sympy.binomial(m, k), sympy.binomial(m, m - k)))
    assert finding.outcome.value == "refuted" and int(finding.witness["m"]) < 0
    n = sympy.Symbol("n", integer=True, nonnegative=True)
    finding = run_check(symbolic(), (sympy.binomial(n, k), sympy.binomial(n, n - k)))
    assert finding.outcome.value == "supported"


def test_z3_witness_omits_function_of_another_check():
    i, j = z3.Ints("i j")
    triangle = z3.RecFunction("triangle", z3.IntSort(), z3.IntSort())
    z3.RecAddDefinition(triangle, [i], z3.If(i <= 0, 0, i + triangle(i - 1)))
    assert run_check(smt(), triangle(3) == 6).outcome.value == "supported"
    assert run_check(smt(), i - j < 5).witness.keys() == {"i", "j"}


SEARCH = """
from hypothesis.strategies import integers
from exactrecall.claims import Effort, sampled
seen = []
sampled(examples=300, n=integers())(lambda _, n: seen.append(n) is None).run(None, Effort())
print(seen)
"""


@pytest.mark.slow
def test_hypothesis_seeded_search_ignores_local_literals(tmp_path):
    (tmp_path / "literals.py").write_text(f"VALUES = {list(range(123400, 123500))}")
    plain, with_literals = (
        subprocess.check_output([sys.executable, "-c", prefix + SEARCH], cwd=tmp_path)
        for prefix in ("", "import literals")
    )
    assert plain == with_literals


def test_sympy_srepr_shows_float_precision():
    assert "precision=80" in sympy.srepr(sympy.Float(-0.375, precision=80))


def test_pylatexenc_lists_accents_with_their_combining_marks():
    assert _load_accents()['"'] == "\N{COMBINING DIAERESIS}"
    assert _load_accents()["H"] == "\N{COMBINING DOUBLE ACUTE ACCENT}"
