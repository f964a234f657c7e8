import pytest
from paper_files import toy_papers  # noqa: F401 (autouse fixture)


def test_explain_prints_evidence(run_cli):
    status, out, _ = run_cli("explain", "b", "toy.py")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert status == 0
    assert {
        "Statement A square.",
        "Verdict erratum",
        "Witness n = 1, stated = 1, sum = 2",
        "Correction A double.",
        "Evidence exhaustive: supported as corrected; general; 4 cases; n = 0..3",
        "Affects c",
    } <= set(lines)
    assert run_cli("explain", "a", "bad.py").returncode == 1


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("json", '"verdict": "erratum"'),
        ("markdown", "**Verdict.** erratum"),
        ("latex", r"\claimfield{Verdict}{erratum}"),
        ("csv", ",erratum,"),
    ],
)
def test_explain_takes_format(run_cli, format, expected):
    assert expected in run_cli("explain", "b", "toy.py", "--format", format).stdout


def test_explain_rejects_table_option(run_cli):
    status, _, error = run_cli("explain", "b", "toy.py", "--format", "latex", "--caption", "A")
    assert status == 2
    assert "--caption" in error
