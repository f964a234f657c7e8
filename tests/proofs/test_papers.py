"""Verification of all claims of both papers."""

import json

import pytest

from exactrecall import claims
from exactrecall.proofs.danforth1991.section9 import eq172_radial

# One worker runs these, so that the papers are verified once.
pytestmark = [pytest.mark.xdist_group("papers"), pytest.mark.slow]

PROBLEM_LABELS = [
    f"4.{part}.{i}" for part, last in [(1, 8), (2, 7), (3, 2)] for i in range(1, last + 1)
]
REPORT_LABELS = [f"eq{i}" for i in range(1, 175)] + [f"fig{i}" for i in range(1, 10)]
# Our copy has no figure, or only some rows of it; and one statement is an unproved observation.
DISCRETE_BUT_NOT_GENERAL = {"fig6", "fig7", "fig8", "fig9", "adjusts-all-of-memory"}
DISCRETE_BUT_NOT_GENERAL |= {"characteristic-polynomial"}  # evaluation only; eq93 has the argument


@pytest.fixture(scope="module")
def report():
    return claims.verify("danforth1991", "cns187")


def test_verdicts_are_as_expected(report):
    assert report.ok, claims.format_text(report)
    assert "open" not in report.counts


def test_labels_are_all_covered(report):
    covered = {label for result in report.results for label in result.claim.covers}
    footnotes = [f"footnote{number}" for number in (1, 4, 5, 6, 7, 8, 9, 10)]
    assert [
        label for label in REPORT_LABELS + footnotes + PROBLEM_LABELS if label not in covered
    ] == []
    assert max(len(result.claim.covers) for result in report.results) <= 12


def test_checked_claims_have_refuted_mutant(report):
    checked = [result for result in report.results if result.evidence]
    assert [result.id for result in checked if not any(result.mutants.values())] == []


def test_discrete_results_are_general_without_lean(report):
    bounded_names = {
        result.claim.name
        for result in report.results
        if result.paper.name == "danforth1991"
        and not (result.general or result.verdict == "definition")
        and not result.section.startswith("8")
    }
    radial = claims.claims_in(eq172_radial)
    assert bounded_names - {claim.name for claim in radial} == DISCRETE_BUT_NOT_GENERAL


def test_claims_derived_from_unproved_equation_are_tested(report):
    assert report["eq129"].called_claims == ["eq128"]
    assert [report[f"eq{number}"].strength for number in (128, 129, 132, 135)] == ["tested"] * 4


def test_known_errors_are_found(report):
    for number in (136, 157, 159, 166, 171, 174):
        assert report[f"eq{number}"].verdict == "erratum"
    for name in ("eq11", "error-correction-is-the-inverse"):
        assert report[name].verdict == "conditional"
    # The report states the conditions of these: convergence, and footnote 6.
    assert report["eq16"].verdict == report["eq36"].verdict == "holds"


def test_findings_count_each_error_once(report):
    entries = json.loads(claims.format_json(report))["claims"]
    assert [entry["id"] for entry in entries if entry["category"] == "error"] == [
        *(f"danforth1991:{name}" for name in ("eq136", "eq157", "complete-solution", "eq171")),
        "cns187:orthogonality",
    ]


def test_committed_tables_are_current(run_cli, request):
    status, out, _ = run_cli("tables", "--check", "--out", request.config.rootpath / "tables")
    assert status == 0, out
