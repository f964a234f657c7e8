import re
from pathlib import Path

import pytest
from claim_helpers import needs_lean

from exactrecall import hamming, kanerva, parity, scd
from exactrecall.claims import Check, Effort, Outcome
from exactrecall.proofs.danforth1991 import lean_checks
from exactrecall.proofs.danforth1991 import paper as danforth

# The pytest plugin would verify every claim of a Paper that is a global variable of this module.
CLAIMS = danforth.paper.claims
CHECKS = {name: value for name, value in vars(lean_checks).items() if isinstance(value, Check)}

# The theorem of each check as Lean prints it, so that weakening one fails a test.
STATEMENT_TEXT = Path(__file__).with_name("lean_statements.txt").read_text(encoding="utf-8")
STATEMENTS = dict(line.split(": ", 1) for line in STATEMENT_TEXT.splitlines())

# For a check, a faulty replacement of a library function, and the Lean term that detects it.
FAULTS = {
    "prove_binomial_parity": (parity, "binomial_is_odd", lambda n, rho: rho <= n, "parity"),
    "prove_cumulative_parity": (parity, "cumulative_is_odd", lambda n, r: r < max(n, 1), "parity"),
    "prove_shell_eigenvalue_formula": (
        hamming,
        "shell_table",
        lambda n: [[1] * (n + 1)] * (n + 1),
        "krawtchouk",
    ),
    "prove_power_of_two": (kanerva, "eigenvalues", lambda n, r: [1] * (n + 1), "eigenvalue"),
    "prove_reciprocity": (hamming, "coefficient", lambda rho, a, b: 1, "C y"),
    "prove_hadamard_eigenvectors": (
        hamming,
        "hadamard_vector",
        lambda n, _: [1] * 2**n,
        "hadamard",
    ),
    "prove_kanerva_inverse": (kanerva, "inverse", lambda n, r: [1] + [0] * n, "kanervaInverse"),
    "prove_scd_inverse": (scd, "inverse", scd.activation, "scdInverse"),
}


def test_checks_are_general_and_skipped_without_flag():
    assert list(CHECKS) == list(STATEMENTS)
    for name, check in CHECKS.items():
        assert (check.method, check.name, check.general) == ("lean", name, True)
        assert check.run(None, Effort()).outcome is Outcome.SKIPPED


def test_checks_are_all_attached_to_claims():
    readings = [*CLAIMS, *(claim.amendment for claim in CLAIMS if claim.amendment)]
    attached_names = {check.name for reading in readings for check in reading.checks or ()}
    assert set(CHECKS) - attached_names == set()


@pytest.mark.slow
@needs_lean
@pytest.mark.parametrize("name", CHECKS)
def test_lean_proves_statement_and_agrees_with_python(name):
    finding = CHECKS[name].run(None, Effort(lean=True))
    assert finding.outcome is Outcome.SUPPORTED
    assert finding.theorem == STATEMENTS[name]


@pytest.mark.slow
@needs_lean
@pytest.mark.parametrize("name", FAULTS)
def test_library_fault_is_refuted(name, monkeypatch):
    module, function, fault, term = FAULTS[name]
    monkeypatch.setattr(module, function, fault)
    finding = CHECKS[name].run(None, Effort(lean=True))
    assert finding.outcome is Outcome.REFUTED
    assert term in finding.witness["term"]


def test_sources_use_no_kernel_bypass():
    """The axiom audit cannot detect an option or a metaprogram that disables the kernel."""
    sources = list(lean_checks.SOURCE_DIRECTORY.glob("*.lean"))
    local = {source.stem for source in sources}
    assert "Definitions" in local
    for source in sources:
        text = source.read_text(encoding="utf-8")
        assert not re.search(r"set_option|implemented_by|unsafe|macro|\belab|sorry|axiom", text)
        assert set(re.findall(r"^import (\S+)", text, re.MULTILINE)) <= local


def test_toolchain_is_pinned():
    pinned = (lean_checks.SOURCE_DIRECTORY / "lean-toolchain").read_text(encoding="utf-8")
    assert re.fullmatch(r"leanprover/lean4:v4\.\d+\.\d+\n", pinned)
