import pickle

import mpmath
import pytest

from exactrecall._parallel.serialization import serialize, serialize_result


@pytest.mark.parametrize("dump", [serialize, serialize_result])
def test_serialize_preserves_mpmath_numbers_beyond_current_precision(dump):
    with mpmath.workdps(60):
        values = [-mpmath.pi / 3, mpmath.mpc(0, 1) / 7, mpmath.sqrt(mpmath.mpc(1, 2)), mpmath.inf]
    assert pickle.loads(dump(values)) == values


def test_serialize_refers_to_mpmath_module_by_name():
    assert pickle.loads(serialize(mpmath)) is mpmath
