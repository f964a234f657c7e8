"""The claims of sections 7 and 9.2 detect a fault in the library or in a transcription."""

from dataclasses import replace

import pytest
import sympy
from fault_injection import (
    assert_refuted,
    increment_last_entry,
    increment_last_item,
    increment_value,
    inject_fault,
    reverse_items,
    verify_danforth_claim,
)

from exactrecall import latex, scd
from exactrecall.claims import Effort, Paper, Section, load_papers, verify
from exactrecall.proofs.danforth1991.section7 import symbols
from exactrecall.proofs.danforth1991.section7.checks import inverse
from exactrecall.proofs.danforth1991.tables import scd as scd_tables

PAIRS = [
    ((), ()),
    ((0,), (0,)),
    ((1, -1), (1, 0)),
    ((0, 1, -1), (-1, -1, 0)),
    ((-1, -1, -1, -1), (-1, -1, -1, -1)),
    ((1, 0, -1, 1), (0, 0, 1, -1)),
    ((1, 1, 1, 1), (1, 1, 1, 1)),
]


def inject_fault_at(monkeypatch, name, pair):
    inject_fault(monkeypatch, scd, name, increment_value, lambda x, a: (tuple(x), tuple(a)) == pair)


@pytest.mark.slow
@pytest.mark.parametrize("pair", PAIRS, ids=str)
@pytest.mark.parametrize(("function", "claim"), [("activation", "eq89"), ("inverse", "eq106")])
def test_single_wrong_value_is_witness(monkeypatch, function, claim, pair):
    inject_fault_at(monkeypatch, function, pair)
    result = verify_danforth_claim(claim)
    assert_refuted(result)
    witness = result.evidence[-1].finding.witness
    assert (witness["x"], witness["address"]) == tuple(str([*p]) for p in pair)


@pytest.mark.slow
@pytest.mark.parametrize("claim", ["eq89", "eq106"])
def test_scd_checks_enumerate_all_pairs_up_to_four_coordinates(claim):
    _, pairs, *_ = verify_danforth_claim(claim).evidence
    assert pairs.finding.cases == sum(9**n for n in range(5))


@pytest.mark.slow
@pytest.mark.parametrize(("function", "claim"), [("activation", "eq89"), ("inverse", "eq106")])
def test_single_wrong_value_makes_verify_exit_1(monkeypatch, run_cli, function, claim):
    assert run_cli("verify", "danforth1991", "--only", claim).returncode == 0
    inject_fault_at(monkeypatch, function, PAIRS[-2])
    outcome = run_cli("verify", "danforth1991", "--only", claim)
    assert outcome.returncode == 1
    assert f"FAILED danforth1991:{claim}" in outcome.stdout


FAULTS = [
    ("points", reverse_items, "eq89"),
    ("activation_matrix", increment_last_entry, "eq89"),
    ("activation_matrix", increment_last_entry, "eq91"),
    ("inverse_matrix", increment_last_entry, "eq105"),
    ("inverse_matrix", increment_last_entry, "eq106"),
    ("eigenvalue", increment_value, "eq95"),
    ("eigenvalue", increment_value, "eq100"),
    ("eigenvector", increment_last_item, "eq97"),
    ("eigenvector", increment_last_item, "eq98"),
    ("eigenvalue_by_counts", increment_value, "eq101"),
    ("spectrum", lambda pairs: [(value, 1) for value, _ in pairs], "eq101"),
    ("condition_number", increment_value, "eq101"),
    ("eigenvector", increment_last_item, "eq96"),
    ("eigenvector", increment_last_item, "eq103"),
    ("activation_matrix", increment_last_entry, "eq170"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "corrupt", "claim"), FAULTS)
def test_library_fault_refutes_claim(monkeypatch, name, corrupt, claim):
    inject_fault(monkeypatch, scd, name, corrupt)
    assert_refuted(verify_danforth_claim(claim))


@pytest.mark.parametrize(
    ("claim", "original", "corrupted"),
    [("eq97", r"\frac{1}{2}", r"\frac{1}{3}"), ("eq105", "$-1$", "$1$")],
)
def test_generated_latex_fault_refutes_claim(monkeypatch, claim, original, corrupted):
    inject_fault(monkeypatch, latex, "render", lambda text: text.replace(original, corrupted))
    assert_refuted(verify_danforth_claim(claim))


@pytest.mark.parametrize(
    ("name", "original", "corrupted"),
    [("eq90", r"\ge", r"\le"), ("eq104", r"\prod", r"-\prod"), ("eq107", "+", "-")],
)
def test_transcription_fault_refutes_claim(name, original, corrupted):
    [paper] = load_papers(["danforth1991"])
    claim = paper.get_claim(name)
    copy = replace(claim, formula=claim.formula.replace(original, corrupted), uses=[])
    section = Section([copy], variables=symbols.VARIABLES, definitions=symbols.DEFINITIONS)
    assert_refuted(verify(Paper("copy", {"7": section}))[name])


@pytest.mark.slow
def test_eq171_witness_is_middle_entry_of_eq105():
    witness = verify_danforth_claim("eq171").witness
    assert list(witness.values()) == ["1", "[0]", "[0]", "-1", "1"]


def test_nonzero_eigenvalue_proof_rejects_actual_eigenvalue():
    # No one-bit eigenvalue is -1, but (1 - sqrt 2)(1 + sqrt 2) is.
    outcomes = [inverse.exclude_eigenvalue.run(value, Effort()).outcome for value in (0, -1)]
    assert outcomes == ["supported", "refuted"]


def test_spectrum_table_counts_all_labels():
    columns = list(zip(*scd_tables.build_spectrum_table().rows, strict=True))[1:]
    assert [sum(filter(None, column)) for column in columns] == [3, 9, 27, 81]


def test_two_bit_table_is_kronecker_square_of_eq105():
    one_bit = sympy.Matrix([[0, 1, -1], [1, -1, 1], [-1, 1, 0]])
    rows = [list(row[1:]) for row in scd_tables.build_two_bit_inverse_table().rows]
    assert rows == sympy.kronecker_product(one_bit, one_bit).tolist()
