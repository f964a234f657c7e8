from itertools import product

import numpy as np
import pytest

from exactrecall import kanerva, memory, radial, scd

BITS = np.random.default_rng(0).integers(2, size=(200, 50))


@pytest.mark.parametrize("rule, x", [(kanerva.Rule(50, 9), BITS), (scd.Rule(50), 2 * BITS - 1)])
def test_add_noise_flips_bits_at_given_rate(rule, x):
    noisy = memory.add_noise(rule, x, 0.2)
    assert np.mean(noisy != x) == pytest.approx(0.2, abs=0.015)
    assert set(noisy.flat) == set(x.flat)


def test_add_noise_has_given_deviation_under_radial_rule():
    assert np.std(memory.add_noise(radial.Gaussian(1), BITS, 3) - BITS) == pytest.approx(3, 0.03)


def test_split_rows_keeps_repeated_addresses_together():
    stored, held_out = memory.split_rows(np.vstack([BITS, BITS]), 0.25)
    assert (len(stored), len(held_out)) == (300, 100)
    assert set(stored % 200).isdisjoint(held_out % 200)


def test_sample_locations_are_near_addresses():
    locations = memory.sample_locations(kanerva.Rule(50, 0), BITS[:5], 1000)
    distances = (BITS[:5, None] != locations).sum(axis=2)
    assert distances.min(axis=0).mean() == pytest.approx(5, abs=0.3)
    assert memory.select_radius(locations, BITS[:5]) == np.sort(distances)[:, 200 + 15].max()


def test_select_radius_reaches_locations_from_unseen_cues():
    locations = memory.sample_locations(kanerva.Rule(50, 0), BITS[:30], 10_000)
    radius = memory.select_radius(locations, BITS[:30])
    active_counts = ((BITS[30:, None] != locations).sum(axis=2) <= radius).sum(axis=1)
    assert np.mean(active_counts > 0) >= 0.95


def test_sample_locations_of_scd_agree_with_address():
    address = 2 * BITS[:1] - 1
    locations = memory.sample_locations(scd.Rule(50), address, 1024)
    assert set((locations * address).sum(axis=1)) == set(np.abs(locations).sum(axis=1)) == {6}


@pytest.mark.parametrize("rule", [kanerva.Rule(3, 2), kanerva.CubeRule([2, 0, -1, 0]), scd.Rule(3)])
def test_count_active_locations_matches_literal_count(rule):
    if isinstance(rule, scd.Rule):
        x = np.array(list(product((-1, 0, 1), repeat=3)))
        is_active = (x[:, None] * x >= 0).all(axis=2)
    else:
        x = np.array(list(product((0, 1), repeat=3)))
        is_active = np.array(rule.profile)[(x[:, None] != x).sum(axis=2)] != 0
    for instance in (memory.DenseMemory(rule, "none"), memory.SparseMemory(rule, x)):
        assert instance.count_active_locations(x).tolist() == is_active.sum(axis=1).tolist()
        assert instance.count_active_locations(x[0]) == is_active[0].sum()


def test_count_active_locations_ignores_small_graded_weights():
    instance = memory.SparseMemory(radial.Exponential(1), [[0], [4], [5]])  # e^-4 > 0.01 > e^-5
    assert instance.count_active_locations([0]) == 2
