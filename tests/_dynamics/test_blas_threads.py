import numpy as np
import pytest
from threadpoolctl import ThreadpoolController

from exactrecall import hopfield
from exactrecall._dynamics import blas_threads
from exactrecall._dynamics.blas_threads import limit_blas_threads
from exactrecall._dynamics.integrator import BatchIntegrator


@pytest.fixture
def get_thread_counts():
    controller = blas_threads._get_controller().select(user_api="blas")
    if not controller.info():
        pytest.skip("threadpoolctl cannot control this BLAS")
    with ThreadpoolController().limit(limits=2):
        yield lambda: {library["num_threads"] for library in controller.info()}


@pytest.mark.parametrize(("product_size", "expected"), [(10**6, 1), (10**9, 2)])
def test_limit_applies_to_short_products_and_is_restored(product_size, expected, get_thread_counts):
    with pytest.raises(KeyError), limit_blas_threads(product_size):
        assert get_thread_counts() == {expected}
        raise KeyError
    assert get_thread_counts() == {2}


def test_limit_is_restored_when_blocks_end_out_of_order(get_thread_counts):
    blocks = [limit_blas_threads(10**6) for _ in range(2)]
    for block in blocks:
        block.__enter__()
    for block in blocks:
        block.__exit__(None, None, None)
    assert get_thread_counts() == {2}


def test_relax_runs_on_one_blas_thread(get_thread_counts, monkeypatch):
    monkeypatch.setattr(BatchIntegrator, "relax", lambda *_, **__: get_thread_counts())
    assert hopfield.relax(hopfield.Network(hopfield.digits()), np.ones((1000, 100))) == {1}
