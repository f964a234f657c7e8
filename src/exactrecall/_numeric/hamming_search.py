"""Exhaustive search by Hamming distance, with numkong's kernel for packed bits."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import numkong
import numpy as np
from numpy.typing import NDArray

_MIN_BYTES_PER_THREAD = 2**25  # about two milliseconds of comparisons
_BLOCK_BYTES = 2**19  # a block of codes stays in the CPU cache while a chunk of queries scans it
_PAIRS_PER_BLOCK = 2**17  # so do the distances between them
_MIN_CHUNK_SIZE = 16
_MAX_DISTANCE = 2**32 - 1
_KERNEL_WIDTH = 16  # bytes; the kernel is up to twice as slow if a row ends in a partial vector

_Columns = tuple[NDArray[Any], ...]
_DistanceBlocks = Iterator[tuple[int, NDArray[np.uint32]]]  # with the index of the first code


class RangeMatches(NamedTuple):
    """The number of matches of each query, then all matches, ordered by query and code index."""

    counts: NDArray[Any]
    indices: NDArray[Any]
    distances: NDArray[Any]


class NearestMatches(NamedTuple):
    """For each query, the first nearest code, its distance, and the least distance of the others.

    The last is 2^32 - 1 if there is only one code.
    """

    indices: NDArray[np.int64]
    distances: NDArray[np.int64]
    second_distances: NDArray[np.int64]


class HammingIndex:
    """A searchable copy of `codes`, which are one or more rows of packed bits."""

    def __init__(self, codes: NDArray[np.uint8]) -> None:
        self._codes = codes
        block_size = min(-(-_BLOCK_BYTES // codes.shape[1]), _PAIRS_PER_BLOCK // _MIN_CHUNK_SIZE)
        self._chunk_size = _PAIRS_PER_BLOCK // min(block_size, len(codes))
        self._blocks = {  # by the index of the first code
            start: numkong.hammings_pack(_pad_rows(codes[start : start + block_size]))
            for start in range(0, len(codes), block_size)
        }

    def __reduce__(self) -> tuple[type, tuple[NDArray[np.uint8]]]:
        return HammingIndex, (self._codes,)

    def search_range(self, queries: NDArray[np.uint8], radius: int) -> RangeMatches:
        """Find the codes at distance at most `radius` from each of `queries`, of the same width."""
        return RangeMatches(*self._reduce_distances(queries, partial(_select_range, radius=radius)))

    def search_nearest(self, queries: NDArray[np.uint8]) -> NearestMatches:
        """Find the code nearest to each of `queries`, of the same width."""
        return NearestMatches(*self._reduce_distances(queries, _select_nearest))

    def _reduce_distances(
        self, queries: NDArray[np.uint8], select: Callable[[_DistanceBlocks], _Columns]
    ) -> _Columns:
        """Apply `select` to the distances of each chunk of `queries`, and concatenate."""
        if not len(queries):
            return select(iter([(0, np.empty((0, 1), np.uint32))]))

        def search_chunk(chunk: NDArray[np.uint8]) -> _Columns:
            return select(
                (start, np.asarray(numkong.hammings_packed(chunk, block)))
                for start, block in self._blocks.items()
            )

        queries = _pad_rows(queries)
        useful_thread_count = queries.size * len(self._codes) // _MIN_BYTES_PER_THREAD
        thread_count = max(1, min(len(queries), useful_thread_count, _get_thread_limit()))
        chunks_per_thread = -(-len(queries) // (self._chunk_size * thread_count))
        chunks = np.array_split(queries, min(len(queries), chunks_per_thread * thread_count))
        return _concatenate_columns(_map_in_threads(search_chunk, chunks, thread_count))


def _map_in_threads(
    function: Callable[[NDArray[np.uint8]], _Columns],
    chunks: list[NDArray[np.uint8]],
    thread_count: int,
) -> Iterable[_Columns]:
    """Apply `function` to each of `chunks` in `thread_count` threads, counting the caller's."""
    if thread_count == 1:
        return map(function, chunks)
    pool = ThreadPoolExecutor(thread_count - 1)
    try:
        # The pool starts from the first chunk and the caller from the last, until they meet.
        tasks = [(chunk, pool.submit(function, chunk)) for chunk in chunks]
        results = [
            function(chunk) if future.cancel() else future.result()
            for chunk, future in reversed(tasks)
        ]
    finally:
        pool.shutdown(cancel_futures=True)
    return results[::-1]


def _select_range(blocks: _DistanceBlocks, radius: int) -> _Columns:
    """Return the columns of `RangeMatches` for one chunk of queries."""
    parts = []
    for start, block in blocks:
        pairs = (block <= radius).ravel().nonzero()[0]
        rows, columns = np.divmod(pairs.astype(np.int32), block.shape[1])
        parts.append((rows, columns + start, block.take(pairs)))
    rows, indices, distances = _concatenate_columns(parts)
    order = rows.argsort(kind="stable")
    return np.bincount(rows, minlength=len(block)), indices[order], distances[order]


def _select_nearest(blocks: _DistanceBlocks) -> _Columns:
    """Return the columns of `NearestMatches` for one chunk of queries. Overwrites `blocks`."""
    indices = np.zeros(1, np.int64)
    least = second_least = np.full(1, _MAX_DISTANCE, np.int64)
    for start, block in blocks:
        rows, columns = np.arange(len(block)), block.argmin(axis=1)
        block_least = block[rows, columns]
        block[rows, columns] = _MAX_DISTANCE
        second_least = np.minimum(second_least, block[rows, block.argmin(axis=1)])
        second_least = np.minimum(second_least, np.maximum(least, block_least))
        indices = np.where(block_least < least, columns + start, indices)
        least = np.minimum(least, block_least)
    return indices, least, second_least


def _concatenate_columns(parts: Iterable[_Columns]) -> _Columns:
    return tuple(map(np.concatenate, zip(*parts, strict=True)))


def _get_thread_limit() -> int:
    """Return `OMP_NUM_THREADS` if it is a positive integer, and otherwise the number of CPUs."""
    setting = os.environ.get("OMP_NUM_THREADS", "")
    return (int(setting) if setting.isdecimal() else 0) or os.cpu_count() or 1


def _pad_rows(rows: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return `rows` in C order, with zero bytes appended up to a multiple of `_KERNEL_WIDTH`."""
    row_count, width = rows.shape
    if not width % _KERNEL_WIDTH:
        return np.ascontiguousarray(rows)
    padded = np.zeros((row_count, width + -width % _KERNEL_WIDTH), np.uint8)
    padded[:, :width] = rows
    return padded
