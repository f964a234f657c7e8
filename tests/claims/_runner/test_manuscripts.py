import json
from pathlib import Path

import pytest
from paper_files import temporary_working_directory  # noqa: F401 (autouse fixture)
from subprocesses import run_python

MANUSCRIPT = r"""% exactrecall: var n: 0..30
\begin{equation}\label{def:T}
  % exactrecall: definition
  T_n = \sum_{k=1}^n k
\end{equation}
\begin{align}
  T_n + T_{n+1} &= n(n+1) + n + 1 \nonumber \\
    &= (n+1)^2 \label{eq:square}
\end{align}
\[ T_n = \binom{n}{2} \]
% exactrecall: skip
\[ 1 = 2 \]
\[ \mathcal{Q} = n \]
"""


def test_verify_manuscript_under_each_start_method(start_method, run_cli):
    Path("my paper.tex").write_text(MANUSCRIPT)
    status, output, _ = run_cli("verify", "my paper.tex", "--format", "json")
    entries = json.loads(output)["claims"]
    assert status == 1
    assert [(entry["id"], entry["verdict"], entry["strength"]) for entry in entries] == [
        ("my_paper:def:T", "definition", None),
        ("my_paper:eq:square", "holds", "proved"),
        ("my_paper:eq:square#2", "holds", "proved"),
        ("my_paper:my paper.tex:10", "refuted", None),
        ("my_paper:my paper.tex:13", "open", None),
    ]
    assert entries[3]["witness"] == {"n": "1", "left side": "1", "right side": "0"}


def test_only_and_explain_select_every_row_of_label(run_cli):
    Path("paper.tex").write_text(MANUSCRIPT)
    status, output, _ = run_cli("verify", "--only", "eq:square", "paper.tex")
    assert (status, output.count(" holds  ")) == (0, 2)
    assert "paper.tex:8" in run_cli("explain", "eq:square", "paper.tex").stdout


def test_report_writes_errata_and_never_replaces_manuscript(run_cli):
    Path("paper.tex").write_text(MANUSCRIPT)
    assert run_cli("report", "paper.tex", "--out", ".").returncode == 2
    assert Path("paper.tex").read_text() == MANUSCRIPT
    assert run_cli("report", "paper.tex").returncode == 1
    assert "$n = 1$, left side $= 1$, right side $= 0$" in Path("report/errata.md").read_text()


def test_manuscript_without_equation_is_rejected(run_cli):
    Path("paper.tex").write_text("No display.")
    status, _, errors = run_cli("verify", "paper.tex")
    assert (status, "no displayed equation" in errors) == (2, True)


@pytest.mark.slow
def test_pytest_collects_manuscript_only_if_named():
    Path("paper.tex").write_text(MANUSCRIPT)
    assert "2 failed, 3 passed" in run_python("-m", "pytest", "-q", "paper.tex").stdout
    assert "no tests ran" in run_python("-m", "pytest", "-q").stdout


def test_only_prefers_exact_label_with_comma_or_capital(run_cli):
    labels = ["eq:a,b", "eq:A", "eq:a"]
    equations = (
        rf"\begin{{equation}}\label{{{label}}} 1 + 1 = 2 \end{{equation}}" for label in labels
    )
    Path("paper.tex").write_text("\n".join(equations))
    arguments = ["--only", "eq:a,b", "--only", "eq:A", "--format", "json"]
    entries = json.loads(run_cli("verify", "paper.tex", *arguments).stdout)["claims"]
    assert [entry["id"] for entry in entries] == ["paper:eq:a,b", "paper:eq:A"]


def test_report_does_not_typeset_unreadable_formula(run_cli):
    Path("paper.tex").write_text(r"\[ \unknown{x} = 1 \]")
    assert run_cli("report", "paper.tex").returncode == 1
    assert r"\unknown" not in Path("report/paper.tex").read_text()
