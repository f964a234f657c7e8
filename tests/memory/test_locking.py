import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from platforms import needs_fork

from exactrecall import kanerva
from exactrecall._numeric import hamming_search
from exactrecall.memory import DenseMemory, SparseMemory
from exactrecall.memory._sparse import memory as memory_module

X = np.random.default_rng(0).integers(2, size=(60, 12))


def create_memory(memory_class):
    return (
        memory_class(kanerva.Rule(12, 2))
        if memory_class is DenseMemory
        else memory_class(kanerva.Rule(12, 2), 3000)
    )


@pytest.fixture
def thread_pool():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(4) as pool:
        yield pool
    sys.setswitchinterval(interval)


@pytest.mark.parametrize("memory_class", [DenseMemory, SparseMemory])
def test_concurrent_writes_are_all_applied(memory_class, thread_pool):
    shared, expected_memory = create_memory(memory_class), create_memory(memory_class)
    list(thread_pool.map(lambda row: shared.write(row, row[:2]) or shared.read(row), X))
    expected_memory.write(X, X[:, :2])
    assert shared.read(X).tolist() == expected_memory.read(X).tolist()


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_child_can_write_and_read(monkeypatch):
    monkeypatch.setattr(hamming_search, "_MIN_BYTES_PER_THREAD", 1000)
    memory = create_memory(SparseMemory)
    memory.write(X, X)
    before = memory.read(X[::-1])

    def write_and_read():
        memory.write(X[::-1], X[::-1])
        assert (memory.read(X)[::-1] == 2 * before).all()

    process = multiprocessing.get_context("fork").Process(target=write_and_read, daemon=True)
    process.start()
    process.join(30)
    assert process.exitcode == 0
    assert (memory.read(X[::-1]) == before).all()


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_fork_during_a_write_leaves_the_child_an_unlocked_consistent_memory(monkeypatch):
    memory, entered, resumed = create_memory(SparseMemory), threading.Event(), threading.Event()
    memory.write(X, X)
    expected = memory.read(X).tolist()
    monkeypatch.setattr(
        memory_module, "require_active_rows", lambda _: entered.set() or resumed.wait(30)
    )
    writer = threading.Thread(target=memory.write, args=(X, X))
    writer.start()
    entered.wait(30)

    def check_reads():
        assert memory.read(X).tolist() == expected

    process = multiprocessing.get_context("fork").Process(target=check_reads, daemon=True)
    process.start()
    process.join(20)
    resumed.set()
    writer.join()
    assert process.exitcode == 0
    assert (memory.read(X) == 2 * np.array(expected)).all()
