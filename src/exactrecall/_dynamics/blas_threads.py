"""A limit of one BLAS thread for loops of short matrix products.

BLAS threads busy-wait for each other in every product. If another process holds a core, each
product then waits for a scheduler time slice, which can be a hundred times its own duration.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

# In multiplications per product. OpenBLAS runs smaller products on one thread anyway, and larger
# ones take about a millisecond or more, which is long enough to gain from threads.
_LIMITED_SIZES = range(2**17, 2**25)
_lock = Lock()


@contextmanager
def limit_blas_threads(product_size: int) -> Iterator[None]:
    """Run the block on one BLAS thread if its products of `product_size` are short.

    The setting is process-wide. Only one block at a time changes it, so that overlapping blocks
    in several threads always restore the original value.
    """
    if product_size not in _LIMITED_SIZES or not _lock.acquire(blocking=False):
        yield
        return
    try:
        with _get_controller().limit(limits=1, user_api="blas"):
            yield
    finally:
        _lock.release()


@cache
def _get_controller() -> ThreadpoolController:
    return ThreadpoolController()  # scans the loaded libraries, which takes milliseconds
