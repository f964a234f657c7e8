"""Command output: tables to stdout or a file, diagnostics and progress to stderr."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Annotated

import typer

from exactrecall._io.guard import check_outputs
from exactrecall._io.terminal import escape_control_characters
from exactrecall._tables.formatting.formats import Format as Format
from exactrecall._tables.formatting.renderers import render, write_table
from exactrecall._tables.formatting.table import Table
from exactrecall.cli._latex_options import get_latex_options

FormatOption = Annotated[
    Format | None,
    typer.Option(
        "--format",
        case_sensitive=False,
        help="Print every digit, in this format. Without it, long numbers are shortened on screen.",
    ),
]
OutOption = Annotated[
    Path | None,
    typer.Option("--out", help="Write to this file; its suffix sets the default format."),
]

_REFRESH_INTERVAL_SECONDS = 0.1
_LOG_INTERVAL_SECONDS = 5


def output_table(table: Table, format: Format | None, out: Path | None = None) -> None:
    """Print a table, or write it to `out`. Files always get every digit."""
    check_outputs()
    latex_options = get_latex_options(table)
    if out is not None:
        write_table(table, out, format, **latex_options)
    else:
        shorten = format is None and not _is_stdout_a_file()
        text = render(table, format or "text", shorten=shorten, **latex_options)
        is_for_display = format in (None, Format.text) or sys.stdout.isatty()
        sys.stdout.write(escape_control_characters(text) if is_for_display else text)


def _is_stdout_a_file() -> bool:
    with suppress(OSError):
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    return False


def print_text(text: str, end: str = "\n") -> None:
    """Print a report that may contain users' text, with its control characters escaped."""
    print(escape_control_characters(text), end=end)


def print_diagnostic(message: str) -> None:
    """Print `message` on stderr, with its control characters escaped."""
    print(escape_control_characters(message), file=sys.stderr)


@contextmanager
def track_progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """Yield `report(done, total)`: a bar on a terminal, an occasional line in a log."""
    check_outputs()  # against the files read so far, before the long computation
    with _display_progress(description) as report:
        yield report
    check_outputs()  # against the files that it read, before any result is printed


@contextmanager
def _display_progress(description: str) -> Iterator[Callable[[int, int], None]]:
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        # No refresh thread: workers are forked while the bar is showing.
        with Progress(
            console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
        ) as bar:
            task = bar.add_task(description, total=None)
            next_refresh_time = 0.0

            def update_bar(done: int, total: int) -> None:
                nonlocal next_refresh_time
                if done >= total or monotonic() >= next_refresh_time:
                    bar.update(task, completed=done, total=total, refresh=True)
                    next_refresh_time = monotonic() + _REFRESH_INTERVAL_SECONDS

            yield update_bar
        return
    last_log_time = monotonic()

    def log(done: int, total: int) -> None:
        nonlocal last_log_time
        if monotonic() - last_log_time >= _LOG_INTERVAL_SECONDS:
            last_log_time = monotonic()
            print_diagnostic(f"{description}: {100 * done // max(total, 1)}%")

    yield log
