"""The entry point: stream setup, and the conversion of exceptions to exit statuses."""

import atexit
import gc
import glob
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from exactrecall._io.terminal import escape_control_characters
from exactrecall.cli._registry import COMMANDS, create_app

_INPUT_ERRORS = (ValueError, TypeError, ArithmeticError, ImportError)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run one command and exit."""
    if arguments is None:
        arguments = expand_globs(sys.argv[1:]) if os.name == "nt" else sys.argv[1:]
        atexit.register(gc.freeze)  # the collections at exit take 0.2 s once sympy is imported
    arguments = [_escape_negative_number(argument) for argument in arguments]
    command_name = next((argument for argument in arguments if argument in COMMANDS), None)
    if not sys.stdout:
        _exit_with_error("standard output is closed")
    _configure_stdout()
    stdout = sys.stdout
    try:
        try:
            typer.main.get_command(create_app(command_name))(arguments, prog_name="exactrecall")
        finally:
            sys.stdout = stdout  # after a broken pipe, typer's wrapper hides a failed flush
            stdout.flush()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except OSError as error:
        _exit_with_os_error(error)
    except MemoryError:
        _exit_with_error("not enough memory for input of this size")
    except _INPUT_ERRORS as error:
        _exit_with_error(str(error))
    sys.exit(0)


def expand_globs(arguments: Sequence[str]) -> list[str]:
    """Expand `*` and `?` in file names, which the shells of Windows leave to the program.

    A pattern without a suffix, such as the claim pattern `eq8*`, is not a file name.
    """
    expanded = []
    for argument in arguments:
        is_pattern = re.search(r"[*?].*\.[a-z]\w*$", argument, re.IGNORECASE)
        matches = glob.glob(argument.replace("[", "[[]")) if is_pattern else []  # noqa: PTH207
        expanded += sorted(matches) or [argument]
    return expanded


def _configure_stdout() -> None:
    """Make stdout raise on a short write, and make redirected output the same as an --out file."""
    if not isinstance(stream := sys.stdout, io.TextIOWrapper):
        return
    if isinstance(stream.buffer, io.FileIO) and stream is sys.__stdout__:
        # Under PYTHONUNBUFFERED the text layer ignores the byte count of each write.
        stream = sys.stdout = os.fdopen(stream.fileno(), "w", 1, stream.encoding, closefd=False)
    encoding = stream.encoding if stream.isatty() else "utf-8"
    stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")


def _escape_negative_number(argument: str) -> str:
    """Prefix a negative number or a formula with a space, so that it is not parsed as an option."""
    is_number = re.match(r"-[\d.]", argument) and not re.search(r"\.[A-Za-z]{2,}$", argument)
    is_formula = re.match(r"-(?!-).*[=<>\\^(]", argument)
    return f" {argument}" if is_number or is_formula else argument


def _exit_with_os_error(error: OSError) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:  # the interpreter would try again at exit, and print a traceback
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if isinstance(error, BrokenPipeError):
        sys.exit(1)
    cause = error.strerror or str(error)
    _exit_with_error(f"{error.filename}: {cause}" if error.filename else cause)


def _exit_with_error(message: str) -> NoReturn:
    print(f"exactrecall: {escape_control_characters(message)}", file=sys.stderr)
    sys.exit(2)
