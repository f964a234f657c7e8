import pickle

import numpy as np
import pytest

from exactrecall._numeric import hamming_search
from exactrecall._numeric.hamming_search import HammingIndex


@pytest.mark.parametrize("width", [1, 3, 4, 8, 13, 16, 20, 32, 64, 125])
@pytest.mark.parametrize("query_count", [0, 1, 260])
def test_search_range_finds_closed_ball_in_index_order(width, query_count, monkeypatch):
    monkeypatch.setattr(hamming_search, "_BLOCK_BYTES", 70 * width)
    codes = np.random.default_rng(width).integers(0, 256, (300, width), np.uint8)
    index = pickle.loads(pickle.dumps(HammingIndex(codes)))
    distances = np.bitwise_count(codes[:query_count, None] ^ codes).sum(axis=2)
    for radius in (-1, 0, 4 * width, 8 * width):
        is_match = distances.astype(int) <= radius
        matches = index.search_range(codes[:query_count], radius)
        assert np.array_equal(matches.counts, is_match.sum(axis=1))
        assert np.array_equal(matches.indices, is_match.nonzero()[1])
        assert np.array_equal(matches.distances, distances[is_match])


@pytest.mark.parametrize("width", [1, 2, 16, 125, 8200])
@pytest.mark.parametrize("code_count", [1, 2, 23])
@pytest.mark.parametrize("thread_setting", ["1", "3", "0", "4,2"])
def test_search_nearest_finds_first_minimum_and_second_distance(
    width, code_count, thread_setting, monkeypatch
):
    monkeypatch.setenv("OMP_NUM_THREADS", thread_setting)
    monkeypatch.setattr(hamming_search, "_MIN_BYTES_PER_THREAD", 1)
    monkeypatch.setattr(hamming_search, "_BLOCK_BYTES", 5 * width)
    rng = np.random.default_rng(width)
    codes = np.asfortranarray(rng.integers(0, 256, (code_count, width), np.uint8))
    codes[-1] = codes[0]
    queries = np.vstack([codes, ~codes, rng.integers(0, 256, (30, width), np.uint8)])
    distances = np.bitwise_count(queries[:, None] ^ codes).sum(axis=2, dtype=np.int64)
    ranked = np.sort(np.column_stack([distances, [2**32 - 1] * len(queries)]))
    matches = HammingIndex(codes).search_nearest(queries)
    assert np.array_equal(matches.indices, distances.argmin(axis=1))
    assert np.array_equal(matches.distances, ranked[:, 0])
    assert np.array_equal(matches.second_distances, ranked[:, 1])


@pytest.mark.parametrize("failing_index", [0, 8])
def test_map_in_threads_propagates_exception(failing_index):
    def validate_chunk(chunk):
        if chunk == failing_index:
            raise MemoryError
        return chunk

    with pytest.raises(MemoryError):
        hamming_search._map_in_threads(validate_chunk, list(range(9)), 3)
