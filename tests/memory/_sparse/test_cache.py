from unittest.mock import Mock

import numpy as np
import pytest

from exactrecall import kanerva, memory, radial, scd
from exactrecall._numeric.hamming_search import HammingIndex
from exactrecall.memory._sparse import cache, system

RULE = kanerva.Rule(24, 8)
X = np.random.default_rng(0).choice([-1, 1], (30, 24))
Y = np.random.default_rng(1).normal(size=(30, 2))


@pytest.fixture
def search_calls(monkeypatch):
    calls, search_range = [], HammingIndex.search_range

    def record_search(*arguments):
        calls.append(arguments)
        return search_range(*arguments)

    monkeypatch.setattr(HammingIndex, "search_range", record_search)
    return calls


def test_evaluate_writes_searches_once_per_cue_set_and_shares_svd(search_calls, monkeypatch):
    monkeypatch.setattr(system, "compute_svd", Mock(wraps=system.compute_svd))
    result = memory.evaluate_writes(RULE, X, Y, 500, noise=0.1, ridge=1)
    assert (len(search_calls), system.compute_svd.call_count) == (2, 1)
    result.memories["plain"].read(X)  # the returned memories hold no cache
    assert len(search_calls) == 3


def test_evaluate_writes_searches_again_after_eviction(search_calls, monkeypatch):
    expected = memory.evaluate_writes(RULE, X, Y, 500, noise=0.1).scores
    search_calls.clear()
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 0)
    assert memory.evaluate_writes(RULE, X, Y, 500, noise=0.1).scores == expected
    assert len(search_calls) > 2


@pytest.mark.parametrize("rule", [RULE, scd.Rule(24), radial.Gaussian(4)])
def test_evaluate_writes_matches_independent_memories(rule):
    memories = memory.evaluate_writes(rule, X, Y, 500, ridge=1, epochs=5).memories
    expected = {method: memory.SparseMemory(rule, 500, n=24) for method in memories}
    expected["plain"].write(X, Y)
    expected["iterated"].correct(X, Y, 5)
    expected["one-step"].fit(X, Y)
    expected["ridge"].fit(X, Y, ridge=1)
    for method, instance in memories.items():
        assert np.array_equal(instance.contents, expected[method].contents)
