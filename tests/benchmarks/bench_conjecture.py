"""The search for counterexamples.

On a finite domain the baseline is a loop over the same cases. On an unbounded one it is hypothesis,
and both sides must find a counterexample.
"""

import inspect
import math
import random
from functools import partial
from pathlib import Path

import hypothesis
from harness import Row, run_function_script, run_json_command
from hypothesis import strategies as st

from exactrecall import conjecture, parity


def multiply_digits(n, k):
    """Return binomial(n, k) modulo 3, by Lucas' theorem."""
    product = 1
    while n:
        product, n, k = product * math.comb(n % 3, k % 3) % 3, n // 3, k // 3
    return product


def reduce_binomial(n, k):
    return math.comb(n, k) % 3


def count_agreeing_functions(max_n):
    cases = ((n, k) for n in range(max_n + 1) for k in range(n + 1))
    return sum(multiply_digits(n, k) == reduce_binomial(n, k) for n, k in cases)


def count_agreeing_formulas(max_n):
    cases = ((n, k) for n in range(max_n + 1) for k in range(n + 1))
    return sum((k + 1) * math.comb(n + 1, k + 1) == (n + 1) * math.comb(n, k) for n, k in cases)


def make_domain_sampler(max_n):
    def draw(rng):
        functions = map(inspect.getsource, (multiply_digits, reduce_binomial))
        Path("lucas.py").write_text("\n".join(["import math", *functions]))
        return (max_n + rng.randint(-(max_n // 50), max_n // 50),)

    return draw


def search_domain(rule, oracle, max_n):
    variables = {"n": f"0..{max_n}", "k": "0..n"}
    return conjecture.find_counterexample(rule, oracle, variables=variables, budget=100).cases


def run_domain_command(rule, oracle, max_n):
    options = ["--var", f"n: 0..{max_n}", "--var", "k: 0..n", "--budget", 100]
    return run_json_command("conjecture", "--rule", rule, "--oracle", oracle, *options)["cases"]


def is_disjoint_in_low_bits(bit_count, n, k):
    """Return whether n & k == 0, wrongly ignoring all but the lowest `bit_count` bits."""
    return (n & k) % 2**bit_count == 0


def find_with_hypothesis(bit_count, seed):
    pairs = st.tuples(st.integers(0), st.integers(0))
    return hypothesis.find(
        pairs,
        lambda pair: is_disjoint_in_low_bits(bit_count, *pair) != (pair[0] & pair[1] == 0),
        settings=hypothesis.settings(max_examples=10**6, database=None),
        random=random.Random(seed),
    )


def find_counterexample(bit_count, seed):
    return conjecture.find_counterexample(
        partial(is_disjoint_in_low_bits, bit_count),
        lambda n, k: n & k == 0,
        variables={"n": "natural", "k": "natural"},
        seed=seed,
    ).witness


def search_random_pairs(examples, seed):
    """Test as many pairs as `conjecture.search` does, with uniform bit lengths."""
    rng = random.Random(seed)
    for _ in range(examples + 10_000):
        rho = rng.randint(0, n := rng.getrandbits(rng.randint(1, 4096)))
        if parity.binomial_is_odd(n, rho) != conjecture.is_odd_by_legendre(n, rho):
            return n, rho
    return None


DOMAIN_CASES = [
    (
        "functions",
        ("lucas.py:multiply_digits", "lucas.py:reduce_binomial"),
        [multiply_digits, reduce_binomial, count_agreeing_functions],
    ),
    ("formulas", (r"(k+1) \binom{n+1}{k+1}", r"(n+1) \binom{n}{k}"), [count_agreeing_formulas]),
]

ROWS = [
    *(
        Row(
            name,
            f"two {kind}, every k <= n <= {max_n}",
            make_domain_sampler(max_n),
            partial(subject, *sides),
            peer,
            peer_name,
            draw_larger=make_domain_sampler(round(max_n * 10**0.5)) if max_n < 100 else None,
        )
        for kind, sides, functions in DOMAIN_CASES
        for name, subject, peer, peer_name in [
            ("conjecture.find_counterexample", search_domain, functions[-1], "a Python loop"),
            (
                "exactrecall conjecture --var",
                run_domain_command,
                partial(run_function_script, "import math", functions),
                "a Python script",
            ),
        ]
        for max_n in (50, 500)
    ),
    Row(
        "conjecture.find_counterexample",
        "a rule that fails above 2^20 to 2^40",
        lambda rng: (rng.randint(20, 40), rng.randrange(10**6)),
        find_counterexample,
        find_with_hypothesis,
        "hypothesis.find",
        lambda actual, expected: actual and expected,
    ),
    Row(
        "conjecture.search",
        "about 11,000 pairs of up to 4,096 bits",
        lambda rng: (1000, rng.randrange(10**6)),
        lambda examples, seed: (
            conjecture.search(parity.binomial_is_odd, examples=examples, seed=seed).witness
        ),
        search_random_pairs,
        "a loop over as many random pairs",
    ),
]
