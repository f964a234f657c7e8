from pathlib import Path

import pytest
from claim_helpers import make_claim, verify_claim
from paper_files import (
    DOUBLING_PAPER,
    PAPER_HEADER,
    STATEFUL_PAPER,
    STATEFUL_SUMMARY,
    temporary_working_directory,  # noqa: F401 (autouse fixture)
)
from subprocesses import run_python

from exactrecall import claims
from exactrecall.claims import exhaustive


def test_spawned_worker_receives_lambdas(monkeypatch):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", "spawn")
    check = exhaustive(n=[1])(lambda statement, n: (statement(n), 1))
    assert verify_claim(
        make_claim(statement=lambda n: n, checks=[check], mutants={"m": lambda n: 0})
    ).ok


@pytest.mark.slow
@pytest.mark.parametrize("is_file", [True, False], ids=["script", "stdin"])
def test_verify_under_spawn_needs_no_main_guard(is_file):
    code = (
        PAPER_HEADER
        + STATEFUL_PAPER
        + (
            "import multiprocessing; multiprocessing.set_start_method('spawn')\n"
            "print(verify(paper).summary)\n"
        )
    )
    Path("script.py").write_text(code)
    process = run_python("script.py") if is_file else run_python("-", input=code)
    assert (process.stdout, process.stderr) == (STATEFUL_SUMMARY + "\n", "")


@pytest.mark.slow
def test_verify_under_spawn_loads_script_that_cannot_be_pickled(monkeypatch):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", "spawn")
    code = (
        PAPER_HEADER
        + "ITEMS = (n for n in [])\n"
        + DOUBLING_PAPER.replace("n + n\n", "n + n + sum(ITEMS)\n")
    )
    code += "if __name__ == '__main__': print(verify(paper).ok)"
    Path("script.py").write_text(code)
    assert run_python("script.py").stdout == "True\n"
    assert "make the Paper a global variable" in run_python("-c", code).stderr


@pytest.mark.slow
def test_installed_papers_give_same_report_under_spawn(monkeypatch):
    only = ["eq85", "eq78", "fig8", "4.2.1"]
    expected = claims.format_json(claims.verify(only=only))
    monkeypatch.setenv("EXACTRECALL_START_METHOD", "spawn")
    assert claims.format_json(claims.verify(only=only, jobs=1)) == expected
