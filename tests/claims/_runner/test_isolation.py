import json
import sys
from pathlib import Path

import pytest
from paper_files import (
    DOUBLING_PAPER,
    PAPER_HEADER,
    temporary_working_directory,  # noqa: F401 (autouse fixture)
)
from subprocesses import run_cli_process

from exactrecall import claims


@pytest.mark.slow
def test_module_level_output_and_chdir_do_not_reach_command(start_method):
    code = "import os; os.system('echo noise; mkdir -p inner'); os.chdir('inner')\n"
    Path("noisy.py").write_text(code + PAPER_HEADER + DOUBLING_PAPER)
    process = run_cli_process("verify", "noisy.py", "--format=json", "--junit=j.xml")
    assert json.loads(process.stdout)["ok"]
    assert "noise" in process.stderr
    assert Path("j.xml").is_file()
    assert list(Path("inner").iterdir()) == []


@pytest.mark.parametrize("command", [["verify"], ["explain", "double"]])
@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import time; time.sleep(99)", "timed out after 0.5 s"),
        ("import os; os._exit(0)", "died, with status 0"),
        ("import sys; sys.exit(0)", "line 1: SystemExit"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    ],
)
def test_module_level_failure_exits_2(run_cli, command, code, message):
    Path("faulty.py").write_text(code)
    status, out, err = run_cli(*command, "faulty.py", "--timeout", 0.5)
    assert (status, out) == (2, "")
    assert "faulty.py" in err
    assert message in err


def test_verify_command_accepts_enum_text_without_importing_file(run_cli):
    code = "import enum\nText = enum.StrEnum('Text', ['doubling'])\n"
    Path("enums.py").write_text(
        PAPER_HEADER + code + DOUBLING_PAPER.replace('"2n = n + n"', "Text.doubling")
    )
    assert "Statement    doubling" in run_cli("explain", "double", "enums.py").stdout
    assert "enums" not in sys.modules


@pytest.mark.slow
def test_verify_command_runs_shared_paper_once(run_cli):
    Path("shared_paper.py").write_text(PAPER_HEADER + DOUBLING_PAPER)
    Path("importer.py").write_text("from shared_paper import paper")
    Path("namesake.py").write_text(PAPER_HEADER + DOUBLING_PAPER)
    assert "1 holds;" in run_cli("verify", "shared_paper.py", "importer.py").stdout
    assert "2 papers are named p" in run_cli("verify", "shared_paper.py", "namesake.py").stderr


def test_verify_function_returns_claims_with_their_code(start_method):
    Path("own.py").write_text(PAPER_HEADER + DOUBLING_PAPER)
    result = claims.verify("own.py")["double"]
    assert (result.ok, result.claim.statement(21)) == (True, 42)


def test_verify_keeps_file_read_by_check_that_then_crashes(run_cli, start_method):
    Path("data.csv").write_text("1,2\n")
    crash = "open('data.csv').close(); import os; os._exit(1)"
    Path("reader.py").write_text(
        PAPER_HEADER + DOUBLING_PAPER.replace("return statement(n), n + n", crash)
    )
    assert run_cli("verify", "reader.py", "--junit", "data.csv").returncode == 2
    assert Path("data.csv").read_text() == "1,2\n"
