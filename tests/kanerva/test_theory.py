from dataclasses import astuple
from itertools import product
from math import inf, isnan

import numpy as np
import pytest
from sdm_simulation import count_wrong_bits, simulate_reads

from exactrecall import kanerva

MODELS = ["autoassociative", "heteroassociative", "independent"]


@pytest.mark.parametrize("r", range(4))
@pytest.mark.parametrize("model", MODELS[:2])
def test_predict_reads_moments_equal_enumeration_of_all_memories(model, r):
    points = np.array(list(product([1, -1], repeat=3)))
    is_active = ((points[:, None] != points).sum(axis=2) <= r).astype(int)
    # Two locations, and three patterns of which the first is at point 0 and stores all +1.
    first, second, *variables = np.indices([8, 8, 8, 8, 2, 2]).reshape(6, -1)
    addresses, signs = variables[:2], variables[2:]
    words = addresses if model == "autoassociative" else [7 * sign for sign in signs]
    writes = [(0, points[0]), *zip(addresses, points[words], strict=True)]
    for distance, prediction in enumerate(kanerva.predict_reads(3, r, 2, 3, model=model)):
        cue = 2**distance - 1
        sums = sum(
            (is_active[location, cue] * is_active[location, address])[:, None] * word
            for location in (first, second)
            for address, word in writes
        )
        assert (prediction.signal, prediction.noise) == pytest.approx((sums.mean(), sums.std()))


def test_predict_reads_matches_simulation():
    parameters, distances = (256, 112, 4000, 150), (16, 32, 64, 96)
    for model, all_sums in simulate_reads(*parameters, distances, 150, seed=0).items():
        predictions = kanerva.predict_reads(*parameters, model=model)
        for distance, sums in zip(distances, all_sums, strict=True):
            prediction, simulated_distance = predictions[distance], count_wrong_bits(sums).mean()
            assert prediction.signal_to_noise == pytest.approx(sums.mean() / sums.std(), rel=0.1)
            assert prediction.expected_distance == pytest.approx(simulated_distance, abs=3)


def test_predict_reads_matches_published_activation_and_bias():
    # sdm-validation.tex and sdm-autocorrelation.tex in github.com/Alex-Linhares/msbrogli-phd
    read = kanerva.predict_reads(1000, 451, 10**6, 10_001)[0]
    assert read.shared_locations == pytest.approx(1071.85004892, rel=1e-10)
    assert read.signal - read.shared_locations == pytest.approx(128.62, abs=0.01)


def test_predict_reads_independent_model_has_one_unit_of_variance_per_increment():
    # Half of the 3-cube is active, so each of the 4 other patterns shares 25 locations.
    read = kanerva.predict_reads(3, 1, 100, 5, model="independent")[0]
    assert (read.signal, read.noise) == (50, 10)
    assert read.expected_distance == pytest.approx(3 * 2.866515719e-7)  # the normal tail at 5


@pytest.mark.parametrize("model", MODELS)
def test_predict_reads_has_no_nan_at_extreme_parameters(model):
    for n, counts in product([3, 4, 40], product([1, 10**18], repeat=2)):
        for r in 0, 1, n - 1, n:
            for read in kanerva.predict_reads(n, r, *counts, model=model):
                assert not any(map(isnan, astuple(read))), (n, r, counts, read)


def test_predict_reads_handles_zero_noise():
    assert kanerva.predict_reads(4, 4, 10, 1)[2].signal_to_noise == inf
    disjoint = kanerva.predict_reads(4, 0, 10, 1)[2]
    assert (disjoint.signal_to_noise, disjoint.expected_distance) == (0, 2)


@pytest.mark.parametrize("model", MODELS)
def test_critical_distance_precedes_first_distance_that_read_does_not_reduce(model):
    parameters = (256, 103, 10**5, 500)
    distance = kanerva.find_critical_distance(*parameters, model=model)
    reads = kanerva.predict_reads(*parameters, model=model)[1 : distance + 2]
    assert 0 < distance < 127
    assert [read.expected_distance < read.distance for read in reads] == [True] * distance + [False]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("distance", [1, 8])
def test_capacity_equals_linear_search(model, distance):
    capacity = kanerva.find_capacity(64, 24, 600, distance=distance, model=model)
    is_within_capacity = [
        kanerva.find_critical_distance(64, 24, 600, count, model=model) >= distance
        for count in range(1, 2 * capacity + 1)
    ]
    assert capacity > 1
    assert is_within_capacity == [True] * capacity + [False] * capacity


def test_capacity_is_zero_without_shared_locations():
    assert kanerva.find_capacity(100, 0, 1000) == 0


def test_theory_rejects_invalid_arguments():
    with pytest.raises(ValueError, match="model must be"):
        kanerva.predict_reads(8, 2, 10, 10, model="hopfield")
    with pytest.raises(ValueError, match="pattern_count must be at least 1"):
        kanerva.find_critical_distance(8, 2, 10, 0)
    with pytest.raises(ValueError, match="distance must be at most 3"):
        kanerva.find_capacity(8, 2, 10, distance=4)
