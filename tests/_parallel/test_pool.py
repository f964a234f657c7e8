import multiprocessing
import os
import sys
import time
import types

import flint
import pytest
from platforms import START_METHODS, needs_fork

from exactrecall import _parallel
from exactrecall._parallel import WorkerError, call_in_worker, pool, report_status, run_tasks


@pytest.mark.parametrize("method", START_METHODS)
def test_run_tasks_continues_after_each_failure(monkeypatch, method):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", method)
    actions = [lambda: time.sleep(99), lambda: os._exit(3), lambda: sys.exit(4), lambda: 1 // 0]
    tasks = [(action,) for action in [*actions, lambda: 5]]
    results = dict(run_tasks(lambda action: action(), tasks, jobs=1, timeout=0.5))
    assert [str(results[index].error) for index in range(3)] == [
        "it timed out after 0.5 s",
        "its process died, with status 3",
        "SystemExit: 4",
    ]
    assert isinstance(results[3].error, ZeroDivisionError)
    assert results[4].get_value() == 5


@pytest.mark.slow
@needs_fork
def test_run_tasks_waits_for_at_most_63_handles(monkeypatch):
    handle_counts = []
    monkeypatch.setattr(pool, "wait", lambda handles, timeout: handle_counts.append(len(handles)))
    results = dict(run_tasks(abs, [(-n,) for n in range(70)], jobs=70))
    assert [results[n].value for n in range(70)] == list(range(70))
    assert max(handle_counts) <= 63


@needs_fork
def test_worker_stops_without_process_groups(monkeypatch):
    monkeypatch.delattr(os, "setsid")
    monkeypatch.delattr(os, "killpg")
    with pytest.raises(WorkerError, match="timed out"):
        call_in_worker(time.sleep, 99, timeout=0.1)


def test_report_status_restarts_timeout():
    def report_steps():
        for step in range(6):
            report_status(step)
            time.sleep(0.2)

    statuses = []
    call_in_worker(report_steps, timeout=1, on_status=statuses.append)
    assert statuses == list(range(6))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_memory_bytes_limits_allocation():
    with pytest.raises(MemoryError):
        call_in_worker(lambda: len(bytes(2**30)), memory_bytes=2**27)


def test_start_method_follows_variable_then_user_then_platform(monkeypatch):
    monkeypatch.delenv("EXACTRECALL_START_METHOD", raising=False)
    monkeypatch.setattr(multiprocessing, "get_start_method", lambda allow_none: None)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert _parallel.get_start_method() == "spawn"
    monkeypatch.setattr(multiprocessing, "get_start_method", lambda allow_none: "forkserver")
    assert _parallel.get_start_method() == "forkserver"
    monkeypatch.setenv("EXACTRECALL_START_METHOD", "thread")
    with pytest.raises(ValueError, match="EXACTRECALL_START_METHOD must be one of"):
        _parallel.get_start_method()


def test_flint_values_survive_round_trip():
    exact = [flint.fmpq_mat([[1, 2]]) / 3, flint.fmpz_poly([1, 2]), flint.nmod_mat([[9]], 7)]
    assert call_in_worker(lambda: exact) == exact
    ball = flint.arb(2).sqrt()
    copy = call_in_worker(lambda: ball)
    assert copy.mid() == ball.mid()
    assert copy.contains(ball)


def compute_double(value):
    return 2 * value


def test_spawned_worker_calls_function_of_module_loaded_from_path(monkeypatch):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", "spawn")
    assert call_in_worker(compute_double, 21) == 42


def test_spawned_worker_calls_function_of_module_shadowed_by_other_package(monkeypatch, tmp_path):
    (tmp_path / "shadowing_package").mkdir()
    (tmp_path / "shadowing_package" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    module = types.ModuleType("shadowing_package.checks")
    exec("def negate(value): return -value", vars(module))
    monkeypatch.setitem(sys.modules, "shadowing_package", types.ModuleType("shadowing_package"))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setenv("EXACTRECALL_START_METHOD", "spawn")
    assert call_in_worker(module.negate, 21) == -21
