"""Writes to stdout and to descriptors, terminal escaping, and what Windows does differently."""

import os
import subprocess
import sys

import pytest
from platforms import needs_posix

from exactrecall._io.terminal import escape_control_characters
from exactrecall.cli._main import expand_globs


def run_process(arguments, environment=None, **options):
    command = [sys.executable, "-m", "exactrecall", *arguments.split()]
    env = {**os.environ, **(environment or {})}
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, env=env, **options)


def limit_file_size():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))


@pytest.mark.parametrize("arguments", ["shells 2", "shells 200"])
def test_closed_pipe_prints_no_error(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = run_process(arguments, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", ["shells 2", "shells 200"])
def test_full_disk_prints_one_error(arguments):
    full = os.open("/dev/full", os.O_WRONLY)
    result = run_process(arguments, stdout=full)
    os.close(full)
    assert (result.returncode, result.stderr) == (2, "exactrecall: No space left on device\n")


@needs_posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("option", ["", "--out /dev/stdout", "--out previous.csv"])
def test_short_write_exits_2(tmp_path, monkeypatch, unbuffered, option):
    monkeypatch.delenv("COVERAGE_PROCESS_CONFIG", raising=False)  # its data exceeds the limit
    (previous := tmp_path / "previous.csv").write_text("previous")
    with (tmp_path / "stdout.csv").open("w") as stdout:
        result = run_process(
            f"shells 60 --format csv {option}",
            {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            stdout=stdout,
            cwd=tmp_path,
            preexec_fn=limit_file_size,
        )
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "File too large" in result.stderr
    assert (previous.read_text(), len(list(tmp_path.iterdir()))) == ("previous", 2)


@needs_posix
@pytest.mark.parametrize("path", ["/dev/stdout", "/dev/fd/{}", "link"])
def test_descriptor_path_appends(tmp_path, path):
    (log := tmp_path / "log").write_text("first\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    with log.open("a") as stream:
        arguments = f"walsh 1 2 --format csv --out {path.format(stream.fileno())}"
        result = run_process(arguments, stdout=stream, cwd=tmp_path, pass_fds=[stream.fileno()])
    first, _, *rows = log.read_text().splitlines()
    assert (result.returncode, first, rows) == (0, "first", ["0,3", "1,-1"])


def test_redirected_stdout_is_not_replaced_by_an_output(tmp_path):
    (log := tmp_path / "log").write_text("first\n")
    with log.open("a") as stream:
        result = run_process("shells 1 --out log", stdout=stream, cwd=tmp_path)
    assert (result.returncode, log.read_text()) == (2, "first\n")
    assert "log: standard output and --out must name different files" in result.stderr


def test_redirected_stdout_is_utf8_in_a_cp1252_locale(tmp_path):
    (tmp_path / "Ж.csv").write_text("1,-1,1,1\n1,1,-1,1\n")
    with (tmp_path / "log").open("w") as stdout:
        run_process("winner Ж.csv", {"PYTHONIOENCODING": "cp1252"}, stdout=stdout, cwd=tmp_path)
    assert "source: Ж.csv\n".encode() in (tmp_path / "log").read_bytes()


def test_expand_globs_expands_only_file_patterns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.py", "a.py", "eq85.txt", "[1]x.py"):
        (tmp_path / name).touch()
    arguments = ["?.py", "--only", "eq8*", "*", "*.mat", "[1]*.py"]
    assert expand_globs(arguments) == ["a.py", "b.py", *arguments[1:-1], "[1]x.py"]


def test_escape_control_characters_keeps_printable_text():
    text = "Ж é 中\t\\ \n\x1b]0;title\x07\r\x9b\u202e\udc80"
    assert (
        escape_control_characters(text) == "Ж é 中\t\\ \n" + r"\x1b]0;title\x07\r\x9b\u202e\udc80"
    )


@pytest.mark.parametrize(
    "arguments",
    ["walsh --file {}", "shells 1 --out {}/a", "shells 1 {}", "shells {}", "shells --{}", "{}"],
)
def test_error_message_escapes_control_characters(run_cli, arguments):
    status, _, err = run_cli(*arguments.format("a\x1b]0;b\x07").split())
    assert status == 2
    assert "\x1b" not in err
    assert "\x07" not in err
