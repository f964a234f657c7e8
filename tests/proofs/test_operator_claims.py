"""The claims of sections 1 to 5 detect a fault in the library or in a printed value."""

from dataclasses import replace
from fractions import Fraction

import pytest
from fault_injection import (
    assert_refuted,
    increment_last_item,
    increment_value,
    inject_fault,
    verify_danforth_claim,
)

from exactrecall import hamming, kanerva, latex, memory
from exactrecall.claims import Paper, verify
from exactrecall.memory import _correction
from exactrecall.proofs.danforth1991.printed import read_back
from exactrecall.proofs.danforth1991.section1.example import fig5
from exactrecall.proofs.danforth1991.tables import example


def halve_mean(average):
    return replace(average, mean=average.mean / 2)


EQUIVALENCE = "error-correction-is-the-inverse"
FAULTS = [
    (hamming, "hadamard_vector", increment_last_item, "eq22"),
    (hamming, "walsh_hadamard", increment_last_item, "eq21"),
    (hamming, "shell_eigenvalue", increment_value, "eq39"),
    (kanerva, "inverse", increment_last_item, "fig4"),
    (kanerva, "inverse", increment_last_item, "eq17"),
    (kanerva.CubeRule, "eigenvalues", increment_last_item, "eq31"),
    (kanerva.CubeRule, "pseudo_inverse", increment_last_item, "limit-is-the-inverse"),
    (memory.DenseMemory, "contents", increment_value, "fig3"),
    (memory.DenseMemory, "contents", increment_value, "fig5"),
    (memory.DenseMemory, "contents", increment_value, "eq7"),
    (memory.DenseMemory, "read", increment_value, "example-exact-read"),
    (memory.DenseMemory, "read", increment_value, "eq8"),
    (memory.DenseMemory, "read", increment_value, "footnote1"),
    (memory.SparseMemory, "contents", increment_value, "eq5"),
    (memory.SparseMemory, "contents", increment_value, "footnote4"),
    (memory.SparseMemory, "read", increment_value, "eq9"),
    (memory, "ensemble_average", halve_mean, "eq10"),
    (_correction, "validate_step", lambda step: step / 2, "eq12"),
    (_correction, "validate_step", lambda step: step * Fraction(99, 100), EQUIVALENCE),
    (_correction, "validate_epochs", increment_value, "eq15"),
    (_correction, "compute_error_curve", increment_value, "eq13"),
    (_correction, "compute_gains", lambda gains: gains * 1.000001, "eq15"),
    (_correction, "compute_gains", lambda gains: gains * 1.000001, "eq16"),
    (_correction, "compute_gains", lambda gains: gains * 1.000001, "limit-is-the-inverse"),
    (_correction, "compute_gains", lambda gains: gains * 1.000001, "footnote4"),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("owner", "name", "corrupt", "claim"), FAULTS, ids=[f"{row[1]}-{row[3]}" for row in FAULTS]
)
def test_library_fault_refutes_claim(monkeypatch, owner, name, corrupt, claim):
    inject_fault(monkeypatch, owner, name, corrupt)
    result = verify_danforth_claim(claim)
    assert_refuted(result)
    assert "refuted" in [item.finding.outcome for item in result.evidence]


def test_generated_latex_fault_refutes_fig5(monkeypatch):
    inject_fault(monkeypatch, latex, "render", lambda text: text.replace("-2B", "-B"))
    assert_refuted(verify_danforth_claim("fig5"))


def test_wrong_legible_cell_is_refuted_despite_damage():
    corrupted = replace(fig5, statement=fig5.statement | {(1, 0): r"\frac{1}{3}(A+B+D-2A)"})
    result = verify(Paper("copy", [corrupted]))["fig5"]
    assert_refuted(result)
    assert result.witness["address"] == "[1, 0]"


def test_illegible_cell_is_displayed_but_not_counted():
    assert verify_danforth_claim("fig5").evidence[0].finding.cases == 3
    [printed] = latex.parse_tables(latex.render(example.build_figures(), "latex"))
    assert printed.text[-1][-2:] == ["(1/3)(B+C+D-2A)", "illegible"]


@pytest.mark.slow
def test_equivalence_witness_shows_divergent_iterates():
    # The first location of the example holds (1 - (-8)^t) / 12 + 1/4 after t epochs.
    iterates = ", ".join(str((4 - (-8) ** t) // 12) for t in range(1, 6))
    assert iterates in verify_danforth_claim(EQUIVALENCE).witness["iterates"]


@pytest.mark.slow
@pytest.mark.parametrize("claim", ["eq13", "eq15", "eq16", "limit-is-the-inverse", "footnote4"])
def test_float_faults_are_refuted_by_enclosure_checks(monkeypatch, claim):
    inject_fault(monkeypatch, _correction, "compute_gains", lambda gains: gains * 1.000001)
    inject_fault(monkeypatch, _correction, "compute_error_curve", increment_value)
    last = verify_danforth_claim(claim).evidence[-1]
    assert (last.check.method, last.finding.outcome) == ("enclosure", "refuted")


@pytest.mark.parametrize("text", ["A + E", "A + B)", "(A + B", "A +", "A * B"])
def test_pattern_parser_rejects_malformed_sum(text):
    with pytest.raises(ValueError, match="sum of multiples"):
        read_back.parse_patterns(text)
