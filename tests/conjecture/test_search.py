import os
import sys
import time
from itertools import count
from math import comb

import numpy as np
import pytest
import sympy
from subprocesses import run_python

from exactrecall import conjecture


def is_odd_by_lucas(n, rho):
    return ~n & rho == 0


@pytest.mark.parametrize(
    ("rule", "witness"),
    [
        (lambda n, rho: False, (0, 0, True)),
        (lambda n, rho: (~n & rho) % 2**64 == 0, (2**65, 2**64, False)),
        (lambda n, rho: (~n & rho) % 2**100 == 0, (2**101, 2**100, False)),
        (lambda n, rho: ~n & rho & ~(1 << 777) == 0, (2**778, 2**777, False)),
        (lambda n, rho: is_odd_by_lucas(n, rho) and rho.bit_count() < 10, (1023, 1023, True)),
    ],
)
def test_search_finds_minimal_counterexample(rule, witness):
    assert conjecture.search(rule, seed=3).witness == witness


@pytest.mark.slow
def test_search_reports_counts_and_is_reproducible():
    result = conjecture.search(is_odd_by_lucas, examples=100, max_bits=300, seed=5)
    assert (result.witness, result.seed, result.largest_bits) == (None, 5, 300)
    # `examples` bounds the ordinary draws and the boundary draws separately.
    assert 65 * 66 // 2 + 2 * 293 < result.cases <= 65 * 66 // 2 + 2 * 293 + 2 * 100
    assert conjecture.search(is_odd_by_lucas, examples=100, max_bits=300, seed=5) == result


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda n, rho: 1 // rho, "raised ZeroDivisionError"),
        (lambda n, rho: -1, "True or False"),
        (lambda n, rho: np.ones(2), "True or False"),
        (None, "must be a function"),
    ],
)
def test_search_raises_for_invalid_rule(rule, message):
    with pytest.raises((ValueError, TypeError), match=message):
        conjecture.search(rule)


@pytest.mark.parametrize(
    "convert", [np.bool_, np.int64, sympy.sympify, lambda x: sympy.Integer(+x)]
)
def test_search_accepts_numpy_and_sympy_truth_values(convert):
    result = conjecture.search(
        lambda n, rho: convert(is_odd_by_lucas(n, rho)), examples=1, max_bits=2
    )
    assert (result.witness, result.cases, result.odd_cases, result.largest_bits) == (None, 10, 9, 2)


@pytest.mark.slow
def test_search_timeout_names_pair_and_remedy():
    with pytest.raises(ValueError, match=r"after 0.3 s .* at n = \d{4,}, .*--max-bits 12"):
        conjecture.search(lambda n, rho: comb(n, rho) % 2, timeout=0.3)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_search_enforces_memory_limit():
    with pytest.raises(ValueError, match="ran out of memory at n = 0, rho = 0"):
        conjecture.search(lambda n, rho: bool(np.empty(2**32, "u1").size))


def test_search_reports_progress_during_slow_call():
    def is_odd_with_delay(n, rho):
        time.sleep(0.4 * (n == rho == 2))
        return is_odd_by_lucas(n, rho)

    reports = []
    conjecture.search(
        is_odd_with_delay, examples=5, max_bits=7, progress=lambda *done: reports.append(done)
    )
    assert (6, sum(range(66)) + 2 * 7 + 5) in reports


def test_search_handles_minimal_sizes():
    assert conjecture.search(is_odd_by_lucas, max_bits=1, examples=1).cases == 3
    assert conjecture.search(lambda n, rho: False).largest_bits == 0


@pytest.mark.parametrize("seed", range(3))
def test_shrinking_clears_all_unneeded_bits(seed):
    def is_odd(n, rho):
        return is_odd_by_lucas(n, rho) ^ (n.bit_count() >= 8 and n >> 40 & 1 == 1)

    n, rho, _ = conjecture.search(is_odd, max_bits=200, seed=seed).witness
    assert (n.bit_count(), n.bit_length(), rho) == (8, 41, 0)


def test_search_raises_when_rule_exits_process():
    with pytest.raises(ValueError, match=r"at n = 17, rho = 0: .* died, with status 3"):
        conjecture.search(lambda n, rho: os._exit(3) if n == 17 else is_odd_by_lucas(n, rho))


def test_search_raises_for_nondeterministic_rule():
    calls = count()
    with pytest.raises(ValueError, match="same answer"):
        conjecture.search(
            lambda n, rho: is_odd_by_lucas(n, rho) ^ (next(calls) == 20), max_bits=2, seed=0
        )


SCRIPT_WITHOUT_MAIN_GUARD = """
import flint, mpmath, z3
from exactrecall import conjecture

mpmath.mp.dps, flint.ctx.prec = 50, 200
HALF, SYMBOL = flint.arb(0.5), z3.Int("n")

def is_odd(n, rho):
    assert (mpmath.mp.dps, flint.ctx.prec, HALF, str(SYMBOL)) == (50, 200, 0.5, "n")
    return n & rho == rho

for rule in is_odd, lambda n, rho: (~n & rho) % 2**64 == 0:
    print(conjecture.search(rule, examples=30, max_bits=70, seed=1))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="fork is the default only on Linux")
def test_search_from_a_script_is_equal_under_spawn_and_fork(tmp_path, monkeypatch):
    script = tmp_path / "script.py"
    script.write_text(SCRIPT_WITHOUT_MAIN_GUARD)
    outputs = []
    for method in "fork", "spawn":
        monkeypatch.setenv("EXACTRECALL_START_METHOD", method)
        outputs.append(run_python(script, check=True).stdout)
    assert outputs[0] == outputs[1]
    correct, refuted = outputs[0].splitlines()
    assert "witness=None" in correct
    assert f"Witness(n={2**65}, rho={2**64}, odd=False)" in refuted
