"""The state of a search, and its copy in shared memory, which outlives a killed worker."""

import ctypes
import pickle
from dataclasses import dataclass
from multiprocessing.sharedctypes import RawArray, RawValue

from exactrecall.conjecture._results import Case, ConjectureResult

MAX_CASE_BITS = 16_384
_ROLES = ("", "rule", "oracle")
_SNAPSHOT_BYTES = 2**19  # holds three cases of 12 fractions of MAX_CASE_BITS

Buffer = ctypes.Array[ctypes.c_char]


@dataclass
class SearchState:
    """The result so far, the size limit, and the last case. `role` is the side that failed."""

    result: ConjectureResult
    max_size: int
    role: str = ""
    case: Case | None = None
    unused_seconds: float = 0


def create_shared_state() -> tuple[Buffer, ctypes.c_uint8]:
    """Return a buffer for `save_state`, and the index in `_ROLES` of the side that is running."""
    return RawArray(ctypes.c_char, _SNAPSHOT_BYTES), RawValue(ctypes.c_uint8)


def save_state(buffer: Buffer, state: SearchState) -> None:
    """Copy what a worker changes in `state` to `buffer`. A tuple pickles faster than a class."""
    buffer.raw = pickle.dumps((state.case, state.unused_seconds, *state.result.__dict__.values()))


def load_state(buffer: Buffer, role_index: ctypes.c_uint8, max_size: int) -> SearchState:
    """Return the state that the worker saved last, with the size limit `max_size`."""
    case, unused_seconds, *fields = pickle.loads(buffer.raw)
    role = _ROLES[role_index.value]
    return SearchState(ConjectureResult(*fields), max_size, role, case, unused_seconds)
