"""Running Python and the command line in a new interpreter."""

import os
import signal
import subprocess
import sys


def run_python(*arguments, **options):
    """Run the interpreter and capture its output as text. `options` go to `subprocess.run`."""
    defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "timeout": 300}
    return subprocess.run([sys.executable, *map(str, arguments)], **defaults | options)


def run_cli_process(*arguments, **options):
    """Run `exactrecall` as `run_python` does. The `run_cli` fixture is faster where it suffices."""
    return run_python("-m", "exactrecall", *arguments, **options)


def restore_default_signals():
    """Undo the SIG_IGN that a process inherits from `nohup` or from a background job."""
    for signal_number in (signal.SIGHUP, signal.SIGINT):
        signal.signal(signal_number, signal.SIG_DFL)


def start_cli_process(*arguments, **options):
    """Start `exactrecall` with piped text output. `options` go to `subprocess.Popen`."""
    defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    if os.name == "posix":
        defaults["preexec_fn"] = restore_default_signals
    command = [sys.executable, "-m", "exactrecall", *map(str, arguments)]
    return subprocess.Popen(command, **defaults | options)
