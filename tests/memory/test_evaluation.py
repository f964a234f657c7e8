import numpy as np
import pytest
from scipy.interpolate import RBFInterpolator
from scipy.stats import binomtest
from sklearn.datasets import load_diabetes, load_digits

from exactrecall import kanerva, memory, radial, scd
from exactrecall.plots.memory import plot_scores

X = np.arange(256)[:, None] >> np.arange(8) & 1


def create_lookup_memory(data):
    instance = memory.DenseMemory(kanerva.Rule(8, 0))
    instance.write(X[: len(data)], data)
    return instance


@pytest.mark.parametrize("correct_count", [0, 7, 20])
def test_score_recall_accuracy_has_wilson_interval(correct_count):
    instance = create_lookup_memory(
        [[1, 3, 2]] * correct_count + [[2, 2, 0]] * (20 - correct_count)
    )
    score = memory.score_recall(instance, X[:20], [[0, 1, 0]] * 20)  # a tie is wrong
    assert score.accuracy == correct_count / 20
    expected = binomtest(correct_count, 20).proportion_ci(method="wilson")
    assert score.accuracy_interval == pytest.approx(tuple(expected))


def test_score_recall_intervals_cover_true_values():
    rng, instance = np.random.default_rng(0), create_lookup_memory(np.ones((100, 8), int))
    error_count = accuracy_count = 0
    for _ in range(200):
        score = memory.score_recall(instance, X[:100], rng.normal(1, 3, (100, 8)))
        error_count += score.error_interval[0] < 3 < score.error_interval[1]
        bits = rng.random((100, 8)) < rng.uniform(0.4, 1, (100, 1))  # correlated within a cue
        low, high = memory.score_recall(instance, X[:100], bits).accuracy_interval
        accuracy_count += low < 0.7 < high
    assert 180 <= error_count <= 198 and 180 <= accuracy_count <= 198


@pytest.mark.parametrize("locations", [None, 100])
def test_evaluate_writes_accuracy_is_independent_of_bit_encoding(locations):
    bits, signs = (
        memory.evaluate_writes(kanerva.Rule(8, 3), X[::5], y, locations, noise=0.1, epochs=9).scores
        for y in (X[::5], 2 * X[::5] - 1)
    )
    for key in [("stored", 0.1, "plain"), ("stored", 0.1, "iterated"), ("stored", 0, "one-step")]:
        assert bits[key].accuracy == signs[key].accuracy > 0.5


def test_evaluate_writes_matches_matrix_computation():
    x, y, locations = X[::3], X[::3] @ np.arange(8), X[::7]
    result = memory.evaluate_writes(
        kanerva.Rule(8, 3), x, y, locations, holdout=0.25, probes=(X[1:9], range(8)), ridge=2
    )
    s, probes = (1.0 * ((rows[:, None] != locations).sum(axis=2) <= 3) for rows in (x, X[1:9]))
    a, b, held_out = s[result.stored_rows], y[result.stored_rows], result.held_out_rows
    sums = a @ a.T @ b
    for method, contents in {
        "plain": a.T @ b * (sums @ b) / (sums @ sums),
        "one-step": np.linalg.pinv(a) @ b,
        "ridge": np.linalg.solve(a.T @ a + 2 * np.eye(len(locations)), a.T @ b),
    }.items():
        for cues, errors in {
            "held-out": s[held_out] @ contents - y[held_out],
            "probes": probes @ contents - range(8),
        }.items():
            assert result.scores[cues, 0, method].error == pytest.approx(np.mean(errors**2) ** 0.5)
    for line in plot_scores(result.scores).axes[0].lines:
        scores = [score for key, score in result.scores.items() if key[2] == line.get_label()]
        assert list(line.get_xdata()) == [score.error for score in scores]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"noise": 10}, "noise must be from 0 to 1"),
        ({"holdout": 1}, "holds out 4 of 4"),
        ({"holdout": 0.01}, "holds out 0 of 4"),
        ({"ridge": 1}, "only to a sparse memory"),
        ({"probes": X}, "probes must be a tuple"),
        ({"probes": (X[:1], [[1, 2]])}, "must have 1 columns"),
    ],
)
def test_evaluate_writes_rejects_invalid_arguments(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        memory.evaluate_writes(kanerva.Rule(8, 3), X[:4], range(4), **options)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [21, 22, 23])
def test_ridge_auto_is_within_ten_percent_of_rbf_interpolator_on_diabetes(seed):
    x, y = load_diabetes(return_X_y=True)
    stored, held_out = memory.split_rows(x, 0.25, seed)
    instance = memory.SparseMemory(radial.Gaussian(0.5), 1000, n=10)
    instance.fit(x[stored], y[stored], ridge="auto")
    predictions = [RBFInterpolator(x[stored], y[stored], smoothing=s)(x) for s in (0.1, 1, 10)]
    reference = min(np.mean((p - y)[held_out] ** 2) ** 0.5 for p in predictions)
    assert memory.score_recall(instance, x[held_out], y[held_out]).error <= 1.1 * reference


@pytest.mark.slow
@pytest.mark.parametrize("seed", [21, 22])
@pytest.mark.parametrize(
    "rule", [kanerva.Rule(64, memory.default_radius(64, 10_000)), scd.Rule(64)]
)
def test_ridge_auto_is_most_accurate_on_noisy_digits(rule, seed):
    images, labels = load_digits(return_X_y=True)
    x, y = np.where(images > 7, 1, -1), np.eye(10, dtype=int)[labels]
    scores = memory.evaluate_writes(
        rule, x, y, 10_000, noise=0.1, holdout=0.6, ridge="auto", seed=seed
    ).scores
    for cues in ("stored", "held-out"):
        others = [scores[cues, 0.1, name].accuracy for name in ("plain", "iterated", "one-step")]
        assert scores[cues, 0.1, "ridge"].accuracy >= max(others)
