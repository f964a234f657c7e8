from pathlib import Path

import pytest
from paper_files import (
    TOY_PAPER,
    toy_papers,  # noqa: F401 (autouse fixture)
)


def test_report_writes_witness_of_unexpected_error_and_exits_1(run_cli):
    assert run_cli("report", "bad.py").returncode == 1
    errata = Path("report/errata.md").read_text()
    assert "### a: refuted" in errata
    assert "n = 1, stated = 3, sum = 2" in errata
    assert "refuted (FAILED)" in Path("report/status.md").read_text()
    assert run_cli("report", "bad.py", "--check").returncode == 1


def test_report_separates_damage_from_errors_and_escapes_text(run_cli):
    assert (
        run_cli("report", "toy.py").returncode
        == run_cli("report", "toy.py", "--check").returncode
        == 0
    )
    errors, damage = Path("report/errata.md").read_text().split("## Damage to our copy")
    assert "### b: erratum" in errors
    assert "**Affects.** [c](status.md#c)" in errors
    assert " on a restored reading" in damage
    assert "<b>" not in Path("report/status.md").read_text().replace("\\<", "")
    assert r"\input{x}" not in Path("report/toy.tex").read_text()
    Path("report/status.md").write_text("stale")
    assert run_cli("report", "toy.py", "--check").returncode == 1


@pytest.mark.parametrize(
    ("text", "line"), [("1. a", r"1\. a"), ("    - a", r"\- a"), ("2 a", "2 a")]
)
def test_report_escapes_block_marker_in_preface(run_cli, text, line):
    Path("toy.py").write_text(f"{TOY_PAPER}paper.preface = {text!r}")
    run_cli("report", "toy.py")
    assert line in Path("report/errata.md").read_text().splitlines()
