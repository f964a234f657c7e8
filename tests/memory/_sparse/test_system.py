from itertools import product
from pathlib import Path

import numpy as np
import pytest
from memory_cases import PRESERVATION_RULES, create_distinct_case
from scipy.linalg import null_space

from exactrecall import kanerva, radial
from exactrecall.memory import SparseMemory
from exactrecall.memory._sparse import address_record, fitting


def read_floats(memory, addresses):
    return np.asarray(memory.read(addresses), float)


@pytest.mark.parametrize("rule", PRESERVATION_RULES)
@pytest.mark.parametrize("first", ["write", "fit", "correct"])
@pytest.mark.parametrize("second", ["fit", "float fit", "correct"])
def test_fit_and_correct_preserve_stored_data_across_save_and_load(rule, first, second, tmp_path):
    memory, x, y, _ = create_distinct_case(rule, 12)
    getattr(memory, first)(x[:6], y[:6], *[3] * (first == "correct"))
    expected = read_floats(memory, x[:6])
    memory.save(tmp_path / "m.npz")
    memory = SparseMemory.load(tmp_path / "m.npz")
    if second == "correct":
        memory.correct(x[6:], y[6:], 2)
        assert read_floats(memory, x[:6]) == pytest.approx(expected, rel=1e-10)
        memory.correct(x[6:], y[6:], 10**5)
    else:
        assert not memory.fit(x[6:], y[6:], None if second == "fit" else False).missed
    assert read_floats(memory, x) == pytest.approx(np.vstack([expected, y[6:]]), rel=1e-10)


@pytest.mark.parametrize("column_count", [1, 256])
def test_fit_of_two_batches_recalls_all_rows_exactly(column_count):
    rng = np.random.default_rng(1)
    x, y = rng.integers(2, size=(200, 256)), rng.integers(2, size=(200, column_count))
    memory = SparseMemory(kanerva.Rule(256, 107), 2000)
    assert memory.fit(x[:100], y[:100]).recall == memory.fit(x[100:], y[100:]).recall == "exact"
    assert memory.read(x).tolist() == y.tolist()


@pytest.mark.parametrize(
    ("rule", "exact"),
    [*product(PRESERVATION_RULES[:4], [True, False]), (PRESERVATION_RULES[4], None)],
)
@pytest.mark.parametrize("location_count", [12, 300])
def test_fit_is_least_squares_in_the_null_space_of_stored_rows(rule, exact, location_count):
    memory, x, y, s = create_distinct_case(rule, 16, location_count)
    x[15], s[15] = x[14], s[14]
    memory.fit(x[:5], y[:5], exact)
    before, basis = memory.contents.astype(float), null_space(s[:5])
    result = memory.fit(x[5:], y[5:], exact)
    change = basis @ np.linalg.pinv(s[5:] @ basis, 1e-10) @ (y[5:] - s[5:] @ before)
    assert memory.contents.astype(float) == pytest.approx(before + change, abs=1e-7)
    assert result.rank == np.linalg.matrix_rank(s) - np.linalg.matrix_rank(s[:5])
    errors = np.abs(s[5:] @ (before + change) - y[5:]).max(axis=1)
    assert result.missed == np.flatnonzero(errors > 1e-6).tolist()


@pytest.mark.parametrize("exact", [True, False])
def test_fit_replaces_stored_address_and_misses_dependent_one(exact):
    memory = SparseMemory(kanerva.Rule(3, 1), [[0, 0, 0], [1, 1, 1]])
    memory.write([[0, 0, 0], [1, 1, 1]], [5, 8])
    assert memory.fit([0, 0, 0], 2, exact).recall == "exact"
    result = memory.fit([0, 0, 1], 9, exact)
    assert (result.missed, result.inseparable, result.rank) == ([0], [0], 0)
    with pytest.raises(ValueError, match="linearly dependent"):
        memory.correct([0, 0, 1], 9, 5)
    assert memory.read([[0, 0, 0], [1, 1, 1]]).tolist() == [2, 8]
    assert memory.fit([0, 0, 1], 9, exact, preserve=False).recall == "exact"


def test_fit_rejects_rounding_that_changes_stored_data():
    memory, x, y, _ = create_distinct_case(PRESERVATION_RULES[0], 8)
    memory.fit(x[:7], y[:7, 0] / 1e7)
    with pytest.raises(ValueError, match="nothing was stored"):
        memory.fit(x[7], 1e15, exact=False)
    assert memory.exact and memory.read(x[:7]).tolist() == (y[:7, 0] / 1e7).tolist()


def test_fit_falls_back_to_rationals_when_floats_would_lose_data(monkeypatch):
    memory, x, y, _ = create_distinct_case(PRESERVATION_RULES[0], 8)
    memory.fit(x[:7], y[:7, 0] / 1e7)
    monkeypatch.setattr(fitting, "MAX_DEFAULT_EXACT_WORK", 0)
    assert memory.fit(x[7], 1e15).recall == "exact"
    assert memory.read(x).tolist() == [*y[:7, 0] / 1e7, 1e15]


@pytest.mark.slow
@pytest.mark.parametrize("scale", [0.3, 1])
def test_fit_preserves_stored_data_when_ill_conditioned(scale):
    x = np.random.default_rng(0).uniform(-1, 1, (200, 2))
    memory, y = SparseMemory(radial.Gaussian(scale), 500, n=2), np.sin(3 * x[:, 0])
    for batch in (slice(0, 100), slice(100, 200)):
        memory.fit(x[batch], y[batch])
    errors = np.abs(memory.read(x) - y)
    assert errors[:100].max() < 1e-6 and errors[100:].max() < 0.01


def test_fit_preserves_version_1_data_or_raises(tmp_path):
    """The file holds 5 written at 0000, under Kanerva's rule with r = 1 and all 16 locations."""
    memory = SparseMemory.load(Path(__file__).with_name("version-1-partial.npz"))
    assert memory.fit([1, 1, 0, 0], 3).recall == "exact"
    memory.save(tmp_path / "m.npz")
    memory = SparseMemory.load(tmp_path / "m.npz")
    memory.correct([1, 0, 1, 0], 4, 1000)
    with pytest.raises(ValueError, match="version-1"):
        memory.fit([0, 0, 0, 0], 1)
    assert memory.read([[0, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0]]).tolist() == [25, 3, 4]
    assert memory.fit([0, 0, 0, 0], 1, preserve=False).recall == "exact"


def test_address_record_overflow_freezes_written_locations(monkeypatch):
    monkeypatch.setattr(address_record, "MAX_RECORD_BYTES", 250)
    memory, x, y, _ = create_distinct_case(PRESERVATION_RULES[0], 4)
    memory.write(x[:3], y[:3])
    expected = [*memory.read(x[:3]).tolist(), y[3].tolist()]
    assert not memory._state.stored.keys
    memory.fit(x[3], y[3])
    assert memory.read(x).tolist() == expected
