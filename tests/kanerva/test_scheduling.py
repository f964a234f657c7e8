"""The census on worker processes and on clusters."""

import json
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from platforms import needs_posix
from subprocesses import start_cli_process

from exactrecall import kanerva
from exactrecall.kanerva import _census_runner, _scheduling, _sieve

SCRIPT_KILLED_AFTER_THREE_CHUNKS = """
import os, signal, sys
from exactrecall import kanerva
from exactrecall.kanerva import _census_runner
_census_runner._MIN_CHUNK_CELLS = 100_000
def kill_process(done, total):
    if done == 3:
        os.kill(os.getpid(), signal.SIGKILL)
kanerva.take_census(300, jobs=2, checkpoint=sys.argv[1], progress=kill_process)
"""


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(_census_runner, "_MIN_CHUNK_CELLS", 100_000)


def wait_for_process_group(process):
    """Return the output of `process`, whose pipes close only after every worker has exited."""
    try:
        return process.communicate(timeout=60)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


@needs_posix
def test_killed_census_leaves_no_worker_and_resumes(tmp_path, small_chunks, monkeypatch):
    checkpoint, expected = tmp_path / "census.json", kanerva.take_census(300)
    command = [sys.executable, "-c", SCRIPT_KILLED_AFTER_THREE_CHUNKS, checkpoint]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen(command, start_new_session=True, **pipes)
    wait_for_process_group(process)
    assert process.returncode == -signal.SIGKILL
    reports, searched_ranges, search = [], [], _sieve.find_zeros_in_range
    monkeypatch.setattr(
        _census_runner,
        "find_zeros_in_range",
        lambda *arguments: searched_ranges.append(arguments) or search(*arguments),
    )
    options = {"checkpoint": checkpoint, "jobs": 1, "progress": lambda *pair: reports.append(pair)}
    assert kanerva.take_census(300, **options) == expected
    total = reports[0][1]
    assert reports == [(done, total) for done in range(3, total + 1)]
    assert kanerva.take_census(300, checkpoint=checkpoint, jobs=2) == expected
    assert len(searched_ranges) == total - 3 > 0


@pytest.mark.slow
@needs_posix
@pytest.mark.parametrize("completed_count", [0, 1], ids=["workers starting", "workers busy"])
def test_sigint_exits_quietly_and_leaves_no_worker(tmp_path, completed_count):
    checkpoint = tmp_path / "census.json"
    arguments = "census", 30_000, "--jobs", 2, "--checkpoint", checkpoint
    process = start_cli_process(*arguments, start_new_session=True)
    while process.poll() is None and not (
        checkpoint.exists() and len(json.loads(checkpoint.read_text())["pieces"]) >= completed_count
    ):
        time.sleep(0.02)
    time.sleep(0.2)
    os.killpg(process.pid, signal.SIGINT)
    stdout, stderr = wait_for_process_group(process)
    assert (process.returncode, stdout) == (130, "")
    assert [line for line in stderr.splitlines() if line and not line.startswith("census:")] == []
    assert list(tmp_path.iterdir()) == [checkpoint]


@pytest.mark.parametrize("start_method", multiprocessing.get_all_start_methods())
def test_parallel_census_matches_serial_census(small_chunks, monkeypatch, start_method):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", start_method)
    expected = kanerva.take_census(400, jobs=1)
    existing_children, worker_counts = set(multiprocessing.active_children()), []

    def count_workers(done, total):
        worker_counts.append(len(set(multiprocessing.active_children()) - existing_children))

    assert kanerva.take_census(400, jobs=2, progress=count_workers) == expected
    assert max(worker_counts) == 2
    assert set(multiprocessing.active_children()) <= existing_children


def test_worker_death_raises_and_checkpoint_resumes(small_chunks, tmp_path):
    checkpoint, existing_children = tmp_path / "census.json", set(multiprocessing.active_children())

    def kill_workers(done, total):
        if done == 1:
            for worker in set(multiprocessing.active_children()) - existing_children:
                worker.kill()

    with pytest.raises(ChildProcessError, match="a worker process died"):
        kanerva.take_census(400, jobs=2, checkpoint=checkpoint, progress=kill_workers)
    assert json.loads(checkpoint.read_text())["pieces"]
    assert kanerva.take_census(400, jobs=2, checkpoint=checkpoint) == kanerva.take_census(400)


@pytest.mark.slow
def test_cluster_survives_worker_death_and_reports_disconnection(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(_census_runner, "_MIN_CHUNK_CELLS", 30_000_000)
    expected = kanerva.take_census(4000, jobs=1)
    monkeypatch.delattr(_census_runner, "find_zeros_in_range")  # fails any search in this process
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    ) as cluster:
        pids_to_kill = [cluster.workers[0].pid]

        def kill_worker(done, total):
            if done == 1:
                os.kill(pids_to_kill.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

        address = cluster.scheduler_address
        assert kanerva.take_census(4000, scheduler=address, progress=kill_worker) == expected
        assert not pids_to_kill
        cluster.scale(1)
        cluster.sync(cluster._correct_state)
        assert kanerva.take_census(16, scheduler=address).pairs == expected.pairs[:4]

        def close_cluster(done, total):
            if done == 1:
                cluster.close()

        with pytest.raises(ConnectionError, match="disconnected"):
            kanerva.take_census(8000, scheduler=address, progress=close_cluster)


@pytest.mark.parametrize("address", ["foo://127.0.0.1:1", "tcp://127.0.0.1:port", "127.0.0.1"])
def test_cluster_rejects_malformed_address(address):
    pytest.importorskip("distributed")
    with pytest.raises(ValueError, match="scheduler must be an address"):
        kanerva.take_census(20, scheduler=address)


def test_cluster_connection_times_out(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(_scheduling, "_CONNECT_TIMEOUT_SECONDS", 0.2)
    with socket.socket() as unlistening_socket:
        unlistening_socket.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unlistening_socket.getsockname()[1]}"
        with pytest.raises(OSError, match=address):
            kanerva.take_census(20, scheduler=address)
