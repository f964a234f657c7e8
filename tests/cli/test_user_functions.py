"""`conjecture --rule` and `radial FILE.py:FUNCTION` run the whole file in a worker."""

import json
import subprocess
import sys
from pathlib import Path

import mpmath
import pytest
from platforms import START_METHODS

COMMANDS = {
    "conjecture": ["conjecture", "--examples", 5, "--max-bits", 8, "--rule", "my-model.py:f"],
    "radial": ["radial", "my-model.py:f", 2, "--support", 1, "--omega", 0, "--digits", 20],
}
STATEFUL_MODULE = """
import os
import flint, mpmath, z3
import neighbour

mpmath.mp.dps = 50
flint.ctx.prec = 200
SOLVER, SERIES = z3.Solver(), flint.arb_series([1])  # neither can be pickled
print("module output")
os.write(1, b"descriptor output")
os.chdir("subdirectory")

def is_odd(n, rho):
    print("function output")
    return mpmath.mp.dps == 50 and flint.ctx.prec == 200 and n & rho == rho * neighbour.ONE

def cone(rho):
    print("function output")
    return neighbour.ONE - rho
"""


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=START_METHODS)
def start_method(request, monkeypatch):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", request.param)


def run_stateful_module(command):
    Path("my-model.py").write_text(STATEFUL_MODULE)
    Path("neighbour.py").write_text("ONE = 1")
    Path("subdirectory").mkdir()
    arguments = [sys.executable, "-m", "exactrecall", *command.split(), "--format", "json"]
    result = subprocess.run(arguments, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr[-500:]
    assert all(f"{source} output" in result.stderr for source in ("module", "descriptor"))
    return json.loads(result.stdout)


@pytest.mark.slow
def test_conjecture_keeps_module_state_and_stdout_clean(start_method):
    found = run_stateful_module("conjecture --rule my-model.py:is_odd --max-bits 4 --examples 5")
    # Pascal's triangle has 3^k odd entries in its first 2^k rows.
    assert (found["witness"], found["cases"], found["odd_cases"]) == (None, 16 * 17 // 2, 3**4)


@pytest.mark.slow
def test_radial_keeps_stdout_clean_and_writes_in_the_working_directory(start_method):
    found = run_stateful_module(
        "radial my-model.py:cone 2 --support 1 --omega 0 --digits 20 --plot cone.png "
        "--max-degree 0 --zeros-per-degree 1"
    )
    with mpmath.workdps(30):  # the volume of a cone of radius 1 and height 1
        assert found["rows"][0][1] == mpmath.nstr(mpmath.pi / 3, 20)
    assert Path("cone.png").read_bytes().startswith(b"\x89PNG")
    assert not any(Path("subdirectory").iterdir())


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("sys.exit(0)", "line 2: SystemExit"),
        ("def f(*arguments): sys.exit(0)", "SystemExit"),
        ("def f(*arguments): raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("os._exit(0)", "died, with status 0"),
        ("def f(*arguments): os._exit(0)", "died, with status 0"),
        ("input()", "EOFError"),
        ("class Custom(Exception): pass\ndef f(*arguments): raise Custom('a\x1bb')", r"a\x1bb"),
        ("f = 3", "defines no function f"),
    ],
)
def test_user_file_failure_is_bad_input(run_cli, command, source, message):
    Path("my-model.py").write_text(f"import os, sys\n{source}\n")
    result = run_cli(*COMMANDS[command])
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("source", ["while True: pass", "def f(*arguments): sum(range(10**18))"])
def test_user_file_cannot_exceed_timeout(run_cli, command, source):
    Path("my-model.py").write_text(source)
    result = run_cli(*COMMANDS[command], "--timeout", 0.3)
    assert (result.returncode, result.stdout) == (2, "")
    assert "timed out after 0.3 s (--timeout)" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("output", ["my-model.py", "neighbour.py", "height.txt"])
def test_radial_refuses_to_replace_an_input(run_cli, start_method, output):
    files = {
        "my-model.py": "from neighbour import HEIGHT\ndef f(rho): return HEIGHT",
        "neighbour.py": "from pathlib import Path\nHEIGHT = int(Path('height.txt').read_text())",
        "height.txt": "1",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    result = run_cli(*COMMANDS["radial"], "--out", output)
    assert (result.returncode, Path(output).read_text()) == (2, files[output])
    assert f"{output} is an input" in result.stderr
