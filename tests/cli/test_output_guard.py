"""No command replaces an input, a read-only file, another output or a user's file."""

import inspect
import os
from importlib import import_module
from pathlib import Path

import pytest
from platforms import START_METHODS, needs_posix

from exactrecall._io import output
from exactrecall.cli._guard import OUTPUT_DIRECTORIES, OUTPUT_FILES
from exactrecall.cli._registry import COMMANDS

PAPER = """
from exactrecall.claims import Claim, Paper, exhaustive
from exactrecall.latex import Table
check = exhaustive(n=range(3))(lambda statement, n: (statement(n), n + n))
claim = Claim("c", "Doubles.", statement=lambda n: 2 * n, checks=[check], mutants={"m": abs})
paper = Paper("p", [claim], tables=lambda: {"a": Table(["n"], [[1]])})
"""
FILES = {
    "paper.py": PAPER,
    "importer.py": f"import neighbour\n{PAPER}",
    "neighbour.py": "VALUE = 1\n",
    "reader.py": f"from exactrecall import latex\nlatex.read_tables('main.tex')\n{PAPER}",
    "checker.py": PAPER.replace("n + n", "2 * n * bool(Path('part.tex').read_text())")
    + "from pathlib import Path",
    "main.tex": r"\input{part}",
    "part.tex": r"\begin{tabular}{l} 1 \end{tabular}",
    "rule.py": "def f(rho):\n    return 1 - rho\n",
    "column.csv": "5\n7\n-2\n3\n",
    "patterns.csv": "1,-1,1,1\n1,1,-1,1\n",
    "addresses.csv": "0,1,1\n1,0,1\n",
    "locations": "0,1,1\n1,0,1\n",
}
REQUIRED_ARGUMENTS = {
    "shells": "2",
    "krawtchouk": "2",
    "hadamard": "01",
    "parity": "4",
    "kanerva": "4 1",
    "kanerva-theory": "16 5 --locations 100 --patterns 3",
    "scd": "2",
    "check-equation": "1=1",
    "tabulate": "n --var n:0..2",
    "bessel-zeros": "0",
    "radial": "gaussian 2",
}


def get_parameters(name):
    module = import_module(f"exactrecall.cli.commands.{name.replace('-', '_')}")
    return inspect.signature(module.run_command).parameters


OUTPUT_OPTIONS = [
    (name, OUTPUT_FILES[parameter])
    for name in COMMANDS
    for parameter in get_parameters(name)
    if parameter in OUTPUT_FILES
]


def read_tree():
    paths = (path for path in Path().rglob("*") if "__pycache__" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.fixture
def assert_refused(run_cli):
    def assert_refused(command, message):
        before = read_tree()
        status, out, err = run_cli(*command.split())
        assert (status, out, read_tree()) == (2, "", before)
        assert message in err

    return assert_refused


def test_path_parameters_are_known_inputs_or_outputs():
    inputs = {"file", "patterns", "probes", "probe_data", "addresses", "data", "load"}
    path_parameters = {
        parameter.name
        for name in COMMANDS
        for parameter in get_parameters(name).values()
        if "pathlib.Path" in str(parameter.annotation)
    }
    assert path_parameters - inputs == {*OUTPUT_FILES, *OUTPUT_DIRECTORIES}


@pytest.mark.parametrize(("name", "option"), OUTPUT_OPTIONS)
def test_read_only_file_is_refused_by_every_option(assert_refused, name, option):
    Path("kept.png").write_text("kept")
    Path("kept.png").chmod(0o444)
    command = f"{name} {REQUIRED_ARGUMENTS.get(name, '')} {option} kept.png"
    assert_refused(command, "kept.png: the file is read-only")


@pytest.mark.parametrize(
    "command",
    [
        "verify paper.py --junit paper.py",
        "walsh --file column.csv --out column.csv",
        "cube-rule --file column.csv --out column.csv",
        "hopfield patterns.csv --out patterns.csv",
        "winner --probes patterns.csv --out patterns.csv",
        "shift patterns.csv --out patterns.csv",
        "shift patterns.csv:NAME --out patterns.csv",
        "radial rule.py:f 2 --support 1 --omega 1 --out rule.py",
        "recall addresses.csv --recalled addresses.csv",
        "recall addresses.csv --locations locations --out locations",
    ],
)
def test_input_is_not_replaced(assert_refused, command):
    assert_refused(command, f"{command.split()[-1]} is an input of this command")


@needs_posix
@pytest.mark.parametrize(
    "path", ["symlink", "hard-link", "directory/../column.csv", "{}/column.csv"]
)
def test_input_is_recognised_under_another_path(assert_refused, path):
    Path("directory").mkdir()
    Path("symlink").symlink_to("column.csv")
    os.link("column.csv", "hard-link")
    assert_refused(f"walsh --file column.csv --out {path.format(Path.cwd())}", "is an input")


@pytest.mark.slow
@pytest.mark.parametrize("start_method", START_METHODS)
@pytest.mark.parametrize(
    ("paper", "path"),
    [("importer.py", "neighbour.py"), ("reader.py", "part.tex"), ("checker.py", "part.tex")],
)
def test_file_read_by_a_worker_is_not_replaced(run_cli, monkeypatch, start_method, paper, path):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", start_method)
    assert run_cli("verify", paper).returncode == 0  # also caches the neighbour's bytecode
    status, out, err = run_cli("verify", paper, "--junit", path)
    assert (status, out, Path(path).read_text()) == (2, "", FILES[path])
    assert f"{path} is an input" in err


@needs_posix
@pytest.mark.parametrize(
    "command",
    [
        "census 4 --plot new.png --out ./new.png",
        "census 4 --checkpoint new.png --out dangling",
        "recall --recalled new.png --plot new.png",
        "shift --figures new --out new",
        "shift --figures new --out new/spectra.png",
    ],
)
def test_outputs_must_be_different_files(assert_refused, command):
    Path("dangling").symlink_to("new.png")
    assert_refused(command, "must name different files")


@needs_posix
@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("shells 2 --out absent/a.csv", "absent/a.csv: No such file or directory"),
        ("shells 2 --out column.csv/a.csv", "column.csv/a.csv: Not a directory"),
        ("shells 2 --out .", ".: Is a directory"),
        ("shells 2 --out loop", "loop: Too many levels of symbolic links"),
        ("shift --figures column.csv/figures", "column.csv: Not a directory"),
    ],
)
def test_unwritable_path_is_named(assert_refused, command, message):
    Path("loop").symlink_to("loop")
    assert_refused(command, message)


def test_named_output_replaces_an_unrelated_file(run_cli):
    assert run_cli("walsh", 1, 2, "--out", "column.csv").returncode == 0
    assert Path("column.csv").read_text().endswith("0,3\n1,-1\n")


def test_output_file_may_be_in_a_new_output_directory(run_cli):
    assert (
        run_cli("shift", "patterns.csv", "--figures", "new", "--out", "new/a.csv").returncode == 0
    )
    assert sorted(path.name for path in Path("new").iterdir()) == ["a.csv", "spectra.png"]


def test_checkpoint_is_resumed(run_cli):
    assert [run_cli("census", n, "--checkpoint", "c.json").returncode for n in (4, 4)] == [0, 0]


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("report paper.py --out .", "p.tex"),
        ("report paper.py --out .", "errata.md"),
        ("report --out .", "figure8.pdf"),
        ("tables paper.py --out .", "a.tex"),
        ("tables --out .", "census.png"),
        ("hopfield patterns.csv --figures .", "noise.png"),
        ("winner patterns.csv --figures . --picture svg", "damage.svg"),
        ("shift patterns.csv --figures .", "spectra.png"),
    ],
)
def test_user_file_in_output_directory_is_not_replaced(assert_refused, command, name):
    Path(name).write_text("The manuscript.\n")
    assert_refused(command, f"{name} was not generated by exactrecall")


def test_read_only_generated_file_is_not_replaced(run_cli, assert_refused):
    assert run_cli("report", "paper.py").returncode == 0
    Path("report/status.md").unlink()
    Path("report/p.tex").chmod(0o444)
    assert_refused("report paper.py", "p.tex: the file is read-only")


def test_open_atomic_failure_keeps_the_previous_file():
    before = read_tree()
    with pytest.raises(KeyboardInterrupt), output.open_atomic("column.csv") as stream:
        stream.write(b"partial")
        raise KeyboardInterrupt
    assert read_tree() == before


@needs_posix
def test_write_text_keeps_symlink_and_permissions():
    (path := Path("table")).touch(0o600)
    (link := Path("link")).symlink_to(path)
    output.write_text(link, "new")
    assert (link.is_symlink(), path.read_text()) == (True, "new")
    assert path.stat().st_mode & 0o777 == 0o600


def test_write_text_refuses_a_read_only_file_outside_a_command():
    (path := Path("table")).touch(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        output.write_text(path, "new")
