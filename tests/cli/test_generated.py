"""`tables` and `report` on users' files."""

from pathlib import Path

import pytest
from platforms import START_METHODS

PAPER = """
from exactrecall.claims import Claim, Paper, exhaustive
from exactrecall.latex import Table
check = exhaustive(n=range(3))(lambda statement, n: (statement(n), n + n))
claim = Claim("c", "Doubles.", statement=lambda n: 2 * n, checks=[check], mutants={"m": abs})
tables = {"a": Table(["n"], [[1]])}
paper = Paper("p", [claim], tables=lambda: tables)
"""
both_commands = pytest.mark.parametrize("command", ["tables", "report"])


@pytest.fixture
def write_paper(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda code="": Path("paper.py").write_text(PAPER + code)


@pytest.mark.slow
@both_commands
def test_crlf_checkout_is_current_and_replaceable(run_cli, write_paper, command):
    write_paper()
    assert run_cli(command, "paper.py").returncode == 0
    files = {path: path.read_bytes().replace(b"\n", b"\r\n") for path in Path(command).iterdir()}
    for path, content in files.items():
        path.write_bytes(content)
    assert (
        run_cli(command, "paper.py", "--check").returncode
        == run_cli(command, "paper.py").returncode
        == 0
    )
    assert {path: path.read_bytes() for path in files} == files
    write_paper("tables['a'] = Table(['n'], [[7654]])")
    assert run_cli(command, "paper.py").returncode == 0
    assert "7654" in next(Path(command).glob("*.tex")).read_text()


def test_obsolete_table_with_crlf_is_reported(run_cli, write_paper):
    write_paper()
    run_cli("tables", "paper.py")
    Path("tables/b.tex").write_bytes(Path("tables/a.tex").read_bytes().replace(b"\n", b"\r\n"))
    assert "b.tex: no longer generated" in run_cli("tables", "paper.py", "--check").stdout


@both_commands
@pytest.mark.parametrize("start_method", START_METHODS)
def test_user_code_runs_in_a_worker(
    run_cli, write_paper, monkeypatch, tmp_path, command, start_method
):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", start_method)
    Path("elsewhere").mkdir()
    write_paper("import os; os.chdir('elsewhere'); print('debug')")
    status, out, _ = run_cli(command, "paper.py")
    assert (status, Path.cwd()) == (0, tmp_path)
    assert sorted(map(Path, out.split())) == sorted(Path(command).iterdir())


@both_commands
@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import time; time.sleep(60)", "timed out"),
        ("import time; paper._tables = lambda: time.sleep(60)", "timed out"),
        ("import sys; paper._tables = sys.exit", "SystemExit"),
    ],
)
def test_user_code_cannot_hang_or_exit(run_cli, write_paper, command, code, message):
    write_paper(code)
    timeout = 0.3 if message == "timed out" else 60
    status, _, err = run_cli(command, "paper.py", "--timeout", timeout)
    assert (status, Path(command).exists()) == (2, False)
    assert message in err


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("report", "paper.name = '../outside'"),
        ("tables", "tables['../outside'] = tables['a']"),
        ("tables", "paper.compute_tables = lambda: {'../outside': tables['a']}"),
        ("tables", r"paper.compute_tables = lambda: {r'..\outside': tables['a']}"),
        ("tables", "tables['A'] = tables['a']"),
    ],
)
def test_file_name_must_be_distinct_and_inside_the_directory(run_cli, write_paper, command, code):
    write_paper(code)
    assert run_cli(command, "paper.py").returncode == 2
    assert not Path(command).exists()
    assert not Path("outside.tex").exists()


def test_user_code_may_replace_its_own_files(run_cli, write_paper):
    Path("own.csv").write_text("previous")
    write_paper("from exactrecall import latex; latex.write_table(tables['a'], 'own.csv')")
    assert run_cli("tables", "paper.py").returncode == 0
    assert Path("own.csv").read_text() == "n\n1\n"


def test_tables_timeout_is_refused_for_an_installed_paper(run_cli):
    status, _, err = run_cli("tables", "--check", "--timeout", 5)
    assert status == 2
    assert "--timeout has no effect" in err
