"""The claims of sections 6 and 9.1 detect a fault in the library or in the transcription."""

import dataclasses

import pytest
from fault_injection import corrupt_value, inject_fault, verify_danforth_claim

from exactrecall import hamming, kanerva, parity
from exactrecall.claims import Effort
from exactrecall.latex import render
from exactrecall.proofs.danforth1991.printed import transcribed
from exactrecall.proofs.danforth1991.section6.checks import parity_rule
from exactrecall.proofs.danforth1991.tables import cube


def inject_fault_at(monkeypatch, module, name, faulty_arguments):
    """Corrupt the result for these arguments only. A vector is identified by its length."""

    def is_faulty_call(*arguments):
        return tuple(len(x) if hasattr(x, "__len__") else x for x in arguments) == faulty_arguments

    inject_fault(monkeypatch, module, name, corrupt_value, is_faulty_call)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "name", "arguments", "claim"),
    [
        (hamming, "coefficient", (2, 3, 1), "expansion-coefficients"),
        (hamming, "coefficient", (0, 0, 0), "eq68"),
        (hamming, "coefficient", (-1, 12, 12), "eq68"),
        (hamming, "coefficient", (24, 0, 1), "eq68"),
        (hamming, "coefficient", (5, 9, 3), "eq85"),
        (hamming, "shell_eigenvalue", (12, 7, 11), "eq69"),
        (hamming, "shell_eigenvalue", (3, 12, 1), "eq62"),
        (hamming, "shell_eigenvalue", (0, -12, 0), "eq62"),
        (hamming, "shell_table", (11,), "eq67"),
        (hamming, "shell_row", (12, 5), "eq67"),
        (hamming, "shell_column", (12, 5), "eq67"),
        (hamming, "ball_volume", (12, 13), "cumulative-rule"),
        (hamming, "hadamard_vector", (6, 37), "eq57"),
        (hamming, "walsh_hadamard", (4096,), "eq57"),
        (hamming, "walsh_hadamard_array", (128,), "eq57"),
        (hamming, "krawtchouk_transform", (13,), "eq69"),
        (hamming, "spectrum", (1,), "eq69"),
        (parity, "binomial_is_odd", (64, 33), "eq78"),
        (parity, "binomial_is_odd", (3, 64), "eq78"),
        (parity, "binomial_is_odd", (0, -1), "eq78"),
        (parity, "binomial_rows", (13,), "triangle-copies-itself"),
        (parity, "cumulative_is_odd", (63, 40), "cumulative-rule"),
        (parity, "cumulative_is_odd", (0, 64), "cumulative-rule"),
        (parity, "cumulative_rows", (16,), "cumulative-rule"),
        (kanerva, "eigenvalues", (12, 12), "eq71"),
        (kanerva, "eigenvalue", (11, 4, 7), "eq71"),
        (kanerva, "inverse", (12, 5), "eq86"),
        (kanerva, "inverse", (0, 0), "eq86"),
        (kanerva, "inverse", (8, 3), "fig8"),
        (kanerva, "inverse_at", (12, 5, 3), "eq86"),
        (kanerva, "singular_radii", (10,), "census"),
    ],
    ids=lambda value: getattr(value, "__name__", str(value)),
)
def test_single_wrong_value_refutes_claim(monkeypatch, module, name, arguments, claim):
    inject_fault_at(monkeypatch, module, name, arguments)
    assert verify_danforth_claim(claim).verdict == "refuted"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "name", "arguments", "claim"),
    [
        (hamming, "coefficient", (2, 3, 1), "eq68"),
        (parity, "binomial_is_odd", (12, 4), "eq78"),
        (kanerva, "inverse", (4, 1), "eq86"),
    ],
)
def test_single_wrong_value_makes_verify_exit_1(
    monkeypatch, run_cli, module, name, arguments, claim
):
    assert run_cli("verify", "danforth1991", "--only", claim).returncode == 0
    inject_fault_at(monkeypatch, module, name, arguments)
    status, out, _ = run_cli("verify", "danforth1991", "--only", claim)
    assert status == 1
    assert f"FAILED danforth1991:{claim}" in out


@pytest.mark.slow
def test_inverse_of_singular_rule_is_refuted(monkeypatch):
    original = kanerva.inverse  # it raises for a singular rule, so there is no result to corrupt
    monkeypatch.setattr(
        kanerva, "inverse", lambda n, r: [1] * 11 if (n, r) == (10, 2) else original(n, r)
    )
    result = verify_danforth_claim("no-zero-eigenvalue")
    assert (result.verdict, result.witness["n"], result.witness["r"]) == ("refuted", "10", "2")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claim", "zeros"), [("spread-throughout", (6, 7, 8)), ("adjusts-all-of-memory", (4,))]
)
def test_inverse_with_zero_weights_is_refuted(monkeypatch, claim, zeros):
    def clear_weights(weights):
        return [0 if distance in zeros else weight for distance, weight in enumerate(weights)]

    inject_fault(monkeypatch, kanerva, "inverse", clear_weights, lambda n, r: (n, r) == (8, 3))
    result = verify_danforth_claim(claim)
    assert (result.verdict, result.witness["n"], result.witness["r"]) == ("refuted", "8", "3")


@pytest.mark.slow
def test_census_with_missing_pair_is_refuted(monkeypatch):
    census = kanerva.take_census(200)
    incomplete_census = dataclasses.replace(
        census, zeros=[zero for zero in census.zeros if zero[0] != 196]
    )
    monkeypatch.setattr(kanerva, "take_census", lambda _: incomplete_census)
    result = verify_danforth_claim("census")
    assert result.verdict == "refuted"
    assert "singular radii at $n = 197$" in result.witness


def test_sampled_check_refutes_64_bit_rule():
    def compute_64_bit_rule(n, rho):
        return ~n & rho & (2**64 - 1)

    checks = parity_rule.compare_small_binomials, parity_rule.compare_large_binomials
    outcomes = [check.run(compute_64_bit_rule, Effort()).outcome for check in checks]
    assert outcomes == ["supported", "refuted"]


def test_automaton_accepts_only_one_bitwise_rule():
    def make_bitwise_rule(table):
        return lambda n, rho: table >> 2 * bool(n) + bool(rho) & 1

    outcomes = {
        table: parity_rule.run_bit_automaton.run(make_bitwise_rule(table), Effort()).outcome
        for table in range(16)
    }
    assert outcomes == {t: "supported" if t == 0b0010 else "refuted" for t in range(16)}


FIGURES = [
    ("fig6", transcribed.FIGURE_6, [0, 2]),
    ("fig7", transcribed.FIGURE_7, [0, 1, 3, 5]),
]


@pytest.mark.parametrize(("claim", "figure", "intact"), FIGURES)
def test_figure_evidence_counts_only_intact_rows(claim, figure, intact):
    result = verify_danforth_claim(claim)
    [evidence] = result.evidence
    assert (result.verdict, evidence.finding.cases, evidence.general) == (
        "illegible",
        len(intact),
        False,
    )
    assert [n for n, row in figure.items() if not row.damage] == intact


@pytest.mark.parametrize("figure", [transcribed.FIGURE_6, transcribed.FIGURE_7])
def test_figure_damage_matches_row_length(figure):
    assert list(figure) == list(range(17))
    assert all(bool(row.damage) == (len(row.signs) != n + 1) for n, row in figure.items())


@pytest.mark.parametrize(
    ("claim", "figure", "n", "text"),
    [
        ("fig6", transcribed.FIGURE_6, 2, "--+"),
        ("fig7", transcribed.FIGURE_7, 5, "-+++--"),
        ("fig6", transcribed.FIGURE_6, 4, transcribed.FIGURE_6[4].text),  # its damage undeclared
    ],
)
def test_wrong_intact_row_is_refuted(monkeypatch, claim, figure, n, text):
    monkeypatch.setitem(figure, n, transcribed.Row(text))
    result = verify_danforth_claim(claim)
    assert (result.verdict, result.witness["n"], result.ok) == ("refuted", str(n), False)


@pytest.mark.slow
def test_wrong_generated_table_is_refuted(monkeypatch):
    inject_fault_at(monkeypatch, hamming, "hadamard_vector", (2, 1))
    assert verify_danforth_claim("eq54").verdict == "refuted"
    original = parity.binomial_rows
    monkeypatch.setattr(parity, "binomial_rows", lambda n: [*original(1), "---", *original(n)[3:]])
    assert verify_danforth_claim("fig6").verdict == "refuted"


def test_tables_have_known_values():
    rows = {
        stem: render(table, "csv").replace("'", "").splitlines()
        for stem, table in cube.build_tables().items()
    }
    assert "3,1,1,2,0,-2,-1,0,0,0,0" in rows["expansion-coefficients"]  # (1 + t)^3 (1 - t)
    assert "4,1,0,-4,0,6,0,-4,0,1" in rows["shell-eigenvalues"]  # (1 - t^2)^4
    assert "4,70,0,-280,0,420,0,-280,0,70" in rows["eq85-grid"]
    assert rows["figure8"][-1].endswith(",-254/255")
    assert "4,-+++,-+++-,too few signs" in rows["figure6-damage"]
    assert (len(rows["figure6-damage"]), len(rows["figure7-damage"])) == (1 + 15, 1 + 13)
    assert rows["census"][1] == '10,"2 (4, 7); 3 (3, 8); 6 (3, 8); 7 (4, 7)"'
