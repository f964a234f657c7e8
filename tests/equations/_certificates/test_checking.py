import itertools
import subprocess
import sys
from random import Random

import pytest
from identities import parse_line
from prover_soundness import run_trials

from exactrecall.equations._certificates.checking import check_steps
from exactrecall.equations._certificates.linear import is_empty
from exactrecall.equations._search.strategy import find_certificate

ROW_SUM = r"\sum_{k=0}^{n} \binom{n}{k} = 2^n ; n:N"


def create_steps(*rules):
    return {"indeterminates": [], "rules": list(rules)}


@pytest.mark.slow
def test_check_steps_proves_no_false_mutated_or_random_statement():
    totals, failures = run_trials(30, seed=1)
    assert not failures
    assert totals["mutated", "false", "not proved"] > 15
    assert totals["random", "false", "not proved"] > 5
    assert totals["random", "no counterexample", "proved"] > 5


def test_is_empty_never_discards_an_integer_point():
    random, empty_count = Random(0), 0
    for _ in range(400):
        region = tuple(tuple(random.randint(-4, 4) for _ in range(3)) for _ in range(4))
        if is_empty(region):
            empty_count += 1
            for x, y in itertools.product(range(-12, 13), repeat=2):
                assert any(a * x + b * y + c < 0 for a, b, c in region)
    assert empty_count > 100


def test_check_steps_reports_excluded_regions():
    statement = parse_line(r"\binom{n}{m} = \frac{n!}{m! (n-m)!} ; nm:N")
    (region,) = check_steps(statement, find_certificate(statement))
    assert "m - n >= 1" in region


def test_check_steps_needs_every_rule_and_no_other():
    statement = parse_line(ROW_SUM)
    rules = find_certificate(statement)["rules"]
    assert check_steps(statement, create_steps(*rules)) == ()
    assert check_steps(statement, create_steps(*rules, rules[-1])) is None
    for index in range(len(rules)):
        assert check_steps(statement, create_steps(*rules[:index], *rules[index + 1 :])) is None


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("2^n = 0 ; n:Z", ["induct", 2, 1, ["-2", "1"]]),  # no lower bound
        ("2^n = 0 ; n:N", ["induct", 2, -1, ["-1", "2"]]),  # no upper bound
        ("2^n = 0 ; n:N", ["induct", 2, 1, ["-2", "1"]]),  # the first value
        ("2^n = 0 ; n:N", ["induct", 2, 0, ["-1", "1"]]),
        ("2^n = 0 ; n:N", ["induct", 2, 1, ["0"]]),
        ("2^n = 0 ; n:N", ["induct", 2, 1, []]),
        ("n = 0 ; n:N", ["induct", 2, 1, ["-x2 - 1", "x2"]]),  # the leading coefficient at n = 0
        (r"\sum_{k=0}^{n} 1 = 1 ; n:N", ["telescope", 0, "0"]),
    ],
)
def test_check_steps_rejects_forged_proof(line, rule):
    assert check_steps(parse_line(line), create_steps(rule)) is None


@pytest.mark.parametrize(
    "steps",
    [
        None,
        [],
        {"rules": []},
        {"indeterminates": 3, "rules": []},
        {"indeterminates": ["n"], "rules": []},
        {"indeterminates": [], "rules": "split"},
        create_steps(["split", [0.5, 0]]),
        create_steps(["split", [1, 10**100]]),
        create_steps(*[["split", [0, 0]]] * 100_000),
        create_steps(["telescope", 9, "1"]),
        create_steps(["telescope", 1, "1"]),
        create_steps(["telescope", 0, "(x0 + x1 + x2)^999"]),
        create_steps(["telescope", 0, "x0^99999999999"]),
        create_steps(["telescope", 0, "x0^999" + "*x0^999" * 99]),
        create_steps(["telescope", 0, "x77"]),
        create_steps(["telescope", 0, "1/0"]),
        create_steps(["telescope", 0, "1\0"]),
        create_steps(["induct", 0, 1, ["1"]]),
        create_steps(["induct", 2, 1, ["x0"]]),
        create_steps(["induct", 2, 1, [1]]),
        create_steps(["induct", 2, 1, ["1"] * 100_000]),
        create_steps(["induct", 2, 1, ["x2^999 + 1"]]),
    ],
)
def test_check_steps_rejects_malformed_steps(steps):
    assert check_steps(parse_line(ROW_SUM), steps) is None


def test_checker_does_not_import_search():
    code = "import sys, exactrecall.equations._certificates.envelope; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "exactrecall.equations._certificates.goals" in modules
    assert "exactrecall.equations._search" not in modules
