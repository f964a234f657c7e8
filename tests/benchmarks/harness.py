"""How one benchmark row is described and measured."""

import ctypes
import functools
import gc
import importlib
import inspect
import json
import multiprocessing
import operator
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from dataclasses import dataclass
from pathlib import Path

import cloudpickle

SECONDS_PER_SIDE = 2.0
MAX_REPEATS = 5

_POPULATE_READ, _POPULATE_WRITE = 22, 23  # madvise(2)
_PEAK_MEMORY_SCRIPT = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"""
_CACHED_FUNCTION_TYPE = type(functools.cache(print))
_commands_run = []


@dataclass(frozen=True)
class Row:
    """One workload: `subject` and `peer` get the arguments that `draw(random.Random)` returns.

    `compare` gets the two results; without a `peer`, the second is None. `draw_larger` draws an
    input of ten times the size, for the growth column.
    """

    name: str
    size: str
    draw: Callable
    subject: Callable
    peer: Callable | None = None
    peer_name: str = ""
    compare: Callable = operator.eq
    draw_larger: Callable | None = None


@dataclass(frozen=True)
class Sample:
    """One timed call, with the commands that it ran and the modules that it imported."""

    seconds: float
    megabytes: float
    result: object
    commands: list
    imported_modules: list


@dataclass(frozen=True)
class Measurement:
    """The figures of one row. `growth` is the time on the larger input over `seconds`."""

    seconds: float
    peer_seconds: float | None
    megabytes: float
    is_correct: bool
    growth: float | None


def run_command(*arguments, allow_failed_checks=False):
    """Run exactrecall as a user does and return its stdout. A failed check exits with status 1."""
    _commands_run.append([Path(sys.executable).with_name("exactrecall"), *map(str, arguments)])
    return _capture_output(_commands_run[-1], (0, 1) if allow_failed_checks else (0,))


def run_json_command(*arguments, **options):
    return json.loads(run_command(*arguments, "--format", "json", **options))


def run_script(code, *arguments):
    """Run a peer's Python program in a new interpreter and return what it printed."""
    return _capture_output([sys.executable, "-c", code, *map(str, arguments)])


def run_function_script(imports, functions, *arguments):
    """Define `functions` in a new interpreter, and return what the last makes of `arguments`.

    The arguments are literals, and the result is passed as JSON.
    """
    source = "\n".join(map(inspect.getsource, functions))
    call = f"{functions[-1].__name__}(*{arguments!r})"
    return json.loads(run_script(f"import json\n{imports}\n{source}\nprint(json.dumps({call}))"))


def _capture_output(arguments, expected_statuses=(0,)):
    # Unbuffered, a script would make a system call for each value that it prints.
    environment = {**os.environ, "PYTHONUNBUFFERED": ""}
    process = subprocess.run(arguments, capture_output=True, text=True, env=environment)
    if process.returncode not in expected_statuses:
        raise RuntimeError(f"{arguments} exited with {process.returncode}:\n{process.stderr}")
    return process.stdout


def _clear_function_caches():
    """Empty every `functools` cache, sympy's included: `draw` and `compare` may have filled it."""
    for item in gc.get_objects():
        if type(item) is _CACHED_FUNCTION_TYPE:
            item.cache_clear()


def _read_resident_megabytes(field):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def _touch_inherited_pages():
    """Pre-fault the pages that a fork inherits, whose faults would dominate a short call."""
    madvise = ctypes.CDLL(None).madvise
    madvise.argtypes = [ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int]
    for mapping in re.split(r"\n(?=[0-9a-f]+-)", Path("/proc/self/smaps").read_text()):
        span, access = mapping.split()[:2]
        start, end = (int(address, 16) for address in span.split("-"))
        resident = 1024 * int(re.search(r"Rss: +(\d+)", mapping)[1])
        if "x" in access:
            madvise(start, end - start, _POPULATE_READ)
        elif access == "rw-p" and 2 * resident > end - start:
            madvise(start, end - start, _POPULATE_WRITE)


def _measure_call(function, arguments, pipe):
    initial_modules = set(sys.modules)
    gc.freeze()  # a full collection would otherwise scan every peer's modules
    _touch_inherited_pages()
    ctypes.CDLL(None).malloc_trim(0)  # reusing the free heap would hide the call's own memory
    Path("/proc/self/clear_refs").write_text("5")  # resets the high-water mark
    before = _read_resident_megabytes("VmRSS")
    start = time.perf_counter()
    result = function(*arguments)
    seconds = time.perf_counter() - start
    megabytes = _read_resident_megabytes("VmHWM") - before
    imported = [name for name in sys.modules if name not in initial_modules]
    pipe.send_bytes(cloudpickle.dumps(Sample(seconds, megabytes, result, _commands_run, imported)))


def _measure_in_fork(function, arguments):
    context = multiprocessing.get_context("fork")
    parent_connection, child_connection = context.Pipe(duplex=False)
    process = context.Process(target=_measure_call, args=(function, arguments, child_connection))
    process.start()
    child_connection.close()
    try:
        return cloudpickle.loads(parent_connection.recv_bytes())
    finally:
        process.join()


def measure_fastest(function, arguments, max_repeats=MAX_REPEATS):
    """Return the fastest `Sample` of calls in new forks.

    What a call imports is then imported here and the call is repeated, so that neither side of a
    row is timed on a lazy import.
    """
    _clear_function_caches()
    samples = []
    while len(samples) < max_repeats:
        samples.append(_measure_in_fork(function, arguments))
        for name in samples[-1].imported_modules:
            with suppress(ImportError):  # an alias in sys.modules has no file
                importlib.import_module(name)
        is_budget_spent = sum(sample.seconds for sample in samples) >= SECONDS_PER_SIDE
        if is_budget_spent and (len(samples) > 1 or not samples[-1].imported_modules):
            break
    return min(samples, key=operator.attrgetter("seconds"))


def _measure_peak_megabytes(command):
    """Rerun `command` from a small parent, since a child's peak starts at its parent's size."""
    return float(run_script(_PEAK_MEMORY_SCRIPT, *command))


def measure_row(row, seed, max_repeats=MAX_REPEATS):
    """Time a row in an empty directory, where `draw` may write its input files."""
    with tempfile.TemporaryDirectory() as directory, chdir(directory):
        arguments = row.draw(random.Random(seed))
        sample = measure_fastest(row.subject, arguments, max_repeats)
        megabytes = max(map(_measure_peak_megabytes, sample.commands), default=sample.megabytes)
        peer_sample = row.peer and measure_fastest(row.peer, arguments, max_repeats)
        is_correct = bool(row.compare(sample.result, peer_sample and peer_sample.result))
        growth = None
        if row.draw_larger:
            arguments = row.draw_larger(random.Random(seed))
            growth = measure_fastest(row.subject, arguments, max_repeats).seconds / sample.seconds
    peer_seconds = peer_sample and peer_sample.seconds
    return Measurement(sample.seconds, peer_seconds, megabytes, is_correct, growth)
