from fractions import Fraction

import numpy as np
import pytest
from memory_cases import GRADED_RULE, create_case, generate_data

from exactrecall import kanerva, radial, scd
from exactrecall._numeric import hamming_search
from exactrecall.memory import SparseMemory


def test_random_locations_have_documented_distribution():
    def draw_locations(rule, size, seed=0, **options):
        return SparseMemory(rule, size, seed, **options).locations

    for n in (5, 64, 67):
        rows = draw_locations(kanerva.Rule(n, 1), 4000)
        assert rows.shape == (4000, n) and np.abs(rows.mean(axis=0) - 0.5).max() < 0.04
        assert (rows == draw_locations(kanerva.Rule(n, 1), 4000)).all()
        assert (rows != draw_locations(kanerva.Rule(n, 1), 4000, seed=1)).any()
    assert len(np.unique(draw_locations(kanerva.Rule(8, 1), 256), axis=0)) == 256
    rows = draw_locations(scd.Rule(12), 9000, selected=3)
    assert (np.abs(rows).sum(axis=1) == 3).all()
    for sign in (-1, 1):
        assert np.abs((rows == sign).mean(axis=0) - 1 / 8).max() < 0.02
    assert (np.abs(draw_locations(scd.Rule(40), 1024)).sum(axis=1) == 6).all()
    assert (np.abs(draw_locations(scd.Rule(5), 1024)).sum(axis=1) == 3).all()
    volumes = np.linalg.norm(draw_locations(radial.Gaussian(1), 4000, n=3), axis=1) ** 3
    assert volumes.max() <= 1 and volumes.mean() == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("n", [130, 257, 449, 513])
def test_cube_search_is_independent_of_padding_and_blocks(n, monkeypatch, tmp_path):
    monkeypatch.setattr(hamming_search, "_BLOCK_BYTES", 1000)
    memory, x, s = create_case(kanerva.CubeRule([*range(1, n // 2), *[0] * (n - n // 2 + 2)]), 20)
    memory.save(tmp_path / "a.npz")
    for instance in (memory, SparseMemory.load(tmp_path / "a.npz")):
        instance.write(x, generate_data(20))
        assert (instance.contents == s.T @ generate_data(20)).all()


def test_cube_search_with_threads_matches_definition(monkeypatch):
    monkeypatch.setattr(hamming_search, "_MIN_BYTES_PER_THREAD", 3000)
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    memory, x, s = create_case(GRADED_RULE, 25)
    memory.write(x, generate_data(25))
    assert (memory.contents == s.T @ generate_data(25)).all()


@pytest.mark.parametrize("profile", [[1] * 6, [0, 900, Fraction(-1, 3), 0, 2, 7]])
@pytest.mark.parametrize("datum", [1, 10**30, Fraction(2, 7), 0.1])
def test_cube_batch_read_of_few_written_locations_equals_single_reads(profile, datum, monkeypatch):
    monkeypatch.setattr("exactrecall.memory._sparse.locations._PAIRS_PER_BATCH", 2000)
    memory = SparseMemory(kanerva.CubeRule(profile + [0] * 15), 3000)
    cues = np.random.default_rng(0).integers(2, size=(60, 20))
    for address in cues[:3]:  # each write must be visible to the next read
        memory.write(address, [datum, -3 * datum])
        assert memory.read(cues).tolist() == [memory.read(cue).tolist() for cue in cues]
    distances = (cues[:, None] != memory.locations).sum(axis=2)
    weights = np.array(profile + [0] * 15, object)[distances]
    expected = weights @ weights[:3].sum(axis=0) * datum
    assert memory.read(cues)[:, 0].tolist() == (
        pytest.approx(expected.tolist()) if isinstance(datum, float) else expected.tolist()
    )


@pytest.mark.parametrize("scale", [1e-3, 0.07, 1, 1e6])
def test_gaussian_weights_are_accurate_far_from_the_origin(scale):
    rng = np.random.default_rng(2)
    locations = 1e5 + rng.uniform(-0.5, 0.5, (30, 2))
    memory = SparseMemory(radial.Gaussian(scale), locations)
    x = np.vstack([locations[:3] + scale * rng.normal(size=(3, 2)), [1e149, -1e149]])
    memory.write(x[:3], np.eye(3))
    assert not memory.read(x[3]).any()
    weights = np.exp(-((x[:3] - locations[:, None]) ** 2).sum(axis=2) / 2 / scale**2)
    assert memory.contents == pytest.approx(weights, rel=1e-12, abs=1e-300)
